//! Symmetric matrices and their Cholesky factors.
//!
//! These are the inner loops of `gp` and `network`. nalgebra's work a column at a time and have no `f64` SIMD in
//! wasm; here every step is one kernel, [`combine`], over eight rows at once, with the same bits on every target.

use wide::f64x8;

use super::dot;
use crate::model::predictor::kernel::{LANES, interleave};

/// The lower triangle, in strips of eight rows. A strip has an entry for each column up to its last row.
#[derive(Clone, Debug)]
pub struct Symmetric {
    size: usize,
    strips: Vec<Vec<f64x8>>,
}

impl Symmetric {
    /// `entry` takes a strip and a column. Lanes past the last row are ignored.
    pub fn from_fn(size: usize, mut entry: impl FnMut(usize, usize) -> f64x8) -> Self {
        let strip = |strip| (0..size.min(LANES * (strip + 1))).map(|column| entry(strip, column)).collect();
        Self { size, strips: (0..size.div_ceil(LANES)).map(strip).collect() }
    }

    pub fn zeros(size: usize) -> Self {
        Self::from_fn(size, |_, _| f64x8::ZERO)
    }

    pub fn strips(&self) -> &[Vec<f64x8>] {
        &self.strips
    }

    /// Adds `A × Aᵀ`, where `rows` holds the rows of `A` one after another.
    pub fn add_gram(&mut self, rows: &[f64]) {
        let length = rows.len() / self.size;
        for (strip, block) in self.strips.iter_mut().zip(rows.chunks(LANES * length)) {
            let lanes = interleave(block, length);
            for (entry, row) in strip.iter_mut().zip(rows.chunks_exact(length)) {
                *entry += combine(row, &lanes);
            }
        }
    }

    /// Factors the matrix with `ridge` added to its diagonal. A row whose pivot is not above `negligible`
    /// depends on those before it, and is left out.
    pub fn cholesky(&self, ridge: f64, negligible: f64) -> Cholesky {
        let mut factor = Cholesky { kept: Vec::new(), rows: Vec::new(), reciprocals: Vec::new() };
        for (first, strip) in (0..).step_by(LANES).zip(&self.strips) {
            let mut solved: Vec<f64x8> = factor.kept.iter().map(|&column| strip[column]).collect();
            factor.forward_lanes(&mut solved, 0);
            for (lane, &entry) in strip[first..].iter().enumerate() {
                let row: Vec<f64> = solved.iter().map(|lanes| lanes.as_array()[lane]).collect();
                let remainder = entry - combine(&row, &solved);
                let pivot = remainder.as_array()[lane] + ridge;
                if pivot > negligible {
                    let reciprocal = pivot.sqrt().recip();
                    solved.push(remainder * reciprocal);
                    factor.kept.push(first + lane);
                    factor.rows.push(row);
                    factor.reciprocals.push(reciprocal);
                }
            }
        }
        factor
    }
}

/// `L`, where `L × Lᵀ` is the matrix of the rows that were kept. Vectors have a value for each of those.
#[derive(Clone, Debug)]
pub struct Cholesky {
    kept: Vec<usize>,
    /// Left of the diagonal.
    rows: Vec<Vec<f64>>,
    /// Of the diagonal.
    reciprocals: Vec<f64>,
}

impl Cholesky {
    pub fn kept(&self) -> &[usize] {
        &self.kept
    }

    /// `None` if any of the matrix's `size` rows was left out.
    pub fn whole(self, size: usize) -> Option<Self> {
        (self.kept.len() == size).then_some(self)
    }

    pub fn log_determinant(&self) -> f64 {
        -2.0 * self.reciprocals.iter().map(|&reciprocal| libm::log(reciprocal)).sum::<f64>()
    }

    /// Multiplies eight vectors by `L⁻¹`. Their values before `first` must be zero.
    pub fn forward_lanes(&self, vectors: &mut [f64x8], first: usize) {
        for (index, (row, &reciprocal)) in self.rows.iter().zip(&self.reciprocals).enumerate().skip(first) {
            vectors[index] = (vectors[index] - combine(&row[first..], &vectors[first..index])) * reciprocal;
        }
    }

    /// Multiplies by `L⁻ᵀ`.
    pub fn backward(&self, mut vector: Vec<f64>) -> Vec<f64> {
        for (index, row) in self.rows.iter().enumerate().rev() {
            vector[index] *= self.reciprocals[index];
            let solved = vector[index];
            vector.iter_mut().zip(row).for_each(|(value, entry)| *value -= entry * solved);
        }
        vector
    }

    /// Multiplies by the matrix's inverse.
    pub fn solve(&self, vector: &[f64]) -> Vec<f64> {
        let mut solved = Vec::with_capacity(vector.len());
        for ((row, reciprocal), value) in self.rows.iter().zip(&self.reciprocals).zip(vector) {
            solved.push((value - dot(row, &solved)) * reciprocal);
        }
        self.backward(solved)
    }

    /// Lanes past the last row are zero.
    pub fn inverse(&self) -> Symmetric {
        let size = self.rows.len();
        // The columns of L⁻¹ so far, whose products with each other make the inverse.
        let mut columns: Vec<Vec<f64>> = Vec::with_capacity(size);
        let strip = |first: usize| {
            let mut lanes = vec![f64x8::ZERO; size];
            let height = LANES.min(size - first);
            (0..height).for_each(|lane| lanes[first + lane].as_mut_array()[lane] = 1.0);
            self.forward_lanes(&mut lanes, first);
            columns
                .extend((0..height).map(|lane| lanes.iter().map(|entry| entry.as_array()[lane]).collect()));
            columns.iter().map(|column| combine(&column[first..], &lanes[first..])).collect()
        };
        Symmetric { size, strips: (0..size).step_by(LANES).map(strip).collect() }
    }
}

/// The weighted sum of as many `lanes` as there are `weights`.
#[inline]
fn combine(weights: &[f64], lanes: &[f64x8]) -> f64x8 {
    let (pairs, odd) = weights.as_chunks::<2>();
    // Two sums, so that an addition need not wait for the one before it.
    let mut sums = [f64x8::ZERO, odd.first().map_or(f64x8::ZERO, |&last| lanes[weights.len() - 1] * last)];
    for (weights, lanes) in pairs.iter().zip(lanes.as_chunks::<2>().0) {
        sums[0] += lanes[0] * weights[0];
        sums[1] += lanes[1] * weights[1];
    }
    sums[0] + sums[1]
}
