//! From a table as it comes to the rows that a learner can use.

mod columns;
#[cfg(feature = "table")]
pub(super) mod from_table;
mod headings;
#[cfg(feature = "table")]
pub(super) mod oxides;
mod remedy;
mod samples;
pub(super) mod selection;
mod simulated;
mod suspects;

#[cfg(feature = "table")]
pub(super) use columns::LARGEST;
pub use columns::{Cell, Column, Columns, Heading};
pub use remedy::Remedy;
pub use samples::{MAX_INPUTS, MAX_ROWS, MIN_ROWS};
pub(super) use samples::{Samples, feature_names};
#[cfg(feature = "table")]
pub(super) use suspects::strays;

use crate::calculator::{Calculator, builtin};

/// The calculator whose chemistry reads the oxide analyses of a table.
pub(super) fn analysis_reader() -> &'static Calculator {
    builtin::find("psv").expect("it is built in")
}
