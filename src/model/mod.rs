//! Fitted models, their forward passes and the model file.
//!
//! A model is a pipeline: inputs → preprocessing → predictor → link, with a range around the answer and a
//! domain that says where it may answer at all.

mod about;
mod beside;
mod calibration;
mod domain;
mod file;
mod formula;
mod input;
mod link;
mod packed;
pub mod predictor;
mod preprocess;
mod range;
mod stored;

use serde::{Deserialize, Serialize};

pub use about::{Better, Card, Evidence, Example, Limits, QuickPick, Target};
pub use beside::{Beside, Family, SideFormula};
pub use calibration::Calibration;
pub use domain::{Axis, Domain, GrainDensity, Neighbours, Warp, squared_distance};
pub use file::{Damage, FORMAT_VERSION, MAX_FILE_BYTES, ModelFile, ModelFileError, require};
pub use formula::{Formula, Shape};
pub use input::{Choice, Input, Role};
pub use link::{Link, Scale};
pub use packed::Packed;
pub use predictor::{Forward, Predictor};
pub use preprocess::{Balances, Preprocess};
pub use range::{Agreement, DEVIATIONS, Errors, LEVEL, Neighbourhood, Range};

use crate::matrix::Matrix;
use predictor::Consensus;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    pub id: String,
    pub title: String,
    pub evidence: Evidence,
    pub target: Target,
    /// Inputs that feed the predictor come first, in the order of a row's columns; those aside follow.
    pub inputs: Vec<Input>,
    pub preprocess: Preprocess,
    pub predictor: Predictor,
    pub link: Link,
    pub range: Range,
    pub domain: Domain,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub calibration: Option<Calibration>,
    pub background: Background,
    pub beside: Beside,
    pub limits: Limits,
    pub examples: Vec<Example>,
    pub card: Card,
}

/// The samples that Shapley values compare with, as rows of inputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Background {
    /// Completes "compared with …".
    pub name: String,
    pub rows: Matrix,
}

impl Model {
    /// How many inputs feed the predictor.
    pub fn width(&self) -> usize {
        self.inputs.iter().take_while(|input| input.role != Role::Aside).count()
    }

    /// The answer, in the target's unit, for each row of inputs, before any calibration. No input is checked.
    pub fn estimate(&self, inputs: &Matrix) -> Vec<f64> {
        self.estimate_from_features(&self.preprocess.features(inputs))
    }

    pub fn estimate_from_features(&self, features: &Matrix) -> Vec<f64> {
        let mut scores = self.predictor.predict(features);
        scores.iter_mut().for_each(|score| *score = self.link.output(*score));
        scores
    }

    /// The consensus that the model is, or that it is checked against.
    pub fn consensus(&self) -> Option<&Consensus> {
        match &self.predictor {
            Predictor::Consensus(consensus) => Some(consensus),
            _ => self.beside.reference.as_ref(),
        }
    }

    /// Confirms that the stages fit together, so that using the model cannot panic.
    pub fn check(&self) -> Result<(), Damage> {
        let width = self.width();
        require(width > 0, "the model has no inputs")?;
        require(
            self.inputs[width..].iter().all(|input| input.role == Role::Aside),
            "the inputs are out of order",
        )?;
        self.inputs.iter().try_for_each(Input::check)?;
        require(self.background.rows.width() == width, "the background does not match the inputs")?;
        require(self.background.rows.height() > 0, "the background is empty")?;
        let features = self.preprocess.check(width)?;
        self.predictor.check(features)?;
        let unprocessed = matches!(self.preprocess, Preprocess::None);
        require(unprocessed || self.consensus().is_none(), "a consensus takes its inputs as they are")?;
        let gaps_allowed = matches!(self.predictor, Predictor::Consensus(_));
        let parts = self.preprocess.analysis().map_or(0, Balances::parts);
        require(
            gaps_allowed || self.inputs[parts..width].iter().all(|input| input.role == Role::Required),
            "the predictor cannot do without an input that is marked optional",
        )?;
        self.range.check(self, features)?;
        self.calibration.iter().try_for_each(|calibration| calibration.check(width, features))?;
        self.beside.check(self)?;
        self.domain.check(width)
    }
}
