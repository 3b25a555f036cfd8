//! Numbers as people write them, their units, and compositions.

pub mod composition;
pub mod format;
mod interval;
pub mod oxide;
pub mod unit;
mod written;

pub use interval::Interval;
pub use written::{DecimalMark, Number, Written, WrittenError};
