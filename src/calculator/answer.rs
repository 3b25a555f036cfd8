//! The result, in the one shape that JavaScript, the element and the command line share.

use serde::{Serialize, Serializer};

use crate::model::Evidence;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    pub model: String,
    /// The model file's content hash.
    pub model_version: String,
    pub status: Status,
    pub evidence: Evidence,
    pub unit: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub low: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub high: Option<f64>,
    /// The share of laboratory results that the range is meant to hold.
    pub level: f64,
    /// The numbers, rounded and ordered as the evidence grade allows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown: Option<Shown>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub limit: Option<LimitCheck>,
    /// The mean answer over the background. With the contributions it adds up to the estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<f64>,
    pub contributions: Vec<Contribution>,
    /// The largest standard error of a contribution, where they had to be sampled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub contribution_error: Option<f64>,
    /// Each value that could be read, in the model's unit.
    pub inputs: Vec<Reading>,
    pub notes: Vec<Note>,
    /// The members of a consensus, and other published formulas, that the inputs given can feed.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub members: Vec<Member>,
    /// The members that lack an input.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub left_out: Vec<LeftOut>,
    /// The total of an oxide analysis as reported, before closure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<f64>,
    /// The composition used, closed to 100.
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object", default)]
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, number>"))]
    pub composition: Vec<(String, f64)>,
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub balances: Vec<f64>,
    /// The rock families that the sample is like, the likeliest first.
    #[serde(skip_serializing_if = "Vec::is_empty", default)]
    pub resembles: Vec<String>,
}

fn as_object<S: Serializer>(pairs: &[(String, f64)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Ok,
    Refused,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Shown {
    /// The estimate or, for an illustrative model, the range. Without the unit.
    pub headline: String,
    /// The words that must go with the headline.
    pub detail: String,
    pub estimate: String,
    pub low: String,
    pub high: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LimitCheck {
    pub value: f64,
    /// Never given for an illustrative model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub verdict: Option<Verdict>,
    /// That a laboratory result meets the limit, within 0.05 to 0.95. Only from measured errors.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chance: Option<f64>,
    pub message: String,
}

/// Where the range lies against a limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Clears,
    Straddles,
    Misses,
}

/// A Shapley value, in the unit of the estimate.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Contribution {
    pub name: String,
    pub label: String,
    pub value: f64,
    pub unit: String,
    pub contribution: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reading {
    pub name: String,
    pub value: f64,
    pub unit: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Member {
    pub name: String,
    /// What it gives to the consensus.
    pub value: f64,
    pub weight: f64,
    /// What its equation gives as printed, where the consensus holds it at another value.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub printed: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equation: Option<String>,
    pub source: String,
    /// Why it is held, has lost weight or has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct LeftOut {
    pub name: String,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note {
    pub code: String,
    pub message: String,
    pub severity: Severity,
    /// The input that the note is about, or `limit`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// How a value was read, what was assumed, or what would help.
    Info,
    /// A reason to trust the answer less.
    Caution,
    /// The reason that there is no answer.
    Refusal,
}

impl Note {
    pub fn new(severity: Severity, code: &str, message: String) -> Self {
        Self { code: code.into(), message, severity, input: None }
    }

    pub fn about(self, input: &str) -> Self {
        Self { input: Some(input.into()), ..self }
    }
}

impl Answer {
    pub(super) fn has_refusal(&self) -> bool {
        self.notes.iter().any(|note| note.severity == Severity::Refusal)
    }
}
