//! Figures that have a layer for each learner.

use super::{Figure, Layer, Mark, Point, score, size, titled};
use crate::train::{Evaluation, Line, Report};
use crate::validate::{Scores, Spread};

pub(super) const MAX_BARS: usize = 15;

pub(super) fn errors(lines: &[Line], unit: &str) -> Figure {
    let layer = |name: &str, of: fn(&Scores) -> Option<Spread>| {
        let bar = |(row, line): (usize, &Line)| {
            of(line.scores).map(|rmse| Point::bar(row, rmse.mean, rmse.deviation, size(rmse.mean)))
        };
        Layer::new(name, Mark::Bars, lines.iter().enumerate().filter_map(bar))
    };
    Figure::bars(
        "Error on held-out and training rows",
        "The mean over the splits, with one standard deviation either side.",
        &titled("RMSE", unit),
        lines.iter().map(|line| line.name.into()).collect(),
        vec![layer("held out", |scores| scores.test.rmse), layer("training", |scores| scores.training.rmse)],
    )
}

/// In the order of the first learner's importance. `features` are their names, for a figure.
pub(super) fn importance(features: &[String], learners: &[&Evaluation]) -> Figure {
    let weight = |feature: usize| learners[0].importance[feature].fall.map_or(0.0, |fall| fall.mean);
    let mut order: Vec<usize> = (0..features.len()).collect();
    order.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
    order.truncate(MAX_BARS / learners.len().min(2));
    let layer = |one: &&Evaluation| {
        let bar = |(row, &feature): (usize, &usize)| {
            one.importance[feature]
                .fall
                .map(|fall| Point::bar(row, fall.mean, fall.deviation, score(fall.mean)))
        };
        let name = if learners.len() > 1 { one.learner } else { "" };
        Layer::new(name, Mark::Bars, order.iter().enumerate().filter_map(bar))
    };
    Figure::bars(
        if learners.len() > 1 { "Importance to each learner" } else { "Permutation importance" },
        "How much the held-out score loses when one input is scrambled, ± one standard deviation.",
        "Fall in R²",
        order.iter().map(|&feature| features[feature].clone()).collect(),
        learners.iter().map(layer).collect(),
    )
}

/// Sample by sample, and cumulative, for learners of one report.
pub(super) fn in_order(report: &Report, learners: &[&Evaluation]) -> [Figure; 2] {
    let series = |rows: &[usize]| -> Vec<(&str, Vec<f64>)> {
        let measured = ("measured", rows.iter().map(|&row| report.measured[row]).collect());
        let predicted = learners
            .iter()
            .map(|one| (one.learner, rows.iter().filter_map(|&row| one.predicted[row]).collect()));
        [measured].into_iter().chain(predicted).collect()
    };
    let mut tested: Vec<usize> =
        (0..report.rows.len()).filter(|&row| learners[0].predicted[row].is_some()).collect();
    let each = series(&tested).into_iter().enumerate().map(|(at, (name, values))| {
        Layer::series(name, if at == 0 { Mark::Dots } else { Mark::Line }, values)
    });
    tested.sort_by(|&a, &b| report.measured[a].total_cmp(&report.measured[b]));
    let running = series(&tested).into_iter().map(|(name, values)| {
        let sums = values.into_iter().scan(0.0, |sum, value| {
            *sum += value;
            Some(*sum)
        });
        Layer::series(name, Mark::Line, sums)
    });
    let unit = &report.target.unit;
    [
        Figure::new(
            "Sample by sample",
            "Each sample as predicted when it was held out.",
            ["Samples, in the table's order", &titled(report.target.label(), unit)],
            each.collect(),
        ),
        Figure::new(
            "Cumulative values",
            "A line that rises above the measured one, and then falls back, overrates low results and underrates high ones.",
            ["Samples, from the lowest result to the highest", &titled("Running total", unit)],
            running.collect(),
        ),
    ]
}
