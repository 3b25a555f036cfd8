use super::{Learner, Recipe, TrainError};
use crate::model::{Better, Limits};
use crate::quantity::composition::Balance;
use crate::validate::Protocol;

/// What to predict from what, and how to judge it. Only `target` has to be set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub target: String,
    /// With none, and no `parts`, every column that can serve.
    pub inputs: Vec<String>,
    /// Inputs that are parts of a whole. The learner sees their balances in their place.
    pub parts: Vec<String>,
    /// Of `parts`, by position. With none, a full orthonormal basis.
    pub balances: Vec<Balance>,
    /// The twelve oxide columns hold completed analyses, and are the parts. The learner sees the PSV paper's balances.
    pub oxides: bool,
    pub grouping: Grouping,
    /// By default 10 folds twice over, and fewer on a long table, where more would not change the scores.
    pub protocol: Option<Protocol>,
    /// Sets of features to scramble together for permutation importance, besides each one alone.
    pub importance_sets: Vec<Vec<String>>,
    pub seed: u64,
    pub better: Option<Better>,
    pub limits: Limits,
    pub title: Option<String>,
    /// The table was simulated, so its model is `illustrative` and its scores are not accuracy. Stonegauge's own
    /// example tables are recognised without this.
    pub simulated: bool,
    /// Keeps the rows with a value so far from all others that it would be taken for a slip.
    pub keep_extremes: bool,
    /// Allows a model from which training rows can be read.
    pub keep_rows: bool,
}

/// Samples from one quarry or borehole resemble each other, so a fair test holds out each source whole.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Grouping {
    /// By a column whose heading says that it names a source, if there is one.
    #[default]
    Detect,
    Column(String),
    None,
}

impl Settings {
    pub fn new(target: &str) -> Self {
        Self { target: target.into(), ..Self::default() }
    }

    pub(super) fn protocol_for(&self, rows: usize) -> Protocol {
        self.protocol.unwrap_or(match rows {
            ..=500 => Protocol::TEN_BY_TWO,
            501..=2000 => Protocol::Folds { folds: 10, repeats: 1 },
            _ => Protocol::Folds { folds: 5, repeats: 1 },
        })
    }

    /// Refuses before the work is done. The fitted predictor is asked again afterwards.
    pub(super) fn allow_saving(&self, recipe: &Recipe) -> Result<(), TrainError> {
        match recipe.learner {
            Learner::Svr(_) if !self.keep_rows => Err(TrainError::HoldsRows),
            _ => Ok(()),
        }
    }
}
