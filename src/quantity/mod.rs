//! Numbers as people write them, their units, and compositions.

pub mod composition;
mod interval;

pub use interval::Interval;
