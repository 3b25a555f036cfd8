//! The samples before any learner has seen them.

use super::{Exhibit, Figure, Layer, Mark, Point, Section, Sheet, score, size, titled};
use crate::explain::cosine_amplitude;
use crate::learn::Dataset;
use crate::quantity::Interval;
use crate::quantity::format::{quoted, significant};
use crate::table::Table;
use crate::train::data::Samples;
use crate::train::{Choices, TrainError};
use crate::validate::Smote;
use crate::validate::describe::{
    Summary, columns, correlations, pearson, ranks, spearman, variance_inflation,
};

/// Figures show the target and the first of the other columns, up to this many in all.
const MAX_DRAWN: usize = 20;
/// Oversampling compares every pair of rare rows.
const MAX_OVERSAMPLED_ROWS: usize = 5000;

struct Variable {
    label: String,
    unit: String,
    values: Vec<f64>,
}

pub fn preview(table: &Table, choices: &Choices) -> Result<Exhibit, TrainError> {
    let (samples, settings) = choices.samples(table)?;
    let variable =
        |label: &str, unit: &str, values| Variable { label: label.into(), unit: unit.into(), values };
    let target = variable(samples.target.label(), &samples.target.unit, samples.data.targets().to_vec());
    let features = samples.feature_headings().into_iter().zip(columns(samples.data.features()));
    let features: Vec<Variable> =
        features.map(|(heading, values)| variable(&heading.name, &heading.unit, values)).collect();
    let parts = samples.inputs.iter().zip(columns(&samples.rows)).take(samples.parts());
    let parts: Vec<Variable> =
        parts.map(|(heading, values)| variable(heading.label(), &heading.unit, values)).collect();
    let all: Vec<&Variable> = [&target].into_iter().chain(&parts).chain(&features).collect();
    let learned: Vec<&Variable> = [&target].into_iter().chain(&features).take(MAX_DRAWN).collect();

    let histograms = all.iter().take(MAX_DRAWN).map(|variable| histogram(variable, None)).collect();
    let mut sections = vec![
        Section::new("Statistics", "", vec![statistics(&all)], Vec::new()),
        Section::new("Distributions", "", Vec::new(), histograms),
        Section::new(
            "Correlations and collinearity",
            "A variance inflation factor (VIF) above about 10 means that the other inputs nearly fix this one.",
            vec![relations(&features, &target.values)],
            vec![
                heat_map("Pearson's r", &learned, <[f64]>::to_vec),
                heat_map("Spearman's ρ", &learned, ranks),
            ],
        ),
    ];
    if samples.data.rows() <= MAX_OVERSAMPLED_ROWS {
        sections.push(oversampling(&samples, &learned, settings.seed)?);
    }
    Ok(Exhibit {
        headline: format!(
            "{} {} samples are ready.",
            samples.data.rows(),
            if settings.simulated { "simulated" } else { "complete" }
        ),
        sentences: vec![holding_out(&samples)],
        notes: samples.remedies.iter().map(|remedy| remedy.message.clone()).collect(),
        sections,
        ..Exhibit::default()
    })
}

fn holding_out(samples: &Samples) -> String {
    match samples.source.as_ref().zip(samples.source_count()) {
        Some((column, count)) => {
            format!(
                "They come from {count} sources in {}. Whole sources will be held out to test the model.",
                quoted(column)
            )
        }
        None => {
            "With no source column, the test cannot tell whether the model holds for a new quarry.".into()
        }
    }
}

fn statistics(variables: &[&Variable]) -> Sheet {
    let row = |variable: &&Variable| {
        let summary = Summary::of(&variable.values);
        let sizes = [summary.mean, summary.deviation, summary.min, summary.median, summary.max].map(size);
        let shapes = [summary.variation, summary.skewness, summary.kurtosis].map(score);
        [titled(&variable.label, &variable.unit)]
            .into_iter()
            .chain(sizes)
            .chain(shapes)
            .chain([summary.distinct.to_string()])
            .collect()
    };
    let head = ["Column", "Mean", "SD", "Least", "Median", "Most", "CV", "Skewness", "Kurtosis", "Distinct"];
    Sheet::new("Descriptive statistics", &head, variables.iter().map(row))
}

/// DEPARTURE: the Böhme paper's Table 4 gives each input its own rows. These are the rows that the model will see.
fn relations(features: &[Variable], targets: &[f64]) -> Sheet {
    let inflation =
        variance_inflation(&features.iter().map(|feature| feature.values.clone()).collect::<Vec<_>>());
    let row = |(Variable { label, values, .. }, inflation): (&Variable, Option<f64>)| {
        let relations = [
            pearson(values, targets),
            spearman(values, targets),
            cosine_amplitude(values, targets),
            inflation,
        ];
        [label.clone()].into_iter().chain(relations.map(score)).collect()
    };
    let head = ["Input", "Pearson's r", "Spearman's ρ", "Cosine amplitude", "VIF"];
    Sheet::new("Each input against the target", &head, features.iter().zip(inflation).map(row))
}

fn heat_map(title: &str, variables: &[&Variable], prepare: fn(&[f64]) -> Vec<f64>) -> Figure {
    let matrix =
        correlations(&variables.iter().map(|variable| prepare(&variable.values)).collect::<Vec<_>>());
    let cells = matrix.iter().enumerate().flat_map(|(y, row)| {
        let cell = move |(x, &r): (usize, &Option<f64>)| Point {
            low: r.unwrap_or(0.0),
            label: score(r),
            ..Point::at(x as f64, y as f64)
        };
        row.iter().enumerate().take(y + 1).map(cell)
    });
    let names = variables.iter().map(|variable| variable.label.clone()).collect();
    Figure::bars(title, "", "", names, vec![Layer::new("", Mark::Cells, cells)])
}

fn histogram(variable: &Variable, oversampled: Option<&[f64]>) -> Figure {
    let range = Interval::around(variable.values.iter().copied());
    let bins = (variable.values.len() as f64).sqrt().clamp(5.0, 24.0) as usize;
    let width = if range.span() > 0.0 { range.span() / bins as f64 } else { 1.0 };
    let layer = |name: &str, values: &[f64]| {
        let mut counts = vec![0.0; bins];
        values.iter().for_each(|value| counts[(((value - range.min) / width) as usize).min(bins - 1)] += 1.0);
        let edge = |bin: usize| range.min + width * bin as f64;
        let column =
            |(bin, count)| Point { low: edge(bin), high: edge(bin + 1), ..Point::at(edge(bin), count) };
        Layer::new(name, Mark::Columns, counts.into_iter().enumerate().map(column))
    };
    let layers = match oversampled {
        Some(after) => vec![layer("before", &variable.values), layer("after", after)],
        None => vec![layer("", &variable.values)],
    };
    let title = if oversampled.is_some() {
        format!("{}, oversampled", variable.label)
    } else {
        variable.label.clone()
    };
    Figure::new(&title, "", [&variable.unit, "Samples"], layers)
}

/// `learned` are the target and the first features.
///
/// DEPARTURE: the PSV paper shows oxides too. New rows are made among seven balances, which do not fix twelve oxides.
fn oversampling(samples: &Samples, learned: &[&Variable], seed: u64) -> Result<Section, TrainError> {
    let after = Smote::default().resample(&samples.data, seed)?;
    let values = [after.targets().to_vec()].into_iter().chain(columns(after.features()));
    let mut figures: Vec<Figure> =
        learned.iter().zip(values).map(|(variable, after)| histogram(variable, Some(&after))).collect();

    let layer = |(name, data): (&str, &Dataset)| {
        let factors =
            variance_inflation(&columns(data.features())).into_iter().take(learned.len() - 1).enumerate();
        let bars =
            factors.filter_map(|(row, factor)| Some(Point::bar(row, factor?, 0.0, significant(factor?, 3))));
        Layer::new(name, Mark::Bars, bars)
    };
    let names = learned[1..].iter().map(|variable| variable.label.clone()).collect();
    let layers = [("before", &samples.data), ("after", &after)].map(layer).into();
    figures.push(Figure::bars("Variance inflation", "", "VIF", names, layers));
    let note = format!(
        "reg-SMOTE would add {} made-up rows among the low results. Only the PSV paper's method uses it, and only inside training folds.",
        after.rows() - samples.data.rows()
    );
    Ok(Section::new("Before and after oversampling", &note, Vec::new(), figures))
}
