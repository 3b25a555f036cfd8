//! What goes to standard error while learners run.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use stonegauge::learn::Watch;
use stonegauge::train::{Remedy, TrainError};

use crate::print::printable;

const STEPS: u64 = 1000;

/// Runs `work` under a progress bar, which is drawn only on a terminal and is cleared at the end.
pub fn watched<T>(verb: &'static str, work: impl FnOnce(&dyn Watch) -> Result<T, TrainError>) -> Result<T> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3} %, {eta} left")?;
    let bar =
        ProgressBar::new(STEPS).with_style(style).with_message(verb).with_finish(ProgressFinish::AndClear);
    Ok(work(&|done: f64| {
        bar.set_position((done * STEPS as f64) as u64);
        Ok(())
    })?)
}

pub fn note(message: &str) {
    eprintln!("Note: {}", printable(message));
}

pub fn note_remedies(remedies: &[Remedy]) {
    remedies.iter().for_each(|remedy| note(&remedy.message));
}
