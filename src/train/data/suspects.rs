//! Numbers that are readable, and that a model must still not learn from.

use super::Column;
use crate::quantity::Interval;
use crate::validate::describe::{pearson, ranks, sorted, spearman};

/// Whether `input` is the target in another unit or form. Two different tests never agree so closely.
pub(super) fn copies_target(input: &Column, target: &Column, rows: &[usize]) -> bool {
    /// With fewer rows, two different tests may well put them in one order.
    const ROWS_FOR_ORDER: usize = 30;
    agreement(input, target, rows).is_some_and(|found| {
        found.is_straight(0.9995) || (found.spearman > 0.99999 && found.rows >= ROWS_FOR_ORDER)
    })
}

/// Whether two inputs are one test in two units. A learner would fit the rounding between them, and then answer
/// wildly for values that are rounded otherwise.
pub(super) fn are_twins(a: &Column, b: &Column, rows: &[usize]) -> bool {
    let agree = |rows: &[usize]| agreement(a, b, rows).is_some_and(|found| found.is_straight(0.99995));
    // Every pair of inputs is tried, so most must be dismissed on a few rows.
    agree(&rows.iter().copied().step_by(rows.len().div_ceil(200).max(1)).collect::<Vec<_>>()) && agree(rows)
}

/// Correlations without their signs, and the number of rows behind them.
struct Agreement {
    pearson: f64,
    spearman: f64,
    rows: usize,
}

impl Agreement {
    /// One extreme row is enough for Pearson's r, so the order must agree too.
    fn is_straight(&self, least: f64) -> bool {
        self.pearson > least && self.spearman > 0.99
    }
}

fn agreement(a: &Column, b: &Column, rows: &[usize]) -> Option<Agreement> {
    let pairs = rows.iter().filter_map(|&row| a.cells[row].number().zip(b.cells[row].number()));
    let (a, b): (Vec<f64>, Vec<f64>) = pairs.unzip();
    let direction = spearman(&a, &b).filter(|_| a.len() >= 5)?.signum();

    // A slip in either column must not hide the copy, so the tenth of the rows that agree least are set aside.
    let (own, other) = (ranks(&a.iter().map(|a| direction * a).collect::<Vec<_>>()), ranks(&b));
    let mut kept: Vec<usize> = (0..a.len()).collect();
    kept.sort_by(|&i, &j| (own[i] - other[i]).abs().total_cmp(&(own[j] - other[j]).abs()));
    kept.truncate(a.len() - a.len() / 10);
    let (a, b): (Vec<f64>, Vec<f64>) = kept.iter().map(|&at| (a[at], b[at])).unzip();
    Some(Agreement { pearson: pearson(&a, &b)?.abs(), spearman: spearman(&a, &b)?.abs(), rows: a.len() })
}

/// For each value, by how many of their spans it lies outside the others.
fn remoteness(values: &[f64]) -> Vec<f64> {
    const LEAST_USUAL_VALUES: usize = 5;
    let mut distinct = sorted(values);
    distinct.dedup();
    distinct.retain(|&value| !is_nines(value));
    // A long table may have several slips at one end, and they must not vouch for each other.
    let ends = 1 + distinct.len() / 40;
    if distinct.len() < LEAST_USUAL_VALUES + 2 * ends {
        return vec![0.0; values.len()];
    }
    let usual = Interval::around(distinct[ends..distinct.len() - ends].iter().copied());
    // Values that spread over many decades, as permeabilities do, have a long tail by nature.
    let in_tail = |value: f64| {
        usual.min > 0.0 && (usual.max..usual.max * (usual.max / usual.min).sqrt()).contains(&value)
    };
    values
        .iter()
        .map(|&value| if in_tail(value) { 0.0 } else { usual.excess(value) / usual.span() })
        .collect()
}

const STRAY_SPANS: f64 = 5.0;

/// As in −999 and 99.9, which often stand for a gap.
fn is_nines(value: f64) -> bool {
    let digits = value.abs().to_string().replace('.', "");
    digits.len() > 1 && digits.bytes().all(|digit| digit == b'9')
}

/// The places of values far beyond all the others: more often slips, or codes such as −999, than results.
pub(crate) fn strays(values: &[f64]) -> Vec<usize> {
    remoteness(values)
        .into_iter()
        .enumerate()
        .filter(|&(_, spans)| spans > STRAY_SPANS)
        .map(|(at, _)| at)
        .collect()
}

/// For each column, the places of the strays that nothing vouches for. One would stretch the range of inputs that the
/// model answers for.
///
/// A slip is made in one cell. A sample that is extreme in another column too is another kind of stone, perhaps the
/// only one that fails, and a value that several samples share was meant.
pub(super) fn slips(columns: &[Vec<f64>]) -> Vec<Vec<usize>> {
    const SHARED_BY: usize = 3;
    let remote: Vec<Vec<f64>> = columns.iter().map(|values| remoteness(values)).collect();
    let is_code = |value: f64| value <= 0.0 || is_nines(value);
    let of_column = |(own, values): (usize, &Vec<f64>)| {
        let is_slip = |&at: &usize| {
            let is_extreme =
                |other: usize| other != own && remote[other][at] > 1.0 && !is_code(columns[other][at]);
            let is_shared =
                || values.iter().filter(|&&value| value == values[at]).nth(SHARED_BY - 1).is_some();
            remote[own][at] > STRAY_SPANS
                && (is_code(values[at]) || !((0..columns.len()).any(is_extreme) || is_shared()))
        };
        (0..values.len()).filter(is_slip).collect()
    };
    columns.iter().enumerate().map(of_column).collect()
}
