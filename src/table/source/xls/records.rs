//! The records of an Excel 97–2003 workbook, as [MS-XLS] lays them out.

use std::ops::Range;

use crate::table::TableError;

pub const FORMULA: usize = 0x0006;
pub const END: usize = 0x000a;
pub const OTHER_SHEETS: usize = 0x0017;
pub const NAME: usize = 0x0018;
pub const PASSWORD: usize = 0x002f;
pub const CONTINUE: usize = 0x003c;
pub const SHEET: usize = 0x0085;
pub const SEVERAL_NUMBERS: usize = 0x00bd;
pub const RICH_TEXT: usize = 0x00d6;
pub const STYLE: usize = 0x00e0;
pub const SHARED_TEXTS: usize = 0x00fc;
pub const SHARED_TEXT: usize = 0x00fd;
pub const NUMBER: usize = 0x0203;
pub const TEXT: usize = 0x0204;
pub const TRUTH_OR_ERROR: usize = 0x0205;
pub const FORMULA_TEXT: usize = 0x0207;
pub const SHORT_NUMBER: usize = 0x027e;
pub const FORMAT: usize = 0x041e;
pub const BEGIN: usize = 0x0809;

pub fn short(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

pub fn long(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// The kind of the record that starts `bytes`, and where its body is.
fn first(bytes: &[u8]) -> Option<(usize, Range<usize>)> {
    let body = 4..4 + short(bytes, 2)?;
    (body.end <= bytes.len()).then_some((short(bytes, 0)?, body))
}

/// The kind and the body of each record.
pub fn all(mut bytes: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, body) = first(bytes)?;
        Some((kind, &bytes.split_off(..body.end)?[body]))
    })
}

/// Visits the records of one part, which is a sheet or what the sheets share, and not those of the charts in
/// it. `visit` may change a body, and says whether to keep the record: one that is dropped loses its kind.
pub fn sift(
    mut part: &mut [u8],
    mut visit: impl FnMut(usize, &mut [u8]) -> Result<bool, TableError>,
) -> Result<(), TableError> {
    let mut depth = 0_usize;
    while let Some((kind, body)) = first(part).filter(|(kind, _)| depth > 0 || *kind == BEGIN) {
        let (record, rest) = part.split_at_mut(body.end);
        match kind {
            END if depth == 1 => return Ok(()),
            END => depth -= 1,
            BEGIN => depth += 1,
            _ if depth == 1 && visit(kind, &mut record[body])? => {}
            _ => record[..2].fill(0),
        }
        part = rest;
    }
    Err(TableError::damaged("a sheet is cut short"))
}

/// How many letters each shared text has. `pieces` are the bodies of their record and of those that continue it.
pub fn text_lengths<'a>(mut pieces: impl Iterator<Item = &'a [u8]>) -> impl Iterator<Item = usize> {
    let mut piece = pieces.next().and_then(|first| first.get(8..)).unwrap_or_default();
    std::iter::from_fn(move || {
        if piece.is_empty() {
            piece = pieces.next()?;
        }
        let Some(letters) = short(piece, 0) else { return Some(0) };
        let mut flags = piece.split_off(..3)?[2];
        let runs = if flags & 8 == 0 { 0 } else { short(piece.split_off(..2)?, 0)? };
        let phonetics = if flags & 4 == 0 { 0 } else { long(piece.split_off(..4)?, 0)? };
        // A text that runs into the next piece says again there whether its letters take one byte or two.
        let mut left = letters;
        while piece.split_off(..left << (flags & 1)).is_none() {
            left -= piece.len() >> (flags & 1);
            piece = pieces.next()?;
            flags = *piece.split_off_first()?;
        }
        let mut left = phonetics.checked_add(4 * runs)?;
        while piece.split_off(..left).is_none() {
            left -= piece.len();
            piece = pieces.next()?;
        }
        Some(letters)
    })
}
