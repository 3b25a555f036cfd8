//! Scaling, linear algebra and checks of settings that several learners share.

mod hold_out;
mod regression;
mod rules;
mod scaling;
pub(super) mod symmetric;

pub(super) use hold_out::{hold_out, relative_error};
pub use regression::Regression;
pub use rules::Rules;
pub use scaling::{Scaled, Scaling};

pub fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}
