//! Choosing among learners from the training rows alone.

use super::splits::inner_splits;
use super::{run_jobs, stage};
use crate::learn::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::model::Forward;

/// Fits whichever candidate has the lowest squared error over inner folds.
///
/// DEPARTURE: the PSV paper chooses settings by the folds that it reports, which flatters their score.
#[derive(Clone, Debug, PartialEq)]
pub struct Search<F> {
    pub candidates: Vec<F>,
    pub folds: usize,
}

impl<F: Fit + Sync> Search<F> {
    /// The index of the best candidate, and its fit to all of `data`. Of equals, the first wins.
    pub fn best(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<(usize, Fitted), LearnError> {
        if let [only] = self.candidates.as_slice() {
            return Ok((0, only.fit(data, seed, watch)?));
        }
        let searching = 1.0 - 1.0 / (self.candidates.len() * self.folds + 1) as f64;
        let errors =
            inner_errors("search", &self.candidates, data, self.folds, seed, &stage(watch, 0.0, searching))?;
        let loss = |errors: &[f64]| errors.iter().map(|error| error * error).sum::<f64>();
        let (best, _) = errors
            .into_iter()
            .min_by(|a, b| loss(&a.1).total_cmp(&loss(&b.1)))
            .expect("inner errors are never empty");
        Ok((best, self.candidates[best].fit(data, seed, &stage(watch, searching, 1.0))?))
    }
}

impl<F: Fit + Sync> Fit for Search<F> {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.best(data, seed, watch).map(|(_, fitted)| fitted)
    }
}

/// The index and out-of-fold errors of each candidate that can be fitted on every inner fold.
///
/// Fails if none can, or if one has a setting that no data would make right.
pub(super) fn inner_errors<F: Fit + Sync>(
    step: &'static str,
    candidates: &[F],
    data: &Dataset,
    folds: usize,
    seed: u64,
    watch: &dyn Watch,
) -> Result<Vec<(usize, Vec<f64>)>, LearnError> {
    let splits = inner_splits(step, data, folds, seed)?;
    let outcomes = run_jobs(candidates.len() * splits.len(), watch, |job, watch| {
        let split = &splits[job % splits.len()];
        let test = data.select(&split.test);
        match candidates[job / splits.len()].fit(&data.select(&split.train), split.seed, watch) {
            Err(error @ (LearnError::Cancelled | LearnError::Setting { .. })) => Err(error),
            outcome => Ok(outcome.map(|fitted| {
                let predicted = fitted.predictor.predict(test.features());
                test.targets().iter().zip(predicted).map(|(a, b)| a - b).collect::<Vec<f64>>()
            })),
        }
    })?;
    let mut failure =
        LearnError::Failed { learner: step, cause: "no candidate gave finite predictions".into() };
    let mut survivors = Vec::new();
    for (index, folds) in outcomes.chunks(splits.len()).enumerate() {
        match folds.iter().cloned().collect::<Result<Vec<_>, _>>().map(|folds| folds.concat()) {
            Ok(errors) if errors.iter().all(|error| (error * error).is_finite()) => {
                survivors.push((index, errors))
            }
            Ok(_) => {}
            Err(error) => failure = error,
        }
    }
    if survivors.is_empty() { Err(failure) } else { Ok(survivors) }
}
