//! Recognises the simulated tables that Stonegauge hands out, so that they never pass for measurements.

use std::collections::BTreeMap;

use super::{Cell, Columns};
use crate::recipe::examples::{ExampleTable, LABEL};

/// A row is an example's when it has that row's result and this many of its inputs.
const SAME_INPUTS: usize = 3;
/// In a long table, a few rows may agree by chance.
const SAME_ROWS: usize = 8;

impl Columns {
    /// Whether some row is labelled as simulated or, with the labels gone, still has an example's numbers.
    /// A `target` column that an export added is no measurement either.
    pub fn is_simulated(&self, target: usize) -> bool {
        let labelled = |cell: &Cell| matches!(cell, Cell::Text(text) if text.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(LABEL)));
        self.exported().contains(&target)
            || self.columns.iter().flat_map(|column| &column.cells).any(labelled)
            || self.example_rows() >= SAME_ROWS
    }

    /// The most rows that agree with examples in the same columns. Chance agreements scatter over many.
    fn example_rows(&self) -> usize {
        let mut by_result: BTreeMap<u64, Vec<Vec<f64>>> = BTreeMap::new();
        for mut row in ExampleTable::all().flat_map(|table| table.rows) {
            by_result.entry(row.pop().unwrap_or(0.0).to_bits()).or_default().push(row);
        }
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        for row in 0..self.height().unwrap_or(0) {
            let values: Vec<Option<f64>> =
                self.columns.iter().map(|column| column.cells[row].number()).collect();
            let column_of =
                |(input, &value)| Some((input, values.iter().position(|&own| own == Some(value))?));
            for (result, value) in values.iter().enumerate() {
                for inputs in value.and_then(|value| by_result.get(&value.to_bits())).into_iter().flatten() {
                    let places: Vec<(usize, usize)> =
                        inputs.iter().enumerate().filter_map(column_of).take(SAME_INPUTS).collect();
                    if places.len() == SAME_INPUTS {
                        *counts.entry((result, places)).or_default() += 1;
                    }
                }
            }
        }
        counts.into_values().max().unwrap_or(0)
    }
}
