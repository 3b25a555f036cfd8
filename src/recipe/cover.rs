//! Summarises simulated samples by a few points that all of them lie near.

use super::rounded;
use crate::matrix::Matrix;
use crate::model::{Axis, Neighbours, squared_distance};

/// Lloyd's k-means from a farthest-first start, which gives rare kinds of sample their own points.
pub fn neighbours(samples: &Matrix, axes: Vec<Axis>, count: usize, reach: f64, decimals: i32) -> Neighbours {
    const ROUNDS: usize = 3;
    let width = samples.width();
    let mut cover = Neighbours { axes, points: Matrix::new(Vec::new(), width), reach };
    let placed = Matrix::from_rows(samples.rows().map(|row| cover.place(row)), width);

    let mut gaps = vec![f64::INFINITY; placed.height()];
    for _ in 0..count {
        let farthest = (0..gaps.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])).unwrap_or(0);
        cover.points.push(placed.row(farthest));
        for (gap, row) in gaps.iter_mut().zip(placed.rows()) {
            *gap = gap.min(squared_distance(row, placed.row(farthest)));
        }
    }
    for _ in 0..ROUNDS {
        let owners: Vec<usize> = samples.rows().map(|row| cover.nearest(row).0).collect();
        for (index, point) in cover.points.rows_mut().enumerate() {
            let owned: Vec<usize> = (0..owners.len()).filter(|&row| owners[row] == index).collect();
            for (column, position) in point.iter_mut().enumerate().filter(|_| !owned.is_empty()) {
                let sum: f64 = owned.iter().map(|&row| placed.row(row)[column]).sum();
                *position = rounded(sum / owned.len() as f64, decimals);
            }
        }
    }
    cover
}
