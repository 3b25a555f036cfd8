use serde::{Deserialize, Serialize};

/// Turns the predictor's score into the answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub scale: Scale,
    /// No answer or range goes below this.
    pub floor: Option<f64>,
}

/// The scale that the predictor works on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Scale {
    #[default]
    Linear,
    Log,
}

impl Link {
    pub fn output(self, score: f64) -> f64 {
        let value = match self.scale {
            Scale::Linear => score,
            Scale::Log => libm::exp(score),
        };
        // Not `max`, which would turn a NaN into the floor.
        self.floor.filter(|&floor| value < floor).unwrap_or(value)
    }

    /// No output lies below this.
    pub fn lowest(self) -> Option<f64> {
        self.floor.or((self.scale == Scale::Log).then_some(0.0))
    }

    /// The score that gives `value`, floor aside.
    pub fn score(self, value: f64) -> f64 {
        match self.scale {
            Scale::Linear => value,
            Scale::Log => libm::log(value.max(0.0)),
        }
    }
}
