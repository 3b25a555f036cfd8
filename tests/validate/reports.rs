//! What a validation claims.

use serde_json::json;
use stonegauge::learn::{Dataset, LearnError, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::Evidence;
use stonegauge::random::Random;
use stonegauge::train::{
    self, Column, Columns, Grid, Learner, Outcome, Recipe, Settings, Skill, Study, TrainError,
};
use stonegauge::validate::{Protocol, Smote};

use crate::support::{assert_near, columns, quick, recipe, simulate, trained, uniform};

fn curved(rows: usize, seed: u64) -> Dataset {
    simulate(rows, 3, seed, |row, noise| 10.0 + 4.0 * row[0] + (6.0 * row[1]).sin() + 0.3 * noise)
}

fn shuffled(data: &Dataset, seed: u64) -> Dataset {
    let mut targets = data.targets().to_vec();
    Random::new(seed).shuffle(&mut targets);
    Dataset::new(data.features().clone(), targets).unwrap()
}

#[test]
fn a_shuffled_target_shows_no_skill_through_any_fitted_step() {
    let searched =
        Recipe { search: Grid::from([("depth".into(), vec![json!(1), json!(4)])]), ..recipe("boosting") };
    let recipes =
        [searched, recipe("auto")].map(|recipe| Recipe { oversample: Some(Smote::default()), ..recipe });
    let (mut honest, mut leaky) = (0.0, 0.0);
    for seed in 0..3 {
        let data = shuffled(&curved(60, seed), seed);
        for evaluation in train::compare(&columns(&data), &quick(), &recipes, &Unwatched).unwrap().learners {
            assert_ne!(evaluation.skill, Skill::Better);
            honest += evaluation.scores.pooled.r2.unwrap() / 6.0;
        }
        // The same test must notice a leak: here, oversampling before the split.
        let inflated = columns(&Smote::default().resample(&data, seed).unwrap());
        let report = train::compare(&inflated, &quick(), &[recipe("catboost")], &Unwatched).unwrap();
        leaky += report.learners[0].scores.pooled.r2.unwrap() / 3.0;
    }
    assert!(honest < 0.0 && leaky > 0.05, "R² is {honest} without a leak, and {leaky} with one");
}

#[test]
fn holding_out_whole_sources_exposes_a_model_that_only_recognises_them() {
    let mut random = Random::new(1);
    let quarries = uniform(12, 4, &mut random);
    let noisy = (0..96)
        .map(|row| quarries.row(row % 12).iter().map(|x| x + 0.01 * random.normal()).collect::<Vec<_>>());
    let rows = Matrix::from_rows(noisy, 4);
    let mut table =
        columns(&Dataset::new(rows.select_columns(&[0, 1, 2]), rows.column(3).collect()).unwrap());
    table.columns.push(Column::of_numbers("Quarry", (0..96).map(|row| f64::from(row % 12))));
    let report = train::compare(&table, &Settings::new("y"), &[recipe("boosting")], &Unwatched).unwrap();
    let evaluation = &report.learners[0];
    assert!(evaluation.on_random_splits.as_ref().unwrap().pooled.r2.unwrap() > 0.9);
    assert_ne!(evaluation.skill, Skill::Better);
    assert!(
        report.statement.contains("On sources held out") && report.statement.contains("held out at random")
    );
}

/// Each source is off by an amount of its own, so rows from few sources say little.
fn sourced(sources: usize, rows: usize, seed: u64) -> Columns {
    let (data, mut random) =
        (simulate(rows, 1, seed, |row, noise| 6.0 * row[0] + 0.3 * noise), Random::new(!seed));
    let offsets: Vec<f64> = (0..sources).map(|_| random.normal()).collect();
    let targets = data.targets().iter().zip(offsets.iter().cycle()).map(|(y, offset)| y + offset).collect();
    let mut table = columns(&Dataset::new(data.features().clone(), targets).unwrap());
    table.columns.push(Column::of_numbers("Quarry", (0..rows).map(|row| (row % sources) as f64)));
    table
}

#[test]
fn the_interval_of_r2_holds_the_true_score_and_counts_sources_and_not_rows() {
    let interval = |sources: usize, seed: u64| {
        let report = train::compare(&sourced(sources, 200, seed), &quick(), &[recipe("linear")], &Unwatched);
        report.unwrap().learners[0].r2_interval.unwrap()
    };
    let truth = 3.0 / (3.0 + 1.0 + 0.09);
    for sources in [6, 40] {
        let held = (0..200).filter(|&seed| interval(sources, seed).contains(truth)).count();
        assert!((150..=196).contains(&held), "{held} of 200 with {sources} sources");
    }
    let few = train::compare(&sourced(3, 60, 1), &quick(), &[recipe("linear")], &Unwatched).unwrap();
    assert!(few.learners[0].r2_interval.is_none() && few.statement.contains("With only 3 sources"));
    let width = |sources: usize| (0..20).map(|seed| interval(sources, seed).span()).sum::<f64>();
    assert!(width(8) > 2.0 * width(100));
}

#[test]
fn noise_is_seldom_said_to_beat_the_mean() {
    for rows in [12, 40] {
        let skill = |seed: u64| {
            let table = columns(&simulate(rows, 1, seed, |_, noise| noise));
            train::compare(&table, &Settings::new("y"), &[recipe("linear")], &Unwatched).unwrap().learners[0]
                .skill
        };
        let fooled = (0..200).filter(|&seed| skill(seed) == Skill::Better).count();
        assert!(fooled <= 10, "{fooled} of 200 with {rows} rows");
    }
}

#[test]
fn the_report_ranks_learners_against_the_mean_and_lists_those_that_fail() {
    let settings = Settings { importance_sets: vec![vec!["x0".into(), "x1".into()]], ..Settings::new("y") };
    let data = simulate(20, 3, 1, |row, noise| 9.0 * row[0] * row[1] + 0.05 * noise);
    let report =
        train::compare(&columns(&data), &settings, &["linear", "poly3", "poly2"].map(recipe), &Unwatched)
            .unwrap();
    assert_eq!(report.learners.iter().map(|one| one.learner).collect::<Vec<_>>(), ["poly2", "linear"]);
    assert!(report.failures[0].message.contains("poly3 needs at least 20 rows"));
    assert_eq!(report.comparisons[0].learners, ["poly2", "linear"]);
    assert!(report.comparisons[0].mse.paired_t.unwrap().p < report.comparisons[0].mse.corrected_t.unwrap().p);
    assert!(report.baseline.pooled.r2.unwrap() < 0.0 && report.statement.contains("beats the mean"));

    let best = &report.learners[0];
    let falls: Vec<f64> = best.importance.iter().map(|one| one.fall.unwrap().mean).collect();
    assert!(
        falls[2].abs() < 0.02 && falls[0].min(falls[1]) > 0.3 && falls[3] > falls[0].max(falls[1]),
        "{falls:?}"
    );
    best.predicted.iter().zip(&report.measured).for_each(|(found, &y)| assert_near(found.unwrap(), y, 0.6));
}

#[test]
fn trials_run_apart_and_sent_as_json_give_the_same_model() {
    let table = columns(&curved(40, 1));
    let study = || Study::new(&table, &quick(), &[recipe("auto")]).unwrap();
    let elsewhere = |trial: usize| serde_json::to_string(&study().run(trial, &Unwatched).unwrap()).unwrap();
    let outcomes: Vec<Outcome> =
        (0..study().trials()).map(|trial| serde_json::from_str(&elsewhere(trial)).unwrap()).collect();
    assert_eq!(study().model(0, &outcomes, &Unwatched).unwrap(), trained(&table, &quick(), "auto"));
    assert!(matches!(study().report(&outcomes[1..]), Err(TrainError::Outcomes)));
}

#[test]
fn the_card_says_when_a_model_is_no_better_than_the_mean_or_simulated() {
    let noise = trained(&columns(&shuffled(&curved(60, 1), 1)), &quick(), "boosting");
    assert_eq!(
        (noise.report.learners[0].skill, noise.file.model().evidence),
        (Skill::NoBetter, Evidence::Measured)
    );
    assert!(noise.file.model().card.error.contains("no better than the mean"));

    let simulated = trained(&columns(&curved(60, 1)), &Settings { simulated: true, ..quick() }, "linear");
    assert_eq!(simulated.file.model().evidence, Evidence::Illustrative);
    assert!(simulated.file.model().card.error.contains("not accuracy"));
}

#[test]
fn every_learner_has_a_usable_search_and_a_search_reports_its_choice() {
    let table = columns(&simulate(60, 2, 1, |row, noise| 9.0 * row[0] * row[1] + 0.05 * noise));
    for name in Learner::NAMES {
        assert_eq!(recipe(name).learner.name(), name);
        Study::new(&table, &quick(), &[Recipe { search: recipe(name).learner.usual_grid(), ..recipe(name) }])
            .unwrap();
    }
    let searching = |setting: &str| {
        let search = Grid::from([(setting.into(), vec![json!(1), json!(2)])]);
        train::train(&table, &quick(), &Recipe { search, ..recipe("linear") }, &Unwatched)
    };
    assert_eq!(searching("degree").unwrap().learner.name(), "poly2");
    assert!(searching("depth").unwrap_err().to_string().contains("expected `degree`"));
}

#[test]
fn training_stops_when_cancelled_and_refuses_a_range_from_too_few_errors() {
    let table = columns(&curved(40, 1));
    let cancel = |done: f64| if done > 0.1 { Err(LearnError::Cancelled) } else { Ok(()) };
    let cancelled = train::train(&table, &quick(), &recipe("auto"), &cancel);
    assert!(matches!(cancelled, Err(TrainError::Learn(LearnError::Cancelled))));

    let once =
        Settings { protocol: Some(Protocol::Splits { validation: 0.1, test: 0.1, repeats: 1 }), ..quick() };
    assert!(matches!(
        train::train(&table, &once, &recipe("linear"), &Unwatched),
        Err(TrainError::TooFewHeldOut(4))
    ));
}
