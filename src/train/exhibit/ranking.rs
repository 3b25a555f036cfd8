//! All the learners of a contest, side by side.

use serde::Serialize;

use super::side_by_side::{errors, importance, in_order};
use super::{Section, Sheet, UNDEFINED, chance, score, size};
use crate::train::{Comparison, Evaluation, Heading, Learner, Line, Report, Standings, card};
use crate::validate::significance::{PairedTests, Test};
use crate::validate::{Scores, Spread, Spreads};

/// More learners than these cannot be told apart.
const MAX_LINES: usize = 5;
const MAX_LANES: usize = 3;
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

impl Standings {
    pub fn ranking(&self) -> Ranking {
        let (entries, best) = (self.entries(), &self.reports[0]);
        let learners = self.reports.iter().flat_map(Report::lines).filter(|line| line.evaluation.is_some());
        let lines: Vec<Line> = learners.chain(best.lines().last()).collect();

        let mut sentences = Vec::from_iter(card::lead(best));
        if self.reports.len() > 1 {
            sentences.push(format!(
                "Each network has its own rows, so they are ranked by R². The mean is scored on those of {}.",
                lines[0].name
            ));
        }
        if entries.len() > 1 {
            sentences.push("The best of several scores is a little flattered by being chosen.".into());
        }
        sentences.extend(self.left_out.iter().cloned());

        let mut figures = vec![errors(&lines, &best.target.unit)];
        let leaders = |most: usize| best.learners.iter().take(most).collect::<Vec<&Evaluation>>();
        if best.learners.len() > 1 {
            figures.push(importance(&entries[0].feature_names(), &leaders(MAX_LANES)));
            figures.extend(in_order(best, &leaders(MAX_LINES)));
        }
        let note = "A wide gap between training and held-out rows means that a learner memorises. One small split's R² can be far below zero, so go by the first table. PI is adjusted R² + VAF/100 − RMSE.";
        let table =
            networks(&self.reports).map(|sheet| Section::new("The networks", "", vec![sheet], Vec::new()));
        let mut sections = Vec::from_iter(table);
        sections.extend([
            Section::new("Every metric", note, metrics(&lines), Vec::new()),
            Section::new("Learners side by side", "", Vec::new(), figures),
        ]);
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
    let mut head = vec![
        "Learner",
        "RMSE",
        "R²",
        "Beats the mean",
        "R², 90 % interval",
        "SD of RMSE",
        "Training R²",
        "Samples",
    ];
    head.extend(report.source.as_ref().map(|_| "R², random rows"));
    let row = |line: &Line| {
        let Scores { pooled, test, training, .. } = line.scores;
        let cells = [
            line.name.into(),
            size(pooled.rmse),
            score(pooled.r2),
            line.beats_mean().into(),
            line.r2_span(),
            size(test.rmse.map(|spread| spread.deviation)),
            score(training.r2.map(|spread| spread.mean)),
            pooled.n.to_string(),
        ];
        cells.into_iter().chain(line.random.map(|random| score(random.pooled.r2))).collect()
    };
    let held_out = if report.source.is_some() { "sources" } else { "rows" };
    Sheet::new(&format!("Scores on held-out {held_out}"), &head, lines.iter().map(row))
}

/// The Böhme paper's Table 5, if these are the reports of its networks.
pub fn networks(reports: &[Report]) -> Option<Sheet> {
    let row = |report: &Report| {
        let (one, inputs) = (&report.learners[0], report.inputs.iter().map(Heading::label));
        let Learner::Network(network) = &one.recipe.learner else { return None };
        let pooled = one.scores.pooled;
        (one.learner != one.recipe.learner.name()).then(|| {
            vec![
                one.learner.into(),
                format!("{}–{}–1", report.inputs.len(), network.hidden),
                inputs.collect::<Vec<_>>().join(", "),
                report.rows.len().to_string(),
                score(pooled.r2),
                score(pooled.r.map(|r| r * r)),
                size(pooled.rmse),
                size(pooled.vaf),
            ]
        })
    };
    let head = ["Model", "Architecture", "Inputs", "Samples", "R²", "r²", "RMSE", "VAF %"];
    let rows: Vec<_> = reports.iter().map(row).collect::<Option<_>>()?;
    Some(Sheet::new("Held-out scores (the paper's R² is r²)", &head, rows))
}

fn metrics(lines: &[Line]) -> Vec<Sheet> {
    let pooled = |line: &Line| {
        let all = line.scores.pooled;
        let cells =
            [size(all.rmse), size(all.mse), size(all.mae), size(all.mape), score(all.r), score(all.r2)];
        let more = [score(all.adjusted_r2), size(all.vaf), size(all.a20), score(all.pi), chance(all.p)];
        [line.name.into()].into_iter().chain(cells).chain(more).collect()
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
            Some([line.name.into()].into_iter().chain(cells).chain(scores).chain(more).collect())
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
