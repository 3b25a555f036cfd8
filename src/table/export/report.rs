//! The columns of an export.

use super::{ExportError, ExportFormat, Field, Sheet};
use crate::calculator::{Answer, Calculator, Explain, Options, Status};
use crate::quantity::format::with_unit;
use crate::quantity::{DecimalMark, Number, Written};
use crate::table::batch::{Batch, Outcome};
use crate::table::{Feed, FileFormat, Headings, Kind, Table};

/// A column that the export adds.
#[derive(Clone, Debug, PartialEq)]
enum Added {
    /// An input that was given one value for all rows.
    Given {
        header: String,
        value: String,
    },
    /// In words, as the evidence grade has it put.
    Answer,
    Estimate,
    Low,
    High,
    Unit,
    Status,
    Evidence,
    Limit,
    Measured,
    Notes,
    Baseline,
    Contribution(String),
    Model,
    Version,
}

impl Added {
    fn all(batch: &Batch, options: &Options) -> Vec<Self> {
        let model = batch.calculator.model();
        let numbers = Headings::of(model).order(vec![Self::Estimate], vec![Self::Low, Self::High]);
        let mut all = [vec![Self::Answer], numbers.concat()].concat();
        all.extend([Self::Unit, Self::Status, Self::Evidence]);
        all.extend(options.limit.map(|_| Self::Limit));
        all.extend(batch.mapping.measured.map(|_| Self::Measured));
        all.push(Self::Notes);
        if options.explain != Explain::None {
            let stage = model.preprocess.balances();
            let (balances, parts) = stage.map_or((&[][..], 0), |stage| (&stage.balances[..], stage.parts()));
            let balances = balances.iter().map(|balance| &balance.name);
            let inputs = model.inputs.iter().zip(&batch.mapping.feeds).take(model.width());
            let others =
                inputs.skip(parts).filter(|(_, feed)| **feed != Feed::Nothing).map(|(input, _)| &input.name);
            let names: Vec<&String> = match options.explain {
                Explain::Inputs => {
                    model.inputs[..parts].iter().map(|input| &input.name).chain(others).collect()
                }
                _ => balances.chain(others).collect(),
            };
            all.push(Self::Baseline);
            all.extend(names.into_iter().cloned().map(Self::Contribution));
        }
        let given = model.inputs.iter().zip(&batch.mapping.feeds).filter_map(|(input, feed)| {
            let Feed::Value(value) = feed else { return None };
            Some(Self::Given { header: format!("{} for all rows", input.name), value: value.clone() })
        });
        [given.collect(), all, vec![Self::Model, Self::Version]].concat()
    }

    fn header(&self) -> String {
        String::from(match self {
            Self::Given { header, .. } => header,
            Self::Answer => "answer",
            Self::Estimate => "estimate",
            Self::Low => "low",
            Self::High => "high",
            Self::Unit => "unit",
            Self::Status => "status",
            Self::Evidence => "evidence",
            Self::Limit => "against limit",
            Self::Measured => "against range",
            Self::Notes => "notes",
            Self::Baseline => "baseline",
            Self::Contribution(name) => return format!("contribution {name}"),
            Self::Model => "model",
            Self::Version => "model version",
        })
    }

    /// `words` and `notes` are the row's two texts that are not stored anywhere as they stand.
    fn field<'a>(&'a self, outcome: &'a Outcome, words: &'a str, notes: &'a str) -> Field<'a> {
        let answer = &outcome.answer;
        let decimals = answer
            .shown
            .as_ref()
            .and_then(|shown| shown.estimate.split_once('.'))
            .map_or(0, |(_, digits)| digits.len());
        let number = |value: Option<f64>, more: usize| {
            value.map_or(Field::Blank, |value| Field::Result(value, decimals + more))
        };
        match self {
            Self::Given { value, .. } => match Written::parse(value) {
                Ok(Written::Number(Number { value, unit, as_thousands: None, .. })) if unit.is_empty() => {
                    Field::Number(value, None)
                }
                _ => Field::Text(value),
            },
            Self::Answer => Field::Text(words),
            Self::Estimate => number(answer.estimate, 0),
            Self::Low => number(answer.low, 0),
            Self::High => number(answer.high, 0),
            Self::Unit => Field::Text(&answer.unit),
            Self::Status => Field::Text(if answer.status == Status::Ok { "ok" } else { "refused" }),
            Self::Evidence => Field::Text(answer.evidence.name()),
            Self::Limit => answer.limit.as_ref().map_or(Field::Blank, |limit| Field::Text(&limit.message)),
            Self::Measured => match outcome.measured.filter(|_| answer.status == Status::Ok) {
                Some(measured) => {
                    Field::Text(if measured.outside { "measured outside" } else { "measured inside" })
                }
                None => Field::Blank,
            },
            Self::Notes => Field::Text(notes),
            Self::Baseline => number(answer.baseline, 1),
            Self::Contribution(name) => number(
                answer.contributions.iter().find(|part| part.name == *name).map(|part| part.contribution),
                1,
            ),
            Self::Model => Field::Text(&answer.model),
            Self::Version => Field::Text(&answer.model_version),
        }
    }
}

fn in_words(answer: &Answer) -> String {
    let words = |shown: &crate::calculator::Shown| {
        format!("{} ({})", with_unit(&shown.headline, &answer.unit), shown.detail)
    };
    answer.shown.as_ref().map(words).unwrap_or_default()
}

/// A table's own columns and its results, written a row at a time.
pub struct Export {
    sheet: Sheet,
    added: Vec<Added>,
    /// For each of the table's columns, whether text that reads as a number is one.
    quantities: Vec<bool>,
    about: Vec<Vec<String>>,
}

impl Export {
    pub fn new(batch: &Batch, options: &Options, format: ExportFormat) -> Result<Self, ExportError> {
        let (table, added) = (batch.table, Added::all(batch, options));
        let mut headers: Vec<String> = table.columns().iter().map(|column| column.title().into()).collect();
        for mut header in added.iter().map(Added::header) {
            while headers.iter().any(|own| own.eq_ignore_ascii_case(&header)) {
                header.insert_str(0, "stonegauge ");
            }
            headers.push(header);
        }
        let (separator, mark) = dialect(table);
        let unused = batch.mapping.unused(table);
        let is_quantity = |column: usize| !unused.contains(&column) || holds_quantities(table, column);
        let mut about = about_model(batch.calculator);
        let reading = [table.report(), batch.mapping.report(table, batch.calculator.model())].concat();
        about.extend(reading.into_iter().map(|line| vec!["Reading".into(), line]));
        let quantities = (0..table.columns().len()).map(is_quantity).collect();
        Ok(Self { sheet: Sheet::new(format, separator, mark, &headers)?, added, quantities, about })
    }

    pub fn push(&mut self, table: &Table, row: usize, outcome: &Outcome) -> Result<(), ExportError> {
        let notes: Vec<&str> = outcome.answer.notes.iter().map(|note| note.message.as_str()).collect();
        let (words, notes) = (in_words(&outcome.answer), notes.join(" "));
        let own = self
            .quantities
            .iter()
            .enumerate()
            .map(|(column, &is_quantity)| original(table, row, column, is_quantity));
        let fields: Vec<Field> =
            own.chain(self.added.iter().map(|added| added.field(outcome, &words, &notes))).collect();
        self.sheet.push(&fields)
    }

    pub fn finish(self) -> Result<Vec<u8>, ExportError> {
        self.sheet.finish(&self.about)
    }
}

pub(super) fn about_model(calculator: &Calculator) -> Vec<Vec<String>> {
    let model = calculator.model();
    let rows = [
        ("Model", format!("{} ({})", model.title, model.id)),
        ("Model version", calculator.file().hash().into()),
        ("Evidence", format!("{}. {}", model.evidence.name(), model.evidence.meaning())),
        ("Error", model.card.error.clone()),
        ("Not for", model.card.not_for.clone()),
    ];
    rows.into_iter().map(|(name, text)| vec![name.into(), text]).collect()
}

/// The separator and the decimal mark that the table came with.
fn dialect(table: &Table) -> (u8, DecimalMark) {
    let source = table.source();
    if source.format != FileFormat::Text {
        return (b',', DecimalMark::Point);
    }
    let count = |mark: char| {
        let columns = (0..table.columns().len()).filter(|&column| table.columns()[column].numeric);
        let cells = columns.flat_map(|column| (0..table.height()).map(move |row| table.cell(row, column)));
        cells.filter(|cell| cell.text.contains(mark)).count()
    };
    let mark = source.decimal.unwrap_or_else(|| match source.separator {
        Some(';') if count(',') >= count('.') => DecimalMark::Comma,
        Some(',') => DecimalMark::Point,
        _ if count(',') > count('.') => DecimalMark::Comma,
        _ => DecimalMark::Point,
    });
    (
        source
            .separator
            .map_or(if mark == DecimalMark::Comma { b';' } else { b',' }, |separator| separator as u8),
        mark,
    )
}

/// Names and codes such as `007` and `1.10` would be changed by becoming numbers.
fn holds_quantities(table: &Table, column: usize) -> bool {
    let is_code = |row: usize| is_code(table.cell(row, column).text);
    table.columns()[column].numeric
        && table.label_column() != Some(column)
        && !(0..table.height()).any(is_code)
}

/// It has leading zeros, or more digits than a spreadsheet keeps.
fn is_code(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
        && (text.len() > 15 || (text.len() > 1 && text.starts_with('0')))
}

fn original(table: &Table, row: usize, column: usize, is_quantity: bool) -> Field<'_> {
    let cell = table.cell(row, column);
    let number = match cell.kind {
        _ if cell.is_empty() => return Field::Blank,
        Kind::Date => return Field::Date(cell.text),
        Kind::Text if !is_quantity => None,
        _ if is_code(cell.text) => None,
        _ => cell.written().ok(),
    };
    let Some(Written::Number(number)) = number else { return Field::Text(cell.text) };
    match (number.resolved(table.columns()[column].mark), number.unit.as_str(), cell.kind) {
        (Some(value), "", Kind::Text) => Field::Number(value, Some(cell.text)),
        (Some(value), "", _) => Field::Number(value, None),
        (Some(value), "%", Kind::Number) => Field::Percentage(value),
        _ => Field::Text(cell.text),
    }
}
