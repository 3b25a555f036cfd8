use nalgebra::DMatrix;

/// Pivots below this share of the largest count as zero.
const RANK_TOLERANCE: f64 = 1e-10;

/// A least-squares problem that takes one row at a time, in memory that does not grow with the rows.
///
/// It adds no intercept, and its columns should be of like size: standardise them first.
#[derive(Clone, Debug)]
pub struct Regression {
    terms: usize,
    /// Rows of terms, each followed by its target. Earlier rows are replaced by the R of their QR factors.
    rows: Vec<f64>,
}

impl Regression {
    pub fn new(terms: usize) -> Self {
        assert!(terms > 0, "a regression needs a term");
        Self { terms, rows: Vec::new() }
    }

    pub fn push(&mut self, terms: &[f64], target: f64) {
        assert!(terms.len() == self.terms, "rows must have equal lengths");
        self.rows.extend_from_slice(terms);
        self.rows.push(target);
        if self.height() >= 4 * self.terms + 256 {
            self.rows = self.triangle().transpose().data.into();
        }
    }

    /// Of several equally good answers, gives the one of least norm. `None` if there is no row or no finite answer.
    pub fn solve(&self) -> Option<Vec<f64>> {
        if self.rows.is_empty() || !self.rows.iter().all(|value| value.is_finite()) {
            return None;
        }
        let triangle = self.triangle().resize(self.terms, self.terms + 1, 0.0);
        // A complete orthogonal decomposition: nalgebra's SVD loses digits on singular matrices.
        let (q, r, pivots) = triangle.columns(0, self.terms).into_owned().col_piv_qr().unpack();
        let negligible = RANK_TOLERANCE * r[(0, 0)].abs();
        let rank = r.diagonal().iter().take_while(|pivot| pivot.abs() > negligible).count();
        if rank == 0 {
            return Some(vec![0.0; self.terms]);
        }
        let targets = q.columns(0, rank).tr_mul(&triangle.column(self.terms));
        let (row_space, factor) = r.rows(0, rank).transpose().qr().unpack();
        let mut coefficients = row_space * factor.tr_solve_upper_triangular(&targets)?;
        pivots.inv_permute_rows(&mut coefficients);
        coefficients.iter().all(|value| value.is_finite()).then(|| coefficients.data.into())
    }

    fn height(&self) -> usize {
        self.rows.len() / (self.terms + 1)
    }

    fn triangle(&self) -> DMatrix<f64> {
        DMatrix::from_row_slice(self.height(), self.terms + 1, &self.rows).qr().unpack_r()
    }
}
