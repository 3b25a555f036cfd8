use serde::{Deserialize, Serialize};

use super::Forward;
use super::polynomial::written_sum;
use crate::matrix::Matrix;
use crate::model::{Damage, require};

/// A weighted sum of products of hinges, all in the features' own units.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Splines {
    /// The hinges that each term multiplies: `[]` is the constant.
    pub terms: Vec<Vec<Hinge>>,
    /// One for each term.
    pub coefficients: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hinge {
    pub feature: usize,
    pub knot: f64,
    pub side: Side,
}

/// Where a hinge is not zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// `max(0, value − knot)`
    Above,
    /// `max(0, knot − value)`
    Below,
    /// `value − knot`
    Both,
}

impl Hinge {
    pub fn at(self, row: &[f64]) -> f64 {
        let excess = row[self.feature] - self.knot;
        // Not `max`, which would turn a missing value into zero.
        match self.side {
            Side::Above if excess < 0.0 => 0.0,
            Side::Below if excess > 0.0 => 0.0,
            Side::Below => -excess,
            Side::Above | Side::Both => excess,
        }
    }

    fn written(self, features: &[&str]) -> String {
        let name = features[self.feature].to_owned();
        let excess = written_sum([(1.0, name.clone())], -self.knot);
        match self.side {
            Side::Above => format!("max(0, {excess})"),
            Side::Below => format!("max(0, {} − {name})", written_sum([], self.knot)),
            Side::Both if self.knot == 0.0 => name,
            Side::Both => format!("({excess})"),
        }
    }
}

impl Splines {
    /// The target's equation, then one for each basis function in it. `features` has a name for each feature.
    pub fn equations(&self, features: &[&str], target: &str) -> Vec<String> {
        let (mut constant, mut parts, mut equations) = (0.0, Vec::new(), Vec::new());
        for (term, &coefficient) in self.terms.iter().zip(&self.coefficients) {
            if term.is_empty() {
                constant += coefficient;
                continue;
            }
            let symbol = format!("B{}", parts.len() + 1);
            let hinges: Vec<String> = term.iter().map(|hinge| hinge.written(features)).collect();
            equations.push(format!("{symbol} = {}", hinges.join(" × ")));
            parts.push((coefficient, symbol));
        }
        equations.insert(0, format!("{target} = {}", written_sum(parts, constant)));
        equations
    }
}

impl Forward for Splines {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let score = |row: &[f64]| {
            let terms = self.terms.iter().zip(&self.coefficients);
            terms
                .map(|(term, &weight)| term.iter().fold(weight, |product, hinge| product * hinge.at(row)))
                .sum()
        };
        features.rows().map(score).collect()
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        require(
            self.terms.len() == self.coefficients.len()
                && self.terms.iter().flatten().all(|hinge| hinge.feature < features),
            "the splines do not match their inputs",
        )
    }
}
