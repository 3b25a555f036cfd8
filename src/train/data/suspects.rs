//! Numbers that are readable, and that a model must still not learn from.

use super::Column;
use crate::quantity::Interval;
use crate::validate::describe::{pearson, ranks, sorted, spearman};

/// Whether `input` is the target in another unit or form. Two different tests never agree so closely.
pub(super) fn copies_target(input: &Column, target: &Column, rows: &[usize]) -> bool {
    /// With fewer rows, two different tests may well put them in one order.
    const ROWS_FOR_ORDER: usize = 30;
    let pairs = rows.iter().filter_map(|&row| input.cells[row].number().zip(target.cells[row].number()));
    let (a, b): (Vec<f64>, Vec<f64>) = pairs.unzip();
    let Some(direction) = spearman(&a, &b).filter(|_| a.len() >= 5).map(f64::signum) else { return false };

    // A slip in either column must not hide the copy, so the tenth of the rows that agree least are set aside.
    let (own, other) = (ranks(&a.iter().map(|a| direction * a).collect::<Vec<_>>()), ranks(&b));
    let mut kept: Vec<usize> = (0..a.len()).collect();
    kept.sort_by(|&i, &j| (own[i] - other[i]).abs().total_cmp(&(own[j] - other[j]).abs()));
    kept.truncate(a.len() - a.len() / 10);
    let (a, b): (Vec<f64>, Vec<f64>) = kept.iter().map(|&at| (a[at], b[at])).unzip();
    let [straight, ordered] = [pearson(&a, &b), spearman(&a, &b)].map(|r| r.map_or(0.0, f64::abs));
    (straight > 0.9995 && ordered > 0.99) || (ordered > 0.99999 && a.len() >= ROWS_FOR_ORDER)
}

/// The rows whose value is far beyond all the others: more often a slip, or a code such as −999, than a result.
/// One such value would also stretch the range of inputs that the model answers for.
pub(super) fn strays(column: &Column, rows: &[usize]) -> Vec<usize> {
    const SPANS_AWAY: f64 = 5.0;
    const LEAST_USUAL_VALUES: usize = 5;
    let values = column.numbers(rows);
    let mut distinct = sorted(&values);
    distinct.dedup();
    // A long table may have several slips at one end, and they must not vouch for each other.
    let ends = 1 + distinct.len() / 40;
    if distinct.len() < LEAST_USUAL_VALUES + 2 * ends {
        return Vec::new();
    }
    let inner = &distinct[ends..distinct.len() - ends];
    let usual = Interval::around(inner.iter().copied());
    // Values that spread over many decades, as permeabilities do, have a long tail by nature.
    let in_tail = |value: f64| {
        usual.min > 0.0 && (usual.max..usual.max * (usual.max / usual.min).sqrt()).contains(&value)
    };
    let is_stray = |value: f64| usual.excess(value) > SPANS_AWAY * usual.span() && !in_tail(value);
    rows.iter().zip(values).filter(|&(_, value)| is_stray(value)).map(|(&row, _)| row).collect()
}
