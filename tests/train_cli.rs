//! `stonegauge train` and `stonegauge compare`, and `predict` on what they save.
#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use serde_json::Value;
use stonegauge::random::Random;
use stonegauge::train::Learner;
use tempfile::TempDir;

/// A folder that holds `lab.csv`, a sheet with the usual faults.
struct Lab(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

fn strength(density: f64, absorption: f64) -> f64 {
    120.0 * density - 8.0 * absorption - 170.0
}

impl Lab {
    fn new(rows: usize) -> Self {
        let mut random = Random::new(1);
        let mut sheet =
            String::from("Report 12\n\nNo;Sample;Quarry;Dry density;Absorption (%);Cycles;UCS (MPa)\n");
        for row in 0..rows {
            let (density, absorption) = (random.between(2.3, 2.9), random.between(0.2, 3.0));
            let ucs = strength(density, absorption) + 2.0 * random.normal();
            let density =
                if row % 7 == 0 { format!("{:.0}", 1000.0 * density) } else { format!("{density:.2}") };
            let absorption = if row == 3 { "4–7".into() } else { format!("{absorption:.2}") };
            let line =
                format!("{};Secret-{row};Pit {};{density};{absorption};500;{ucs:.1}\n", row + 1, row % 5);
            sheet += &line.replace('.', ",");
        }
        let lab = Self(tempfile::tempdir().unwrap());
        fs::write(lab.0.path().join("lab.csv"), sheet).unwrap();
        lab
    }

    fn run_on(&self, threads: &str, arguments: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stonegauge"));
        command.args(arguments.split(' ')).current_dir(self.0.path()).env("RAYON_NUM_THREADS", threads);
        let output = command.output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn run(&self, arguments: &str) -> Run {
        self.run_on("2", arguments)
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> Run {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{}", run.err);
        run
    }

    fn file(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }
}

const TRAIN: &str = "train --input lab.csv --target ucs --output model.json";
const COMPARE: &str = "compare --input lab.csv --target ucs";

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_messy_sheet_becomes_a_model_that_predict_answers_from() {
    let lab = Lab::new(40);
    let run = lab.ok(&format!("{TRAIN} --better higher"));
    for told in ["“No”", "“Sample”", "“Cycles”", "“Quarry” is taken as", "kg/m³ converted", "Row 7, column E"]
    {
        assert!(run.err.contains(told), "{told} is not in {}", run.err);
    }
    assert!(run.out.contains("39 measured samples from 5 sources") && run.out.contains("beats the mean"));
    assert!(!lab.file("model.json").unwrap().contains("Secret"));

    fs::write(lab.0.path().join("new.csv"), "Absorption,Dry density (kg/m3)\n1.5,2600\n9,2600\n").unwrap();
    let run = lab.run("predict model.json --input new.csv --limit 100 --format json");
    let answers = json(&run.out);
    let number = |key: &str| answers[0][key].as_f64().unwrap();
    assert_eq!((run.status, answers[1]["status"].as_str()), (1, Some("refused")));
    assert_eq!(
        (answers[0]["evidence"].as_str(), answers[0]["unit"].as_str()),
        (Some("measured"), Some("MPa"))
    );
    assert!(
        (number("low")..number("high")).contains(&strength(2.6, 1.5))
            && number("high") - number("low") < 25.0
    );
    assert_eq!(answers[0]["limit"]["chance"].as_f64().map(|chance| chance > 0.9), Some(true));
    let parts = answers[0]["contributions"]
        .as_array()
        .unwrap()
        .iter()
        .map(|part| part["contribution"].as_f64().unwrap());
    assert!((number("baseline") + parts.sum::<f64>() - number("estimate")).abs() < 1e-9);

    let own = json(&lab.run("predict model.json --input lab.csv --format json").out);
    assert_eq!(own.as_array().unwrap().iter().filter(|answer| answer["status"] == "ok").count(), 39);
}

#[test]
fn one_seed_gives_one_file_on_any_number_of_threads() {
    let lab = Lab::new(30);
    let file = |threads: &str, seed: u64| {
        assert_eq!(lab.run_on(threads, &format!("{TRAIN} --seed {seed} --oversample")).status, 0);
        lab.file("model.json").unwrap()
    };
    let first = file("1", 7);
    assert!(first == file("4", 7) && first != file("4", 8));
}

#[test]
fn compare_scores_every_learner_alike_in_every_format() {
    let lab = Lab::new(40);
    let report = json(&lab.ok(&format!("{COMPARE} --set epochs=10 --format json")).out);
    assert_eq!(report["learners"].as_array().unwrap().len(), Learner::NAMES.len());
    let linear =
        report["learners"].as_array().unwrap().iter().find(|one| one["learner"] == "linear").unwrap();
    assert!(linear["onRandomSplits"]["rmse"].as_f64().unwrap() < 3.0);

    let csv = lab.ok(&format!("{COMPARE} --learners linear,boosting --format csv")).out;
    let rows: Vec<Vec<&str>> = csv.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.iter().map(|row| row[0]).collect::<Vec<_>>(), ["learner", "linear", "boosting", "mean"]);
    assert_eq!((rows[0][4], rows[1][4].parse().ok()), ("rmse", linear["rmse"].as_f64()));

    let table = lab.ok(&format!("{COMPARE} --learners linear,boosting")).out;
    assert!(table.contains("random RMSE") && table.contains("The lowest error is that of linear"));
    let splits = lab.ok(&format!("{COMPARE} --learners linear --no-group --protocol splits")).out;
    assert!(splits.contains("50 random 80/10/10 splits") && !splits.contains("random RMSE"));
}

#[test]
fn train_searches_and_saves_a_report_and_models_prints_the_equations() {
    let lab = Lab::new(40);
    let run = lab.ok(&format!("{TRAIN} --learner linear --set degree=1,3 --simulated --report report.json"));
    assert!(run.out.contains("The search chose degree=1") && run.out.contains("Evidence: illustrative"));
    let run = lab.ok("models model.json");
    let equation = run.out.lines().find_map(|line| line.strip_prefix("UCS = ")).unwrap();
    let slope: f64 = equation.split_once(" × Dry density").unwrap().0.parse().unwrap();
    assert!((slope - 120.0).abs() < 5.0, "{equation}");
    assert_eq!(json(&lab.file("report.json").unwrap())["rows"].as_array().unwrap().len(), 39);
    lab.ok(&format!("{TRAIN} --learner svr --keep-rows"));
}

#[test]
fn the_estimates_of_an_export_are_neither_inputs_nor_measurements() {
    let lab = Lab::new(40);
    lab.run("predict bohme --input lab.csv --output export.csv");
    let train = "train --input export.csv --learner linear --output model.json --target";
    let run = lab.ok(&format!("{train} ucs"));
    assert!(run.out.starts_with("UCS from Dry density and Absorption.\n"), "{}", run.out);
    assert!(
        run.err.contains("Stonegauge's own estimates: “estimate”") && run.out.contains("Evidence: measured")
    );
    assert!(lab.ok(&format!("{train} estimate")).out.contains("Evidence: illustrative"));
}

#[test]
fn a_model_no_better_than_the_mean_is_saved_and_gives_no_confident_answer() {
    let (lab, mut random) = (Lab::new(0), Random::new(3));
    let rows: String =
        (0..40).map(|_| format!("{:.2},{:.1}\n", random.unit(), random.between(40.0, 90.0))).collect();
    fs::write(lab.0.path().join("lab.csv"), format!("a,ucs\n{rows}")).unwrap();
    assert!(lab.ok(&format!("{TRAIN} --learner boosting --better higher")).out.contains("is no calculator"));
    let answer = &json(&lab.ok("predict model.json a=0.5 --limit 1 --format json").out)[0];
    assert!(answer["shown"]["headline"].as_str().unwrap().contains(" to "), "{answer}");
    assert!(answer["limit"]["verdict"].is_null() && answer["limit"]["chance"].is_null(), "{answer}");
    let notes = answer["notes"].as_array().unwrap();
    assert!(notes.iter().any(|note| note["code"] == "no-skill" && note["severity"] == "caution"));
}

#[test]
fn an_unusable_call_says_why_and_writes_nothing() {
    let (lab, short) = (Lab::new(40), Lab::new(8));
    let cases = [
        (&short, TRAIN.into(), "at least 10"),
        (&lab, TRAIN.replace("ucs", "Cycles"), "the same in every row"),
        (&lab, TRAIN.replace("ucs", "psv"), "“psv”"),
        (&lab, TRAIN.replace("model.json", "lab.csv"), "would be overwritten"),
        (&lab, "train --input - --target ucs --output lab.csv".into(), "is a table"),
        (&lab, format!("{TRAIN} --report model.json"), "one file"),
        (&lab, format!("{TRAIN} --inputs Sample"), "does not hold numbers"),
        (&lab, format!("{TRAIN} --learner svr"), "--keep-rows"),
        (&lab, format!("{TRAIN} --learner forest"), "catboost"),
        (&lab, format!("{TRAIN} --folds 1"), "at least 2"),
        (&lab, format!("{TRAIN} --learner catboost --set depht=4"), "depth"),
        (&lab, format!("{TRAIN} --learner catboost --set depth=40"), "not 40"),
        (&lab, format!("{TRAIN} --learner catboost --set depth=deep"), "cannot be set"),
    ];
    for (lab, arguments, cause) in cases {
        let run = lab.run(&arguments);
        assert!(run.status == 2 && run.out.is_empty() && run.err.contains(cause), "{arguments}: {}", run.err);
        assert_eq!(lab.file("model.json"), None);
    }
}
