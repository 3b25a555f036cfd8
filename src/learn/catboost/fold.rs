//! The residuals of the model being built, and of the supporting models of ordered boosting.

use crate::learn::ensemble::stored_leaf;

/// How residuals become leaf values.
#[derive(Clone, Copy)]
pub struct Step {
    pub rate: f64,
    pub l2: f64,
}

/// A model whose leaf values come from its first `body` rows alone. The rest, its tail, are new to it.
pub struct Stage {
    pub residuals: Vec<f64>,
    pub body: usize,
}

impl Stage {
    /// Adds a tree, given the leaf that each row falls in, and returns the values of its leaves.
    pub fn advance(&mut self, leaf_of_row: &[u16], depth: usize, step: Step) -> Vec<f32> {
        let mut totals = vec![[0.0; 2]; 1 << depth];
        for (&residual, &leaf) in self.residuals[..self.body].iter().zip(leaf_of_row) {
            let [sum, rows] = &mut totals[usize::from(leaf)];
            *sum += residual;
            *rows += 1.0;
        }
        let value = |&[sum, rows]: &[f64; 2]| stored_leaf(step.rate * sum / (rows + step.l2).max(1.0));
        let leaves: Vec<f32> = totals.iter().map(value).collect();
        for (residual, &leaf) in self.residuals.iter_mut().zip(leaf_of_row) {
            *residual -= f64::from(leaves[usize::from(leaf)]);
        }
        leaves
    }
}

/// One order of the rows, with models fitted to ever longer beginnings of it. Each body is the previous
/// stage's body and tail, so there are only logarithmically many.
pub struct Fold {
    pub order: Vec<usize>,
    pub stages: Vec<Stage>,
}

impl Fold {
    pub fn new(order: Vec<usize>, residuals: &[f64]) -> Self {
        let rows = order.len();
        let first = if rows > 500 { (rows / 50).min(100) } else { 1 };
        let stages = std::iter::successors(Some(first), |body| Some(2 * body))
            .take_while(|&body| body < rows)
            .map(|body| Stage {
                residuals: order.iter().take(2 * body).map(|&row| residuals[row]).collect(),
                body,
            })
            .collect();
        Self { order, stages }
    }

    pub fn advance(&mut self, leaf_of_row: &[u16], depth: usize, step: Step) {
        let in_order: Vec<u16> = self.order.iter().map(|&row| leaf_of_row[row]).collect();
        for stage in &mut self.stages {
            stage.advance(&in_order, depth, step);
        }
    }

    /// For each row in order, its residual under the longest model that has not seen it. The first body
    /// has no such model, and takes its own.
    pub fn unseen_residuals(&self) -> Vec<f64> {
        let mut residuals = Vec::with_capacity(self.order.len());
        for stage in &self.stages {
            residuals.extend_from_slice(&stage.residuals[residuals.len()..]);
        }
        residuals
    }
}
