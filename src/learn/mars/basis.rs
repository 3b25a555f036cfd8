//! An orthonormal basis of the terms so far, grown by Gram–Schmidt.

use wide::f64x4;

use super::prune::Triangle;

/// A column with less than this share of its squared length outside the basis lies within it.
pub const DEPENDENT: f64 = 1e-10;

pub struct Basis {
    pub columns: Vec<Vec<f64>>,
    /// What the columns leave of the targets.
    pub residuals: Vec<f64>,
    /// The terms and the targets in this basis.
    pub triangle: Triangle,
}

impl Basis {
    pub fn new(targets: Vec<f64>) -> Self {
        let squared_error = dot(&targets, &targets);
        Self {
            columns: Vec::new(),
            residuals: targets,
            triangle: Triangle { squared_error, ..Triangle::default() },
        }
    }

    /// Returns false, and changes nothing, if the term adds no new direction.
    pub fn add(&mut self, term: &[f64]) -> bool {
        let mut column = term.to_vec();
        let mut coordinates: Vec<f64> =
            self.columns.iter().map(|earlier| remove(&mut column, earlier)).collect();
        let squared_length = dot(&column, &column);
        if squared_length <= DEPENDENT * dot(term, term) {
            return false;
        }
        let length = squared_length.sqrt();
        column.iter_mut().for_each(|value| *value /= length);
        coordinates.push(length);
        self.triangle.columns.push(coordinates);
        self.triangle.targets.push(remove(&mut self.residuals, &column));
        self.triangle.squared_error = dot(&self.residuals, &self.residuals);
        self.columns.push(column);
        true
    }
}

/// Takes the part along a unit `direction` out of `values`, and returns its size.
fn remove(values: &mut [f64], direction: &[f64]) -> f64 {
    let size = dot(values, direction);
    values.iter_mut().zip(direction).for_each(|(value, along)| *value -= size * along);
    size
}

/// In four lanes, since these columns are as long as the table.
fn dot(left: &[f64], right: &[f64]) -> f64 {
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<4>(), right.as_chunks::<4>());
    let lanes: f64x4 =
        left.iter().zip(right).map(|(&a, &b)| f64x4::from_array(a) * f64x4::from_array(b)).sum();
    lanes.to_array().iter().sum::<f64>() + crate::learn::numeric::dot(left_rest, right_rest)
}
