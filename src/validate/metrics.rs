use serde::{Deserialize, Serialize};

use super::describe::{defined, deviation, mean, pearson, sum_of_squares};
use super::significance::correlation_p;

/// Every score that the three papers use. One that the values do not define is `None`, never NaN.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Metrics {
    /// Different samples scored.
    pub n: usize,
    /// Pearson's r. Its square is what the Böhme paper calls R².
    pub r: Option<f64>,
    /// 1 − SSE/SST.
    ///
    /// DEPARTURE: the Böhme paper's R² is r², which a model with any bias can still make perfect.
    pub r2: Option<f64>,
    pub adjusted_r2: Option<f64>,
    /// Of `r`, against no relation.
    pub p: Option<f64>,
    pub mse: f64,
    pub rmse: f64,
    pub mae: f64,
    /// In per cent. `None` if a measured value is zero.
    pub mape: Option<f64>,
    /// Variance accounted for, in per cent.
    pub vaf: Option<f64>,
    /// The per cent of predictions within 20 % of the measured value.
    pub a20: f64,
    /// The PSV paper's performance index: adjusted R² + VAF/100 − RMSE. It depends on the target's unit.
    pub pi: Option<f64>,
}

impl Metrics {
    /// `inputs` is the number of features, which adjusts R².
    pub fn of(measured: &[f64], predicted: &[f64], inputs: usize) -> Self {
        Self::of_repeats(measured, predicted, inputs, measured.len())
    }

    /// For predictions that cover `n` samples several times over. Repeats add no samples to p or adjusted R².
    pub fn of_repeats(measured: &[f64], predicted: &[f64], inputs: usize, n: usize) -> Self {
        let errors: Vec<f64> = measured.iter().zip(predicted).map(|(a, b)| a - b).collect();
        let mean_of = |term: fn(f64, f64) -> f64| {
            errors.iter().zip(measured).map(|(&error, &value)| term(error, value)).sum::<f64>()
                / errors.len() as f64
        };
        let mse = mean_of(|error, _| error * error);
        let total = sum_of_squares(measured);
        let r = pearson(measured, predicted);
        let r2 = defined(1.0 - mse * errors.len() as f64 / total);
        let adjusted_r2 = r2
            .filter(|_| n > inputs + 1)
            .map(|r2| 1.0 - (1.0 - r2) * (n - 1) as f64 / (n - inputs - 1) as f64);
        let vaf = defined(100.0 * (1.0 - sum_of_squares(&errors) / total));
        Self {
            n,
            r,
            r2,
            adjusted_r2,
            p: r.and_then(|r| correlation_p(r, n)),
            mse,
            rmse: mse.sqrt(),
            mae: mean_of(|error, _| error.abs()),
            mape: defined(100.0 * mean_of(|error, value| (error / value).abs())),
            vaf,
            a20: 100.0 * mean_of(|error, value| f64::from(5.0 * error.abs() <= value.abs())),
            pi: adjusted_r2.zip(vaf).map(|(adjusted, vaf)| adjusted + vaf / 100.0 - mse.sqrt()),
        }
    }
}

/// A figure's mean and standard deviation over splits.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Spread {
    pub mean: f64,
    pub deviation: f64,
}

impl Spread {
    /// `None` without values.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Option<Self> {
        let values: Vec<f64> = values.into_iter().collect();
        (!values.is_empty()).then(|| Self { mean: mean(&values), deviation: deviation(&values) })
    }
}
