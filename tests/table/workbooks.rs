//! The workbooks in `files/` were written by LibreOffice.

use rust_xlsxwriter::{ExcelDateTime, Format, Workbook};
use stonegauge::table::{Kind, Layout, Table, TableError, expected_names};

use crate::made::{ods, record, shared_texts, text_cell, xls};
use crate::support::{assert_clean, calculator, failure, notes, outcomes, read, texts};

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

#[test]
fn an_ods_cell_means_what_it_shows_without_its_comment() {
    let cell = |kind: &str, value: f64, shown: &str| {
        format!(
            r#"<table:table-cell {kind} office:value="{value}"><office:annotation><text:p>9</text:p></office:annotation><text:p>{shown}</text:p></table:table-cell>"#
        )
    };
    let number = r#"office:value-type="float""#;
    let cells = [
        cell(number, 7.0, "007"),
        cell(number, 14500.4, "14,500<text:s/>psi"),
        cell(&format!(r#"{number} calcext:value-type="error""#), 0.0, "#DIV/0!"),
        cell(r#"office:value-type="string""#, 0.0, "&lt;<text:span>0</text:span>&#46;5"),
    ];
    let table = read(ods(&format!(
        r#"<table:table table:name="A"><table:table-row>{}</table:table-row></table:table>"#,
        cells.concat()
    )));
    assert_eq!([0, 1, 2, 3].map(|at| table.cell(0, at).text), ["007", "14500.4 psi", "#DIV/0!", "<0.5"]);
}

#[test]
fn damage_to_an_xls_is_refused_only_where_it_touches_the_values() {
    let with = |last: Vec<u8>| {
        xls(&shared_texts(&["ucs", "100"]), &[text_cell(0, 0, 0), text_cell(1, 0, 1), last].concat())
    };
    let nine_merged_ranges = record(0x00e5, &[9, 0]);
    assert_eq!(texts(&read(with(nine_merged_ranges)), 0), ["100"]);
    assert!(failure(with(text_cell(2, 0, 7))).to_string().contains("the text of a cell is missing"));
    assert!(failure(with(vec![3, 2, 255, 255])).to_string().contains("a sheet is cut short"));
    assert_eq!(failure(xls(&record(0x002f, &[0; 6]), &[])), TableError::Password);
}

#[test]
fn the_sheet_is_the_one_that_fits_the_calculator() {
    let mut workbook = Workbook::new();
    for names in [&["SiO2", "Al2O3", "CaO", "MgO"][..], &["Rohdichte", "Druckfestigkeit"]] {
        let sheet = workbook.add_worksheet().write_row(0, 0, names.iter().copied()).unwrap();
        sheet.write_row(1, 0, vec![2.5; names.len()]).unwrap();
    }
    let bytes = workbook.save_to_buffer().unwrap();
    for (id, sheet) in [("psv", "Sheet1"), ("bohme", "Sheet2")] {
        let layout = Layout { expected: expected_names(calculator(id).model()), ..Layout::default() };
        assert_eq!(Table::read(&bytes, &layout).unwrap().source().sheet.as_deref(), Some(sheet));
    }
}

#[test]
fn a_formula_that_was_never_calculated_is_no_zero() {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().write_row(0, 0, ["density", "absorption"]).unwrap();
    sheet.write_row(1, 0, [2.6, 0.0]).unwrap().write(2, 0, 2.6).unwrap().write_formula(2, 1, "=1+1").unwrap();
    let table = read(workbook.save_to_buffer().unwrap());
    assert_eq!(texts(&table, 1), ["0", "#NOT CALCULATED"]);
    assert_eq!(outcomes(&table, "bohme")[1].answer.estimate, None);
}
