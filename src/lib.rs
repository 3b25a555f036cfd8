//! Predicts slow laboratory tests of stone and road aggregate from cheap measurements.
//!
//! Each module depends only on those listed before it: [`matrix`], [`quantity`], [`model`], [`explain`],
//! then `learn`. None of them has a clock, entropy or files, so one seed gives one result.

pub mod explain;
#[cfg(feature = "train")]
pub mod learn;
pub mod matrix;
pub mod model;
pub mod quantity;
pub mod random;
#[cfg(feature = "table")]
pub mod table;
#[cfg(feature = "train")]
pub mod train;
#[cfg(feature = "train")]
pub mod validate;
