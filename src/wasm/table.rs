//! Laboratory files, for the worker.

mod batch;

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::quantity::DecimalMark;
use crate::table::{self, FileFormat, Layout, Skipped};

/// How many of a column's cells are shown to remind the user what it holds.
const EXAMPLES: usize = 3;
const EXAMPLE_LETTERS: usize = 40;

/// How to read a file. Whatever is left out is worked out from the file itself.
#[derive(Default, Deserialize, Tsify)]
#[serde(default)]
pub struct TableLayout {
    sheet: Option<String>,
    header: Option<usize>,
    transposed: Option<bool>,
    separator: Option<char>,
    decimal: Option<char>,
    encoding: Option<String>,
    expected: Vec<String>,
    /// Columns by index, each with the unit that the user gave it.
    units: Vec<(usize, String)>,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TableDescription {
    summary: String,
    rows: usize,
    is_text: bool,
    has_tabs: bool,
    sheets: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    sheet: Option<String>,
    /// 0 for none.
    header: usize,
    transposed: bool,
    columns: Vec<ColumnDescription>,
    skipped: Vec<Skipped>,
}

#[derive(Serialize, Tsify)]
pub struct ColumnDescription {
    title: String,
    name: String,
    unit: String,
    position: String,
    numeric: bool,
    examples: Vec<String>,
}

#[wasm_bindgen]
pub struct Table(Rc<table::Table>);

impl Table {
    pub fn inner(&self) -> &table::Table {
        &self.0
    }
}

#[wasm_bindgen]
impl Table {
    #[wasm_bindgen(js_name = maxBytes)]
    pub fn max_bytes() -> usize {
        table::MAX_FILE_BYTES
    }

    pub fn read(bytes: &[u8], layout: Ts<TableLayout>) -> Result<Table, JsError> {
        let TableLayout { sheet, header, transposed, separator, decimal, encoding, expected, units } =
            layout.to_rust()?;
        let decimal = decimal.map(|mark| if mark == ',' { DecimalMark::Comma } else { DecimalMark::Point });
        let layout = Layout { sheet, header, transposed, separator, decimal, encoding, expected };
        let mut table = table::Table::read(bytes, &layout)?;
        let width = table.columns().len();
        for (column, unit) in units.iter().filter(|(column, _)| *column < width) {
            table.set_unit(*column, unit);
        }
        Ok(Self(Rc::new(table)))
    }

    pub fn describe(&self) -> Result<Ts<TableDescription>, JsError> {
        let (table, source) = (self.inner(), self.0.source());
        let column = |(at, column): (usize, &table::Column)| {
            let cells = (0..table.height()).map(|row| table.cell(row, at)).filter(|cell| !cell.is_empty());
            ColumnDescription {
                title: column.title().into(),
                name: column.name.clone(),
                unit: column.unit.clone(),
                position: column.position.clone(),
                numeric: column.numeric,
                examples: cells
                    .take(EXAMPLES)
                    .map(|cell| cell.text.chars().take(EXAMPLE_LETTERS).collect())
                    .collect(),
            }
        };
        to_js(&TableDescription {
            summary: table.summary(),
            rows: table.height(),
            is_text: source.format == FileFormat::Text,
            has_tabs: source.separator == Some('\t'),
            sheets: source.sheets.clone(),
            sheet: source.sheet.clone(),
            header: source.header.unwrap_or(0),
            transposed: source.transposed,
            columns: table.columns().iter().enumerate().map(column).collect(),
            skipped: table.skipped().to_vec(),
        })
    }
}
