//! Small files that would unpack to huge tables, and large ones, are refused.

use rust_xlsxwriter::Workbook;
use stonegauge::table::{MAX_COLUMNS, MAX_FILE_BYTES, MAX_ROWS, MAX_SHEETS, MAX_UNPACKED_BYTES, TableError};

use crate::made::{ods, record, shared_texts, text_cell, xls, xlsx_with, zipped};
use crate::support::{failure, read};

fn repeated(rows: usize, columns: usize, text: &str) -> String {
    format!(
        r#"<table:table table:name="A"><table:table-row table:number-rows-repeated="{rows}"><table:table-cell table:number-columns-repeated="{columns}" office:value-type="string"><text:p>{text}</text:p></table:table-cell></table:table-row></table:table>"#
    )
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
        failure(zipped(&[("content.xml", vec![0; MAX_UNPACKED_BYTES + 1])])),
        TableError::UnpacksTooLarge
    );
}

#[test]
fn an_ods_is_refused_as_its_repeats_pass_a_limit() {
    assert_eq!(read(ods(&repeated(3, 2, "1"))).height(), 3);
    assert_eq!(failure(ods(&repeated(1_000_000, 16_000, "1"))), TableError::TooManyCells);
    assert_eq!(failure(ods(&repeated(1000, 1000, &"x".repeat(1000)))), TableError::UnpacksTooLarge);
    assert_eq!(failure(ods(&repeated(usize::MAX, usize::MAX, ""))), TableError::Empty);
    assert_eq!(failure(ods(&repeated(1, 1, "1").repeat(MAX_SHEETS + 1))), TableError::TooManySheets);
}

#[test]
fn an_xls_is_refused_before_its_shared_texts_are_copied() {
    let texts = shared_texts(&["ucs", &"é".repeat(30_000), "100"]);
    let column = |text: u32| -> Vec<u8> {
        (0..60_000).flat_map(|row| text_cell(row, 0, if row == 0 { 0 } else { text })).collect()
    };
    assert_eq!(read(xls(&texts, &column(2))).height(), 59_999);
    assert_eq!(failure(xls(&texts, &column(1))), TableError::UnpacksTooLarge);

    let corners = [text_cell(0, 0, 0), text_cell(u16::MAX, 255, 2)].concat();
    assert_eq!(failure(xls(&texts, &corners)), TableError::UnpacksTooLarge);
    let huge = record(0x0200, &[0, 0, 0, 0, 255, 255, 255, 255, 0, 0, 255, 255, 0, 0]);
    assert_eq!(read(xls(&texts, &[huge, text_cell(0, 0, 0), text_cell(1, 0, 2)].concat())).height(), 1);
}

#[test]
fn an_xlsx_is_refused_before_its_styles_are_copied() {
    let (name, styles) = ("x".repeat(100_000), r#"<xf fontId="0"/>"#.repeat(100_000));
    let part = format!(
        r#"<styleSheet><fonts><font><name val="{name}"/></font></fonts><cellXfs>{styles}</cellXfs></styleSheet>"#
    );
    assert_eq!(failure(xlsx_with("xl/styles.xml", |_| part.clone())), TableError::UnpacksTooLarge);
}

#[test]
fn a_stray_cell_in_the_far_corner_costs_nothing() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write(0, 0, "ucs").unwrap().write(1, 0, 100).unwrap().write(1_048_575, 16_383, "x").unwrap();
    let table = read(workbook.save_to_buffer().unwrap());
    assert_eq!((table.height(), table.columns().len()), (1, 1));
}
