//! A line can be fitted to the wrong column, unit or rows too, and would then be called a calibration.

use super::CalibrateError;
use crate::calculator::builtin;
use crate::model::Model;
use crate::quantity::format::quoted;
use crate::table::{Feed, Mapping, Overrides, Table};
use crate::validate::describe::{mean, quantile, sorted};

/// The most that results may differ from the estimates, as a factor. Böhme's units are five times apart.
const LIMIT_WITHOUT_UNIT: f64 = 4.0;
/// A limestone can lose six times what is typical, so a column whose unit is beyond doubt is believed for longer.
const LIMIT_WITH_UNIT: f64 = 20.0;

/// Refuses a column whose heading names one of the model's inputs, or what another calculator predicts.
pub(super) fn check_heading(table: &Table, model: &Model, column: usize) -> Result<(), CalibrateError> {
    let by_heading = |model| Mapping::new(table, model, &Overrides::default());
    let own = by_heading(model);
    let input = own.feeds.iter().position(|feed| *feed == Feed::Column(column));
    let other = || {
        let mut others = builtin::all().map(|calculator| calculator.model());
        let found =
            others.find(|other| other.target != model.target && by_heading(other).measured == Some(column));
        found.filter(|_| own.measured != Some(column)).map(|other| &other.target.label)
    };
    match input.map(|input| &model.inputs[input].label).or_else(other) {
        None => Ok(()),
        Some(holds) => Err(CalibrateError::OtherTest {
            column: quoted(table.columns()[column].title()),
            holds: holds.clone(),
            predicts: model.target.label.clone(),
        }),
    }
}

/// `pairs` are estimates with their results.
pub(super) fn check_size(
    table: &Table,
    model: &Model,
    column: usize,
    pairs: &[(f64, f64)],
) -> Result<(), CalibrateError> {
    let median = |of: fn(&(f64, f64)) -> f64| {
        quantile(&sorted(&pairs.iter().map(|pair| of(pair).abs()).collect::<Vec<_>>()), 0.5)
    };
    let ratio = median(|pair| pair.1) / median(|pair| pair.0);
    let (has_unit, unit) = (!table.numbers(column).unit.is_empty(), &model.target.unit);
    let limit = if has_unit || unit == "%" { LIMIT_WITH_UNIT } else { LIMIT_WITHOUT_UNIT };
    if (limit.recip()..=limit).contains(&ratio) {
        return Ok(());
    }
    let way_out = match (unit.is_empty(), has_unit) {
        (true, _) => "check the column".into(),
        (false, true) => "check the column and its unit".into(),
        (false, false) => format!("check the column, and state its unit, even if that is {unit}"),
    };
    Err(CalibrateError::OtherSize { column: quoted(table.columns()[column].title()), ratio, way_out })
}

/// Errors on a model's own training rows would make a range that is far too narrow. `spans` are of its ranges.
pub(super) fn check_unseen(rmse: f64, spans: &[f64]) -> Result<(), CalibrateError> {
    const DEVIATIONS_IN_RANGE: f64 = 3.29;
    if rmse < 0.7 * mean(spans) / DEVIATIONS_IN_RANGE { Err(CalibrateError::TrainingRows) } else { Ok(()) }
}
