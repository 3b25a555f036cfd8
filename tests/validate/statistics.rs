use serde_json::Value;
use stonegauge::explain::cosine_amplitude;
use stonegauge::validate::Metrics;
use stonegauge::validate::describe::{Summary, correlations, spearman, variance_inflation};
use stonegauge::validate::significance::PairedTests;

use crate::support::{assert_matches, assert_near, recorded};

#[test]
fn descriptive_statistics_match_pandas_and_scipy() {
    let columns: Vec<Vec<f64>> = recorded("/table/columns");
    let pairs = |measure: fn(&[f64], &[f64]) -> Option<f64>| -> Vec<Vec<_>> {
        columns.iter().map(|a| columns.iter().map(|b| measure(a, b)).collect()).collect()
    };
    let summaries: Vec<Summary> = columns.iter().map(|column| Summary::of(column)).collect();
    assert_matches(&summaries, &recorded("/table/summaries"));
    assert_matches(&correlations(&columns), &recorded("/table/pearson"));
    assert_matches(&pairs(spearman), &recorded("/table/spearman"));
    assert_matches(&pairs(cosine_amplitude), &recorded("/table/cosine"));
    assert_matches(&variance_inflation(&columns), &recorded("/table/inflation"));
}

/// The paper's line for hematite has two distinct values, and its kurtosis of 80 implies one trace in 80 rows.
#[test]
fn a_summary_reproduces_a_line_of_the_psv_papers_table_1() {
    let mut hematite = [0.0; 80];
    hematite[0] = 1.48;
    let summary = Summary::of(&hematite);
    assert_near(summary.mean, 0.0185, 1e-4);
    assert_near(summary.skewness.unwrap(), 8.9443, 1e-4);
    assert_near(summary.kurtosis.unwrap(), 80.0, 1e-4);
    assert_near(summary.variation.unwrap(), 8.9443, 1e-4);
}

#[test]
fn an_exact_dependence_spoils_only_its_own_inflation_factors() {
    let mut columns: Vec<Vec<f64>> = recorded("/table/columns");
    columns.push(columns[0].iter().zip(&columns[1]).map(|(a, b)| a + b).collect());
    columns.push(vec![0.1; columns[0].len()]);
    let factors = variance_inflation(&columns);
    assert_eq!(
        factors.iter().map(Option::is_some).collect::<Vec<_>>(),
        [false, false, true, true, false, false]
    );
    assert_near(factors[2].unwrap(), recorded("/table/inflation/2"), 1e-6);
}

#[test]
fn metrics_match_scikit_learn() {
    let (measured, predicted): (Vec<f64>, Vec<f64>) =
        (recorded("/scores/measured"), recorded("/scores/predicted"));
    assert_matches(&Metrics::of(&measured, &predicted, 3), &recorded("/scores/metrics"));
}

/// Errors built to have the RMSE, R² and VAF of the table's CatBoost column must give its other figures.
#[test]
fn adjusted_r2_and_the_performance_index_reproduce_the_psv_papers_table_4() {
    let (mse, r2, vaf) = (6.762_f64.powi(2), 0.749, 0.75138);
    let variance = mse / (1.0 - r2);
    let scatter = ((1.0 - vaf) * variance).sqrt();
    let bias = (mse - scatter * scatter).sqrt();
    let signs = (0..146).map(|row| f64::from(row % 2 * 2 - 1));
    let measured: Vec<f64> = signs.clone().map(|sign| 58.5 + sign * variance.sqrt()).collect();
    let predicted: Vec<f64> = measured.iter().zip(signs).map(|(y, sign)| y - bias - sign * scatter).collect();
    let metrics = Metrics::of(&measured, &predicted, 7);
    assert_near(metrics.adjusted_r2.unwrap(), 0.736, 1e-3);
    assert_near(metrics.pi.unwrap(), -5.274, 1e-3);
}

#[test]
fn repeats_add_no_samples() {
    let (measured, predicted): (Vec<f64>, Vec<f64>) =
        (recorded("/scores/measured"), recorded("/scores/predicted"));
    let twice = Metrics::of_repeats(&measured.repeat(2), &predicted.repeat(2), 3, measured.len());
    assert_matches(&twice, &serde_json::to_value(Metrics::of(&measured, &predicted, 3)).unwrap());
}

#[test]
fn undefined_figures_are_absent() {
    let metrics = Metrics::of(&[0.1; 3], &[0.2, 0.3, 0.1], 1);
    assert_eq!([metrics.r, metrics.r2, metrics.p, metrics.vaf, metrics.pi], [None; 5]);
    assert_eq!(Metrics::of(&[0.0, 1.0], &[0.5, 1.0], 1).mape, None);
    let summary = Summary::of(&[0.1; 7]);
    assert_eq!((summary.deviation, summary.skewness, summary.kurtosis), (0.0, None, None));
    let tests = PairedTests::of(&[0.0; 5], 0.1);
    assert_eq!([tests.paired_t, tests.corrected_t, tests.wilcoxon], [None; 3]);
    assert_eq!(PairedTests::of(&[1.0], 0.1).paired_t, None);
}

#[test]
fn paired_tests_match_scipy() {
    for case in recorded::<Vec<Value>>("/paired") {
        let differences: Vec<f64> = serde_json::from_value(case["differences"].clone()).unwrap();
        assert_matches(&PairedTests::of(&differences, case["overlap"].as_f64().unwrap()), &case["tests"]);
    }
}
