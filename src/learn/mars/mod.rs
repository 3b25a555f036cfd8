//! Multivariate adaptive regression splines (Friedman 1991).
//!
//! Where the paper leaves a choice open, this follows R's `earth`.

mod basis;
mod forward;
mod knots;
mod prune;

use serde::{Deserialize, Serialize};

use self::forward::ForwardPass;
use super::numeric::{Rules, Scaling};
use super::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::model::Predictor;
use crate::model::predictor::Splines;

const RULES: Rules = Rules("mars");

/// Minimises squared error with a sum of products of hinges. A forward pass adds the best pair of terms until
/// little is gained, and a backward pass keeps the subset with the lowest generalised cross-validation (GCV).
///
/// The defaults are those of `earth(degree = 2)`. It needs two rows, takes up to 1,000 inputs, and draws
/// nothing at random.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Mars {
    /// The most hinges in a term: from 1, for no interactions, to 10. Default 2.
    pub degree: usize,
    /// The most terms before pruning, the constant included: from 3 to 201. Each forward step counts as two.
    /// By default twice the inputs plus one, and at least 21.
    pub max_terms: Option<usize>,
    /// What GCV charges for each knot: from 0 to 1,000. Default 3, or 2 without interactions.
    pub penalty: Option<f64>,
    /// The forward pass ends when a step would add less than this to R²: from 0 to below 1. Default 0.001.
    pub threshold: f64,
    /// Rows from one knot to the next: at least 1. By default the paper's equation 43.
    pub min_span: Option<usize>,
    /// Rows without a knot at each end of an input, tripled in an interaction: at least 1. By default the
    /// paper's equation 45.
    pub end_span: Option<usize>,
}

impl Default for Mars {
    fn default() -> Self {
        Self { degree: 2, max_terms: None, penalty: None, threshold: 0.001, min_span: None, end_span: None }
    }
}

impl Mars {
    fn check(&self) -> Result<(), LearnError> {
        RULES.count("degree", self.degree, 1..=10, "from 1 to 10")?;
        RULES.count("maxTerms", self.max_terms.unwrap_or(3), 3..=201, "from 3 to 201")?;
        RULES.number("penalty", self.penalty.unwrap_or(0.0), 0.0..=1e3, "from 0 to 1,000")?;
        RULES.number("threshold", self.threshold, 0.0..1.0, "from 0 to below 1")?;
        RULES.count("minSpan", self.min_span.unwrap_or(1), 1.., "at least 1")?;
        RULES.count("endSpan", self.end_span.unwrap_or(1), 1.., "at least 1")
    }

    /// The mean squared error, raised for the freedom that the terms and their knots had.
    fn gcv(&self, squared_error: f64, terms: usize, rows: usize) -> f64 {
        let penalty = self.penalty.unwrap_or(if self.degree > 1 { 3.0 } else { 2.0 });
        let (terms, rows) = (terms as f64, rows as f64);
        let free_rows = rows - terms - penalty * (terms - 1.0) / 2.0;
        if free_rows > 0.0 { squared_error * rows / (free_rows * free_rows) } else { f64::INFINITY }
    }
}

impl Fit for Mars {
    fn fit(&self, data: &Dataset, _seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.check()?;
        RULES.table(data, 2, 1000)?;
        let target = Scaling::standard(data.targets());
        let targets = data.targets().iter().map(|&value| target.forward().apply(value)).collect();
        let (terms, triangle) = ForwardPass::new(self, data.features(), targets).run(watch)?;
        let kept = triangle.pruned(|squared_error, terms| self.gcv(squared_error, terms, data.rows()));

        let mut splines = Splines { terms: Vec::new(), coefficients: Vec::new() };
        for (index, scaled) in kept {
            let coefficient = scaled * target.spread / terms[index].unit;
            if index == 0 {
                splines.coefficients.push(coefficient + target.centre);
            } else if coefficient.is_normal() || scaled == 0.0 {
                splines.coefficients.push(coefficient);
            } else {
                return Err(out_of_range());
            }
            splines.terms.push(terms[index].hinges.clone());
        }
        if !splines.coefficients.iter().all(|coefficient| coefficient.is_finite()) {
            return Err(out_of_range());
        }
        watch.report(1.0)?;
        Ok(Predictor::Splines(splines).into())
    }
}

fn out_of_range() -> LearnError {
    RULES.failed("its coefficients are too large or too small to store: rescale the inputs or the target")
}
