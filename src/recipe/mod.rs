//! Makes the built-in model files. `cargo run --example models` writes them to `models/`.

pub mod bohme;
mod cover;
pub mod psv;
pub mod soundness;

use crate::learn::LearnError;
use crate::model::{Example, Input, Model, Role};
use crate::quantity::Interval;

/// Every built-in model. The recipes are seeded, so they give the same models each time.
pub fn all() -> Result<Vec<Model>, LearnError> {
    Ok(bohme::models().into_iter().chain([psv::model()?, soundness::model()?]).collect())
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
