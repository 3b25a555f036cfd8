//! Our side of the accuracy benchmark, which `run.py` drives.
//!
//! Reads one job a line from standard input, and answers each with a line: its out-of-fold predictions as
//! `{"Ok": [...]}`, or why a fit was refused as `{"Err": "..."}`.

use std::error::Error;

use rayon::prelude::*;
use serde::Deserialize;
use stonegauge::learn::{Dataset, Fit, LearnError, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::Forward;
use stonegauge::train::Learner;

#[derive(Deserialize)]
struct Job {
    learner: Learner,
    features: Matrix,
    targets: Vec<f64>,
    /// For each row, the fold that holds it out.
    folds: Vec<u64>,
    /// Fold `k` is fitted with `seed + k`.
    seed: u64,
}

impl Job {
    fn out_of_fold(self) -> Result<Vec<f64>, LearnError> {
        let data = Dataset::new(self.features, self.targets)?;
        let count = self.folds.iter().max().map_or(0, |last| last + 1);
        let held_out = (0..count).into_par_iter().map(|fold| {
            let (test, train): (Vec<usize>, Vec<usize>) =
                (0..data.rows()).partition(|&row| self.folds[row] == fold);
            let fitted = self.learner.fit(&data.select(&train), self.seed + fold, &Unwatched)?;
            let scores = fitted.predictor.predict(&data.features().select_rows(&test));
            Ok(test.into_iter().zip(scores).collect())
        });
        let mut predictions = vec![f64::NAN; data.rows()];
        for (row, score) in held_out.collect::<Result<Vec<Vec<_>>, LearnError>>()?.concat() {
            predictions[row] = score;
        }
        Ok(predictions)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let job: Job = serde_json::from_str(&line?)?;
        println!("{}", serde_json::to_string(&job.out_of_fold().map_err(|error| error.to_string()))?);
    }
    Ok(())
}
