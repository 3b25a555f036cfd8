//! From what was read to the row that the model takes.

use super::answer::{Answer, Note, Severity};
use super::chemistry::Analysis;
use super::sample::{self, Sample};
use crate::model::{Balances, Model, Role};
use crate::quantity::composition;
use crate::quantity::format::list;

/// With NaN for what is missing. `None` for an analysis that is not whole.
pub(super) fn complete(model: &Model, sample: &Sample, answer: &mut Answer) -> Option<Vec<f64>> {
    let mut row: Vec<f64> = sample.values[..model.width()].iter().map(|value| value.number()).collect();
    let oxides = model.preprocess.analysis().map_or(0, Balances::parts);
    if oxides > 0 {
        let unreadable = answer.has_refusal();
        let analysis = Analysis::read(model, &sample.values, &mut answer.notes);
        answer.total = Some(analysis.total());
        if unreadable {
            return None;
        }
        row[..oxides].copy_from_slice(&analysis.complete()?);
    }
    let absent = (oxides..row.len()).filter(|&index| sample.entries[index].is_none());
    if absent.clone().count() == row.len() && model.inputs[0].role == Role::Optional {
        let labels: Vec<&str> = model.inputs[..row.len()].iter().map(|input| input.label.as_str()).collect();
        let message = format!("Give at least one of {}.", list(&labels, "or"));
        answer.notes.push(Note::new(Severity::Refusal, "missing-input", message));
    }
    let absent = absent.map(|index| &model.inputs[index]);
    answer.notes.extend(absent.filter(|input| input.role == Role::Required).map(sample::missing));
    if let Some(stage) = model.preprocess.balances().filter(|_| !answer.has_refusal()) {
        add_composition(model, stage, &row, answer);
    }
    Some(row)
}

fn add_composition(model: &Model, stage: &Balances, row: &[f64], answer: &mut Answer) {
    let mut parts = row[..stage.parts()].to_vec();
    for (part, floor) in parts.iter_mut().zip(&stage.floors).filter(|(part, _)| **part <= 0.0) {
        *part = *floor;
    }
    composition::close(&mut parts, 100.0);
    answer.balances = composition::coordinates(&stage.balances, &parts);
    answer.composition = model.inputs.iter().map(|input| input.name.clone()).zip(parts).collect();
}
