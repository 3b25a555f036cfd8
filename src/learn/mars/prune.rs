//! The backward pass. It works on the triangular factor alone, so its cost does not depend on the rows.

/// A least-squares problem after QR factorisation.
#[derive(Clone, Default)]
pub struct Triangle {
    /// Column `k` of R, down to its diagonal.
    pub columns: Vec<Vec<f64>>,
    /// `Qᵀ × targets`
    pub targets: Vec<f64>,
    pub squared_error: f64,
}

impl Triangle {
    /// Drops the least useful term, never the first, until only that is left. Returns the subset for which
    /// `criterion(squared error, terms)` was lowest, as each term's index with its coefficient.
    pub fn pruned(mut self, criterion: impl Fn(f64, usize) -> f64) -> Vec<(usize, f64)> {
        // Below this an error is rounding, and must not decide between two exact fits.
        let exact = 1e-20 * self.squared_error_of_first(1);
        let mut terms: Vec<usize> = (0..self.columns.len()).collect();
        let (mut best, mut lowest) = (Vec::new(), f64::INFINITY);
        loop {
            // The leading terms are subsets too, and cost nothing to judge.
            for count in 1..=terms.len() {
                let value = criterion(self.squared_error_of_first(count).max(exact), count);
                if value < lowest {
                    lowest = value;
                    best = terms.iter().copied().zip(self.coefficients_of_first(count)).collect();
                }
            }
            let smaller = (1..terms.len()).map(|at| (at, self.without(at)));
            let Some((at, next)) = smaller.min_by(|a, b| a.1.squared_error.total_cmp(&b.1.squared_error))
            else {
                return best;
            };
            terms.remove(at);
            self = next;
        }
    }

    fn squared_error_of_first(&self, count: usize) -> f64 {
        self.squared_error + self.targets[count..].iter().map(|target| target * target).sum::<f64>()
    }

    fn coefficients_of_first(&self, count: usize) -> Vec<f64> {
        let mut coefficients = self.targets[..count].to_vec();
        for (at, column) in self.columns[..count].iter().enumerate().rev() {
            let coefficient = coefficients[at] / column[at];
            coefficients.iter_mut().zip(column).for_each(|(earlier, entry)| *earlier -= coefficient * entry);
            coefficients[at] = coefficient;
        }
        coefficients
    }

    /// Removes a column, and makes the rest triangular again by Givens rotations.
    fn without(&self, removed: usize) -> Self {
        let mut smaller = self.clone();
        smaller.columns.remove(removed);
        for at in removed..smaller.columns.len() {
            let (upper, lower) = (smaller.columns[at][at], smaller.columns[at][at + 1]);
            let length = (upper * upper + lower * lower).sqrt();
            let (cos, sin) = (upper / length, lower / length);
            for column in smaller.columns[at..].iter_mut().chain([&mut smaller.targets]) {
                let (upper, lower) = (column[at], column[at + 1]);
                (column[at], column[at + 1]) = (cos * upper + sin * lower, cos * lower - sin * upper);
            }
            smaller.columns[at].pop();
        }
        smaller.squared_error += smaller.targets.pop().map_or(0.0, |lost| lost * lost);
        smaller
    }
}
