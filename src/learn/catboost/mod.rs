//! CatBoost for numeric features and squared error (Prokhorenkova et al. 2018).
//!
//! Where the paper leaves a choice open, this follows the CPU version of the `catboost` library.

mod borders;
mod fold;
mod sample;
mod score;
mod search;

use serde::{Deserialize, Serialize};

use self::borders::Quantised;
use self::fold::{Fold, Stage, Step};
use self::sample::Sample;
use self::search::Search;
use super::ensemble::{self, check_share, check_size};
use super::numeric::Rules;
use super::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::model::Predictor;
use crate::model::predictor::Oblivious;
use crate::random::Random;

const RULES: Rules = Rules("catboost");

/// Minimises squared error with a sum of oblivious trees, which use one split for each level.
///
/// The defaults are those of `CatBoostRegressor` on a CPU. It needs two rows, and takes up to
/// 1,000 inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CatBoost {
    /// From 1 to 1,048,576 / 2^depth. Default 1,000.
    pub trees: usize,
    /// From 1 to 12. Default 6.
    pub depth: usize,
    /// The share of each tree that is kept: above 0 and at most 1. By default it follows from the numbers
    /// of rows and trees: see [`CatBoost::learning_rate_for`].
    pub learning_rate: Option<f64>,
    /// A leaf's value is the sum of its residuals over its rows plus this. From 0 to 1,000,000. Default 3.
    pub l2: f64,
    /// The most thresholds tried for a feature: from 1 to 255. Default 254.
    pub borders: usize,
    /// Scales the noise on split scores, which fades as trees are added. From 0 to 1,000,000. Default 1.
    pub random_strength: f64,
    /// The share of rows drawn to choose each tree's splits, by minimal variance sampling: above 0 and at
    /// most 1. Default 0.8, or 1 with fewer than 100 rows.
    pub subsample: Option<f64>,
    /// Ordered boosting judges a split on rows that had no part in the values it is judged by. Default false.
    pub ordered: bool,
    /// How many random orders of the rows ordered boosting keeps: from 0, for the order given, to 16.
    /// Default 3.
    pub permutations: usize,
}

impl Default for CatBoost {
    fn default() -> Self {
        Self {
            trees: 1000,
            depth: 6,
            learning_rate: None,
            l2: 3.0,
            borders: 254,
            random_strength: 1.0,
            subsample: None,
            ordered: false,
            permutations: 3,
        }
    }
}

impl CatBoost {
    /// The rate that was set, or else the library's empirical one.
    ///
    /// DEPARTURE: the library falls back to 0.03 once `l2` is given, even at its default value.
    pub fn learning_rate_for(&self, rows: usize) -> f64 {
        self.learning_rate.unwrap_or_else(|| {
            let log_rate =
                0.158 * libm::log(rows as f64) - 0.813 * libm::log(self.trees as f64 / 1e3) - 4.287;
            libm::exp(log_rate).min(0.5)
        })
    }

    fn check(&self) -> Result<(), LearnError> {
        check_size(RULES, self.trees, self.depth)?;
        check_share(RULES, "learningRate", self.learning_rate.unwrap_or(1.0))?;
        check_share(RULES, "subsample", self.subsample.unwrap_or(1.0))?;
        RULES.number("l2", self.l2, 0.0..=1e6, "from 0 to 1,000,000")?;
        RULES.number("randomStrength", self.random_strength, 0.0..=1e6, "from 0 to 1,000,000")?;
        RULES.count("borders", self.borders, 1..=255, "from 1 to 255")?;
        RULES.count("permutations", self.permutations, 0..=16, "from 0 to 16")
    }

    fn folds(&self, residuals: &[f64], random: &mut Random) -> Vec<Fold> {
        let rows = residuals.len();
        match (self.ordered, self.permutations) {
            (false, _) => Vec::new(),
            (true, 0) => vec![Fold::new((0..rows).collect(), residuals)],
            (true, count) => (0..count).map(|_| Fold::new(random.permutation(rows), residuals)).collect(),
        }
    }
}

impl Fit for CatBoost {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.check()?;
        let (mut forest, residuals) = ensemble::start(RULES, data)?;
        let rows = data.rows();
        let step = Step { rate: self.learning_rate_for(rows), l2: self.l2 };
        let subsample = self.subsample.unwrap_or(if rows < 100 { 1.0 } else { 0.8 });

        let mut random = Random::new(seed);
        let quantised = Quantised::new(data.features(), self.borders);
        let mut search = Search::new(self, &quantised, &mut random);
        let mut folds = self.folds(&residuals, &mut random);
        let mut model = Stage { residuals, body: rows };
        let mut sample = Sample::new(subsample);
        let mut typical_leaf = None;

        for done in 0..self.trees {
            watch.report(done as f64 / self.trees as f64)?;
            if folds.is_empty() {
                sample.draw_plain(&model.residuals, typical_leaf, &mut random);
            } else {
                sample.draw_ordered(&folds[random.index(folds.len())], typical_leaf, &mut random);
            }
            let fade = 1.0 / (1.0 + libm::exp(done as f64 * step.rate) / rows as f64);
            let (splits, leaf_of_row) = search.tree(&mut sample, self.random_strength * fade, &mut random);

            let leaves = model.advance(leaf_of_row, splits.len(), step);
            folds.iter_mut().for_each(|fold| fold.advance(leaf_of_row, splits.len(), step));
            typical_leaf =
                Some(leaves.iter().map(|&leaf| f64::from(leaf.abs())).sum::<f64>() / leaves.len() as f64);

            forest.depths.push(splits.len());
            forest.features.extend(splits.iter().map(|split| split.feature));
            forest.thresholds.extend(splits.iter().map(|&split| quantised.threshold(split)));
            forest.leaves.0.extend(leaves);
        }
        watch.report(1.0)?;
        Ok(Predictor::Oblivious(Oblivious(forest)).into())
    }
}
