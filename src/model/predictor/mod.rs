//! The forward pass of every kind of fitted model.

mod network;

use serde::{Deserialize, Serialize};

pub use network::{Network, Neuron, Rescale};

use super::Damage;
use crate::matrix::Matrix;

/// What every predictor can do.
pub trait Forward {
    /// One score for each row of features. A row's score never depends on the other rows.
    fn predict(&self, features: &Matrix) -> Vec<f64>;

    /// Confirms that [`Forward::predict`] can neither panic nor hang on rows of this many features.
    fn check(&self, features: usize) -> Result<(), Damage>;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Predictor {
    Network(Network),
}

impl Predictor {
    fn forward(&self) -> &dyn Forward {
        match self {
            Self::Network(network) => network,
        }
    }
}

impl Forward for Predictor {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        self.forward().predict(features)
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        self.forward().check(features)
    }
}
