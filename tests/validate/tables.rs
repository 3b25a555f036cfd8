//! Tables as people bring them.

use stonegauge::learn::Unwatched;
use stonegauge::train::{self, Cell, Column, Columns, Grouping, Report, Settings, TrainError};

use crate::support::{columns, recipe, simulate};

const ROWS: usize = 40;

fn clean(rows: usize) -> Columns {
    columns(&simulate(rows, 2, 1, |row, noise| 5.0 + 3.0 * row[0] + 0.2 * noise))
}

fn with(extra: impl IntoIterator<Item = Column>) -> Columns {
    let mut table = clean(ROWS);
    table.columns.extend(extra);
    table
}

fn numbers(name: &str, value: impl Fn(f64) -> f64) -> Column {
    Column::of_numbers(name, (0..ROWS).map(|row| value(row as f64)))
}

fn words(name: &str, word: impl Fn(usize) -> String) -> Column {
    Column::new(name, (0..ROWS).map(|row| Cell::Text(word(row))))
}

fn report(table: &Columns, settings: &Settings) -> Result<Report, TrainError> {
    train::compare(table, settings, &[recipe("linear")], &Unwatched)
}

fn naming(inputs: &[&str]) -> Settings {
    Settings { inputs: inputs.iter().map(|&name| name.into()).collect(), ..Settings::new("y") }
}

#[track_caller]
fn assert_refused(table: &Columns, settings: &Settings, expected: &str) {
    let message = report(table, settings).unwrap_err().to_string();
    assert!(message.contains(expected), "{message}");
}

#[test]
fn columns_that_cannot_serve_are_left_out_and_listed() {
    let table = with([
        words("Rock", |row| format!("basalt {row}")),
        numbers("Blank", |_| f64::NAN),
        numbers("Lfd", |row| 101.0 + row * 7.0 % 40.0),
        numbers("Sample ID", |row| 5000.0 + 37.0 * row),
        numbers("Cycles", |_| 500.0),
        numbers("Modulus", |row| if row < 9.0 { row.sqrt() } else { f64::NAN }),
        numbers("Rebound number", |row| 30.0 + row % 11.0),
    ]);
    let report = report(&table, &Settings::new("y")).unwrap();
    assert_eq!(report.features, ["x0", "x1", "Rebound number"]);
    let listed: Vec<String> =
        report.remedies.iter().map(|one| format!("{} {:?}", one.code, one.columns)).collect();
    let expected = [
        r#"text-column ["Rock"]"#,
        r#"empty-column ["Blank"]"#,
        r#"row-number ["Lfd", "Sample ID"]"#,
        r#"constant-column ["Cycles"]"#,
        r#"sparse-column ["Modulus"]"#,
    ];
    assert_eq!(listed, expected);
    assert_eq!(report.rows.len(), ROWS);
}

#[test]
fn rows_with_gaps_or_unusable_cells_are_left_out_and_copies_are_kept() {
    let mut table = clean(ROWS);
    table.row_numbers = (5..5 + ROWS).collect();
    table.columns[2].cells[0] = Cell::Gap;
    table.columns[0].cells[1] = Cell::Gap;
    table.columns[1].cells[2] = Cell::Text("4–7".into());
    table.columns[1].cells[3] = Cell::Number(f64::INFINITY);
    table.columns.iter_mut().for_each(|column| column.cells[9] = column.cells[8].clone());
    let report = report(&table, &Settings::new("y")).unwrap();
    let listed: Vec<(&str, &[usize])> = report.remedies.iter().map(|one| (one.code, &one.rows[..])).collect();
    assert_eq!(
        listed,
        [("gaps", &[5][..]), ("gaps", &[6]), ("unusable-cells", &[7, 8]), ("duplicate-rows", &[14])]
    );
    assert!(report.remedies[2].message.contains("“4–7”"));
    assert_eq!(report.rows, (9..5 + ROWS).collect::<Vec<_>>());
}

#[test]
fn a_named_input_is_used_unless_it_is_constant_and_a_copy_of_the_target_is_pointed_out() {
    let mut table = with([numbers("No", |row| row), numbers("Cycles", |_| 500.0)]);
    let in_psi = table.columns[2].cells.iter().map(|cell| 145.0 * cell.number().unwrap());
    table.columns.push(Column::of_numbers("psi", in_psi.collect::<Vec<_>>()));
    let report = report(&table, &naming(&["X1", "no", "Cycles", "psi"])).unwrap();
    assert_eq!(report.features, ["x1", "No", "psi"]);
    assert_eq!(
        report.remedies.iter().map(|one| one.code).collect::<Vec<_>>(),
        ["constant-column", "copy-of-target"]
    );
}

#[test]
fn the_target_in_another_form_is_no_input_by_default_and_a_close_test_is() {
    let y = |row: f64| clean(ROWS).columns[2].cells[row as usize].number().unwrap();
    let table = with([
        numbers("psi", |row| (145.0 * y(row)).round()),
        numbers("with a slip", |row| if row == 7.0 { 14.5 * y(row) } else { 145.0 * y(row) }),
        numbers("inverse", |row| 1.0 / y(row)),
        numbers("close", |row| y(row) + 0.15 * (row * row).sin()),
    ]);
    let report = report(&table, &Settings::new("y")).unwrap();
    assert_eq!(report.features, ["x0", "x1", "close"]);
    assert_eq!(report.remedies[0].columns, ["psi", "with a slip", "inverse"]);
}

#[test]
fn one_test_in_two_units_is_one_input() {
    let strength = |row: f64| 80.0 + 50.0 * row.sin();
    let table = with([
        numbers("psi", |row| if row == 3.0 { f64::NAN } else { (145.04 * strength(row)).round() }),
        numbers("MPa", |row| (10.0 * strength(row)).round() / 10.0),
        numbers("Squared", |row| strength(row).powi(2)),
    ]);
    assert_eq!(report(&table, &Settings::new("y")).unwrap().features, ["x0", "x1", "MPa", "Squared"]);
}

#[test]
fn a_source_column_that_cannot_be_held_out_is_pointed_out() {
    let codes = |sources: usize| {
        let report =
            report(&with([words("Quarry", |row| format!("Q{}", row % sources))]), &Settings::new("y"));
        report.unwrap().remedies.iter().map(|one| one.code).collect::<Vec<_>>()
    };
    assert_eq!(codes(2), ["few-sources", "text-column"]);
    assert_eq!(codes(ROWS), ["text-column"]);
}

#[test]
fn where_and_when_a_sample_was_taken_is_no_input_by_default() {
    let aside = ["Depth (m)", "specimen_depth_m", "sample_top_m", "SampleDepth_mMD", "Date of test", "Year"];
    let tests = ["Cutting depth", "Depth of cut", "Top size", "Age"];
    let column = |(at, name): (usize, &&str)| numbers(name, |row| (row * (at + 2) as f64).sin());
    let table = with(aside.iter().chain(&tests).enumerate().map(column));
    let found = report(&table, &Settings::new("y")).unwrap();
    assert!(found.features[2..] == tests && found.remedies[0].columns == aside, "{:?}", found.remedies);
    assert_eq!(report(&table, &naming(&["Year"])).unwrap().features, ["Year"]);
}

#[test]
fn a_value_far_from_all_others_is_left_out_unless_its_column_has_a_long_tail() {
    let mut table = with([numbers("Permeability", |row| if row == 0.0 { 1e5 } else { 1.26_f64.powf(row) })]);
    table.columns[1].cells[6] = Cell::Number(-999.0);
    table.columns[2].cells[8] = Cell::Number(65.0);
    let report = report(&table, &Settings::new("y")).unwrap();
    let listed: Vec<(&str, &[usize])> = report.remedies.iter().map(|one| (one.code, &one.rows[..])).collect();
    assert_eq!(listed, [("stray-value", &[7][..]), ("stray-value", &[9])]);
    assert!(report.rows.len() == ROWS - 2 && report.learners[0].scores.pooled.rmse < 0.5);
}

#[test]
fn a_table_that_cannot_be_trained_on_is_refused_with_the_cause() {
    let plain = Settings::new("y");
    assert_refused(&clean(7), &plain, "at least 10 different complete rows, and the table has 7: add 3 more");
    assert_refused(&columns(&simulate(4, 2, 1, |_, y| y).select(&[0, 1, 2, 3].repeat(9))), &plain, "has 4");
    assert_refused(&columns(&simulate(ROWS, 2, 1, |_, _| 0.1)), &plain, "“y” is the same in every row");
    assert_refused(&columns(&simulate(12, 101, 1, |_, y| y)), &plain, "at most 100");
    assert_refused(&Columns::default(), &plain, "there is no column “y”");
    assert_refused(&clean(ROWS), &Settings::new("ucs"), "The table has “x0”, “x1” and “y”");
    assert_refused(&clean(ROWS), &naming(&["x0", "y"]), "“y” is named twice");
    assert_refused(&with([numbers("x0", f64::sqrt)]), &plain, "columns 1 and 4 are both called “x0”");
    assert_refused(
        &with([Column::of_numbers("short", [1.0])]),
        &plain,
        "“short” does not have as many cells",
    );

    let table = with([
        words("Rock", |_| "basalt".into()),
        numbers("k", |_| 1.0),
        numbers("rare", |row| (3.0 - row).sqrt()),
    ]);
    assert_refused(&table, &Settings::new("Rock"), "“Rock” does not hold numbers");
    assert_refused(&table, &naming(&["Rock"]), "“Rock” does not hold numbers");
    assert_refused(&table, &naming(&["k"]), "no column can serve as an input. Left out as constant: “k”");
    assert_refused(&table, &naming(&["x0", "rare"]), "36 rows left out for a gap in “rare”");
    assert_refused(
        &table,
        &Settings { grouping: Grouping::Column("rock".into()), ..plain },
        "only one source",
    );
}

#[test]
fn a_source_column_is_found_by_its_heading_unless_the_caller_says_otherwise() {
    let table = with([
        words("DataSource", |row| format!("paper {}", row % 3)),
        words("Hole_ID", |row| format!("H{}", row % 8)),
        numbers("Quarry no", |row| row % 5.0),
        numbers("Hole depth", |row| 1.5 * (row % 4.0)),
    ]);
    let source = |grouping: Grouping| {
        let report = report(&table, &Settings { grouping, ..Settings::new("y") }).unwrap();
        assert_eq!(report.features, ["x0", "x1"]);
        assert_eq!(report.learners[0].on_random_splits.is_some(), report.source.is_some());
        report.source.map(|source| (source.column, source.count))
    };
    assert_eq!(source(Grouping::Detect), Some(("Quarry no".into(), 5)));
    assert_eq!(source(Grouping::Column("hole_id".into())), Some(("Hole_ID".into(), 8)));
    assert_eq!(source(Grouping::None), None);
}

#[test]
fn a_far_value_stays_if_something_vouches_for_it() {
    let left_out = |changes: &[(usize, usize, f64)], keep_extremes: bool| -> usize {
        let mut table = clean(ROWS);
        changes
            .iter()
            .for_each(|&(column, row, value)| table.columns[column].cells[row] = Cell::Number(value));
        ROWS - report(&table, &Settings { keep_extremes, ..Settings::new("y") }).unwrap().rows.len()
    };
    assert_eq!(left_out(&[(2, 3, 60.0)], false), 1);
    assert_eq!(left_out(&[(2, 3, 60.0)], true), 0);
    // Another kind of stone, and specimens of one great age.
    assert_eq!(left_out(&[(2, 3, 60.0), (0, 3, 18.0)], false), 0);
    assert_eq!(left_out(&[(1, 3, 365.0), (1, 4, 365.0), (1, 5, 365.0)], false), 0);
    // Codes vouch for nothing.
    assert_eq!(left_out(&[(1, 3, 999.0), (1, 4, 999.0), (1, 5, 999.0), (2, 5, 999.0)], false), 3);
    assert_eq!(left_out(&[(2, 3, -9999.0), (2, 4, -999.0), (2, 5, -99.0)], false), 3);
}

#[test]
fn different_whole_numbers_in_no_order_are_a_test_and_no_numbering() {
    let hardness = numbers("hardness", |row| 40.0 + (row * 17.0) % 43.0);
    let report = report(&with([hardness]), &Settings::new("y")).unwrap();
    assert!(report.remedies.iter().all(|remedy| remedy.code != "row-number"), "{:?}", report.remedies);
}
