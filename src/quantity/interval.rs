use serde::{Deserialize, Serialize};

/// A closed interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Interval {
    pub min: f64,
    pub max: f64,
}

impl Interval {
    pub const fn new(min: f64, max: f64) -> Self {
        Self { min, max }
    }

    /// The smallest interval that holds all `values`.
    pub fn around(values: impl IntoIterator<Item = f64>) -> Self {
        let empty = Self::new(f64::INFINITY, f64::NEG_INFINITY);
        values
            .into_iter()
            .fold(empty, |so_far, value| Self::new(so_far.min.min(value), so_far.max.max(value)))
    }

    pub fn span(self) -> f64 {
        self.max - self.min
    }

    pub fn contains(self, value: f64) -> bool {
        self.min <= value && value <= self.max
    }

    /// The part of it that `other` shares.
    pub fn within(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    /// The point of the interval that is closest to `value`.
    pub fn nearest(self, value: f64) -> f64 {
        value.max(self.min).min(self.max)
    }

    /// How far outside `value` lies; zero inside.
    pub fn excess(self, value: f64) -> f64 {
        (value - self.nearest(value)).abs()
    }
}
