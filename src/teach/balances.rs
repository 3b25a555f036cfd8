//! From the parts of a whole to its balances, and what dilution does to each.

use serde::Serialize;

use super::specimen::{Outcome, Specimen};
use crate::quantity::composition::{Balance, coordinates};
use crate::quantity::oxide::{CAO, CO2};

/// In per cent by mass.
const CALCITE: [(usize, f64); 2] = [(CAO, 56.03), (CO2, 43.97)];

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BalancesFigure {
    pub parts: Vec<ClosedPart>,
    pub balances: Vec<WorkedBalance>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClosedPart {
    pub label: String,
    /// Absent if it was not measured, and so was assumed or derived.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<f64>,
    pub closed: f64,
    /// The floor that the model raises it to, if it lies below that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub raised: Option<f64>,
}

/// `value = normaliser × ln(numerator.mean / denominator.mean)`
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkedBalance {
    pub label: String,
    pub numerator: BalanceSide,
    pub denominator: BalanceSide,
    pub normaliser: f64,
    pub value: f64,
    /// What the predictor sees, if a floor makes that differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub floored: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BalanceSide {
    pub parts: Vec<usize>,
    /// Geometric.
    pub mean: f64,
}

/// The sample, mixed with pure calcite.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Dilution {
    /// In per cent of the mixture.
    pub calcite: f64,
    pub parts: Vec<Diluted>,
    pub balances: Vec<Diluted>,
    /// Absent where the calculator would refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Diluted {
    pub label: String,
    pub before: f64,
    pub after: f64,
    /// Whether it is, or has on one of its sides, an oxide of calcite.
    pub involved: bool,
}

pub(super) fn figure(specimen: &Specimen) -> Option<BalancesFigure> {
    let (model, answer) = (specimen.model, &specimen.answer);
    let stage = model.preprocess.balances()?;
    let closed: Vec<f64> = answer.composition.iter().map(|&(_, amount)| amount).collect();
    let part = |index: usize| ClosedPart {
        label: model.inputs[index].label.clone(),
        given: specimen.given(&model.inputs[index]),
        closed: closed[index],
        raised: Some(stage.floors[index]).filter(|&floor| closed[index] < floor),
    };
    let parts: Vec<ClosedPart> = (0..closed.len()).map(part).collect();
    let side = |group: &[usize]| {
        let logs: f64 = group.iter().map(|&part| libm::log(closed[part])).sum();
        BalanceSide { parts: group.into(), mean: libm::exp(logs / group.len() as f64) }
    };
    let features = specimen.features();
    let worked = |(index, balance): (usize, &Balance)| {
        let mut unit_contrast = vec![0.0; closed.len()];
        balance.numerator.iter().for_each(|&part| unit_contrast[part] = 1.0);
        WorkedBalance {
            label: balance.label.clone(),
            numerator: side(&balance.numerator),
            denominator: side(&balance.denominator),
            normaliser: balance.of_logs(&unit_contrast),
            value: answer.balances[index],
            floored: members(balance).any(|part| parts[part].raised.is_some()).then(|| features[index].value),
        }
    };
    Some(BalancesFigure { balances: stage.balances.iter().enumerate().map(worked).collect(), parts })
}

fn members(balance: &Balance) -> impl Iterator<Item = usize> + '_ {
    balance.numerator.iter().chain(&balance.denominator).copied()
}

/// From no calcite to 60 %, in steps of 5.
pub(super) fn dilutions(specimen: &Specimen) -> Option<Vec<Dilution>> {
    let (model, own) = (specimen.model, &specimen.row);
    let stage = model.preprocess.balances()?;
    let in_calcite = |part: usize| CALCITE.iter().any(|&(oxide, _)| oxide == part);
    let dilution = |calcite: f64| {
        let mut row = own.clone();
        row[..stage.parts()].iter_mut().for_each(|part| *part *= 1.0 - calcite / 100.0);
        CALCITE.iter().for_each(|&(oxide, amount)| row[oxide] += amount * calcite / 100.0);
        let part = |index: usize| Diluted {
            label: model.inputs[index].label.clone(),
            before: own[index],
            after: row[index],
            involved: in_calcite(index),
        };
        let moved = coordinates(&stage.balances, &row[..stage.parts()]);
        let balance = |(index, balance): (usize, &Balance)| Diluted {
            label: balance.label.clone(),
            before: specimen.answer.balances[index],
            after: moved[index],
            involved: members(balance).any(in_calcite),
        };
        Dilution {
            calcite,
            parts: (0..stage.parts()).map(part).collect(),
            balances: stage.balances.iter().enumerate().map(balance).collect(),
            outcome: specimen.outcome_at(&row),
        }
    };
    Some((0..=60).step_by(5).map(f64::from).map(dilution).collect())
}
