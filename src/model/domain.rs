//! Which combinations of inputs a model may answer for. Each input's own range is part of that input.

use serde::{Deserialize, Serialize};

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

    /// The distance from `row` to each point, over the inputs that are given.
    pub fn distances(&self, row: &[f64]) -> Vec<f64> {
        let placed = self.place(row);
        let distance = |point: &[f64]| {
            let squares = placed.iter().zip(point).map(|(a, b)| (a - b) * (a - b));
            squares.filter(|square| !square.is_nan()).sum::<f64>().sqrt()
        };
        self.points.rows().map(distance).collect()
    }

    /// Weights that fall smoothly with distance, so that whatever they average has no jumps.
    pub fn likeness(&self, row: &[f64]) -> Likeness {
        const SOFTNESS: f64 = 0.2;
        let soft = (SOFTNESS * self.reach).powi(2);
        let weight = |distance: f64| (soft / (distance * distance + soft)).powi(4);
        Likeness(self.distances(row).into_iter().map(weight).collect())
    }

    /// The index of the nearest point, and its distance.
    pub fn nearest(&self, row: &[f64]) -> (usize, f64) {
        let distances = self.distances(row).into_iter().enumerate();
        distances.fold((0, f64::INFINITY), |best, next| if next.1 < best.1 { next } else { best })
    }
}

/// How much each point counts for one sample.
pub struct Likeness(Vec<f64>);

impl Likeness {
    /// The weighted mean of one value for each point.
    pub fn mean(&self, values: impl Iterator<Item = f64>) -> f64 {
        self.0.iter().zip(values).map(|(weight, value)| weight * value).sum::<f64>()
            / self.0.iter().sum::<f64>()
    }
}

impl Domain {
    pub(super) fn point_count(&self) -> Option<usize> {
        self.neighbours.as_ref().map(|neighbours| neighbours.points.height())
    }

    pub(super) fn check(&self, inputs: usize) -> Result<(), Damage> {
        let grains = self.grain_density.iter().all(|rule| rule.density.max(rule.absorption) < inputs);
        let neighbours = self.neighbours.iter().all(|rule| {
            rule.axes.len() == inputs
                && rule.points.width() == inputs
                && rule.axes.iter().all(|axis| axis.step > 0.0)
        });
        require(grains && neighbours, "the domain does not match the inputs")
    }
}
