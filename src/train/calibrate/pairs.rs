//! Each sample's estimate beside its result.

use crate::calculator::{Answer, Calculator, Explain, Options, Severity};
use crate::matrix::Matrix;
use crate::model::{Link, Model};
use crate::quantity::format::measure;
use crate::table::{Batch, Mapping, Outcome, Table};
use crate::train::data::{LARGEST, strays};
use crate::train::error::abridged;

/// Past this many, rows that are left out are only listed.
const EXPLAINED_ROWS: usize = 4;

/// The rows that have both an answer and a result.
pub(super) struct Pairs {
    pub rows: Matrix,
    /// The estimate and the result.
    pub values: Vec<(f64, f64)>,
    /// Of the model's own ranges.
    pub spans: Vec<f64>,
    pub positions: Vec<String>,
    pub left_out: Vec<String>,
}

pub(super) fn pairs(table: &Table, calculator: &Calculator, mapping: &Mapping, link: Link) -> Pairs {
    let (model, options) = (calculator.model(), Options { explain: Explain::None, ..Options::default() });
    let outcomes = Batch::new(table, calculator, mapping).outcomes(0..table.height(), &options);
    let rows = Matrix::new(Vec::new(), model.width());
    let mut pairs =
        Pairs { rows, values: Vec::new(), spans: Vec::new(), positions: Vec::new(), left_out: Vec::new() };
    let mut unexplained = Vec::new();
    let mut found: Vec<_> = outcomes.iter().map(|outcome| pair(outcome, link)).collect();
    refuse_strays(&mut found, link, &model.target.unit);
    for (row, (outcome, found)) in outcomes.iter().zip(found).enumerate() {
        match found {
            Ok(values) => {
                pairs.rows.push(&row_of(model, &outcome.answer));
                pairs.values.push(values);
                pairs.spans.extend(outcome.answer.high.zip(outcome.answer.low).map(|(high, low)| high - low));
                pairs.positions.push(table.position(row));
            }
            Err(_) if pairs.left_out.len() == EXPLAINED_ROWS => unexplained.push(table.position(row)),
            Err(cause) => {
                pairs.left_out.push(format!("The sample at {} is left out. {cause}", table.position(row)))
            }
        }
    }
    if !unexplained.is_empty() {
        pairs
            .left_out
            .push(format!("Also left out: the samples at {}.", abridged(unexplained.into_iter(), 12)));
    }
    pairs
}

/// The error is a sentence on why the row cannot serve.
fn pair(Outcome { answer, measured, .. }: &Outcome, link: Link) -> Result<(f64, f64), String> {
    let cause = || {
        let mut notes = answer.notes.iter();
        let note =
            notes.find(|note| note.severity == Severity::Refusal || note.code == "measured-unreadable");
        note.map_or("It has no result.".into(), |note| note.message.clone())
    };
    let (estimate, result) =
        answer.estimate.zip(measured.map(|measured| measured.value)).ok_or_else(cause)?;
    if result.abs() <= LARGEST && (link.score(result) - link.score(estimate)).is_finite() {
        return Ok((estimate, result));
    }
    Err(format!(
        "A result of {} cannot be compared with its estimate as a ratio.",
        measure(result, &answer.unit)
    ))
}

/// By its error and not its size, so that one sample of another rock stays.
fn refuse_strays(found: &mut [Result<(f64, f64), String>], link: Link, unit: &str) {
    let usable: Vec<(usize, (f64, f64))> =
        found.iter().enumerate().filter_map(|(row, pair)| Some((row, *pair.as_ref().ok()?))).collect();
    let errors = usable.iter().map(|&(_, (estimate, result))| link.score(result) - link.score(estimate));
    for at in strays(&errors.collect::<Vec<_>>()) {
        let (row, (_, result)) = usable[at];
        found[row] = Err(format!(
            "Its result of {} is far further from its estimate than any other.",
            measure(result, unit)
        ));
    }
}

/// The row that the model was given, with NaN for what is missing.
fn row_of(model: &Model, answer: &Answer) -> Vec<f64> {
    let is_analysis = model.preprocess.analysis().is_some();
    let completed = answer.composition.iter().filter(|_| is_analysis).map(|(name, value)| (name, *value));
    let values = completed.chain(answer.inputs.iter().map(|reading| (&reading.name, reading.value)));
    let value_of =
        |name: &String| values.clone().find(|(own, _)| *own == name).map_or(f64::NAN, |(_, value)| value);
    model.inputs[..model.width()].iter().map(|input| value_of(&input.name)).collect()
}
