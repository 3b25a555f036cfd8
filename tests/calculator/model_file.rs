use serde_json::{Value, json};
use stonegauge::calculator::{Calculator, Entry, Options, builtin};
use stonegauge::model::{MAX_FILE_BYTES, Model, ModelFile, ModelFileError};
use stonegauge::random::Random;
use stonegauge::recipe;

use crate::*;

fn example_answers(calculator: &Calculator) -> Vec<Answer> {
    let answer = |values: &[(String, String)]| {
        let entries: Vec<Entry> = values.iter().map(|(name, text)| Entry::text(name, text)).collect();
        calculator.answer(&entries, &Options::default())
    };
    calculator.model().examples.iter().map(|example| answer(&example.values)).collect()
}

#[test]
fn the_committed_files_are_what_the_recipes_make() {
    let rebuilt = recipe::all().unwrap();
    assert_eq!(rebuilt.len(), builtin::ids().count());
    for model in rebuilt {
        let (committed, rebuilt) = (calculator(&model.id), Calculator::new(ModelFile::new(&model).unwrap()));
        let answers = example_answers(committed);
        assert!(!answers.is_empty() && answers.iter().all(|answer| answer.estimate.is_some()));
        assert!(
            answers == example_answers(&rebuilt),
            "{} is stale: run `cargo run --example models`",
            model.id
        );
    }
}

#[test]
fn a_file_survives_saving_indenting_and_a_byte_order_mark() {
    for calculator in builtin::all() {
        let parsed: Value = serde_json::from_str(&calculator.file().to_json()).unwrap();
        let text = format!("\u{feff}{parsed:#}").replace('\n', "\r\n");
        assert!(ModelFile::parse(&text).unwrap() == *calculator.file());
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let text = calculator("bohme").file().to_json();
    let error = |text: &str| ModelFile::parse(text).unwrap_err();
    assert!(matches!(error(&text[..text.len() / 2]), ModelFileError::NotJson(_)));
    assert!(matches!(error("[1, 2]"), ModelFileError::NotAModel));
    assert!(matches!(error(&text.replace("\"version\":1", "\"version\":2")), ModelFileError::Newer(2)));
    assert!(matches!(error(&text.replace("\"published\"", "\"measured\"")), ModelFileError::Altered));
    assert!(matches!(error(&" ".repeat(MAX_FILE_BYTES + 1)), ModelFileError::TooLarge));
}

/// Walks to a random place in the model and breaks it.
fn damage(value: &mut Value, random: &mut Random) {
    match value {
        Value::Object(members) if !members.is_empty() => {
            let at = random.index(members.len());
            damage(members.values_mut().nth(at).unwrap(), random);
        }
        Value::Array(items) if !items.is_empty() && random.unit() < 0.7 => {
            let at = random.index(items.len());
            damage(&mut items[at], random);
        }
        Value::Array(items) => items.truncate(random.index(items.len().max(1))),
        Value::Number(_) => {
            *value = [json!(0), json!(99), json!(-1e300), json!(1e300)][random.index(4)].clone()
        }
        Value::String(text) => *text = text.chars().take(8).collect(),
        _ => *value = Value::Null,
    }
}

#[test]
fn a_model_whose_parts_do_not_fit_is_refused_or_harmless() {
    let mut random = Random::new(19);
    let (mut refused, mut opened) = (0, 0);
    for id in ["bohme", "bohme-m5", "psv", "soundness"] {
        let sound = serde_json::to_value(calculator(id).model()).unwrap();
        for _ in 0..250 {
            let mut content = sound.clone();
            damage(&mut content, &mut random);
            let Ok(model) = serde_json::from_value::<Model>(content) else { continue };
            let Ok(file) = ModelFile::new(&model) else {
                refused += 1;
                continue;
            };
            let damaged = Calculator::new(file);
            assert_eq!(damaged.describe().inputs, model.inputs);
            assert!(
                example_answers(&damaged).iter().all(|answer| answer.estimate.is_none_or(f64::is_finite))
            );
            opened += 1;
        }
    }
    assert!(refused > 50 && opened > 50, "{refused} refused, {opened} opened");
}
