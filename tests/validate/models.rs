//! What a trained model file does, and what it must not hold.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::Value;
use stonegauge::explain::{by_feature, by_input, exact};
use stonegauge::learn::{Dataset, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::{Forward, Model, ModelFile};
use stonegauge::quantity::Interval;
use stonegauge::quantity::composition::Balance;
use stonegauge::random::Random;
use stonegauge::train::{self, Cell, Column, Learner, Settings, TrainError};
use stonegauge::validate::describe::mean;

use crate::support::{assert_near, columns, quick, recipe, simulate, trained};

fn model(data: &Dataset, learner: &str) -> Model {
    trained(&columns(data), &quick(), learner).file.model().clone()
}

fn range(model: &Model, row: &[f64]) -> Interval {
    let rows = Matrix::from_row(row);
    model.range.around(model, &rows, &rows, &model.predictor.predict(&rows))[0]
}

fn answers(model: &Model, row: &[f64]) -> bool {
    let neighbours = model.domain.neighbours.as_ref().unwrap();
    neighbours.nearest(row).1 <= neighbours.reach
}

/// Skewed errors that grow with the result.
fn uneven(row: &[f64], noise: f64) -> f64 {
    (2.0 + 10.0 * row[0]) * (0.25 * noise).exp()
}

#[test]
fn ranges_hold_nine_in_ten_new_results_however_few_the_rows() {
    for (rows, tables) in [(12, 120), (20, 80), (45, 40), (150, 20)] {
        let coverage = |seed: u64| {
            let model =
                trained(&columns(&simulate(rows, 2, seed, uneven)), &Settings::new("y"), "linear").file;
            let new = simulate(100, 2, 1000 + seed, uneven);
            let inside = new
                .features()
                .rows()
                .zip(new.targets())
                .map(|(row, &y)| range(model.model(), row).contains(y));
            mean(&inside.map(f64::from).collect::<Vec<_>>())
        };
        let pooled = mean(&(0..tables).map(coverage).collect::<Vec<_>>());
        assert!((0.87..=0.94).contains(&pooled), "{pooled} with {rows} rows");
    }
}

#[test]
fn ranges_are_wider_where_errors_are_larger_and_only_there() {
    let ratio = |target: fn(&[f64], f64) -> f64| {
        let model = model(&simulate(300, 2, 1, target), "linear");
        range(&model, &[0.9, 0.5]).span() / range(&model, &[0.1, 0.5]).span()
    };
    assert!((2.2..5.0).contains(&ratio(uneven)), "the true ratio is 3.7");
    assert!((0.75..1.33).contains(&ratio(|row, noise| 10.0 * row[0] + noise)));
}

#[test]
fn a_target_that_is_never_negative_has_a_floor() {
    let floored = model(&simulate(40, 1, 1, |row, _| (row[0] - 0.5).max(0.0)), "linear");
    assert_eq!(floored.estimate(&Matrix::from_row(&[0.0])), [0.0]);
    assert_eq!(model(&simulate(40, 1, 1, |row, _| row[0] - 0.5), "linear").link.floor, None);
}

/// Like density and porosity: the second input falls as the first rises.
fn related(rows: usize, seed: u64) -> Dataset {
    let data = simulate(rows, 3, seed, |row, noise| row[0] + 0.1 * noise);
    let mut random = Random::new(seed + 500);
    let rows = data.features().rows().map(|row| [row[0], 1.0 - row[0] + 0.05 * random.normal(), row[2]]);
    Dataset::new(Matrix::from_rows(rows, 3), data.targets().to_vec()).unwrap()
}

#[test]
fn the_domain_takes_new_samples_and_refuses_unlike_combinations() {
    for rows in [25, 150, 1500] {
        let model = model(&related(rows, 1), "linear");
        let refused = related(500, 2).features().rows().filter(|row| !answers(&model, row)).count();
        assert!(refused <= 5, "{refused} of 500 refused with {rows} rows");
        assert!(!answers(&model, &[0.95, 0.95, 0.5]) && !answers(&model, &[0.05, 0.05, 0.5]));
    }
}

#[test]
fn a_lone_row_is_answered_without_opening_the_domain() {
    let data = related(100, 1);
    let mut features = data.features().clone();
    features.push(&[0.97, 0.99, 0.4]);
    let model = model(&Dataset::new(features, [data.targets(), &[1.0]].concat()).unwrap(), "linear");
    assert!(answers(&model, &[0.97, 0.99, 0.4]) && !answers(&model, &[0.1, 0.1, 0.5]));
}

/// Every number in the file, packed ones included, in order.
fn decoded(value: &Value) -> Vec<f64> {
    match value {
        Value::Number(number) => vec![number.as_f64().unwrap()],
        Value::String(text) => {
            let bytes = STANDARD.decode(text).unwrap_or_default();
            bytes.as_chunks().0.iter().map(|&word| f64::from(f32::from_le_bytes(word))).collect()
        }
        Value::Array(items) => items.iter().flat_map(decoded).collect(),
        Value::Object(members) => members.values().flat_map(decoded).collect(),
        _ => Vec::new(),
    }
}

/// Looks for the rows as given, and on every scale that the file itself describes.
fn rows_found(file: &ModelFile, data: &Dataset) -> usize {
    let json: Value = serde_json::from_str(&file.to_json()).unwrap();
    let numbers = decoded(&json);
    let parts = json.pointer("/model/predictor/blend/parts").and_then(Value::as_array).into_iter().flatten();
    let kernels = parts.chain([&json["model"]]).filter_map(|holder| holder.pointer("/predictor/kernel"));
    let kernels: Vec<&Value> = kernels.collect();
    let in_kernel = |kernel: &Value, row: &[f64]| -> Vec<f64> {
        let place = |(at, value): (usize, &f64)| {
            let [factor, offset] =
                ["factor", "offset"].map(|key| kernel["normalise"][at][key].as_f64().unwrap());
            let (value, bend) = (factor * value + offset, kernel["bends"][at].as_f64().unwrap());
            if bend == 0.0 { value } else { (bend * value).asinh() / bend }
        };
        row.iter().enumerate().map(place).collect()
    };
    let is_found = |row: &&[f64]| {
        let mut forms = vec![row.to_vec(), file.model().domain.neighbours.as_ref().unwrap().place(row)];
        forms.extend(kernels.iter().map(|kernel| in_kernel(kernel, row)));
        let same = |a: &[f64], b: &[f64]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= 1e-3 * b.abs());
        forms.iter().any(|form| numbers.windows(row.len()).any(|window| same(window, form)))
    };
    data.features().rows().filter(is_found).count()
}

#[test]
fn no_model_file_holds_a_row_or_a_name_unless_allowed_to() {
    // Triplicates too, whose mean would be the row itself.
    let rows: Vec<usize> = (0..36).chain([0, 0, 1, 1, 2, 2]).collect();
    let data = simulate(36, 4, 1, |row, noise| 5.0 + row.iter().sum::<f64>() + 0.1 * noise).select(&rows);
    let mut table = columns(&data);
    table.columns.push(Column::new("Sample", rows.iter().map(|row| Cell::Text(format!("Secret-{row}")))));
    table
        .columns
        .push(Column::new("Quarry", rows.iter().map(|row| Cell::Text(format!("Secret-{}", row % 3)))));
    for name in Learner::NAMES.into_iter().filter(|name| !["svr", "poly3"].contains(name)) {
        let file = trained(&table, &quick(), name).file;
        assert!(!file.to_json().contains("Secret"));
        assert_eq!(rows_found(&file, &data), 0, "{name}");
        let reloaded = ModelFile::parse(&file.to_json()).unwrap();
        assert_eq!(reloaded.model().estimate(data.features()), file.model().estimate(data.features()));
    }
    assert!(matches!(train::train(&table, &quick(), &recipe("svr"), &Unwatched), Err(TrainError::HoldsRows)));
    let allowed = trained(&table, &Settings { keep_rows: true, ..quick() }, "svr").file;
    assert!(rows_found(&allowed, &data) > 10, "the search must be able to find rows");
}

#[test]
fn every_route_to_an_explanation_gives_the_values_of_the_final_answer() {
    // Trees without a floor take TreeSHAP. With one that bites, it would give other values.
    for (learner, floor) in [("boosting", -9.0), ("boosting", 0.0), ("auto", 0.0)] {
        let data = simulate(50, 3, 1, |row, noise| (4.0 * row[0] * row[1] - 1.0 + 0.2 * noise).max(floor));
        let model = model(&data, learner);
        for row in data.features().rows().take(10) {
            let (found, truth) =
                (by_feature(&model, row), exact(&|rows| model.estimate(rows), row, &model.background.rows));
            assert_near(found.baseline, truth.baseline, 1e-5);
            found.contributions.iter().zip(truth.contributions).for_each(|(&a, b)| assert_near(a, b, 1e-5));
        }
    }
}

#[test]
fn parts_of_a_whole_are_learned_through_their_balances() {
    let data = simulate(60, 4, 1, |row, _| (row[0] / row[1]).ln() + row[3]);
    let settings =
        Settings { parts: ["x0", "x1", "x2"].map(String::from).into(), inputs: vec!["x3".into()], ..quick() };
    let trained = trained(&columns(&data), &settings, "linear");
    assert_eq!(trained.report.features, ["ilr1", "ilr2", "x3"]);
    let (model, row) = (trained.file.model(), [0.6, 0.2, 0.5, 0.5]);
    for (explanation, players) in [(by_feature(model, &row), 3), (by_input(model, &row), 4)] {
        assert_eq!(explanation.contributions.len(), players);
        assert_near(
            explanation.baseline + explanation.contributions.iter().sum::<f64>(),
            3_f64.ln() + 0.5,
            1e-9,
        );
    }
}

#[test]
fn trees_are_explained_exactly_at_any_width_unless_their_floor_is_within_reach() {
    let explained = |target: fn(&[f64], f64) -> f64| {
        let data = simulate(80, 10, 1, target);
        let (model, row) = (model(&data, "boosting"), data.features().row(0));
        assert_eq!(model.link.floor, Some(0.0));
        (by_feature(&model, row), exact(&|rows| model.estimate(rows), row, &model.background.rows))
    };
    let (found, truth) = explained(|row, noise| 50.0 + row[0] * row[1] + 0.1 * noise);
    assert_eq!(found.standard_error, None);
    found.contributions.iter().zip(&truth.contributions).for_each(|(&a, &b)| assert_near(a, b, 1e-9));

    let (found, truth) = explained(|row, noise| (row[0] * row[1] + 0.1 * noise - 0.2).max(0.0));
    assert!(found.standard_error.is_some());
    assert_near(found.baseline, truth.baseline, 1e-9);
}

#[test]
fn balances_can_be_named_and_must_name_parts() {
    let table = columns(&simulate(60, 3, 1, |row, _| (row[0] / row[2]).ln()));
    let with = |denominator: usize| {
        let (name, label) = ("ends".into(), "first to last".into());
        let balances = vec![Balance { name, label, numerator: vec![0], denominator: vec![denominator] }];
        let settings = Settings { parts: ["x0", "x1", "x2"].map(String::from).into(), balances, ..quick() };
        train::compare(&table, &settings, &[recipe("linear")], &Unwatched)
    };
    let report = with(2).unwrap();
    assert!(report.features == ["ends"] && report.learners[0].scores.pooled.rmse < 1e-6);
    assert!(matches!(with(3), Err(TrainError::Composition(_))));
}
