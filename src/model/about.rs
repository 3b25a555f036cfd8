//! What a model says about itself. None of it changes a number.

use serde::{Deserialize, Serialize};

/// Where a model comes from. The grade decides the form of every answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    Published,
    Illustrative,
    Calibrated,
    Measured,
}

impl Evidence {
    pub fn name(self) -> &'static str {
        match self {
            Self::Published => "published",
            Self::Illustrative => "illustrative",
            Self::Calibrated => "calibrated",
            Self::Measured => "measured",
        }
    }

    /// The grade in plain words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Published => {
                "From published equations. Any averaging of them, and the range, are Stonegauge's own."
            }
            Self::Illustrative => {
                "Trained on simulated samples, not on measurements. Your own results can make it a validated model."
            }
            Self::Calibrated => {
                "A built-in model adjusted to measured results. It holds near those samples only."
            }
            Self::Measured => {
                "Trained on measured results. The range comes from errors on samples that were held out."
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Better {
    Lower,
    Higher,
}

/// The property that a model predicts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Target {
    pub label: String,
    pub unit: String,
    /// Absent where nobody has said which way is better; a limit is then only drawn.
    pub better: Option<Better>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Limits {
    pub picks: Vec<QuickPick>,
    /// The model's data end here, so it cannot assess a limit above this.
    pub ceiling: Option<f64>,
}

/// A limit from a standard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct QuickPick {
    pub value: f64,
    pub source: String,
    /// Whether the value was checked against the standard's text, and what the standard covers.
    pub status: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Example {
    pub name: String,
    pub source: String,
    /// Input names with their values, as a user would type them.
    pub values: Vec<(String, String)>,
}

/// The model card, in plain sentences.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Card {
    pub summary: String,
    pub source: String,
    pub data: String,
    pub error: String,
    pub not_for: String,
}
