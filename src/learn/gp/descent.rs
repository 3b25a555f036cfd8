//! Minimising a smooth function of a few parameters, by BFGS.

use crate::learn::numeric::dot;
use crate::learn::{LearnError, Watch};

/// No parameter moves further in one step. They are logarithms, so this is a factor of 7.
const LONGEST_STEP: f64 = 2.0;
const HALVINGS: usize = 12;

#[derive(Clone, Debug, PartialEq)]
pub struct Slope {
    pub value: f64,
    pub gradient: Vec<f64>,
}

/// Stops once two steps in a row gain less than `tolerance`. `function` gives `None` where it is undefined.
pub fn minimise(
    function: impl Fn(&[f64]) -> Option<Slope>,
    mut position: Vec<f64>,
    iterations: usize,
    tolerance: f64,
    watch: &dyn Watch,
) -> Result<Vec<f64>, LearnError> {
    let Some(mut here) = function(&position) else { return Ok(position) };
    let mut curvature = Curvature::default();
    let mut small_gains = 0;
    for iteration in 0..iterations {
        let direction = curvature.descent(&here.gradient);
        let longest = direction.iter().fold(LONGEST_STEP, |longest, step| step.abs().max(longest));
        let mut step: Vec<f64> = direction.iter().map(|step| step * LONGEST_STEP / longest).collect();
        let mut accepted = None;
        for _ in 0..HALVINGS {
            // Most searches end well before the last iteration.
            watch.report((iteration as f64 / iterations as f64).sqrt())?;
            let trial: Vec<f64> = position.iter().zip(&step).map(|(value, step)| value + step).collect();
            let enough = here.value + 1e-4 * dot(&step, &here.gradient);
            if let Some(there) = function(&trial).filter(|there| there.value < enough) {
                accepted = Some((trial, there));
                break;
            }
            step.iter_mut().for_each(|step| *step *= 0.4);
        }
        let Some((trial, there)) = accepted else { break };
        small_gains = if here.value - there.value < tolerance { small_gains + 1 } else { 0 };
        curvature
            .learn(step, there.gradient.iter().zip(&here.gradient).map(|(new, old)| new - old).collect());
        (position, here) = (trial, there);
        if small_gains == 2 {
            break;
        }
    }
    Ok(position)
}

/// Each step so far, with the change of gradient over it.
#[derive(Default)]
struct Curvature(Vec<(Vec<f64>, Vec<f64>)>);

impl Curvature {
    fn learn(&mut self, step: Vec<f64>, change: Vec<f64>) {
        if dot(&step, &change) > 1e-10 {
            self.0.push((step, change));
        }
    }

    /// The quasi-Newton step, by Nocedal's two loops.
    fn descent(&self, gradient: &[f64]) -> Vec<f64> {
        let add = |sum: &mut [f64], factor: f64, part: &[f64]| {
            sum.iter_mut().zip(part).for_each(|(sum, part)| *sum += factor * part);
        };
        let mut direction: Vec<f64> = gradient.iter().map(|slope| -slope).collect();
        let mut shares = Vec::with_capacity(self.0.len());
        for (step, change) in self.0.iter().rev() {
            let share = dot(step, &direction) / dot(step, change);
            add(&mut direction, -share, change);
            shares.push(share);
        }
        let scale = match self.0.last() {
            Some((step, change)) => dot(step, change) / dot(change, change),
            None => dot(gradient, gradient).sqrt().max(1.0).recip(),
        };
        direction.iter_mut().for_each(|value| *value *= scale);
        for ((step, change), share) in self.0.iter().zip(shares.iter().rev()) {
            let correction = share - dot(change, &direction) / dot(step, change);
            add(&mut direction, correction, step);
        }
        direction
    }
}
