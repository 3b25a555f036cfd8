//! The cells of one sheet, before anything is known about their meaning.

use std::ops::Range;

use super::error::{MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, TableError};
use crate::quantity::unit::Unit;
use crate::quantity::{DecimalMark, Number, Written, WrittenError};

/// What a workbook says that a cell holds. Every cell of a text file is text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    #[default]
    Text,
    /// Its text has a decimal point, and then any unit that the cell's format shows, such as `%`.
    Number,
    /// In ISO 8601.
    Date,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell<'a> {
    /// Without the spaces around it.
    pub text: &'a str,
    pub kind: Kind,
}

impl Cell<'_> {
    pub fn is_empty(self) -> bool {
        self.text.is_empty()
    }

    pub fn written(self) -> Result<Written, WrittenError> {
        match (self.kind, Written::parse(self.text)?) {
            (Kind::Number, Written::Number(number)) => {
                Ok(Written::Number(Number { as_thousands: None, mark: None, ..number }))
            }
            (_, written) => Ok(written),
        }
    }

    /// The decimal mark to read the cell by, in a column that uses `column`.
    pub(super) fn mark(self, column: Option<DecimalMark>) -> Option<DecimalMark> {
        if self.kind == Kind::Number { Some(DecimalMark::Point) } else { column }
    }

    pub(super) fn content(self) -> Content {
        match self.written() {
            _ if self.is_empty() => Content::Blank,
            Ok(Written::Number(number)) if is_measure(&number) => Content::Value,
            Ok(Written::Below(_)) => Content::Value,
            Ok(Written::NotMeasured) => Content::Gap,
            _ => Content::Words,
        }
    }
}

/// Tells `2.5 MPa` from a name such as `3A`.
pub(super) fn is_measure(number: &Number) -> bool {
    number.unit.is_empty() || Unit::find(&number.unit).is_some()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    Blank,
    /// A mark for "not measured".
    Gap,
    Value,
    Words,
}

/// Blank rows cost four bytes each, so there may be more of them than of samples.
const MAX_LINES: usize = 8 * MAX_ROWS;
/// For titles, headers and footnotes.
const SPARE_ROWS: usize = 1000;

/// Ragged rows in one buffer: five bytes for each cell beside its text.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    text: String,
    cell_ends: Vec<u32>,
    kinds: Vec<Kind>,
    row_starts: Vec<u32>,
    filled_rows: usize,
    width: usize,
    /// Bytes of text offered, spaces included: they take no room, but they take time.
    offered: usize,
}

impl Grid {
    /// Cells come in reading order.
    pub fn push(&mut self, row: usize, column: usize, text: &str, kind: Kind) -> Result<(), TableError> {
        self.offered += text.len();
        if self.offered > MAX_UNPACKED_BYTES {
            return Err(TableError::UnpacksTooLarge);
        }
        let text = text.trim_matches(|letter: char| letter.is_whitespace() || letter == '\u{feff}');
        if text.is_empty() {
            return Ok(());
        }
        if row >= self.height() {
            self.filled_rows += 1;
            if row >= MAX_LINES || self.filled_rows > MAX_ROWS + SPARE_ROWS {
                return Err(TableError::TooManyRows);
            }
            self.row_starts.resize(row + 1, self.cells() as u32);
        }
        let at = (self.row_starts[row] as usize).saturating_add(column);
        match () {
            () if column >= MAX_COLUMNS => return Err(TableError::TooManyColumns),
            () if at >= MAX_CELLS => return Err(TableError::TooManyCells),
            () if row + 1 < self.height() || at < self.cells() => {
                return Err(TableError::damaged("its cells are out of order"));
            }
            () => {}
        }
        self.cell_ends.resize(at, self.text.len() as u32);
        self.kinds.resize(at, Kind::Text);
        self.text.push_str(text);
        self.cell_ends.push(self.text.len() as u32);
        self.kinds.push(kind);
        self.width = self.width.max(column + 1);
        Ok(())
    }

    /// Copies the first of these rows, which is the last so far, into the others.
    pub fn repeat_row(&mut self, rows: Range<usize>) -> Result<(), TableError> {
        if rows.len() < 2 || self.span(rows.start).is_empty() {
            return Ok(());
        }
        let cells: Vec<(usize, String, Kind)> =
            self.filled(rows.start).map(|(column, cell)| (column, cell.text.into(), cell.kind)).collect();
        for row in rows.skip(1) {
            cells.iter().try_for_each(|(column, text, kind)| self.push(row, *column, text, *kind))?;
        }
        Ok(())
    }

    /// What it counts for under the cap on memory.
    pub fn bytes(&self) -> usize {
        self.offered + 5 * self.cells() + 4 * self.height()
    }

    pub fn height(&self) -> usize {
        self.row_starts.len()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn cells(&self) -> usize {
        self.kinds.len()
    }

    fn span(&self, row: usize) -> Range<usize> {
        let start = |row: usize| self.row_starts.get(row).map_or(self.cells(), |&start| start as usize);
        start(row)..start(row.saturating_add(1))
    }

    fn at(&self, index: usize) -> Cell<'_> {
        let start = index.checked_sub(1).map_or(0, |before| self.cell_ends[before]);
        Cell { text: &self.text[start as usize..self.cell_ends[index] as usize], kind: self.kinds[index] }
    }

    /// Empty outside the grid.
    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        self.span(row).nth(column).map(|index| self.at(index)).unwrap_or_default()
    }

    /// Up to the row's last filled cell.
    pub fn row(&self, row: usize) -> impl ExactSizeIterator<Item = Cell<'_>> + Clone {
        self.span(row).map(|index| self.at(index))
    }

    /// The filled cells of a row, each with its column.
    pub fn filled(&self, row: usize) -> impl Iterator<Item = (usize, Cell<'_>)> + Clone {
        self.row(row).enumerate().filter(|(_, cell)| !cell.is_empty())
    }

    /// The rows from `first` on that hold anything.
    pub fn filled_rows(&self, first: usize) -> impl Iterator<Item = usize> + Clone {
        (first..self.height()).filter(|&row| !self.span(row).is_empty())
    }

    /// The top left corner of this size, with rows and columns exchanged.
    pub fn transposed(&self, rows: usize, columns: usize) -> Result<Self, TableError> {
        let rows: Vec<usize> = self.filled_rows(0).take_while(|&row| row < rows).collect();
        let mut turned = Self::default();
        for column in 0..columns.min(self.width) {
            for &row in &rows {
                let cell = self.cell(row, column);
                turned.push(column, row, cell.text, cell.kind)?;
            }
        }
        Ok(turned)
    }
}

/// `A`, `B`, … `AA`, as spreadsheets name columns.
pub fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.into() } else { format!("{}{last}", letters(column / 26 - 1)) }
}
