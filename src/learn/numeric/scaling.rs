use crate::learn::Dataset;
use crate::matrix::Matrix;
use crate::model::predictor::network::Rescale;

/// Values that differ by less than this share of their size differ only by rounding.
const ROUNDING: f64 = 1e-13;

/// Where a column lies and how far it spreads. A constant column has a spread of zero and scales to zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scaling {
    pub centre: f64,
    pub spread: f64,
}

impl Scaling {
    /// To −1..1, from at least one value.
    pub fn min_max(values: &[f64]) -> Self {
        let low = values.iter().copied().fold(f64::INFINITY, f64::min);
        let high = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        let (centre, spread) = (low.midpoint(high), high.midpoint(-low));
        let varies = spread > (ROUNDING * centre.abs()).max(1e-300);
        Self { centre, spread: if varies { spread } else { 0.0 } }
    }

    /// To a mean of 0 and a population standard deviation of 1, from at least one value.
    pub fn standard(values: &[f64]) -> Self {
        // The moments are taken within −1..1, where no square can overflow or vanish.
        let span = Self::min_max(values);
        let unit = span.forward();
        let count = values.len() as f64;
        let mean = values.iter().map(|&value| unit.apply(value)).sum::<f64>() / count;
        let squares: f64 = values.iter().map(|&value| unit.apply(value) - mean).map(|gap| gap * gap).sum();
        Self { centre: span.back().apply(mean), spread: span.spread * (squares / count).sqrt() }
    }

    /// From the column's unit to the scaled one.
    pub fn forward(self) -> Rescale {
        let factor = if self.spread > 0.0 { self.spread.recip() } else { 0.0 };
        Rescale { factor, offset: 0.0 - self.centre * factor }
    }

    /// From the scaled unit to the column's.
    pub fn back(self) -> Rescale {
        Rescale { factor: self.spread, offset: self.centre }
    }
}

/// A data set with every column scaled, and the maps that a predictor needs to do likewise.
#[derive(Clone, Debug, PartialEq)]
pub struct Scaled {
    pub features: Matrix,
    pub targets: Vec<f64>,
    /// Takes each feature to its scaled unit.
    pub normalise: Vec<Rescale>,
    /// Takes a scaled target back to its own unit.
    pub output: Rescale,
}

impl Scaled {
    /// `rule` is [`Scaling::standard`] or [`Scaling::min_max`]. `data` must have a row.
    pub fn new(data: &Dataset, rule: fn(&[f64]) -> Scaling) -> Self {
        let mut features = data.features().clone();
        let normalise: Vec<Rescale> = (0..features.width())
            .map(|column| rule(&features.column(column).collect::<Vec<f64>>()).forward())
            .collect();
        for row in features.rows_mut() {
            row.iter_mut().zip(&normalise).for_each(|(value, rescale)| *value = rescale.apply(*value));
        }
        let target = rule(data.targets());
        let forward = target.forward();
        let targets = data.targets().iter().map(|&value| forward.apply(value)).collect();
        Self { features, targets, normalise, output: target.back() }
    }

    /// The features that are not constant.
    pub fn varying(&self) -> Vec<usize> {
        (0..self.normalise.len()).filter(|&column| self.normalise[column].factor != 0.0).collect()
    }
}
