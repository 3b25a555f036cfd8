//! Averaging learners, with weights found from the training rows alone.

use super::search::inner_errors;
use super::{run_jobs, stage};
use crate::learn::numeric::dot;
use crate::learn::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::model::Predictor;
use crate::model::predictor::blend::{Blend, Part};

/// A smaller weight is not worth the part's size and time.
const MIN_WEIGHT: f64 = 0.03;

#[derive(Clone, Debug, PartialEq)]
pub struct Candidate<F> {
    pub name: String,
    /// Its weight, relative to the others, before any error is seen.
    pub prior: f64,
    pub learner: F,
}

/// Stacking: the weights, never negative and adding up to one, that minimise the squared error over inner folds.
///
/// A few dozen errors cannot tell good weights from lucky ones, so the weights are drawn towards the priors. A
/// candidate that cannot be fitted is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Blending<F> {
    pub candidates: Vec<Candidate<F>>,
    pub folds: usize,
    /// Moving the weights a distance of one from the priors must save this many rows' worth of squared error.
    pub caution: f64,
}

impl<F: Fit + Sync> Fit for Blending<F> {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        let weighing = self.folds as f64 / (self.folds + 1) as f64;
        let learners: Vec<&F> = self.candidates.iter().map(|candidate| &candidate.learner).collect();
        let (fitted, errors): (Vec<usize>, Vec<Vec<f64>>) =
            inner_errors("blending", &learners, data, self.folds, seed, &stage(watch, 0.0, weighing))?
                .into_iter()
                .unzip();
        let priors: Vec<f64> = fitted.iter().map(|&index| self.candidates[index].prior).collect();
        let mut chosen: Vec<(usize, f64)> =
            fitted.into_iter().zip(weights(&errors, &priors, self.caution)).collect();
        let least = MIN_WEIGHT.min(0.5 / chosen.len() as f64);
        chosen.retain(|&(_, weight)| weight >= least);
        let total: f64 = chosen.iter().map(|(_, weight)| weight).sum();

        let predictors = run_jobs(chosen.len(), &stage(watch, weighing, 1.0), |job, watch| {
            Ok(learners[chosen[job].0].fit(data, seed, watch)?.predictor)
        })?;
        let mut blend = Blend { offset: 0.0, parts: Vec::new() };
        for ((index, weight), predictor) in chosen.into_iter().zip(predictors) {
            add(&mut blend, &self.candidates[index].name, weight / total, predictor);
        }
        Ok(Predictor::Blend(blend).into())
    }
}

/// A blend's parts join the others, so that blends never nest.
fn add(blend: &mut Blend, name: &str, weight: f64, predictor: Predictor) {
    let Blend { offset, parts } = match predictor {
        Predictor::Blend(inner) => inner,
        predictor => Blend { offset: 0.0, parts: vec![Part::whole(predictor)] },
    };
    blend.offset += weight * offset;
    blend.parts.extend(parts.into_iter().map(|part| Part {
        name: name.into(),
        weight: weight * part.weight,
        ..part
    }));
}

/// Minimises `|Σ weight × errors|² + penalty × |weights − priors|²` by moving weight within one pair at a time.
fn weights(errors: &[Vec<f64>], priors: &[f64], caution: f64) -> Vec<f64> {
    const SWEEPS: usize = 200;
    let priors: Vec<f64> = priors.iter().map(|prior| prior / priors.iter().sum::<f64>()).collect();
    let products: Vec<Vec<f64>> = errors.iter().map(|a| errors.iter().map(|b| dot(a, b)).collect()).collect();
    // Scaled by the best candidate, so that one which is far better than the rest can still take everything.
    let least = (0..errors.len()).map(|index| products[index][index]).fold(f64::INFINITY, f64::min);
    let penalty = caution * least / errors[0].len() as f64;
    let mut weights = priors.clone();
    for _ in 0..SWEEPS {
        for to in 0..weights.len() {
            for from in 0..to {
                let slope = |at: usize| dot(&products[at], &weights) + penalty * (weights[at] - priors[at]);
                let curvature =
                    products[to][to] + products[from][from] - 2.0 * products[to][from] + 2.0 * penalty;
                if curvature > 0.0 {
                    let shift = ((slope(from) - slope(to)) / curvature).max(-weights[to]).min(weights[from]);
                    weights[to] += shift;
                    weights[from] -= shift;
                }
            }
        }
    }
    weights
}
