use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Damage, Neighbours, require};
use crate::matrix::Matrix;
use crate::quantity::composition::{self, Balance};
use crate::quantity::oxide;

/// Turns inputs into the features that the predictor sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Preprocess {
    None,
    Balances(Balances),
}

/// The first inputs are parts of a whole, in per cent. Their balances become the first features, and any
/// further inputs follow unchanged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Balances {
    /// One for each part. Log-ratios magnify the scatter of traces, so a closed part is raised to its floor.
    pub floors: Vec<f64>,
    pub balances: Vec<Balance>,
    /// The parts are the twelve oxides of a rock analysis, and are read as laboratories report them.
    pub oxides: bool,
    /// Rocks that give a typical amount for a minor oxide that was not measured. Without them, the domain's do.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub typical: Option<Neighbours>,
}

impl Balances {
    pub fn parts(&self) -> usize {
        self.floors.len()
    }

    fn features(&self, inputs: &Matrix) -> Matrix {
        let width = self.balances.len() + inputs.width() - self.parts();
        let mut features = Vec::with_capacity(inputs.height() * width);
        let mut logs = vec![0.0; self.parts()];
        for row in inputs.rows() {
            let (parts, others) = row.split_at(self.parts());
            logs.copy_from_slice(parts);
            composition::close(&mut logs, 100.0);
            for (part, &floor) in logs.iter_mut().zip(&self.floors) {
                *part = libm::log(part.max(floor));
            }
            features.extend(self.balances.iter().map(|balance| balance.of_logs(&logs)));
            features.extend_from_slice(others);
        }
        Matrix::new(features, width)
    }
}

impl Preprocess {
    pub fn balances(&self) -> Option<&Balances> {
        match self {
            Self::None => None,
            Self::Balances(balances) => Some(balances),
        }
    }

    /// The stage, if its parts are the oxides of a rock analysis.
    pub fn analysis(&self) -> Option<&Balances> {
        self.balances().filter(|stage| stage.oxides)
    }

    pub fn features<'a>(&self, inputs: &'a Matrix) -> Cow<'a, Matrix> {
        match self {
            Self::None => Cow::Borrowed(inputs),
            Self::Balances(balances) => Cow::Owned(balances.features(inputs)),
        }
    }

    /// Returns the number of features.
    pub(super) fn check(&self, inputs: usize) -> Result<usize, Damage> {
        let Self::Balances(stage) = self else { return Ok(inputs) };
        let names_parts =
            |group: &[usize]| !group.is_empty() && group.iter().all(|&part| part < stage.parts());
        let sound = |balance: &Balance| names_parts(&balance.numerator) && names_parts(&balance.denominator);
        require(
            stage.parts() <= inputs
                && (!stage.oxides || stage.parts() == oxide::NAMES.len())
                && !stage.balances.is_empty()
                && stage.balances.iter().all(sound),
            "the balances do not match the inputs",
        )?;
        stage.typical.iter().try_for_each(|rocks| rocks.check(stage.parts()))?;
        Ok(stage.balances.len() + inputs - stage.parts())
    }
}
