//! OpenDocument spreadsheets.
//!
//! Calamine would expand every repeated cell before any limit could be checked, and does not say which cells
//! are percentages. So the cells go straight from the XML into grids, which check the limits as they grow.

use std::collections::HashSet;
use std::io::{BufRead, Read};

use calamine::{Sheet, SheetType, SheetVisible};
use quick_xml::events::{BytesStart, Event};

use super::FileFormat;
use super::room::Room;
use super::shown::Shown;
use super::workbook::{Workbook, check_sheets};
use super::zipped::{Archive, Xml, attribute};
use crate::table::TableError;
use crate::table::grid::{Grid, Kind};

#[derive(Default)]
pub(super) struct Book {
    sheets: Vec<Sheet>,
    grids: Vec<Grid>,
}

impl Book {
    pub fn open(archive: &mut Archive) -> Result<Self, TableError> {
        let mut mentions = |name: &str, word: &str| {
            let mut text = String::new();
            archive.by_name(name).is_ok_and(|mut part| part.read_to_string(&mut text).is_ok())
                && text.contains(word)
        };
        if mentions("META-INF/manifest.xml", "encryption-data") {
            return Err(TableError::Password);
        }
        if !mentions("mimetype", "spreadsheet") {
            return Err(TableError::OtherFormat("a text document"));
        }
        Self::read(Xml::new(archive.by_name("content.xml").map_err(TableError::damaged)?))
    }

    fn read(mut xml: Xml<impl BufRead>) -> Result<Self, TableError> {
        let (mut book, mut room, mut buffer) = (Self::default(), Room::new(), Vec::new());
        let (mut style, mut hidden_styles) = (None, HashSet::new());
        while let Some(tag) = xml.next_tag(&mut buffer)? {
            match tag.name().as_ref() {
                "style:style" => style = attribute(&tag, "style:name")?.map(String::from),
                "style:table-properties" if attribute(&tag, "table:display")?.as_deref() == Some("false") => {
                    hidden_styles.extend(style.take());
                    check_sheets(hidden_styles.len())?;
                }
                "table:table" => {
                    let Some(name) = attribute(&tag, "table:name")? else { continue };
                    let style = attribute(&tag, "table:style-name")?.unwrap_or_default();
                    let is_hidden = hidden_styles.contains(style.as_ref());
                    let visible = if is_hidden { SheetVisible::Hidden } else { SheetVisible::Visible };
                    book.sheets.push(Sheet { name: name.into(), typ: SheetType::WorkSheet, visible });
                    check_sheets(book.sheets.len())?;
                    let grid = read_sheet(&mut xml)?;
                    room.take(grid.bytes())?;
                    book.grids.push(grid);
                }
                _ => {}
            }
        }
        Ok(book)
    }
}

impl Workbook for Book {
    const FORMAT: FileFormat = FileFormat::Ods;

    fn sheets(&self) -> &[Sheet] {
        &self.sheets
    }

    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError> {
        let at = self.sheets.iter().position(|own| own.name == sheet);
        Ok(at.map(|at| std::mem::take(&mut self.grids[at])).unwrap_or_default())
    }
}

fn read_sheet(xml: &mut Xml<impl BufRead>) -> Result<Grid, TableError> {
    let (mut grid, mut buffer) = (Grid::default(), Vec::new());
    let (mut rows, mut column) = (0..0_usize, 0_usize);
    loop {
        match xml.next(&mut buffer)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table-row" => {
                    rows = rows.end..rows.end.saturating_add(count(&tag, "table:number-rows-repeated")?);
                    column = 0;
                }
                "table:table-cell" | "table:covered-table-cell" => {
                    let columns =
                        column..column.saturating_add(count(&tag, "table:number-columns-repeated")?);
                    let (text, kind) = value(&tag, shown_text(xml)?)?;
                    column = columns.end;
                    // Blank cells are repeated to the edges of the sheet.
                    if !text.is_empty() {
                        columns.into_iter().try_for_each(|at| grid.push(rows.start, at, &text, kind))?;
                    }
                }
                _ => {}
            },
            Event::End(tag) => match tag.name().as_ref() {
                "table:table-row" => grid.repeat_row(rows.clone())?,
                "table:table" => return Ok(grid),
                _ => {}
            },
            _ => {}
        }
    }
}

fn count(tag: &BytesStart, name: &str) -> Result<usize, TableError> {
    attribute(tag, name)?.map_or(Ok(1), |count| count.parse().map_err(TableError::damaged))
}

/// The paragraphs of the cell that has just begun, without its comments and drawings.
fn shown_text(xml: &mut Xml<impl BufRead>) -> Result<String, TableError> {
    /// A longer run of spaces says no more.
    const MAX_SPACES: usize = 8;
    let (mut text, mut depth, mut buffer) = (String::new(), 0, Vec::new());
    loop {
        match xml.next(&mut buffer)? {
            Event::Start(tag) if !tag.name().as_ref().starts_with("text:") => xml.skip(&tag)?,
            Event::Start(tag) => {
                depth += 1;
                match tag.name().as_ref() {
                    "text:p" | "text:line-break" if !text.is_empty() => text.push('\n'),
                    "text:tab" => text.push('\t'),
                    "text:s" => text.push_str(&" ".repeat(count(&tag, "text:c")?.min(MAX_SPACES))),
                    _ => {}
                }
            }
            Event::End(_) if depth == 0 => return Ok(text),
            Event::End(_) => depth -= 1,
            Event::Text(part) if depth > 0 => text.push_str(&part.xml10_content()),
            Event::GeneralRef(name) => {
                let escaped = format!("&{};", name.xml10_content());
                text.push_str(&quick_xml::escape::unescape(&escaped).map_err(TableError::damaged)?);
            }
            _ => {}
        }
    }
}

fn value(cell: &BytesStart, shown: String) -> Result<(String, Kind), TableError> {
    let stored = |name: &str| attribute(cell, name).map(Option::unwrap_or_default);
    let number = |shown: Shown| {
        let value = stored("office:value")?.parse().map_err(TableError::damaged)?;
        Ok((shown.text(value), Kind::Number))
    };
    match stored("office:value-type")?.as_ref() {
        // A failed formula may store a zero.
        _ if stored("calcext:value-type")? == "error" => Ok((shown, Kind::Text)),
        "percentage" => number(Shown::Percent),
        "float" | "currency" => number(Shown::like(&shown)),
        "date" => Ok((stored("office:date-value")?.into(), Kind::Date)),
        "boolean" => Ok((stored("office:boolean-value")?.to_uppercase(), Kind::Text)),
        _ if shown.is_empty() => Ok((stored("office:string-value")?.into(), Kind::Text)),
        _ => Ok((shown, Kind::Text)),
    }
}
