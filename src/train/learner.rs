use serde::{Deserialize, Serialize};

use crate::learn::{
    Boosting, CatBoost, Dataset, Fit, Fitted, FtTransformer, GaussianProcess, LearnError, LeastSquares, Mars,
    Svr, TanhNetwork, Watch,
};

/// Any learner with its settings. As JSON: `{"catboost": {"depth": 4}}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Learner {
    Catboost(CatBoost),
    Boosting(Boosting),
    Mars(Mars),
    Polynomial(LeastSquares),
    Svr(Svr),
    Gp(GaussianProcess),
    Network(TanhNetwork),
    Transformer(FtTransformer),
}

impl Fit for Learner {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        let settings: &dyn Fit = match self {
            Self::Catboost(settings) => settings,
            Self::Boosting(settings) => settings,
            Self::Mars(settings) => settings,
            Self::Polynomial(settings) => settings,
            Self::Svr(settings) => settings,
            Self::Gp(settings) => settings,
            Self::Network(settings) => settings,
            Self::Transformer(settings) => settings,
        };
        settings.fit(data, seed, watch)
    }
}
