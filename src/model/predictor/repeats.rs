use crate::matrix::Matrix;

/// The rows of some columns, with most repeats taken out.
///
/// SHAP mixes a few samples in every way, so whatever sees only some of the inputs meets the same values again and
/// again.
pub(super) struct Distinct {
    pub rows: Matrix,
    /// For each of the original rows, its place among `rows`.
    pub places: Vec<usize>,
}

impl Distinct {
    pub fn of(features: &Matrix, columns: &[usize]) -> Self {
        // One remembered row for each hash. A collision costs only a repeat.
        let mut latest = vec![usize::MAX; (2 * features.height()).next_power_of_two()];
        let (width, mask) = (columns.len(), latest.len() - 1);
        let (mut values, mut places) = (Vec::new(), Vec::with_capacity(features.height()));
        for row in features.rows() {
            let (start, mut hash) = (values.len(), 0_u64);
            for &column in columns {
                values.push(row[column]);
                hash = (hash ^ row[column].to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15).swap_bytes();
            }
            let seen = &mut latest[hash as usize & mask];
            if *seen != usize::MAX && values[*seen * width..][..width] == values[start..] {
                values.truncate(start);
            } else {
                *seen = start / width;
            }
            places.push(*seen);
        }
        Self { rows: Matrix::new(values, width), places }
    }
}
