//! Excel 97–2003 workbooks.

mod records;
mod survey;

use std::io::{self, Cursor, Read, Write};

use calamine::{Data, Reader, Sheet, Xls, XlsError, XlsOptions};
use cfb::CompoundFile;

use super::FileFormat;
use super::room::Room;
use super::workbook::{Workbook, push};
use crate::table::TableError;
use crate::table::grid::Grid;
use survey::{Formats, survey};

pub(super) struct Book {
    values: Xls<Cursor<Vec<u8>>>,
    formats: Vec<Formats>,
}

impl Book {
    pub fn open(bytes: &[u8]) -> Result<Self, TableError> {
        let (mut stream, mut room) = (unpack(bytes)?, Room::new());
        let formats = survey(&mut stream, &mut room)?;
        let mut options = XlsOptions::default();
        // These are the cells, blank ones too, of the rectangle around each sheet's values. They are copied once.
        options.max_cells = room.left() / (2 * size_of::<Data>());
        let file = pack(stream).map_err(TableError::damaged)?;
        let values = Xls::new_with_options(file, options).map_err(|error| match error {
            XlsError::CellLimitExceeded { .. } => TableError::UnpacksTooLarge,
            other => TableError::damaged(other),
        })?;
        Ok(Self { values, formats })
    }
}

/// The workbook's records, out of their container.
fn unpack(bytes: &[u8]) -> Result<Vec<u8>, TableError> {
    let mut file = CompoundFile::open(Cursor::new(bytes)).map_err(TableError::damaged)?;
    // An xlsx with a password comes in the same container.
    if file.is_stream("EncryptedPackage") {
        return Err(TableError::Password);
    }
    if file.is_stream("WordDocument") {
        return Err(TableError::OtherFormat("a text document"));
    }
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book"));
    let stream = stream.map_err(|_| TableError::damaged("it holds no sheets"))?;
    let mut records = Vec::new();
    stream.take(bytes.len() as u64).read_to_end(&mut records).map_err(TableError::damaged)?;
    Ok(records)
}

fn pack(records: Vec<u8>) -> io::Result<Cursor<Vec<u8>>> {
    let mut file = CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut stream = file.create_stream("Workbook")?;
    stream.write_all(&records)?;
    stream.flush()?;
    Ok(file.into_inner())
}

impl Workbook for Book {
    const FORMAT: FileFormat = FileFormat::Xls;

    fn sheets(&self) -> &[Sheet] {
        self.values.sheets_metadata()
    }

    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError> {
        let range = self.values.worksheet_range(sheet).map_err(TableError::damaged)?;
        let formats =
            self.sheets().iter().position(|own| own.name == sheet).and_then(|at| self.formats.get(at));
        let (top, left) = range.start().unwrap_or_default();
        let mut grid = Grid::default();
        for (row, column, data) in range.used_cells() {
            let place = (top + row as u32, left + column as u32);
            let shown = formats.and_then(|formats| formats.get(&place));
            push(&mut grid, place, data, shown.copied().unwrap_or_default())?;
        }
        Ok(grid)
    }
}
