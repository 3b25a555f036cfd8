use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{Auto, TrainError};
use crate::learn::{
    Boosting, CatBoost, Dataset, Fit, Fitted, FtTransformer, GaussianProcess, LearnError, LeastSquares, Mars,
    Svr, TanhNetwork, Watch,
};

/// Any learner with its settings. As JSON: `{"catboost": {"depth": 4}}`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Learner {
    Auto(Auto),
    Catboost(CatBoost),
    Boosting(Boosting),
    Mars(Mars),
    Polynomial(LeastSquares),
    Svr(Svr),
    Gp(GaussianProcess),
    Network(TanhNetwork),
    Transformer(FtTransformer),
}

impl Default for Learner {
    fn default() -> Self {
        Self::Auto(Auto::default())
    }
}

impl Learner {
    pub const NAMES: [&str; 11] = [
        "auto",
        "catboost",
        "boosting",
        "mars",
        "network",
        "transformer",
        "linear",
        "poly2",
        "poly3",
        "svr",
        "gp",
    ];

    /// One of [`Learner::NAMES`], with its default settings.
    pub fn named(name: &str) -> Result<Self, TrainError> {
        Ok(match name.trim().to_ascii_lowercase().as_str() {
            "auto" => Self::default(),
            "catboost" => Self::Catboost(CatBoost::default()),
            "boosting" => Self::Boosting(Boosting::default()),
            "mars" => Self::Mars(Mars::default()),
            "network" => Self::Network(TanhNetwork::default()),
            "transformer" => Self::Transformer(FtTransformer::default()),
            "linear" => Self::Polynomial(LeastSquares { degree: 1 }),
            "poly2" => Self::Polynomial(LeastSquares { degree: 2 }),
            "poly3" => Self::Polynomial(LeastSquares { degree: 3 }),
            "svr" => Self::Svr(Svr::default()),
            "gp" => Self::Gp(GaussianProcess::default()),
            _ => return Err(TrainError::NoSuchLearner(name.into())),
        })
    }

    pub fn name(&self) -> &'static str {
        match self {
            Self::Auto(_) => "auto",
            Self::Catboost(_) => "catboost",
            Self::Boosting(_) => "boosting",
            Self::Mars(_) => "mars",
            Self::Network(_) => "network",
            Self::Transformer(_) => "transformer",
            Self::Polynomial(LeastSquares { degree: 2 }) => "poly2",
            Self::Polynomial(LeastSquares { degree: 3 }) => "poly3",
            Self::Polynomial(_) => "linear",
            Self::Svr(_) => "svr",
            Self::Gp(_) => "gp",
        }
    }

    /// Its settings, by the names that they have in JSON.
    pub fn settings(&self) -> Map<String, Value> {
        self.tagged().into_values().flat_map(|settings| settings.as_object().cloned()).flatten().collect()
    }

    /// The same learner with one setting changed.
    pub fn with(&self, setting: &str, value: &Value) -> Result<Self, TrainError> {
        let mut tagged = self.tagged();
        tagged.values_mut().for_each(|settings| settings[setting] = value.clone());
        Self::deserialize(Value::Object(tagged)).map_err(|error| TrainError::Setting {
            learner: self.name(),
            cause: format!("{setting} cannot be set to {value}: {error}"),
        })
    }

    fn tagged(&self) -> Map<String, Value> {
        let Ok(Value::Object(tagged)) = serde_json::to_value(self) else {
            unreachable!("settings are plain data")
        };
        tagged
    }
}

impl Fit for Learner {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        let settings: &dyn Fit = match self {
            Self::Auto(settings) => settings,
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
