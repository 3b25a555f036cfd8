//! The learners. Each is a settings type that implements [`Fit`]; its `Default` is the documented default.

pub mod boosting;
pub mod catboost;
mod ensemble;
pub mod gp;
pub mod mars;
pub mod network;
pub mod numeric;
pub mod polynomial;
pub mod svr;
pub mod transformer;

pub use boosting::Boosting;
pub use catboost::CatBoost;
pub use gp::GaussianProcess;
pub use mars::Mars;
pub use network::TanhNetwork;
pub use polynomial::LeastSquares;
pub use svr::Svr;
pub use transformer::FtTransformer;

use crate::matrix::Matrix;
use crate::model::Predictor;

/// Rows of finite features, each with a finite target.
#[derive(Clone, Debug, PartialEq)]
pub struct Dataset {
    features: Matrix,
    targets: Vec<f64>,
    sources: Option<Vec<usize>>,
}

impl Dataset {
    pub fn new(features: Matrix, targets: Vec<f64>) -> Result<Self, LearnError> {
        assert!(features.height() == targets.len(), "each row needs one target");
        let finite = |(row, target): (&[f64], &f64)| target.is_finite() && row.iter().all(|x| x.is_finite());
        match features.rows().zip(&targets).position(|pair| !finite(pair)) {
            Some(index) => Err(LearnError::NotFinite { row: index + 1 }),
            None => Ok(Self { features, targets, sources: None }),
        }
    }

    /// Numbers the quarry or borehole of each row, so that any folds made from these rows keep each one whole.
    pub fn with_sources(self, sources: Option<Vec<usize>>) -> Self {
        assert!(sources.iter().all(|sources| sources.len() == self.rows()), "each row needs one source");
        Self { sources, ..self }
    }

    pub fn sources(&self) -> Option<&[usize]> {
        self.sources.as_deref()
    }

    pub fn features(&self) -> &Matrix {
        &self.features
    }

    pub fn targets(&self) -> &[f64] {
        &self.targets
    }

    pub fn rows(&self) -> usize {
        self.targets.len()
    }

    pub fn select(&self, rows: &[usize]) -> Self {
        Self {
            features: self.features.select_rows(rows),
            targets: rows.iter().map(|&row| self.targets[row]).collect(),
            sources: self.sources().map(|sources| rows.iter().map(|&row| sources[row]).collect()),
        }
    }

    pub fn require_rows(&self, learner: &'static str, needed: usize) -> Result<(), LearnError> {
        if self.rows() < needed {
            return Err(LearnError::TooFewRows { learner, needed, found: self.rows() });
        }
        Ok(())
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum LearnError {
    #[error("training was cancelled")]
    Cancelled,
    #[error("row {row} holds a value that is not a finite number")]
    NotFinite { row: usize },
    #[error(
        "{learner} needs at least {needed} rows to fit, and has {found}: add rows or choose a simpler learner"
    )]
    TooFewRows { learner: &'static str, needed: usize, found: usize },
    #[error("{learner}: {setting} must be {rule}, not {found}")]
    Setting { learner: &'static str, setting: &'static str, rule: &'static str, found: f64 },
    /// `cause` says what went wrong and what to do about it.
    #[error("{learner} could not be fitted: {cause}")]
    Failed { learner: &'static str, cause: String },
}

/// Hears how long work is going, and can stop it.
pub trait Watch: Sync {
    /// `done` runs from 0 to 1. Returning [`LearnError::Cancelled`] stops the work.
    fn report(&self, done: f64) -> Result<(), LearnError>;
}

impl<F: Fn(f64) -> Result<(), LearnError> + Sync> Watch for F {
    fn report(&self, done: f64) -> Result<(), LearnError> {
        self(done)
    }
}

/// Lets the work run to its end.
#[derive(Clone, Copy, Debug)]
pub struct Unwatched;

impl Watch for Unwatched {
    fn report(&self, _done: f64) -> Result<(), LearnError> {
        Ok(())
    }
}

/// Mean squared error after each epoch, in the target's unit squared.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct LossCurves {
    pub training: Vec<f64>,
    pub validation: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fitted {
    pub predictor: Predictor,
    pub losses: Option<LossCurves>,
}

impl From<Predictor> for Fitted {
    fn from(predictor: Predictor) -> Self {
        Self { predictor, losses: None }
    }
}

pub trait Fit {
    /// Sees only `data`: any scaling or early stopping is fitted from it. One seed gives one result.
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError>;
}

impl<F: Fit + ?Sized> Fit for &F {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        (**self).fit(data, seed, watch)
    }
}
