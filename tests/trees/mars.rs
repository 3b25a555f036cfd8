use serde_json::json;
use stonegauge::matrix::Matrix;
use stonegauge::model::predictor::Splines;
use stonegauge::model::predictor::splines::{Hinge, Side};
use stonegauge::model::{Forward, Predictor};

use crate::support::{fit, friedman, rmse, table, try_fit, uniform};

fn splines(predictor: Predictor) -> Splines {
    let Predictor::Splines(splines) = predictor else { panic!("not splines") };
    splines
}

#[test]
fn a_noiseless_hinge_is_recovered_and_nothing_else() {
    let grid = Matrix::from_rows((0..60).map(|at| [f64::from(at), f64::from(at * 7 % 11)]), 2);
    let data = table(grid, |x| 5.0 + 2.0 * (x[0] - 30.0).max(0.0));
    let found = splines(fit(&json!({"mars": {"minSpan": 1, "threshold": 0}}), &data));
    assert_eq!(found.equations(&["a", "b"], "y"), ["y = 2 × B1 + 5", "B1 = max(0, a − 30)"]);
}

#[test]
fn every_kind_of_hinge_is_printed_as_it_is_computed() {
    let hinge = |feature, knot, side| Hinge { feature, knot, side };
    let splines = Splines {
        terms: vec![
            vec![],
            vec![hinge(0, -1.5, Side::Above), hinge(1, 0.0, Side::Both)],
            vec![hinge(0, 4.0, Side::Below), hinge(1, 2.0, Side::Both)],
        ],
        coefficients: vec![10.0, 0.5, -3.0],
    };
    assert_eq!(
        splines.equations(&["SiO₂", "CaO"], "PSV"),
        [
            "PSV = 0.5 × B1 − 3 × B2 + 10",
            "B1 = max(0, SiO₂ + 1.5) × CaO",
            "B2 = max(0, 4 − SiO₂) × (CaO − 2)"
        ]
    );
    assert_eq!(splines.predict(&Matrix::new(vec![0.5, 3.0, -2.0, 1.0, 5.0, 2.0], 2)), [2.5, 28.0, 16.5]);
    assert!(splines.predict(&Matrix::from_row(&[f64::NAN, 1.0]))[0].is_nan());
    assert!(splines.check(2).is_ok() && splines.check(1).is_err());
}

#[test]
fn terms_keep_to_the_degree_and_their_number() {
    let data = friedman(400, 1);
    for degree in [1, 2] {
        let found = splines(fit(&json!({"mars": {"degree": degree, "maxTerms": 15}}), &data));
        assert_eq!(found.terms.iter().map(Vec::len).max(), Some(degree));
        assert!(found.terms.len() <= 15);
    }
}

#[test]
fn a_long_forward_pass_stays_accurate() {
    let settings = json!({"mars": {"degree": 3, "maxTerms": 101, "threshold": 0}});
    let error = rmse(&fit(&settings, &friedman(1000, 1)), &friedman(500, 2));
    assert!(error < 1.3, "{error}");
}

#[test]
fn a_line_far_from_zero_is_found() {
    let features = Matrix::new(uniform(40, 1, 1).values().iter().map(|x| 1e9 + x).collect(), 1);
    let data = table(features, |x| 3.0 * (x[0] - 1e9));
    assert!(rmse(&fit(&json!({"mars": {}}), &data), &data) < 1e-9);
}

#[test]
fn a_coefficient_too_small_to_store_is_refused() {
    let features = Matrix::new(uniform(200, 2, 1).values().iter().map(|x| x * 1e200).collect(), 2);
    let data = table(features, |x| (x[0] / 1e200) * (x[1] / 1e200));
    assert!(try_fit(&json!({"mars": {}}), &data).unwrap_err().to_string().contains("rescale"));
}
