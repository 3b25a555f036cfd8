//! The limits on a laboratory file, and the reasons that one cannot be used.

pub const MAX_FILE_BYTES: usize = 64 << 20;
/// Of a workbook's parts once unzipped, and of its texts, styles and cells once in memory.
pub const MAX_UNPACKED_BYTES: usize = 256 << 20;
pub const MAX_ROWS: usize = 250_000;
pub const MAX_COLUMNS: usize = 16_384;
pub const MAX_SHEETS: usize = 1000;
/// Over all the sheets of a workbook.
pub const MAX_CELLS: usize = 10_000_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TableError {
    #[error("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error("the workbook unpacks to more than the limit of {} MB: save the samples alone, as CSV", MAX_UNPACKED_BYTES >> 20)]
    UnpacksTooLarge,
    #[error("the table has more than the limit of {MAX_ROWS} rows: split it")]
    TooManyRows,
    #[error("the table has more than the limit of {MAX_COLUMNS} columns")]
    TooManyColumns,
    #[error("the file has more than the limit of {} million cells: split it", MAX_CELLS / 1_000_000)]
    TooManyCells,
    #[error("the workbook has more than the limit of {MAX_SHEETS} sheets")]
    TooManySheets,
    #[error("the file is empty")]
    Empty,
    #[error("the table has a header but no rows of data")]
    NoRows,
    #[error("this is {0}, not a table: save the results as CSV, xlsx, xls or ods")]
    OtherFormat(&'static str),
    #[error("the workbook is protected by a password: save a copy without one")]
    Password,
    #[error("the workbook is damaged ({0}): open it in a spreadsheet and save it again")]
    Damaged(String),
    #[error("a quotation mark in row {0} is not closed, and swallows the rows after it")]
    OpenQuote(usize),
    #[error("row {0} has more cells than the others: a value may hold a comma and lack quotation marks")]
    LongRow(usize),
    #[error("{0} is not a text encoding: try utf-8, utf-16 or windows-1252")]
    UnknownEncoding(String),
    #[error("{0:?} cannot separate cells: use a comma, a semicolon, a tab or another ASCII mark")]
    BadSeparator(char),
    #[error("there is no sheet {wanted}. The file has {present}")]
    NoSuchSheet { wanted: String, present: String },
    #[error("{0} is empty, so it cannot be the header")]
    EmptyHeader(String),
    #[error("there is no column {wanted}. The table has {present}")]
    NoSuchColumn { wanted: String, present: String },
    #[error("{wanted} could be {candidates}: give the whole header or the column's letter")]
    SeveralColumns { wanted: String, candidates: String },
}

impl TableError {
    pub(super) fn damaged(cause: impl ToString) -> Self {
        Self::Damaged(cause.to_string())
    }
}
