//! Parts of a whole: closure, zero replacement, balances and isometric log-ratio (ILR) bases.

use serde::{Deserialize, Serialize};

/// The share of its detection limit that stands in for a part too small to detect.
pub const NON_DETECT_SHARE: f64 = 0.65;

/// Scales `parts` so that they add up to `total`.
pub fn close(parts: &mut [f64], total: f64) {
    let factor = total / parts.iter().sum::<f64>();
    parts.iter_mut().for_each(|part| *part *= factor);
}

/// Treats zeros as non-detects, since a log-ratio cannot take them.
pub fn replace_zeros(parts: &mut [f64], detection_limit: f64) {
    for part in parts.iter_mut().filter(|part| **part == 0.0) {
        *part = NON_DETECT_SHARE * detection_limit;
    }
}

/// The log-ratio between the geometric means of two groups of parts (equation 3 of the PSV paper).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Balance {
    pub name: String,
    pub label: String,
    pub numerator: Vec<usize>,
    pub denominator: Vec<usize>,
}

impl Balance {
    /// The balance of a composition, given the natural logarithms of its parts.
    pub fn of_logs(&self, logs: &[f64]) -> f64 {
        let mean = |group: &[usize]| group.iter().map(|&part| logs[part]).sum::<f64>() / group.len() as f64;
        self.normaliser() * (mean(&self.numerator) - mean(&self.denominator))
    }

    fn normaliser(&self) -> f64 {
        let (r, s) = (self.numerator.len() as f64, self.denominator.len() as f64);
        (r * s / (r + s)).sqrt()
    }
}

/// The values of `balances` for one composition of positive parts.
pub fn coordinates(balances: &[Balance], parts: &[f64]) -> Vec<f64> {
    let logs: Vec<f64> = parts.iter().map(|&part| libm::log(part)).collect();
    balances.iter().map(|balance| balance.of_logs(&logs)).collect()
}

/// An orthonormal basis, from the sequential binary partition that halves the parts again and again.
///
/// DEPARTURE: the PSV paper's seven balances are no basis, so they serve only its own twelve oxides.
pub fn basis(names: &[&str]) -> Vec<Balance> {
    let mut balances = Vec::new();
    let mut groups = vec![(0..names.len()).collect::<Vec<_>>()];
    while let Some(mut numerator) = groups.pop() {
        if numerator.len() < 2 {
            continue;
        }
        let denominator = numerator.split_off(numerator.len() / 2);
        let list = |group: &[usize]| group.iter().map(|&part| names[part]).collect::<Vec<_>>().join(", ");
        let label = format!("{} against {}", list(&numerator), list(&denominator));
        groups.extend([denominator.clone(), numerator.clone()]);
        balances.push(Balance { name: format!("ilr{}", balances.len() + 1), label, numerator, denominator });
    }
    balances
}

/// The composition, closed to `total`, that has these coordinates in an orthonormal `basis`.
pub fn from_coordinates(basis: &[Balance], coordinates: &[f64], total: f64) -> Vec<f64> {
    let mut logs = vec![0.0; basis.len() + 1];
    for (balance, coordinate) in basis.iter().zip(coordinates) {
        for (group, sign) in [(&balance.numerator, 1.0), (&balance.denominator, -1.0)] {
            for &part in group {
                logs[part] += sign * coordinate * balance.normaliser() / group.len() as f64;
            }
        }
    }
    let mut parts: Vec<f64> = logs.into_iter().map(libm::exp).collect();
    close(&mut parts, total);
    parts
}
