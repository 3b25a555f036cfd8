//! `stonegauge models` and `stonegauge predict`, as a script would call them.
#![cfg(all(feature = "cli", not(target_arch = "wasm32")))]

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;
use stonegauge::model::{Evidence, ModelFile};
use tempfile::TempDir;

const STONES: &str = "Probe;Rohdichte;σc;Böhme\nA;2,65;110;12\nB;2420;55;90\n";

struct Run {
    status: i32,
    out: String,
    messages: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    fn assert_unusable(&self, cause: &str) {
        assert_eq!((self.status, self.out.as_str()), (2, ""));
        assert!(self.messages.contains(cause), "{}", self.messages);
    }
}

/// Spaces part the arguments.
fn run_in(folder: &Path, arguments: &str, input: &str) -> Run {
    let mut command = Command::new(env!("CARGO_BIN_EXE_stonegauge"));
    command.current_dir(folder).args(arguments.split(' '));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // A call that is refused ends without reading its input.
    drop(child.stdin.take().unwrap().write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), messages: text(output.stderr) }
}

fn run(arguments: &str) -> Run {
    run_in(Path::new("."), arguments, "")
}

fn piped(arguments: &str, input: &str) -> Run {
    run_in(Path::new("."), &format!("predict {arguments} --input -"), input)
}

fn folder_with_stones() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("in.csv"), STONES).unwrap();
    folder
}

#[test]
fn models_lists_the_built_in_ones_with_their_grades() {
    let models = run("models --format json").json();
    for (id, evidence) in [("bohme", "published"), ("psv", "illustrative"), ("soundness", "illustrative")] {
        assert!(models.iter().any(|model| model["id"] == id && model["evidence"] == evidence));
        assert!(run("models").out.lines().any(|line| line.starts_with(id) && line.contains(evidence)));
    }
    assert!(run("models bohme").out.contains("Shore scleroscope"));
    run("models granite").assert_unusable("neither a model file nor a built-in model");
}

#[test]
fn pairs_give_one_result_in_each_format() {
    let pairs = "predict bohme density=2690kg/m3 ucs=109,7";
    let result = &run(&format!("{pairs} --format json")).json()[0];
    assert_eq!(result["inputs"][0]["value"], 2.69);
    let (csv, table) = (run(&format!("{pairs} --format csv")), run(pairs));
    assert_eq!((csv.status, table.status, csv.out.lines().count()), (0, 0, 2));
    assert!(csv.out.contains(&result["estimate"].to_string()) && csv.out.contains("contribution ucs"));
    assert!(table.out.contains(result["shown"]["detail"].as_str().unwrap()));
}

#[test]
fn a_refused_sample_exits_with_one_and_a_bad_call_with_two() {
    for format in ["table", "csv", "json"] {
        let refused = run(&format!("predict bohme density=-1 --format {format}"));
        assert!(refused.status == 1 && refused.out.contains("not physically possible"));
    }
    run("predict bohme density").assert_unusable("is not NAME=VALUE");
    run("predict bohme density=2.6 --limit high").assert_unusable("is not a number");
    run("predict bohme --input nowhere.csv").assert_unusable("cannot read nowhere.csv");
    piped("bohme", "").assert_unusable("the file is empty");
    piped("bohme colour=grey", STONES).assert_unusable("colour is not an input");
}

#[test]
fn a_file_gives_one_result_for_each_row_in_order() {
    let all = piped("bohme --format json", &STONES.replace("B;", "X;4–7;;\nB;"));
    let rows = all.json();
    assert_eq!(all.status, 1);
    assert_eq!(rows.iter().map(|row| &row["status"]).collect::<Vec<_>>(), ["ok", "refused", "ok"]);
    assert_eq!(
        rows[2]["estimate"],
        run("predict bohme density=2.42 ucs=55 --format json").json()[0]["estimate"]
    );
    assert!(rows[2]["sample"] == "B" && rows[2]["measured"]["outside"] == true);
    assert!(
        all.messages.contains("“Rohdichte” (column B), mixed units") && all.messages.contains("refused 1")
    );
}

#[test]
fn the_table_carries_the_grade_and_the_version() {
    let version = &run("models soundness --format json").json()[0]["version"];
    let table = piped("soundness la=25", "density,absorption\n2.65,0.8\n2.6,1.2\n");
    assert_eq!(table.status, 0);
    assert!(table.out.contains(version.as_str().unwrap()) && table.out.contains("Evidence: illustrative"));
    assert!(table.out.contains("typical range  centre"));
    assert_eq!(table.out.matches("taken as limestone").count(), 1);
}

#[test]
fn options_settle_what_the_file_leaves_open() {
    let twice = "UCS,σc,x\n100,1020,2.6\n";
    piped("bohme", twice).assert_unusable("“UCS” (column A) and “σc” (column B)");
    let settled =
        piped("bohme --format json --map ucs=B --unit ucs=kgf/cm2 --map density=x vp=5", twice).json();
    let values: Vec<f64> = settled[0]["inputs"]
        .as_array()
        .unwrap()
        .iter()
        .map(|input| input["value"].as_f64().unwrap())
        .collect();
    assert!(values[..2] == [2.6, 5.0] && (values[2] - 100.028).abs() < 1e-3);
    let german = piped("bohme --format json --decimal comma", "vp (m/s)\n5.200\n").json();
    assert_eq!(german[0]["inputs"][0]["value"], 5.2);
    piped("psv", STONES).assert_unusable("fit the model bohme better");
}

#[test]
fn the_outputs_name_chooses_its_format() {
    let folder = folder_with_stones();
    for (name, start) in [
        ("out.csv", "Probe;Rohdichte;σc;Böhme;answer;"),
        ("out.tsv", "Probe\tRohdichte\t"),
        ("out.JSON", "["),
        ("out.xlsx", "PK"),
    ] {
        let done = run_in(folder.path(), &format!("predict bohme --input in.csv --output {name}"), "");
        assert_eq!((done.status, done.out.as_str()), (0, ""));
        assert!(fs::read(folder.path().join(name)).unwrap().starts_with(start.as_bytes()), "{name}");
    }
    assert_eq!(run_in(folder.path(), "predict bohme --input out.xlsx --format json", "").json().len(), 2);
    run_in(folder.path(), "predict bohme --input in.csv --output out.ods", "")
        .assert_unusable("cannot write ods");
}

#[test]
fn the_output_is_whole_or_untouched_and_never_the_input() {
    let folder = folder_with_stones();
    fs::write(folder.path().join("old.csv"), "earlier results").unwrap();
    run_in(folder.path(), "predict bohme --input in.csv --output ./in.csv", "")
        .assert_unusable("would be overwritten");
    run_in(folder.path(), "predict psv --input in.csv --output old.csv", "")
        .assert_unusable("No column is an input");
    let content = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([content("in.csv"), content("old.csv")], [STONES, "earlier results"]);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_damaged_workbook_gets_one_line() {
    let (folder, whole) = (TempDir::new().unwrap(), include_bytes!("table/files/laboratory.xls"));
    fs::write(folder.path().join("in.xls"), &whole[..whole.len() / 2]).unwrap();
    let run = run_in(folder.path(), "predict bohme --input in.xls", "");
    run.assert_unusable("the workbook is damaged");
    assert_eq!(run.messages.lines().count(), 1);
}

#[test]
fn a_redirection_cannot_put_the_output_over_the_input() {
    let folder = folder_with_stones();
    let path = folder.path().join("in.csv");
    let predict = || {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stonegauge"));
        command.args(["predict", "bohme", "--input"]);
        command
    };
    let from_it = predict().args(["-", "--output"]).arg(&path).stdin(File::open(&path).unwrap()).output();
    let onto_it = predict().arg(&path).stdout(File::options().append(true).open(&path).unwrap()).output();
    assert_eq!([from_it, onto_it].map(|run| run.unwrap().status.code()), [Some(2); 2]);
    assert_eq!(fs::read_to_string(path).unwrap(), STONES);
}

#[test]
fn a_value_for_all_rows_is_exported_and_names_the_column_that_it_overrules() {
    let run =
        piped("soundness la=25 rock=limestone --format csv", "density,absorption,rock\n2.65,0.8,granite\n");
    assert!(run.out.starts_with("density,absorption,rock,la for all rows,rock for all rows,"), "{}", run.out);
    assert!(run.out.contains("granite,25,limestone,") && run.messages.contains("is overruled"));
}

#[test]
fn a_trained_model_reads_its_columns_as_training_did() {
    let sample = |step: u32| {
        let (density, lime) = (2400 + 37 * step % 300, 1 + 7 * step % 10);
        let written = if step.is_multiple_of(3) { f64::from(density) / 1000.0 } else { density.into() };
        format!("{written:.4},{lime},{}\n", f64::from(density) / 50.0 + f64::from(lime) + f64::from(step % 2))
    };
    let folder = TempDir::new().unwrap();
    let rows: String = (0..30).map(sample).collect();
    let training = "train --input - --target wear --learner linear --output wear.json";
    let trained =
        run_in(folder.path(), training, &format!("dry_density,MnO (%),Wear\n{rows}2500,<0.2,50.5\n"));
    assert_eq!(trained.status, 0, "{}", trained.messages);

    let others = "WEAR;mno;Rohdichte\n55;5;2,5\n90;5;2500\n;<0,2;2500\n";
    let results = run_in(folder.path(), "predict wear.json --input - --format json", others).json();
    assert!((results[0]["estimate"].as_f64().unwrap() - 55.5).abs() < 0.5);
    assert_eq!(results[0]["estimate"], results[1]["estimate"]);
    assert_eq!(results[1]["measured"]["outside"], true);
    assert!(results[2]["status"] == "ok" && results[2]["inputs"][1]["value"] == 0.65 * 0.2);
}

#[test]
fn a_template_is_understood_once_it_is_filled_in() {
    let header = run("predict soundness --template").out;
    assert_eq!(
        piped("soundness --format json", &format!("{header}A,2.65,0.8,25,limestone,\n")).json()[0]["status"],
        "ok"
    );
}

#[test]
fn a_files_text_cannot_steer_the_terminal() {
    let done = piped("bohme", "id,density,\u{1b}[2Jx\n\u{1b}[31mA,2.6,1\nB with a longer name,2.5,2\n");
    assert!(done.status == 0 && !done.out.contains('\u{1b}') && !done.messages.contains('\u{1b}'));
}

#[test]
fn a_calibrated_model_grades_each_row_of_a_table() {
    // The kept file was calibrated on simulated results, so it is graded again as if they were measured.
    let mut model =
        ModelFile::parse(include_str!("formats/1-consensus-calibrated.json")).unwrap().model().clone();
    model.evidence = Evidence::Calibrated;
    model.calibration.as_mut().unwrap().elsewhere = Evidence::Published;
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("ours.json"), ModelFile::new(&model).unwrap().to_json()).unwrap();

    let run = run_in(folder.path(), "predict ours.json --input -", "density,vp\n1.4,1.8\n");
    let row = run.out.lines().find(|line| line.starts_with('2')).unwrap();
    assert!(run.out.contains("Evidence: calibrated") && row.contains("  published  "), "{}", run.out);
}
