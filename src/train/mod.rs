//! From measured samples to a validated model.

mod learner;

pub use learner::Learner;
