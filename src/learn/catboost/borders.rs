//! Turns each feature into bins, between the borders that a split may use.

use std::collections::BinaryHeap;
use std::ops::Range;

use crate::learn::ensemble::threshold_between;
use crate::matrix::Matrix;

/// Rows whose bin is above `border` go right.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    pub feature: usize,
    pub border: u8,
}

pub struct Quantised {
    /// For each feature, ascending.
    pub borders: Vec<Vec<f64>>,
    /// For each feature and row, how many borders lie below the value.
    pub bins: Vec<Vec<u8>>,
}

impl Quantised {
    pub fn new(features: &Matrix, most: usize) -> Self {
        let (borders, bins) = (0..features.width())
            .map(|feature| {
                let borders = borders(features.column(feature).collect(), most);
                let bin = |value| borders.partition_point(|&border| value > border) as u8;
                let bins = features.column(feature).map(bin).collect();
                (borders, bins)
            })
            .unzip();
        Self { borders, bins }
    }

    pub fn threshold(&self, split: Split) -> f64 {
        self.borders[split.feature][usize::from(split.border)]
    }
}

/// The library's GreedyLogSum: keep halving the bin whose halving adds most to the sum of log bin sizes.
fn borders(mut values: Vec<f64>, most: usize) -> Vec<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let mut queue = BinaryHeap::from_iter(Halving::of(&values, 0..values.len()));
    let mut borders = Vec::new();
    while borders.len() < most
        && let Some(Halving { start, middle, end, .. }) = queue.pop()
    {
        borders.push(threshold_between(values[middle - 1], values[middle]));
        queue.extend([start..middle, middle..end].into_iter().filter_map(|bin| Halving::of(&values, bin)));
    }
    borders.sort_unstable_by(f64::total_cmp);
    borders
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Halving {
    /// The bits of `left × right / (left + right)`. Positive floats are ordered as their bits are.
    gain: u64,
    start: usize,
    middle: usize,
    end: usize,
}

impl Halving {
    /// The more even of the cuts below and above the median. `None` if all values in the bin are equal.
    fn of(sorted: &[f64], Range { start, end }: Range<usize>) -> Option<Self> {
        let bin = &sorted[start..end];
        let median = bin[bin.len() / 2];
        let gain = |left: usize| left as f64 * (bin.len() - left) as f64 / bin.len() as f64;
        let below = bin.partition_point(|&value| value < median);
        let above = bin.partition_point(|&value| value <= median);
        let left = if gain(below) >= gain(above) { below } else { above };
        (gain(left) > 0.0).then(|| Self { gain: gain(left).to_bits(), start, middle: start + left, end })
    }
}
