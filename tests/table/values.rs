//! A column as numbers, and a row as a sample.

use stonegauge::calculator::{Entry, Status};
use stonegauge::quantity::DecimalMark;
use stonegauge::table::{Batch, Layout, Numbers, Table};

use crate::support::{QUICK, calculator, mapping, notes, outcomes, read};

fn column(header: &str, cells: &str) -> Numbers {
    let rows: String = cells.split('|').map(|cell| format!("S\t{cell}\n")).collect();
    read(format!("sample\t{header}\n{rows}")).numbers(1)
}

#[test]
fn the_rest_of_a_column_settles_a_doubtful_mark() {
    for (cells, expected) in [
        ("1.020|950,5", 1020.0),
        ("1,020|950.5", 1020.0),
        ("1.020|9.5", 1.02),
        ("1,020|0,875", 1.02),
        ("1.020|950|880", 1020.0),
        ("1,020|2|3", 1.02),
        ("1.020|1.1|0,9", 1.02),
        ("1,020|1,234,567|900", 1020.0),
    ] {
        assert_eq!(column("ucs", cells).values[0], expected, "{cells}");
    }
    assert_eq!(read("a;b\n1.020;2,5\n1.150;2,6\n").numbers(0).values, [1020.0, 1150.0]);
    assert_eq!(read("a,b\n1.020,2.500\n1.150,2.600\n").numbers(0).values, [1.02, 1.15]);
}

#[test]
fn a_doubt_that_nothing_settles_names_both_readings() {
    for cells in ["1.020", "1,020|1,150", "1,020|1,150|1.1"] {
        let numbers = column("ucs", cells);
        assert!(
            numbers.values[0].is_nan() && numbers.unreadable[0].message.contains("1.02 or 1020"),
            "{cells}"
        );
    }
    let lone = &outcomes(&read("density,ucs\n2.65,1.020\n"), "bohme")[0];
    assert!(lone.answer.status == Status::Refused && notes(lone).contains("1020"), "{}", notes(lone));
    let told = Layout { decimal: Some(DecimalMark::Comma), ..Layout::default() };
    assert_eq!(Table::read(b"ucs\n1.020\n", &told).unwrap().numbers(0).values, [1020.0]);
}

#[test]
fn mixed_units_are_converted_or_named() {
    let unstated = column("dry_density", "2.65|2710|2.6");
    assert_eq!((unstated.values, unstated.unit.as_str()), (vec![2.65, 2.71, 2.6], "g/cm³"));
    assert!(unstated.notes[0].contains("1 value in kg/m³ converted"));
    assert_eq!(column("Vp", "5200|4.9|6100").values, [5200.0, 4900.0, 6100.0]);

    let stated = column("density (kg/m3)", "2650|2.71|2.6 g/cm3");
    assert_eq!([stated.values[0], stated.values[2]], [2650.0, 2600.0]);
    assert!(stated.unreadable[0].message.contains("may be in g/cm³"));
    assert!(column("x", "5 MPa|5000 kPa|7").unreadable[0].message.contains("no unit"));
    assert!(column("x (MPa)", "5|7 mm").unreadable[0].message.contains("does not convert"));
}

#[test]
fn a_column_of_units_applies_row_by_row() {
    let table =
        read("ucs,ucs_unit,depth,unit\n100,MPa,3,Jurassic\n90000,kPa,4,Triassic\n80,MN/m2,5,Triassic\n");
    assert_eq!(table.numbers(0).values, [100.0, 90.0, 80.0]);
    assert_eq!(table.numbers(2).unit, "");
    assert_eq!(outcomes(&table, "bohme")[1].answer.inputs[0].value, 90.0);
}

#[test]
fn gaps_are_nan_and_unreadable_cells_are_named() {
    let numbers = column("UCS", "1|-|NA|n.a.||4–7|1e999|NaN|LA25|3A|<5|2");
    assert_eq!(numbers.values.iter().filter(|value| !value.is_nan()).count(), 2);
    assert_eq!(numbers.unreadable.iter().map(|cell| cell.row).collect::<Vec<_>>(), [5, 6, 7, 8, 9, 10]);
    assert_eq!(
        numbers.unreadable[0].message,
        "Row 7, column B (“UCS”): “4–7” is a range or a list, not one measured value."
    );
}

#[test]
fn an_oxide_below_detection_is_replaced_with_a_note() {
    let numbers = column("MnO", "< 0,02|bdl|0,5");
    assert_eq!(numbers.values, [0.65 * 0.02, 0.65 * 0.01, 0.5]);
    assert!(numbers.notes[0].contains("2 values below detection"));
}

#[test]
fn a_bad_cell_refuses_its_row_and_is_pointed_out() {
    let all = outcomes(&read("id,density\nA,2.6\nB,-2.6\nC,2.5\n"), "bohme");
    assert_eq!(all.iter().map(|row| row.answer.estimate.is_some()).collect::<Vec<_>>(), [true, false, true]);
    assert!(notes(&all[1]).contains("not physically possible") && notes(&all[1]).contains("row 3, column B"));
}

#[test]
fn measured_results_outside_their_range_are_flagged() {
    let text = "density;ucs;Böhme [mm³/5000 mm²]\n2,65;110;12500\n2,65;110;80000\n2,65;110;\n2,65;110;high\n";
    let all = outcomes(&read(text), "bohme");
    let measured: Vec<_> = all.iter().map(|row| row.measured.map(|own| (own.value, own.outside))).collect();
    assert_eq!(measured, [Some((12.5, false)), Some((80.0, true)), None, None]);
    assert!(all[3].answer.status == Status::Ok && notes(&all[3]).contains("“high” is not a number"));
}

#[test]
fn a_rows_values_mean_the_same_in_the_calculator() {
    let table = read("density;ucs (kgf/cm2);absorption;vp\n2650;1.020;1,025;n.a.\n2,4;950,5;2 %;4,125\n");
    let mapping = mapping(&table, "bohme");
    let batch = Batch::new(&table, calculator("bohme"), &mapping);
    for row in 0..2 {
        let values = batch.values(row);
        let entries: Vec<Entry> = values.iter().map(|(name, text)| Entry::text(name, text)).collect();
        let typed = calculator("bohme").answer(&entries, &QUICK);
        assert!(typed.estimate.is_some());
        assert_eq!(typed.inputs, batch.outcome(row, &QUICK).answer.inputs);
    }
}
