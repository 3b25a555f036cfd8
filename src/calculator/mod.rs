//! From values as people give them to an answer that they can rely on, or a refusal that says why.

mod answer;
pub mod builtin;
mod chemistry;
mod context;
mod contributions;
mod coverage;
mod description;
mod estimate;
mod limit;
mod members;
mod row;
mod sample;
mod screen;
pub mod value;
mod verdict;

pub use answer::{
    Answer, Contribution, LeftOut, LimitCheck, Member, Note, Reading, Severity, Shown, Status, Verdict,
};
pub use contributions::Explain;
pub use description::{Description, Field};
pub use value::{Entry, Given};

use crate::matrix::Matrix;
use crate::model::{LEVEL, Model, ModelFile};
use crate::quantity::Interval;
use coverage::Coverage;
use sample::Sample;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options<'a> {
    /// Answer outside the model's data too. Impossible values are still refused.
    pub extrapolate: bool,
    pub limit: Option<Given<'a>>,
    pub explain: Explain,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Calculator {
    file: ModelFile,
    /// Its answers over the background.
    usual: Interval,
}

impl Calculator {
    pub fn new(file: ModelFile) -> Self {
        let model = file.model();
        Self { usual: Interval::around(model.estimate(&model.background.rows)), file }
    }

    pub fn file(&self) -> &ModelFile {
        &self.file
    }

    pub fn model(&self) -> &Model {
        self.file.model()
    }

    pub fn answer(&self, entries: &[Entry], options: &Options) -> Answer {
        let model = self.model();
        let mut answer = self.refusal();
        let sample = Sample::read(model, entries, &mut answer.notes);
        let values: Vec<f64> = sample.values.iter().map(|value| value.number()).collect();
        let read = model.inputs.iter().zip(&values).filter(|(_, value)| !value.is_nan());
        answer.inputs = read
            .map(|(input, &value)| Reading { name: input.name.clone(), value, unit: input.unit.clone() })
            .collect();

        let row = row::complete(model, &sample, &mut answer);
        let coverage = row
            .as_ref()
            .map(|row| coverage::check(model, &sample, row, options.extrapolate, &mut answer.notes));
        if let (Some(row), Some(coverage), false) = (&row, coverage, answer.has_refusal()) {
            self.fill(row, coverage, options, &mut answer);
        }
        // A formula on another test stands on its own, so it is shown even where the main inputs are missing.
        let only_missing = |note: &Note| note.severity != Severity::Refusal || note.code == "missing-input";
        if options.explain != Explain::None && answer.notes.iter().all(only_missing) {
            members::add_side_formulas(model, &values, &mut answer);
        }
        answer
    }

    /// An answer with no number in it, and as yet no reason.
    pub fn refusal(&self) -> Answer {
        let model = self.model();
        Answer {
            model: model.id.clone(),
            model_version: self.file.hash().into(),
            status: Status::Refused,
            evidence: model.calibration.as_ref().map_or(model.evidence, |stage| stage.elsewhere),
            unit: model.target.unit.clone(),
            estimate: None,
            low: None,
            high: None,
            level: LEVEL,
            shown: None,
            limit: None,
            baseline: None,
            contributions: Vec::new(),
            contribution_error: None,
            inputs: Vec::new(),
            notes: Vec::new(),
            members: Vec::new(),
            left_out: Vec::new(),
            total: None,
            composition: Vec::new(),
            balances: Vec::new(),
            resembles: Vec::new(),
        }
    }

    /// Puts the numbers in an answer whose row has passed every check.
    fn fill(&self, row: &[f64], coverage: Coverage, options: &Options, answer: &mut Answer) {
        let (model, rows) = (self.model(), Matrix::from_row(row));
        let estimate = estimate::of_rows(model, &rows).remove(0).widened(coverage.excess);
        let explained = contributions::add(model, row, estimate.calibration, options.explain, answer);
        let Some((value, range)) = estimate.numbers().filter(|_| explained) else {
            (answer.baseline, answer.contributions) = (None, Vec::new());
            let message = "The model gives no finite number for these values.";
            return answer.notes.push(Note::new(Severity::Refusal, "not-finite", message.into()));
        };
        if estimate.calibration.is_some() {
            answer.evidence = model.evidence;
        }
        answer.status = Status::Ok;
        (answer.estimate, answer.low, answer.high) = (Some(value), Some(range.min), Some(range.max));
        answer.shown = Some(verdict::shown(model, answer.evidence, value, range));

        match options.limit.map_or(Ok(None), |limit| self.read_limit(limit)) {
            Ok(None) => {}
            Ok(Some(limit)) => {
                let chance_below = estimate.chance_below(&rows, limit);
                let extrapolated = coverage.extrapolated;
                answer.limit =
                    Some(verdict::against(model, answer.evidence, limit, range, chance_below, extrapolated));
            }
            // The estimate does not depend on the limit, so it stands.
            Err(note) => answer.notes.push(Note { severity: Severity::Caution, ..note }),
        }
        context::add(model, row, &estimate, options.explain, answer);
    }
}
