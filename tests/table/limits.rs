//! Small files that would unpack to huge tables, and large ones, are refused.

use std::io::{Cursor, Write};

use rust_xlsxwriter::Workbook;
use stonegauge::table::{MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, MAX_UNPACKED_BYTES, TableError};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{failure, read};

fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, SimpleFileOptions::DEFAULT.compression_level(Some(1))).unwrap();
        zip.write_all(content).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn ods(rows: usize, columns: usize, text: &str) -> Vec<u8> {
    let content = format!(
        r#"<table:table table:name="A"><table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="{columns}" office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
    );
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", kind), ("META-INF/manifest.xml", b""), ("content.xml", content.as_bytes())])
}

#[test]
fn a_text_file_is_refused_past_each_limit() {
    assert_eq!(failure(vec![b'1'; MAX_FILE_BYTES + 1]), TableError::TooLarge);
    assert_eq!(read(format!("ucs\n{}", "1\n".repeat(MAX_ROWS))).height(), MAX_ROWS);
    assert_eq!(failure(format!("ucs\n{}", "1\n".repeat(MAX_ROWS + 1))), TableError::TooManyRows);
    for columns in [MAX_COLUMNS + 1, 10 * MAX_COLUMNS] {
        assert_eq!(
            failure(format!("{}\n{}\n", "a,".repeat(columns), "1,".repeat(columns))),
            TableError::TooManyColumns
        );
    }
    assert_eq!(
        failure(format!("{}\n{}", "a,".repeat(1000), "1,1\n".repeat(20_000))),
        TableError::TooManyCells
    );
}

#[test]
fn a_workbook_is_refused_before_it_is_expanded() {
    assert_eq!(
        failure(zipped(&[("content.xml", &vec![0; MAX_UNPACKED_BYTES + 1])])),
        TableError::UnpacksTooLarge
    );
    assert_eq!(read(ods(3, 2, "1")).height(), 3);
    assert_eq!(failure(ods(1_000_000, 16_000, "1")), TableError::TooManyCells);
    assert_eq!(failure(ods(1000, 1000, &"x".repeat(1000))), TableError::UnpacksTooLarge);
}

#[test]
fn a_stray_cell_in_the_far_corner_costs_nothing() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "ucs").unwrap().write(1, 0, 100).unwrap().write(1_048_575, 16_383, "x").unwrap();
    let table = read(workbook.save_to_buffer().unwrap());
    assert_eq!((table.height(), table.columns().len()), (1, 1));
}
