//! Shapley values under the names of what they belong to.

use super::answer::{Answer, Contribution};
use crate::explain;
use crate::model::{Calibration, Model};

/// What the contributions belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Explain {
    /// No contributions and no members: much the fastest.
    None,
    /// What the predictor sees: the balances of a composition, or else the inputs.
    #[default]
    Features,
    /// Always the inputs. Costly for twelve oxides.
    Inputs,
}

/// Returns whether they are all finite.
pub(super) fn add(
    model: &Model,
    row: &[f64],
    calibration: Option<&Calibration>,
    explain: Explain,
    answer: &mut Answer,
) -> bool {
    let stage = model.preprocess.balances().filter(|_| explain == Explain::Features);
    let explanation = match explain {
        Explain::None => return true,
        Explain::Features => explain::by_feature(model, row),
        Explain::Inputs => explain::by_input(model, row),
    };
    let slope = calibration.map_or(1.0, |stage| stage.slope);
    let balances = stage.iter().flat_map(|stage| &stage.balances).zip(&answer.balances);
    let inputs = model.inputs.iter().zip(row).skip(stage.map_or(0, |stage| stage.parts()));
    let players = balances
        .map(|(balance, &value)| (&balance.name, &balance.label, value, ""))
        .chain(inputs.map(|(input, &value)| (&input.name, &input.label, value, input.unit.as_str())));
    answer.contributions = players
        .zip(explanation.contributions)
        .filter(|((_, _, value, _), _)| !value.is_nan())
        .map(|((name, label, value, unit), contribution)| Contribution {
            name: name.clone(),
            label: label.clone(),
            value,
            unit: unit.into(),
            contribution: slope * contribution,
        })
        .collect();
    answer.baseline =
        Some(calibration.map_or(explanation.baseline, |stage| stage.adjust(explanation.baseline)));
    answer.contribution_error = explanation.standard_error.map(|error| slope * error);
    answer.contributions.iter().all(|part| part.contribution.is_finite())
}
