//! A pass over the records before calamine gets them.
//!
//! Calamine loads every sheet at once, so their size is counted here. It gives no number formats, and 0.5 %
//! must not be read as 0.005, so they are noted here. What only a spreadsheet needs, such as the text of
//! formulas, is dropped: it can unpack to any size, and damage in it need not stop the values being read.

use std::collections::HashMap;

use super::records::{self, *};
use crate::table::TableError;
use crate::table::source::room::Room;
use crate::table::source::shown::Shown;
use crate::table::source::workbook::check_sheets;

/// The cells of one sheet whose format changes their meaning.
pub type Formats = HashMap<(u32, u32), Shown>;

// What calamine holds, in bytes. A letter takes up to three, in two copies.
const PER_CELL: usize = 48;
const PER_FORMULA: usize = 200;
const PER_LETTER: usize = 6;
/// Calamine's time grows as the square of their number, so each counts as half full.
const PER_CONTINUATION: usize = 4096;

/// What the sheets share.
#[derive(Default)]
struct Shared {
    /// Where each sheet begins.
    starts: Vec<usize>,
    styles: Vec<Shown>,
    text_lengths: Vec<usize>,
}

/// The formats of each sheet, in the order in which the workbook lists them.
pub fn survey(mut stream: &mut [u8], room: &mut Room) -> Result<Vec<Formats>, TableError> {
    let shared = Shared::of(stream, room)?;
    let mut formats = vec![Formats::new(); shared.starts.len()];
    let mut starts: Vec<(usize, usize)> = shared.starts.iter().copied().zip(0..).collect();
    starts.sort_unstable();
    // Each sheet is cut from the end, so that none can be counted once and loaded twice.
    for &(start, sheet) in starts.iter().rev() {
        let part = stream.split_off_mut(start..).unwrap_or_default();
        sift(part, |kind, body| shared.visit(kind, body, &mut formats[sheet], room))?;
    }
    sift(stream, |kind, _| Ok(!matches!(kind, NAME | OTHER_SHEETS)))?;
    Ok(formats)
}

impl Shared {
    fn of(stream: &[u8], room: &mut Room) -> Result<Self, TableError> {
        let records = || records::all(stream).take_while(|&(kind, _)| kind != END);
        let is_excel_95 = short(stream, 4) == Some(0x0500);
        let mut codes = HashMap::from([(9, Shown::Percent), (10, Shown::Percent)]);
        let (mut shared, mut styles) = (Self::default(), Vec::new());
        for (kind, body) in records() {
            match kind {
                PASSWORD => return Err(TableError::Password),
                CONTINUE => room.take(PER_CONTINUATION)?,
                SHEET => shared.starts.extend(long(body, 0)),
                STYLE => styles.extend(short(body, 2)),
                FORMAT => codes.extend(short(body, 0).zip(number_format(body, is_excel_95))),
                _ => room.take(PER_CELL)?,
            }
        }
        check_sheets(shared.starts.len())?;
        room.take(PER_CELL.saturating_mul(styles.len()))?;
        shared.styles = styles.iter().map(|code| codes.get(code).copied().unwrap_or_default()).collect();

        let mut texts = records().skip_while(|&(kind, _)| kind != SHARED_TEXTS);
        let pieces = texts.next().into_iter().chain(texts.by_ref().take_while(|&(kind, _)| kind == CONTINUE));
        for letters in text_lengths(pieces.map(|(_, body)| body)) {
            room.take(PER_CELL + PER_LETTER * letters)?;
            shared.text_lengths.push(letters);
        }
        if records().filter(|&(kind, _)| kind == SHARED_TEXTS).count() > 1 {
            return Err(TableError::damaged("it lists its texts twice"));
        }
        Ok(shared)
    }

    /// Counts one record of a sheet, notes its formats, and says whether to keep it.
    fn visit(
        &self,
        kind: usize,
        body: &mut [u8],
        formats: &mut Formats,
        room: &mut Room,
    ) -> Result<bool, TableError> {
        let (numbers, letters) = match kind {
            NUMBER | SHORT_NUMBER => (1, 0),
            SEVERAL_NUMBERS => (body.len().saturating_sub(6) / 6, 0),
            FORMULA => {
                // The value comes first, and then the length of the formula.
                body.get_mut(20..22).unwrap_or_default().fill(0);
                room.take(PER_FORMULA)?;
                (1, 0)
            }
            SHARED_TEXT => {
                let letters = long(body, 6).and_then(|text| self.text_lengths.get(text));
                (0, *letters.ok_or_else(|| TableError::damaged("the text of a cell is missing"))?)
            }
            TEXT | RICH_TEXT => (0, short(body, 6).unwrap_or(0)),
            FORMULA_TEXT => (0, short(body, 0).unwrap_or(0)),
            TRUTH_OR_ERROR => (0, 0),
            _ => return Ok(false),
        };
        room.take(PER_CELL * numbers.max(1) + PER_LETTER * letters)?;
        formats.extend((0..numbers).filter_map(|index| {
            let style = self.styles.get(short(body, 4 + 6 * index)?);
            let place = (short(body, 0)? as u32, (short(body, 2)? + index) as u32);
            Some((place, *style.filter(|&&shown| shown != Shown::Plain)?))
        }));
        Ok(true)
    }
}

fn number_format(body: &[u8], is_excel_95: bool) -> Option<Shown> {
    let code = match body.get(4) {
        Some(1) if !is_excel_95 => encoding_rs::UTF_16LE.decode_without_bom_handling(&body[5..]).0,
        _ => encoding_rs::mem::decode_latin1(body.get(if is_excel_95 { 3 } else { 5 }..)?),
    };
    Some(Shown::of(&code))
}
