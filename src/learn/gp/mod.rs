//! Gaussian process regression, stored on basis points that are not training rows.

mod basis;
mod blocks;
mod descent;
mod evidence;
mod prior;

use serde::{Deserialize, Serialize};

pub use descent::Slope;
pub use evidence::Evidence;
use evidence::{Bent, Hyperparameters};
use prior::Prior;

use super::numeric::{Rules, Scaled, Scaling};
use super::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::matrix::Matrix;
use crate::model::predictor::kernel::{Kernel, Profile};
use crate::model::predictor::network::Rescale;
use crate::model::{Packed, Predictor};
use crate::random::Random;

const RULES: Rules = Rules("gp");
const MIN_ROWS: usize = 5;
pub const MAX_INPUTS: usize = 200;
/// An input whose skewness is below this counts as symmetric, and stays straight.
const SKEWED: f64 = 0.5;
/// The search's share of the progress.
const SEARCH: f64 = 0.6;

/// The posterior mean of a Gaussian process with a Matérn 5/2 kernel, a length scale for each input and white
/// noise. The hyperparameters maximise the marginal likelihood times weak priors.
///
/// It needs 5 rows and takes at most [`MAX_INPUTS`] inputs. Time grows in step with the rows, and no faster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct GaussianProcess {
    /// Whether each skewed input, such as water absorption, also learns a bend, from straight to logarithmic.
    /// Default true.
    pub bend: bool,
    /// The most points to store, 8 to 4,000. By default four for each row at first, from 96 up to 1,024, and
    /// fewer again on tables so long that time matters more, down to 512.
    pub basis_points: Option<usize>,
    /// The most steps of the search for hyperparameters, 1 to 1,000. Default 60.
    pub iterations: usize,
}

impl Default for GaussianProcess {
    fn default() -> Self {
        Self { bend: true, basis_points: None, iterations: 60 }
    }
}

impl Fit for GaussianProcess {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        let basis_points = self.basis_points.unwrap_or_else(|| default_basis_points(data.rows()));
        RULES.count("basisPoints", basis_points, 8..=4000, "from 8 to 4,000")?;
        RULES.count("iterations", self.iterations, 1..=1000, "from 1 to 1,000")?;
        RULES.table(data, MIN_ROWS, MAX_INPUTS)?;
        let mut random = Random::new(seed);
        let scaled = Scaled::new(data, Scaling::standard);
        let width = scaled.features.width();
        let mut kernel = Kernel {
            profile: Profile::Matern52,
            normalise: vec![Rescale { factor: 0.0, offset: 0.0 }; width],
            bends: vec![0.0; width],
            points: Packed::default(),
            weights: Vec::new(),
            output: scaled.output,
            points_are_rows: false,
        };
        let varying = scaled.varying();
        if !varying.is_empty() && scaled.output.factor > 0.0 {
            let features = scaled.features.select_columns(&varying);
            let searching = |done: f64| watch.report(SEARCH * done);
            let (axes, noise_ratio) = self.search(features, &scaled.targets, &mut random, &searching)?;
            let mut deviations = vec![0.0; width];
            for (axis, column) in axes.into_iter().zip(varying) {
                let standard = scaled.normalise[column];
                let offset = axis.factor * (standard.offset - axis.origin);
                kernel.normalise[column] = Rescale { factor: axis.factor * standard.factor, offset };
                kernel.bends[column] = axis.bend;
                deviations[column] = axis.deviation;
            }

            let rows = Matrix::new(kernel.place(data.features().values()), width);
            let mut points = basis::draw(&rows, &deviations, basis_points, &mut random);
            let weighing = |done: f64| watch.report(SEARCH + (1.0 - SEARCH) * done);
            kernel.weights = basis::weigh(&mut points, &rows, &scaled.targets, noise_ratio, &weighing)?
                .filter(|weights| weights.iter().all(|weight| weight.is_finite()))
                .ok_or_else(|| RULES.failed("its equations are singular: choose another learner"))?;
            kernel.points = Packed(points);
        }
        watch.report(1.0)?;
        Ok(Predictor::Kernel(kernel).into())
    }
}

/// How a standardised input enters the kernel: as `factor × (input − origin)`, then bent.
struct Axis {
    origin: f64,
    factor: f64,
    bend: f64,
    /// Of the result.
    deviation: f64,
}

impl GaussianProcess {
    /// The best axis for each standardised input, and the noise's variance as a share of the signal's.
    fn search(
        &self,
        mut features: Matrix,
        targets: &[f64],
        random: &mut Random,
        watch: &dyn Watch,
    ) -> Result<(Vec<Axis>, f64), LearnError> {
        let inputs = features.width();
        let skews = (0..inputs).map(|input| {
            (
                input,
                features.column(input).map(|value| value * value * value).sum::<f64>() / targets.len() as f64,
            )
        });
        let (bending, mut skews): (Vec<usize>, Vec<f64>) =
            skews.filter(|(_, skew)| self.bend && skew.abs() > SKEWED).unzip();
        // Measured from the end of its short tail, an input bends only along the long one.
        let mut origins = vec![0.0; inputs];
        for (&input, &skew) in bending.iter().zip(&skews) {
            origins[input] = features.column(input).fold(0.0, if skew < 0.0 { f64::max } else { f64::min });
            features.rows_mut().for_each(|row| row[input] -= origins[input]);
        }

        let (rows, block_rows) = blocks::choose(&features, random);
        let mut evidence = Evidence {
            features: features.select_rows(&rows),
            targets: rows.iter().map(|&row| targets[row]).collect(),
            block_rows,
            bending,
        };
        let tolerance = 1e-4 * rows.len().max(100) as f64;
        let descend = |evidence: &Evidence, skews: &[f64], start: Option<Vec<f64>>, watch: &dyn Watch| {
            let prior = Prior::new(rows.len(), inputs, skews);
            let cost = |logarithms: &[f64]| Some(prior.add_to(evidence.cost(logarithms)?, logarithms));
            descent::minimise(cost, start.unwrap_or_else(|| prior.mode()), self.iterations, tolerance, watch)
        };
        let mut logarithms = descend(&evidence, &skews, None, watch)?;
        let idle = evidence.idle_bends(&logarithms, watch)?;
        if !idle.is_empty() {
            for &bend in idle.iter().rev() {
                evidence.bending.remove(bend);
                skews.remove(bend);
                logarithms.remove(2 + inputs + bend);
            }
            logarithms = descend(&evidence, &skews, Some(logarithms), &|_| watch.report(1.0))?;
        }

        let parameters = Hyperparameters::new(&logarithms, inputs);
        let straight = |(input, origin)| {
            let stretch = parameters.stretch(input);
            Axis { origin, factor: stretch, bend: 0.0, deviation: stretch }
        };
        let mut axes: Vec<Axis> = origins.into_iter().enumerate().map(straight).collect();
        for (&input, &log_bend) in evidence.bending.iter().zip(parameters.log_bends) {
            let (axis, bend) = (&mut axes[input], libm::exp(log_bend));
            axis.bend = Bent::new(evidence.features.column(input), bend).deviation / axis.deviation;
            axis.factor = bend / axis.bend;
        }
        Ok((axes, parameters.noise_ratio()))
    }
}

fn default_basis_points(rows: usize) -> usize {
    // Weighing takes rows × points² steps.
    let affordable = (2.5e9 / rows as f64).sqrt() as usize;
    (4 * rows).min(rows + 384).clamp(96, affordable.clamp(512, 1024))
}
