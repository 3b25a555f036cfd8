//! Predicts slow laboratory tests of stone and road aggregate from cheap measurements.
//!
//! ```
//! use stonegauge::calculator::{Entry, Options, builtin};
//!
//! let bohme = builtin::find("bohme").unwrap();
//! let sheet = [Entry::number("density", 2.69), Entry::text("vp", "6470 m/s")];
//! let answer = bohme.answer(&sheet, &Options::default());
//! assert!(answer.low < answer.estimate && answer.estimate < answer.high);
//! ```
//!
//! Start at [`calculator`]. The library has no clock, entropy or files, so one seed gives one result.

pub mod calculator;
pub mod explain;
#[cfg(feature = "train")]
pub mod learn;
pub mod matrix;
pub mod model;
pub mod quantity;
pub mod random;
#[cfg(feature = "train")]
pub mod recipe;
#[cfg(feature = "table")]
pub mod table;
#[cfg(feature = "train")]
pub mod teach;
#[cfg(feature = "train")]
pub mod train;
#[cfg(feature = "train")]
pub mod validate;
#[cfg(target_arch = "wasm32")]
pub mod wasm;
