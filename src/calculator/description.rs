//! What a form needs to know about a model.

use serde::Serialize;

use super::Calculator;
use super::value::span_text;
use crate::model::{Card, Evidence, Example, Input, Limits, Scale, Target};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub id: String,
    pub title: String,
    /// The model file's content hash.
    pub version: String,
    pub evidence: Evidence,
    /// The grade in plain words.
    pub evidence_meaning: String,
    pub target: Target,
    /// The scale on which its ranges are best drawn.
    pub scale: Scale,
    pub inputs: Vec<Input>,
    /// For each input, the valid range in words; empty where none is known.
    pub valid_ranges: Vec<String>,
    /// Whether the inputs are an oxide analysis, which can be explained by balance or by oxide.
    pub oxides: bool,
    /// What the contributions compare with. Completes "compared with …".
    pub background: String,
    pub limits: Limits,
    pub examples: Vec<Example>,
    pub card: Card,
}

impl Calculator {
    pub fn describe(&self) -> Description {
        let model = self.model();
        let valid_range =
            |input: &Input| input.range.map(|range| span_text(input, range, "")).unwrap_or_default();
        Description {
            id: model.id.clone(),
            title: model.title.clone(),
            version: self.file().hash().into(),
            evidence: model.evidence,
            evidence_meaning: model.evidence.meaning().into(),
            target: model.target.clone(),
            scale: if model.consensus().is_some() { Scale::Log } else { model.link.scale },
            inputs: model.inputs.clone(),
            valid_ranges: model.inputs.iter().map(valid_range).collect(),
            oxides: model.preprocess.balances().is_some_and(|stage| stage.oxides),
            background: model.background.name.clone(),
            limits: model.limits.clone(),
            examples: model.examples.clone(),
            card: model.card.clone(),
        }
    }
}
