//! From the bytes of a file to the cells of one sheet.

mod delimited;
mod ods;
mod room;
mod shown;
mod workbook;
mod xls;
mod xlsx;
mod zipped;

use std::panic::{UnwindSafe, catch_unwind};

use super::grid::Grid;
use super::layout::Names;
use super::lines::Lines;
use super::{Layout, MAX_FILE_BYTES, TableError};
use crate::quantity::DecimalMark;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileFormat {
    /// CSV, TSV or pasted cells.
    #[default]
    Text,
    Xlsx,
    Xls,
    Ods,
}

impl FileFormat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Xlsx => "xlsx",
            Self::Xls => "xls",
            Self::Ods => "ods",
        }
    }
}

/// How a file was read.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Source {
    pub format: FileFormat,
    /// All the sheets of a workbook.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    pub encoding: Option<&'static str>,
    pub separator: Option<char>,
    /// None where no cell shows one, or cells disagree.
    pub decimal: Option<DecimalMark>,
    /// As [`Layout::header`] counts it.
    pub header: Option<usize>,
    pub transposed: bool,
}

pub(super) struct Opened {
    pub source: Source,
    pub grid: Grid,
    pub lines: Lines,
}

/// Files that people mistake for tables, by how they begin.
const OTHER_FORMATS: [(&[u8], &str); 14] = [
    (b"%PDF", "a PDF"),
    (b"\x89PNG", "a picture"),
    (b"\xff\xd8\xff", "a picture"),
    (b"GIF8", "a picture"),
    (b"II*\0", "a picture"),
    (b"\x1f\x8b", "a compressed archive"),
    (b"{\\rtf", "a text document"),
    (b"<?xml", "XML"),
    (b"<!doctype", "a web page"),
    (b"<html", "a web page"),
    (b"<table", "a web page"),
    (b"{\"", "JSON"),
    (b"{\n", "JSON"),
    (b"[{", "JSON"),
];

pub(super) fn open(bytes: &[u8], layout: &Layout, names: &Names) -> Result<Opened, TableError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(TableError::TooLarge);
    }
    let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let begins = |magic: &[u8]| start.get(..magic.len()).is_some_and(|own| own.eq_ignore_ascii_case(magic));
    if let Some((_, format)) = OTHER_FORMATS.iter().find(|(magic, _)| begins(magic)) {
        return Err(TableError::OtherFormat(format));
    }
    let opened = if bytes.starts_with(b"PK\x03\x04") {
        guarded(|| zipped::open(bytes, layout, names))?
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        guarded(|| workbook::choose_sheet(xls::Book::open(bytes)?, layout, names))?
    } else {
        delimited::open(bytes, layout, names)?
    };
    if opened.grid.height() == 0 { Err(TableError::Empty) } else { Ok(opened) }
}

/// A damaged workbook may make a library panic. In a browser that ends the worker, and the page says the same.
fn guarded(open: impl FnOnce() -> Result<Opened, TableError> + UnwindSafe) -> Result<Opened, TableError> {
    catch_unwind(open).unwrap_or_else(|_| Err(TableError::damaged("a record is malformed")))
}
