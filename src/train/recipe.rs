//! A learner with the steps around it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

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
