//! How many cells each line of a text file has. One too many or too few shifts the values that follow.

use super::TableError;
use super::grid::{Content, Grid};

/// Excel leaves out the blank cells that end a line in blocks of this many lines.
const EXCEL_BLOCK: usize = 16;

/// The default is a workbook's, or any other table's whose cells cannot shift.
#[derive(Clone, Debug, Default)]
pub(super) struct Lines {
    /// For each row of the grid, empty cells included.
    lengths: Vec<u16>,
    separator: Option<char>,
    header: usize,
    /// A line with fewer or more cells than these is refused.
    fewest: usize,
    most: usize,
}

impl Lines {
    pub fn new(lengths: Vec<u16>, separator: Option<char>) -> Self {
        // Tabs come from a spreadsheet or an instrument, and no value holds one.
        Self { lengths, separator: separator.filter(|&own| own != '\t'), ..Self::default() }
    }

    fn length(&self, row: usize) -> usize {
        self.lengths.get(row).map_or(0, |&length| length.into())
    }

    /// Learns from the header and the samples' `rows` how long a line may be.
    pub fn learn(&mut self, grid: &Grid, header: Option<usize>, rows: &[usize]) {
        if self.separator.is_none() {
            return;
        }
        let own = self.length(header.unwrap_or(rows[0]));
        self.header = header.map_or(0, |row| grid.row(row).len());
        let ends_blank = |row: usize| self.length(row) > grid.row(row).len();
        let all_end_in_separator =
            rows.iter().all(|&row| self.length(row) > own && grid.row(row).len() <= own);

        // Some programs never write the blank cells that end a line. Otherwise a short line is a slip.
        let short = rows.iter().filter(|&&row| self.length(row) < self.header).count();
        let is_slip =
            short == 1 || ((2..EXCEL_BLOCK).contains(&short) && rows.iter().any(|&row| ends_blank(row)));
        let holds_numbers =
            |&column: &usize| rows.iter().any(|&row| grid.cell(row, column).content() == Content::Value);
        if is_slip {
            self.fewest = (0..self.header).rfind(holds_numbers).map_or(0, |last| last + 1);
        }
        self.most = own + usize::from(all_end_in_separator);
    }

    /// Why a row's cells may not lie under their headers.
    pub fn misaligned(&self, grid: &Grid, row: usize) -> Option<String> {
        let (separator, length) = (self.separator?, self.length(row));
        if (2..self.fewest).contains(&length) {
            let header = self.header;
            return Some(format!(
                "the row has {length} cells and the header {header}. Give a blank cell its “{separator}” too"
            ));
        }
        // Numbers hold commas, so there even an empty cell too many is suspect.
        let (length, most) = (if separator == ',' { length } else { grid.row(row).len() }, self.most);
        (length > most).then(|| {
            format!("the row has {length} cells and the header {most}, so a value may hold a “{separator}” and lack quotation marks")
        })
    }

    /// A sentence for a line that ends early and is not refused for it.
    pub fn shortfall(&self, row: usize) -> Option<String> {
        let (length, header) = (self.length(row), self.header);
        (length < header).then(|| {
            format!("The row has {length} of the header's {header} cells. The last are taken as blank.")
        })
    }

    /// In a transposed table, a stray separator would move values from each sample to the next.
    pub fn check_rectangular(&self, grid: &Grid) -> Result<(), TableError> {
        if self.separator != Some(',') {
            return Ok(());
        }
        let has_value = |&row: &usize| grid.row(row).any(|cell| cell.content() == Content::Value);
        let rows: Vec<usize> = (0..self.lengths.len()).filter(has_value).collect();
        let mut sorted: Vec<usize> = rows.iter().map(|&row| self.length(row)).collect();
        sorted.sort_unstable();
        match rows.iter().find(|&&row| self.length(row) > sorted[sorted.len() / 2]) {
            Some(row) => Err(TableError::LongRow(row + 1)),
            None => Ok(()),
        }
    }
}
