//! Samples as rows of numbers. NaN marks a value that was not given.

use serde::{Deserialize, Serialize};

/// A row-major table with at least one column. In a model file it is an array of rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<f64>>", into = "Vec<Vec<f64>>")]
pub struct Matrix {
    values: Vec<f64>,
    width: usize,
}

impl Matrix {
    /// # Panics
    /// If `width` is zero or does not divide the number of values.
    pub fn new(values: Vec<f64>, width: usize) -> Self {
        assert!(width > 0 && values.len().is_multiple_of(width), "values must fill whole rows");
        Self { values, width }
    }

    pub fn from_rows<R: AsRef<[f64]>>(rows: impl IntoIterator<Item = R>, width: usize) -> Self {
        let mut matrix = Self::new(Vec::new(), width);
        for row in rows {
            matrix.push(row.as_ref());
        }
        matrix
    }

    pub fn from_row(row: &[f64]) -> Self {
        Self::new(row.to_vec(), row.len())
    }

    pub fn push(&mut self, row: &[f64]) {
        assert!(row.len() == self.width, "rows must have equal lengths");
        self.values.extend_from_slice(row);
    }

    pub fn height(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn values(&self) -> &[f64] {
        &self.values
    }

    pub fn into_values(self) -> Vec<f64> {
        self.values
    }

    pub fn row(&self, index: usize) -> &[f64] {
        &self.values[index * self.width..][..self.width]
    }

    pub fn rows(&self) -> std::slice::ChunksExact<'_, f64> {
        self.values.chunks_exact(self.width)
    }

    pub fn rows_mut(&mut self) -> std::slice::ChunksExactMut<'_, f64> {
        self.values.chunks_exact_mut(self.width)
    }

    pub fn column(&self, index: usize) -> impl ExactSizeIterator<Item = f64> + Clone + '_ {
        self.rows().map(move |row| row[index])
    }

    /// # Panics
    /// If there are no rows.
    pub fn transposed(&self) -> Self {
        let mut values = Vec::with_capacity(self.values.len());
        for column in 0..self.width {
            values.extend(self.column(column));
        }
        Self::new(values, self.height())
    }

    pub fn select_rows(&self, indices: &[usize]) -> Self {
        Self::from_rows(indices.iter().map(|&index| self.row(index)), self.width)
    }

    pub fn select_columns(&self, indices: &[usize]) -> Self {
        let mut values = Vec::with_capacity(self.height() * indices.len());
        for row in self.rows() {
            values.extend(indices.iter().map(|&index| row[index]));
        }
        Self::new(values, indices.len())
    }
}

impl TryFrom<Vec<Vec<f64>>> for Matrix {
    type Error = &'static str;

    fn try_from(rows: Vec<Vec<f64>>) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 || rows.iter().any(|row| row.len() != width) {
            return Err("a table of numbers is empty or has rows of different lengths");
        }
        Ok(Self::from_rows(rows, width))
    }
}

impl From<Matrix> for Vec<Vec<f64>> {
    fn from(matrix: Matrix) -> Self {
        matrix.rows().map(<[f64]>::to_vec).collect()
    }
}
