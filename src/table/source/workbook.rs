//! What the three workbook formats share: the choice of a sheet, and the text of a cell.

use calamine::{Data, Sheet, SheetType, SheetVisible};

use super::room::Room;
use super::shown::Shown;
use super::{FileFormat, Opened, Source};
use crate::quantity::format::quoted;
use crate::table::column::brief_list;
use crate::table::grid::{Grid, Kind};
use crate::table::header::key;
use crate::table::layout::{Fit, Names, orientation};
use crate::table::lines::Lines;
use crate::table::{Layout, MAX_CELLS, MAX_SHEETS, TableError};

pub(super) trait Workbook {
    const FORMAT: FileFormat;
    fn sheets(&self) -> &[Sheet];
    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError>;
}

pub(super) fn check_sheets(count: usize) -> Result<(), TableError> {
    if count > MAX_SHEETS { Err(TableError::TooManySheets) } else { Ok(()) }
}

/// The sheet asked for, or else the first visible one whose header fits best.
pub(super) fn choose_sheet<B: Workbook>(
    mut book: B,
    layout: &Layout,
    names: &Names,
) -> Result<Opened, TableError> {
    check_sheets(book.sheets().len())?;
    let all: Vec<Sheet> =
        book.sheets().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect();
    let candidates: Vec<&Sheet> = match &layout.sheet {
        Some(wanted) => vec![find_sheet(&all, wanted)?],
        None => all.iter().filter(|sheet| sheet.visible == SheetVisible::Visible).collect(),
    };
    let mut best: Option<(_, &Sheet, Grid)> = None;
    let (mut cells, mut room) = (0, Room::new());
    for sheet in candidates.into_iter().take(MAX_SEARCHED_SHEETS) {
        let grid = book.grid(&sheet.name)?;
        room.take(grid.bytes())?;
        cells += grid.cells();
        if cells > MAX_CELLS {
            return Err(TableError::TooManyCells);
        }
        let Fit { expected, known, headings } = orientation(&grid, names).1;
        let merit = (headings > 0, expected, known, if known == 0 { grid.cells() } else { 0 });
        if best.as_ref().is_none_or(|(best, ..)| merit > *best) {
            best = Some((merit, sheet, grid));
        }
    }
    let (_, sheet, grid) = best.ok_or(TableError::Empty)?;
    let sheets = all.iter().map(|sheet| sheet.name.clone()).collect();
    let source = Source { format: B::FORMAT, sheets, sheet: Some(sheet.name.clone()), ..Source::default() };
    Ok(Opened { source, grid, lines: Lines::default() })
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
