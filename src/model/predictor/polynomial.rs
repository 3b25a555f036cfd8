use serde::{Deserialize, Serialize};

use super::Forward;
use super::network::Rescale;
use crate::matrix::Matrix;
use crate::model::{Damage, require};

/// A weighted sum of products of normalised features.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Polynomial {
    pub normalise: Vec<Rescale>,
    /// The features that each term multiplies: `[]` is the constant, and `[0, 0, 2]` is x₀² × x₂.
    pub terms: Vec<Vec<usize>>,
    /// One for each term, in the target's unit.
    pub coefficients: Vec<f64>,
}

impl Forward for Polynomial {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let mut normalised = Vec::with_capacity(features.width());
        let score = |row: &[f64]| {
            normalised.clear();
            normalised.extend(row.iter().zip(&self.normalise).map(|(&value, rescale)| rescale.apply(value)));
            self.weighted_terms().map(|(term, coefficient)| coefficient * product(term, &normalised)).sum()
        };
        features.rows().map(score).collect()
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        require(
            self.normalise.len() == features
                && self.terms.len() == self.coefficients.len()
                && self.terms.iter().flatten().all(|&feature| feature < features),
            "a polynomial does not match its inputs",
        )
    }
}

impl Polynomial {
    /// The target's equation, then those that define its symbols. `features` has a name for each feature.
    /// A straight line is one equation in the features' own units.
    pub fn equations(&self, features: &[&str], target: &str) -> Vec<String> {
        let straight = self.terms.iter().all(|term| term.len() <= 1);
        let mut constant = 0.0;
        let mut parts = Vec::new();
        for (term, coefficient) in self.weighted_terms() {
            match *term {
                [] => constant += coefficient,
                [feature] if straight => {
                    constant += coefficient * self.normalise[feature].offset;
                    parts.push((coefficient * self.normalise[feature].factor, features[feature].to_owned()));
                }
                _ => parts.push((coefficient, written_product(term, features))),
            }
        }
        let mut equations = vec![format!("{target} = {}", written_sum(parts, constant))];
        if !straight {
            equations.extend(written_normalisation(&self.normalise, features));
        }
        equations
    }

    fn weighted_terms(&self) -> impl Iterator<Item = (&[usize], f64)> {
        self.terms.iter().map(Vec::as_slice).zip(self.coefficients.iter().copied())
    }
}

pub(crate) fn product(term: &[usize], row: &[f64]) -> f64 {
    term.iter().map(|&feature| row[feature]).product()
}

fn written_product(term: &[usize], features: &[&str]) -> String {
    let power = |run: &[usize]| match run.len() {
        1 => normalised_name(features[run[0]]),
        power => format!("{}^{power}", normalised_name(features[run[0]])),
    };
    term.chunk_by(|a, b| a == b).map(power).collect::<Vec<_>>().join(" × ")
}

pub(super) fn normalised_name(feature: &str) -> String {
    format!("n({feature})")
}

pub(super) fn written_normalisation(normalise: &[Rescale], features: &[&str]) -> Vec<String> {
    let equation = |(rescale, &name): (&Rescale, &&str)| {
        let sum = written_sum([(rescale.factor, name.to_owned())], rescale.offset);
        format!("{} = {sum}", normalised_name(name))
    };
    normalise.iter().zip(features).map(equation).collect()
}

/// Such as `2.5 × a − b + 3`. Parts that are zero are left out.
pub(super) fn written_sum(parts: impl IntoIterator<Item = (f64, String)>, constant: f64) -> String {
    let mut text = String::new();
    let parts = parts.into_iter().map(|(weight, name)| (weight, Some(name))).chain([(constant, None)]);
    for (weight, name) in parts.filter(|part| part.0 != 0.0) {
        text += match (text.is_empty(), weight < 0.0) {
            (true, false) => "",
            (true, true) => "−",
            (false, false) => " + ",
            (false, true) => " − ",
        };
        text += &match name {
            Some(name) if weight.abs() == 1.0 => name,
            Some(name) => format!("{} × {name}", written_number(weight.abs())),
            None => written_number(weight.abs()),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

/// Eight significant digits, so that a check by hand agrees even where large terms cancel.
fn written_number(size: f64) -> String {
    let rounded: f64 = format!("{size:.7e}").parse().unwrap_or(size);
    if (1e-5..1e9).contains(&rounded) { rounded.to_string() } else { format!("{rounded:e}") }
}
