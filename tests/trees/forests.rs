use serde_json::json;
use stonegauge::explain;
use stonegauge::matrix::Matrix;
use stonegauge::model::predictor::trees::Forest;
use stonegauge::model::predictor::{Oblivious, Trees};
use stonegauge::model::{Forward, Predictor};
use stonegauge::random::Random;

use crate::support::{assert_close, fit, forests, friedman, rmse, table, uniform};

fn forest(predictor: &mut Predictor) -> &mut Forest {
    match predictor {
        Predictor::Oblivious(Oblivious(forest)) | Predictor::Trees(Trees(forest)) => forest,
        _ => panic!("not a forest"),
    }
}

/// Rows in which every value that is tested at all lies exactly on a threshold.
fn on_thresholds(forest: &Forest, rows: usize, random: &mut Random) -> Matrix {
    let mut matrix = uniform(rows, 6, random.seed());
    for row in matrix.rows_mut() {
        for split in random.permutation(forest.features.len()) {
            row[forest.features[split]] = forest.thresholds[split];
        }
    }
    matrix
}

#[test]
fn tree_shap_equals_enumeration_on_and_off_thresholds() {
    let mut random = Random::new(0);
    for settings in forests() {
        let mut predictor = fit(&settings, &friedman(80, random.seed()));
        for rows in [1, 7, 32, 64, 65, 130] {
            let on = on_thresholds(forest(&mut predictor), rows + 1, &mut random);
            for samples in [on, uniform(rows + 1, 6, random.seed())] {
                let (point, background) = (samples.row(0), Matrix::from_rows(samples.rows().skip(1), 6));
                let found = explain::tree(&predictor, point, &background).unwrap();
                let expected = explain::exact(&|rows| predictor.predict(rows), point, &background);
                assert_close(&found.contributions, &expected.contributions, 1e-10, &settings);
                assert_close(&[found.baseline], &[expected.baseline], 1e-10, &settings);
            }
        }
    }
}

fn stumps() -> [serde_json::Value; 2] {
    [
        json!({"catboost": {"trees": 1, "depth": 1, "learningRate": 1, "l2": 0, "randomStrength": 0}}),
        json!({"boosting": {"trees": 1, "depth": 1, "learningRate": 1}}),
    ]
}

#[test]
fn a_value_on_a_threshold_goes_left() {
    let data = table(Matrix::new(vec![2.5, 2.7], 1), |x| f64::from(x[0] > 2.6));
    for settings in stumps() {
        let scores = fit(&settings, &data).predict(&Matrix::new(vec![2.6, 2.6_f64.next_up()], 1));
        assert_eq!(scores, [0.0, 1.0], "{settings}");
    }
}

#[test]
fn any_two_different_values_can_be_parted() {
    let neighbours = [0.1, -0.3, 0.0, 1e15, 1e-300, 1e300].map(|low: f64| [low, low.next_up()]);
    for pair in neighbours.into_iter().chain([[f64::MIN, f64::MAX], [1e-200, 3e-200], [1e200, 3e200]]) {
        let data = table(Matrix::new(pair.to_vec(), 1), |x| f64::from(x[0] == pair[1]));
        for settings in stumps() {
            assert_eq!(fit(&settings, &data).predict(data.features()), [0.0, 1.0], "{settings} on {pair:?}");
        }
    }
}

#[test]
fn a_missing_value_gets_no_score_and_spoils_no_other_row() {
    for settings in forests() {
        let predictor = fit(&settings, &friedman(40, 1));
        let whole = uniform(1, 6, 2);
        let gapped = Matrix::from_rows([&[f64::NAN; 6], whole.row(0)], 6);
        let scores = predictor.predict(&gapped);
        assert!(scores[0].is_nan());
        assert_eq!(scores[1..], predictor.predict(&whole));
        assert_eq!(explain::tree(&predictor, gapped.row(0), &whole), None);
    }
}

#[test]
fn damage_is_found_before_it_can_panic() {
    let damages: [fn(&mut Forest); 8] = [
        |forest| forest.depths[0] += 1,
        |forest| forest.depths[0] = 64,
        |forest| forest.depths[0] = usize::MAX,
        |forest| forest.depths.push(0),
        |forest| forest.features[0] = 6,
        |forest| forest.features.truncate(1),
        |forest| forest.thresholds.truncate(1),
        |forest| forest.leaves.0.truncate(1),
    ];
    for settings in forests() {
        let sound = fit(&settings, &friedman(40, 1));
        for damage in damages {
            let mut predictor = sound.clone();
            damage(forest(&mut predictor));
            assert!(predictor.check(6).is_err());
        }
    }
}

#[test]
fn catboost_keeps_to_its_number_of_borders() {
    let mut predictor =
        fit(&json!({"catboost": {"trees": 50, "borders": 3}}), &table(uniform(400, 1, 1), |x| x[0]));
    let mut used = forest(&mut predictor).thresholds.clone();
    used.sort_by(f64::total_cmp);
    used.dedup();
    assert_close(&used, &[0.25, 0.5, 0.75], 0.06, "quartiles");
}

#[test]
fn settings_at_the_ends_of_their_ranges_still_fit() {
    let data = friedman(600, 1);
    for (settings, most_error) in [
        (json!({"catboost": {"trees": 20, "depth": 12, "borders": 255, "l2": 0, "learningRate": 1}}), 0.5),
        (json!({"catboost": {"trees": 20, "l2": 0, "ordered": true, "permutations": 16}}), 2.0),
        (json!({"catboost": {"trees": 20, "subsample": 1e-9, "randomStrength": 1e6}}), 4.0),
        (json!({"catboost": {"trees": 20, "l2": 1e6, "borders": 1}}), 5.5),
        (json!({"boosting": {"trees": 20, "depth": 12, "learningRate": 1}}), 1e-6),
        (json!({"boosting": {"subsample": 1e-9}}), 6.0),
        (json!({"boosting": {"minLeafRows": usize::MAX}}), 5.5),
    ] {
        let error = rmse(&fit(&settings, &data), &data);
        assert!(error < most_error, "{settings}: {error}");
    }
}
