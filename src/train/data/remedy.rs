use serde::Serialize;

use super::Columns;
use crate::train::error::abridged;

/// Something that was done about a fault in the table, or that its owner should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Remedy {
    pub code: &'static str,
    pub message: String,
    pub columns: Vec<String>,
    /// By their numbers. Unlike the message, this lists them all.
    pub rows: Vec<usize>,
}

impl Remedy {
    pub(super) fn of_columns(code: &'static str, message: String, columns: &[&str]) -> Self {
        Self { code, message, columns: columns.iter().map(|&name| name.into()).collect(), rows: Vec::new() }
    }

    /// `what` follows a count of the rows, and precedes their numbers.
    pub(super) fn of_rows(
        code: &'static str,
        what: &str,
        columns: &[&str],
        table: &Columns,
        rows: &[usize],
    ) -> Option<Self> {
        let rows: Vec<usize> = rows.iter().map(|&row| table.row_number(row)).collect();
        let noun = if rows.len() == 1 { "row" } else { "rows" };
        let numbers = abridged(rows.iter().map(usize::to_string), 8);
        let message = format!("{} {noun} {what}: {noun} {numbers}.", rows.len());
        (!rows.is_empty()).then(|| Self { rows, ..Self::of_columns(code, message, columns) })
    }
}
