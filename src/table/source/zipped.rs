//! Workbooks that are XML in a zip archive.

use std::borrow::Cow;
use std::io::{BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::room::Room;
use super::workbook::choose_sheet;
use super::{Opened, ods, xlsx};
use crate::table::layout::Names;
use crate::table::{Layout, TableError};

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn open(bytes: &[u8], layout: &Layout, names: &Names) -> Result<Opened, TableError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(TableError::damaged)?;
    check_size(&mut archive)?;
    let has = |part: &str| archive.index_for_name(part).is_some();
    match () {
        () if has("content.xml") => choose_sheet(ods::Book::open(&mut archive)?, layout, names),
        () if has("encrypted-package") => Err(TableError::Password),
        () if has("xl/workbook.bin") => Err(TableError::OtherFormat("a binary workbook (xlsb)")),
        () if has("word/document.xml") => Err(TableError::OtherFormat("a text document")),
        () if has("ppt/presentation.xml") => Err(TableError::OtherFormat("a presentation")),
        () if has("[Content_Types].xml") => choose_sheet(xlsx::Book::open(archive)?, layout, names),
        () => Err(TableError::OtherFormat("a zip archive")),
    }
}

/// A zip's own account of its sizes may be false, so each part is unpacked and counted.
fn check_size(archive: &mut Archive) -> Result<(), TableError> {
    /// For a part's entry in the lists of parts.
    const PER_PART: usize = 4096;
    let mut room = Room::new();
    room.take(archive.len().saturating_mul(PER_PART))?;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(TableError::damaged)?;
        let left = room.left() as u64;
        if part.size() > left {
            return Err(TableError::UnpacksTooLarge);
        }
        let size = std::io::copy(&mut part.take(left + 1), &mut std::io::sink());
        room.take(size.map_err(TableError::damaged)? as usize)?;
    }
    Ok(())
}

/// One part, read as a stream. An empty element comes as a start and an end.
pub(super) struct Xml<R>(Reader<R>);

impl<R: Read> Xml<BufReader<R>> {
    pub fn new(part: R) -> Self {
        let mut reader = Reader::from_reader(BufReader::new(part));
        reader.config_mut().expand_empty_elements = true;
        Self(reader)
    }
}

impl<R: BufRead> Xml<R> {
    /// The next event inside an element, where the part must not end.
    pub fn next<'a>(&mut self, buffer: &'a mut Vec<u8>) -> Result<Event<'a>, TableError> {
        buffer.clear();
        match self.0.read_event_into(buffer).map_err(TableError::damaged)? {
            Event::Eof => Err(TableError::damaged("a sheet is cut short")),
            event => Ok(event),
        }
    }

    /// The next element to start, at any depth. None at the end of the part.
    pub fn next_tag(&mut self, buffer: &mut Vec<u8>) -> Result<Option<BytesStart<'static>>, TableError> {
        loop {
            buffer.clear();
            match self.0.read_event_into(buffer).map_err(TableError::damaged)? {
                Event::Start(tag) => return Ok(Some(tag.into_owned())),
                Event::Eof => return Ok(None),
                _ => {}
            }
        }
    }

    pub fn skip(&mut self, tag: &BytesStart) -> Result<(), TableError> {
        self.0.read_to_end_into(tag.name(), &mut Vec::new()).map(drop).map_err(TableError::damaged)
    }
}

pub(super) fn attribute<'a>(tag: &'a BytesStart, name: &str) -> Result<Option<Cow<'a, str>>, TableError> {
    let found = tag.try_get_attribute(name).map_err(TableError::damaged)?;
    found.map(|own| own.normalized_value(XmlVersion::Implicit1_0)).transpose().map_err(TableError::damaged)
}
