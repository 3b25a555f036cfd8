use serde::{Deserialize, Serialize};

use super::predictor::Consensus;
use super::{Damage, Formula, Forward, Model, require};

/// What is shown beside the answer without being part of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Beside {
    pub formulas: Vec<SideFormula>,
    /// A second opinion on a predictor that cannot be trusted alone.
    pub reference: Option<Consensus>,
    pub families: Vec<Family>,
    /// The code and message of each note that goes with every answer.
    pub cautions: Vec<(String, String)>,
    /// Why the estimate is no better than a guess. Answers then lead with their range, and judge no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SideFormula {
    pub formula: Formula,
    /// Why it has no part in the answer.
    pub reason: String,
}

/// A kind of rock that a sample may resemble.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Family {
    pub name: String,
    /// The share of this family among the samples around each of the domain's points.
    pub shares: Vec<f64>,
}

impl Beside {
    pub(super) fn check(&self, model: &Model) -> Result<(), Damage> {
        require(
            self.formulas.iter().all(|side| side.formula.input < model.inputs.len())
                && self.families.iter().all(|family| Some(family.shares.len()) == model.domain.point_count()),
            "what is shown beside the answer does not match the model",
        )?;
        self.reference.iter().try_for_each(|reference| reference.check(model.width()))
    }
}
