//! What comes out, read back by calamine and the csv crate.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};
use stonegauge::calculator::{Calculator, Options, builtin};
use stonegauge::model::Role;
use stonegauge::table::{Batch, Export, ExportFormat, Feed, Table, template};

use crate::support::{CLEAN, assert_clean, calculator, mapping, outcomes, read, texts};
use crate::workbooks::WORKBOOKS;

const CSV: ExportFormat = ExportFormat::Csv { byte_order_mark: false };
const NAMES: [&str; 9] =
    ["3A-1", "10/14", "007", "1.10", "Çatalca", "=A1", "<b>x</b>", "@SUM(A1)", "-1+cmd|' /C x'!A0"];

fn export(table: &Table, id: &str, format: ExportFormat) -> Vec<u8> {
    let (mapping, options) = (mapping(table, id), Options::default());
    let batch = Batch::new(table, calculator(id), &mapping);
    let mut export = Export::new(&batch, &options, format).unwrap();
    (0..table.height()).for_each(|row| export.push(table, row, &batch.outcome(row, &options)).unwrap());
    export.finish().unwrap()
}

fn records(bytes: &[u8], separator: u8) -> Vec<Vec<String>> {
    let reader = csv::ReaderBuilder::new().delimiter(separator).has_headers(false).from_reader(bytes);
    reader.into_deserialize().map(Result::unwrap).collect()
}

fn cells(bytes: &[u8]) -> Vec<Vec<Data>> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).unwrap();
    assert_eq!(workbook.worksheet_formula("Samples").unwrap().used_cells().count(), 0);
    workbook.worksheet_range("Samples").unwrap().rows().map(<[Data]>::to_vec).collect()
}

fn named() -> Table {
    read(format!("sample,density,=cost\n{}", NAMES.map(|name| format!("{name},2.65,-1.5\n")).concat()))
}

#[test]
fn a_csv_keeps_its_columns_and_adds_the_results() {
    let table = read(format!("{CLEAN}D,-1,,\n"));
    let rows = records(&export(&table, "bohme", CSV), b',');
    let header = "sample,density,absorption,ucs,answer,estimate,low,high,unit,status,evidence,notes,baseline,\
        contribution density,contribution absorption,contribution ucs,model,model version";
    assert_eq!(rows[0].join(","), header);
    let number = |column: usize| rows[1][column].parse::<f64>().unwrap();
    assert_eq!(Some(number(5)), outcomes(&table, "bohme")[0].answer.estimate);
    assert!(((12..16).map(number).sum::<f64>() - number(5)).abs() < 1e-9);
    assert_eq!(rows[4][..11].join(","), "D,-1,,,,,,,cm³/50 cm²,refused,published");
    assert!(rows[1..].iter().all(|row| row[17] == calculator("bohme").file().hash()));
}

#[test]
fn a_csv_comes_back_in_its_own_dialect() {
    for (separator, mark) in [(";", ","), (";", "."), ("\t", ",")] {
        let table = read(CLEAN.replace(',', separator).replace('.', mark));
        let rows = records(&export(&table, "bohme", CSV), separator.as_bytes()[0]);
        assert_eq!(rows[1][1], format!("2{mark}65"));
        assert_eq!(
            rows[1][5],
            outcomes(&table, "bohme")[0].answer.estimate.unwrap().to_string().replace('.', mark)
        );
    }
}

#[test]
fn an_illustrative_model_leads_with_its_range() {
    let rows = records(&export(&read("density,absorption,la\n2.65,0.8,25\n"), "soundness", CSV), b',');
    assert_eq!(rows[0][3..10].join(","), "answer,low,high,estimate,unit,status,evidence");
    assert!(rows[1][3].contains("typical for such rock") && rows[1][9] == "illustrative");
}

#[test]
fn text_never_becomes_a_formula() {
    let bytes = export(&named(), "bohme", CSV);
    let rows = records(&bytes, b',');
    assert_eq!((rows[0][2].as_str(), rows[1][2].as_str()), ("'=cost", "-1.5"));
    assert!(rows.iter().all(|row| !row[0].starts_with(['=', '+', '-', '@'])));
    assert_eq!(texts(&read(bytes), 0), NAMES);
}

#[test]
fn in_a_workbook_text_stays_text_and_numbers_stay_numbers() {
    for (row, name) in cells(&export(&named(), "bohme", ExportFormat::Xlsx))[1..].iter().zip(NAMES) {
        assert_eq!(row[..3], [Data::String(name.into()), Data::Float(2.65), Data::Float(-1.5)]);
        assert!(matches!(row[4], Data::Float(_)));
    }
    let codes = cells(&export(&read("density,lot\n2.6,007\n2.7,12\n"), "bohme", ExportFormat::Xlsx));
    assert_eq!([&codes[1][1], &codes[2][1]], ["007", "12"].map(|code| Data::String(code.into())).each_ref());
    let again = cells(&export(&read(WORKBOOKS[0]), "bohme", ExportFormat::Xlsx));
    assert!(matches!(again[1][1], Data::DateTime(_)));
    assert_eq!((&again[1][3], &again[3][4]), (&Data::Float(0.005), &Data::Float(75.5)));
}

#[test]
fn an_export_can_be_read_again() {
    for format in [CSV, ExportFormat::Csv { byte_order_mark: true }, ExportFormat::Xlsx] {
        let again = read(export(&read(WORKBOOKS[2]), "bohme", format));
        assert_clean(&again);
        assert!(records(&export(&again, "bohme", CSV), b',')[0].contains(&"stonegauge estimate".into()));
    }
}

#[test]
fn a_filled_template_feeds_every_input() {
    for model in builtin::all().map(Calculator::model) {
        let header = String::from_utf8(template(calculator(&model.id), CSV).unwrap()).unwrap();
        let workbook = cells(&template(calculator(&model.id), ExportFormat::Xlsx).unwrap());
        assert_eq!(
            workbook[0],
            records(header.as_bytes(), b',')[0].iter().cloned().map(Data::String).collect::<Vec<_>>()
        );
        let table = read(format!("{header}{}\n", vec!["1"; workbook[0].len()].join(",")));
        let mapping = mapping(&table, &model.id);
        assert_eq!(
            (mapping.unused(&table), mapping.measured),
            (vec![0], Some(workbook[0].len() - 1)),
            "{header}"
        );
        let fed = |(input, feed): (&stonegauge::model::Input, &Feed)| {
            input.role == Role::Aside || *feed != Feed::Nothing
        };
        assert!(model.inputs.iter().zip(&mapping.feeds).all(fed));
    }
}
