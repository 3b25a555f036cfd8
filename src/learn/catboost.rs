use serde::{Deserialize, Serialize};

use super::{Dataset, Fit, Fitted, LearnError, Watch};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct CatBoost {}

impl Fit for CatBoost {
    fn fit(&self, _data: &Dataset, _seed: u64, _watch: &dyn Watch) -> Result<Fitted, LearnError> {
        Err(LearnError::Failed { learner: "catboost", cause: "it is not written yet".into() })
    }
}
