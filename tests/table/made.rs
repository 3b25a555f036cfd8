//! Workbooks that no spreadsheet would write, made part by part.

use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::workbooks::WORKBOOKS;

pub fn zipped(parts: &[(impl AsRef<str>, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(name.as_ref(), SimpleFileOptions::DEFAULT.compression_level(Some(1))).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn ods(content: &str) -> Vec<u8> {
    zipped(&[("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", content)])
}

/// The sample xlsx with one part changed.
pub fn xlsx_with(part: &str, change: impl Fn(&str) -> String) -> Vec<u8> {
    let mut archive = ZipArchive::new(Cursor::new(WORKBOOKS[0])).unwrap();
    let count = archive.len();
    let copy = |index: usize| {
        let (mut file, mut text) = (archive.by_index(index).unwrap(), String::new());
        file.read_to_string(&mut text).unwrap();
        let name = String::from_utf8(file.name_raw().into()).unwrap();
        let text = if name == part { change(&text) } else { text };
        (name, text)
    };
    zipped(&Vec::from_iter((0..count).map(copy)))
}

pub fn record(kind: u16, body: &[u8]) -> Vec<u8> {
    [&kind.to_le_bytes(), &(body.len() as u16).to_le_bytes(), body].concat()
}

/// Each text is in two-byte letters, and continues in a new record after every thousand.
pub fn shared_texts(texts: &[&str]) -> Vec<u8> {
    let mut records = record(0x00fc, &[0; 8]);
    for text in texts {
        let letters: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let mut length = (letters.len() as u16 / 2).to_le_bytes().to_vec();
        for piece in letters.chunks(2000) {
            records.extend(record(0x003c, &[&std::mem::take(&mut length), &[1][..], piece].concat()));
        }
    }
    records
}

pub fn text_cell(row: u16, column: u16, text: u32) -> Vec<u8> {
    record(0x00fd, &[&row.to_le_bytes()[..], &column.to_le_bytes(), &[0, 0], &text.to_le_bytes()].concat())
}

/// A workbook of one sheet, from the records that sheets share and those of the sheet.
pub fn xls(shared: &[u8], sheet: &[u8]) -> Vec<u8> {
    let part = |records: &[u8]| [&record(0x0809, &[0, 6, 0, 0]), records, &record(0x000a, &[])].concat();
    let first = |start: usize| {
        let listing = record(0x0085, &[&(start as u32).to_le_bytes()[..], &[0, 0, 1, 0, b'A']].concat());
        part(&[&listing, shared].concat())
    };
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    let records = [first(first(0).len()), part(sheet)].concat();
    file.create_stream("Workbook").unwrap().write_all(&records).unwrap();
    file.into_inner().into_inner()
}
