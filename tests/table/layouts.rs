//! The same three stones, saved in the ways that people and spreadsheets save them.

use encoding_rs::{WINDOWS_1250, WINDOWS_1252, WINDOWS_1254};
use stonegauge::calculator::Status::{Ok, Refused};
use stonegauge::table::{Layout, Table, TableError};

use crate::support::{CLEAN, assert_clean, failure, notes, outcomes, read, texts};

fn continental() -> String {
    CLEAN.replace(',', ";").replace('.', ",")
}

#[test]
fn any_separator_line_end_and_decimal_mark_gives_the_same() {
    let quoted = CLEAN.lines().map(|line| format!("\"{}\"\n", line.replace(',', "\",\"").replace('.', ",")));
    for text in [
        CLEAN.into(),
        continental(),
        format!("sep=;\r\n{}", continental()),
        continental().replace(';', "\t"),
        continental().replace('\n', ";;\r\n"),
        CLEAN.replace(',', "|"),
        CLEAN.replace(',', " , ").replace('\n', "\r"),
        CLEAN.replace('\n', ",\n").replacen(",\n", "\n", 1),
        CLEAN.trim_end().into(),
        quoted.collect(),
    ] {
        assert_clean(&read(text));
    }
}

#[test]
fn any_encoding_gives_the_same_numbers_and_names() {
    let german = CLEAN.replace("density", "Rohdichte (g/cm³)").replace("A,", "Würzburg,");
    let turkish =
        CLEAN.replace("density", "Yoğunluk").replace("ucs", "Basınç dayanımı").replace("A,", "Çatalca,");
    let polish = CLEAN
        .replace("density", "Gęstość")
        .replace("ucs", "Wytrzymałość na ściskanie")
        .replace("A,", "Łódź,");
    let cubed = CLEAN.replace("density", "density (g/cm³)");
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for (bytes, name) in [
        (format!("\u{feff}{turkish}").into_bytes(), "Çatalca"),
        (utf16(&format!("\u{feff}{turkish}"), u16::to_le_bytes), "Çatalca"),
        (utf16(&format!("\u{feff}{turkish}"), u16::to_be_bytes), "Çatalca"),
        (utf16(&turkish, u16::to_le_bytes), "Çatalca"),
        (WINDOWS_1252.encode(&german).0.into(), "Würzburg"),
        (WINDOWS_1252.encode(&cubed).0.into(), "A"),
        (WINDOWS_1254.encode(&turkish).0.into(), "Çatalca"),
        (WINDOWS_1250.encode(&polish).0.into(), "Łódź"),
    ] {
        let table = read(bytes);
        assert_clean(&table);
        assert_eq!(table.cell(0, 0).text, name);
    }
}

#[test]
fn titles_summaries_and_footnotes_are_skipped_and_listed() {
    let body = CLEAN.replace("B,", ",,,\n---,---,---,---\nsample,density,absorption,ucs\nB,");
    let text = format!(
        "Test report\nOrder,4711\n\n{body}Mean,2.59,1,80\nSD,0.1,0.7,28\n\n* Dried at 70 °C, EN 1936\n"
    );
    let table = read(text);
    assert_clean(&table);
    assert_eq!((0..3).map(|row| table.position(row)).collect::<Vec<_>>(), ["5", "9", "10"]);
    let places: Vec<&str> = table.skipped().iter().map(|skipped| skipped.place.as_str()).collect();
    assert_eq!(places, ["rows 1–2", "rows 3, 6 and 13", "row 7", "row 8", "rows 11–12", "row 14"]);
}

#[test]
fn a_summary_is_found_in_any_language_and_any_column() {
    for label in
        ["Average", "Mean (n = 3)", "Mittelwert", "Moyenne", "Średnia", "Promedio", "Ortalama", "Std. dev."]
    {
        assert_clean(&read(format!("{CLEAN}{label},2.59,1,80\n")));
    }
    assert_clean(&read(
        "density,absorption,ucs,id\n2.65,0.5,110.125,A\n2.42,1.8,55,B\n2.7,0.7,75.5,C\n2.59,1,80,Mean\n",
    ));
}

#[test]
fn a_sample_is_not_taken_for_a_summary_or_a_note() {
    assert_clean(&read(CLEAN.replace("A,", "SD,").replace("B,", "Mean Hill,").replace("C,", "Max,")));
    assert_eq!(texts(&read("id,x\nSG-1,1\nSH-2,2\n"), 0), ["SG-1", "SH-2"]);
    assert_eq!(texts(&read("id,x\nA,1\nC,2\nLA,\nS,3\n"), 0), ["A", "C", "LA", "S"]);
    assert_eq!(read(format!("{CLEAN}\nD,pending,pending,lost\n\nTemperature:,20\nPage,1\n")).height(), 4);
    let table = read(format!("{CLEAN}D,,,\nE,n.a.,-,\n\nF,pending,,\nG,2.6,,\nH,,,\n"));
    assert_eq!(texts(&table, 0), ["A", "B", "C", "D", "E", "F", "G", "H"]);
}

#[test]
fn a_header_may_take_several_rows() {
    let rows = "A,2650,0.5,110.125\nB,2420,1.8,55\nC,2700,0.7,75.5\n";
    for header in [
        "sample,density,absorption,ucs\n,kg/m3,%,MPa",
        "sample,density,absorption,ucs\nUnit,[kg/m³],(wt %),N/mm²",
        ",Physical,,Mechanical\nsample,density,absorption,ucs\n-,kg/m3,%,MPa",
        "sample,density,absorption,ucs\n,-,-,-",
        "Sample,Dry,Water,Compressive\n,density,absorption,strength",
        "sample,\"Dry density\n(kg/m3)\",\"Water\nabsorption\",ucs",
    ] {
        assert_clean(&read(format!("{header}\n{rows}")));
    }
}

#[test]
fn samples_may_run_across_the_columns() {
    let text = "Report;;;;\n\nTest;Unit;A;B;C;Mean\nDensity;kg/m3;2650;2420;2700;2590\nWA;%;0,5;1,8;0,7;1\nUCS;MPa;110,125;55;75,5;80\n";
    let table = read(text);
    assert_clean(&table);
    assert_eq!(outcomes(&table, "bohme")[1].sample.as_deref(), Some("B"));
    assert_eq!(table.cell_name(1, table.find("ucs").unwrap()), "row 6, column D");
    assert_eq!(read("density,2.65\nucs,110\n").height(), 1);
    assert_eq!(failure("id,A,B\ndensity,2,65,2.4\nucs,110,55\nvp,5,4\n"), TableError::LongRow(2));
}

#[test]
fn units_are_found_above_the_names_and_after_the_results() {
    for text in [
        ",,Strength (kPa)\nid,density,UCS\nA,2.6,90000\n",
        ",g/cm3,kPa\nid,density,UCS\nA,2.6,90000\n",
        "Test,Result,Unit\nDensity,2.6,g/cm3\nUCS,90000,kPa\n",
        "Test,Method,Unit,A\nDensity,EN 1936,g/cm3,2.6\nUCS,EN 1926,kPa,90000\n",
    ] {
        let all = outcomes(&read(text), "bohme");
        assert_eq!((all.len(), all[0].answer.inputs[1].value), (1, 90.0), "{text}");
    }
    assert_eq!(read("id,ucs,ucs_unit\nA,,MPa\nB,90,MPa\n").height(), 2);
}

#[test]
fn a_second_table_is_not_read_under_the_first_header() {
    let table = read(format!("{CLEAN}\nsample,ucs,density,absorption,vp\nD,2.5,2.6,2,5\n"));
    assert_clean(&table);
    assert!(table.report().join(" ").contains("rows 6–7: another table"), "{:?}", table.report());
}

#[test]
fn a_stray_separator_refuses_its_row_alone() {
    for row in ["X,2,65,0.5,110", "X,2,65,0.5,"] {
        let all = outcomes(&read(CLEAN.replace("B,", &format!("{row}\nB,"))), "bohme");
        assert_eq!(all.iter().map(|row| row.answer.status).collect::<Vec<_>>(), [Ok, Refused, Ok, Ok]);
        assert!(notes(&all[1]).contains("row 3") && notes(&all[1]).contains("5 cells"));
    }
}

#[test]
fn a_short_line_is_refused_unless_the_file_leaves_out_its_last_blanks_by_habit() {
    let last = |text: String| outcomes(&read(text), "bohme").pop().unwrap();
    // Either the absorption or the strength is missing.
    for earlier in ["", "E,2.6,1,\nF,2.6\n"] {
        let slip = last(format!("{CLEAN}{earlier}D,2.6,1\n"));
        assert!(slip.answer.status == Refused && notes(&slip).contains("3 cells and the header 4"));
    }
    let habit = last(format!("{CLEAN}E,2.6\nD,2.6,1\n"));
    assert!(habit.answer.status == Ok && notes(&habit).contains("3 of the header's 4 cells"));
    assert_eq!(last("id,ucs,remark\nA,100,cracked\nB,90\n".into()).answer.status, Ok);
}

#[test]
fn an_open_quotation_mark_does_not_swallow_rows_in_silence() {
    assert_eq!(failure(CLEAN.replace("B,", "\"B,")), TableError::OpenQuote(3));
    assert_clean(&read(CLEAN.replace("B,", "\"B, grey,\nveined\",").replace("C,", "2\" core,")));
}

#[test]
fn commas_in_names_and_numbers_do_not_pass_for_the_separator() {
    let table = read("id\tx\ty\nS,a,b\t0,01\t0\nS,1\t100,01\t-0,1\nS0\t0,01\t6,1\n");
    assert_eq!(texts(&table, 0), ["S,a,b", "S,1", "S0"]);
}

#[test]
fn one_column_keeps_its_decimal_commas() {
    for header in ["density", "Density, g/cm3"] {
        assert_eq!(read(format!("{header}\n2,65\n2,7\n")).numbers(0).values, [2.65, 2.7]);
    }
}

#[test]
fn a_table_without_a_header_loses_no_row() {
    let table = read("A,2.65,0.5\nB,x,1.8\nC,2.7,0.7\n");
    assert_eq!((table.height(), table.source().header), (3, None));
    assert_eq!(table.find("B"), Result::Ok(1));
}

#[test]
fn what_the_user_says_overrides_what_is_found() {
    let layout = Layout { header: Some(2), separator: Some(' '), ..Layout::default() };
    let text = format!("density ucs vp shore\n{}", CLEAN.replace(',', " "));
    assert_clean(&Table::read(text.as_bytes(), &layout).unwrap());
    let layout = Layout { header: Some(9), ..Layout::default() };
    assert_eq!(Table::read(CLEAN.as_bytes(), &layout).unwrap_err(), TableError::EmptyHeader("row 9".into()));
}

#[test]
fn what_is_no_table_is_named() {
    assert_eq!(failure(" \n,,\n"), TableError::Empty);
    assert_eq!(failure("sample,density\n"), TableError::NoRows);
    assert_eq!(failure("sample,density\n,g/cm3\n"), TableError::NoRows);
    assert_eq!(failure("%PDF-1.7"), TableError::OtherFormat("a PDF"));
    assert_eq!(failure("<HTML><table>"), TableError::OtherFormat("a web page"));
    assert_eq!(failure((0..=255).collect::<Vec<u8>>()), TableError::OtherFormat("binary data"));
}
