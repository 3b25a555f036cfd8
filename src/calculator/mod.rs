//! From values as people give them to an answer that they can rely on, or a refusal that says why.

mod answer;
pub mod builtin;
mod chemistry;
mod contributions;
mod coverage;
mod description;
mod members;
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
pub use verdict::read_limit;

use crate::matrix::Matrix;
use crate::model::{Calibration, Evidence, Forward, Input, LEVEL, Model, ModelFile, Predictor, Range, Role};
use crate::quantity::format::list;
use crate::quantity::{Interval, composition};
use chemistry::Analysis;
use coverage::Coverage;
use sample::Sample;
use value::Value;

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
}

/// A range widens by this many times its width for each span that an input lies outside the data.
const WIDENING: f64 = 2.5;
/// A sample resembles the families that make up at least this share of its neighbours.
const RESEMBLANCE: f64 = 0.15;

impl Calculator {
    pub fn new(file: ModelFile) -> Self {
        Self { file }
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

        let row = complete_row(model, &sample, &values, &mut answer);
        let coverage = row
            .as_ref()
            .map(|row| coverage::check(model, &sample, row, options.extrapolate, &mut answer.notes));
        if let (Some(row), Some(coverage), false) = (&row, coverage, answer.has_refusal()) {
            estimate(model, row, coverage, options, &mut answer);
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
}

/// The row that the model takes, with NaN for what is missing. `None` for an analysis that is not whole.
fn complete_row(model: &Model, sample: &Sample, values: &[f64], answer: &mut Answer) -> Option<Vec<f64>> {
    let mut row = values[..model.width()].to_vec();
    let stage = model.preprocess.balances();
    let oxides = stage.filter(|stage| stage.oxides).map_or(0, |stage| stage.parts());
    if oxides > 0 {
        let unreadable = answer.has_refusal();
        // Every model reads an analysis as the built-in one does, which is also how training reads it.
        let reader = builtin::find("psv")?.model();
        let value_of = |wanted: &Input| {
            let own = model.inputs.iter().position(|input| input.name == wanted.name);
            own.map_or(Value::Absent, |at| sample.values[at])
        };
        let amounts: Vec<Value> = reader.inputs.iter().map(value_of).collect();
        let analysis = Analysis::read(reader, &amounts, &mut answer.notes);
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
    if let Some(stage) = stage.filter(|_| !answer.has_refusal()) {
        let mut parts = row[..stage.parts()].to_vec();
        for (part, floor) in parts.iter_mut().zip(&stage.floors).filter(|(part, _)| **part <= 0.0) {
            *part = *floor;
        }
        composition::close(&mut parts, 100.0);
        answer.balances = composition::coordinates(&stage.balances, &parts);
        answer.composition = model.inputs.iter().map(|input| input.name.clone()).zip(parts).collect();
    }
    Some(row)
}

fn estimate(model: &Model, row: &[f64], coverage: Coverage, options: &Options, answer: &mut Answer) {
    let inputs = Matrix::from_row(row);
    let features = model.preprocess.features(&inputs);
    let (mut link, mut score) = (model.link, model.predictor.predict(&features)[0]);
    let (unadjusted, mut scores) = (link.output(score), model.range.around(model, row, score));
    let mut errors = if let Range::Errors(errors) = &model.range { Some(errors) } else { None };
    contributions::add(model, row, options.explain, answer);

    let calibration = model.calibration.as_ref().filter(|stage| stage.covers(row));
    if let Some(stage) = calibration {
        (link, errors, answer.evidence) = (stage.link, Some(&stage.errors), model.evidence);
        score = link.score(stage.adjust(unadjusted));
        let central = stage.errors.central(features.row(0));
        scores = Interval::new(score + central.min, score + central.max);
        answer.baseline = answer.baseline.map(|baseline| stage.adjust(baseline));
        answer.contributions.iter_mut().for_each(|part| part.contribution *= stage.slope);
    }
    let widening = 1.0 + WIDENING * coverage.excess;
    let end = |end: f64| link.output(score + widening * (end - score));
    let (estimate, range) = (link.output(score), Interval::new(end(scores.min), end(scores.max)));

    let contributions = answer.contributions.iter().map(|part| part.contribution);
    if !(estimate + range.min + range.max + contributions.sum::<f64>()).is_finite() {
        (answer.baseline, answer.contributions) = (None, Vec::new());
        let message = "The model gives no finite number for these values.";
        answer.notes.push(Note::new(Severity::Refusal, "not-finite", message.into()));
        return;
    }
    answer.status = Status::Ok;
    (answer.estimate, answer.low, answer.high) = (Some(estimate), Some(range.min), Some(range.max));
    answer.shown = Some(verdict::shown(answer.evidence, estimate, range));
    answer.resembles = resemblance(model, row);

    match options.limit.map_or(Ok(None), |limit| read_limit(model, limit)) {
        Ok(None) => {}
        Ok(Some(value)) if answer.evidence == Evidence::Illustrative && model.evidence != answer.evidence => {
            let message =
                "Away from its measured samples, the model cannot say whether a limit is met.".into();
            answer.limit = Some(LimitCheck { value, verdict: None, chance: None, message });
        }
        Ok(Some(limit)) => {
            let error = (link.score(limit) - score) / widening;
            let chance_below = errors.map(|errors| errors.chance_below(features.row(0), error));
            answer.limit = Some(verdict::against(model, limit, range, chance_below, coverage.extrapolated));
        }
        // The estimate does not depend on the limit, so it stands.
        Err(note) => answer.notes.push(Note { severity: Severity::Caution, ..note }),
    }
    if let (Predictor::Consensus(consensus), true) = (&model.predictor, options.explain != Explain::None) {
        members::add_members(model, consensus, row, answer);
    }
    if let Some(reference) = &model.beside.reference {
        members::compare_with_reference(reference, row, unadjusted, &mut answer.notes);
    }
    if let Some(Calibration { notes: (near, far), .. }) = &model.calibration {
        answer.notes.push(match calibration {
            Some(_) => Note::new(Severity::Info, "calibrated", near.clone()),
            None => Note::new(Severity::Caution, "not-calibrated", far.clone()),
        });
    }
    // These speak of the model as it was before it met any measurement.
    let standing = model.beside.cautions.iter().filter(|_| calibration.is_none());
    answer.notes.extend(standing.map(|(code, message)| Note::new(Severity::Info, code, message.clone())));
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
