//! What goes with an estimate without changing it.

use super::answer::{Answer, Note, Severity};
use super::estimate::Estimate;
use super::{Explain, members};
use crate::model::{Model, Predictor};

/// A sample resembles the families that make up at least this share of its neighbours.
const RESEMBLANCE: f64 = 0.15;

pub(super) fn add(model: &Model, row: &[f64], estimate: &Estimate, explain: Explain, answer: &mut Answer) {
    answer.resembles = resemblance(model, row);
    if let Some(doubt) = &model.beside.doubt {
        answer.notes.push(Note::new(Severity::Caution, "no-skill", doubt.clone()));
    }
    if let (Predictor::Consensus(consensus), true) = (&model.predictor, explain != Explain::None) {
        members::add_members(model, consensus, row, answer);
    }
    if let Some(reference) = &model.beside.reference {
        members::compare_with_reference(reference, row, estimate.unadjusted, &mut answer.notes);
    }
    if let Some(stage) = estimate.calibration {
        let mut message = stage.notes.0.clone();
        if !answer.members.is_empty() {
            message += " The published equations are listed without that adjustment.";
        }
        answer.notes.push(Note::new(Severity::Info, "calibrated", message));
        return;
    }
    if let Some(stage) = &model.calibration {
        answer.notes.push(Note::new(Severity::Caution, "not-calibrated", stage.notes.1.clone()));
    }
    // These speak of the model as it was before it met any measurement.
    for (code, message) in &model.beside.cautions {
        answer.notes.push(Note::new(Severity::Info, code, message.clone()));
    }
}

fn resemblance(model: &Model, row: &[f64]) -> Vec<String> {
    let Some(neighbours) = model.domain.neighbours.as_ref().filter(|_| !model.beside.families.is_empty())
    else {
        return Vec::new();
    };
    let likeness = neighbours.likeness(row);
    let mut ranked: Vec<(f64, &String)> = Vec::new();
    for family in &model.beside.families {
        let share = likeness.mean(family.shares.iter().copied());
        if share >= RESEMBLANCE {
            ranked.insert(ranked.partition_point(|earlier| earlier.0 >= share), (share, &family.name));
        }
    }
    ranked.into_iter().map(|(_, name)| name.clone()).collect()
}
