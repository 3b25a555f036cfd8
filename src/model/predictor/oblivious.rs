use serde::{Deserialize, Serialize};

use super::Forward;
use crate::matrix::Matrix;
use crate::model::Damage;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Oblivious {}

impl Forward for Oblivious {
    fn predict(&self, _features: &Matrix) -> Vec<f64> {
        unimplemented!()
    }

    fn check(&self, _features: usize) -> Result<(), Damage> {
        Err(Damage("this kind of predictor is not supported"))
    }
}
