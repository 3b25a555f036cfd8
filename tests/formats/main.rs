//! Model files as users saved them, which must open and give the same answers for good.
//!
//! Never remake or edit these files. A new format version or kind of predictor adds its own, and a line in
//! `answers.json`. All were made from simulated samples.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;
use stonegauge::calculator::{Calculator, Entry, Options};
use stonegauge::model::{FORMAT_VERSION, ModelFile};

#[derive(Deserialize)]
struct Recorded {
    file: String,
    values: BTreeMap<String, String>,
    /// The low end, the estimate and the high end.
    answer: [f64; 3],
}

fn read(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats").join(name)).unwrap()
}

fn recorded() -> Vec<Recorded> {
    serde_json::from_str(&read("answers.json")).unwrap()
}

#[test]
fn each_kept_file_gives_its_recorded_answer() {
    for Recorded { file, values, answer: expected } in recorded() {
        let calculator =
            Calculator::new(ModelFile::parse(&read(&file)).unwrap_or_else(|error| panic!("{file}: {error}")));
        let entries: Vec<Entry> = values.iter().map(|(name, text)| Entry::text(name, text)).collect();
        let answer = calculator.answer(&entries, &Options::default());
        for (found, expected) in [answer.low, answer.estimate, answer.high].into_iter().zip(expected) {
            assert!(
                found.is_some_and(|found| (found - expected).abs() < 1e-4),
                "{file}: {found:?}, not {expected}"
            );
        }
    }
}

#[test]
fn every_version_and_every_kind_of_predictor_is_kept() {
    let files: Vec<Value> =
        recorded().iter().map(|one| serde_json::from_str(&read(&one.file)).unwrap()).collect();
    let versions: BTreeSet<u64> = files.iter().filter_map(|file| file["version"].as_u64()).collect();
    assert!(versions.into_iter().eq(1..=FORMAT_VERSION));
    for kind in [
        "consensus",
        "network",
        "oblivious",
        "trees",
        "splines",
        "polynomial",
        "kernel",
        "transformer",
        "blend",
    ] {
        assert!(files.iter().any(|file| file["model"]["predictor"].get(kind).is_some()), "{kind}");
    }
    assert!(files.iter().any(|file| file["model"].get("calibration").is_some()));
}
