//! The options that say how to read a laboratory file.

use std::panic::{self, UnwindSafe};
use std::path::Path;

use anyhow::{Context, Result};
use stonegauge::quantity::DecimalMark;
use stonegauge::table::{Layout, MAX_FILE_BYTES, Table};

use crate::{files, print};

#[derive(clap::Args)]
#[command(next_help_heading = "Reading the file (each is worked out unless given)")]
pub struct Reading {
    /// The sheet, by name or by number
    #[arg(long, requires = "input")]
    sheet: Option<String>,
    /// The number of the row that holds the names, or 0 for none
    #[arg(long, value_name = "N", requires = "input")]
    header_row: Option<usize>,
    /// Whether each sample is a column
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true", requires = "input")]
    transposed: Option<bool>,
    /// What stands between cells: one character, or "tab"
    #[arg(long, value_name = "CHAR", value_parser = separator, requires = "input")]
    separator: Option<char>,
    /// The decimal mark: "point" or "comma"
    #[arg(long, value_name = "MARK", value_parser = decimal_mark, requires = "input")]
    decimal: Option<DecimalMark>,
    /// The encoding of a text file, such as windows-1254
    #[arg(long, value_name = "NAME", requires = "input")]
    encoding: Option<String>,
}

fn separator(text: &str) -> Result<char, &'static str> {
    if matches!(text, "tab" | "\\t") {
        Ok('\t')
    } else {
        text.parse().map_err(|_| "give one character, or \"tab\"")
    }
}

fn decimal_mark(text: &str) -> Result<DecimalMark, &'static str> {
    match text {
        "point" | "." => Ok(DecimalMark::Point),
        "comma" | "," => Ok(DecimalMark::Comma),
        _ => Err("give \"point\" or \"comma\""),
    }
}

impl Reading {
    /// Reads the table, and says on standard error how it was understood.
    pub fn read(&self, path: &Path, expected: Vec<String>) -> Result<Table> {
        let layout = Layout {
            sheet: self.sheet.clone(),
            header: self.header_row,
            transposed: self.transposed,
            separator: self.separator,
            decimal: self.decimal,
            encoding: self.encoding.clone(),
            expected,
        };
        let bytes = files::read(path, MAX_FILE_BYTES)?;
        let table = quietly(|| Table::read(&bytes, &layout))
            .with_context(|| format!("cannot use {}", path.display()))?;
        tell(&table.report());
        Ok(table)
    }
}

/// A panic over a damaged workbook comes back as an error, and need not be printed too. Any other is.
fn quietly<T>(read: impl FnOnce() -> T + UnwindSafe) -> T {
    let report = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(read);
    panic::set_hook(report);
    result.unwrap_or_else(|_| panic!("the reader of tables has failed"))
}

pub fn tell(lines: &[String]) {
    lines.iter().for_each(|line| eprintln!("{}", print::printable(line).replace('\n', " ")));
}
