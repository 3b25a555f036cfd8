//! The papers' presets, oxide analyses as inputs, the example tables and the lesson on leaks.
#![cfg(feature = "cli")]

use std::process::Command;

use stonegauge::calculator::{Calculator, Entry, Explain, Options};
use stonegauge::learn::Unwatched;
use stonegauge::matrix::Matrix;
use stonegauge::model::Evidence;
use stonegauge::random::Random;
use stonegauge::recipe::examples::{ExampleTable, Property, Purpose};
use stonegauge::table::{Batch, Layout, Mapping, Overrides, Table};
use stonegauge::train::{
    self, Column, Columns, Contest, Grouping, Learner, Preset, Proposal, Settings, Standings, Study, exhibit,
};
use stonegauge::validate::Protocol;

fn read(csv: &str) -> Table {
    Table::read(csv.as_bytes(), &Layout::default()).unwrap()
}

fn example(property: Property) -> String {
    ExampleTable::new(property, Purpose::Train).to_csv()
}

/// `edit` gets each line's number and cells, the header's too.
fn edited(csv: &str, edit: impl Fn(usize, &mut Vec<String>)) -> String {
    let line = |(number, line): (usize, &str)| {
        let mut cells = line.split(',').map(String::from).collect();
        edit(number, &mut cells);
        cells.join(",") + "\n"
    };
    csv.lines().enumerate().map(line).collect()
}

fn standings(csv: &str, mut settings: Settings, preset: Preset) -> Standings {
    let table = read(csv);
    let columns = settings.prepare(&table, &Overrides::default()).unwrap();
    let contest = Contest::new(&table, &columns, &settings, preset).unwrap();
    contest.standings(&contest.run_all(&Unwatched).unwrap()).unwrap()
}

fn quick(target: &str) -> Settings {
    Settings {
        protocol: Some(Protocol::Folds { folds: 3, repeats: 1 }),
        grouping: Grouping::None,
        ..Settings::new(target)
    }
}

#[test]
fn training_and_prediction_read_a_routine_analysis_alike() {
    // LOI in place of CO2, no SO3, gaps, non-detects and one analysis that is not whole.
    let csv = edited(&example(Property::Psv), |number, cells| {
        cells.remove(13);
        match number {
            0 => cells[12] = "LOI".into(),
            5 => cells[2] = "300".into(),
            _ if number % 3 == 0 => cells[10].clear(),
            _ if number % 4 == 0 => cells[11] = "<0.02".into(),
            _ => {}
        }
    });
    let (table, mut settings) = (read(&csv), Settings { oxides: true, ..quick("PSV") });
    let columns = settings.prepare(&table, &Overrides::default()).unwrap();
    let recipe = Learner::named("linear").unwrap().into();
    let trained = train::train(&columns, &settings, &recipe, &Unwatched).unwrap();
    assert!(
        trained
            .report
            .remedies
            .iter()
            .any(|remedy| remedy.message.contains("The analysis at 6 cannot be used"))
    );

    let calculator = Calculator::new(trained.file);
    let (model, options) = (calculator.model(), Options { explain: Explain::None, ..Options::default() });
    let mapping = Mapping::new(&table, model, &Overrides::default());
    let outcomes = Batch::new(&table, &calculator, &mapping).outcomes(0..table.height(), &options);
    let answered = outcomes.iter().filter(|outcome| outcome.answer.estimate.is_some());
    let analyses =
        answered.map(|outcome| outcome.answer.composition.iter().map(|part| part.1).collect::<Vec<_>>());
    let features = model.preprocess.features(&Matrix::from_rows(analyses, 12)).into_owned();
    let study = Study::new(&columns, &settings, &[recipe]).unwrap();
    assert_eq!((features.width(), features.height()), (7, study.data().rows()));
    assert!(
        features.values().iter().zip(study.data().features().values()).all(|(a, b)| (a - b).abs() < 1e-9)
    );
    assert_eq!((model.evidence, model.limits.picks.len()), (Evidence::Illustrative, 5));
}

#[test]
fn each_bohme_network_gets_the_rows_that_have_its_inputs() {
    let csv = edited(&example(Property::Bohme), |number, cells| {
        cells.remove(5);
        if number % 2 == 1 {
            cells[4].clear();
        }
    });
    let found = standings(&csv, quick("Böhme abrasion value"), Preset::Bohme);
    let mut rows: Vec<_> =
        found.entries().iter().map(|entry| (entry.evaluation.learner, entry.report.rows.len())).collect();
    rows.sort_unstable();
    assert_eq!(
        rows,
        [
            ("M1", 60),
            ("M11", 60),
            ("M12", 60),
            ("M13", 120),
            ("M3", 120),
            ("M4", 120),
            ("M5", 60),
            ("M8", 120)
        ]
    );
    let table = exhibit::networks(&found.reports).unwrap();
    let m5 = table.rows.iter().find(|row| row[0] == "M5").unwrap();
    assert_eq!((table.rows.len(), m5[1].as_str(), m5[3].as_str()), (8, "4–6–1", "60"));
    assert!(found.left_out[0].contains("P-wave velocity: M2, M6, M7, M9 and M10"), "{:?}", found.left_out);
}

#[test]
fn neither_noise_nor_a_model_made_of_rows_is_offered() {
    let mut random = Random::new(1);
    let noise: String = (0..40).map(|_| format!("{:.4},{:.4}\n", random.unit(), random.unit())).collect();
    let found = standings(&format!("a,y\n{noise}"), quick("y"), Preset::Recommended);
    assert!(found.entries()[0].withheld().unwrap().contains("no better than the mean"));

    let found = standings(&example(Property::Soundness), quick("Magnesium sulfate loss"), Preset::Soundness);
    let withheld = found
        .entries()
        .into_iter()
        .filter(|entry| entry.withheld().is_some_and(|why| why.contains("your rows")));
    assert_eq!(withheld.map(|entry| entry.evaluation.learner).collect::<Vec<_>>(), ["svr"]);
    let ranking = found.ranking();
    let mut figures = ranking.sections.iter().flat_map(|section| &section.figures);
    let cumulative = figures.find(|figure| figure.title == "Cumulative values").unwrap();
    let steps: Vec<f64> = cumulative.layers[0].points.windows(2).map(|pair| pair[1].y - pair[0].y).collect();
    assert!(steps.windows(2).all(|pair| pair[0] < pair[1] + 1e-9), "the paper's curve steepens");
    assert_eq!((ranking.leaderboard.rows.len(), cumulative.layers.len()), (6, 6));

    let calculator = Calculator::new(found.entries()[found.favourite()].model(&Unwatched).unwrap().file);
    let typical = calculator.model().examples[0].values.iter().map(|(name, text)| Entry::text(name, text));
    assert!(calculator.answer(&typical.collect::<Vec<_>>(), &Options::default()).estimate.is_some());
}

#[test]
fn an_example_is_known_by_its_labels_or_by_its_numbers() {
    for property in [Property::Psv, Property::Bohme, Property::Soundness] {
        let csv = example(property);
        let bare = edited(&csv, |_, cells| *cells = cells[2..].iter().rev().cloned().collect());
        let changed = |csv: &str| {
            edited(csv, |number, cells| {
                cells.iter_mut().filter(|_| number > 0).for_each(|cell| cell.push('1'))
            })
        };
        let simulated = [&csv, &bare, &changed(&csv), &changed(&bare)]
            .map(|csv| Proposal::new(&read(csv), None).unwrap().simulated);
        assert_eq!(simulated, [true, true, true, false]);
    }
}

#[test]
fn a_long_wide_table_of_round_numbers_is_not_taken_for_an_example() {
    let mut random = Random::new(2);
    let mut column = |at: usize| {
        let (top, steps) = [(300, 100.0), (300, 10.0), (900, 100.0)][at % 3];
        Column::of_numbers(&at.to_string(), (0..5000).map(|_| random.index(top) as f64 / steps))
    };
    assert!(!Columns::new((0..60).map(&mut column).collect()).is_simulated(0));
}

#[test]
fn the_proposal_takes_tests_as_inputs_and_leaves_places_aside() {
    let row = |at: usize| format!("Pit {},{}.5,{}.2,{}.7\n", at % 4, 7 * at, at % 5, at % 9);
    let rows: String = (0..20).map(row).collect();
    let proposal =
        Proposal::new(&read(&format!("Quarry,Sample depth,Cutting depth,Wear\n{rows}")), None).unwrap();
    assert_eq!((proposal.target, &proposal.inputs[..], proposal.source), (3, &[2][..], Some(0)));
    assert!(
        matches!(&proposal.left_out[..], [(columns, why)] if *columns == [1] && why.contains("where or when"))
    );
}

#[test]
fn the_lesson_shows_each_leak_raising_the_score() {
    let leaks = exhibit::leaks().unwrap();
    assert!(
        leaks.sources_held_out + 0.1 < leaks.random_rows
            && leaks.oversampled_inside + 0.1 < leaks.oversampled_first,
        "{leaks:?}"
    );
}

#[test]
fn the_command_line_has_the_presets() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lab.csv"), example(Property::Psv)).unwrap();
    let arguments = "compare --input lab.csv --target PSV --preset psv --no-group --format json";
    let mut command = Command::new(env!("CARGO_BIN_EXE_stonegauge"));
    let output = command.args(arguments.split(' ')).current_dir(folder.path()).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let count = |key: &str| report[key].as_array().unwrap().len();
    assert_eq!((count("features"), count("learners"), &report["splits"]), (7, 3, &20.into()));
    assert!(report["learners"][0]["recipe"]["oversample"].is_object() && report["simulated"] == true);
}
