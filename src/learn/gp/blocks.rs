//! Choosing the rows from which the hyperparameters are learnt. Their likelihood costs the cube of a block's rows.

use crate::learn::numeric::Scaling;
use crate::matrix::Matrix;
use crate::random::Random;

const MAX_BLOCK_ROWS: usize = 256;
const MAX_ROWS: usize = 8 * MAX_BLOCK_ROWS;

/// Rows in order, and how many make a block. A short table is one block, whose likelihood is exact. A long one
/// gives a sample, in blocks of nearby rows: those tell most about each other.
pub fn choose(features: &Matrix, random: &mut Random) -> (Vec<usize>, usize) {
    let mut rows: Vec<usize> = (0..features.height()).collect();
    if rows.len() > MAX_ROWS {
        random.shuffle(&mut rows);
        rows.truncate(MAX_ROWS);
    }
    let block_rows = rows.len().div_ceil(rows.len().div_ceil(MAX_BLOCK_ROWS));
    group_nearby(&mut rows, features, block_rows);
    (rows, block_rows)
}

/// Cuts `rows` in two across their widest input, again and again, at whole blocks.
fn group_nearby(rows: &mut [usize], features: &Matrix, block_rows: usize) {
    let blocks = rows.len().div_ceil(block_rows);
    if blocks < 2 {
        return;
    }
    let part = features.select_rows(rows);
    let spreads =
        (0..part.width()).map(|input| Scaling::standard(&part.column(input).collect::<Vec<_>>()).spread);
    let widest = spreads.enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |widest| widest.0);
    rows.sort_by(|&a, &b| features.row(a)[widest].total_cmp(&features.row(b)[widest]));
    let (low, high) = rows.split_at_mut(blocks / 2 * block_rows);
    group_nearby(low, features, block_rows);
    group_nearby(high, features, block_rows);
}
