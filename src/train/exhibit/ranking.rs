//! All the learners of a contest, side by side.

use serde::Serialize;

use super::{Figure, Layer, Mark, Point, Section, Sheet, UNDEFINED, chance, score, size, titled};
use crate::train::{Comparison, Evaluation, Report, Skill, Standings, card};
use crate::validate::significance::{PairedTests, Test};
use crate::validate::{Scores, Spread, Spreads};

/// More lines than this cannot be told apart.
const MAX_DRAWN: usize = 4;
const METRICS: [&str; 11] =
    ["Learner", "RMSE", "MSE", "MAE", "MAPE %", "r", "R²", "Adjusted R²", "VAF %", "a20 %", "PI"];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Ranking {
    /// One row for each entry, and then any for the mean.
    pub leaderboard: Sheet,
    pub entries: usize,
    pub favourite: usize,
    pub sentences: Vec<String>,
    pub sections: Vec<Section>,
}

/// A learner, or the mean of a report's rows.
struct Line<'a> {
    name: String,
    scores: &'a Scores,
    random: Option<&'a Scores>,
    skill: Option<Skill>,
}

impl Standings {
    pub fn ranking(&self) -> Ranking {
        let (entries, best) = (self.entries(), &self.reports[0]);
        let learners = entries.iter().map(|entry| Line {
            name: entry.evaluation.learner.into(),
            scores: &entry.evaluation.scores,
            random: entry.evaluation.on_random_splits.as_ref(),
            skill: Some(entry.evaluation.skill),
        });
        let name = if self.reports.len() > 1 {
            format!("the mean, on {}'s rows", best.learners[0].learner)
        } else {
            "the mean".into()
        };
        let mean = Line {
            name,
            scores: &best.baseline,
            random: best.baseline_on_random_splits.as_ref(),
            skill: None,
        };
        let lines: Vec<Line> = learners.chain([mean]).collect();

        let mut sentences = Vec::from_iter(card::lead(best));
        if self.reports.len() > 1 {
            sentences.push("Each network has its own rows, so they are ranked by R².".into());
        }
        if entries.len() > 1 {
            sentences.push("The best of several scores is a little flattered by being chosen.".into());
        }
        sentences.extend(self.left_out.iter().cloned());

        let mut figures = vec![errors(&lines, &best.target.unit)];
        let drawn = &best.learners[..best.learners.len().min(MAX_DRAWN)];
        if drawn.len() > 1 {
            figures.extend(in_order(best, &drawn.iter().collect::<Vec<_>>()));
        }
        let note = "A wide gap between training and held-out rows means that a learner memorises. One small split's R² can be far below zero, so go by the first table. PI is adjusted R² + VAF/100 − RMSE.";
        let mut sections = vec![
            Section::new("Every metric", note, metrics(&lines), Vec::new()),
            Section::new("Learners side by side", "", Vec::new(), figures),
        ];
        let note = "Two-sided p values, split by split. Splits share rows, so the plain tests find differences too readily: trust the corrected one.";
        sections.push(Section::new("Paired tests", note, self.paired_tests(), Vec::new()));
        Ranking {
            leaderboard: leaderboard(&lines, best),
            entries: entries.len(),
            favourite: self.favourite(),
            sentences,
            sections,
        }
    }

    fn paired_tests(&self) -> Vec<Sheet> {
        let row = |first: &str, second: &str, tests: &PairedTests| {
            let chances = [tests.corrected_t, tests.paired_t, tests.wilcoxon]
                .map(|test: Option<Test>| chance(test.map(|test| test.p)));
            [format!("{first} − {second}"), size(tests.mean_difference)].into_iter().chain(chances).collect()
        };
        let head = ["Pair", "Difference", "Corrected t", "Paired t", "Wilcoxon"];
        let pairs = || self.reports.iter().flat_map(|report| &report.comparisons);
        let entries = self.entries();
        let with_mean = entries
            .iter()
            .map(|entry| row(entry.evaluation.learner, "the mean", &entry.evaluation.against_baseline));
        let squared = pairs().map(|Comparison { learners: [a, b], mse, .. }| row(a, b, mse));
        let explained =
            pairs().filter_map(|Comparison { learners: [a, b], r2, .. }| Some(row(a, b, r2.as_ref()?)));
        let sheets = [
            Sheet::new("Mean squared error", &head, with_mean.chain(squared)),
            Sheet::new("R²", &head, explained),
        ];
        sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()).collect()
    }
}

fn leaderboard(lines: &[Line], report: &Report) -> Sheet {
    let mut head = vec!["Learner", "RMSE", "R²", "Beats the mean", "SD of RMSE", "Training R²", "Samples"];
    head.extend(report.source.as_ref().map(|_| "R², random rows"));
    let row = |line: &Line| {
        let Scores { pooled, test, training, .. } = line.scores;
        let skill = line.skill.map_or(UNDEFINED, |skill| match skill {
            Skill::Better => "yes",
            Skill::Unproven => "unproven",
            Skill::NoBetter => "no",
        });
        let cells = [
            line.name.clone(),
            size(pooled.rmse),
            score(pooled.r2),
            skill.into(),
            size(test.rmse.map(|spread| spread.deviation)),
            score(training.r2.map(|spread| spread.mean)),
            pooled.n.to_string(),
        ];
        cells.into_iter().chain(line.random.map(|random| score(random.pooled.r2))).collect()
    };
    let held_out = if report.source.is_some() { "sources" } else { "rows" };
    Sheet::new(&format!("Scores on held-out {held_out}"), &head, lines.iter().map(row))
}

fn metrics(lines: &[Line]) -> Vec<Sheet> {
    let pooled = |line: &Line| {
        let all = line.scores.pooled;
        let cells =
            [size(all.rmse), size(all.mse), size(all.mae), size(all.mape), score(all.r), score(all.r2)];
        let more = [score(all.adjusted_r2), size(all.vaf), size(all.a20), score(all.pi), chance(all.p)];
        [line.name.clone()].into_iter().chain(cells).chain(more).collect()
    };
    let by_split = |title: &str, of: fn(&Scores) -> Option<&Spreads>| {
        let row = |line: &Line| {
            let all = of(line.scores)?;
            let cell = |spread: Option<Spread>, format: fn(f64) -> String| {
                spread.map_or(UNDEFINED.into(), |spread| {
                    format!("{} ± {}", format(spread.mean), format(spread.deviation))
                })
            };
            let cells = [all.rmse, all.mse, all.mae, all.mape].map(|spread| cell(spread, size));
            let scores = [all.r, all.r2, all.adjusted_r2].map(|spread| cell(spread, score));
            let more = [cell(all.vaf, size), cell(all.a20, size), cell(all.pi, score)];
            Some([line.name.clone()].into_iter().chain(cells).chain(scores).chain(more).collect())
        };
        Sheet::new(&format!("{title}: mean ± SD over the splits"), &METRICS, lines.iter().filter_map(row))
    };
    let sheets = [
        Sheet::new(
            "All held-out predictions together",
            &[&METRICS[..], &["p of r"]].concat(),
            lines.iter().map(pooled),
        ),
        by_split("Held-out rows", |scores| Some(&scores.test)),
        by_split("Validation rows", |scores| scores.validation.as_ref()),
        by_split("Training rows", |scores| Some(&scores.training)),
    ];
    sheets.into_iter().filter(|sheet| !sheet.rows.is_empty()).collect()
}

fn errors(lines: &[Line], unit: &str) -> Figure {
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
        lines.iter().map(|line| line.name.clone()).collect(),
        vec![layer("held out", |scores| scores.test.rmse), layer("training", |scores| scores.training.rmse)],
    )
}

/// Sample by sample, and cumulative, for learners of one report.
pub(super) fn in_order(report: &Report, learners: &[&Evaluation]) -> [Figure; 2] {
    let tested: Vec<usize> =
        (0..report.rows.len()).filter(|&row| learners[0].predicted[row].is_some()).collect();
    let measured = ("measured", tested.iter().map(|&row| report.measured[row]).collect());
    let predicted = learners
        .iter()
        .map(|one| (one.learner, tested.iter().filter_map(|&row| one.predicted[row]).collect()));
    let series: Vec<(&str, Vec<f64>)> = [measured].into_iter().chain(predicted).collect();

    let each = series.iter().enumerate().map(|(at, (name, values))| {
        Layer::series(name, if at == 0 { Mark::Dots } else { Mark::Line }, values.iter().copied())
    });
    let running = series.iter().map(|(name, values)| {
        let sums = values.iter().scan(0.0, |sum, value| {
            *sum += value;
            Some(*sum)
        });
        Layer::series(name, Mark::Line, sums)
    });
    let (x, unit) = ("Samples, in the table's order", &report.target.unit);
    [
        Figure::new(
            "Sample by sample",
            "Each sample as predicted when it was held out.",
            [x, &titled(report.target.label(), unit)],
            each.collect(),
        ),
        Figure::new(
            "Cumulative values",
            "Lines that drift apart show a run of errors in one direction.",
            [x, &titled("Running total", unit)],
            running.collect(),
        ),
    ]
}
