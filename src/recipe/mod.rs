//! Makes the built-in model files. `cargo run --example models` writes them to `models/`.

pub mod bohme;
mod cover;
pub mod examples;
pub mod psv;
pub mod soundness;

use crate::learn::LearnError;
use crate::model::{Example, Input, Limits, Model, QuickPick, Role};
use crate::quantity::Interval;

/// Every built-in model. The recipes are seeded, so they give the same models each time.
pub fn all() -> Result<Vec<Model>, LearnError> {
    Ok(bohme::models().into_iter().chain([psv::model()?, soundness::model()?]).collect())
}

/// The limits on offer once measured results stand behind a model of the same property as `model`.
pub fn measured_limits(model: &Model) -> Limits {
    let category = |value: f64| QuickPick {
        value,
        source: "EN 12620 category".into(),
        status: "Not checked against the standard's text.".into(),
    };
    let picks = if model.id == "soundness" {
        [18.0, 25.0, 35.0].map(category).into()
    } else {
        model.limits.picks.clone()
    };
    Limits { picks, ceiling: None }
}

/// Keeps stored numbers short, and the same on every machine.
fn rounded(value: f64, decimals: i32) -> f64 {
    let scale = libm::pow(10.0, f64::from(decimals));
    (value * scale).round() / scale
}

fn example(name: &str, source: &str, values: &[(&str, f64)]) -> Example {
    let values = values.iter().map(|&(name, value)| (name.into(), value.to_string())).collect();
    Example { name: name.into(), source: source.into(), values }
}

/// An input that a test measures, with the least and greatest values that are physically possible.
fn tested(name: &str, label: &str, unit: &str, test: &str, possible: [f64; 2], role: Role) -> Input {
    let possible = Some(Interval::new(possible[0], possible[1]));
    Input { test: test.into(), possible, ..Input::new(name, label, unit, role) }
}
