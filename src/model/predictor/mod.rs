//! The forward pass of every kind of fitted model.

pub mod blend;
pub mod consensus;
mod exponential;
pub mod kernel;
mod lanes;
pub mod network;
pub mod oblivious;
pub mod polynomial;
mod repeats;
pub mod splines;
pub mod transformer;
pub mod trees;

use serde::{Deserialize, Serialize};

pub use blend::Blend;
pub use consensus::Consensus;
pub use kernel::Kernel;
pub use network::Network;
pub use oblivious::Oblivious;
pub use polynomial::Polynomial;
pub use splines::Splines;
pub use transformer::Transformer;
pub use trees::Trees;

use super::Damage;
use crate::matrix::Matrix;
use trees::{Forest, Layout};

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
    Consensus(Consensus),
    Network(Network),
    Oblivious(Oblivious),
    Trees(Trees),
    Splines(Splines),
    Polynomial(Polynomial),
    Kernel(Kernel),
    Transformer(Transformer),
    Blend(Blend),
}

impl Predictor {
    pub(crate) fn forest(&self) -> Option<(&Forest, Layout)> {
        match self {
            Self::Oblivious(oblivious) => Some((&oblivious.0, Layout::SplitPerLevel)),
            Self::Trees(trees) => Some((&trees.0, Layout::SplitPerNode)),
            _ => None,
        }
    }

    fn forward(&self) -> &dyn Forward {
        match self {
            Self::Consensus(consensus) => consensus,
            Self::Network(network) => network,
            Self::Oblivious(oblivious) => oblivious,
            Self::Trees(trees) => trees,
            Self::Splines(splines) => splines,
            Self::Polynomial(polynomial) => polynomial,
            Self::Kernel(kernel) => kernel,
            Self::Transformer(transformer) => transformer,
            Self::Blend(blend) => blend,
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
