//! Linear and polynomial regression.

use serde::{Deserialize, Serialize};

use super::numeric::{Regression, Rules, Scaled, Scaling};
use super::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::model::Predictor;
use crate::model::predictor::polynomial::{Polynomial, product};

/// A cubic in twelve inputs has 455 terms.
pub const MAX_TERMS: usize = 500;

/// Minimises the squared error of a polynomial in the standardised inputs, with every product up to `degree`.
///
/// Constant inputs are left out. Terms that depend on each other share their effect (the answer of least norm).
/// It needs a row for each term, and takes at most [`MAX_TERMS`] terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct LeastSquares {
    /// 1 (`linear`, the default), 2 (`poly2`) or 3 (`poly3`).
    pub degree: usize,
}

impl Default for LeastSquares {
    fn default() -> Self {
        Self { degree: 1 }
    }
}

impl Fit for LeastSquares {
    fn fit(&self, data: &Dataset, _seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        Rules("polynomial").count("degree", self.degree, 1..=3, "1, 2 or 3")?;
        let rules = Rules(["linear", "poly2", "poly3"][self.degree - 1]);
        data.require_rows(rules.0, 2)?;
        let scaled = Scaled::new(data, Scaling::standard);
        let varying = scaled.varying();
        let terms = terms(&varying, self.degree).ok_or_else(|| {
            rules.failed(format!(
                "{} inputs give more than the limit of {MAX_TERMS} terms: use fewer inputs or another learner",
                varying.len()
            ))
        })?;
        data.require_rows(rules.0, terms.len())?;

        let mut regression = Regression::new(terms.len());
        let mut values = Vec::with_capacity(terms.len());
        for (index, (row, &target)) in scaled.features.rows().zip(&scaled.targets).enumerate() {
            if index % 256 == 0 {
                watch.report(index as f64 / data.rows() as f64)?;
            }
            values.clear();
            values.extend(terms.iter().map(|term| product(term, row)));
            regression.push(&values, target);
        }
        let unsolved = || rules.failed("its coefficients are too large to store: rescale the target");
        let mut coefficients = regression.solve().ok_or_else(unsolved)?;
        coefficients.iter_mut().for_each(|coefficient| *coefficient *= scaled.output.factor);
        coefficients[0] += scaled.output.offset;
        if !coefficients.iter().all(|coefficient| coefficient.is_finite()) {
            return Err(unsolved());
        }
        watch.report(1.0)?;
        Ok(Predictor::Polynomial(Polynomial { normalise: scaled.normalise, terms, coefficients }).into())
    }
}

/// Every product of up to `degree` features, from the constant upwards. `None` past [`MAX_TERMS`].
fn terms(features: &[usize], degree: usize) -> Option<Vec<Vec<usize>>> {
    let mut terms = vec![Vec::new()];
    let mut next = 0;
    while let Some(stem) = terms.get(next).filter(|stem| stem.len() < degree).cloned() {
        let later = features.iter().filter(|&feature| Some(feature) >= stem.last());
        terms.extend(later.map(|&feature| [&stem[..], &[feature]].concat()));
        if terms.len() > MAX_TERMS {
            return None;
        }
        next += 1;
    }
    Some(terms)
}
