//! A header that takes more than one row.

use super::grid::{Content, Grid};
use super::header::{self, key, split_unit};
use super::layout::Names;
use super::vocabulary;

/// A row that is labelled as units is looked for among this many.
const UNITS_REACH: usize = 100;

/// The text over each column, and the rows that it came from.
pub(super) struct Head {
    pub texts: Vec<String>,
    pub rows: std::ops::Range<usize>,
    /// A row of units further down, as in a report whose columns are test, result and unit.
    pub late_units: Option<usize>,
}

impl Head {
    pub fn absent(grid: &Grid) -> Self {
        Self { texts: vec![String::new(); grid.width()], rows: 0..0, late_units: None }
    }

    /// Joins to the header the rows around it that hold its units or the rest of its names.
    pub fn at(grid: &Grid, row: usize, names: &Names) -> Self {
        let texts = (0..grid.width()).map(|column| grid.cell(row, column).text.into()).collect();
        let mut head = Self { texts, rows: row..row + 1, late_units: None };
        head.join_above(grid, names);
        while let Some(next) = grid.filled_rows(head.rows.end).next() {
            if head.rows.len() > 4 || !head.join_below(grid, next, names) {
                break;
            }
            head.rows.end = next + 1;
        }
        let is_units = |&row: &usize| {
            grid.filled(row).next().is_some_and(|(_, cell)| vocabulary::is_unit_word(&key(cell.text)))
        };
        head.late_units = grid
            .filled_rows(head.rows.end)
            .take(UNITS_REACH)
            .find(is_units)
            .filter(|&row| head.join_below(grid, row, names));
        head
    }

    fn join_above(&mut self, grid: &Grid, names: &Names) {
        let Some(above) = self.rows.start.checked_sub(1) else { return };
        let cells = grid.filled(above);
        // A title stands alone, in the first column.
        if cells.clone().all(|(column, _)| column == 0)
            || cells.clone().any(|(_, cell)| cell.content() == Content::Value)
        {
            return;
        }
        for (column, cell) in cells {
            let own = &self.texts[column];
            let joined = format!("{} {own}", cell.text).trim_end().to_string();
            let completes =
                names.identify(&joined).is_some() && names.identify(own) != names.identify(&joined);
            let unit = header::unit(cell.text).unwrap_or_else(|| split_unit(cell.text).1);
            self.texts[column] = match () {
                () if own.is_empty() || header::unit(own).is_some() || completes => joined,
                () if !unit.is_empty() && split_unit(own).1.is_empty() => format!("{own} ({unit})"),
                () => continue,
            };
            self.rows.start = above;
        }
    }

    fn join_below(&mut self, grid: &Grid, row: usize, names: &Names) -> bool {
        let (mut joined, mut has_unit) = (self.texts.clone(), false);
        for (column, cell) in grid.filled(row) {
            let is_unit = header::unit(cell.text).is_some();
            let text = &mut joined[column];
            match cell.content() {
                Content::Value => return false,
                Content::Words if vocabulary::is_unit_word(&key(cell.text)) => has_unit = true,
                Content::Words if ["[-]", "(-)", "[–]"].contains(&cell.text) => has_unit = true,
                // A header merged over several columns stands in the first of them only.
                Content::Words if text.is_empty() => *text = cell.text.into(),
                Content::Words if is_unit && !split_unit(text).1.is_empty() => {}
                Content::Words if cell.text.starts_with(['(', '[']) => {
                    *text = format!("{text} {}", cell.text)
                }
                Content::Words => *text = format!("{text} ({})", cell.text),
                Content::Blank | Content::Gap => {}
            }
            // A column of units has one in every row, even in that of a sample with no results.
            let below = grid.filled_rows(row + 1).next().map(|next| grid.cell(next, column));
            has_unit |= is_unit && below.is_none_or(|below| header::unit(below.text).is_none());
        }
        let known = |texts: &[String]| names.count(texts.iter().map(String::as_str));
        // A sample with no results would still have a name, or a mark in every cell.
        let filled = || grid.filled(row).map(|(_, cell)| cell.text);
        let is_unitless =
            grid.cell(row, 0).is_empty() && !self.texts[0].is_empty() && filled().all(|text| text == "-");
        let is_bracketed =
            filled().all(|text| text.starts_with(['(', '[']) && !text.contains(char::is_numeric));
        let belongs = has_unit || is_unitless || is_bracketed || known(&joined) > known(&self.texts);
        if belongs {
            self.texts = joined;
        }
        belongs
    }
}
