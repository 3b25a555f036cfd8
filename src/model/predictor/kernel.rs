use serde::{Deserialize, Serialize};
use wide::{f64x4, f64x8};

use super::Forward;
use super::exponential::exp;
use super::lanes::eight;
use super::network::Rescale;
use crate::matrix::Matrix;
use crate::model::{Damage, Packed, require};

pub(crate) const LANES: usize = 8;

/// A weighted sum of a row's likeness to stored points: a Gaussian process, or support vector regression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Kernel {
    pub profile: Profile,
    /// Takes each feature to the space in which distances are measured.
    pub normalise: Vec<Rescale>,
    /// For each normalised feature `x`, the `b` of `asinh(b × x) / b`, which draws in a long tail. Zero leaves `x`.
    pub bends: Vec<f64>,
    /// One after another, normalised and bent.
    pub points: Packed,
    /// One for each point. Not packed: they cancel each other, often to more digits than an `f32` has.
    pub weights: Vec<f64>,
    pub output: Rescale,
    pub points_are_rows: bool,
}

/// How likeness falls with the distance `r`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Profile {
    /// `(1 + r + r²/3) × exp(−r)`, the Matérn 5/2 kernel with a length scale of √5.
    Matern52,
    /// `exp(−r²)`
    Gaussian,
}

impl Kernel {
    /// Whether training rows can be read from it, as they can from support vectors.
    pub fn holds_rows(&self) -> bool {
        self.points_are_rows
    }

    /// Takes rows of features to the space of the points.
    pub(crate) fn place(&self, rows: &[f64]) -> Vec<f64> {
        let place = |(&value, (rescale, &bend)): (&f64, (&Rescale, &f64))| match rescale.apply(value) {
            value if bend == 0.0 => value,
            value => libm::asinh(bend * value) / bend,
        };
        rows.iter().zip(self.normalise.iter().zip(&self.bends).cycle()).map(place).collect()
    }
}

impl Forward for Kernel {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let width = features.width();
        let mut scores = Vec::with_capacity(features.height());
        for block in features.values().chunks(LANES * width) {
            let rows = interleave(&self.place(block), width);
            let mut sum = f64x8::ZERO;
            for (point, &weight) in self.points.chunks_exact(width).zip(&self.weights) {
                sum += self.profile.likeness(squared_distances(&rows, point)) * eight(weight);
            }
            scores.extend(sum.as_array()[..block.len() / width].iter().map(|&sum| self.output.apply(sum)));
        }
        scores
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        require(
            self.normalise.len() == features
                && self.bends.len() == features
                && self.weights.len().checked_mul(features) == Some(self.points.len()),
            "a kernel model does not match its inputs",
        )
    }
}

impl Profile {
    #[inline]
    pub(crate) fn likeness(self, squared_distance: f64x8) -> f64x8 {
        match self {
            Self::Matern52 => matern(squared_distance).0,
            Self::Gaussian => decay(capped(squared_distance, FAR)),
        }
    }
}

/// `exp(−FAR)` is as good as zero, yet far from the subnormal numbers on which processors stall.
const FAR: f64 = 60.0;

/// The Matérn likeness, and its derivative by the squared distance.
#[inline]
pub(crate) fn matern(squared_distance: f64x8) -> (f64x8, f64x8) {
    let squared = capped(squared_distance, FAR * FAR);
    let distance = squared.sqrt();
    let decay = decay(distance);
    let near = (distance + eight(1.0)) * decay;
    (near + squared * decay * eight(1.0 / 3.0), near * eight(-1.0 / 6.0))
}

/// `exp(−value)`
#[inline]
fn decay(value: f64x8) -> f64x8 {
    let mut lanes = (-value).to_array();
    for half in lanes.as_chunks_mut().0 {
        *half = exp(f64x4::from_array(*half)).to_array();
    }
    f64x8::from_array(lanes)
}

/// Not `min`, which would turn a NaN into the cap.
#[inline]
fn capped(value: f64x8, cap: f64) -> f64x8 {
    let cap = eight(cap);
    value.simd_gt(cap).select(cap, value)
}

#[inline]
pub(crate) fn squared_distances<T: Copy + Into<f64>>(rows: &[f64x8], point: &[T]) -> f64x8 {
    let gaps = rows.iter().zip(point).map(|(&lanes, &value)| lanes - eight(value.into()));
    gaps.fold(f64x8::ZERO, |sum, gap| sum + gap * gap)
}

/// Puts each of up to eight rows in a lane. Spare lanes are zero.
pub(crate) fn interleave(rows: &[f64], width: usize) -> Vec<f64x8> {
    let mut lanes = vec![f64x8::ZERO; width];
    for (lane, row) in rows.chunks_exact(width).enumerate() {
        lanes.iter_mut().zip(row).for_each(|(entry, &value)| entry.as_mut_array()[lane] = value);
    }
    lanes
}
