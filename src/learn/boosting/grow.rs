//! Grows one least-squares tree. Rows are sorted by each feature once, and every split keeps that order.

use std::ops::Range;

use super::Boosting;
use crate::learn::ensemble::{stored_leaf, threshold_between};
use crate::matrix::Matrix;
use crate::model::predictor::trees::Forest;
use crate::random::Random;

/// A row in the order of one feature. Equal values have equal ranks.
#[derive(Clone, Copy, Default)]
struct Entry {
    row: u32,
    rank: u32,
}

#[derive(Clone, Copy, Default)]
struct Split {
    feature: usize,
    threshold: f64,
}

/// A complete tree, laid out as in [`crate::model::predictor::Trees`].
pub struct Grown {
    splits: Vec<Split>,
    leaves: Vec<f32>,
}

impl Grown {
    pub fn leaf(&self, row: &[f64]) -> f32 {
        let mut node = 0;
        while let Some(split) = self.splits.get(node) {
            node = 2 * node + 1 + usize::from(row[split.feature] > split.threshold);
        }
        self.leaves[node - self.splits.len()]
    }

    pub fn append_to(self, forest: &mut Forest) {
        forest.depths.push(self.leaves.len().ilog2() as usize);
        forest.features.extend(self.splits.iter().map(|split| split.feature));
        forest.thresholds.extend(self.splits.iter().map(|split| split.threshold));
        forest.leaves.0.extend(self.leaves);
    }
}

#[derive(Clone)]
struct Node {
    /// Where its rows stand in every feature's list.
    span: Range<usize>,
    mean: f64,
    may_split: bool,
}

/// A way to part a node: its first `left_rows` rows in the order of `feature` go left.
struct Cut {
    feature: usize,
    left_rows: usize,
    /// The sum of their residuals, less the node's mean.
    left_excess: f64,
}

pub struct Grower<'a> {
    settings: &'a Boosting,
    features: &'a Matrix,
    /// All rows, in the order of each feature.
    sorted: Vec<Vec<Entry>>,
    /// The sampled rows, node by node, in the order of each feature.
    lists: Vec<Vec<Entry>>,
    /// Shuffled for each tree, so that no feature is favoured when two part the rows alike.
    feature_order: Vec<usize>,
    /// `1 / count`, to keep division out of the search.
    reciprocals: Vec<f64>,
    goes_left: Vec<bool>,
    spare: Vec<Entry>,
}

impl<'a> Grower<'a> {
    pub fn new(settings: &'a Boosting, features: &'a Matrix) -> Self {
        let (rows, width) = (features.height(), features.width());
        Self {
            settings,
            features,
            sorted: (0..width).map(|feature| ranked(features.column(feature))).collect(),
            lists: vec![vec![Entry::default(); rows]; width],
            feature_order: (0..width).collect(),
            reciprocals: (0..=rows).map(|count| 1.0 / count as f64).collect(),
            goes_left: vec![false; rows],
            spare: vec![Entry::default(); rows],
        }
    }

    pub fn grow(&mut self, residuals: &[f64], in_sample: &[bool], random: &mut Random) -> Grown {
        random.shuffle(&mut self.feature_order);
        let rows = in_sample.iter().filter(|&&drawn| drawn).count();
        for (list, sorted) in self.lists.iter_mut().zip(&self.sorted) {
            list.copy_from_slice(sorted);
            if rows < list.len() {
                partition(list, in_sample, &mut self.spare);
            }
        }
        let sum: f64 = self.lists[0][..rows].iter().map(|entry| residuals[entry.row as usize]).sum();

        let mut level = vec![Node { span: 0..rows, mean: sum / rows as f64, may_split: true }];
        let mut splits: Vec<Split> = Vec::new();
        for depth in 1..=self.settings.depth {
            let cuts: Vec<Option<Cut>> = level.iter().map(|node| self.best_cut(node, residuals)).collect();
            if cuts.iter().all(Option::is_none) {
                break;
            }
            let mut children = Vec::with_capacity(2 * level.len());
            for (node, cut) in level.iter().zip(cuts) {
                if let Some(cut) = cut {
                    splits.push(self.split(node, &cut));
                    children.extend(node.children(&cut));
                    if depth < self.settings.depth {
                        self.part_rows(node, &cut);
                    }
                } else {
                    splits.push(splits[(splits.len() - 1) / 2]);
                    children.extend(std::iter::repeat_n(Node { may_split: false, ..node.clone() }, 2));
                }
            }
            level = children;
        }
        let leaves = level.iter().map(|node| stored_leaf(self.settings.learning_rate * node.mean));
        Grown { splits, leaves: leaves.collect() }
    }

    /// The cut that lowers the squared error most, which it does by `excess² (1/left + 1/right)`.
    fn best_cut(&self, node: &Node, residuals: &[f64]) -> Option<Cut> {
        // Less than this is rounding error, since residuals start at a size of 1.
        const LEAST_GAIN: f64 = 1e-24;
        let (rows, fewest) = (node.span.len(), self.settings.min_leaf_rows);
        if !node.may_split || rows / 2 < fewest {
            return None;
        }
        let reciprocals = &self.reciprocals[fewest..=rows - fewest];
        let excess = |entry: &Entry| residuals[entry.row as usize] - node.mean;
        let (mut best, mut best_gain) = (None, LEAST_GAIN);
        for &feature in &self.feature_order {
            let (skipped, entries) = self.lists[feature][node.span.clone()].split_at(fewest - 1);
            let mut left_excess: f64 = skipped.iter().map(excess).sum();
            let sides = reciprocals.iter().zip(reciprocals.iter().rev());
            for (at, (pair, (left, right))) in entries.windows(2).zip(sides).enumerate() {
                left_excess += excess(&pair[0]);
                let gain = left_excess * left_excess * (left + right);
                if gain > best_gain && pair[0].rank != pair[1].rank {
                    // The margin lets the shuffled order settle a tie, and not rounding.
                    best_gain = gain * (1.0 + 1e-9);
                    best = Some(Cut { feature, left_rows: fewest + at, left_excess });
                }
            }
        }
        best
    }

    fn split(&self, node: &Node, &Cut { feature, left_rows, .. }: &Cut) -> Split {
        let value =
            |at: usize| self.features.row(self.lists[feature][node.span.start + at].row as usize)[feature];
        Split { feature, threshold: threshold_between(value(left_rows - 1), value(left_rows)) }
    }

    fn part_rows(&mut self, node: &Node, cut: &Cut) {
        for (at, entry) in self.lists[cut.feature][node.span.clone()].iter().enumerate() {
            self.goes_left[entry.row as usize] = at < cut.left_rows;
        }
        for (_, list) in self.lists.iter_mut().enumerate().filter(|(feature, _)| *feature != cut.feature) {
            partition(&mut list[node.span.clone()], &self.goes_left, &mut self.spare);
        }
    }
}

impl Node {
    fn children(&self, cut: &Cut) -> [Self; 2] {
        let middle = self.span.start + cut.left_rows;
        [(self.span.start..middle, cut.left_excess), (middle..self.span.end, -cut.left_excess)].map(
            |(span, excess)| Self { mean: self.mean + excess / span.len() as f64, span, may_split: true },
        )
    }
}

fn ranked(values: impl Iterator<Item = f64>) -> Vec<Entry> {
    let mut rows: Vec<(f64, u32)> = values.zip(0..).collect();
    rows.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ties = rows.chunk_by(|a, b| a.0 == b.0).zip(0..);
    ties.flat_map(|(tied, rank)| tied.iter().map(move |&(_, row)| Entry { row, rank })).collect()
}

/// Moves the rows marked `first` to the front, keeping both parts in order. It writes each entry to both
/// parts, because a branch on the mark could not be predicted.
fn partition(entries: &mut [Entry], first: &[bool], spare: &mut [Entry]) {
    let mut kept = 0;
    for at in 0..entries.len() {
        let entry = entries[at];
        (entries[kept], spare[at - kept]) = (entry, entry);
        kept += usize::from(first[entry.row as usize]);
    }
    let moved = entries.len() - kept;
    entries[kept..].copy_from_slice(&spare[..moved]);
}
