//! What a calibration found, in plain sentences. None of them names a sample.

use super::{Calibrated, Line};
use crate::matrix::Matrix;
use crate::model::{Card, Model};
use crate::quantity::format::{list, significant, with_unit};
use crate::train::card::SIMULATED;
use crate::validate::describe::sum_of_squares;

pub const HELPS: &str = "Calibration lowers the error.";
pub const DOES_NOT_HELP: &str = "Calibration does not help.";

fn samples(found: &Calibrated) -> String {
    format!("{} {} samples", found.measured.len(), if found.simulated { "simulated" } else { "measured" })
}

/// `line` is the adjustment, if it helps.
pub(super) fn statement(model: &Model, found: &Calibrated, line: Option<Line>) -> Vec<String> {
    let size = |error: f64| with_unit(&significant(error, 3), &found.target.unit);
    let [before, after] = [&found.before, &found.after].map(|estimates| found.metrics(estimates).rmse);
    let mut sentences = Vec::from_iter(found.simulated.then(|| SIMULATED.to_owned()));
    let errors = format!(
        "On {}, each left out in turn, the typical error (RMSE) is {} before and {} after.",
        samples(found),
        size(before),
        size(after)
    );
    let Some(line) = line else {
        sentences.extend([DOES_NOT_HELP.into(), errors]);
        sentences.push(format!("The calculator stays as it is, graded {}.", model.evidence.name()));
        return sentences;
    };
    sentences.extend([HELPS.into(), errors]);
    let offset = format!(" {} {}", if line.offset < 0.0 { "−" } else { "+" }, size(line.offset.abs()));
    sentences.push(format!(
        "The adjusted estimate is {}the calculator's{}.",
        if line.slope == 1.0 { String::new() } else { significant(line.slope, 3) + " × " },
        if line.offset == 0.0 { "" } else { &offset }
    ));
    let count = found.measured.len() as f64;
    let of_mean = (sum_of_squares(&found.measured) / count).sqrt() * count / (count - 1.0);
    if of_mean <= 1.05 * after {
        sentences.push(format!(
            "The mean of the other results does about as well, at {}: the calculator finds the level of these samples, and cannot tell them apart.",
            size(of_mean)
        ));
    }
    sentences.push("It holds near these samples only. Elsewhere the answer is not adjusted.".into());
    sentences
}

pub(super) fn card(model: &Model, found: &Calibrated) -> Card {
    let base = &model.card;
    Card {
        summary: format!("{}, adjusted to {}. {}", model.title, samples(found), base.summary),
        source: format!("Calibrated with Stonegauge. {}", base.source),
        data: format!(
            "{}, kept only as means of three or more. Before calibration: {}",
            samples(found),
            base.data
        ),
        error: format!("{} There: {}", found.statement.join(" "), base.error),
        not_for: format!("Acceptance testing. Away from its samples, also not for: {}", base.not_for),
    }
}

/// For an answer that is adjusted, and for one that is not.
pub(super) fn notes(model: &Model, found: &Calibrated, given: &Matrix) -> (String, String) {
    let tests = |set: &[f64]| {
        let inputs = model.inputs.iter().zip(set).filter(|(_, given)| **given > 0.0);
        list(&inputs.map(|(input, _)| input.label.as_str()).collect::<Vec<_>>(), "and")
    };
    let other_tests = match given.height() {
        _ if model.consensus().is_none() => String::new(),
        1 => format!(", or its tests are not theirs ({})", tests(given.row(0))),
        _ => ", or has a set of tests that none of them had".into(),
    };
    let samples = samples(found);
    (
        format!("Adjusted to {samples} like this one. The range comes from their errors."),
        format!(
            "Not calibrated: this sample is unlike the {samples}{other_tests}. The answer is the original model's."
        ),
    )
}
