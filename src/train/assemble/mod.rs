//! Puts a validated recipe, its range and its domain together as a model file.

pub(super) mod clusters;
pub(super) mod domain;
pub(super) mod range;

use serde::Serialize;

use self::range::HeldOut;
use super::data::analysis_reader;
use super::{Heading, Learner, Outcome, Report, Study, TrainError, card};
use crate::learn::{LossCurves, Watch};
use crate::model::{
    Background, Beside, Domain, Evidence, Input, Model, ModelFile, Predictor, Preprocess, Range, Role, Target,
};
use crate::quantity::{Interval, oxide};
use crate::validate::describe::columns;
use crate::validate::held_out_pairs;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Trained {
    pub file: ModelFile,
    /// With the settings that any search chose.
    pub learner: Learner,
    /// Of the fit to every row, for a learner that runs in epochs.
    pub losses: Option<LossCurves>,
    /// The share of held-out results inside a 90 % range made from other rows' errors. `None` with a single split.
    pub coverage: Option<f64>,
    pub report: Report,
}

impl Study {
    /// Fits the recipe at `index` to every row. `outcomes` are those of every trial, in order.
    pub fn model(
        &self,
        index: usize,
        outcomes: &[Outcome],
        watch: &dyn Watch,
    ) -> Result<Trained, TrainError> {
        let trials = self.trials_of(index, outcomes)?;
        let report = self.report(outcomes)?;
        let evaluation = report.learners.iter().find(|one| one.index == index).ok_or(TrainError::Outcomes)?;
        let (samples, settings) = (&self.samples, &self.settings);

        let oxides = if settings.oxides { samples.parts() } else { 0 };
        let (neighbours, distances) = domain::neighbours(&samples.rows, oxides, &self.splits);
        let pairs = held_out_pairs(&self.splits, &trials.main).into_iter().zip(distances);
        let held_out: Vec<HeldOut> =
            pairs.map(|((row, predicted), distance)| HeldOut { row, predicted, distance }).collect();
        let range = range::fit(self.data(), &self.splits, &held_out)?;

        let search = &self.recipes[index].1;
        let (chosen, fitted) = search.best(self.data(), settings.seed, watch)?;
        if matches!(&fitted.predictor, Predictor::Kernel(kernel) if kernel.holds_rows())
            && !settings.keep_rows
        {
            return Err(TrainError::HoldsRows);
        }
        let target = &samples.target;
        let mut inputs: Vec<Input> = samples.inputs.iter().zip(columns(&samples.rows)).map(input).collect();
        let mut preprocess = samples.preprocess.clone();
        if settings.oxides {
            as_analysis(&mut inputs, &mut preprocess);
        }
        let background = domain::background(&samples.rows);
        let by_distance = |row: &&[f64]| neighbours.nearest(row).1;
        let typical = background.rows().min_by(|a, b| by_distance(a).total_cmp(&by_distance(b)));
        let examples = Vec::from_iter(typical.map(|row| domain::example(&inputs, row)));
        let model = Model {
            id: identifier(target),
            title: settings.title.clone().unwrap_or_else(|| target.label().into()),
            evidence: if settings.simulated { Evidence::Illustrative } else { Evidence::Measured },
            target: Target {
                label: target.label().into(),
                unit: target.unit.clone(),
                better: settings.better,
            },
            inputs,
            preprocess,
            predictor: fitted.predictor,
            link: samples.link(),
            range: Range::Errors(range.errors),
            domain: Domain { neighbours: Some(neighbours), ..Domain::default() },
            calibration: None,
            background: Background { name: "the training samples".into(), rows: background },
            beside: Beside { doubt: card::doubt(evaluation), ..Beside::default() },
            limits: settings.limits.clone(),
            examples,
            card: card::card(&report, evaluation),
        };
        Ok(Trained {
            file: ModelFile::new(&model)?,
            learner: search.candidates[chosen].learner.clone(),
            losses: fitted.losses,
            coverage: range.coverage,
            report,
        })
    }
}

/// The prefix keeps a user's model of PSV from passing for the built-in one.
fn identifier(target: &Heading) -> String {
    [vec!["trained".into()], target.words()].concat().join("-")
}

fn input((heading, values): (&Heading, Vec<f64>)) -> Input {
    Input {
        range: Some(domain::input_range(&values)),
        possible: heading.possible,
        ..Input::new(&heading.name, heading.label(), &heading.unit, Role::Required)
    }
}

/// Copies what the built-in calculator read the training rows with: its form, which takes LOI, FeO and the like too,
/// and its typical rocks. The file then reads an analysis in that way whatever becomes of the built-in.
fn as_analysis(inputs: &mut Vec<Input>, preprocess: &mut Preprocess) {
    /// In per cent. A trace that was assumed in every sample must not refuse one in which it is measured.
    const LEAST_SPAN: f64 = 1.0;
    let reader = analysis_reader().model();
    if let Preprocess::Balances(stage) = preprocess {
        stage.typical = reader.domain.neighbours.clone();
    }
    let (oxides, other_forms) = reader.inputs.split_at(oxide::NAMES.len());
    for (input, usual) in inputs.iter_mut().zip(oxides) {
        let widened = |range: Interval| {
            let margin = (LEAST_SPAN - range.span()).max(0.0) / 2.0;
            Interval::new((range.min - margin).max(0.0), range.max + margin)
        };
        *input = Input { range: input.range.map(widened), ..usual.clone() };
    }
    inputs.extend_from_slice(other_forms);
}
