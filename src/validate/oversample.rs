//! reg-SMOTE: more rows where low results are rare.

use serde::{Deserialize, Serialize};

use super::describe::{columns, deviation, quantile, sorted};
use crate::learn::numeric::Rules;
use crate::learn::{Dataset, Fit, Fitted, LearnError, Watch};
use crate::random::Random;

/// The defaults are Table 3 of the PSV paper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Smote {
    /// A new row lies between a rare row and one of this many nearest rare rows.
    pub neighbours: usize,
    pub per_rare_row: usize,
    /// A row is rare when its relevance reaches this.
    pub threshold: f64,
    /// Relevance is 1 at this quantile of the target, and falls in a straight line to 0 at `common_quantile`.
    /// Above `common_quantile`, it makes high results the rare ones.
    pub rare_quantile: f64,
    pub common_quantile: f64,
}

impl Default for Smote {
    fn default() -> Self {
        Self { neighbours: 4, per_rare_row: 3, threshold: 0.75, rare_quantile: 0.15, common_quantile: 0.5 }
    }
}

impl Smote {
    /// The rows of `data`, then the new ones (equation 4). With fewer than two rare rows there are none.
    ///
    /// DEPARTURE: the paper finds neighbours among balances, which share one scale. Other features do not, so each
    /// is divided by its standard deviation first.
    pub fn resample(&self, data: &Dataset, seed: u64) -> Result<Dataset, LearnError> {
        self.check()?;
        data.require_rows("oversampling", 1)?;
        let (mut features, mut targets) = (data.features().clone(), data.targets().to_vec());
        let rare = data.select(&self.rare_rows(&targets));
        let scales: Vec<f64> = columns(&features).iter().map(|column| deviation(column)).collect();
        let mut random = Random::new(seed);
        for (index, row) in rare.features().rows().enumerate().filter(|_| rare.rows() > 1) {
            let nearest = self.nearest(&rare, index, &scales);
            for _ in 0..self.per_rare_row {
                let (other, share) = (nearest[random.index(nearest.len())], random.unit());
                let between = |(from, to): (&f64, &f64)| from + share * (to - from);
                features.push(&row.iter().zip(rare.features().row(other)).map(between).collect::<Vec<_>>());
                targets.push(between((&rare.targets()[index], &rare.targets()[other])));
            }
        }
        Dataset::new(features, targets)
    }

    fn rare_rows(&self, targets: &[f64]) -> Vec<usize> {
        let ordered = sorted(targets);
        let (rare, common) =
            (quantile(&ordered, self.rare_quantile), quantile(&ordered, self.common_quantile));
        let relevance = |target: f64| (target - common) / (rare - common);
        (0..targets.len())
            .filter(|&row| rare != common && relevance(targets[row]) >= self.threshold)
            .collect()
    }

    fn nearest(&self, rare: &Dataset, index: usize, scales: &[f64]) -> Vec<usize> {
        let distance = |other: &[f64]| {
            let steps =
                rare.features().row(index).iter().zip(other).zip(scales).filter(|(_, scale)| **scale > 0.0);
            steps.map(|((a, b), scale)| (a - b) / scale).map(|step| step * step).sum::<f64>()
        };
        let mut others: Vec<(f64, usize)> = rare.features().rows().map(distance).zip(0..).collect();
        others.swap_remove(index);
        let count = self.neighbours.min(others.len());
        let closer = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        others.select_nth_unstable_by(count - 1, closer);
        others[..count].sort_unstable_by(closer);
        others[..count].iter().map(|&(_, other)| other).collect()
    }

    fn check(&self) -> Result<(), LearnError> {
        let rules = Rules("oversampling");
        rules.count("neighbours", self.neighbours, 1..=100, "from 1 to 100")?;
        rules.count("perRareRow", self.per_rare_row, 1..=20, "from 1 to 20")?;
        rules.number("threshold", self.threshold, 0.0..=1.0, "from 0 to 1")?;
        rules.number("rareQuantile", self.rare_quantile, 0.0..=1.0, "from 0 to 1")?;
        rules.number("commonQuantile", self.common_quantile, 0.0..=1.0, "from 0 to 1")
    }
}

/// A learner that oversamples whatever it is given to train on, if `smote` is set.
///
/// DEPARTURE: the PSV paper says that it does the same, but its Table 4 scores the 146 rows after oversampling.
#[derive(Clone, Debug, PartialEq)]
pub struct Oversampled<F> {
    pub smote: Option<Smote>,
    pub learner: F,
}

impl<F: Fit> Fit for Oversampled<F> {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        match &self.smote {
            Some(smote) => self.learner.fit(&smote.resample(data, Random::new(seed).seed())?, seed, watch),
            None => self.learner.fit(data, seed, watch),
        }
    }
}
