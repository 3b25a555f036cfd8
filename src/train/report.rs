//! Everything that a validation found, as plain data.

use serde::Serialize;

use super::study::Trials;
use super::{Heading, Outcome, Recipe, Remedy, Study, TrainError, card};
use crate::explain::cosine_amplitude;
use crate::quantity::Interval;
use crate::validate::describe::{self, Summary, correlations, ranks, sum_of_squares, variance_inflation};
use crate::validate::significance::{PairedTests, Test};
use crate::validate::{Metrics, Protocol, Scores, Spread, Trial, held_out_pairs, r2_interval};

/// Unlike a model file, a report holds each row's result.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// In plain sentences: how large the best learner's error is, and whether it beats the mean.
    pub statement: String,
    /// In plain sentences: the samples, and how they were held out.
    pub data: String,
    pub simulated: bool,
    pub target: Heading,
    pub inputs: Vec<Heading>,
    /// What the learners saw: the inputs, with balances in place of any parts of a whole.
    pub features: Vec<String>,
    pub source: Option<Source>,
    pub remedies: Vec<Remedy>,
    pub protocol: Protocol,
    /// How many the protocol made, which is fewer than it asks for when sources or rows are few.
    pub splits: usize,
    pub seed: u64,
    /// The lowest held-out RMSE first.
    pub learners: Vec<Evaluation>,
    pub failures: Vec<Failure>,
    /// Always answering with the mean of the training rows.
    pub baseline: Scores,
    pub baseline_on_random_splits: Option<Scores>,
    /// Every pair of `learners`.
    pub comparisons: Vec<Comparison>,
    pub description: Description,
    /// The number and the result of each row in use.
    pub rows: Vec<usize>,
    pub measured: Vec<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Source {
    pub column: String,
    pub count: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Evaluation {
    pub learner: &'static str,
    /// Its place among the recipes that the study was given.
    pub index: usize,
    pub recipe: Recipe,
    /// With whole sources held out, if there is a source column.
    #[serde(flatten)]
    pub scores: Scores,
    /// Where `scores`' R² might lie, nine times in ten, with other sources or samples like these.
    pub r2_interval: Option<Interval>,
    /// With the source column ignored, if there is one.
    pub on_random_splits: Option<Scores>,
    pub skill: Skill,
    /// Of this learner's squared error minus the baseline's, split by split.
    pub against_baseline: PairedTests,
    pub importance: Vec<Importance>,
    /// Each row's mean prediction when held out, for plotting. `None` if no split tested it.
    pub predicted: Vec<Option<f64>>,
}

/// Whether a learner beats the mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Skill {
    /// The whole interval of R² is above zero. With too few sources for one, the corrected t-test decides.
    Better,
    /// Its error is lower, by a margin that could be chance.
    Unproven,
    NoBetter,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Importance {
    pub features: Vec<String>,
    /// The fall in R² when these are scrambled, over the splits.
    #[serde(flatten)]
    pub fall: Option<Spread>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Failure {
    pub learner: &'static str,
    pub message: String,
}

/// Tests of the first learner's score minus the second's, split by split.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Comparison {
    pub learners: [&'static str; 2],
    pub mse: PairedTests,
    /// `None` where no split defines an R².
    pub r2: Option<PairedTests>,
}

/// Each list has the features, then the target. Inflation factors and cosine amplitudes are of the features only.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Description {
    pub summaries: Vec<Summary>,
    pub pearson: Vec<Vec<Option<f64>>>,
    pub spearman: Vec<Vec<Option<f64>>>,
    pub variance_inflation: Vec<Option<f64>>,
    pub cosine_amplitude: Vec<Option<f64>>,
}

impl Study {
    pub fn description(&self) -> Description {
        let targets = self.data().targets();
        let features = describe::columns(self.data().features());
        let all = [features.as_slice(), &[targets.to_vec()]].concat();
        Description {
            summaries: all.iter().map(|column| Summary::of(column)).collect(),
            pearson: correlations(&all),
            spearman: correlations(&all.iter().map(|column| ranks(column)).collect::<Vec<_>>()),
            variance_inflation: variance_inflation(&features),
            cosine_amplitude: features.iter().map(|feature| cosine_amplitude(feature, targets)).collect(),
        }
    }

    /// `outcomes` are those of every trial, in order.
    pub fn report(&self, outcomes: &[Outcome]) -> Result<Report, TrainError> {
        let baseline = self.baseline()?;
        let (mut scored, mut failures) = (Vec::new(), Vec::new());
        for (index, (recipe, _)) in self.recipes.iter().enumerate() {
            match self.trials_of(index, outcomes) {
                Ok(trials) => scored.push((self.evaluate(index, &trials, &baseline), trials.main)),
                Err(TrainError::Failed(message)) => {
                    failures.push(Failure { learner: recipe.learner.name(), message })
                }
                Err(error) => return Err(error),
            }
        }
        if scored.is_empty() {
            return Err(TrainError::Failed(failures.swap_remove(0).message));
        }
        scored.sort_by(|a, b| a.0.scores.pooled.mse.total_cmp(&b.0.scores.pooled.mse));
        let pairs =
            scored.iter().enumerate().flat_map(|(at, a)| scored[at + 1..].iter().map(move |b| (a, b)));
        let comparisons = pairs.map(|((a, a_trials), (b, b_trials))| Comparison {
            learners: [a.learner, b.learner],
            mse: self.squared_error_tests(a_trials, b_trials),
            r2: self.paired_tests(a_trials, b_trials, |metrics| metrics.r2),
        });
        let mut report = Report {
            statement: String::new(),
            data: String::new(),
            simulated: self.settings.simulated,
            target: self.samples.target.clone(),
            inputs: self.samples.inputs.clone(),
            features: self.samples.feature_names(),
            source: self
                .samples
                .source
                .clone()
                .zip(self.samples.source_count())
                .map(|(column, count)| Source { column, count }),
            remedies: self.samples.remedies.clone(),
            protocol: self.protocol,
            splits: self.splits.len(),
            seed: self.settings.seed,
            comparisons: comparisons.collect(),
            learners: scored.into_iter().map(|(evaluation, _)| evaluation).collect(),
            failures,
            baseline: Scores::of(self.data(), &self.splits, &baseline.main),
            baseline_on_random_splits: self.random_scores(&baseline),
            description: self.description(),
            rows: self.samples.row_numbers.clone(),
            measured: self.data().targets().to_vec(),
        };
        (report.statement, report.data) = (card::ranking(&report), card::data(&report));
        Ok(report)
    }

    fn evaluate(&self, index: usize, trials: &Trials, baseline: &Trials) -> Evaluation {
        let recipe = self.recipes[index].0.clone();
        let scores = Scores::of(self.data(), &self.splits, &trials.main);
        let against_baseline = self.squared_error_tests(&trials.main, &baseline.main);
        // A held-out mean is a little worse than the whole table's, so beating it alone would be too easy.
        let lower = scores.pooled.r2.is_some_and(|r2| r2 > 0.0)
            && scores.pooled.mse < Scores::of(self.data(), &self.splits, &baseline.main).pooled.mse;
        let held_out = held_out_pairs(&self.splits, &trials.main);
        let r2_interval = r2_interval(self.data(), &held_out);
        let by_test = |test: Test| test.statistic < 0.0 && test.p / 2.0 < 0.05;
        let clearly = match r2_interval {
            Some(interval) => interval.min > 0.0,
            None => against_baseline.corrected_t.is_some_and(by_test),
        };
        let mut predictions = vec![Vec::new(); self.data().rows()];
        held_out.into_iter().for_each(|(row, value)| predictions[row].push(value));
        Evaluation {
            learner: recipe.learner.name(),
            index,
            recipe,
            scores,
            r2_interval,
            on_random_splits: self.random_scores(trials),
            skill: match (lower, clearly) {
                (true, true) => Skill::Better,
                (true, false) => Skill::Unproven,
                (false, _) => Skill::NoBetter,
            },
            against_baseline,
            importance: self.importance(&trials.main),
            predicted: predictions
                .into_iter()
                .map(|values| Spread::of(values).map(|spread| spread.mean))
                .collect(),
        }
    }

    fn random_scores(&self, trials: &Trials) -> Option<Scores> {
        (!trials.random.is_empty()).then(|| Scores::of(self.data(), &self.random_splits, &trials.random))
    }

    /// DEPARTURE: R² is taken against the variance of the whole table, as a small fold's own can be almost zero, and
    /// the largest fall is not scaled to 1.
    fn importance(&self, trials: &[Trial]) -> Vec<Importance> {
        let variance = sum_of_squares(self.data().targets()) / self.data().rows() as f64;
        let names = self.samples.feature_names();
        let of_set = |(at, set): (usize, &Vec<usize>)| Importance {
            features: set.iter().map(|&feature| names[feature].clone()).collect(),
            fall: Spread::of(trials.iter().map(|trial| trial.importance[at] / variance)),
        };
        self.feature_sets.iter().enumerate().map(of_set).collect()
    }

    fn squared_error_tests(&self, a: &[Trial], b: &[Trial]) -> PairedTests {
        self.paired_tests(a, b, |metrics| Some(metrics.mse)).expect("every split has a squared error")
    }

    fn paired_tests(
        &self,
        a: &[Trial],
        b: &[Trial],
        metric: fn(Metrics) -> Option<f64>,
    ) -> Option<PairedTests> {
        let differences: Vec<f64> =
            a.iter().zip(b).filter_map(|(a, b)| Some(metric(a.test)? - metric(b.test)?)).collect();
        let tested: usize = self.splits.iter().map(|split| split.test.len()).sum();
        let trained: usize = self.splits.iter().map(|split| split.train.len()).sum();
        (!differences.is_empty()).then(|| PairedTests::of(&differences, tested as f64 / trained as f64))
    }
}
