//! CSV, TSV and cells pasted from a spreadsheet.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Opened, Source};
use crate::quantity::format::quoted;
use crate::table::grid::{Cell, Content, Grid, Kind};
use crate::table::layout::{Names, orientation};
use crate::table::lines::Lines;
use crate::table::{Layout, MAX_COLUMNS, TableError};

/// Of two that fit equally well the first is taken, since a comma may be a decimal mark.
const SEPARATORS: [u8; 4] = [b';', b'\t', b'|', b','];
/// The separator is chosen on this much of the text.
const SAMPLE_BYTES: usize = 1 << 16;

pub(super) fn open(bytes: &[u8], layout: &Layout, names: &Names) -> Result<Opened, TableError> {
    let (mut text, encoding) = decode(bytes, layout.encoding.as_deref())?;
    if text.contains('\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    let (declared, text) = declared_separator(text.trim_end_matches(['\u{1a}', '\0']));
    if text.bytes().all(|byte| SEPARATORS.contains(&byte) || byte.is_ascii_whitespace()) {
        return Err(TableError::Empty);
    }
    let separator = match layout.separator {
        Some(mark) if mark.is_ascii() && !mark.is_alphanumeric() && !"\"\n\r".contains(mark) => mark as u8,
        Some(other) => return Err(TableError::BadSeparator(other)),
        None => declared.unwrap_or_else(|| find_separator(text, names)),
    };
    let (grid, lengths, open_quote) = split(text, separator)?;
    if let Some(row) = open_quote {
        return Err(TableError::OpenQuote(row + 1));
    }
    let separator = (grid.width() > 1).then_some(char::from(separator));
    let source = Source { encoding: Some(encoding), separator, ..Source::default() };
    Ok(Opened { source, grid, lines: Lines::new(lengths, separator) })
}

fn decode<'a>(bytes: &'a [u8], label: Option<&str>) -> Result<(Cow<'a, str>, &'static str), TableError> {
    let encoding = match (label, bytes) {
        (Some(label), _) => Encoding::for_label_no_replacement(label.as_bytes())
            .ok_or_else(|| TableError::UnknownEncoding(quoted(label)))?,
        (None, [1..=255, 0, _, 0, ..]) => UTF_16LE,
        (None, [0, 1..=255, 0, ..]) => UTF_16BE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => {
            let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
            // The detector takes the ³ of cm³ for a Polish ł, so it is not shown the powers in units.
            let evidence = bytes.windows(2).filter(|pair| !matches!(pair, [b'm', 0xb2 | 0xb3]));
            detector
                .feed(&Vec::from_iter(bytes[..1].iter().copied().chain(evidence.map(|pair| pair[1]))), true);
            detector.guess(None, Utf8Detection::Deny)
        }
    };
    let (text, encoding, _) = encoding.decode(bytes);
    let is_control = |letter: &char| letter.is_control() && !letter.is_whitespace();
    let start = || text.chars().take(4096);
    if 20 * start().filter(is_control).count() > start().count() {
        return Err(TableError::OtherFormat("binary data"));
    }
    let has_mark = Encoding::for_bom(bytes).is_some_and(|(own, _)| own == UTF_8);
    Ok((text, if has_mark { "UTF-8 with a byte-order mark" } else { encoding.name() }))
}

/// Takes Excel's `sep=;` off the first line.
fn declared_separator(text: &str) -> (Option<u8>, &str) {
    let line = text.lines().next().unwrap_or("");
    match line.trim_start_matches('"').as_bytes() {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator @ 1..128, rest @ ..]
            if rest.iter().all(|byte| byte == separator || b"\" ".contains(byte)) =>
        {
            (Some(*separator), &text[line.len()..])
        }
        _ => (None, text),
    }
}

/// The separator that gives even lines, the most convincing header or, where there is none, the most numbers.
fn find_separator(text: &str, names: &Names) -> u8 {
    let end = (0..=SAMPLE_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    let sample = &text[..end.unwrap_or(0)];
    let merit = |&separator: &u8| {
        // Only a true separator makes a table too large.
        let Ok((grid, lengths, _)) = split(sample, separator) else { return (true, usize::MAX, (0, 0)) };
        let fit = orientation(&grid, names).1;
        let cells = || grid.filled_rows(0).take(100).flat_map(|row| grid.row(row));
        let count = |content| cells().filter(|cell| cell.content() == content).count();
        let weight = fit.known + 2 * fit.headings;
        // Decimal commas can make even lines too. The sample's last line may be cut short.
        let mut lines = lengths.iter().rev().skip(1).filter(|&&length| length > 0);
        let is_even = lines.next().is_some_and(|&first| first > 1 && lines.all(|&length| length == first));
        (
            is_even && separator != b',' && weight > 0,
            weight,
            if weight == 0 { (count(Content::Value), count(Content::Words)) } else { (0, 0) },
        )
    };
    SEPARATORS.into_iter().rev().max_by_key(merit).unwrap_or(b',')
}

/// The cells, the length of each line, and the first row whose quotation marks swallow other rows.
fn split(text: &str, separator: u8) -> Result<(Grid, Vec<u16>, Option<usize>), TableError> {
    // The CSV reader would hold a whole line, however many cells it has, before any limit could be checked.
    if text.lines().any(|line| {
        line.len() > MAX_COLUMNS && line.bytes().filter(|&byte| byte == separator).count() > 2 * MAX_COLUMNS
    }) {
        return Err(TableError::TooManyColumns);
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut grid, mut lengths, mut open_quote) = (Grid::default(), Vec::new(), None);
    let mut record = csv::StringRecord::new();
    let mut row = 0;
    while reader.read_record(&mut record).map_err(TableError::damaged)? {
        // The reader passes over blank lines, but they have numbers in a spreadsheet.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        row += text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        for (column, field) in record.iter().enumerate() {
            if open_quote.is_none() && holds_rows(field, separator, grid.width()) {
                open_quote = Some(row);
            }
            grid.push(row, column, unguarded(field), Kind::Text)?;
        }
        if grid.height() > lengths.len() {
            lengths.resize(row, 0);
            lengths.push(u16::try_from(record.len()).unwrap_or(u16::MAX));
        }
        row += 1;
    }
    Ok((grid, lengths, open_quote))
}

fn holds_rows(field: &str, separator: u8, width: usize) -> bool {
    let pieces = || field.split([char::from(separator), '\n']);
    let is_value = |piece: &str| Cell { text: piece.trim(), kind: Kind::Text }.content() == Content::Value;
    width > 0 && field.contains('\n') && pieces().count() > width && pieces().any(is_value)
}

/// Undoes the ways in which a CSV keeps a spreadsheet from taking text for a number or a formula.
fn unguarded(field: &str) -> &str {
    let as_formula = field.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
    let after_apostrophe = field.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
    as_formula.filter(|text| !text.contains('"')).or(after_apostrophe).unwrap_or(field)
}
