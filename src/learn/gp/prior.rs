//! Weak beliefs about the hyperparameters, which steady a fit to few rows and give way to clear evidence.

use super::descent::Slope;

/// Of each belief's t distribution. Heavy tails let the rows switch an input or the noise off altogether.
const DEGREES_OF_FREEDOM: f64 = 2.0;
/// Past this many rows the prior is weighted down in step with them, towards plain maximum likelihood.
const FEW_ROWS: f64 = 20.0;

/// A Student's t distribution of a logarithm.
#[derive(Clone, Copy)]
struct Belief {
    centre: f64,
    scale: f64,
    /// The centre moves by this share of the logarithm of the signal's variance.
    tie: f64,
}

/// A belief for each hyperparameter of standardised inputs and target.
pub struct Prior {
    beliefs: Vec<Belief>,
    weight: f64,
}

impl Prior {
    /// `skews` has a value for each input that bends.
    pub fn new(rows: usize, inputs: usize, skews: &[f64]) -> Self {
        let signal = Belief { centre: 0.0, scale: 3.0, tie: 0.0 };
        let noise = Belief { centre: libm::log(0.1), scale: 2.0, tie: 0.0 };
        // The belief is really about slopes, the signal's deviation over a length scale, which the inputs share.
        // A very smooth target needs both to be large.
        let length = Belief { centre: libm::log(2.0 * (inputs as f64).sqrt()), scale: 1.0, tie: 0.5 };
        let bend =
            |skew: &f64| Belief { centre: 1.5 * libm::log(skew.abs().min(4.0) / 2.0), scale: 1.5, tie: 0.0 };
        let mut beliefs = vec![signal, noise];
        beliefs.resize(2 + inputs, length);
        beliefs.extend(skews.iter().map(bend));
        Self { beliefs, weight: (FEW_ROWS / rows as f64).min(1.0) }
    }

    /// The most likely logarithms before any target is seen.
    pub fn mode(&self) -> Vec<f64> {
        self.beliefs.iter().map(|belief| belief.centre).collect()
    }

    /// Adds minus the log density, up to a constant.
    pub fn add_to(&self, mut cost: Slope, logarithms: &[f64]) -> Slope {
        let strength = self.weight * (DEGREES_OF_FREEDOM + 1.0);
        for (index, belief) in self.beliefs.iter().enumerate() {
            let score = (logarithms[index] - belief.centre - belief.tie * logarithms[0]) / belief.scale;
            let slope = strength * score / (DEGREES_OF_FREEDOM + score * score) / belief.scale;
            cost.value += 0.5 * strength * libm::log1p(score * score / DEGREES_OF_FREEDOM);
            cost.gradient[index] += slope;
            cost.gradient[0] -= belief.tie * slope;
        }
        cost
    }
}
