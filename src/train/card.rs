//! What a validation found, in plain sentences. None of them names a sample or a source.

use super::{Evaluation, Heading, Report, Skill};
use crate::model::Card;
use crate::quantity::Interval;
use crate::quantity::format::{fixed, list, quoted, significant, with_unit};
use crate::validate::Protocol;

/// Below this many rows, a score or a range moves a good deal with the luck of the sample.
const FEW_ROWS: usize = 30;

pub(super) const SIMULATED: &str =
    "The samples are simulated, so these figures are not accuracy on real material.";

/// The statement about the best learner of a report.
pub(super) fn ranking(report: &Report) -> String {
    let sentences: Vec<String> =
        lead(report).into_iter().chain(findings(report, &report.learners[0])).collect();
    sentences.join(" ")
}

/// Whether the best of several learners is clearly so.
pub(super) fn lead(report: &Report) -> Option<String> {
    let runner_up = report.comparisons.first()?;
    let clearly = runner_up.mse.corrected_t.is_some_and(|test| test.statistic < 0.0 && test.p < 0.05);
    let margin = if clearly { "is more than chance" } else { "could be chance" };
    let [first, second] = runner_up.learners;
    Some(format!("The lowest error is that of {first}, and its lead over {second} {margin}."))
}

pub(super) fn card(report: &Report, evaluation: &Evaluation) -> Card {
    let inputs: Vec<&str> = report.inputs.iter().map(Heading::label).collect();
    let steps = [
        (evaluation.recipe.oversample.is_some(), ", oversampling"),
        (!evaluation.recipe.search.is_empty(), ", a search of its settings"),
    ];
    let steps: String = steps.iter().filter(|step| step.0).map(|step| step.1).collect();
    let not_for = match (report.simulated, evaluation.skill, &report.source) {
        (true, ..) => "Decisions about real material: it has seen no measurement.",
        (_, Skill::NoBetter, _) => "Any decision: it predicts no better than the mean of its samples.",
        (.., Some(_)) => "Acceptance testing, or material unlike the samples that it was trained on.",
        (.., None) => {
            "Acceptance testing, or material unlike the samples that it was trained on. It was not tested on \
             sources that it has not seen, where errors are usually larger."
        }
    };
    Card {
        summary: format!("Predicts {} from {}.", report.target.label(), list(&inputs, "and")),
        source: format!(
            "Trained with Stonegauge: the learner {}{steps} and seed {}.",
            evaluation.learner, report.seed
        ),
        data: report.data.clone(),
        error: findings(report, evaluation).join(" "),
        not_for: not_for.into(),
    }
}

pub(super) fn data(report: &Report) -> String {
    let kind = if report.simulated { "simulated" } else { "measured" };
    let sources = report.source.as_ref().map_or(String::new(), |source| {
        format!(" from {} sources, told apart by {}", source.count, quoted(&source.column))
    });
    format!("{} {kind} samples{sources}. Validated by {}.", report.rows.len(), protocol(report))
}

fn protocol(report: &Report) -> String {
    match report.protocol {
        Protocol::Folds { folds, .. } if report.splits <= folds => format!("{} folds", report.splits),
        Protocol::Folds { folds, repeats } => format!("{folds} folds, {repeats} times over"),
        Protocol::Splits { validation, test, repeats } => {
            let shares = [1.0 - validation - test, validation, test].into_iter().filter(|&share| share > 0.0);
            let shares: Vec<String> = shares.map(|share| significant(100.0 * share, 3)).collect();
            format!("{repeats} random {} {}", shares.join("/"), if repeats == 1 { "split" } else { "splits" })
        }
    }
}

pub(super) fn skill(skill: Skill) -> &'static str {
    match skill {
        Skill::Better => "The model beats the mean.",
        Skill::Unproven => "The model does not clearly beat the mean: its lead could be chance.",
        Skill::NoBetter => "The model is no better than the mean, and should not be relied on.",
    }
}

/// What every answer of a model must say, if the model is no better than the mean.
pub(super) fn doubt(evaluation: &Evaluation) -> Option<String> {
    let unseen = if evaluation.on_random_splits.is_some() { "sources" } else { "samples" };
    (evaluation.skill == Skill::NoBetter).then(|| {
        format!(
            "On {unseen} that it had not seen, this model did no better than the mean. Do not decide by it."
        )
    })
}

pub(super) fn r2_span(interval: Interval) -> String {
    format!("{} to {}", fixed(interval.min, 2), fixed(interval.max, 2))
}

pub(super) fn findings(report: &Report, evaluation: &Evaluation) -> Vec<String> {
    let size = |error: f64| with_unit(&significant(error, 3), &report.target.unit);
    let r2 = |r2: Option<f64>| r2.map_or(String::new(), |r2| format!(", R² {}", fixed(r2, 2)));
    let pooled = evaluation.scores.pooled;
    let unseen = if report.source.is_some() { "sources" } else { "samples" };
    let mut sentences = Vec::new();
    if report.simulated {
        sentences.push(SIMULATED.into());
    }
    sentences.push(format!(
        "On {unseen} held out from training, the typical error is {} (RMSE{}), against {} for always answering the mean.",
        size(pooled.rmse),
        r2(pooled.r2),
        size(report.baseline.pooled.rmse),
    ));
    sentences.push(skill(evaluation.skill).into());
    sentences.extend(evaluation.r2_interval.map(|interval| {
        let count = report.source.as_ref().map_or(pooled.n, |source| source.count);
        format!("With {count} other {unseen} like these, R² might be anywhere from {}.", r2_span(interval))
    }));
    if let Some(random) = &evaluation.on_random_splits {
        sentences.push(format!(
            "With rows held out at random, which tests only sources already seen, the error is {} (RMSE{}).",
            size(random.pooled.rmse),
            r2(random.pooled.r2),
        ));
    }
    if let (Some(source), None) = (&report.source, evaluation.r2_interval) {
        sentences
            .push(format!("With only {} sources, another may differ far more than these do.", source.count));
    }
    if pooled.n < FEW_ROWS {
        sentences.push(format!(
            "With only {} samples to test on, these figures and the range are rough.",
            pooled.n
        ));
    }
    sentences
}
