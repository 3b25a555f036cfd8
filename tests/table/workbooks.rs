//! The workbooks in `files/` were written by LibreOffice.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use stonegauge::table::{Kind, Layout, Table, TableError};

use crate::support::{assert_clean, failure, notes, outcomes, read, texts};

pub const WORKBOOKS: [&[u8]; 3] = [
    include_bytes!("files/laboratory.xlsx"),
    include_bytes!("files/laboratory.xls"),
    include_bytes!("files/laboratory.ods"),
];

#[test]
fn each_format_gives_the_same_as_a_clean_csv() {
    for bytes in WORKBOOKS {
        let table = read(bytes);
        assert_clean(&table);
        assert_eq!(table.source().sheet.as_deref(), Some("Ergebnisse"));
        assert_eq!(texts(&table, 0), ["007", "=A1", "Çatalca"]);
        assert_eq!((table.cell(0, 1).text, table.cell(0, 1).kind), ("2024-05-02", Kind::Date));
        assert_eq!(texts(&table, 3), ["0.5%", "1.8%", "0.7%"]);
        let places: Vec<&str> = table.skipped().iter().map(|skipped| skipped.place.as_str()).collect();
        assert_eq!(places, ["sheet “Deckblatt”", "row 1", "row 2", "row 8"]);
    }
}

#[test]
fn a_sheet_is_chosen_by_name_or_number() {
    let sheet =
        |name: &str| Table::read(WORKBOOKS[0], &Layout { sheet: Some(name.into()), ..Layout::default() });
    assert_clean(&sheet("2").unwrap());
    assert_eq!(sheet("deckblatt").unwrap().source().sheet.as_deref(), Some("Deckblatt"));
    assert!(sheet("3").unwrap_err().to_string().contains("“Deckblatt” and “Ergebnisse”"));
}

#[test]
fn a_number_means_what_its_format_shows() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet();
    sheet.write_row(0, 0, ["sample", "absorption", "ucs", "density"]).unwrap();
    let format = |code: &str| Format::new().set_num_format(code);
    for (row, column, value, code) in [
        (1, 0, 7.0, "000"),
        (1, 1, 0.5, "0.0\"%\""),
        (1, 2, 14500.0, "#,##0 \"psi\""),
        (2, 1, 0.005, "0.00%"),
    ] {
        sheet.write_number_with_format(row, column, value, &format(code)).unwrap();
    }
    sheet
        .write_datetime_with_format(2, 3, ExcelDateTime::from_ymd(1965, 2, 1).unwrap(), &format("mmm yy"))
        .unwrap();
    let table = read(workbook.save_to_buffer().unwrap());
    assert_eq!([0, 1, 2].map(|column| table.cell(0, column).text), ["007", "0.5 %", "14500 psi"]);
    assert_eq!(table.numbers(1).values, [0.5, 0.5]);
    assert!(notes(&outcomes(&table, "bohme")[1]).contains("is a date"));
}

#[test]
fn a_workbook_cut_short_is_called_damaged() {
    for bytes in WORKBOOKS {
        assert!(matches!(failure(&bytes[..bytes.len() / 2]), TableError::Damaged(_)));
    }
}
