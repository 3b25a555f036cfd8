//! Simulated tables of results, on which a class can try training and calibration.
//!
//! Each quarry is one draw from a calculator's simulator, and its samples scatter around it. Whatever the tests cannot
//! see is thus shared within a quarry, as it is in real rock.

use serde::Deserialize;

use super::bohme::stones;
use super::psv::rocks;
use super::rounded;
use super::soundness::limestones::Structure;
use crate::calculator::builtin;
use crate::quantity::{composition, oxide};
use crate::random::Random;

/// Begins the name of every sample and quarry, so that a saved table still says what it is.
pub const LABEL: &str = "Simulated";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Property {
    Psv,
    Bohme,
    Soundness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// Two samples from each of 60 quarries.
    Train,
    /// Fourteen samples from one quarry.
    Calibrate,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExampleTable {
    headings: Vec<&'static str>,
    per_quarry: usize,
    /// The inputs, then the result.
    pub rows: Vec<Vec<f64>>,
}

/// A column's heading, its decimals, and the deviation of its logarithm within a quarry.
type Test = (&'static str, i32, f64);

impl Property {
    fn tests(self) -> Vec<Test> {
        match self {
            Self::Psv => {
                oxide::NAMES.map(|name| (name, 3, 0.05)).into_iter().chain([("PSV", 1, 0.025)]).collect()
            }
            Self::Bohme => vec![
                ("Dry density (g/cm³)", 2, 0.008),
                ("Water absorption (%)", 2, 0.12),
                ("Shore hardness", 1, 0.06),
                ("P-wave velocity (km/s)", 2, 0.04),
                ("UCS (MPa)", 1, 0.1),
                ("Böhme abrasion value (cm³/50 cm²)", 1, 0.08),
            ],
            Self::Soundness => vec![
                ("Particle density (Mg/m³)", 2, 0.004),
                ("Water absorption (%)", 2, 0.12),
                ("Los Angeles coefficient (%)", 1, 0.04),
                ("Magnesium sulfate loss (%)", 2, 0.12),
            ],
        }
    }

    fn quarry(self, limestones: &Structure, random: &mut Random) -> Vec<f64> {
        match self {
            Self::Psv => {
                let rock = rocks::simulate(random);
                [&rock.oxides[..], &[rock.psv]].concat()
            }
            Self::Bohme => {
                let stone = stones::simulate(1, 1.0, random);
                let consensus = builtin::find("bohme").expect("it is built in").model().estimate(&stone)[0];
                [stone.row(0), &[consensus * libm::exp(0.25 * random.normal())]].concat()
            }
            Self::Soundness => {
                let tests = limestones.tests(random);
                [&tests[..], &[limestones.loss(tests, random)]].concat()
            }
        }
    }
}

impl ExampleTable {
    /// Always the same table, so that it can be recognised later.
    pub fn new(property: Property, purpose: Purpose) -> Self {
        let (quarries, per_quarry, seed) = match purpose {
            Purpose::Train => (60, 2, 1),
            Purpose::Calibrate => (1, 14, 2),
        };
        let (tests, mut random) = (property.tests(), Random::new(seed));
        let limestones = Structure::draw(&mut random);
        let mut rows = Vec::new();
        for _ in 0..quarries {
            let quarry = property.quarry(&limestones, &mut random);
            for _ in 0..per_quarry {
                let scattered = quarry
                    .iter()
                    .zip(&tests)
                    .map(|(value, test)| value * libm::exp(test.2 * random.normal()));
                let mut row: Vec<f64> = scattered.collect();
                if property == Property::Psv {
                    composition::close(&mut row[..oxide::NAMES.len()], 100.0);
                }
                rows.push(row.iter().zip(&tests).map(|(&value, test)| rounded(value, test.1)).collect());
            }
        }
        Self { headings: tests.iter().map(|test| test.0).collect(), per_quarry, rows }
    }

    pub fn all() -> impl Iterator<Item = Self> {
        let both =
            |property| [Purpose::Train, Purpose::Calibrate].map(|purpose| Self::new(property, purpose));
        [Property::Psv, Property::Bohme, Property::Soundness].into_iter().flat_map(both)
    }

    pub fn to_csv(&self) -> String {
        let line = |(at, row): (usize, &Vec<f64>)| {
            let values: Vec<String> = row.iter().map(f64::to_string).collect();
            format!("{LABEL} {},{LABEL} quarry {},{}\n", at + 1, at / self.per_quarry + 1, values.join(","))
        };
        format!(
            "Sample,Quarry,{}\n{}",
            self.headings.join(","),
            self.rows.iter().enumerate().map(line).collect::<String>()
        )
    }
}
