use std::borrow::Cow;

use super::Field;
use crate::quantity::DecimalMark;
use crate::table::grid::{Cell, Content, Kind};

pub(super) struct Writer {
    csv: csv::Writer<Vec<u8>>,
    mark: DecimalMark,
}

impl Writer {
    pub fn new(
        separator: u8,
        mark: DecimalMark,
        byte_order_mark: bool,
        headers: &[String],
    ) -> csv::Result<Self> {
        let start = if byte_order_mark { "\u{feff}" } else { "" };
        let mut writer =
            Self { csv: csv::WriterBuilder::new().delimiter(separator).from_writer(start.into()), mark };
        writer.push(&headers.iter().map(|header| Field::Text(header)).collect::<Vec<_>>())?;
        Ok(writer)
    }

    pub fn push(&mut self, row: &[Field]) -> csv::Result<()> {
        let mark = if self.mark == DecimalMark::Comma { "," } else { "." };
        let number = |value: f64| value.to_string().replace('.', mark);
        for &field in row {
            let text: Cow<str> = match field {
                Field::Blank => "".into(),
                Field::Text(text) | Field::Number(_, Some(text)) | Field::Date(text) => guarded(text),
                Field::Result(value, _) | Field::Number(value, None) => number(value).into(),
                Field::Percentage(value) => (number(value) + "%").into(),
            };
            self.csv.write_field(text.as_bytes())?;
        }
        self.csv.write_record(None::<&[u8]>)
    }

    pub fn finish(self) -> csv::Result<Vec<u8>> {
        Ok(self.csv.into_inner().map_err(csv::IntoInnerError::into_error)?)
    }
}

/// An apostrophe keeps a spreadsheet from running text as a formula. The reader takes it off again.
fn guarded(text: &str) -> Cow<'_, str> {
    let is_harmless = || matches!(Cell { text, kind: Kind::Text }.content(), Content::Value | Content::Gap);
    if text.starts_with(['=', '+', '-', '@']) && !is_harmless() {
        format!("'{text}").into()
    } else {
        text.into()
    }
}
