//! Reading and writing laboratory files.
//!
//! ```
//! use stonegauge::table::{Layout, Table};
//!
//! let file = "Prüfbericht\n\nProbe;Rohdichte\nA;2,65\nB;2710\nC;2,6\nMittelwert;2,65\n";
//! let table = Table::read(file.as_bytes(), &Layout::default())?;
//! let density = table.numbers(table.find("density")?);
//! assert_eq!((density.values, density.unit.as_str()), (vec![2.65, 2.71, 2.6], "g/cm³"));
//! assert_eq!(table.skipped().len(), 3);
//! # Ok::<(), stonegauge::table::TableError>(())
//! ```

mod batch;
mod body;
mod column;
mod error;
mod export;
mod grid;
mod head;
mod header;
mod headings;
mod layout;
mod likeness;
mod lines;
mod mapping;
mod marks;
mod numbers;
mod report;
mod source;
mod tally;
mod unstated;
mod vocabulary;

pub use batch::{Batch, Measured, Outcome};
pub use column::Column;
pub use error::{
    MAX_CELLS, MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, MAX_SHEETS, MAX_UNPACKED_BYTES, TableError,
};
pub use export::{Export, ExportError, ExportFormat, template};
pub use grid::{Cell, Kind};
pub use header::split_unit;
pub use headings::Headings;
pub use mapping::{Feed, Mapping, Overrides, expected_names, suggest};
pub use numbers::{Numbers, Unreadable};
pub use report::Skipped;
pub use source::{FileFormat, Source};
pub use tally::Tally;

use crate::quantity::DecimalMark;
use grid::Grid;
use head::Head;
use layout::Names;
use lines::Lines;
use marks::Survey;

/// How to read a file. Whatever is left out is worked out from the file itself.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// A sheet's name, or its number from 1.
    pub sheet: Option<String>,
    /// The number from 1 of the row, or in a transposed table the column, that holds the names. 0 for none.
    pub header: Option<usize>,
    /// Whether each sample is a column.
    pub transposed: Option<bool>,
    pub separator: Option<char>,
    pub decimal: Option<DecimalMark>,
    /// A label such as `windows-1254`.
    pub encoding: Option<String>,
    /// Column names that the caller will ask for. They help to find the sheet and its header.
    pub expected: Vec<String>,
}

/// The samples of a laboratory file. Rows and columns count from 0, and leave out what was skipped.
#[derive(Clone, Debug)]
pub struct Table {
    source: Source,
    columns: Vec<Column>,
    skipped: Vec<Skipped>,
    grid: Grid,
    /// For each sample, its row in the grid.
    rows: Vec<usize>,
    lines: Lines,
}

impl Table {
    /// Reads CSV, TSV, pasted cells, xlsx, xls or ods, whichever the bytes are.
    pub fn read(bytes: &[u8], layout: &Layout) -> Result<Self, TableError> {
        let names = Names::new(&layout.expected);
        let source::Opened { mut source, mut grid, mut lines } = source::open(bytes, layout, &names)?;
        // A user who names the header's row has seen that the names run along it.
        let found = || layout.header.is_none() && layout::orientation(&grid, &names).0;
        source.transposed = layout.transposed.unwrap_or_else(found);
        if source.transposed {
            std::mem::take(&mut lines).check_rectangular(&grid)?;
            grid = grid.transposed(usize::MAX, usize::MAX)?;
        }
        let header = match layout.header {
            Some(number) => number.checked_sub(1),
            None => layout::find_header(&grid, &names).map(|(row, _)| row),
        };
        let head = match header {
            Some(row) if grid.row(row).len() == 0 => {
                return Err(TableError::EmptyHeader(source.line_name(row)));
            }
            Some(row) => Head::at(&grid, row, &names),
            None => Head::absent(&grid),
        };
        source.header = header.map(|row| row + 1);

        let asides = body::sort_rows(&grid, &head, &names);
        let rows: Vec<usize> = (head.rows.end..grid.height()).filter(|&row| asides[row].is_none()).collect();
        match rows.len() {
            0 => return Err(TableError::NoRows),
            count if count > MAX_ROWS => return Err(TableError::TooManyRows),
            _ => {}
        }
        lines.learn(&grid, header, &rows);
        let skipped = report::skipped(&source, &grid, &asides);
        let mut table = Self { source, columns: Vec::new(), skipped, grid, rows, lines };
        table.find_columns(&head, layout.decimal)?;
        Ok(table)
    }

    /// One sample, from names and values that were typed and not read from a file.
    pub fn of_pairs(pairs: &[(&str, &str)]) -> Result<Self, TableError> {
        let mut grid = Grid::default();
        pairs
            .iter()
            .enumerate()
            .try_for_each(|(column, (_, value))| grid.push(0, column, value, Kind::Text))?;
        let column = |(at, (name, _)): (usize, &(&str, &str))| {
            Column::new(name, at, grid::letters(at), &Survey::of([grid.cell(0, at)].into_iter()))
        };
        let columns = pairs.iter().enumerate().map(column).collect();
        let source = Source { separator: Some(','), encoding: Some("UTF-8"), ..Source::default() };
        Ok(Self { source, columns, skipped: Vec::new(), grid, rows: vec![0], lines: Lines::default() })
    }

    fn find_columns(&mut self, head: &Head, decimal: Option<DecimalMark>) -> Result<(), TableError> {
        let mut filled = vec![false; self.grid.width()];
        for &row in &self.rows {
            self.grid.filled(row).for_each(|(column, _)| filled[column] = true);
        }
        let mut kept = Vec::new();
        for (column, text) in head.texts.iter().enumerate() {
            match (filled[column], text.is_empty()) {
                (false, true) => {}
                // Titles and footnotes stand in the same column as the names of a transposed table.
                (false, false) if self.source.transposed => {
                    self.skipped.push(report::no_values(column, text))
                }
                _ => kept.push(column),
            }
        }
        if kept.len().saturating_mul(self.height()) > MAX_CELLS {
            return Err(TableError::TooManyCells);
        }
        let aligned: Vec<usize> = (0..self.height())
            .filter(|&row| self.misaligned(row).is_none())
            .map(|row| self.rows[row])
            .collect();
        let survey = |&column: &usize| Survey::of(aligned.iter().map(|&row| self.grid.cell(row, column)));
        let surveys: Vec<Survey> = kept.iter().map(survey).collect();
        self.source.decimal = decimal.or_else(|| marks::of_file(&surveys, self.source.separator));
        for (&at, survey) in kept.iter().zip(&surveys) {
            let column = Column::new(&head.texts[at], at, self.source.column_position(at), survey);
            self.columns
                .push(Column { mark: decimal.or_else(|| survey.mark(self.source.decimal)), ..column });
        }
        self.tie_units();
        column::mark_trace_elements(&mut self.columns);
        column::tell_apart(&mut self.columns);
        Ok(())
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn columns(&self) -> &[Column] {
        &self.columns
    }

    /// How many samples there are.
    pub fn height(&self) -> usize {
        self.rows.len()
    }

    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.grid.cell(self.rows[row], self.columns[column].in_grid)
    }

    /// The sheets and rows that are not part of the table.
    pub fn skipped(&self) -> &[Skipped] {
        &self.skipped
    }

    /// States a column's unit, in place of whatever the file says.
    pub fn set_unit(&mut self, column: usize, unit: &str) {
        self.columns[column].unit = header::unit(unit).unwrap_or(unit.trim()).into();
        self.columns[column].unit_column = None;
    }

    fn shortfall(&self, row: usize) -> Option<String> {
        self.lines.shortfall(self.rows[row])
    }

    /// Why a row's cells may not lie under their headers.
    pub fn misaligned(&self, row: usize) -> Option<String> {
        self.lines.misaligned(&self.grid, self.rows[row])
    }
}
