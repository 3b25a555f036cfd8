use serde::{Deserialize, Serialize};
use wide::f64x4;

use super::Forward;
use super::exponential::exp_as_fraction;
use super::lanes::four;
use super::polynomial::{normalised_name, written_normalisation, written_sum};
use crate::matrix::Matrix;
use crate::model::{Damage, require};

/// One hidden tanh layer and a tanh output, in the form of the Böhme paper's Tables 6 and 7.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Network {
    /// Takes each feature to −1..1.
    pub normalise: Vec<Rescale>,
    pub hidden: Vec<Neuron>,
    pub bias: f64,
    /// Takes the output from −1..1 to the target's unit.
    pub output: Rescale,
}

/// `gain × tanh(weights · normalised features + bias)`
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neuron {
    pub gain: f64,
    pub weights: Vec<f64>,
    pub bias: f64,
}

/// `factor × value + offset`
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rescale {
    pub factor: f64,
    pub offset: f64,
}

impl Rescale {
    pub fn apply(self, value: f64) -> f64 {
        self.factor * value + self.offset
    }
}

impl Neuron {
    /// Its output before the gain, for a row in each lane.
    #[inline]
    pub(crate) fn activation(&self, normalised: &[f64x4]) -> f64x4 {
        let mut signal = four(self.bias);
        for (&lanes, &weight) in normalised.iter().zip(&self.weights) {
            signal += lanes * four(weight);
        }
        tanh(signal)
    }
}

impl Network {
    /// The target's equation, one for each neuron, then each feature's normalisation, as in the Böhme paper's
    /// Tables 6 and 7. `features` has a name for each feature.
    pub fn equations(&self, features: &[&str], target: &str) -> Vec<String> {
        let scaled_tanh = |factor, sum, offset| written_sum([(factor, format!("tanh({sum})"))], offset);
        let neurons = (1..=self.hidden.len()).map(|number| (1.0, format!("A{number}")));
        let output = scaled_tanh(self.output.factor, written_sum(neurons, self.bias), self.output.offset);
        let mut equations = vec![format!("{target} = {output}")];
        for (number, neuron) in (1..).zip(&self.hidden) {
            let parts = neuron.weights.iter().copied().zip(features.iter().map(|name| normalised_name(name)));
            let signal = written_sum(parts, neuron.bias);
            equations.push(format!("A{number} = {}", scaled_tanh(neuron.gain, signal, 0.0)));
        }
        equations.extend(written_normalisation(&self.normalise, features));
        equations
    }

    /// Puts each of up to four rows in a lane. Spare lanes repeat the last row.
    #[inline]
    pub(crate) fn normalise_lanes(&self, rows: &[f64], normalised: &mut [f64x4]) {
        let (width, last) = (normalised.len(), rows.len() - normalised.len());
        for (column, (lanes, rescale)) in normalised.iter_mut().zip(&self.normalise).enumerate() {
            let values = std::array::from_fn(|lane| rows[(lane * width).min(last) + column]);
            *lanes = f64x4::from_array(values) * four(rescale.factor) + four(rescale.offset);
        }
    }
}

pub(crate) const LANES: usize = 4;

impl Forward for Network {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let width = features.width();
        let mut scores = Vec::with_capacity(features.height());
        let mut normalised = vec![f64x4::ZERO; width];
        for block in features.values().chunks(LANES * width) {
            let rows = block.len() / width;
            self.normalise_lanes(block, &mut normalised);
            let mut sum = four(self.bias);
            for neuron in &self.hidden {
                sum += neuron.activation(&normalised) * four(neuron.gain);
            }
            let score = tanh(sum) * four(self.output.factor) + four(self.output.offset);
            scores.extend_from_slice(&score.as_array()[..rows]);
        }
        scores
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        require(
            self.normalise.len() == features
                && self.hidden.iter().all(|neuron| neuron.weights.len() == features),
            "a network does not match its inputs",
        )
    }
}

/// Accurate to about 1e-16 in absolute terms, which is all that a sum of such terms can keep.
#[inline]
pub(crate) fn tanh(signal: f64x4) -> f64x4 {
    let held = signal.fast_max(four(-20.0)).fast_min(four(20.0));
    let (numerator, denominator) = exp_as_fraction(held + held);
    (numerator - denominator) / (numerator + denominator)
}
