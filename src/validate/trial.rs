//! One learner on one split, and the scores of many such trials together.

use serde::{Deserialize, Serialize};

use super::{Metrics, Split, Spread};
use crate::explain::permutation_importance;
use crate::learn::{Dataset, Fit, LearnError, Watch};
use crate::matrix::Matrix;
use crate::model::{Forward, Link};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// One for each test row of the split.
    pub predicted: Vec<f64>,
    pub training: Metrics,
    pub validation: Option<Metrics>,
    pub test: Metrics,
    /// The rise in the test rows' mean squared error when each set of features is scrambled.
    pub importance: Vec<f64>,
}

impl Trial {
    /// Fits `learner` to the training rows, and scores its answers after `link`, as a saved model would give them.
    pub fn run(
        learner: &dyn Fit,
        data: &Dataset,
        split: &Split,
        link: Link,
        feature_sets: &[Vec<usize>],
        watch: &dyn Watch,
    ) -> Result<Self, LearnError> {
        let (train, test) = (data.select(&split.train), data.select(&split.test));
        let predictor = learner.fit(&train, split.seed, watch)?.predictor;
        let answer =
            |rows: &Matrix| predictor.predict(rows).into_iter().map(|score| link.output(score)).collect();
        let score = |rows: &Dataset| {
            let predicted: Vec<f64> = answer(rows.features());
            let metrics = Metrics::of(rows.targets(), &predicted, rows.features().width());
            if metrics.mse.is_finite() {
                return Ok((predicted, metrics));
            }
            let cause = "it gave predictions that are not finite: choose a simpler learner".into();
            Err(LearnError::Failed { learner: "the learner", cause })
        };
        let validation = (!split.validation.is_empty()).then(|| score(&data.select(&split.validation)));
        let (predicted, test_metrics) = score(&test)?;
        Ok(Self {
            predicted,
            training: score(&train)?.1,
            validation: validation.transpose()?.map(|(_, metrics)| metrics),
            test: test_metrics,
            importance: permutation_importance(
                &answer,
                test.features(),
                test.targets(),
                train.features(),
                feature_sets,
                split.seed,
            ),
        })
    }
}

/// Every held-out prediction with its row. A row appears once for each split that tests it.
pub fn held_out_pairs(splits: &[Split], trials: &[Trial]) -> Vec<(usize, f64)> {
    let pairs = splits.iter().zip(trials).flat_map(|(split, trial)| split.test.iter().zip(&trial.predicted));
    pairs.map(|(&row, &predicted)| (row, predicted)).collect()
}

/// One learner's scores under one protocol.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Scores {
    /// Over all held-out predictions at once. This is the headline: a small fold's own R² says little.
    #[serde(flatten)]
    pub pooled: Metrics,
    /// Split by split, as the papers report them.
    pub test: Spreads,
    pub validation: Option<Spreads>,
    pub training: Spreads,
}

/// The mean and deviation of each metric, over the splits that define it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Spreads {
    pub r: Option<Spread>,
    pub r2: Option<Spread>,
    pub adjusted_r2: Option<Spread>,
    pub mse: Option<Spread>,
    pub rmse: Option<Spread>,
    pub mae: Option<Spread>,
    pub mape: Option<Spread>,
    pub vaf: Option<Spread>,
    pub a20: Option<Spread>,
    pub pi: Option<Spread>,
}

impl Spreads {
    fn of(splits: impl Iterator<Item = Metrics> + Clone) -> Self {
        let spread = |metric: fn(Metrics) -> Option<f64>| Spread::of(splits.clone().filter_map(metric));
        Self {
            r: spread(|split| split.r),
            r2: spread(|split| split.r2),
            adjusted_r2: spread(|split| split.adjusted_r2),
            mse: spread(|split| Some(split.mse)),
            rmse: spread(|split| Some(split.rmse)),
            mae: spread(|split| Some(split.mae)),
            mape: spread(|split| split.mape),
            vaf: spread(|split| split.vaf),
            a20: spread(|split| Some(split.a20)),
            pi: spread(|split| split.pi),
        }
    }
}

impl Scores {
    pub fn of(data: &Dataset, splits: &[Split], trials: &[Trial]) -> Self {
        let (mut rows, predicted): (Vec<usize>, Vec<f64>) =
            held_out_pairs(splits, trials).into_iter().unzip();
        let measured: Vec<f64> = rows.iter().map(|&row| data.targets()[row]).collect();
        rows.sort_unstable();
        rows.dedup();
        let validations = trials.iter().filter_map(|trial| trial.validation);
        Self {
            pooled: Metrics::of_repeats(&measured, &predicted, data.features().width(), rows.len()),
            test: Spreads::of(trials.iter().map(|trial| trial.test)),
            validation: validations.clone().next().map(|_| Spreads::of(validations)),
            training: Spreads::of(trials.iter().map(|trial| trial.training)),
        }
    }
}
