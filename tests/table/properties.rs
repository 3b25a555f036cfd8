//! Seeded properties. `PROPTEST_CASES` makes a longer run of them, which serves as fuzzing.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use stonegauge::quantity::unit::{Unit, convert};
use stonegauge::quantity::{DecimalMark, Written};
use stonegauge::table::{Batch, Export, ExportFormat, Layout, Table, split_unit};

use crate::made::xlsx_with;
use crate::support::{CLEAN, QUICK, calculator, mapping, read, texts};
use crate::workbooks::WORKBOOKS;

const PIECES: &str = "0|1|25|020|.|,|;|\t|\n|\r|\"|'| |-|+|e|E|<|>|=|%|/|(|)|[|]|_|*|±|–|٣|０|²|³|İ|ß|\u{301}|\u{feff}|\0|\
    kg|m|cm|s|MPa|in|wt|p|density|ucs|SiO2|FeO|unit|Mean|sep=|n.d.|NA|LA|rock|bohme";

/// Text made of what the parsers look for, with any other letter now and then.
fn tricky(pieces: usize) -> impl Strategy<Value = String> {
    let piece = prop_oneof![15 => select(PIECES.split('|').collect::<Vec<_>>()).prop_map(String::from), 1 => any::<char>().prop_map(String::from)];
    prop::collection::vec(piece, 0..pieces).prop_map(|pieces| pieces.concat())
}

/// Whatever can be read gives one finite or refused answer, and one exported line, for each row.
fn go_through(bytes: &[u8], layout: &Layout) {
    let Ok(table) = Table::read(bytes, layout) else { return };
    for column in 0..table.columns().len() {
        let numbers = table.numbers(column);
        assert!(
            numbers.values.len() == table.height() && numbers.values.iter().all(|value| !value.is_infinite())
        );
    }
    let mapping = mapping(&table, "bohme");
    let batch = Batch::new(&table, calculator("bohme"), &mapping);
    assert!(!mapping.report(&table, calculator("bohme").model()).is_empty() || table.columns().is_empty());
    let mut export = Export::new(&batch, &QUICK, ExportFormat::Csv { byte_order_mark: false }).unwrap();
    for row in 0..table.height() {
        let outcome = batch.outcome(row, &QUICK);
        assert!(outcome.answer.estimate.map_or(!outcome.answer.notes.is_empty(), f64::is_finite));
        assert!(batch.values(row).len() <= mapping.feeds.len());
        export.push(&table, row, &outcome).unwrap();
    }
    let bytes = export.finish().unwrap();
    let separator = table.source().separator.unwrap_or(',');
    let lines = csv::ReaderBuilder::new()
        .delimiter(separator as u8)
        .flexible(true)
        .from_reader(&bytes[..])
        .into_records();
    assert!(table.source().separator.is_none() || lines.count() == table.height());
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    /// A leading space sends the text the long way.
    #[test]
    fn bare_numbers_are_read_as_any_others(text in "[0-9]{0,9}[.,]?[0-9]{0,9}|[0-9]{1,4}[.,][0-9]{3}|[0-9.,]{0,8}") {
        prop_assert_eq!(Written::parse(&text), Written::parse(&format!(" {text}")));
    }

    #[test]
    fn any_value_is_finite_or_refused(texts in prop::collection::vec(tricky(7), 40)) {
        for text in texts {
            if let Ok(Written::Number(number) | Written::Below(Some(number))) = Written::parse(&text) {
                prop_assert!(number.value.is_finite() && number.as_thousands.is_none_or(f64::is_finite));
            }
        }
    }

    #[test]
    fn any_header_has_a_known_unit_or_none(headers in prop::collection::vec(tricky(9), 20)) {
        for header in headers {
            let (name, unit) = split_unit(&header);
            prop_assert!(unit.is_empty() || (Unit::find(unit).is_some() && !name.is_empty()));
        }
    }

    #[test]
    fn a_number_is_read_back_however_it_is_grouped(whole in 0..100_000_000_u64, fraction in "[0-9]{1,4}", group in select(&["", " ", "\u{202f}", "'", "!"][..]), comma: bool) {
        let digits: Vec<u8> = whole.to_string().into();
        let groups: Vec<&str> = digits.rchunks(3).rev().map(|group| str::from_utf8(group).unwrap()).collect();
        let (mark, point, other) = if comma { (DecimalMark::Comma, ",", ".") } else { (DecimalMark::Point, ".", ",") };
        let text = format!("{}{point}{fraction}", groups.join(&group.replace('!', other)));
        let Ok(Written::Number(number)) = Written::parse(&text) else { panic!("{text} is refused") };
        prop_assert_eq!(number.settled(mark), format!("{whole}.{fraction}").parse::<f64>().unwrap());
    }

    #[test]
    fn a_conversion_undoes_itself(value in 1e-3..1e6, from in select(&["g/cm³", "km/s", "MPa", "%", "mm"][..]), to: Index) {
        let relatives: Vec<&Unit> = Unit::find(from).unwrap().relatives().collect();
        let to = to.get(&relatives).symbol;
        let back = convert(convert(value, from, to).unwrap(), to, from).unwrap();
        prop_assert!((back / value - 1.0).abs() < 1e-14);
    }

    #[test]
    fn names_and_numbers_survive_any_dialect(
        rows in prop::collection::vec(("S[a-z,;\"\t çİ]{0,6}[0-9]", 1..99_999_u32, -999..999_i32), 1..12),
        separator in select(&b",;\t"[..]),
        comma: bool,
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["id", "first", "second"]).unwrap();
        let values: Vec<[f64; 2]> = rows.iter().map(|row| [f64::from(row.1) / 100.0, f64::from(row.2) / 10.0]).collect();
        for (row, values) in rows.iter().zip(&values) {
            let [first, second] = values.map(|value| value.to_string().replace('.', if comma { "," } else { "." }));
            writer.write_record([&row.0, &first, &second]).unwrap();
        }
        let table = read(writer.into_inner().unwrap());
        prop_assert_eq!(texts(&table, 0), rows.iter().map(|row| &row.0).collect::<Vec<_>>());
        for column in 0..2 {
            prop_assert_eq!(table.numbers(column + 1).values, values.iter().map(|row| row[column]).collect::<Vec<_>>());
        }
    }

    #[test]
    fn any_text_goes_through(text in tricky(60), at: Index, transposed: Option<bool>, header in prop::option::weighted(0.2, 0..4_usize)) {
        let layout = Layout { transposed, header, ..Layout::default() };
        let (before, after) = CLEAN.split_at(at.index(CLEAN.len()));
        go_through(text.as_bytes(), &layout);
        go_through([before, &text, after].concat().as_bytes(), &layout);
    }

    #[test]
    fn a_damaged_workbook_goes_through(workbook in select(&WORKBOOKS[..]), changes in prop::collection::vec(any::<(Index, u8)>(), 1..6)) {
        let mut bytes = workbook.to_vec();
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        go_through(&bytes, &Layout::default());
    }

    #[test]
    fn a_damaged_part_of_a_workbook_goes_through(part in select(&["xl/worksheets/sheet2.xml", "xl/styles.xml", "xl/workbook.xml"][..]), at: Index, text in tricky(3)) {
        let change = |xml: &str| {
            let quotes: Vec<usize> = xml.match_indices(['"', '>']).map(|(at, _)| at + 1).collect();
            let (before, after) = xml.split_at(*at.get(&quotes));
            [before, &text, after].concat()
        };
        go_through(&xlsx_with(part, change), &Layout::default());
    }
}
