use stonegauge::learn::numeric::{Regression, dot};
use stonegauge::learn::{Dataset, LeastSquares};
use stonegauge::matrix::Matrix;
use stonegauge::model::predictor::{Polynomial, network::Rescale};
use stonegauge::model::{Forward, Predictor};

use crate::support::{assert_close, fit, recorded, recorded_table, refusal, simulate};

fn least_squares(design: &Matrix, targets: &[f64]) -> Option<Vec<f64>> {
    let mut regression = Regression::new(design.width());
    design.rows().zip(targets).for_each(|(row, &target)| regression.push(row, target));
    regression.solve()
}

#[test]
fn every_degree_matches_scikit_learn() {
    for (degree, expected) in (1..).zip(recorded::<Vec<Vec<f64>>>("/polynomial")) {
        let predictor = fit(&LeastSquares { degree }, &recorded_table());
        assert_close(&predictor.predict(&recorded("/queries")), &expected, 1e-9);
    }
}

#[test]
fn dependent_columns_get_scipys_minimum_norm_answer() {
    let data = recorded_table();
    let design = Matrix::from_rows(data.features().rows().map(|x| [x[0], x[1], x[2], x[0] + x[1]]), 4);
    let expected: Vec<f64> = recorded("/minimumNorm");
    assert_close(&least_squares(&design, data.targets()).unwrap(), &expected, 1e-9);
}

#[test]
fn residuals_are_orthogonal_to_designs_of_any_shape_and_rank() {
    for seed in 0..150 {
        let (rows, width) = ([2, 5, 30, 700][seed % 4], 1 + seed % 11);
        let data = simulate(rows, width, 1.0, seed as u64, |row| row[0]);
        let repeated: Vec<usize> = (0..width + seed % 7).map(|column| column % width).collect();
        let design = data.features().select_columns(&repeated);
        let answer = least_squares(&design, data.targets()).unwrap();
        let errors: Vec<f64> = design.rows().zip(data.targets()).map(|(x, y)| dot(x, &answer) - y).collect();
        for (column, &original) in repeated.iter().enumerate() {
            assert_close(&[dot(&design.column(column).collect::<Vec<_>>(), &errors)], &[0.0], 1e-8);
            assert_close(&[answer[column]], &[answer[original]], 1e-8);
        }
    }
}

#[test]
fn too_many_terms_are_refused() {
    let cubic = LeastSquares { degree: 3 };
    assert!(refusal(&cubic, &simulate(600, 300, 1.0, 1, |_| 0.0)).contains("limit of 500 terms"));
    assert!(refusal(&cubic, &simulate(19, 3, 1.0, 1, |_| 0.0)).contains("poly3 needs at least 20 rows"));
}

#[test]
fn equations_are_written_out() {
    let equations = |degree, data: &Dataset| match fit(&LeastSquares { degree }, data) {
        Predictor::Polynomial(polynomial) => polynomial.equations(&["a", "b"], "y"),
        other => panic!("{other:?}"),
    };
    let line = simulate(9, 2, 0.0, 1, |x| 3.0 - 2.5 * x[0] + 4e-7 * x[1]);
    assert!(equations(1, &line)[0].starts_with("y = −2.5 × a + "));
    assert!(equations(1, &line)[0].ends_with("e-7 × b + 3"));

    let curve = Polynomial {
        normalise: vec![Rescale { factor: 2.0, offset: -1.0 }, Rescale { factor: 0.5, offset: 0.0 }],
        terms: vec![vec![], vec![1], vec![0, 0, 1]],
        coefficients: vec![7.0, 1.0 / 3.0, -1.0],
    };
    assert_eq!(
        curve.equations(&["a", "b"], "y"),
        ["y = 0.33333333 × n(b) − n(a)^2 × n(b) + 7", "n(a) = 2 × a − 1", "n(b) = 0.5 × b"]
    );
}
