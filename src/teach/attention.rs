//! A transformer's tokens, and how much each draws on the others.

use serde::Serialize;

use super::MAX_DRAWN;
use super::specimen::Specimen;
use crate::model::predictor::Transformer;
use crate::model::{Model, Predictor};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AttentionFigure {
    /// The summary (CLS) token, then one for each feature.
    pub tokens: Vec<AttentionToken>,
    pub blocks: Vec<AttentionBlock>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct AttentionToken {
    pub label: String,
    /// The sample's value, with its unit. Empty for the summary token.
    pub value_text: String,
    pub numbers: Vec<f32>,
}

/// A map has a row for each token that attends, and each row adds up to one. In the last block only the
/// summary token attends.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct AttentionBlock {
    pub heads: Vec<Vec<Vec<f32>>>,
    pub mean: Vec<Vec<f32>>,
}

pub(super) fn drawable(model: &Model) -> Option<&Transformer> {
    match &model.predictor {
        Predictor::Transformer(transformer) if transformer.normalise.len() <= MAX_DRAWN => Some(transformer),
        _ => None,
    }
}

pub(super) fn figure(specimen: &Specimen) -> Option<AttentionFigure> {
    let features = specimen.features();
    let values: Vec<f64> = features.iter().map(|feature| feature.value).collect();
    let inspection = drawable(specimen.model)?.inspect(&values);
    let names = features.iter().map(|feature| (feature.label.clone(), feature.text()));
    let names = [("Summary".into(), String::new())].into_iter().chain(names);
    let token = |((label, value_text), numbers)| AttentionToken { label, value_text, numbers };
    Some(AttentionFigure {
        tokens: names.zip(inspection.tokens).map(token).collect(),
        blocks: inspection.attention.into_iter().map(block).collect(),
    })
}

fn block(heads: Vec<Vec<Vec<f32>>>) -> AttentionBlock {
    let share =
        |from: usize, to: usize| heads.iter().map(|map| map[from][to]).sum::<f32>() / heads.len() as f32;
    let row = |(from, shares): (usize, &Vec<f32>)| (0..shares.len()).map(|to| share(from, to)).collect();
    AttentionBlock { mean: heads[0].iter().enumerate().map(row).collect(), heads }
}
