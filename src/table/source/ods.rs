//! OpenDocument spreadsheets.
//!
//! Calamine expands every repeated cell before any limit can be checked, and does not say which cells are
//! percentages. So the content is looked over first, and calamine is given a copy with those cells marked.

use std::io::{Cursor, Read, Write};

use calamine::{Data, Ods, OdsError, Reader, Sheet};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::FileFormat;
use super::workbook::{Shown, Workbook, placed, push};
use crate::table::grid::Grid;
use crate::table::{MAX_CELLS, MAX_UNPACKED_BYTES, TableError};

/// A character for private use, put before the value of each percentage.
const PERCENTAGE: char = '\u{f8f0}';

pub(super) struct Book(Ods<Cursor<Vec<u8>>>);

impl Book {
    pub fn open(archive: &mut ZipArchive<Cursor<&[u8]>>) -> Result<Self, TableError> {
        let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
        let stored = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
        for name in ["mimetype", "META-INF/manifest.xml", "content.xml"] {
            let mut text = String::new();
            let mut part = archive.by_name(name).map_err(TableError::damaged)?;
            part.read_to_string(&mut text).map_err(TableError::damaged)?;
            match name {
                "mimetype" if !text.contains("spreadsheet") => {
                    return Err(TableError::OtherFormat("a text document"));
                }
                "META-INF/manifest.xml" if text.contains("encryption-data") => {
                    return Err(TableError::Password);
                }
                _ => check_size(&text)?,
            }
            copy.start_file(name, stored).map_err(TableError::damaged)?;
            for tag in text.split_inclusive('>') {
                let marked = (attribute(tag, "office:value-type=") == Some("percentage"))
                    .then(|| tag.replace("office:value=\"", &format!("office:string-value=\"{PERCENTAGE}")));
                copy.write_all(marked.as_deref().unwrap_or(tag).as_bytes()).map_err(TableError::damaged)?;
            }
        }
        Ods::new(copy.finish().map_err(TableError::damaged)?).map(Self).map_err(|error| match error {
            OdsError::Password => TableError::Password,
            other => TableError::damaged(other),
        })
    }
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    tag.split_once(name)?.1.split(['"', '\'']).nth(1)
}

/// Refuses content that would expand to too many cells or too much text.
fn check_size(content: &str) -> Result<(), TableError> {
    let repeats = |tag: &str, name: &str| {
        attribute(tag, name)
            .map_or(Ok(1), |count| count.parse::<u32>().map(u64::from).map_err(TableError::damaged))
    };
    let (mut cells, mut bytes) = (0_u64, 0_u64);
    for sheet in content.split("</table:table>") {
        let (mut rows, mut height, mut width) = (0, 0, 0);
        for row in sheet.split("<table:table-row").skip(1) {
            let (tag, row) = row.split_once('>').unwrap_or((row, ""));
            let (times, mut columns) = (repeats(tag, "number-rows-repeated")?, 0);
            rows += times;
            for cell in row
                .split("<table:")
                .filter(|cell| cell.starts_with("table-cell") || cell.starts_with("covered"))
            {
                let copies = repeats(cell, "number-columns-repeated")?;
                columns += copies;
                if cell.contains("office:") || cell.contains("formula") {
                    (height, width) = (rows, columns.max(width));
                    let spaces =
                        cell.split("<text:s ").skip(1).map(|tag| repeats(tag, "text:c=").unwrap_or(1));
                    let length = cell.len() as u64 + spaces.sum::<u64>();
                    let text = if cell.contains("string") || cell.contains("formula") { length } else { 0 };
                    bytes = bytes.saturating_add(text.saturating_mul(copies).saturating_mul(times));
                }
            }
        }
        cells = cells.saturating_add(height.saturating_mul(width));
    }
    match () {
        () if cells > MAX_CELLS as u64 => Err(TableError::TooManyCells),
        () if bytes > MAX_UNPACKED_BYTES as u64 => Err(TableError::UnpacksTooLarge),
        () => Ok(()),
    }
}

impl Workbook for Book {
    const FORMAT: FileFormat = FileFormat::Ods;

    fn sheets(&self) -> &[Sheet] {
        self.0.sheets_metadata()
    }

    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError> {
        let range = self.0.worksheet_range(sheet).map_err(TableError::damaged)?;
        let mut grid = Grid::default();
        for (place, data) in placed(&range) {
            let Data::String(text) = data else {
                push(&mut grid, place, data, Shown::Plain)?;
                continue;
            };
            match text.strip_prefix(PERCENTAGE).and_then(|value| value.parse().ok()) {
                Some(share) => push(&mut grid, place, &Data::Float(share), Shown::Percent)?,
                None => push(&mut grid, place, data, Shown::Plain)?,
            }
        }
        Ok(grid)
    }
}
