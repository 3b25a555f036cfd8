//! How far a laboratory result may lie from the estimate.

use serde::{Deserialize, Serialize};

use super::Damage;

mod errors;

pub use errors::Errors;

/// The share of laboratory results that a range is meant to hold.
pub const LEVEL: f64 = 0.9;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Range {
    Errors(Errors),
}

impl Range {
    pub(super) fn check(&self, features: usize) -> Result<(), Damage> {
        match self {
            Self::Errors(errors) => errors.check(features),
        }
    }
}
