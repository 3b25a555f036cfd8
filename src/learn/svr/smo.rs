//! Sequential minimal optimisation, with the second-order choice of pairs of Fan, Chen and Lin (2005).
//!
//! DEPARTURE: LIBSVM gives each row two multipliers, of which at most one is ever above zero. Here a row has
//! their difference as one weight, which halves every scan. The cost of a weight then has a kink at zero.

use wide::f64x8;

use super::cache::Cache;
use super::{RULES, Svr};
use crate::learn::{LearnError, Watch};
use crate::matrix::Matrix;
use crate::model::predictor::kernel::{LANES, interleave};

/// Stands in for the curvature between equal rows, which is zero.
const LEAST_CURVATURE: f64 = 1e-12;
const MAX_ROUNDS: usize = 1000;
/// The most steps of a round, for each row that it works on.
const SHRUNK_STEPS: usize = 200;

pub struct Solution {
    /// One for each row, most of them zero.
    pub weights: Vec<f64>,
    pub bias: f64,
}

/// Minimises `½ wᵀKw − targetsᵀw + epsilon × Σ|w|`, with each `w` within ±cost and their sum zero.
pub fn solve(
    settings: &Svr,
    points: &Matrix,
    targets: &[f64],
    watch: &dyn Watch,
) -> Result<Solution, LearnError> {
    let rows = targets.len();
    let bytes = settings.cache_megabytes << 20;
    let mut cache = Cache::new(points, bytes - bytes / 4);
    let mut dual = Dual::new(settings, vec![0.0; rows], targets);
    let (mut first_gap, mut done) = (0.0_f64, 0.0_f64);
    let mut report = |gap: f64| {
        // The gap closes roughly geometrically.
        first_gap = first_gap.max(gap);
        done = done.max(libm::log(first_gap / gap) / libm::log(first_gap / settings.tolerance));
        watch.report(done)
    };
    for _ in 0..MAX_ROUNDS {
        let bounds = dual.descend(&mut cache, settings.tolerance, rows, &mut report)?;
        if bounds.gap() < settings.tolerance {
            return Ok(Solution {
                bias: dual.bias(bounds.top.midpoint(bounds.bottom)),
                weights: dual.weights,
            });
        }

        // Shrinking: by now most weights rest at zero or at a bound, and the others are solved far faster alone.
        let restless: Vec<usize> = (0..rows).filter(|&row| dual.is_restless(row, bounds)).collect();
        let weights = restless.iter().map(|&row| dual.weights[row]).collect();
        let residuals: Vec<f64> = restless.iter().map(|&row| at(&dual.residuals, row)).collect();
        let mut part = Dual::new(settings, weights, &residuals);
        let mut own_cache = Cache::new(&points.select_rows(&restless), bytes / 4);
        let goal = settings.tolerance.max(bounds.gap() / 4.0);
        part.descend(&mut own_cache, goal, SHRUNK_STEPS * restless.len(), &mut |_| report(bounds.gap()))?;
        for (&row, &weight) in restless.iter().zip(&part.weights) {
            let change = weight - dual.weights[row];
            if change != 0.0 {
                report(bounds.gap())?;
                let likeness = cache.row(row);
                dual.residuals
                    .iter_mut()
                    .zip(likeness.iter())
                    .for_each(|(sum, row)| *sum -= widened(row) * change);
                dual.set(row, weight);
            }
        }
    }
    Err(RULES.failed("it did not converge: lower the cost, or raise the tolerance"))
}

/// No weight wants to rise at a bias above `top`, or to fall at one below `bottom`.
#[derive(Clone, Copy)]
struct Bounds {
    top: f64,
    bottom: f64,
}

impl Bounds {
    /// Not above zero at the optimum, where one bias contents every weight.
    fn gap(self) -> f64 {
        self.top - self.bottom
    }
}

/// A weight wants to rise while its residual less its `raising` toll is above the bias, and to fall while its
/// residual less its `lowering` toll is below it. A toll is ±epsilon, or infinite at a bound and in spare lanes.
struct Dual {
    cost: f64,
    epsilon: f64,
    weights: Vec<f64>,
    /// Each target less its prediction without the bias.
    residuals: Vec<f64x8>,
    raising: Vec<f64x8>,
    lowering: Vec<f64x8>,
}

impl Dual {
    fn new(settings: &Svr, weights: Vec<f64>, residuals: &[f64]) -> Self {
        let residuals: Vec<f64x8> = residuals.chunks(LANES).map(|strip| interleave(strip, 1)[0]).collect();
        let mut dual = Self {
            cost: settings.cost,
            epsilon: settings.epsilon,
            weights,
            raising: vec![f64x8::INFINITY; residuals.len()],
            lowering: vec![f64x8::NEG_INFINITY; residuals.len()],
            residuals,
        };
        (0..dual.weights.len()).for_each(|row| dual.set(row, dual.weights[row]));
        dual
    }

    /// Improves pair after pair, until the gap is below `goal` or the steps run out.
    fn descend(
        &mut self,
        cache: &mut Cache,
        goal: f64,
        mut steps: usize,
        report: &mut dyn FnMut(f64) -> Result<(), LearnError>,
    ) -> Result<Bounds, LearnError> {
        loop {
            let (rising, top) = self.best_to_raise();
            let own = cache.row(rising);
            let (falling, bottom) = self.best_to_lower(top, &own);
            if top - bottom < goal || steps == 0 {
                return Ok(Bounds { top, bottom });
            }
            if steps.is_multiple_of(64) {
                report(top - bottom)?;
            }
            steps -= 1;
            let other = cache.row(falling);
            let moved = self.exchange(rising, falling, own.as_flattened()[falling].into());
            for (residuals, (own, other)) in self.residuals.iter_mut().zip(own.iter().zip(other.iter())) {
                *residuals -= (widened(own) - widened(other)) * moved;
            }
        }
    }

    /// Whether some other row would gain from an exchange with it.
    fn is_restless(&self, row: usize, bounds: Bounds) -> bool {
        let residual = at(&self.residuals, row);
        residual - at(&self.raising, row) > bounds.bottom || residual - at(&self.lowering, row) < bounds.top
    }

    fn set(&mut self, row: usize, weight: f64) {
        let toll = |weight: f64| match weight {
            _ if weight >= self.cost => f64::INFINITY,
            0.0.. => self.epsilon,
            _ => -self.epsilon,
        };
        self.weights[row] = weight;
        self.raising[row / LANES].as_mut_array()[row % LANES] = toll(weight);
        self.lowering[row / LANES].as_mut_array()[row % LANES] = -toll(-weight);
    }

    /// The row that most wants to rise, and the least bias that would content it.
    fn best_to_raise(&self) -> (usize, f64) {
        greatest(self.residuals.iter().zip(&self.raising).map(|(&residual, &toll)| residual - toll))
    }

    /// The partner that gains most, and the greatest bias at which no weight wants to fall.
    fn best_to_lower(&self, top: f64, likeness: &[[f32; LANES]]) -> (usize, f64) {
        let mut bottom = f64x8::INFINITY;
        let gains =
            self.residuals.iter().zip(&self.lowering).zip(likeness).map(|((&residual, &toll), likeness)| {
                bottom = bottom.fast_min(residual - toll);
                let slope = (top - (residual - toll)).fast_max(f64x8::ZERO);
                slope * slope / (1.0 - widened(likeness)).fast_max(f64x8::splat(LEAST_CURVATURE))
            });
        (greatest(gains).0, bottom.reduce_min())
    }

    /// Moves weight from one row to another, as far as pays or up to a kink or bound. Returns how much.
    fn exchange(&mut self, rising: usize, falling: usize, likeness: f64) -> f64 {
        let slope = at(&self.residuals, rising) - at(&self.raising, rising) - at(&self.residuals, falling)
            + at(&self.lowering, falling);
        let ideal = slope / (2.0 - 2.0 * likeness).max(LEAST_CURVATURE);
        let stop = |weight: f64| if weight < 0.0 { 0.0 } else { self.cost };
        let [up, down] = [self.weights[rising], -self.weights[falling]];
        let moved = ideal.min(stop(up) - up).min(stop(down) - down);
        // A weight that reaches its stop must land on it exactly.
        let [up, down] =
            [up, down].map(|from| if moved < stop(from) - from { from + moved } else { stop(from) });
        self.set(rising, up);
        self.set(falling, -down);
        moved
    }

    /// The mean of what the rows on the tube's edge imply, if there are any.
    fn bias(&self, otherwise: f64) -> f64 {
        let on_edge = (0..self.weights.len())
            .filter(|&row| self.weights[row] != 0.0 && self.weights[row].abs() < self.cost);
        let implied: Vec<f64> =
            on_edge.map(|row| at(&self.residuals, row) - at(&self.raising, row)).collect();
        if implied.is_empty() { otherwise } else { implied.iter().sum::<f64>() / implied.len() as f64 }
    }
}

fn at(lanes: &[f64x8], row: usize) -> f64 {
    lanes[row / LANES].as_array()[row % LANES]
}

#[inline]
fn widened(values: &[f32; LANES]) -> f64x8 {
    f64x8::from_array(values.map(f64::from))
}

/// The place and size of the greatest value.
#[inline]
fn greatest(strips: impl Iterator<Item = f64x8>) -> (usize, f64) {
    let mut best = (0, f64::NEG_INFINITY);
    for (strip, lanes) in strips.enumerate() {
        if lanes.simd_gt(f64x8::splat(best.1)).any() {
            for (lane, value) in lanes.to_array().into_iter().enumerate() {
                if value > best.1 {
                    best = (strip * LANES + lane, value);
                }
            }
        }
    }
    best
}
