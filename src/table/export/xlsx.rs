use rust_xlsxwriter::{ExcelDateTime, Format, FormatBorder, Workbook, Worksheet, XlsxError};

use super::Field;

/// In letters.
const COLUMN_WIDTHS: std::ops::RangeInclusive<usize> = 9..=60;
/// Excel holds no longer text in a cell.
const MAX_LETTERS: usize = 32_767;

pub(super) struct Writer {
    sheet: Worksheet,
    rows: u32,
    widths: Vec<usize>,
    /// For each count of decimals.
    fixed: Vec<Format>,
    percentage: Format,
    date: Format,
    moment: Format,
}

fn fitted(text: &str) -> &str {
    text.char_indices().nth(MAX_LETTERS).map_or(text, |(end, _)| &text[..end])
}

fn column(index: usize) -> Result<u16, XlsxError> {
    u16::try_from(index).map_err(|_| XlsxError::RowColumnLimitError)
}

impl Writer {
    pub fn new(headers: &[String]) -> Result<Self, XlsxError> {
        let mut sheet = Worksheet::new();
        sheet.set_name("Samples")?.set_freeze_panes(1, 0)?;
        let heading = Format::new().set_bold().set_border_bottom(FormatBorder::Thin);
        for (index, header) in headers.iter().enumerate() {
            sheet.write_string_with_format(0, column(index)?, fitted(header), &heading)?;
        }
        let format = |code: &str| Format::new().set_num_format(code);
        Ok(Self {
            sheet,
            rows: 1,
            // The filter's button covers the end of a header.
            widths: headers.iter().map(|header| header.chars().count() + 3).collect(),
            fixed: (0..=12).map(|decimals| format(&format!("{:.decimals$}", 0.0))).collect(),
            percentage: format("0.0##%"),
            date: format("yyyy-mm-dd"),
            moment: format("yyyy-mm-dd hh:mm:ss"),
        })
    }

    /// Keeps a spreadsheet from turning what is typed there, such as `007` or `10/14`, into a number or a date.
    pub fn keep_as_text(&mut self, column: u16) -> Result<(), XlsxError> {
        self.sheet.set_column_format(column, &Format::new().set_num_format("@")).map(drop)
    }

    pub fn push(&mut self, fields: &[Field]) -> Result<(), XlsxError> {
        for (index, &field) in fields.iter().enumerate() {
            let (sheet, row, column) = (&mut self.sheet, self.rows, column(index)?);
            if let Field::Text(text) | Field::Date(text) = field {
                self.widths[index] = self.widths[index].max(text.len() + 1);
            }
            match field {
                Field::Blank => continue,
                Field::Text(text) => sheet.write_string(row, column, fitted(text)),
                Field::Result(value, decimals) => {
                    sheet.write_number_with_format(row, column, value, &self.fixed[decimals.min(12)])
                }
                Field::Number(value, _) => sheet.write_number(row, column, value),
                Field::Percentage(value) => {
                    sheet.write_number_with_format(row, column, value / 100.0, &self.percentage)
                }
                Field::Date(text) => match ExcelDateTime::parse_from_str(text) {
                    Ok(moment) if text.contains('T') => {
                        sheet.write_datetime_with_format(row, column, moment, &self.moment)
                    }
                    Ok(date) => sheet.write_datetime_with_format(row, column, date, &self.date),
                    Err(_) => sheet.write_string(row, column, fitted(text)),
                },
            }?;
        }
        self.rows += 1;
        Ok(())
    }

    pub fn finish(mut self, about: &[Vec<String>]) -> Result<Vec<u8>, XlsxError> {
        for (index, width) in self.widths.iter().enumerate() {
            let width = *width.clamp(COLUMN_WIDTHS.start(), COLUMN_WIDTHS.end());
            self.sheet.set_column_width(column(index)?, width as f64)?;
        }
        if self.rows > 1 {
            self.sheet.autofilter(0, 0, self.rows - 1, column(self.widths.len() - 1)?)?;
        }
        let mut workbook = Workbook::new();
        workbook.push_worksheet(self.sheet);
        let rows = about.iter().map(|row| row.iter().map(|text| fitted(text)));
        workbook
            .add_worksheet()
            .set_name("About")?
            .write_row_matrix(0, 0, rows)?
            .set_column_range_width(0, 2, 32)?;
        workbook.save_to_buffer()
    }
}
