#![cfg(all(feature = "train", not(target_arch = "wasm32")))]

mod bohme;
mod chemistry;
mod limits;
mod model_file;
mod psv;
mod shapley;
mod soundness;
mod values;

use stonegauge::calculator::{Answer, Calculator, Entry, Explain, Options, Severity, builtin};

fn calculator(id: &str) -> &'static Calculator {
    builtin::find(id).unwrap()
}

/// `values` is written as in the element's attribute: `density=2.69;vp=6.47`.
fn ask_with(calculator: &Calculator, values: &str, options: &Options) -> Answer {
    let pairs = values.split(';').filter_map(|pair| pair.split_once('='));
    calculator.answer(&pairs.map(|(name, text)| Entry::text(name, text)).collect::<Vec<_>>(), options)
}

fn ask(id: &str, values: &str) -> Answer {
    ask_with(calculator(id), values, &Options::default())
}

/// The inputs in the model's order, with NaN for those not given.
fn ask_row(id: &str, row: &[f64], explain: Explain) -> Answer {
    let calculator = calculator(id);
    let given = calculator.model().inputs.iter().zip(row).filter(|(_, value)| !value.is_nan());
    let entries: Vec<Entry> = given.map(|(input, &value)| Entry::number(&input.name, value)).collect();
    calculator.answer(&entries, &Options { explain, ..Options::default() })
}

#[track_caller]
fn range(answer: &Answer) -> [f64; 3] {
    [answer.low, answer.estimate, answer.high].map(|end| end.unwrap_or_else(|| panic!("{:#?}", answer.notes)))
}

#[track_caller]
fn note<'a>(answer: &'a Answer, code: &str) -> &'a str {
    let found = answer.notes.iter().find(|note| note.code == code);
    &found.unwrap_or_else(|| panic!("no {code} in {:#?}", answer.notes)).message
}

/// The message of a refusal, after checking that no number comes with it.
#[track_caller]
fn refusal<'a>(answer: &'a Answer, code: &str) -> &'a str {
    assert!(
        answer.notes.iter().any(|note| note.code == code && note.severity == Severity::Refusal),
        "{:#?}",
        answer.notes
    );
    let json = serde_json::to_value(answer).unwrap();
    assert_eq!(json["status"], "refused");
    assert!(
        ["estimate", "low", "high", "shown", "baseline", "limit"].iter().all(|key| json.get(key).is_none())
    );
    note(answer, code)
}

#[track_caller]
fn assert_close(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
