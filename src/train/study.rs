//! A validation as a list of independent trials.

use serde::{Deserialize, Serialize};

use super::data::Samples;
use super::recipe::Attempt;
use super::{Columns, Recipe, Settings, TrainError};
use crate::learn::{Dataset, Fit, Fitted, LearnError, Unwatched, Watch};
use crate::model::Predictor;
use crate::model::predictor::Blend;
use crate::validate::describe::mean;
use crate::validate::{Protocol, Search, Split, Trial, run_jobs};

/// The samples, the splits and the recipes to score on them.
///
/// The same arguments always make the same study, so workers can each make their own, run some of the trials, and
/// send back the outcomes.
#[derive(Clone, Debug)]
pub struct Study {
    pub(super) samples: Samples,
    pub(super) settings: Settings,
    pub(super) recipes: Vec<(Recipe, Search<Attempt>)>,
    pub(super) protocol: Protocol,
    pub(super) splits: Vec<Split>,
    /// Where `splits` hold out whole sources, these ignore them, to show how much that flatters a score.
    pub(super) random_splits: Vec<Split>,
    /// Each feature alone, then the sets that the settings ask for.
    pub(super) feature_sets: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Scored(Box<Trial>),
    Failed(String),
}

/// One learner's trials on the study's splits, and on its random splits.
pub(super) struct Trials {
    pub main: Vec<Trial>,
    pub random: Vec<Trial>,
}

impl Study {
    pub fn new(columns: &Columns, settings: &Settings, recipes: &[Recipe]) -> Result<Self, TrainError> {
        if recipes.is_empty() {
            return Err(TrainError::NoLearners);
        }
        let recipes = recipes.iter().map(|recipe| Ok((recipe.clone(), recipe.search()?)));
        let recipes = recipes.collect::<Result<_, TrainError>>()?;
        let samples = Samples::new(columns, settings)?;
        let protocol = settings.protocol_for(samples.data.rows());
        let splits = protocol.splits(&samples.data, settings.seed)?;
        let once = match protocol {
            Protocol::Folds { folds, .. } => Protocol::Folds { folds, repeats: 1 },
            splits => splits,
        };
        let random_splits = match samples.source {
            Some(_) => once.splits(&samples.data.clone().with_sources(None), settings.seed)?,
            None => Vec::new(),
        };
        let feature_sets = feature_sets(&samples.feature_names(), &settings.importance_sets)?;
        Ok(Self {
            samples,
            settings: Settings {
                simulated: settings.simulated || columns.is_simulated(columns.find(&settings.target)?),
                ..settings.clone()
            },
            recipes,
            protocol,
            splits,
            random_splits,
            feature_sets,
        })
    }

    /// The rows in use, as the learners see them. The splits index these.
    pub fn data(&self) -> &Dataset {
        &self.samples.data
    }

    pub fn splits(&self) -> &[Split] {
        &self.splits
    }

    pub fn trials(&self) -> usize {
        self.recipes.len() * self.trials_each()
    }

    fn trials_each(&self) -> usize {
        self.splits.len() + self.random_splits.len()
    }

    /// Fails only when cancelled or given an impossible setting. Any other failure is an outcome.
    ///
    /// # Panics
    /// Unless `trial` is below [`Study::trials`].
    pub fn run(&self, trial: usize, watch: &dyn Watch) -> Result<Outcome, LearnError> {
        let learner = &self.recipes[trial / self.trials_each()].1;
        match self.run_with(learner, trial % self.trials_each(), watch) {
            Ok(trial) => Ok(Outcome::Scored(Box::new(trial))),
            Err(error @ (LearnError::Cancelled | LearnError::Setting { .. })) => Err(error),
            Err(error @ LearnError::TooFewRows { .. }) => {
                Ok(Outcome::Failed(format!("with some rows held out for validation, {error}")))
            }
            Err(error) => Ok(Outcome::Failed(error.to_string())),
        }
    }

    pub fn run_all(&self, watch: &dyn Watch) -> Result<Vec<Outcome>, LearnError> {
        run_jobs(self.trials(), watch, |trial, watch| self.run(trial, watch))
    }

    fn run_with(&self, learner: &dyn Fit, split: usize, watch: &dyn Watch) -> Result<Trial, LearnError> {
        let link = self.samples.link();
        match split.checked_sub(self.splits.len()) {
            None => Trial::run(learner, self.data(), &self.splits[split], link, &self.feature_sets, watch),
            Some(split) => {
                let unsourced = self.data().clone().with_sources(None);
                Trial::run(learner, &unsourced, &self.random_splits[split], link, &[], watch)
            }
        }
    }

    /// The trials of the baseline, which always answers with the mean of its training rows.
    pub(super) fn baseline(&self) -> Result<Trials, LearnError> {
        let trials = (0..self.trials_each()).map(|split| self.run_with(&Mean, split, &Unwatched));
        Ok(self.divide(trials.collect::<Result<_, _>>()?))
    }

    /// One recipe's trials, out of the outcomes of all.
    pub(super) fn trials_of(&self, recipe: usize, outcomes: &[Outcome]) -> Result<Trials, TrainError> {
        let own = outcomes.chunks(self.trials_each()).nth(recipe).filter(|_| outcomes.len() == self.trials());
        let splits = self.splits.iter().map(|split| (split, self.feature_sets.len()));
        let splits = splits.chain(self.random_splits.iter().map(|split| (split, 0)));
        let trials =
            own.ok_or(TrainError::Outcomes)?.iter().zip(splits).map(
                |(outcome, (split, sets))| match outcome {
                    Outcome::Failed(cause) => Err(TrainError::Failed(cause.clone())),
                    Outcome::Scored(trial)
                        if (trial.predicted.len(), trial.importance.len()) == (split.test.len(), sets) =>
                    {
                        Ok(Trial::clone(trial))
                    }
                    Outcome::Scored(_) => Err(TrainError::Outcomes),
                },
            );
        Ok(self.divide(trials.collect::<Result<_, _>>()?))
    }

    fn divide(&self, mut main: Vec<Trial>) -> Trials {
        Trials { random: main.split_off(self.splits.len()), main }
    }
}

struct Mean;

impl Fit for Mean {
    fn fit(&self, data: &Dataset, _seed: u64, _watch: &dyn Watch) -> Result<Fitted, LearnError> {
        Ok(Predictor::Blend(Blend { offset: mean(data.targets()), parts: Vec::new() }).into())
    }
}

fn feature_sets(features: &[String], named: &[Vec<String>]) -> Result<Vec<Vec<usize>>, TrainError> {
    let find = |name: &String| {
        let missing = || TrainError::NoSuchFeature { name: name.clone(), known: features.to_vec() };
        features.iter().position(|feature| feature == name).ok_or_else(missing)
    };
    let singles = (0..features.len()).map(|feature| Ok(vec![feature]));
    singles.chain(named.iter().map(|set| set.iter().map(find).collect())).collect()
}
