//! Which rows train and which are held out. Splits depend on the rows and the seed, never on the learner.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::learn::{Dataset, LearnError};
use crate::random::Random;

const MAX_SPLITS: usize = 1000;

/// With fewer distinct rows of features than this, equal features are levels of a design and not one sample.
const MIN_DISTINCT_SAMPLES: usize = 10;

/// Once this many rows have been held out, further inner folds would no longer change a choice.
const ENOUGH_INNER_ROWS: usize = 1000;

/// Under either protocol, copies of a row stay together, and so do the rows of one source.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub enum Protocol {
    /// Repeated K-fold: each repeat holds every row out once.
    Folds { folds: usize, repeats: usize },
    /// Repeated random splits, with these shares of the rows set aside.
    Splits { validation: f64, test: f64, repeats: usize },
}

/// Indices of rows, in rising order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Split {
    pub train: Vec<usize>,
    /// Scored apart from the test rows, and like them never seen by the learner. Empty for folds.
    pub validation: Vec<usize>,
    pub test: Vec<usize>,
    /// For the learner, so that a split gives one result wherever it runs.
    #[serde(skip)]
    pub seed: u64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SplitError {
    #[error("folds must be at least 2, not {0}")]
    Folds(usize),
    #[error("the protocol must make 1 to {MAX_SPLITS} splits in all, not {0}")]
    Count(usize),
    #[error(
        "the test share must be above 0, the validation share at least 0 and their sum at most 0.5, not {test} and {validation}"
    )]
    Shares { validation: f64, test: f64 },
    #[error(
        "the protocol needs at least {needed} different samples or sources to hold any out, and has {found}"
    )]
    TooFewBlocks { needed: usize, found: usize },
}

impl Protocol {
    /// The PSV paper's.
    pub const TEN_BY_TWO: Self = Self::Folds { folds: 10, repeats: 2 };
    /// The soundness paper's.
    pub const FIFTY_SPLITS: Self = Self::Splits { validation: 0.1, test: 0.1, repeats: 50 };

    /// With no more sources or distinct rows than folds, each is held out alone, once.
    pub fn splits(self, data: &Dataset, seed: u64) -> Result<Vec<Split>, SplitError> {
        let mut blocks = blocks(data);
        self.check(blocks.len())?;
        let mut random = Random::new(seed);
        let mut splits = Vec::new();
        match self {
            Self::Folds { folds, repeats } => {
                for _ in 0..if blocks.len() <= folds { 1 } else { repeats } {
                    random.shuffle(&mut blocks);
                    for test in deal(&blocks, folds.min(blocks.len())) {
                        splits.push(Split::new(data.rows(), Vec::new(), test, random.seed()));
                    }
                }
            }
            Self::Splits { validation, test, repeats } => {
                for _ in 0..repeats {
                    random.shuffle(&mut blocks);
                    let mut rest = blocks.as_slice();
                    let test = take(&mut rest, test * data.rows() as f64, 1 + usize::from(validation > 0.0));
                    let validation = take(&mut rest, validation * data.rows() as f64, 1);
                    splits.push(Split::new(data.rows(), validation, test, random.seed()));
                }
            }
        }
        Ok(splits)
    }

    fn check(self, blocks: usize) -> Result<(), SplitError> {
        let (count, needed) = match self {
            Self::Folds { folds: folds @ ..2, .. } => return Err(SplitError::Folds(folds)),
            Self::Folds { folds, repeats } => (folds.saturating_mul(repeats), 2),
            Self::Splits { validation, test, repeats } => {
                if !(test > 0.0 && validation >= 0.0 && test + validation <= 0.5) {
                    return Err(SplitError::Shares { validation, test });
                }
                (repeats, 2 + usize::from(validation > 0.0))
            }
        };
        if !(1..=MAX_SPLITS).contains(&count) {
            return Err(SplitError::Count(count));
        }
        if blocks < needed {
            return Err(SplitError::TooFewBlocks { needed, found: blocks });
        }
        Ok(())
    }
}

impl Split {
    fn new(rows: usize, mut validation: Vec<usize>, mut test: Vec<usize>, seed: u64) -> Self {
        validation.sort_unstable();
        test.sort_unstable();
        let held_out = |row: &usize| test.binary_search(row).is_ok() || validation.binary_search(row).is_ok();
        Self { train: (0..rows).filter(|row| !held_out(row)).collect(), validation, test, seed }
    }
}

/// Folds for a step that chooses among learners inside a training set. A large set gets only the first few.
pub(super) fn inner_splits(
    learner: &'static str,
    data: &Dataset,
    folds: usize,
    seed: u64,
) -> Result<Vec<Split>, LearnError> {
    let protocol = Protocol::Folds { folds, repeats: 1 };
    let even = |splits: &Vec<Split>| splits.iter().all(|split| split.train.len() >= split.test.len());
    let mut splits = match protocol.splits(data, seed) {
        Ok(splits) if even(&splits) => splits,
        // One source holds most of the rows, and the rest would be too few to judge a learner by.
        _ => protocol
            .splits(&data.clone().with_sources(None), seed)
            .map_err(|error| LearnError::Failed { learner, cause: error.to_string() })?,
    };
    if data.sources().is_none() {
        splits.truncate(ENOUGH_INNER_ROWS.div_ceil(splits[0].test.len()));
    }
    Ok(splits)
}

/// For each row, the first row that has the same values.
pub fn first_equal_rows<'a, R: IntoIterator<Item = &'a f64>>(rows: impl Iterator<Item = R>) -> Vec<usize> {
    // Adding zero makes −0 and 0 one value.
    first_equal(rows.map(|row| row.into_iter().map(|value| (value + 0.0).to_bits()).collect::<Vec<_>>()))
}

fn first_equal<K: Ord>(keys: impl Iterator<Item = K>) -> Vec<usize> {
    let mut firsts = BTreeMap::new();
    keys.enumerate().map(|(row, key)| *firsts.entry(key).or_insert(row)).collect()
}

/// The sets of rows that no split may part.
pub(super) fn blocks(data: &Dataset) -> Vec<Vec<usize>> {
    let whole_rows = data.features().rows().zip(data.targets()).map(|(row, y)| row.iter().chain([y]));
    let copies = first_equal_rows(whole_rows);
    let kin = match data.sources() {
        Some(sources) => first_equal(sources.iter()),
        // Equal features with different results are most likely repeated tests of one sample.
        None => Some(first_equal_rows(data.features().rows()))
            .filter(|firsts| {
                (0..data.rows()).filter(|&row| firsts[row] == row).count() >= MIN_DISTINCT_SAMPLES
            })
            .unwrap_or_else(|| copies.clone()),
    };

    // Union-find: a row that is copied into two sources joins them.
    let mut parents = kin;
    let root = |parents: &[usize], mut row: usize| {
        while parents[row] != row {
            row = parents[row];
        }
        row
    };
    for (row, &first) in copies.iter().enumerate() {
        let (a, b) = (root(&parents, row), root(&parents, first));
        parents[a.max(b)] = a.min(b);
    }
    let mut blocks = vec![Vec::new(); data.rows()];
    (0..data.rows()).for_each(|row| blocks[root(&parents, row)].push(row));
    blocks.retain(|block| !block.is_empty());
    blocks
}

/// Gives each block in turn to the fold that has the fewest rows.
fn deal(blocks: &[Vec<usize>], folds: usize) -> Vec<Vec<usize>> {
    let mut dealt = vec![Vec::new(); folds];
    for block in blocks {
        dealt.iter_mut().min_by_key(|fold| fold.len()).expect("there are folds").extend(block);
    }
    dealt
}

/// Takes blocks from the front until they hold about `wanted` rows, leaving at least `keep` blocks.
fn take(blocks: &mut &[Vec<usize>], wanted: f64, keep: usize) -> Vec<usize> {
    let wanted = if wanted > 0.0 { wanted.round().max(1.0) as usize } else { 0 };
    let mut rows = Vec::new();
    while rows.len() < wanted && blocks.len() > keep {
        rows.extend(&blocks[0]);
        *blocks = &blocks[1..];
    }
    rows
}
