use serde::{Deserialize, Serialize};
use wide::u64x8;

use super::Forward;
use super::trees::{Forest, Layout, go_right};
use crate::matrix::Matrix;
use crate::model::Damage;

/// Trees with one split for each level, so that the answers to the splits are the bits of the leaf's index.
/// The first split gives the highest bit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Oblivious(pub Forest);

impl Forward for Oblivious {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        self.0.predict(Layout::SplitPerLevel, features, |tree, columns| {
            let mut leaves = u64x8::ZERO;
            for (&feature, &threshold) in tree.features.iter().zip(tree.thresholds) {
                // A comparison that holds is all ones, which is −1.
                leaves = leaves + leaves - go_right(columns[feature], threshold).to_bits();
            }
            leaves.to_array()
        })
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        self.0.check(Layout::SplitPerLevel, features)
    }
}
