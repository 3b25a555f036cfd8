//! The one list of learners.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Auto, Grid, TrainError};
use crate::learn::{self, Dataset, Fit, Fitted, LearnError, Watch};

/// Each entry is a settings type, the names that it goes by, and the values that a search tries.
/// A name stands for the default settings, unless others follow it.
macro_rules! learners {
    ($($variant:ident($settings:ty): $($name:literal $(= $start:expr)?),+ => $grid:tt;)+) => {
        /// Any learner with its settings. As JSON: `{"catboost": {"depth": 4}}`.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub enum Learner {
            $($variant($settings),)+
        }

        impl Learner {
            pub const NAMES: [&str; [$($($name,)+)+].len()] = [$($($name,)+)+];

            /// In the order of [`Learner::NAMES`].
            fn all() -> impl Iterator<Item = (&'static str, Self)> {
                [$($(($name, Self::$variant(None$(.or(Some($start)))?.unwrap_or_default())),)+)+].into_iter()
            }

            /// The settings that decide how closely it follows its data, around their defaults.
            /// Empty for one that has nothing to tune, or tunes itself.
            pub fn usual_grid(&self) -> Grid {
                let grid = match self {
                    $(Self::$variant(_) => json!($grid),)+
                };
                Grid::deserialize(grid).expect("each setting has a list of values")
            }
        }

        impl Fit for Learner {
            fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
                match self {
                    $(Self::$variant(settings) => settings.fit(data, seed, watch),)+
                }
            }
        }
    };
}

learners! {
    Auto(Auto): "auto" => {};
    Catboost(learn::CatBoost): "catboost" => { "depth": [2, 4, 6], "l2": [3, 10] };
    Boosting(learn::Boosting): "boosting" =>
        { "depth": [2, 3, 4], "learningRate": [0.03, 0.1], "subsample": [0.6, 1] };
    Mars(learn::Mars): "mars" => { "degree": [1, 2], "penalty": [2, 3, 5] };
    Network(learn::TanhNetwork): "network" => { "hidden": [2, 4, 6, 10] };
    Transformer(learn::FtTransformer): "transformer" => { "blocks": [1, 2], "width": [16, 32] };
    Polynomial(learn::LeastSquares):
        "linear", "poly2" = learn::LeastSquares { degree: 2 }, "poly3" = learn::LeastSquares { degree: 3 } => {};
    Svr(learn::Svr): "svr" => { "cost": [0.3, 1, 10, 100], "gamma": [0.01, 0.03, 0.1, 0.3] };
    Gp(learn::GaussianProcess): "gp" => {};
}

impl Default for Learner {
    fn default() -> Self {
        Self::Auto(Auto::default())
    }
}

impl Learner {
    /// One of [`Learner::NAMES`], in any case.
    pub fn named(name: &str) -> Result<Self, TrainError> {
        let found = Self::all().find(|(own, _)| own.eq_ignore_ascii_case(name.trim()));
        found.map(|(_, learner)| learner).ok_or_else(|| TrainError::NoSuchLearner(name.into()))
    }

    /// The name that stands for these very settings, or else the first of its kind.
    pub fn name(&self) -> &'static str {
        let kin = Self::all().filter(|(_, own)| discriminant(own) == discriminant(self));
        kin.min_by_key(|(_, own)| own != self).expect("every learner has a name").0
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
