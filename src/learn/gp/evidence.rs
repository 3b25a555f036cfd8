//! The marginal likelihood of the hyperparameters, with its gradient.

use wide::f64x8;

use super::descent::Slope;
use crate::learn::numeric::dot;
use crate::learn::numeric::symmetric::Symmetric;
use crate::learn::{LearnError, Watch};
use crate::matrix::Matrix;
use crate::model::predictor::kernel::{LANES, interleave, matern, squared_distances};

/// The least noise variance, as a share of the signal's. It keeps the covariance invertible in `f64`.
const NOISE_FLOOR: f64 = 1e-10;

/// The hyperparameters, read from their logarithms: the signal's variance, the noise's, a length scale for each
/// input, and a bend for each input that bends.
pub struct Hyperparameters<'a> {
    pub signal: f64,
    pub noise: f64,
    pub log_lengths: &'a [f64],
    pub log_bends: &'a [f64],
}

impl<'a> Hyperparameters<'a> {
    pub fn new(logarithms: &'a [f64], inputs: usize) -> Self {
        let (log_lengths, log_bends) = logarithms[2..].split_at(inputs);
        Self { signal: libm::exp(logarithms[0]), noise: libm::exp(logarithms[1]), log_lengths, log_bends }
    }

    pub fn noise_ratio(&self) -> f64 {
        self.noise / self.signal + NOISE_FLOOR
    }

    /// What an input of unit deviation is multiplied by before distances are measured.
    pub fn stretch(&self, input: usize) -> f64 {
        5f64.sqrt() * libm::exp(-self.log_lengths[input])
    }
}

/// A column passed through `asinh(bend × value)`.
pub struct Bent {
    /// Divided by `deviation`, so that a length scale means the same at any bend.
    values: Vec<f64>,
    /// The derivatives of `values` by the logarithm of the bend.
    slopes: Vec<f64>,
    pub deviation: f64,
}

impl Bent {
    pub fn new(column: impl Iterator<Item = f64>, bend: f64) -> Self {
        let (mut values, mut slopes): (Vec<f64>, Vec<f64>) =
            column.map(|value| bend * value).map(|x| (libm::asinh(x), x / (1.0 + x * x).sqrt())).unzip();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        values.iter_mut().for_each(|value| *value -= mean);
        // The floor serves a column that is constant in a sample of the rows.
        let deviation = (dot(&values, &values) / count).sqrt().max(1e-3 * bend.min(1.0));
        values.iter_mut().for_each(|value| *value /= deviation);
        let widening = dot(&values, &slopes) / count;
        slopes
            .iter_mut()
            .zip(&values)
            .for_each(|(slope, value)| *slope = (*slope - widening * value) / deviation);
        Self { values, slopes, deviation }
    }
}

/// Standardised rows, in blocks that are treated as independent of each other.
pub struct Evidence {
    pub features: Matrix,
    pub targets: Vec<f64>,
    pub block_rows: usize,
    /// The inputs that have a bend.
    pub bending: Vec<usize>,
}

impl Evidence {
    /// Minus the log marginal likelihood at the logarithms of the signal's variance, the noise's, each length
    /// scale and each bend. `None` where the covariance is singular.
    pub fn cost(&self, logarithms: &[f64]) -> Option<Slope> {
        let width = self.features.width();
        let parameters = Hyperparameters::new(logarithms, width);
        let mut points = self.features.values().to_vec();
        let mut bend_slopes = vec![0.0; points.len()];
        for (&input, &log_bend) in self.bending.iter().zip(parameters.log_bends) {
            let bent = Bent::new(self.features.column(input), libm::exp(log_bend));
            for (row, (value, slope)) in bent.values.into_iter().zip(bent.slopes).enumerate() {
                (points[row * width + input], bend_slopes[row * width + input]) = (value, slope);
            }
        }
        let stretches: Vec<f64> = (0..width).map(|input| parameters.stretch(input)).collect();
        points.iter_mut().zip(stretches.iter().cycle()).for_each(|(value, stretch)| *value *= stretch);

        let mut total = Slope { value: 0.0, gradient: vec![0.0; logarithms.len()] };
        let mut pulls = Vec::with_capacity(points.len());
        for (points, targets) in
            points.chunks(self.block_rows * width).zip(self.targets.chunks(self.block_rows))
        {
            pulls.extend(add_block(&mut total, &parameters, points, targets)?);
        }
        let (by_length, by_bend) = total.gradient[2..].split_at_mut(width);
        let along = |input: usize, changes: &[f64]| -> f64 {
            pulls.iter().zip(changes).skip(input).step_by(width).map(|(pull, change)| pull * change).sum()
        };
        by_length.iter_mut().enumerate().for_each(|(input, slope)| *slope = -along(input, &points));
        for (slope, &input) in by_bend.iter_mut().zip(&self.bending) {
            *slope = along(input, &bend_slopes) * stretches[input];
        }
        (total.value.is_finite() && total.gradient.iter().all(|slope| slope.is_finite())).then_some(total)
    }

    /// The places in `bending` of the bends that do not earn their keep: by Schwarz's criterion, a fitted
    /// parameter must add half the logarithm of the rows to the log likelihood.
    pub(super) fn idle_bends(&self, logarithms: &[f64], watch: &dyn Watch) -> Result<Vec<usize>, LearnError> {
        const STRAIGHT: f64 = -10.0;
        let cost = |logarithms: &[f64]| self.cost(logarithms).map_or(f64::INFINITY, |slope| slope.value);
        let (bent, first) = (cost(logarithms), logarithms.len() - self.bending.len());
        let price = 0.5 * libm::log(self.targets.len() as f64);
        let mut idle = Vec::new();
        for bend in 0..self.bending.len() {
            watch.report(1.0)?;
            let mut straightened = logarithms.to_vec();
            straightened[first + bend] = STRAIGHT;
            if cost(&straightened) < bent + price {
                idle.push(bend);
            }
        }
        Ok(idle)
    }
}

/// Adds one block's cost and its derivatives by the two variances. Returns those by each value of `points`.
fn add_block(
    total: &mut Slope,
    parameters: &Hyperparameters,
    points: &[f64],
    targets: &[f64],
) -> Option<Vec<f64>> {
    let (rows, width) = (targets.len(), parameters.log_lengths.len());
    let strips: Vec<Vec<f64x8>> = points.chunks(LANES * width).map(|rows| interleave(rows, width)).collect();
    let point = |row: usize| &points[row * width..][..width];
    let mut falls = Vec::with_capacity(strips.len() * (rows + LANES) / 2);
    let likeness = Symmetric::from_fn(rows, |strip, column| {
        let (likeness, fall) = matern(squared_distances(&strips[strip], point(column)));
        falls.push(fall);
        likeness
    });
    // The covariance is signal × C, where C is the likeness with the noise ratio added to its diagonal.
    let factor = likeness.cholesky(parameters.noise_ratio(), 0.0).whole(rows)?;
    let weights = factor.solve(targets);
    let (count, signal) = (rows as f64, parameters.signal);
    let misfit = dot(&weights, targets) / signal;
    total.value +=
        0.5 * (misfit + factor.log_determinant() + count * libm::log(std::f64::consts::TAU * signal));

    // The cost changes by half of (C⁻¹ − weights × weightsᵀ / signal) for each change in an entry of C.
    let mut falls = falls.into_iter();
    let mut trace = 0.0;
    let mut by_column = vec![f64x8::ZERO; points.len()];
    let mut pulls = vec![0.0; points.len()];
    for (strip, inverse) in factor.inverse().strips().iter().enumerate() {
        let first = strip * LANES;
        trace += inverse[first..].iter().enumerate().map(|(lane, entry)| entry.as_array()[lane]).sum::<f64>();
        let own_weights = interleave(&weights[first..inverse.len()], 1)[0] / signal;
        let mut by_row = vec![f64x8::ZERO; width];
        for (column, (&entry, fall)) in inverse.iter().zip(&mut falls).enumerate() {
            // A pair of rows within one strip is met twice, and any other pair once.
            let tension =
                (entry - own_weights * weights[column]) * fall * if column < first { 2.0 } else { 1.0 };
            let sums = by_row.iter_mut().zip(&mut by_column[column * width..][..width]);
            for ((own, other), (&lanes, &value)) in sums.zip(strips[strip].iter().zip(point(column))) {
                let pull = tension * (lanes - value);
                *own += pull;
                *other -= pull;
            }
        }
        for (lane, row) in pulls[first * width..].chunks_exact_mut(width).take(LANES).enumerate() {
            row.iter_mut().zip(&by_row).for_each(|(pull, lanes)| *pull = lanes.as_array()[lane]);
        }
    }
    pulls.iter_mut().zip(by_column).for_each(|(pull, lanes)| *pull += lanes.as_array().iter().sum::<f64>());

    let by_noise = 0.5 * (trace - dot(&weights, &weights) / signal) * parameters.noise / signal;
    total.gradient[0] += 0.5 * (count - misfit) - by_noise;
    total.gradient[1] += by_noise;
    Some(pulls)
}
