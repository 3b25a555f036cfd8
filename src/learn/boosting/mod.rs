//! Gradient-boosted regression trees (Friedman 2001), with subsampling (Friedman 2002).

mod grow;

use serde::{Deserialize, Serialize};

use self::grow::Grower;
use super::ensemble::{self, check_share, check_size};
use super::numeric::Rules;
use super::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::model::Predictor;
use crate::model::predictor::Trees;
use crate::random::Random;

const RULES: Rules = Rules("boosting");

/// Minimises squared error with a sum of trees, each fitted to what the earlier ones left unexplained.
/// Every gap between two values is tried as a split.
///
/// The defaults are those of scikit-learn's `GradientBoostingRegressor`. It needs two rows, and takes up to
/// 1,000 inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Boosting {
    /// From 1 to 1,048,576 / 2^depth. Default 100.
    pub trees: usize,
    /// From 1 to 12. Default 3.
    pub depth: usize,
    /// The share of each tree that is kept: above 0 and at most 1. Default 0.1.
    pub learning_rate: f64,
    /// The share of rows drawn for each tree, without replacement: above 0 and at most 1. Default 1.
    pub subsample: f64,
    /// The fewest rows in a leaf: at least 1. Default 1.
    pub min_leaf_rows: usize,
}

impl Default for Boosting {
    fn default() -> Self {
        Self { trees: 100, depth: 3, learning_rate: 0.1, subsample: 1.0, min_leaf_rows: 1 }
    }
}

impl Boosting {
    fn check(&self) -> Result<(), LearnError> {
        check_size(RULES, self.trees, self.depth)?;
        check_share(RULES, "learningRate", self.learning_rate)?;
        check_share(RULES, "subsample", self.subsample)?;
        RULES.count("minLeafRows", self.min_leaf_rows, 1.., "at least 1")
    }
}

impl Fit for Boosting {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.check()?;
        let (mut forest, mut residuals) = ensemble::start(RULES, data)?;
        let mut random = Random::new(seed);
        let mut grower = Grower::new(self, data.features());
        let drawn = ((self.subsample * data.rows() as f64) as usize).max(1);
        let mut in_sample: Vec<bool> = (0..data.rows()).map(|row| row < drawn).collect();
        for done in 0..self.trees {
            watch.report(done as f64 / self.trees as f64)?;
            if drawn < data.rows() {
                random.shuffle(&mut in_sample);
            }
            let tree = grower.grow(&residuals, &in_sample, &mut random);
            for (residual, row) in residuals.iter_mut().zip(data.features().rows()) {
                *residual -= f64::from(tree.leaf(row));
            }
            tree.append_to(&mut forest);
        }
        watch.report(1.0)?;
        Ok(Predictor::Trees(Trees(forest)).into())
    }
}
