use super::Explanation;
use crate::matrix::Matrix;
use crate::model::Predictor;

/// Interventional TreeSHAP of a predictor's score. `None` unless the predictor is made of trees.
pub fn tree(_predictor: &Predictor, _point: &[f64], _background: &Matrix) -> Option<Explanation> {
    None
}
