//! Training the tanh networks of the Böhme paper.

mod marquardt;
mod presets;

use serde::{Deserialize, Serialize};

pub use presets::{PRESETS, Preset};

use super::numeric::{Rules, Scaled, Scaling, hold_out, relative_error};
use super::{Dataset, Fit, Fitted, LearnError, LossCurves, Watch};
use crate::model::Predictor;
use crate::model::predictor::network::{Network, Neuron};
use crate::random::Random;
use marquardt::{Marquardt, weight_count};

const RULES: Rules = Rules("network");
const MIN_ROWS: usize = 5;
const MAX_INPUTS: usize = 100;
/// A step costs the cube of this.
pub const MAX_WEIGHTS: usize = 1000;
/// The share by which the error must fall to renew the patience. On long tables it creeps down for ever.
const LEAST_GAIN: f64 = 0.005;

/// Minimises the squared error of a [`Network`] by Levenberg–Marquardt, with inputs and target scaled to −1..1.
/// Of all epochs of all restarts, it keeps the network with the least validation error.
///
/// Its answers never leave the range of the targets. It needs 5 rows, and takes at most 100 inputs and
/// [`MAX_WEIGHTS`] weights. [`PRESETS`] has the paper's architectures.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct TanhNetwork {
    /// Hidden neurons, 1 to 100. Default 6, as in M1, M5 and M11.
    pub hidden: usize,
    /// Trainings from new random weights, on one split: 1 to 1,000. Default 10.
    pub restarts: usize,
    /// The most steps of one training, 1 to 100,000. Default 1,000.
    pub epochs: usize,
    /// A training stops after this many steps without gaining 0.5 % in validation error. At least 1; default 6.
    pub patience: usize,
    /// The share of rows held out for validation, 0 to 0.5. With 0 the training error decides. Default 0.3.
    pub validation_share: f64,
}

impl Default for TanhNetwork {
    fn default() -> Self {
        Self { hidden: 6, restarts: 10, epochs: 1000, patience: 6, validation_share: 0.3 }
    }
}

/// The best network of one training.
struct Attempt {
    network: Network,
    error: f64,
    losses: LossCurves,
}

impl Fit for TanhNetwork {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.check(data)?;
        let mut random = Random::new(seed);
        let scaled = Scaled::new(data, Scaling::min_max);
        let (training, validation) = hold_out(data, self.validation_share, &mut random);
        let mut attempt = |restart: usize| {
            let watch = |done: f64| watch.report((restart as f64 + done) / self.restarts as f64);
            self.train(Marquardt::new(self.start(&scaled, &mut random), &training), &validation, &watch)
        };
        let mut best = attempt(0)?;
        for restart in 1..self.restarts {
            let other = attempt(restart)?;
            if other.error < best.error {
                best = other;
            }
        }
        watch.report(1.0)?;
        Ok(Fitted { predictor: Predictor::Network(best.network), losses: Some(best.losses) })
    }
}

impl TanhNetwork {
    /// Small weights, so that training starts from a nearly straight function.
    fn start(&self, scaled: &Scaled, random: &mut Random) -> Network {
        let mut small = |bound: f64| random.between(-bound, bound);
        let neuron = |_| Neuron {
            weights: scaled.normalise.iter().map(|_| small(0.25)).collect(),
            bias: small(0.5),
            gain: small(0.25),
        };
        let hidden = (0..self.hidden).map(neuron).collect();
        Network { normalise: scaled.normalise.clone(), hidden, bias: 0.0, output: scaled.output }
    }

    fn train(
        &self,
        mut search: Marquardt,
        validation: &Dataset,
        watch: &dyn Watch,
    ) -> Result<Attempt, LearnError> {
        let mut best =
            Attempt { network: search.network.clone(), error: f64::INFINITY, losses: LossCurves::default() };
        let unit = search.network.output.factor;
        let mut last_gain = (0, f64::INFINITY);
        for epoch in 0..self.epochs {
            watch.report(epoch as f64 / self.epochs as f64)?;
            let moved = search.step();
            let mut error = search.error;
            best.losses.training.push(error * unit * unit);
            if validation.rows() > 0 {
                error = relative_error(&search.network, validation, unit);
                best.losses.validation.push(error * unit * unit);
            }
            if error < best.error {
                (best.network, best.error) = (search.network.clone(), error);
            }
            if error < (1.0 - LEAST_GAIN) * last_gain.1 {
                last_gain = (epoch, error);
            }
            if !moved || epoch - last_gain.0 >= self.patience {
                break;
            }
        }
        Ok(best)
    }

    fn check(&self, data: &Dataset) -> Result<(), LearnError> {
        RULES.count("hidden", self.hidden, 1..=100, "from 1 to 100")?;
        RULES.count("restarts", self.restarts, 1..=1000, "from 1 to 1,000")?;
        RULES.count("epochs", self.epochs, 1..=100_000, "from 1 to 100,000")?;
        RULES.count("patience", self.patience, 1.., "at least 1")?;
        RULES.number("validationShare", self.validation_share, 0.0..=0.5, "from 0 to 0.5")?;
        RULES.table(data, MIN_ROWS, MAX_INPUTS)?;
        let weights = weight_count(data.features().width(), self.hidden);
        if weights > MAX_WEIGHTS {
            return Err(RULES.failed(format!(
                "it would have {weights} weights, and the limit is {MAX_WEIGHTS}: use fewer neurons or inputs"
            )));
        }
        Ok(())
    }
}
