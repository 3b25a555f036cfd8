//! The recommended route, and each paper's protocol.

use serde::{Deserialize, Serialize};

use super::data::from_table;
use super::{Columns, Learner, Recipe, Settings, TrainError};
use crate::calculator::builtin;
use crate::learn::network::PRESETS;
use crate::quantity::format::list;
use crate::table::{Feed, Mapping, Overrides, Table};
use crate::validate::{Protocol, Smote};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    Recommended,
    Psv,
    Bohme,
    Soundness,
    Every,
}

/// Learners that share their rows and their splits.
pub(super) struct Plan {
    /// Stands for the learner's name, where plans differ only in their inputs and settings.
    pub name: Option<&'static str>,
    pub settings: Settings,
    pub recipes: Vec<Recipe>,
}

/// DEPARTURE: the Böhme paper splits once. One split of a short table is mostly luck, so we draw ten.
const SEVENTY_THIRTY: Protocol = Protocol::Splits { validation: 0.0, test: 0.3, repeats: 10 };

impl Preset {
    pub const ALL: [Self; 5] = [Self::Recommended, Self::Psv, Self::Bohme, Self::Soundness, Self::Every];

    pub fn name(self) -> &'static str {
        ["recommended", "psv", "bohme", "soundness", "every"][self as usize]
    }

    pub fn title(self) -> &'static str {
        ["Recommended", "PSV paper", "Böhme paper", "Soundness paper", "Every learner"][self as usize]
    }

    pub fn summary(self) -> &'static str {
        match self {
            Self::Recommended => {
                "A blend of learners that suits short tables, tested on rows that it has not seen."
            }
            Self::Psv => {
                "Seven oxide balances and reg-SMOTE. CatBoost against boosting and MARS, on 10 folds twice over."
            }
            Self::Bohme => "Networks M1 to M13, each on the rows that have its inputs, on ten 70/30 splits.",
            Self::Soundness => {
                "The FT-Transformer against linear, polynomial and SVR, on 50 splits, with paired tests."
            }
            Self::Every => "All the learners on the same folds. The slowest.",
        }
    }

    /// A protocol in `settings` takes the place of the paper's. Sentences on what cannot be run go to `left_out`.
    pub(super) fn plans(
        self,
        table: &Table,
        columns: &Columns,
        settings: &Settings,
        left_out: &mut Vec<String>,
    ) -> Result<Vec<Plan>, TrainError> {
        let (learners, oversample, protocol): (&[&str], _, _) = match self {
            Self::Recommended => (&["auto"], None, None),
            Self::Psv => {
                (&["catboost", "boosting", "mars"], Some(Smote::default()), Some(Protocol::TEN_BY_TWO))
            }
            Self::Bohme => return networks(table, columns, settings, left_out),
            Self::Soundness => {
                (&["transformer", "linear", "poly2", "poly3", "svr"], None, Some(Protocol::FIFTY_SPLITS))
            }
            Self::Every => (&Learner::NAMES, None, None),
        };
        if self == Self::Psv && !settings.oxides {
            left_out.push(
                "The inputs are not an oxide analysis, so they are used in place of the seven balances."
                    .into(),
            );
        }
        let recipe = |name: &&str| Ok(Recipe { oversample, ..Learner::named(name)?.into() });
        Ok(vec![Plan {
            name: None,
            settings: Settings { protocol: settings.protocol.or(protocol), ..settings.clone() },
            recipes: learners.iter().map(recipe).collect::<Result<_, TrainError>>()?,
        }])
    }
}

/// Each of the Böhme paper's networks whose inputs the table has, found as that calculator would find them.
fn networks(
    table: &Table,
    columns: &Columns,
    settings: &Settings,
    left_out: &mut Vec<String>,
) -> Result<Vec<Plan>, TrainError> {
    let model = builtin::find("bohme").expect("it is built in").model();
    let target = &columns.columns[columns.find(&settings.target)?];
    let measured = table.find(target.name()).ok().map(Feed::Column);
    let mapping = Mapping::new(table, model, &Overrides { inputs: Vec::new(), measured });
    let column_of = |name: &&str| {
        let input = model.inputs.iter().position(|input| input.name == *name)?;
        Some(from_table::name(table, mapping.feeds[input].column()?).to_owned())
    };
    let (mut plans, mut unfed) = (Vec::new(), Vec::new());
    for network in PRESETS {
        let Some(inputs) = network.inputs.iter().map(column_of).collect() else {
            unfed.push(network.name);
            continue;
        };
        let protocol = settings.protocol.or(Some(SEVENTY_THIRTY));
        plans.push(Plan {
            name: Some(network.name),
            settings: Settings { inputs, parts: Vec::new(), oxides: false, protocol, ..settings.clone() },
            recipes: vec![Learner::Network(network.learner()).into()],
        });
    }
    let absent =
        model.inputs[..model.width()].iter().filter(|input| column_of(&input.name.as_str()).is_none());
    let absent = list(&absent.map(|input| input.label.as_str()).collect::<Vec<_>>(), "or");
    if plans.is_empty() {
        return Err(TrainError::Failed(format!(
            "none of the networks M1 to M13 can be fed, for want of exactly one column of {absent}"
        )));
    }
    if !unfed.is_empty() {
        left_out
            .push(format!("Not run, for want of exactly one column of {absent}: {}.", list(&unfed, "and")));
    }
    Ok(plans)
}
