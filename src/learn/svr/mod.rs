//! Support vector regression.

mod cache;
mod smo;

use serde::{Deserialize, Serialize};

use super::numeric::{Rules, Scaled, Scaling};
use super::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::matrix::Matrix;
use crate::model::predictor::kernel::{Kernel, Profile};
use crate::model::predictor::network::Rescale;
use crate::model::{Packed, Predictor};

const RULES: Rules = Rules("svr");
const MAX_INPUTS: usize = 1000;
/// Time grows with the square of the rows.
pub const MAX_ROWS: usize = 50_000;

/// Minimises `½‖w‖² + cost × Σ max(0, |error| − epsilon)` with the kernel `exp(−gamma × distance²)`, on
/// standardised inputs and target. The defaults are scikit-learn's.
///
/// Its predictor holds training rows. It needs 2 rows, and takes at most [`MAX_ROWS`] and 1,000 inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Svr {
    /// Often called C: 0.000001 to 1,000,000. Default 1.
    pub cost: f64,
    /// The error that costs nothing, in standard deviations of the target: 0 to 10. Default 0.1.
    pub epsilon: f64,
    /// 0.000001 to 1,000,000. By default one over the number of inputs that vary.
    pub gamma: Option<f64>,
    /// How far from optimal a pair of weights may be left: 0.000000001 to 1. Default 0.001.
    pub tolerance: f64,
    /// Memory for kernel values, 1 to 2,000. It changes only the speed. Default 128.
    pub cache_megabytes: usize,
}

impl Default for Svr {
    fn default() -> Self {
        Self { cost: 1.0, epsilon: 0.1, gamma: None, tolerance: 1e-3, cache_megabytes: 128 }
    }
}

impl Fit for Svr {
    fn fit(&self, data: &Dataset, _seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.check(data)?;
        let scaled = Scaled::new(data, Scaling::standard);
        let width = scaled.features.width();
        let stretch = self.gamma.unwrap_or(1.0 / scaled.varying().len().max(1) as f64).sqrt();
        let stretched = |to: &Rescale| Rescale { factor: stretch * to.factor, offset: stretch * to.offset };
        let mut kernel = Kernel {
            profile: Profile::Gaussian,
            normalise: scaled.normalise.iter().map(stretched).collect(),
            bends: vec![0.0; width],
            points: Packed::default(),
            weights: Vec::new(),
            output: scaled.output,
            points_are_rows: true,
        };
        let points = Matrix::new(kernel.place(data.features().values()), width);
        let solution = smo::solve(self, &points, &scaled.targets, watch)?;
        for (point, weight) in points.rows().zip(solution.weights).filter(|pair| pair.1 != 0.0) {
            kernel.points.0.extend(point.iter().map(|&value| value as f32));
            kernel.weights.push(weight);
        }
        kernel.output.offset = scaled.output.apply(solution.bias);
        watch.report(1.0)?;
        Ok(Predictor::Kernel(kernel).into())
    }
}

impl Svr {
    fn check(&self, data: &Dataset) -> Result<(), LearnError> {
        RULES.number("cost", self.cost, 1e-6..=1e6, "from 0.000001 to 1,000,000")?;
        RULES.number("epsilon", self.epsilon, 0.0..=10.0, "from 0 to 10")?;
        RULES.number("gamma", self.gamma.unwrap_or(1.0), 1e-6..=1e6, "from 0.000001 to 1,000,000")?;
        RULES.number("tolerance", self.tolerance, 1e-9..=1.0, "from 0.000000001 to 1")?;
        RULES.count("cacheMegabytes", self.cache_megabytes, 1..=2000, "from 1 to 2,000")?;
        if data.rows() > MAX_ROWS {
            let rows = data.rows();
            return Err(
                RULES.failed(format!("it takes at most {MAX_ROWS} rows, not {rows}: choose another learner"))
            );
        }
        RULES.table(data, 2, MAX_INPUTS)
    }
}
