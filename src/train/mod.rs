//! From measured samples to a validated model.
//!
//! [`train`] and [`compare`] do everything at once. A caller with workers of its own makes a [`Study`], and shares
//! out its trials.

mod assemble;
mod auto;
#[cfg(feature = "table")]
mod calibrate;
mod card;
#[cfg(feature = "table")]
mod choices;
#[cfg(feature = "table")]
mod contest;
mod data;
mod equations;
mod error;
#[cfg(feature = "table")]
pub mod exhibit;
mod leaderboard;
mod learner;
#[cfg(feature = "table")]
mod preset;
mod recipe;
mod report;
mod settings;
mod study;

pub use assemble::Trained;
pub use auto::Auto;
#[cfg(feature = "table")]
pub use calibrate::{CalibrateError, Calibrated, calibrate};
#[cfg(feature = "table")]
pub use choices::{Choices, Proposal};
#[cfg(feature = "table")]
pub use contest::{Contest, Entry, Standings};
pub use data::{Cell, Column, Columns, Heading, MAX_INPUTS, MAX_ROWS, MIN_ROWS, Remedy};
pub use equations::equations;
pub use error::TrainError;
pub use leaderboard::Line;
pub use learner::Learner;
#[cfg(feature = "table")]
pub use preset::Preset;
pub use recipe::{Grid, Recipe};
pub use report::{Comparison, Description, Evaluation, Failure, Importance, Report, Skill, Source};
pub use settings::{Grouping, Settings};
pub use study::{Outcome, Study};

use crate::learn::Watch;
use crate::validate::stage;

/// Scores each recipe on the same splits. One that cannot be fitted is listed as a failure, unless none can.
pub fn compare(
    columns: &Columns,
    settings: &Settings,
    recipes: &[Recipe],
    watch: &dyn Watch,
) -> Result<Report, TrainError> {
    let study = Study::new(columns, settings, recipes)?;
    study.report(&study.run_all(watch)?)
}

/// Validates a recipe, and then fits it to every row.
pub fn train(
    columns: &Columns,
    settings: &Settings,
    recipe: &Recipe,
    watch: &dyn Watch,
) -> Result<Trained, TrainError> {
    settings.allow_saving(recipe)?;
    let study = Study::new(columns, settings, std::slice::from_ref(recipe))?;
    let validating = study.trials() as f64 / (study.trials() + 1) as f64;
    let outcomes = study.run_all(&stage(watch, 0.0, validating))?;
    study.model(0, &outcomes, &stage(watch, validating, 1.0))
}
