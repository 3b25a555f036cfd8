//! Results beside the columns that they came from, and templates to fill in.

mod delimited;
mod report;
mod template;
mod xlsx;

pub use report::Export;
pub use template::template;

use crate::quantity::DecimalMark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    /// In UTF-8. Excel needs the byte-order mark to see that, and most other programs would rather have none.
    Csv {
        byte_order_mark: bool,
    },
    /// The same, with tabs between cells whatever the table came with.
    Tsv {
        byte_order_mark: bool,
    },
    Xlsx,
}

#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    #[error("the workbook cannot be written: {0}")]
    Xlsx(#[from] rust_xlsxwriter::XlsxError),
    #[error("the CSV cannot be written: {0}")]
    Csv(#[from] csv::Error),
}

/// One cell on its way out.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Field<'a> {
    Blank,
    /// Never a formula, whatever it begins with.
    Text(&'a str),
    /// With the decimals that a spreadsheet should show.
    Result(f64, usize),
    /// A user's number, with its text for a CSV. None for a workbook's, which has no text of its own.
    Number(f64, Option<&'a str>),
    /// In per cent.
    Percentage(f64),
    Date(&'a str),
}

/// A file being written, a row at a time.
enum Sheet {
    Csv(Box<delimited::Writer>),
    Xlsx(Box<xlsx::Writer>),
}

impl Sheet {
    fn new(
        format: ExportFormat,
        separator: u8,
        mark: DecimalMark,
        headers: &[String],
    ) -> Result<Self, ExportError> {
        let (separator, byte_order_mark) = match format {
            ExportFormat::Xlsx => return Ok(Self::Xlsx(xlsx::Writer::new(headers)?.into())),
            ExportFormat::Csv { byte_order_mark } => (separator, byte_order_mark),
            ExportFormat::Tsv { byte_order_mark } => (b'\t', byte_order_mark),
        };
        Ok(Self::Csv(delimited::Writer::new(separator, mark, byte_order_mark, headers)?.into()))
    }

    fn push(&mut self, row: &[Field]) -> Result<(), ExportError> {
        match self {
            Self::Csv(writer) => Ok(writer.push(row)?),
            Self::Xlsx(writer) => Ok(writer.push(row)?),
        }
    }

    /// A workbook gets `about` as a second sheet.
    fn finish(self, about: &[Vec<String>]) -> Result<Vec<u8>, ExportError> {
        match self {
            Self::Csv(writer) => Ok(writer.finish()?),
            Self::Xlsx(writer) => Ok(writer.finish(about)?),
        }
    }
}
