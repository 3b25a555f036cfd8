use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Forward, Predictor};
use crate::matrix::Matrix;
use crate::model::{Damage, Link, Scale, require};

/// A weighted sum of predictors, each of which may work on its own scales.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blend {
    pub offset: f64,
    pub parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Part {
    pub name: String,
    pub weight: f64,
    /// Applied to the features before the predictor sees them.
    pub bends: Vec<Bend>,
    /// On a log scale, the predictor's score is raised before it is weighted.
    pub scale: Scale,
    pub predictor: Predictor,
}

/// Replaces a feature by `asinh((value − origin) / knee)`: a logarithm far from the origin, but defined everywhere.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bend {
    pub feature: usize,
    pub origin: f64,
    pub knee: f64,
}

impl Bend {
    pub fn apply(self, value: f64) -> f64 {
        let x = (value - self.origin) / self.knee;
        libm::log(x.abs() + (x * x + 1.0).sqrt()).copysign(x)
    }
}

pub fn bent<'a>(features: &'a Matrix, bends: &[Bend]) -> Cow<'a, Matrix> {
    let mut features = Cow::Borrowed(features);
    for bend in bends {
        features.to_mut().rows_mut().for_each(|row| row[bend.feature] = bend.apply(row[bend.feature]));
    }
    features
}

impl Forward for Blend {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let mut sums = vec![self.offset; features.height()];
        for part in &self.parts {
            let link = Link { scale: part.scale, floor: None };
            for (sum, score) in sums.iter_mut().zip(part.predictor.predict(&bent(features, &part.bends))) {
                *sum += part.weight * link.output(score);
            }
        }
        sums
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        self.parts.iter().try_for_each(|part| {
            let sound = part.bends.iter().all(|bend| bend.feature < features && bend.knee > 0.0);
            require(sound && part.bends.len() <= features, "a blend does not match its inputs")?;
            part.predictor.check(features)
        })
    }
}
