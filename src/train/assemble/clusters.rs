//! Summaries of a table from which no row can be read: each is the mean of several different rows.

use crate::matrix::Matrix;
use crate::validate::describe::{columns, mean, sum_of_squares};
use crate::validate::first_equal_rows;

/// With two, anyone who knows one row could work out the other.
const MIN_MEMBERS: usize = 3;

/// `rows` without repeats, so that copies of one row cannot make up a cluster.
pub(crate) fn distinct(rows: &Matrix) -> Matrix {
    let firsts = first_equal_rows(rows.rows());
    rows.select_rows(&(0..rows.height()).filter(|&row| firsts[row] == row).collect::<Vec<_>>())
}

pub(crate) fn centre(rows: &Matrix) -> Vec<f64> {
    columns(rows).iter().map(|column| mean(column)).collect()
}

/// Up to `most` sets of nearby rows, all of about one size, so that each stands for an equal share of the table.
pub(super) fn even_clusters(rows: &Matrix, most: usize) -> Vec<Vec<usize>> {
    fn divide(rows: &Matrix, mut members: Vec<usize>, count: usize) -> Vec<Vec<usize>> {
        if count < 2 {
            return vec![members];
        }
        order_along_widest(rows, &mut members);
        let upper = members.split_off(members.len() * (count / 2) / count);
        [divide(rows, members, count / 2), divide(rows, upper, count - count / 2)].concat()
    }
    divide(rows, (0..rows.height()).collect(), most.min(rows.height() / MIN_MEMBERS))
}

/// Up to `most` sets of nearby rows, cut where the rows part, so that no centre lies in a gap between kinds.
pub(crate) fn tight_clusters(rows: &Matrix, most: usize) -> Vec<Vec<usize>> {
    let with_scatter = |members: Vec<usize>| (scatters(rows, &members).iter().sum::<f64>(), members);
    let mut clusters = vec![with_scatter((0..rows.height()).collect())];
    while clusters.len() < most {
        let divisible = (0..clusters.len()).filter(|&at| clusters[at].1.len() >= 2 * MIN_MEMBERS);
        let Some(loosest) = divisible.max_by(|&a, &b| clusters[a].0.total_cmp(&clusters[b].0)) else { break };
        let (_, mut members) = clusters.swap_remove(loosest);
        let values = order_along_widest(rows, &mut members);
        let upper = members.split_off(best_cut(&values));
        clusters.extend([members, upper].map(with_scatter));
    }
    clusters.into_iter().map(|(_, members)| members).collect()
}

fn scatters(rows: &Matrix, members: &[usize]) -> Vec<f64> {
    columns(&rows.select_rows(members)).iter().map(|column| sum_of_squares(column)).collect()
}

/// Returns the members' values in the column that they were ordered by.
fn order_along_widest(rows: &Matrix, members: &mut [usize]) -> Vec<f64> {
    let scatters = scatters(rows, members);
    let widest = (0..rows.width()).max_by(|&a, &b| scatters[a].total_cmp(&scatters[b])).unwrap_or(0);
    members.sort_by(|&a, &b| rows.row(a)[widest].total_cmp(&rows.row(b)[widest]));
    members.iter().map(|&member| rows.row(member)[widest]).collect()
}

/// How many of the ordered values go below the cut that leaves the least scatter.
fn best_cut(values: &[f64]) -> usize {
    let (mean, count) = (mean(values), values.len());
    let mut below = 0.0;
    let gains = values.iter().zip(1..=count - MIN_MEMBERS).map(|(value, cut)| {
        below += value - mean;
        (below * below / (cut as f64 * (count - cut) as f64), cut)
    });
    gains.skip(MIN_MEMBERS - 1).max_by(|a, b| a.0.total_cmp(&b.0)).map_or(MIN_MEMBERS, |(_, cut)| cut)
}
