//! Answers for a table, a stretch of rows at a time, so that the page can show progress and cancel.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Table;
use crate::calculator::{self, Contribution, Explain, Given, Options, Severity, Verdict, builtin};
use crate::model::{Evidence, Input, Model};
use crate::quantity::format::significant;
use crate::quantity::unit::Unit;
use crate::table::{self, Export, ExportFormat, Headings, Mapping, Measured, Outcome, Overrides, Tally};
use crate::wasm::{Calculator, to_js};

/// What the user asks of a table, beside the model.
#[derive(Deserialize, Tsify)]
pub struct BatchChoices {
    overrides: Overrides,
    limit: String,
    extrapolate: bool,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct MappingDescription {
    /// One for each of the model's inputs.
    inputs: Vec<FeedDescription>,
    measured: FeedDescription,
    unused: Vec<usize>,
    headings: Headings,
    notes: Vec<String>,
    problems: Vec<String>,
    /// A built-in model that the columns fit better.
    #[serde(skip_serializing_if = "Option::is_none")]
    suggestion: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    limit: Option<f64>,
    /// Why the limit cannot be read.
    #[serde(skip_serializing_if = "Option::is_none")]
    limit_fault: Option<String>,
}

#[derive(Serialize, Tsify)]
pub struct FeedDescription {
    #[serde(skip_serializing_if = "Option::is_none")]
    column: Option<usize>,
    /// The column's unit, in words.
    understood: String,
    /// The units that the column could be in.
    units: Vec<String>,
}

/// What the table of results shows of one row.
#[derive(Serialize, Tsify)]
pub struct RowSummary {
    row: usize,
    position: String,
    sample: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    range: Option<RowRange>,
    #[serde(skip_serializing_if = "Option::is_none")]
    verdict: Option<Verdict>,
    #[serde(skip_serializing_if = "Option::is_none")]
    measured: Option<RowMeasured>,
    /// Whether it lies outside the model's data, and is answered only on request.
    extrapolated: bool,
    /// Why the row is refused, or else its cautions.
    warning: String,
}

#[derive(Serialize, Tsify)]
pub struct RowRange {
    estimate: f64,
    low: f64,
    high: f64,
    /// The same three, rounded.
    shown: (String, String, String),
    /// Only where it is not the model's: away from the samples of a calibration.
    #[serde(skip_serializing_if = "Option::is_none")]
    evidence: Option<Evidence>,
}

#[derive(Serialize, Tsify)]
pub struct RowMeasured {
    value: f64,
    outside: bool,
    shown: String,
}

#[derive(Serialize, Tsify)]
pub struct RowSummaries(Vec<RowSummary>);

#[derive(Serialize, Tsify)]
pub struct RowDetail {
    values: Vec<(String, String)>,
    contributions: Vec<Contribution>,
}

#[wasm_bindgen]
pub struct Batch {
    table: Rc<table::Table>,
    calculator: calculator::Calculator,
    mapping: Mapping,
    choices: BatchChoices,
    tally: Tally,
    export: Option<(Export, Explain)>,
}

fn export_format(xlsx: bool) -> ExportFormat {
    if xlsx { ExportFormat::Xlsx } else { ExportFormat::Csv { byte_order_mark: true } }
}

#[wasm_bindgen]
pub fn template(calculator: &Calculator, xlsx: bool) -> Result<Vec<u8>, JsError> {
    Ok(table::template(calculator.inner(), export_format(xlsx))?)
}

impl Batch {
    fn rows(&self) -> table::Batch<'_> {
        table::Batch::new(&self.table, &self.calculator, &self.mapping)
    }

    fn limit(&self) -> Result<Option<f64>, String> {
        self.calculator.read_limit(Given::Text(&self.choices.limit)).map_err(|note| note.message)
    }

    fn options(&self, explain: Explain) -> Options<'static> {
        Options {
            extrapolate: self.choices.extrapolate,
            limit: self.limit().ok().flatten().map(Given::Number),
            explain,
        }
    }

    fn feed(&self, column: Option<usize>, unit: &str) -> FeedDescription {
        let units = Unit::find(unit).into_iter().flat_map(Unit::relatives).map(|unit| unit.symbol.into());
        let understood = column.map(|column| self.table.understood_unit(column, unit)).unwrap_or_default();
        FeedDescription { column, understood, units: units.collect() }
    }

    fn summary(&self, row: usize, Outcome { sample, answer, measured }: Outcome) -> RowSummary {
        let range = answer.shown.zip(answer.estimate).zip(answer.low.zip(answer.high));
        let range = range.map(|((shown, estimate), (low, high))| RowRange {
            estimate,
            low,
            high,
            shown: (shown.estimate, shown.low, shown.high),
            evidence: Some(answer.evidence).filter(|&own| own != self.calculator.model().evidence),
        });
        let extrapolated = range.is_some() && answer.notes.iter().any(|note| note.code == "extrapolated");
        let severity = if range.is_some() { Severity::Caution } else { Severity::Refusal };
        let warnings: Vec<String> = answer
            .notes
            .into_iter()
            .filter(|note| note.severity == severity)
            .map(|note| note.message)
            .collect();
        RowSummary {
            row,
            position: self.table.position(row),
            sample: sample.unwrap_or_default(),
            range,
            verdict: answer.limit.and_then(|limit| limit.verdict),
            measured: measured.map(|Measured { value, outside }| RowMeasured {
                value,
                outside,
                shown: significant(value, 4),
            }),
            extrapolated,
            warning: warnings.join(" "),
        }
    }
}

#[wasm_bindgen]
impl Batch {
    #[wasm_bindgen(constructor)]
    pub fn new(table: &Table, calculator: &Calculator, choices: Ts<BatchChoices>) -> Result<Batch, JsError> {
        let (table, calculator) = (Rc::clone(&table.0), calculator.inner().clone());
        let choices = choices.to_rust()?;
        let mapping = Mapping::new(&table, calculator.model(), &choices.overrides);
        Ok(Self { table, calculator, mapping, choices, tally: Tally::default(), export: None })
    }

    pub fn describe(&self) -> Result<Ts<MappingDescription>, JsError> {
        let (model, mapping) = (self.calculator.model(), &self.mapping);
        let feed = |(input, feed): (&Input, &table::Feed)| self.feed(feed.column(), &input.unit);
        let models: Vec<&Model> = builtin::all().map(calculator::Calculator::model).collect();
        to_js(&MappingDescription {
            inputs: model.inputs.iter().zip(&mapping.feeds).map(feed).collect(),
            measured: self.feed(mapping.measured, &model.target.unit),
            unused: mapping.unused(&self.table),
            headings: Headings::of(model),
            notes: mapping.notes.clone(),
            problems: mapping.problems.clone(),
            suggestion: table::suggest(&self.table, model, &models).map(|better| better.id.clone()),
            limit: self.limit().ok().flatten(),
            limit_fault: self.limit().err(),
        })
    }

    pub fn answer(&mut self, start: usize, end: usize) -> Result<Ts<RowSummaries>, JsError> {
        let rows = start..end.min(self.table.height());
        let outcomes = self.rows().outcomes(rows.clone(), &self.options(Explain::None));
        outcomes.iter().for_each(|outcome| self.tally.add(outcome));
        to_js(&RowSummaries(rows.zip(outcomes).map(|(row, outcome)| self.summary(row, outcome)).collect()))
    }

    /// What holds for all the answers so far.
    pub fn remarks(&self) -> Vec<String> {
        self.tally.remarks()
    }

    pub fn detail(&self, row: usize) -> Result<Ts<RowDetail>, JsError> {
        let rows = self.rows();
        let contributions = rows.outcome(row, &self.options(Explain::Features)).answer.contributions;
        to_js(&RowDetail { values: rows.values(row), contributions })
    }

    #[wasm_bindgen(js_name = startExport)]
    pub fn start_export(&mut self, xlsx: bool, contributions: bool) -> Result<(), JsError> {
        let explain = if contributions { Explain::Features } else { Explain::None };
        self.export =
            Some((Export::new(&self.rows(), &self.options(explain), export_format(xlsx))?, explain));
        Ok(())
    }

    #[wasm_bindgen(js_name = exportRows)]
    pub fn export_rows(&mut self, start: usize, end: usize) -> Result<(), JsError> {
        let (mut export, explain) = self.export.take().ok_or_else(no_export)?;
        let rows = start..end.min(self.table.height());
        for (row, outcome) in rows.clone().zip(self.rows().outcomes(rows, &self.options(explain))) {
            export.push(&self.table, row, &outcome)?;
        }
        self.export = Some((export, explain));
        Ok(())
    }

    #[wasm_bindgen(js_name = finishExport)]
    pub fn finish_export(&mut self) -> Result<Vec<u8>, JsError> {
        Ok(self.export.take().ok_or_else(no_export)?.0.finish()?)
    }
}

fn no_export() -> JsError {
    JsError::new("no export is under way")
}
