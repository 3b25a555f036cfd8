//! A learner with the steps around it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Learner, TrainError};
use crate::learn::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::validate::{Oversampled, Search, Smote};

const SEARCH_FOLDS: usize = 5;
const MAX_CANDIDATES: usize = 200;

/// The values to try for each setting. Every combination is tried.
pub type Grid = BTreeMap<String, Vec<Value>>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Recipe {
    pub learner: Learner,
    pub oversample: Option<Smote>,
    /// Empty for no search. [`Learner::usual_grid`] suits most tables.
    pub search: Grid,
}

impl From<Learner> for Recipe {
    fn from(learner: Learner) -> Self {
        Self { learner, ..Self::default() }
    }
}

/// A learner, oversampling at the innermost level, so that no inner fold ever scores a synthetic row.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub learner: Learner,
    smote: Option<Smote>,
}

impl Fit for Attempt {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        match &self.learner {
            Learner::Auto(auto) => auto.blending(data, self.smote)?.fit(data, seed, watch),
            learner => Oversampled { smote: self.smote, learner }.fit(data, seed, watch),
        }
    }
}

impl Recipe {
    /// Without a grid, a search of one candidate, which is simply fitted.
    pub(super) fn search(&self) -> Result<Search<Attempt>, TrainError> {
        let count = self.search.values().fold(1_usize, |count, values| count.saturating_mul(values.len()));
        if !(1..=MAX_CANDIDATES).contains(&count) {
            let cause =
                format!("a search must have 1 to {MAX_CANDIDATES} combinations of settings, not {count}");
            return Err(TrainError::Setting { learner: self.learner.name(), cause });
        }
        let mut learners = vec![self.learner.clone()];
        for (setting, values) in &self.search {
            let varied =
                learners.iter().flat_map(|learner| values.iter().map(|value| learner.with(setting, value)));
            learners = varied.collect::<Result<_, _>>()?;
        }
        let candidates =
            learners.into_iter().map(|learner| Attempt { learner, smote: self.oversample }).collect();
        Ok(Search { candidates, folds: SEARCH_FOLDS })
    }
}

impl Learner {
    /// The settings that decide how closely it follows its data, around their defaults.
    pub fn usual_grid(&self) -> Grid {
        let grid = match self {
            Self::Catboost(_) => json!({ "depth": [2, 4, 6], "l2": [3, 10] }),
            Self::Boosting(_) => {
                json!({ "depth": [2, 3, 4], "learningRate": [0.03, 0.1], "subsample": [0.6, 1] })
            }
            Self::Mars(_) => json!({ "degree": [1, 2], "penalty": [2, 3, 5] }),
            Self::Network(_) => json!({ "hidden": [2, 4, 6, 10] }),
            Self::Transformer(_) => json!({ "blocks": [1, 2], "width": [16, 32] }),
            Self::Svr(_) => json!({ "cost": [0.3, 1, 10, 100], "gamma": [0.01, 0.03, 0.1, 0.3] }),
            // These have nothing to tune, or tune themselves.
            _ => json!({}),
        };
        Grid::deserialize(grid).expect("each setting has a list of values")
    }
}
