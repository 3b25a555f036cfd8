//! Whether two learners differ by more than chance, from their scores on the same splits. All are two-sided.

use serde::Serialize;
use statrs::function::beta::checked_beta_reg;

use super::describe::{defined, deviation, mean, ranks, sorted};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Test {
    pub statistic: f64,
    pub p: f64,
}

/// The three tests of one pair of learners. Each is `None` where the differences do not vary enough to judge.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PairedTests {
    pub mean_difference: f64,
    /// As in the soundness paper. Splits share rows, so it finds differences too readily.
    pub paired_t: Option<Test>,
    /// DEPARTURE: not in the paper, and the one by which we say that a learner leads another.
    pub corrected_t: Option<Test>,
    pub wilcoxon: Option<Test>,
}

impl PairedTests {
    /// `overlap` is the number of test rows over the number of training rows.
    pub fn of(differences: &[f64], overlap: f64) -> Self {
        Self {
            mean_difference: mean(differences),
            paired_t: paired_t(differences),
            corrected_t: corrected_t(differences, overlap),
            wilcoxon: wilcoxon(differences),
        }
    }
}

pub fn paired_t(differences: &[f64]) -> Option<Test> {
    corrected_t(differences, 0.0)
}

/// Nadeau and Bengio's test, which widens the variance by `overlap`: test rows over training rows.
pub fn corrected_t(differences: &[f64], overlap: f64) -> Option<Test> {
    let n = differences.len() as f64;
    let statistic = defined(mean(differences) / (deviation(differences) * (1.0 / n + overlap).sqrt()))?;
    Some(Test { statistic, p: student_tails((n - 1.0) / (n - 1.0 + statistic * statistic), n - 1.0)? })
}

/// The chance of a correlation as strong as `r` among unrelated pairs.
pub fn correlation_p(r: f64, pairs: usize) -> Option<f64> {
    student_tails(1.0 - r * r, pairs as f64 - 2.0)
}

/// Both tails of Student's t, given `freedom / (freedom + t²)`.
fn student_tails(share: f64, freedom: f64) -> Option<f64> {
    checked_beta_reg(freedom / 2.0, 0.5, share).ok()
}

/// The signed-rank test. Zeros are left out, and the statistic is the smaller sum of ranks.
///
/// As in SciPy, p is exact for up to 50 differences (13 if there are ties or zeros), and normal beyond.
pub fn wilcoxon(differences: &[f64]) -> Option<Test> {
    let signed: Vec<f64> = differences.iter().copied().filter(|&difference| difference != 0.0).collect();
    if signed.is_empty() {
        return None;
    }
    let ranks = ranks(&signed.iter().map(|difference| difference.abs()).collect::<Vec<_>>());
    let total: f64 = ranks.iter().sum();
    let positive: f64 =
        ranks.iter().zip(&signed).map(|(rank, &sign)| if sign > 0.0 { *rank } else { 0.0 }).sum();
    let statistic = positive.min(total - positive);
    let untied = signed.len() == differences.len() && sorted(&ranks).windows(2).all(|pair| pair[0] < pair[1]);
    let p = if differences.len() <= if untied { 50 } else { 13 } {
        2.0 * chance_of_sum_at_most(&ranks, statistic)
    } else {
        let variance = ranks.iter().map(|rank| rank * rank).sum::<f64>() / 4.0;
        libm::erfc((total / 2.0 - statistic) / (2.0 * variance).sqrt())
    };
    Some(Test { statistic, p: p.min(1.0) })
}

/// When each rank counts with chance one half. Doubling makes tied ranks whole numbers.
fn chance_of_sum_at_most(ranks: &[f64], limit: f64) -> f64 {
    let mut chances = vec![0.0; (2.0 * limit) as usize + 1];
    chances[0] = 1.0;
    for rank in ranks {
        for sum in (0..chances.len()).rev() {
            let with_rank = sum.checked_sub((2.0 * rank) as usize).map_or(0.0, |rest| chances[rest]);
            chances[sum] = (chances[sum] + with_rank) / 2.0;
        }
    }
    chances.iter().sum()
}
