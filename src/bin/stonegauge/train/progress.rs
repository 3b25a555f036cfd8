//! What goes to standard error while learners run.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use stonegauge::learn::Watch;
use stonegauge::train::{Contest, Remedy, Standings, TrainError};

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

/// Runs a preset, and notes whatever it had to leave out.
pub fn standings(contest: &Contest) -> Result<Standings> {
    let standings = watched("Comparing", |watch| contest.standings(&contest.run_all(watch)?))?;
    note_remedies(&standings.reports[0].remedies);
    standings.left_out.iter().for_each(|sentence| note(sentence));
    Ok(standings)
}
