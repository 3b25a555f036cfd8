//! Excel 97–2003 workbooks.
//!
//! Calamine gives their values but not their number formats, and 0.5 % must not be read as 0.005. So the
//! records that tie cells to formats are read here, by [MS-CFB] and [MS-XLS].

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Reader, Sheet, Xls, XlsError, XlsOptions};

use super::FileFormat;
use super::workbook::{Shown, Workbook, placed, push};
use crate::table::grid::Grid;
use crate::table::{MAX_CELLS, TableError};

/// The cells of one sheet whose format changes their meaning.
type Formats = HashMap<(u32, u32), Shown>;

pub(super) struct Book<'a> {
    values: Xls<Cursor<&'a [u8]>>,
    formats: Vec<Formats>,
}

impl<'a> Book<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, TableError> {
        // An xlsx with a password comes in the same container.
        if stream(bytes, "EncryptedPackage").is_some() {
            return Err(TableError::Password);
        }
        if stream(bytes, "WordDocument").is_some() {
            return Err(TableError::OtherFormat("a text document"));
        }
        let records = stream(bytes, "Workbook").or_else(|| stream(bytes, "Book"));
        let records = records.ok_or_else(|| TableError::damaged("it holds no sheets"))?;
        let mut options = XlsOptions::default();
        options.max_cells = MAX_CELLS;
        let values = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            XlsError::Password => TableError::Password,
            XlsError::CellLimitExceeded { .. } => TableError::TooManyCells,
            other => TableError::damaged(other),
        })?;
        Ok(Self { values, formats: formats(&records) })
    }
}

impl Workbook for Book<'_> {
    const FORMAT: FileFormat = FileFormat::Xls;

    fn sheets(&self) -> &[Sheet] {
        self.values.sheets_metadata()
    }

    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError> {
        let range = self.values.worksheet_range(sheet).map_err(TableError::damaged)?;
        let formats =
            self.sheets().iter().position(|own| own.name == sheet).and_then(|at| self.formats.get(at));
        let mut grid = Grid::default();
        for (place, data) in placed(&range) {
            let shown = formats.and_then(|formats| formats.get(&place));
            push(&mut grid, place, data, shown.copied().unwrap_or_default())?;
        }
        Ok(grid)
    }
}

fn short(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

fn long(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

fn utf16(bytes: &[u8]) -> String {
    encoding_rs::UTF_16LE.decode_without_bom_handling(bytes).0.into()
}

/// Joins the sectors that `links` chains together from `first`. A chain that loops ends with the sectors.
fn chain(sectors: &[&[u8]], links: &[u8], first: usize) -> Vec<u8> {
    let numbers = std::iter::successors(Some(first), |&number| long(links, number.checked_mul(4)?));
    numbers.take(sectors.len()).map_while(|number| sectors.get(number).copied()).collect::<Vec<_>>().concat()
}

/// A named stream of a compound file.
fn stream(file: &[u8], name: &str) -> Option<Vec<u8>> {
    let size = if short(file, 30)? == 12 { 4096 } else { 512 };
    let sectors: Vec<&[u8]> = file.get(size..)?.chunks(size).collect();
    let further =
        std::iter::successors(sectors.get(long(file, 68)?), |list| sectors.get(long(list, size - 4)?));
    let lists = std::iter::once(&file[76..512]).chain(further.map_while(|list| list.get(..size - 4)));
    let numbers = lists.flat_map(|list| list.chunks(4)).take(sectors.len());
    let links =
        numbers.map_while(|number| sectors.get(long(number, 0)?).copied()).collect::<Vec<_>>().concat();

    let directory = chain(&sectors, &links, long(file, 48)?);
    let entry =
        directory.chunks_exact(128).find(|entry| utf16(&entry[..64]).split('\0').next() == Some(name))?;
    let (first, length) = (long(entry, 116)?, long(entry, 120)?);
    if length >= long(file, 56)? {
        return Some(chain(&sectors, &links, first));
    }
    let small = chain(&sectors, &links, long(&directory, 116)?);
    Some(chain(&small.chunks(64).collect::<Vec<_>>(), &chain(&sectors, &links, long(file, 60)?), first))
}

const FORMULA: usize = 0x0006;
const END: usize = 0x000a;
const SHEET: usize = 0x0085;
const SEVERAL_NUMBERS: usize = 0x00bd;
const STYLE: usize = 0x00e0;
const NUMBER: usize = 0x0203;
const SHORT_NUMBER: usize = 0x027e;
const FORMAT: usize = 0x041e;
const BEGIN: usize = 0x0809;

/// The kind and body of each record in the part of the stream that begins at `start`.
fn records(stream: &[u8], mut start: usize) -> impl Iterator<Item = (usize, &[u8])> {
    let mut depth = 0_usize;
    std::iter::from_fn(move || {
        let (kind, length) = (short(stream, start)?, short(stream, start + 2)?);
        let body = stream.get(start + 4..start + 4 + length)?;
        start += 4 + length;
        depth = (depth + usize::from(kind == BEGIN)).checked_sub(usize::from(kind == END))?;
        (depth > 0).then_some((kind, body))
    })
}

fn formats(stream: &[u8]) -> Vec<Formats> {
    let of_kind =
        |wanted: usize| records(stream, 0).filter(move |&(kind, _)| kind == wanted).map(|(_, body)| body);
    let mut codes = HashMap::from([(9, Shown::Percent), (10, Shown::Percent)]);
    let is_excel_95 = short(stream, 4) == Some(0x0500);
    codes.extend(of_kind(FORMAT).filter_map(|body| {
        let code = match body.get(4) {
            Some(1) if !is_excel_95 => utf16(&body[5..]),
            _ => encoding_rs::mem::decode_latin1(body.get(if is_excel_95 { 3 } else { 5 }..)?).into(),
        };
        Some((short(body, 0)?, Shown::of(&code)))
    }));
    let style = |body: &[u8]| short(body, 2).and_then(|code| codes.get(&code).copied()).unwrap_or_default();
    let styles: Vec<Shown> = of_kind(STYLE).map(style).collect();

    let sheet = |body: &[u8]| {
        let mut formats = Formats::new();
        for (kind, body) in records(stream, long(body, 0).unwrap_or(0)) {
            let count = match kind {
                FORMULA | NUMBER | SHORT_NUMBER => 1,
                SEVERAL_NUMBERS => body.len().saturating_sub(6) / 6,
                _ => 0,
            };
            formats.extend((0..count).filter_map(|index| {
                let shown =
                    *styles.get(short(body, 4 + 6 * index)?).filter(|&&shown| shown != Shown::Plain)?;
                Some(((short(body, 0)? as u32, (short(body, 2)? + index) as u32), shown))
            }));
        }
        formats
    };
    of_kind(SHEET).map(sheet).collect()
}
