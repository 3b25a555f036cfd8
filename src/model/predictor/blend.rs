use serde::{Deserialize, Serialize};

use super::{Forward, Predictor};
use crate::matrix::Matrix;
use crate::model::{Damage, Link, Scale};
use crate::quantity::Interval;

/// A weighted sum of predictors, each of which may work on its own scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blend {
    pub offset: f64,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub weight: f64,
    /// Takes the predictor's score to the blend's scale.
    pub scale: Scale,
    /// Holds the result, so that one part that runs away cannot take the blend with it.
    pub bounds: Option<Interval>,
    pub predictor: Predictor,
}

impl Part {
    /// The predictor as it is, with a weight of one.
    pub fn whole(predictor: Predictor) -> Self {
        Self { name: String::new(), weight: 1.0, scale: Scale::Linear, bounds: None, predictor }
    }

    fn value(&self, score: f64) -> f64 {
        let value = Link { scale: self.scale, floor: None }.output(score);
        self.bounds.filter(|_| !value.is_nan()).map_or(value, |bounds| bounds.nearest(value))
    }
}

impl Forward for Blend {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let mut sums = vec![self.offset; features.height()];
        for part in &self.parts {
            for (sum, score) in sums.iter_mut().zip(part.predictor.predict(features)) {
                *sum += part.weight * part.value(score);
            }
        }
        sums
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        self.parts.iter().try_for_each(|part| part.predictor.check(features))
    }
}
