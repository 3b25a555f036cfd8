//! One answer for each row of a table.

use std::ops::Range;

use serde::Serialize;

use super::grid::Content;
use super::mapping::{Feed, Mapping};
use super::{Kind, Table, vocabulary};
use crate::calculator::{Answer, Calculator, Entry, Given, Note, Options, Severity};
use crate::model::Input;
use crate::quantity::format::{measure, quoted, with_unit};
use crate::quantity::unit::convert;
use crate::quantity::{Number, Written};

/// A row's answer, with what the file says of the same sample.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample: Option<String>,
    #[serde(flatten)]
    pub answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<Measured>,
}

/// A laboratory's own result, in the unit of the estimate.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Measured {
    pub value: f64,
    /// Whether it lies outside the range. False where there is no range.
    pub outside: bool,
}

/// A table made ready for one calculator. No row's answer depends on another's.
pub struct Batch<'a> {
    pub table: &'a Table,
    pub calculator: &'a Calculator,
    pub mapping: &'a Mapping,
    label: Option<usize>,
}

impl<'a> Batch<'a> {
    pub fn new(table: &'a Table, calculator: &'a Calculator, mapping: &'a Mapping) -> Self {
        Self { table, calculator, mapping, label: table.label_column() }
    }

    /// In order, on every core where there are threads.
    pub fn outcomes(&self, rows: Range<usize>, options: &Options) -> Vec<Outcome> {
        #[cfg(feature = "parallel")]
        let rows = rayon::iter::IntoParallelIterator::into_par_iter(rows);
        #[cfg(feature = "parallel")]
        use rayon::iter::ParallelIterator;
        rows.map(|row| self.outcome(row, options)).collect()
    }

    pub fn outcome(&self, row: usize, options: &Options) -> Outcome {
        let sample = self.label.map(|column| self.table.cell(row, column).text.to_string());
        if let Some(refusal) = self.refusal(row) {
            let mut answer = self.calculator.refusal();
            answer.notes.push(refusal);
            return Outcome { sample, answer, measured: None };
        }
        let mut notes = Vec::from_iter(
            self.table.shortfall(row).map(|fault| Note::new(Severity::Caution, "short-row", fault)),
        );
        let mut answer = self.calculator.answer(&self.entries(row, &mut notes), options);
        answer.notes.iter_mut().for_each(|note| self.locate(row, note));
        let measured = self.measured(row, &answer).unwrap_or_else(|message| {
            notes.push(Note::new(Severity::Caution, "measured-unreadable", message));
            None
        });
        answer.notes.extend(notes);
        Outcome { sample, answer, measured }
    }

    /// What is wrong with a row that the calculator, which sees only its values, could not tell.
    fn refusal(&self, row: usize) -> Option<Note> {
        if let Some(fault) = self.table.misaligned(row) {
            let message =
                format!("In {}, values may be in the wrong columns: {fault}.", self.table.row_name(row));
            return Some(Note::new(Severity::Refusal, "misaligned", message));
        }
        // Cells merged down several rows have their text in the first only.
        let is_blank =
            |&at: &usize| matches!(self.table.cell(row, at).content(), Content::Blank | Content::Gap);
        let place = self.table.place(row, self.mapping.mixed_rocks.filter(is_blank)?);
        let message = format!("{place} is blank, and other rows are not limestone. Fill it in.");
        Some(Note::new(Severity::Refusal, "missing-input", message).about("rock"))
    }

    fn entries(&self, row: usize, notes: &mut Vec<Note>) -> Vec<Entry<'a>> {
        let entries =
            self.calculator.model().inputs.iter().zip(&self.mapping.feeds).filter_map(|(input, feed)| {
                match feed {
                    Feed::Nothing => None,
                    Feed::Value(value) => Some(Entry::text(&input.name, value)),
                    Feed::Column(column) => Some(self.entry(row, *column, input, notes)),
                }
            });
        let in_english = |entry: Entry<'a>| match entry.value {
            Given::Text(text) if entry.name == "rock" && vocabulary::is_limestone(text) => {
                Entry::text(entry.name, "limestone")
            }
            _ => entry,
        };
        entries.map(in_english).collect()
    }

    /// A user's model gets each cell as [`Table::numbers`] gave it for training.
    fn entry(&self, row: usize, column: usize, input: &'a Input, notes: &mut Vec<Note>) -> Entry<'a> {
        let (table, model) = (self.table, self.calculator.model());
        let entry = table.entry(row, column, &input.name);
        let number = |value: f64, unit: &str| match unit {
            _ if unit.is_empty() || input.unit.is_empty() => Some(value),
            _ => convert(value, unit, &input.unit),
        };
        // A built-in input knows what is possible, and so tells the scales apart itself.
        if input.test.is_empty()
            && let Some(value) = table.by_size(row, column).and_then(|(value, unit)| number(value, unit))
        {
            return Entry::number(&input.name, value);
        }
        if model.preprocess.analysis().is_none()
            && let Some(value) = table.non_detect(row, column).and_then(|(value, unit)| number(value, &unit))
        {
            let message =
                format!("{} is below detection: {} is used.", input.label, measure(value, &input.unit));
            notes.push(Note::new(Severity::Info, "below-detection", message).about(&input.name));
            return Entry::number(&input.name, value);
        }
        if input.unit.is_empty() { Entry { unit: "", ..entry } } else { entry }
    }

    /// Makes a refusal name its cell.
    fn locate(&self, row: usize, note: &mut Note) {
        let inputs = self.calculator.model().inputs.iter().zip(&self.mapping.feeds);
        let mut about = inputs.filter(|(input, _)| {
            note.severity == Severity::Refusal && note.input.as_ref() == Some(&input.name)
        });
        let Some((input, &Feed::Column(column))) = about.next() else { return };
        let cell = self.table.cell(row, column);
        if cell.kind == Kind::Date {
            note.message = format!(
                "{}: {} is a date. A spreadsheet may have made one of the number.",
                input.label,
                quoted(cell.text)
            );
        }
        note.message += &format!(" See {}.", self.table.cell_name(row, column));
    }

    fn measured(&self, row: usize, answer: &Answer) -> Result<Option<Measured>, String> {
        let Some(column) = self.mapping.measured else { return Ok(None) };
        let Some(value) = self.table.number_in(row, column, &answer.unit)? else { return Ok(None) };
        let outside =
            answer.low.is_some_and(|low| value < low) || answer.high.is_some_and(|high| value > high);
        Ok(Some(Measured { value, outside }))
    }

    /// A row's inputs, written so that they mean the same without their columns.
    pub fn values(&self, row: usize) -> Vec<(String, String)> {
        if self.refusal(row).is_some() {
            return Vec::new();
        }
        let inputs = &self.calculator.model().inputs;
        let value = |entry: &Entry| {
            let input = inputs.iter().find(|input| input.name == entry.name)?;
            Some((input.name.clone(), standing_alone(entry, input)))
        };
        self.entries(row, &mut Vec::new()).iter().filter_map(value).collect()
    }
}

fn standing_alone(entry: &Entry, input: &Input) -> String {
    let text = match entry.value {
        Given::Number(value) => return unambiguous(value),
        Given::Text(text) => text,
    };
    let (sign, number) = match Written::parse(text) {
        Ok(Written::Number(number)) => ("", number),
        Ok(Written::Below(Some(limit))) => ("<", limit),
        Ok(Written::NotMeasured) => return String::new(),
        _ => return text.into(),
    };
    let column_unit = if number.unit.is_empty() { entry.unit } else { "" };
    let Some(value) = number.resolved(entry.mark) else { return with_unit(text, column_unit) };
    // The field shows the input's unit. An impossible value keeps its own, or another might be assumed.
    let unit = [&number.unit, column_unit].concat();
    let is_plain = convert(1.0, &unit, &input.unit) == Some(1.0)
        && input.possible.is_none_or(|possible| possible.contains(value));
    with_unit(&format!("{sign}{}", unambiguous(value)), if is_plain { "" } else { &unit })
}

/// A fourth decimal keeps `1.025` from being taken for 1,025.
fn unambiguous(value: f64) -> String {
    let text = value.to_string();
    match Written::parse(&text) {
        Ok(Written::Number(Number { as_thousands: Some(_), .. })) => text + "0",
        _ => text,
    }
}
