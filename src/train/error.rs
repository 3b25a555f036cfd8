use super::{Learner, MAX_INPUTS, MAX_ROWS, MIN_ROWS};
use crate::learn::LearnError;
use crate::model::ModelFileError;
use crate::quantity::format::{list, quoted};
use crate::validate::SplitError;

/// Each says what is wrong and, where there is one, the way out.
#[derive(Debug, thiserror::Error)]
pub enum TrainError {
    #[error("column {} does not have as many cells as the first", quoted(.0))]
    Ragged(String),
    #[error("there is no column {}. The table has {}", quoted(name), names(known))]
    NoSuchColumn { name: String, known: Vec<String> },
    #[error("{} is not among the inputs in use, which are {}", quoted(name), names(known))]
    NoSuchFeature { name: String, known: Vec<String> },
    #[error("columns {} and {} are both called {}: rename one", columns[0], columns[1], quoted(name))]
    Ambiguous { name: String, columns: [usize; 2] },
    #[error("column {} is named twice among the target, the inputs and the source", quoted(.0))]
    UsedTwice(String),
    #[error("column {} does not hold numbers, and only numbers can be predicted or be inputs", quoted(.0))]
    NotNumbers(String),
    #[error("{} is the same in every row, so there is nothing to predict", quoted(.0))]
    ConstantTarget(String),
    #[error("no column can serve as an input.{}", sentences(.0))]
    NoInputs(Vec<String>),
    #[error(
        "training needs at least {MIN_ROWS} different complete rows, and the table has {found}: add {} more.{}",
        MIN_ROWS - found,
        sentences(remedies)
    )]
    TooFewRows { found: usize, remedies: Vec<String> },
    #[error("the table has {0} rows, and training takes at most {MAX_ROWS}: train on a sample of them")]
    TooManyRows(usize),
    #[error("there are {0} inputs, and training takes at most {MAX_INPUTS}: name the ones to use")]
    TooManyInputs(usize),
    #[error("column {} names only one source, so none can be held out: train without it", quoted(.0))]
    OneSource(String),
    #[error("the composition cannot be used: {0}")]
    Composition(String),
    #[error("there is no learner {}. The learners are {}", quoted(.0), list(&Learner::NAMES, "and"))]
    NoSuchLearner(String),
    #[error("{learner}: {cause}")]
    Setting { learner: &'static str, cause: String },
    #[error("there is no learner to score")]
    NoLearners,
    #[error(
        "a 90 % range needs at least {MIN_ROWS} held-out rows, and the protocol holds out {0}: add splits"
    )]
    TooFewHeldOut(usize),
    #[error(
        "an svr model is made of training rows, so anyone with the file could read them: choose another learner, or allow it with --keep-rows"
    )]
    HoldsRows,
    #[error("the outcomes are not those of this study's trials")]
    Outcomes,
    /// Of a trial, which may have run elsewhere.
    #[error("{0}")]
    Failed(String),
    #[error(transparent)]
    Split(#[from] SplitError),
    #[error(transparent)]
    Learn(#[from] LearnError),
    #[error("the model cannot be saved: {0}")]
    Save(#[from] ModelFileError),
}

/// The first few of `names`, in quotation marks.
pub(super) fn names(names: &[impl AsRef<str>]) -> String {
    abridged(names.iter().map(|name| quoted(name.as_ref())), 24)
}

/// `a, b and c`, or `a, b and 7 more`.
pub(super) fn abridged(items: impl ExactSizeIterator<Item = String>, most: usize) -> String {
    let rest = items.len().saturating_sub(most);
    let mut shown: Vec<String> = items.take(most).collect();
    shown.extend((rest > 0).then(|| format!("{rest} more")));
    if shown.is_empty() { "none".into() } else { list(&shown, "and") }
}

pub(super) fn sentences(sentences: &[String]) -> String {
    sentences.iter().flat_map(|sentence| [" ", sentence]).collect()
}
