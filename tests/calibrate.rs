//! Calibration: when it helps, where it holds, what its range covers and what its file gives away.
#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use serde_json::Value;
use stonegauge::calculator::{Answer, Calculator, Entry, Given, Options, builtin};
use stonegauge::learn::Unwatched;
use stonegauge::model::{Evidence, ModelFile};
use stonegauge::random::Random;
use stonegauge::recipe::examples::{ExampleTable, Property, Purpose};
use stonegauge::table::{Feed, Layout, Mapping, Overrides, Table};
use stonegauge::train::{CalibrateError, Calibrated, Columns, Learner, Settings, calibrate, train};

type Sample = Vec<(&'static str, f64)>;

/// A quarry of one rock, whose results differ from a built-in calculator's by `bias`.
struct Quarry {
    model: &'static str,
    heading: &'static str,
    /// Each input with its centre and its deviation.
    rock: &'static [(&'static str, f64, f64)],
    bias: fn(f64, f64) -> f64,
}

const DIABASE: Quarry = Quarry {
    model: "psv",
    heading: "PSV",
    rock: &[
        ("SiO2", 52.7, 0.6),
        ("Al2O3", 15.4, 0.4),
        ("Fe2O3", 10.8, 0.4),
        ("CaO", 10.9, 0.4),
        ("MgO", 6.4, 0.3),
        ("Na2O", 2.2, 0.1),
        ("K2O", 0.6, 0.05),
        ("LOI", 0.8, 0.1),
    ],
    bias: |estimate, noise| estimate + 6.0 + 1.5 * noise,
};
const MARBLE: Quarry = Quarry {
    model: "bohme",
    heading: "Böhme abrasion value",
    rock: &[("density", 2.68, 0.015), ("absorption", 0.4, 0.06), ("ucs", 95.0, 9.0)],
    bias: |estimate, noise| estimate * (0.4 + 0.1 * noise).exp(),
};
const LIMESTONE: Quarry = Quarry {
    model: "soundness",
    heading: "Magnesium sulfate loss",
    rock: &[("density", 2.7, 0.015), ("absorption", 0.5, 0.1), ("la", 20.0, 1.5)],
    bias: |estimate, noise| estimate * (0.6 + 0.15 * noise).exp(),
};

fn ask(calculator: &Calculator, sample: &[(&str, f64)], limit: f64) -> Answer {
    let entries: Vec<Entry> = sample.iter().map(|&(name, value)| Entry::number(name, value)).collect();
    calculator.answer(&entries, &Options { limit: Some(Given::Number(limit)), ..Options::default() })
}

fn calibrated(model: &Calculator, csv: &str) -> Result<Calibrated, CalibrateError> {
    let table = Table::read(csv.as_bytes(), &Layout::default()).unwrap();
    calibrate(&table, model, &Mapping::new(&table, model.model(), &Overrides::default()))
}

impl Quarry {
    fn base(&self) -> &'static Calculator {
        builtin::find(self.model).unwrap()
    }

    fn draw(&self, random: &mut Random) -> (Sample, f64) {
        let value = |centre: f64, deviation: f64, random: &mut Random| {
            ((centre + deviation * random.normal()) * 1e4).round() / 1e4
        };
        let sample: Sample = self
            .rock
            .iter()
            .map(|&(name, centre, deviation)| (name, value(centre, deviation, random)))
            .collect();
        let result = (self.bias)(ask(self.base(), &sample, 1.0).estimate.unwrap(), random.normal());
        (sample, result)
    }

    fn csv(&self, rows: usize, random: &mut Random) -> String {
        let names: Vec<&str> = self.rock.iter().map(|input| input.0).collect();
        let line = |row: usize| {
            let (sample, result) = self.draw(random);
            let values: Vec<String> = sample.iter().map(|(_, value)| format!("{value:.4}")).collect();
            format!("Secret-{row},{},{result:.4}\n", values.join(","))
        };
        format!("Sample,{},{}\n{}", names.join(","), self.heading, (0..rows).map(line).collect::<String>())
    }

    /// Saved and opened again.
    fn calculator(&self, rows: usize, random: &mut Random) -> Calculator {
        let file = calibrated(self.base(), &self.csv(rows, random)).unwrap().file.unwrap();
        Calculator::new(ModelFile::parse(&file.to_json()).unwrap())
    }
}

#[test]
fn new_samples_of_the_quarry_get_a_range_that_holds_nine_in_ten() {
    for quarry in [DIABASE, MARBLE, LIMESTONE] {
        let (mut random, mut near, mut inside) = (Random::new(1), 0, 0);
        for _ in 0..40 {
            let calculator = quarry.calculator(12, &mut random);
            for _ in 0..10 {
                let (sample, result) = quarry.draw(&mut random);
                let answer = ask(&calculator, &sample, result);
                if answer.evidence == Evidence::Calibrated {
                    near += 1;
                    inside += u32::from((answer.low.unwrap()..=answer.high.unwrap()).contains(&result));
                    let parts: f64 = answer.contributions.iter().map(|part| part.contribution).sum();
                    assert!((answer.baseline.unwrap() + parts - answer.estimate.unwrap()).abs() < 1e-4);
                    assert!(answer.limit.unwrap().chance.is_some());
                }
            }
        }
        let coverage = f64::from(inside) / f64::from(near);
        assert!(
            near >= 380 && (0.85..=0.96).contains(&coverage),
            "{}: {near} near, {coverage}",
            quarry.model
        );
    }
}

#[test]
fn other_rock_and_other_tests_get_the_original_answer_and_grade() {
    let granite = [
        ("SiO2", 69.1),
        ("Al2O3", 15.0),
        ("Fe2O3", 2.7),
        ("CaO", 1.8),
        ("MgO", 0.7),
        ("Na2O", 3.8),
        ("K2O", 4.6),
        ("LOI", 0.9),
    ];
    let cases: [(Quarry, &[(&str, f64)]); 5] = [
        (DIABASE, &granite),
        (MARBLE, &[("density", 2.2), ("absorption", 5.0), ("ucs", 40.0)]),
        (MARBLE, &[("density", 2.68)]),
        (MARBLE, &[("density", 2.68), ("absorption", 0.4), ("ucs", 95.0), ("shore", 50.0)]),
        (LIMESTONE, &[("density", 2.62), ("absorption", 1.3), ("la", 28.0)]),
    ];
    for (quarry, sample) in cases {
        let (answer, original) = (
            ask(&quarry.calculator(15, &mut Random::new(2)), sample, 10.0),
            ask(quarry.base(), sample, 10.0),
        );
        let essence = |answer: &Answer| {
            let limit = answer.limit.clone().unwrap();
            (
                answer.evidence,
                answer.estimate,
                answer.low,
                answer.high,
                answer.shown.clone(),
                limit.verdict,
                limit.chance,
            )
        };
        assert_eq!(essence(&answer), essence(&original), "{sample:?}");
        assert!(answer.notes.iter().any(|note| note.code == "not-calibrated"));
    }
}

#[test]
fn a_calculator_that_is_already_right_is_seldom_adjusted() {
    let (quarry, mut random) =
        (Quarry { bias: |estimate, noise| estimate + 2.0 * noise, ..DIABASE }, Random::new(3));
    let all: Vec<Calibrated> =
        (0..40).map(|_| calibrated(quarry.base(), &quarry.csv(15, &mut random)).unwrap()).collect();
    let unchanged: Vec<&Calibrated> = all.iter().filter(|found| found.file.is_none()).collect();
    assert!(unchanged.len() >= 32, "{}", unchanged.len());
    assert!(unchanged.iter().all(|found| found.statement[0] == "Calibration does not help."));
}

#[test]
fn no_result_takes_part_in_its_own_prediction() {
    let csv = DIABASE.csv(12, &mut Random::new(4));
    let changed = format!("{},66\n", csv.trim_end().rsplit_once(',').unwrap().0);
    let [first, second] = [csv, changed].map(|csv| calibrated(DIABASE.base(), &csv).unwrap());
    assert_eq!(first.after[11], second.after[11]);
    assert_ne!(first.after[0], second.after[0]);
}

#[test]
fn a_code_among_the_results_is_left_out() {
    let csv = DIABASE.csv(12, &mut Random::new(4));
    let coded = format!("{},-999\n", csv.trim_end().rsplit_once(',').unwrap().0);
    let found = calibrated(DIABASE.base(), &coded).unwrap();
    assert!(found.file.is_some() && found.measured.len() == 11, "{:?}", found.statement);
    assert!(found.left_out[0].starts_with("The sample at 13 is left out"), "{:?}", found.left_out);
}

#[test]
fn too_few_samples_are_told_how_many_more_and_copies_do_not_count() {
    let csv = MARBLE.csv(7, &mut Random::new(5));
    let doubled = format!("{csv}{}", csv.split_once('\n').unwrap().1);
    for csv in [csv, doubled] {
        assert!(calibrated(MARBLE.base(), &csv).unwrap_err().to_string().contains("has 7: add 3 more"));
    }
    let once = MARBLE.calculator(12, &mut Random::new(5));
    assert!(matches!(calibrated(&once, &MARBLE.csv(12, &mut Random::new(6))), Err(CalibrateError::Twice)));
}

#[test]
fn results_in_another_unit_or_of_another_test_are_refused() {
    let attempt = |bias: fn(f64, f64) -> f64, heading: &'static str| {
        let csv = Quarry { bias, heading, ..MARBLE }.csv(12, &mut Random::new(9));
        let table = Table::read(csv.as_bytes(), &Layout::default()).unwrap();
        let overrides = Overrides { inputs: Vec::new(), measured: Some(Feed::Column(4)) };
        let found =
            calibrate(&table, MARBLE.base(), &Mapping::new(&table, MARBLE.base().model(), &overrides));
        found.map(|found| found.statement[0].clone()).unwrap_or_else(|error| error.to_string())
    };
    assert!(attempt(|estimate, _| 0.2 * estimate, "Böhme").contains("about 0.2 times"));
    assert!(attempt(|estimate, _| 1e3 * estimate, "Böhme (cm3/50cm2)").contains("about 1000 times"));
    assert!(attempt(|estimate, _| 5.0 * estimate, "Böhme (cm3/50cm2)").contains("lowers the error"));
    assert!(attempt(|estimate, _| 1500.0 * estimate, "Böhme (mm3/5000mm2)").contains("lowers the error"));
    for heading in ["PSV", "Shore", "LA", "Micro-Deval", "Freeze-thaw loss", "Bohme (g)"] {
        assert!(attempt(|_, noise| 25.0 + noise, heading).contains("choose another column"), "{heading}");
    }
    assert!(attempt(|_, noise| 25.0 + noise, "Result").contains("lowers the error"));
}

#[test]
fn a_trained_model_is_calibrated_on_new_results_and_never_on_its_own() {
    let rock = &[("density", 2.68, 0.03), ("absorption", 0.6, 0.1), ("ucs", 95.0, 20.0)];
    let (quarry, mut random) = (Quarry { rock, ..MARBLE }, Random::new(1));
    let own = quarry.csv(40, &mut random);
    let columns = Columns::from(&Table::read(own.as_bytes(), &Layout::default()).unwrap());
    let recipe = Learner::named("boosting").unwrap().into();
    let model =
        Calculator::new(train(&columns, &Settings::new(quarry.heading), &recipe, &Unwatched).unwrap().file);
    let corrected = |line: &str| {
        let (rest, result) = line.rsplit_once(',').unwrap();
        result.parse().map_or(format!("{line}\n"), |result: f64| format!("{rest},{:.4}\n", 1.02 * result))
    };
    assert!(matches!(
        calibrated(&model, &own.lines().map(corrected).collect::<String>()),
        Err(CalibrateError::TrainingRows)
    ));
    let other = Quarry { bias: |estimate, noise| estimate * (0.8 + 0.1 * noise).exp(), ..quarry };
    assert!(calibrated(&model, &other.csv(20, &mut random)).unwrap().file.is_some());
}

#[test]
fn the_file_holds_no_name_and_no_value_of_a_sample() {
    fn numbers(value: &Value) -> Vec<f64> {
        match value {
            Value::Array(items) => items.iter().flat_map(numbers).collect(),
            Value::Object(members) => members.values().flat_map(numbers).collect(),
            other => Vec::from_iter(other.as_f64().or_else(|| other.as_str()?.parse().ok())),
        }
    }
    for quarry in [MARBLE, LIMESTONE] {
        let csv = quarry.csv(10, &mut Random::new(7));
        let file = calibrated(quarry.base(), &csv).unwrap().file.unwrap();
        assert!(!file.to_json().contains("Secret"));
        let (model, stage) = (file.model(), file.model().calibration.as_ref().unwrap());
        let mut stored = numbers(&serde_json::json!([stage, model.examples[0]]));
        let axes = stage.near.axes.iter().cycle();
        stored.extend(stage.near.points.values().iter().zip(axes).map(|(&at, axis)| axis.value_at(at)));
        for line in csv.lines().skip(1) {
            let values = line.split(',').filter_map(|cell| cell.parse::<f64>().ok());
            let found = values.filter(|value| stored.iter().any(|own| (own - value).abs() < 1e-6)).count();
            assert!(found <= 1, "{line}");
        }
    }
}

#[test]
fn an_example_table_stays_illustrative_even_without_its_labels() {
    for (property, id) in
        [(Property::Psv, "psv"), (Property::Bohme, "bohme"), (Property::Soundness, "soundness")]
    {
        let csv = ExampleTable::new(property, Purpose::Calibrate).to_csv();
        for csv in [csv.replace("Simulated", "Ours"), csv] {
            let found = calibrated(builtin::find(id).unwrap(), &csv).unwrap();
            let calculator =
                Calculator::new(found.file.unwrap_or_else(|| panic!("{id}: {:?}", found.statement)));
            let values = &calculator.model().examples[0].values;
            let entries: Vec<Entry> = values.iter().map(|(name, text)| Entry::text(name, text)).collect();
            let answer = calculator.answer(&entries, &Options::default());
            assert!(answer.notes.iter().any(|note| note.code == "calibrated"), "{id}: {:?}", answer.notes);
            assert_eq!(answer.evidence, Evidence::Illustrative);
        }
    }
}

#[test]
fn the_command_saves_a_model_that_predict_answers_from() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_stonegauge"));
        let output = command.args(arguments.split(' ')).current_dir(folder.path()).output().unwrap();
        let text = |bytes: Vec<u8>| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    };
    // The strengths are under a heading that says nothing, and the results are in mm³.
    let calibrate = |bias: fn(f64, f64) -> f64, rows: usize| {
        let csv = Quarry { bias, heading: "lab", ..MARBLE }.csv(rows, &mut Random::new(9));
        fs::write(folder.path().join("lab.csv"), csv.replace("ucs", "press")).unwrap();
        run(
            "calibrate bohme --input lab.csv --target lab --map ucs=press --unit lab=mm3/5000mm2 --output ours.json",
        )
    };
    let biased = |estimate, noise| 1e3 * (MARBLE.bias)(estimate, noise);
    assert_eq!(calibrate(biased, 6).0, 2);
    assert!(!folder.path().join("ours.json").exists());

    let (status, said, noted) = calibrate(|estimate, noise| 1e3 * estimate * (0.1 * noise).exp(), 14);
    assert!(status == 0 && said.contains("does not help") && noted.contains("is not calibrated"), "{said}");
    assert!(run("models ours.json").1.contains("Evidence: published"));

    let (status, said, _) = calibrate(biased, 14);
    assert!(status == 0 && said.contains("Calibration lowers the error."), "{said}");
    let estimate = |model: &str| {
        let (_, json, _) = run(&format!("predict {model} density=2.68 absorption=0.4 ucs=95 --format json"));
        serde_json::from_str::<Value>(&json).unwrap()[0]["estimate"].as_f64().unwrap()
    };
    assert!(((estimate("ours.json") / estimate("bohme")).ln() - 0.4).abs() < 0.08);
}
