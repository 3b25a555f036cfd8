//! Excel workbooks, read cell by cell so that a stray cell far from the rest costs nothing.

use std::io::Cursor;

use calamine::{Reader, Sheet, Style, Xlsx};

use super::FileFormat;
use super::workbook::{Shown, Workbook, push};
use crate::table::TableError;
use crate::table::grid::Grid;

pub(super) struct Book<'a>(Xlsx<Cursor<&'a [u8]>>);

impl<'a> Book<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, TableError> {
        Xlsx::new(Cursor::new(bytes)).map(Self).map_err(TableError::damaged)
    }
}

impl Workbook for Book<'_> {
    const FORMAT: FileFormat = FileFormat::Xlsx;

    fn sheets(&self) -> &[Sheet] {
        self.0.sheets_metadata()
    }

    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError> {
        let mut cells = self.0.worksheet_cells_reader(sheet).map_err(TableError::damaged)?;
        let shown = |style: &Style| style.number_format.as_ref().map(|format| Shown::of(&format.format_code));
        let styles: Vec<Shown> =
            cells.styles().iter().map(|style| shown(style).unwrap_or_default()).collect();
        let mut grid = Grid::default();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(TableError::damaged)? {
            let shown = styles.get(style).copied().unwrap_or_default();
            push(&mut grid, cell.get_position(), &cell.get_value().clone().into(), shown)?;
        }
        Ok(grid)
    }
}
