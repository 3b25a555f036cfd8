//! Honest scores for any learner.
//!
//! Every step that learns from data ([`Oversampled`], [`Search`], [`Blending`]) is itself a
//! [`Fit`](crate::learn::Fit), and a trial hands a `Fit` nothing but the training rows of its split. Held-out rows
//! therefore cannot leak into any of them.

mod blending;
pub mod describe;
mod jobs;
mod luck;
mod metrics;
mod oversample;
mod search;
pub mod significance;
mod splits;
mod trial;

pub use blending::{Blending, Candidate};
pub use jobs::{run_jobs, stage};
pub use luck::r2_interval;
pub use metrics::{Metrics, Spread};
pub use oversample::{Oversampled, Smote};
pub use search::Search;
pub use splits::{Protocol, Split, SplitError, first_equal_rows};
pub use trial::{Scores, Spreads, Trial, held_out_pairs};
