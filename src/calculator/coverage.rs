//! Whether a sample is like the data behind a model.

use super::answer::{Note, Severity};
use super::sample::Sample;
use super::value::span_text;
use crate::matrix::Matrix;
use crate::model::{GrainDensity, Model};
use crate::quantity::format::{list, measure, significant};

/// How far outside its range an input is still answered, as a share of that range.
const TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Coverage {
    /// The furthest that any input lies outside its range, as a share of that range.
    pub excess: f64,
    /// The sample would have been refused, had the caller not asked to extrapolate.
    pub extrapolated: bool,
}

pub(super) fn check(
    model: &Model,
    sample: &Sample,
    row: &[f64],
    extrapolate: bool,
    notes: &mut Vec<Note>,
) -> Coverage {
    let mut coverage = Coverage::default();
    let mut beyond = Vec::new();
    for (index, (input, &value)) in model.inputs.iter().zip(row).enumerate() {
        let Some(range) = input.range.filter(|range| !value.is_nan() && !range.contains(value)) else {
            continue;
        };
        let excess = range.excess(value) / range.span();
        coverage.excess = coverage.excess.max(excess);
        let far = excess > TOLERANCE;
        let message = format!(
            "{}: {} is {} outside the model's data, which cover {}.",
            input.label,
            measure(value, &input.unit),
            if far { "too far" } else { "just" },
            span_text(input, range, sample.unit(index)),
        );
        let note = Note::new(Severity::Caution, if far { "out-of-range" } else { "near-edge" }, message);
        if far { &mut beyond } else { &mut *notes }.push(note.about(&input.name));
    }
    if let Some(refusal) = model.domain.grain_density.as_ref().and_then(|rule| grains(model, rule, row)) {
        if refusal.severity == Severity::Refusal { &mut *notes } else { &mut beyond }.push(refusal);
    }
    if beyond.is_empty() && !notes.iter().any(|note| note.severity == Severity::Refusal) {
        beyond.extend(unlike(model, row));
    }
    coverage.extrapolated = !beyond.is_empty();
    let severity = if extrapolate { Severity::Caution } else { Severity::Refusal };
    notes.extend(beyond.into_iter().map(|note| Note { severity, ..note }));
    if coverage.extrapolated && extrapolate {
        let message = "Extrapolated on request. Neither the estimate nor its range has data behind it.";
        notes.push(Note::new(Severity::Caution, "extrapolated", message.into()));
    }
    coverage
}

fn grains(model: &Model, rule: &GrainDensity, row: &[f64]) -> Option<Note> {
    if rule.allows(row) {
        return None;
    }
    let (density, absorption) = (&model.inputs[rule.density], &model.inputs[rule.absorption]);
    let (severity, code, consequence) = if rule.porosity(row) >= 1.0 {
        (Severity::Refusal, "impossible", "more water than the stone has volume".into())
    } else {
        let (implied, max) = (significant(rule.implied(row), 3), measure(rule.max, &density.unit));
        let consequence = format!("a grain density of {implied}, and no building stone is above {max}");
        (Severity::Caution, "unlike-data", consequence)
    };
    let message = format!(
        "{} {} and {} {} imply {consequence}. Check both values.",
        density.label,
        measure(row[rule.density], &density.unit),
        absorption.label.to_ascii_lowercase(),
        measure(row[rule.absorption], &absorption.unit),
    );
    Some(Note::new(severity, code, message).about(&absorption.name))
}

/// Names the inputs that set the sample furthest from the nearest of the model's data.
fn unlike(model: &Model, row: &[f64]) -> Option<Note> {
    let neighbours = model.domain.neighbours.as_ref()?;
    if neighbours.reached(&Matrix::from_row(row))[0] {
        return None;
    }
    let (placed, point) = (neighbours.place(row), neighbours.points.row(neighbours.nearest(row).0));
    let gap = |index: usize| (placed[index] - point[index]).abs();
    let widest = (0..row.len()).map(gap).fold(0.0, f64::max);
    let differences: Vec<String> = (0..row.len())
        .filter(|&index| gap(index) >= 0.6 * widest)
        .map(|index| {
            let (input, usual) = (&model.inputs[index], neighbours.axes[index].value_at(point[index]));
            let (value, usual) = (significant(row[index], 4), significant(usual, 2));
            format!("{} is {value} against about {usual} {}", input.label, input.unit).trim_end().into()
        })
        .collect();
    let message = format!(
        "These values together are unlike any sample in the model's data. Compared with the nearest, {}.",
        list(&differences, "and")
    );
    Some(Note::new(Severity::Caution, "unlike-data", message))
}
