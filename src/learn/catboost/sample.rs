//! The rows that choose one tree's splits, by minimal variance sampling (Ibragimov and Gusev 2019).

use std::ops::Range;

use super::fold::Fold;
use crate::random::Random;

#[derive(Clone, Copy, Default)]
pub struct Draw {
    pub row: u32,
    /// The weighted residual and the weight.
    pub totals: [f32; 2],
}

/// The draws that fall in one leaf. `body` gives the leaf its value and `tail` judges that value.
/// In plain boosting they are the same.
#[derive(Clone)]
pub struct Leaf {
    pub body: Range<usize>,
    pub tail: Range<usize>,
}

/// Residuals are divided by their root mean square, so that `f32` serves however small they become.
pub struct Sample {
    pub draws: Vec<Draw>,
    /// Only those with draws in both body and tail: no other can add to a score.
    pub leaves: Vec<Leaf>,
    share: f64,
    /// One for each row, and zero where it was not drawn.
    weights: Vec<f32>,
    spare: Vec<Draw>,
}

impl Sample {
    pub fn new(share: f64) -> Self {
        Self { draws: Vec::new(), leaves: Vec::new(), share, weights: Vec::new(), spare: Vec::new() }
    }

    /// `typical_leaf` is the mean size of the last tree's leaves.
    pub fn draw_plain(&mut self, residuals: &[f64], typical_leaf: Option<f64>, random: &mut Random) {
        let scale = inverse_rms(residuals);
        self.start(residuals, scale, typical_leaf, random);
        let all = self.push(0..residuals.len(), |row, weight| (row, residuals[row] * scale, weight));
        self.keep(Leaf { body: all.clone(), tail: all });
    }

    pub fn draw_ordered(&mut self, fold: &Fold, typical_leaf: Option<f64>, random: &mut Random) {
        let unseen = fold.unseen_residuals();
        let scale = inverse_rms(&unseen[fold.stages[0].body..]);
        self.start(&unseen, scale, typical_leaf, random);
        for stage in &fold.stages {
            let draw = |at: usize, weight| (fold.order[at], stage.residuals[at] * scale, weight);
            let body = self.push(0..stage.body, |at, _| draw(at, 1.0));
            let tail = self.push(stage.body..stage.residuals.len(), draw);
            self.keep(Leaf { body, tail });
        }
    }

    /// Parts every leaf between the rows whose bin is above `border` and the others.
    pub fn split(&mut self, bins: &[u8], border: u8) {
        self.spare.resize(self.draws.len(), Draw::default());
        for Leaf { body, tail } in std::mem::take(&mut self.leaves) {
            let plain = body == tail;
            let bodies = self.part(body, bins, border);
            let tails = if plain { bodies.clone() } else { self.part(tail, bins, border) };
            for (body, tail) in bodies.into_iter().zip(tails) {
                self.keep(Leaf { body, tail });
            }
        }
        std::mem::swap(&mut self.draws, &mut self.spare);
    }

    /// Writes each draw to both ends, because a branch on its side could not be predicted.
    fn part(&mut self, span: Range<usize>, bins: &[u8], border: u8) -> [Range<usize>; 2] {
        let parted = &mut self.spare[span.clone()];
        let (mut left, mut right) = (0, parted.len());
        for &draw in &self.draws[span.clone()] {
            (parted[left], parted[right - 1]) = (draw, draw);
            let above = usize::from(bins[draw.row as usize] > border);
            left += 1 - above;
            right -= above;
        }
        [span.start..span.start + left, span.start + left..span.end]
    }

    /// Draws each row with a chance that grows with its residual, and weights it by the inverse.
    fn start(&mut self, residuals: &[f64], scale: f64, typical_leaf: Option<f64>, random: &mut Random) {
        self.draws.clear();
        self.leaves.clear();
        self.weights.clear();
        let rows = residuals.len() as f64;
        if self.share == 1.0 {
            self.weights.resize(residuals.len(), 1.0);
            return;
        }
        let floor = typical_leaf
            .unwrap_or_else(|| residuals.iter().map(|residual| residual.abs()).sum::<f64>() / rows);
        let floor = (floor * scale).max(1e-3) as f32;
        let scaled = residuals.iter().map(|residual| (residual * scale) as f32);
        self.weights.extend(scaled.map(|residual| (residual * residual + floor * floor).sqrt()));
        let certain = certain_size(&self.weights, (self.share * rows).max(1.0) as f32);
        for weight in &mut self.weights {
            let inverse_chance = (certain / *weight).max(1.0);
            *weight = inverse_chance * f32::from(u8::from(random.unit() as f32 * inverse_chance <= 1.0));
        }
    }

    /// Appends those of `positions` that were drawn. `draw` gives a position's row, residual and weight.
    fn push(
        &mut self,
        positions: Range<usize>,
        draw: impl Fn(usize, f32) -> (usize, f64, f32),
    ) -> Range<usize> {
        let start = self.draws.len();
        let mut end = start;
        self.draws.resize(start + positions.len(), Draw::default());
        for at in positions {
            let (row, residual, weight) = draw(at, self.weights[at]);
            self.draws[end] = Draw { row: row as u32, totals: [residual as f32 * weight, weight] };
            end += usize::from(self.weights[at] > 0.0);
        }
        self.draws.truncate(end);
        start..end
    }

    fn keep(&mut self, leaf: Leaf) {
        if !leaf.body.is_empty() && !leaf.tail.is_empty() {
            self.leaves.push(leaf);
        }
    }
}

/// Residuals start at a size of 1, so what lies below the floor is rounding error.
fn inverse_rms(residuals: &[f64]) -> f64 {
    let squares: f64 = residuals.iter().map(|residual| residual * residual).sum();
    1.0 / (squares / residuals.len() as f64).sqrt().max(1e-12)
}

/// The size from which a row is certain to be drawn, such that `min(1, size / certain)` sums to `wanted`.
/// Each pass sets aside the rows now known to be certain and shares the remaining draws among the rest.
fn certain_size(sizes: &[f32], wanted: f32) -> f32 {
    use wide::f32x8;
    let (vectors, rest) = sizes.as_chunks::<8>();
    let last: [f32; 8] = std::array::from_fn(|lane| rest.get(lane).copied().unwrap_or(0.0));
    let mut certain = f32::MAX;
    loop {
        let (mut small_sum, mut large_count) = (f32x8::ZERO, f32x8::ZERO);
        for &vector in vectors.iter().chain([&last]) {
            let sizes = f32x8::from_array(vector);
            let large = sizes.simd_gt(certain);
            small_sum += sizes & !large;
            large_count += f32x8::ONE & large;
        }
        // Summed in order, since `reduce_add` may round differently on another target.
        let total = |lanes: f32x8| lanes.to_array().iter().sum::<f32>();
        let next = total(small_sum) / (wanted - total(large_count));
        if !(next > 0.0 && next < certain) {
            return certain;
        }
        certain = next;
    }
}
