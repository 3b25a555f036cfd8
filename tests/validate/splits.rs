use stonegauge::learn::Dataset;
use stonegauge::random::Random;
use stonegauge::validate::{Protocol, Split};

use crate::support::simulate;

fn table(rows: usize) -> Dataset {
    simulate(rows, 2, 1, |_, noise| noise)
}

/// For each row: 0 if it trains, 1 if it validates, 2 if it tests. Each row must do exactly one.
fn sides(split: &Split, rows: usize) -> Vec<usize> {
    let parts = [&split.train, &split.validation, &split.test];
    assert_eq!(parts.iter().map(|part| part.len()).sum::<usize>(), rows);
    assert!(!split.train.is_empty() && !split.test.is_empty());
    (0..rows).map(|row| parts.iter().position(|part| part.contains(&row)).unwrap()).collect()
}

#[test]
fn each_repeat_holds_every_row_out_once_in_even_folds() {
    let splits = Protocol::TEN_BY_TWO.splits(&table(87), 5).unwrap();
    assert_eq!(splits.len(), 20);
    for repeat in splits.chunks(10) {
        let mut tested: Vec<usize> = repeat.iter().flat_map(|split| split.test.clone()).collect();
        tested.sort_unstable();
        assert_eq!(tested, (0..87).collect::<Vec<_>>());
        assert!(repeat.iter().all(|split| [8, 9].contains(&split.test.len())));
    }
    assert_ne!(splits[0].test, splits[10].test);
    assert_eq!(splits, Protocol::TEN_BY_TWO.splits(&table(87), 5).unwrap());
    assert_ne!(splits, Protocol::TEN_BY_TWO.splits(&table(87), 6).unwrap());
}

#[test]
fn fifty_splits_have_the_soundness_papers_sizes() {
    let splits = Protocol::FIFTY_SPLITS.splits(&table(108), 1).unwrap();
    assert_eq!(splits.len(), 50);
    assert!(
        splits
            .iter()
            .all(|split| [split.train.len(), split.validation.len(), split.test.len()] == [86, 11, 11])
    );
}

#[test]
fn no_split_parts_copies_or_sources() {
    let mut random = Random::new(1);
    for case in 0..40 {
        let distinct = 20 + random.index(40);
        let originals: Vec<usize> = (0..distinct).chain((0..4).map(|_| random.index(distinct))).collect();
        let sources = (case % 2 == 0).then(|| originals.iter().map(|_| random.index(15)).collect::<Vec<_>>());
        let data = table(distinct).select(&originals).with_sources(sources.clone());
        for protocol in [Protocol::TEN_BY_TWO, Protocol::FIFTY_SPLITS] {
            for split in protocol.splits(&data, case).unwrap() {
                let sides = sides(&split, data.rows());
                for (a, b) in (0..data.rows()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                    let kin = originals[a] == originals[b] || sources.iter().any(|of| of[a] == of[b]);
                    assert!(!kin || sides[a] == sides[b]);
                }
            }
        }
    }
}

#[test]
fn repeated_tests_of_a_sample_stay_together_but_levels_of_a_design_do_not() {
    let replicated = |samples: usize| {
        let features =
            table(samples).features().select_rows(&(0..60).map(|row| row % samples).collect::<Vec<_>>());
        let data = Dataset::new(features, (0..60).map(f64::from).collect()).unwrap();
        let whole = |split: &Split| split.test.iter().all(|row| split.test.contains(&((row + samples) % 60)));
        Protocol::TEN_BY_TWO.splits(&data, 1).unwrap().iter().all(whole)
    };
    assert!(replicated(20));
    assert!(!replicated(3));
}

#[test]
fn few_sources_are_each_held_out_once() {
    let data = table(40).with_sources(Some((0..40).map(|row| row % 4).collect()));
    let splits = Protocol::TEN_BY_TWO.splits(&data, 1).unwrap();
    assert_eq!(splits.iter().map(|split| split.test.len()).collect::<Vec<_>>(), [10; 4]);
}

#[test]
fn impossible_protocols_are_refused_with_the_value() {
    let refusal = |protocol: Protocol, data: &Dataset| protocol.splits(data, 1).unwrap_err().to_string();
    assert!(refusal(Protocol::Folds { folds: 1, repeats: 1 }, &table(30)).contains("at least 2, not 1"));
    assert!(refusal(Protocol::Folds { folds: 5, repeats: 0 }, &table(30)).contains("not 0"));
    assert!(refusal(Protocol::Folds { folds: 5, repeats: usize::MAX }, &table(30)).contains("1 to 1000"));
    assert!(
        refusal(Protocol::Splits { validation: 0.0, test: f64::NAN, repeats: 1 }, &table(30))
            .contains("share")
    );
    assert!(refusal(Protocol::TEN_BY_TWO, &table(30).with_sources(Some(vec![7; 30]))).contains("has 1"));
}
