//! Says how a file was understood, and where in it a cell is.

use super::body::Aside;
use super::column::brief_list;
use super::grid::{Grid, letters};
use super::{Source, Table};
use crate::quantity::DecimalMark;
use crate::quantity::format::quoted;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Skipped {
    /// Such as `rows 1–3 and 9` or `sheet “Notes”`.
    pub place: String,
    pub reason: String,
}

impl Source {
    /// What a sample and a test are in the file, in that order.
    pub(super) fn line_words(&self) -> (&'static str, &'static str) {
        if self.transposed { ("column", "row") } else { ("row", "column") }
    }

    fn row_position(&self, row: usize) -> String {
        if self.transposed { letters(row) } else { (row + 1).to_string() }
    }

    pub(super) fn column_position(&self, column: usize) -> String {
        if self.transposed { (column + 1).to_string() } else { letters(column) }
    }

    pub(super) fn line_name(&self, row: usize) -> String {
        format!("{} {}", self.line_words().0, self.row_position(row))
    }
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", plural(count))
}

/// One item for the other sheets, and one for each reason to skip rows.
pub(super) fn skipped(source: &Source, grid: &Grid, asides: &[Option<Aside>]) -> Vec<Skipped> {
    let others = source.sheets.iter().filter(|&name| Some(name) != source.sheet.as_ref());
    let others: Vec<String> = others.map(|name| quoted(name)).collect();
    let mut skipped = Vec::from_iter((!others.is_empty()).then(|| Skipped {
        place: format!("sheet{} {}", plural(others.len()), brief_list(others.into_iter(), "and")),
        reason: "one sheet is read at a time".into(),
    }));
    let mut reasons: Vec<Aside> = Vec::new();
    for &aside in asides.iter().flatten() {
        if !reasons.contains(&aside) {
            reasons.push(aside);
        }
    }
    for aside in reasons {
        let rows: Vec<usize> = (0..asides.len()).filter(|&row| asides[row] == Some(aside)).collect();
        let runs: Vec<&[usize]> = rows.chunk_by(|a, b| a + 1 == *b).collect();
        let runs = runs.into_iter().map(|run| match run {
            [first, .., last] => format!("{}–{}", source.row_position(*first), source.row_position(*last)),
            _ => source.row_position(run[0]),
        });
        let example = grid.filled(rows[0]).next().map(|(_, cell)| format!(" ({})", quoted(cell.text)));
        skipped.push(Skipped {
            place: format!("{}{} {}", source.line_words().0, plural(rows.len()), brief_list(runs, "and")),
            reason: format!("{}{}", aside.reason(), example.unwrap_or_default()),
        });
    }
    skipped
}

/// A row of a transposed table that has words and nothing beside them.
pub(super) fn no_values(row: usize, text: &str) -> Skipped {
    Skipped { place: format!("row {}", row + 1), reason: format!("no values ({})", quoted(text)) }
}

impl Table {
    /// Where a sample is in the file: a row's number or, in a transposed table, a letter.
    pub fn position(&self, row: usize) -> String {
        self.source.row_position(self.rows[row])
    }

    /// `row 7`, as a spreadsheet numbers it.
    pub fn row_name(&self, row: usize) -> String {
        self.source.line_name(self.rows[row])
    }

    /// `row 7, column C`.
    pub fn cell_name(&self, row: usize, column: usize) -> String {
        let (sample, test) = (self.position(row), self.columns[column].position.clone());
        let (number, letter) = if self.source.transposed { (test, sample) } else { (sample, test) };
        format!("row {number}, column {letter}")
    }

    /// `Row 7, column C (“UCS”)`, to begin a sentence.
    pub fn place(&self, row: usize, column: usize) -> String {
        format!("R{} ({})", &self.cell_name(row, column)[1..], quoted(self.columns[column].title()))
    }

    /// One sentence on how the file was read.
    pub fn summary(&self) -> String {
        let source = &self.source;
        let mut parts = vec![source.format.name().to_string()];
        parts.extend(source.sheet.iter().map(|sheet| format!("sheet {}", quoted(sheet))));
        parts.extend(source.encoding.map(String::from));
        parts.extend(source.separator.map(|separator| match separator {
            ',' => "commas between cells".into(),
            ';' => "semicolons between cells".into(),
            '\t' => "tabs between cells".into(),
            other => format!("“{other}” between cells"),
        }));
        parts.extend(
            source.decimal.filter(|&mark| mark == DecimalMark::Comma).map(|_| "decimal commas".into()),
        );
        parts.push(
            source
                .header
                .map_or("no header".into(), |number| format!("header in {}", source.line_name(number - 1))),
        );
        let across = if source.transposed { ", one in each column" } else { "" };
        format!("Read {}{across}: {}.", counted(self.height(), "sample"), parts.join(", "))
    }

    /// The summary, and a sentence for each thing skipped.
    pub fn report(&self) -> Vec<String> {
        let skipped =
            self.skipped.iter().map(|skipped| format!("Skipped {}: {}.", skipped.place, skipped.reason));
        std::iter::once(self.summary()).chain(skipped).collect()
    }
}
