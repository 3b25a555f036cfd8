//! The numbers of many answers at once, without their words.

use super::{Calculator, Entry, Explain, Options, Severity, estimate};
use crate::matrix::Matrix;
use crate::model::{Model, Role};
use crate::quantity::Interval;

const UNANSWERED: [f64; 3] = [f64::NAN; 3];

impl Calculator {
    /// The estimate and the ends of the range for each row. A row holds the first so many of the model's inputs, in
    /// the model's units, with NaN for what was not measured.
    ///
    /// These are the very numbers of [`Calculator::answer`], at the model's own grade. They are NaN wherever it has a
    /// caution or a refusal: ask it about such rows.
    pub fn screen(&self, rows: &Matrix) -> Vec<[f64; 3]> {
        let model = self.model();
        let mut results = if is_plain(model) && rows.width() == model.width() {
            ordinary_answers(model, rows)
        } else {
            vec![UNANSWERED; rows.height()]
        };
        for (result, row) in results.iter_mut().zip(rows.rows()).filter(|(result, _)| result[0].is_nan()) {
            *result = self.unqualified_answer(row).unwrap_or(UNANSWERED);
        }
        results
    }

    fn unqualified_answer(&self, row: &[f64]) -> Option<[f64; 3]> {
        let given = self.model().inputs.iter().zip(row).filter(|(_, value)| !value.is_nan());
        let entries: Vec<Entry> = given.map(|(input, &value)| Entry::number(&input.name, value)).collect();
        let answer = self.answer(&entries, &Options { explain: Explain::None, ..Options::default() });
        let is_clear = answer.notes.iter().all(|note| note.severity == Severity::Info);
        is_clear.then_some([answer.estimate?, answer.low?, answer.high?])
    }
}

/// Whether it takes its inputs as they are, and has nothing to add about a sample inside its data.
fn is_plain(model: &Model) -> bool {
    model.beside.reference.is_none()
        && model.beside.doubt.is_none()
        && model.preprocess.analysis().is_none()
        && model.inputs.iter().all(|input| input.choices.first().is_none_or(|default| default.covered))
}

/// Answers the rows that lie inside the model's data, all together.
fn ordinary_answers(model: &Model, rows: &Matrix) -> Vec<[f64; 3]> {
    let mut passed = match &model.domain.neighbours {
        Some(neighbours) => neighbours.reached(rows),
        None => vec![true; rows.height()],
    };
    for (at, input) in model.inputs[..rows.width()].iter().enumerate() {
        let bounds = input.range.iter().chain(&input.possible);
        let allowed = bounds.fold(Interval::new(f64::MIN, f64::MAX), |so_far, &bounds| so_far.within(bounds));
        let is_optional = input.role == Role::Optional;
        for (passed, value) in passed.iter_mut().zip(rows.column(at)) {
            *passed &= allowed.contains(value) | (is_optional & value.is_nan());
        }
    }
    let mut results = vec![UNANSWERED; rows.height()];
    for (at, estimate) in estimate::of_rows(model, rows).iter().enumerate() {
        let is_ordinary = passed[at]
            && estimate.calibration.is_some() == model.calibration.is_some()
            && model.domain.grain_density.as_ref().is_none_or(|rule| rule.allows(rows.row(at)));
        if let Some((value, range)) = estimate.numbers().filter(|_| is_ordinary) {
            results[at] = [value, range.min, range.max];
        }
    }
    results
}
