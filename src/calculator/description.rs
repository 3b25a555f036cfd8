//! What a form needs to know about a model.

use serde::Serialize;

use super::Calculator;
use super::value::span_text;
use crate::model::{Card, Evidence, Example, Input, Limits, Scale, Target};
use crate::quantity::Interval;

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
    /// The answers over the background: a stretch of that scale that stays put while values change.
    pub usual: Interval,
    pub inputs: Vec<Input>,
    /// One for each input, in the model's own units.
    pub metric: Vec<Field>,
    /// One for each input, in US customary units.
    pub us: Vec<Field>,
    /// Whether the inputs are an oxide analysis, which can be explained by balance or by oxide.
    pub oxides: bool,
    /// What each of a result's balances contrasts.
    pub balances: Vec<String>,
    /// What the contributions compare with. Completes "compared with …".
    pub background: String,
    pub limits: Limits,
    pub examples: Vec<Example>,
    pub card: Card,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Field {
    pub unit: String,
    /// In words; empty where none is known.
    pub valid_range: String,
}

fn field(input: &Input, unit: &str) -> Field {
    let valid_range = input.range.map(|range| span_text(input, range, unit)).unwrap_or_default();
    Field { unit: unit.into(), valid_range }
}

fn us_unit(unit: &str) -> &str {
    match unit {
        "g/cm³" | "Mg/m³" | "kg/m³" => "lb/ft³",
        "km/s" | "m/s" => "ft/s",
        "MPa" | "kPa" => "psi",
        "mm" | "cm" => "in",
        other => other,
    }
}

impl Calculator {
    pub fn describe(&self) -> Description {
        let model = self.model();
        let balances = model.preprocess.balances().into_iter().flat_map(|stage| &stage.balances);
        Description {
            id: model.id.clone(),
            title: model.title.clone(),
            version: self.file().hash().into(),
            evidence: model.evidence,
            evidence_meaning: model.evidence.meaning().into(),
            target: model.target.clone(),
            scale: if model.consensus().is_some() { Scale::Log } else { model.link.scale },
            usual: self.usual,
            inputs: model.inputs.clone(),
            metric: model.inputs.iter().map(|input| field(input, &input.unit)).collect(),
            us: model.inputs.iter().map(|input| field(input, us_unit(&input.unit))).collect(),
            oxides: model.preprocess.analysis().is_some(),
            balances: balances.map(|balance| balance.label.clone()).collect(),
            background: model.background.name.clone(),
            limits: model.limits.clone(),
            examples: model.examples.clone(),
            card: model.card.clone(),
        }
    }
}
