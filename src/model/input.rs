use serde::{Deserialize, Serialize};

use super::{Damage, require};
use crate::quantity::Interval;

/// One field of a model's form.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Input {
    pub name: String,
    pub label: String,
    pub role: Role,
    /// The unit that the model works in; empty for a plain number.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub unit: String,
    /// The test that gives this value.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub test: String,
    /// The heading that the form folds this input under; empty for the main inputs.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub group: String,
    /// What the model's data cover.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<Interval>,
    /// What is physically possible. Anything else is always refused.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub possible: Option<Interval>,
    /// For an input that is a word and not a number. The first is the default.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Required,
    Optional,
    /// Never reaches the predictor: it serves a check, a conversion or a formula shown beside the answer.
    Aside,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choice {
    pub name: String,
    /// Whether the model may answer for this choice.
    pub covered: bool,
}

impl Input {
    /// A number with no known range.
    pub fn new(name: &str, label: &str, unit: &str, role: Role) -> Self {
        Self {
            name: name.into(),
            label: label.into(),
            role,
            unit: unit.into(),
            test: String::new(),
            group: String::new(),
            range: None,
            possible: None,
            choices: Vec::new(),
        }
    }

    pub(super) fn check(&self) -> Result<(), Damage> {
        require(!self.name.is_empty(), "an input has no name")?;
        require(self.choices.is_empty() || self.role == Role::Aside, "a word cannot feed the predictor")?;
        let ordered = self.range.iter().chain(&self.possible).all(|interval| interval.span() > 0.0);
        require(ordered, "an input's range is empty")
    }
}
