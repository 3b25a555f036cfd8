//! Descriptive statistics. A figure that the values do not define is `None`, never NaN.

use nalgebra::DMatrix;
use serde::Serialize;

use crate::matrix::Matrix;
use crate::quantity::Interval;

/// One line of the PSV paper's Table 1. Skewness and kurtosis are corrected for sample size, as there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Summary {
    pub mean: f64,
    pub deviation: f64,
    pub min: f64,
    pub median: f64,
    pub max: f64,
    pub skewness: Option<f64>,
    /// Zero for a normal distribution.
    pub kurtosis: Option<f64>,
    /// The deviation over the mean.
    pub variation: Option<f64>,
    pub distinct: usize,
}

impl Summary {
    /// # Panics
    /// Without values.
    pub fn of(values: &[f64]) -> Self {
        let mut ordered = sorted(values);
        let median = quantile(&ordered, 0.5);
        ordered.dedup();
        let (mean, deviation, n) = (mean(values), deviation(values), values.len() as f64);
        let fourth: f64 = values.iter().map(|value| libm::pow((value - mean) / deviation, 4.0)).sum();
        let kurtosis =
            (n * (n + 1.0) / (n - 1.0) * fourth - 3.0 * (n - 1.0) * (n - 1.0)) / ((n - 2.0) * (n - 3.0));
        Self {
            mean,
            deviation,
            min: ordered[0],
            median,
            max: ordered[ordered.len() - 1],
            skewness: skewness(values),
            kurtosis: defined(kurtosis),
            variation: defined(deviation / mean),
            distinct: ordered.len(),
        }
    }
}

pub(super) fn defined(value: f64) -> Option<f64> {
    value.is_finite().then_some(value)
}

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The sum of squared differences from the mean; exactly zero for equal values, whose mean may be rounded.
pub fn sum_of_squares(values: &[f64]) -> f64 {
    let mean = Interval::around(values.iter().copied()).nearest(mean(values));
    values.iter().map(|value| (value - mean) * (value - mean)).sum()
}

/// The sample standard deviation; zero for a single value.
pub fn deviation(values: &[f64]) -> f64 {
    (sum_of_squares(values) / (values.len().max(2) - 1) as f64).sqrt()
}

pub fn skewness(values: &[f64]) -> Option<f64> {
    let (mean, deviation, n) = (mean(values), deviation(values), values.len() as f64);
    let third: f64 = values.iter().map(|value| (value - mean) / deviation).map(|z| z * z * z).sum();
    defined(third * n / ((n - 1.0) * (n - 2.0)))
}

pub fn sorted(values: &[f64]) -> Vec<f64> {
    let mut ordered = values.to_vec();
    ordered.sort_unstable_by(f64::total_cmp);
    ordered
}

/// Interpolates between the `sorted` values, of which the first is at share 0 and the last at share 1.
pub fn quantile(sorted: &[f64], share: f64) -> f64 {
    let position = share.clamp(0.0, 1.0) * (sorted.len() - 1) as f64;
    let (below, above) = (sorted[position.floor() as usize], sorted[position.ceil() as usize]);
    (below + (above - below) * position.fract()).min(above)
}

/// Ranks from 1. Equal values share the mean of their ranks.
pub fn ranks(values: &[f64]) -> Vec<f64> {
    let ordered = sorted(values);
    let rank = |value: &f64| {
        (ordered.partition_point(|other| other < value) + ordered.partition_point(|other| other <= value) + 1)
            as f64
            / 2.0
    };
    values.iter().map(rank).collect()
}

pub fn pearson(a: &[f64], b: &[f64]) -> Option<f64> {
    let (mean_a, mean_b) = (mean(a), mean(b));
    let products: f64 = a.iter().zip(b).map(|(a, b)| (a - mean_a) * (b - mean_b)).sum();
    defined(products / (sum_of_squares(a).sqrt() * sum_of_squares(b).sqrt())).map(|r| r.clamp(-1.0, 1.0))
}

pub fn spearman(a: &[f64], b: &[f64]) -> Option<f64> {
    pearson(&ranks(a), &ranks(b))
}

/// Pearson's r for every pair of `columns`.
pub fn correlations(columns: &[Vec<f64>]) -> Vec<Vec<Option<f64>>> {
    columns.iter().map(|a| columns.iter().map(|b| pearson(a, b)).collect()).collect()
}

pub fn columns(rows: &Matrix) -> Vec<Vec<f64>> {
    (0..rows.width()).map(|column| rows.column(column).collect()).collect()
}

/// The variance inflation factor of each column. `None` for a constant, or one that the others determine exactly.
pub fn variance_inflation(columns: &[Vec<f64>]) -> Vec<Option<f64>> {
    /// Keeps the matrix invertible, so that an exact dependence spoils only the columns that take part in it.
    const RIDGE: f64 = 1e-12;
    const INFINITE: f64 = 1e8;
    let r = correlations(columns);
    let entry = |i: usize, j: usize| if i == j { 1.0 + RIDGE } else { r[i][j].unwrap_or(0.0) };
    let inverse = DMatrix::from_fn(r.len(), r.len(), entry).cholesky().map(|factor| factor.inverse());
    let factor = |i: usize| r[i][i].and(inverse.as_ref()).map(|inverse| inverse[(i, i)]);
    (0..r.len()).map(|i| factor(i).filter(|&factor| factor < INFINITE)).collect()
}
