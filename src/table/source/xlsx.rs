//! Excel workbooks, read cell by cell so that a stray cell far from the rest costs nothing.

use std::io::Cursor;

use calamine::{Data, DataRef, Reader, Sheet, Style, Xlsx, XlsxError};

use super::FileFormat;
use super::room::Room;
use super::shown::Shown;
use super::workbook::{Workbook, push};
use super::zipped::{Archive, Xml, attribute};
use crate::table::TableError;
use crate::table::grid::Grid;

/// Stands for a formula whose value was left for a spreadsheet to work out. It must not pass for a blank or a zero.
const NOT_CALCULATED: &str = "#NOT CALCULATED";

pub(super) struct Book<'a> {
    file: Xlsx<Cursor<&'a [u8]>>,
    /// Programs that write formulas and cannot work them out say so.
    is_uncalculated: bool,
}

impl<'a> Book<'a> {
    pub fn open(mut archive: Archive<'a>) -> Result<Self, TableError> {
        let is_uncalculated = survey(&mut archive)?;
        Ok(Self { file: Xlsx::new(archive.into_inner()).map_err(TableError::damaged)?, is_uncalculated })
    }

    /// For each cell of a sheet in turn, whether it is a formula that has no value yet.
    fn pending(&mut self, sheet: &str) -> Result<Vec<bool>, XlsxError> {
        let (mut cells, mut pending) = (self.file.worksheet_cells_reader(sheet)?, Vec::new());
        while let Some(cell) = cells.next_cell_with_formula_metadata()? {
            pending
                .push(cell.formula.is_some() && matches!(cell.value, DataRef::Empty | DataRef::Float(0.0)));
        }
        Ok(pending)
    }
}

/// Checks the size of the workbook's lists, and says whether it asks to be calculated when it is opened.
///
/// Calamine loads the lists of texts, styles and sheets whole. An item of a few letters takes far more room
/// there, and may get its own copy of two attributes of others, such as a font's name and a number format.
fn survey(archive: &mut Archive) -> Result<bool, TableError> {
    const LISTS: [&str; 4] = ["sharedstrings.xml", "styles.xml", "workbook.xml", ".rels"];
    const PER_TEXT: usize = 64;
    let (mut room, mut buffer) = (Room::new(), Vec::new());
    let (mut items, mut longest, mut is_uncalculated) = (0_usize, 0, false);
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(TableError::damaged)?;
        let name = part.name_raw().to_ascii_lowercase();
        if !LISTS.iter().any(|list| name.ends_with(list.as_bytes())) {
            continue;
        }
        let mut xml = Xml::new(part);
        while let Some(tag) = xml.next_tag(&mut buffer)? {
            match tag.local_name().as_ref() {
                "calcPr" => {
                    is_uncalculated =
                        matches!(attribute(&tag, "fullCalcOnLoad")?.as_deref(), Some("1" | "true"))
                }
                "si" => room.take(PER_TEXT)?,
                "xf" | "font" | "fill" | "border" | "numFmt" | "sheet" | "definedName" | "Relationship" => {
                    room.take(size_of::<Style>())?;
                    items += 1;
                }
                _ => {}
            }
            let lengths = tag.attributes().with_checks(false).flatten().map(|own| own.value.len()).max();
            longest = longest.max(lengths.unwrap_or(0));
        }
    }
    room.take(items.saturating_mul(2 * longest))?;
    Ok(is_uncalculated)
}

impl Workbook for Book<'_> {
    const FORMAT: FileFormat = FileFormat::Xlsx;

    fn sheets(&self) -> &[Sheet] {
        self.file.sheets_metadata()
    }

    fn grid(&mut self, sheet: &str) -> Result<Grid, TableError> {
        let pending = if self.is_uncalculated { self.pending(sheet) } else { Ok(Vec::new()) };
        let mut pending = pending.map_err(TableError::damaged)?.into_iter();
        let mut cells = self.file.worksheet_cells_reader(sheet).map_err(TableError::damaged)?;
        let shown = |style: &Style| style.number_format.as_ref().map(|format| Shown::of(&format.format_code));
        let styles: Vec<Shown> =
            cells.styles().iter().map(|style| shown(style).unwrap_or_default()).collect();
        let mut grid = Grid::default();
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(TableError::damaged)? {
            let shown = styles.get(style).copied().unwrap_or_default();
            let value = match pending.next() {
                Some(true) => Data::String(NOT_CALCULATED.into()),
                _ => cell.get_value().clone().into(),
            };
            push(&mut grid, cell.get_position(), &value, shown)?;
        }
        Ok(grid)
    }
}
