//! Shapley values laid end to end, from the baseline to the answer.

use serde::Serialize;

use super::specimen::Specimen;
use crate::calculator::{Contribution, Explain};
use crate::model::Evidence;
use crate::quantity::format::{fixed, significant, with_unit};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WaterfallFigure {
    pub baseline: f64,
    pub baseline_text: String,
    /// The largest first.
    pub steps: Vec<WaterfallStep>,
    pub estimate: f64,
    pub estimate_text: String,
    /// The largest standard error of a step, where they had to be sampled.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error_text: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct WaterfallStep {
    pub label: String,
    /// The sample's value, with its unit.
    pub value_text: String,
    pub from: f64,
    pub to: f64,
    pub change_text: String,
}

pub(super) fn figure(specimen: &Specimen, by_part: bool) -> Option<WaterfallFigure> {
    let mut answer = specimen.explained(if by_part { Explain::Inputs } else { Explain::Features });
    let (baseline, estimate) = (answer.baseline?, answer.estimate?);
    let shown = specimen.outcome.shown.estimate.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    // Steps need a decimal to be seen to add up, but an illustrative total never gets more than its answer.
    let decimals = shown.max(1);
    let total =
        |value| fixed(value, if answer.evidence == Evidence::Illustrative { shown } else { decimals });
    let (baseline_text, estimate_text) = (total(baseline), total(estimate));

    answer.contributions.sort_by(|a, b| b.contribution.abs().total_cmp(&a.contribution.abs()));
    let mut reached = baseline;
    let step = |part: &Contribution| {
        let (from, change) = (reached, fixed(part.contribution, decimals));
        reached += part.contribution;
        let rises = part.contribution > 0.0 && change != fixed(0.0, decimals);
        WaterfallStep {
            label: part.label.clone(),
            value_text: value_text(specimen, part),
            from,
            to: reached,
            change_text: if rises { format!("+{change}") } else { change },
        }
    };
    let steps = answer.contributions.iter().map(step).collect();
    let error_text = answer.contribution_error.map(|error| significant(error, 1));
    Some(WaterfallFigure { baseline, baseline_text, steps, estimate, estimate_text, error_text })
}

fn value_text(specimen: &Specimen, part: &Contribution) -> String {
    match specimen.model.inputs.iter().find(|input| input.name == part.name) {
        Some(input) => {
            with_unit(&significant(specimen.in_field(input, part.value), 4), specimen.field_unit(input))
        }
        None => fixed(part.value, 2),
    }
}
