//! What the three workbook formats share: the choice of a sheet, and the text of a cell.

use std::io::{Cursor, Read};

use calamine::{Data, Range, Sheet, SheetType, SheetVisible};
use zip::ZipArchive;

use super::{FileFormat, Opened, Source, ods, xlsx};
use crate::quantity::format::quoted;
use crate::quantity::unit::Unit;
use crate::table::column::brief_list;
use crate::table::grid::{Grid, Kind};
use crate::table::header::key;
use crate::table::layout::{Fit, Names, orientation};
use crate::table::{Layout, MAX_CELLS, MAX_UNPACKED_BYTES, TableError};

pub(super) trait Workbook {
    const FORMAT: FileFormat;
    fn sheets(&self) -> &[Sheet];
    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError>;
}

pub(super) fn open_zipped(bytes: &[u8], layout: &Layout, names: &Names) -> Result<Opened, TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(TableError::damaged)?;
    // A zip's own account of its sizes may be false, so each part is unpacked and counted.
    let mut room = MAX_UNPACKED_BYTES as u64;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(TableError::damaged)?;
        if part.size() > room {
            return Err(TableError::UnpacksTooLarge);
        }
        let size =
            std::io::copy(&mut part.take(room + 1), &mut std::io::sink()).map_err(TableError::damaged)?;
        room = room.checked_sub(size).ok_or(TableError::UnpacksTooLarge)?;
    }
    let has = |part: &str| archive.index_for_name(part).is_some();
    match () {
        () if has("content.xml") => choose_sheet(ods::Book::open(&mut archive)?, layout, names),
        () if has("xl/workbook.bin") => Err(TableError::OtherFormat("a binary workbook (xlsb)")),
        () if has("word/document.xml") => Err(TableError::OtherFormat("a text document")),
        () if has("[Content_Types].xml") => choose_sheet(xlsx::Book::open(bytes)?, layout, names),
        () => Err(TableError::OtherFormat("a zip archive")),
    }
}

/// The sheet asked for, or else the first visible one whose header fits best.
pub(super) fn choose_sheet<B: Workbook>(
    mut book: B,
    layout: &Layout,
    names: &Names,
) -> Result<Opened, TableError> {
    let all: Vec<Sheet> =
        book.sheets().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect();
    let candidates: Vec<&Sheet> = match &layout.sheet {
        Some(wanted) => vec![find_sheet(&all, wanted)?],
        None => all.iter().filter(|sheet| sheet.visible == SheetVisible::Visible).collect(),
    };
    let mut best: Option<((bool, usize, usize), &Sheet, Grid)> = None;
    let mut cells = 0;
    for sheet in candidates.into_iter().take(MAX_SEARCHED_SHEETS) {
        let grid = book.grid(&sheet.name)?;
        cells += grid.cells();
        if cells > MAX_CELLS {
            return Err(TableError::TooManyCells);
        }
        let Fit { known, headings } = orientation(&grid, names).1;
        let merit = (headings > 0, known, if known == 0 { grid.cells() } else { 0 });
        if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
            best = Some((merit, sheet, grid));
        }
    }
    let (_, sheet, grid) = best.ok_or(TableError::Empty)?;
    let sheets = all.iter().map(|sheet| sheet.name.clone()).collect();
    let source = Source { format: B::FORMAT, sheets, sheet: Some(sheet.name.clone()), ..Source::default() };
    Ok(Opened { source, grid, lengths: Vec::new() })
}

/// A later sheet can still be asked for by name.
const MAX_SEARCHED_SHEETS: usize = 100;

fn find_sheet<'a>(sheets: &'a [Sheet], wanted: &str) -> Result<&'a Sheet, TableError> {
    let by_number = || sheets.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
    let by_key = || sheets.iter().find(|sheet| key(&sheet.name) == key(wanted));
    sheets.iter().find(|sheet| sheet.name == wanted).or_else(by_key).or_else(by_number).ok_or_else(|| {
        let present = brief_list(sheets.iter().map(|sheet| quoted(&sheet.name)), "and");
        TableError::NoSuchSheet { wanted: quoted(wanted), present }
    })
}

/// What a number format adds to the meaning of the number that a cell stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shown {
    #[default]
    Plain,
    /// 0.005 is shown as 0.5 %.
    Percent,
    /// As in `0.0 "psi"`.
    WithUnit(&'static str),
    /// 7 is shown as 007.
    Padded(usize),
}

impl Shown {
    pub fn of(code: &str) -> Self {
        let (mut symbols, mut literal, mut in_quotes) = (String::new(), String::new(), false);
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '"' => in_quotes = !in_quotes,
                _ if in_quotes => literal.push(letter),
                '\\' => literal.extend(letters.next()),
                '_' | '*' => drop(letters.next()),
                ';' => break,
                _ => symbols.push(letter),
            }
        }
        match Unit::find(literal.trim()) {
            _ if symbols.contains('%') => Self::Percent,
            Some(unit) => Self::WithUnit(unit.symbol),
            None if (2..=15).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') => {
                Self::Padded(code.len())
            }
            None => Self::Plain,
        }
    }

    fn text(self, value: f64) -> String {
        // A spreadsheet shows 15 digits, which hides what binary arithmetic leaves behind.
        let tidy = |value: f64| match format!("{value:.14e}").parse().unwrap_or(value) {
            tidy if tidy == 0.0 || (1e-9..1e21).contains(&f64::abs(tidy)) => format!("{tidy}"),
            tidy => format!("{tidy:e}"),
        };
        match self {
            Self::Plain => tidy(value),
            Self::Percent => format!("{}%", tidy(100.0 * value)),
            Self::WithUnit(unit) => format!("{} {unit}", tidy(value)),
            Self::Padded(digits) => format!("{:0>digits$}", tidy(value)),
        }
    }
}

pub(super) fn push(
    grid: &mut Grid,
    (row, column): (u32, u32),
    data: &Data,
    shown: Shown,
) -> Result<(), TableError> {
    let mut push = |text: &str, kind| grid.push(row as usize, column as usize, text, kind);
    match data {
        Data::Empty => Ok(()),
        Data::String(text) | Data::DurationIso(text) => push(text, Kind::Text),
        Data::Int(value) => push(&shown.text(*value as f64), Kind::Number),
        Data::Float(value) => push(&shown.text(*value), Kind::Number),
        Data::Bool(value) => push(if *value { "TRUE" } else { "FALSE" }, Kind::Text),
        Data::Error(error) => push(&error.to_string(), Kind::Text),
        Data::DateTimeIso(text) => push(text, Kind::Date),
        Data::DateTime(moment) if !(0.0..MAX_DATE).contains(&moment.as_f64()) => push("#####", Kind::Text),
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let (date, time) =
                (format!("{year:04}-{month:02}-{day:02}"), format!("{hour:02}:{minute:02}:{second:02}"));
            match moment.as_f64() {
                ..1.0 => push(&time, Kind::Text),
                days if days.fract() == 0.0 => push(&date, Kind::Date),
                _ => push(&format!("{date}T{time}"), Kind::Date),
            }
        }
    }
}

/// In days from 1900: the end of the year 9999.
const MAX_DATE: f64 = 2_958_466.0;

/// The filled cells of a range, each with its place in the sheet.
pub(super) fn placed(range: &Range<Data>) -> impl Iterator<Item = ((u32, u32), &Data)> {
    let (top, left) = range.start().unwrap_or_default();
    range.used_cells().map(move |(row, column, data)| ((top + row as u32, left + column as u32), data))
}
