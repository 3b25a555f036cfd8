//! Which combinations of inputs a model may answer for. Each input's own range is part of that input.

use serde::{Deserialize, Serialize};
use wide::f64x2;

use super::{Damage, require};
use crate::matrix::Matrix;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Domain {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub grain_density: Option<GrainDensity>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub neighbours: Option<Neighbours>,
}

/// Bounds the density of the mineral grains that a bulk density and an absorption imply together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GrainDensity {
    pub density: usize,
    pub absorption: usize,
    pub max: f64,
}

impl GrainDensity {
    /// The share of the stone's volume that the absorbed water fills.
    pub fn porosity(&self, row: &[f64]) -> f64 {
        row[self.density] * row[self.absorption] / 100.0
    }

    pub fn implied(&self, row: &[f64]) -> f64 {
        row[self.density] / (1.0 - self.porosity(row))
    }

    /// True also where either value is not given.
    pub fn allows(&self, row: &[f64]) -> bool {
        !(self.porosity(row) >= 1.0 || self.implied(row) > self.max)
    }
}

/// A sample is like the model's data when it lies within `reach` of one of `points`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbours {
    /// One for each input.
    pub axes: Vec<Axis>,
    /// Summaries of the data, never its rows, already placed on the axes.
    pub points: Matrix,
    pub reach: f64,
}

/// Places an input's value in the space where distances are taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Axis {
    pub warp: Warp,
    /// The warped difference that counts as a distance of one.
    pub step: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Warp {
    None,
    Sqrt,
}

impl Axis {
    pub fn place(self, value: f64) -> f64 {
        let warped = match self.warp {
            Warp::None => value,
            Warp::Sqrt => value.abs().sqrt().copysign(value),
        };
        warped / self.step
    }

    /// The value that is placed at `position`.
    pub fn value_at(self, position: f64) -> f64 {
        let warped = position * self.step;
        match self.warp {
            Warp::None => warped,
            Warp::Sqrt => warped * warped.abs(),
        }
    }
}

impl Neighbours {
    pub fn place(&self, row: &[f64]) -> Vec<f64> {
        self.axes.iter().zip(row).map(|(axis, &value)| axis.place(value)).collect()
    }

    /// For each row, whether it is within reach of some point.
    pub fn reached(&self, rows: &Matrix) -> Vec<bool> {
        let mut placed = vec![0.0; self.axes.len()];
        let mut is_reached = |row: &[f64]| {
            for ((place, axis), &value) in placed.iter_mut().zip(&self.axes).zip(row) {
                *place = axis.place(value);
            }
            self.points.rows().any(|point| squared_distance(&placed, point) <= self.reach * self.reach)
        };
        rows.rows().map(&mut is_reached).collect()
    }

    /// Weights that fall smoothly with distance, so that whatever they average has no jumps.
    pub fn likeness(&self, row: &[f64]) -> Likeness {
        const SOFTNESS: f64 = 0.2;
        let (soft, placed) = ((SOFTNESS * self.reach).powi(2), self.place(row));
        let weight = |point: &[f64]| (soft / (squared_distance(&placed, point) + soft)).powi(4);
        let weights: Vec<f64> = self.points.rows().map(weight).collect();
        Likeness { total: weights.iter().sum(), weights }
    }

    /// The index of the nearest point, and its distance.
    pub fn nearest(&self, row: &[f64]) -> (usize, f64) {
        let placed = self.place(row);
        let squares = self.points.rows().map(|point| squared_distance(&placed, point)).enumerate();
        let (index, square) =
            squares.fold((0, f64::INFINITY), |best, next| if next.1 < best.1 { next } else { best });
        (index, square.sqrt())
    }

    /// The value of one input that is usual among the points that count.
    pub fn typical(&self, likeness: &Likeness, input: usize) -> f64 {
        self.axes[input].value_at(likeness.mean(self.points.column(input)))
    }

    pub(super) fn check(&self, inputs: usize) -> Result<(), Damage> {
        let fits = self.axes.len() == inputs && self.points.width() == inputs;
        require(fits && self.axes.iter().all(|axis| axis.step > 0.0), "the domain does not match the inputs")
    }
}

/// Over the values that are given.
#[inline(always)]
pub fn squared_distance(a: &[f64], b: &[f64]) -> f64 {
    let ((a_pairs, a_rest), (b_pairs, b_rest)) = (a.as_chunks::<2>(), b.as_chunks::<2>());
    let square = |a: [f64; 2], b: [f64; 2]| {
        let gap = f64x2::from_array(a) - f64x2::from_array(b);
        (gap * gap) & gap.simd_eq(gap)
    };
    let mut sums = match (a_rest, b_rest) {
        (&[a], &[b]) => square([a, 0.0], [b, 0.0]),
        _ => f64x2::ZERO,
    };
    for (&a, &b) in a_pairs.iter().zip(b_pairs) {
        sums += square(a, b);
    }
    sums.reduce_add()
}

/// How much each point counts for one sample.
pub struct Likeness {
    weights: Vec<f64>,
    total: f64,
}

impl Likeness {
    /// The weighted mean of one value for each point.
    pub fn mean(&self, values: impl Iterator<Item = f64>) -> f64 {
        self.weights.iter().zip(values).map(|(weight, value)| weight * value).sum::<f64>() / self.total
    }
}

impl Domain {
    pub(super) fn point_count(&self) -> Option<usize> {
        self.neighbours.as_ref().map(|neighbours| neighbours.points.height())
    }

    pub(super) fn check(&self, inputs: usize) -> Result<(), Damage> {
        let grains = self.grain_density.iter().all(|rule| rule.density.max(rule.absorption) < inputs);
        require(grains, "the domain does not match the inputs")?;
        self.neighbours.iter().try_for_each(|neighbours| neighbours.check(inputs))
    }
}
