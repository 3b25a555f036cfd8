//! A line can be fitted to the wrong column, unit or rows too, and would then be called a calibration.

use super::CalibrateError;
use crate::calculator::{Calculator, builtin};
use crate::model::Model;
use crate::quantity::format::quoted;
use crate::table::{Feed, Mapping, Overrides, Table};
use crate::validate::describe::{mean, quantile, sorted};

/// The most that results may differ from the estimates, as a factor. Böhme's units are five times apart.
const LIMIT_WITHOUT_UNIT: f64 = 4.0;
/// A limestone can lose six times what is typical, so a column whose unit is beyond doubt is believed for longer.
const LIMIT_WITH_UNIT: f64 = 20.0;

/// Other tests whose results are of the size of ours, by a word of their headings.
const OTHER_TESTS: [(&str, &[&str]); 6] = [
    ("a freeze–thaw test", &["freeze", "thaw", "frost", "gel"]),
    ("the micro-Deval test", &["deval", "microdeval", "mde"]),
    ("a sodium sulfate test", &["sodium", "na2so4"]),
    ("a crushing test", &["crushing", "acv"]),
    ("the aggregate abrasion value", &["aav"]),
    ("a slake durability test", &["slake"]),
];
/// The Böhme test weighs the loss, and then divides it by the density.
const MASSES: [(&str, &[&str]); 1] = [("a mass", &["g", "gr", "gram", "grams", "mg", "kg"])];

/// Refuses a column whose heading names something else than what the model predicts.
pub(super) fn check_heading(table: &Table, model: &Model, column: usize) -> Result<(), CalibrateError> {
    let by_heading = |model| Mapping::new(table, model, &Overrides::default());
    let input_of = |model: &Model, mapping: &Mapping| {
        let input = mapping.feeds.iter().position(|feed| *feed == Feed::Column(column))?;
        Some(model.inputs[input].label.clone())
    };
    let (own, about) = (by_heading(model), &table.columns()[column]);
    if own.measured == Some(column) {
        return Ok(());
    }
    let of_another_calculator = || {
        builtin::all().map(Calculator::model).filter(|other| other.target != model.target).find_map(|other| {
            let mapping = by_heading(other);
            (mapping.measured == Some(column))
                .then(|| other.target.label.clone())
                .or(input_of(other, &mapping))
        })
    };
    let named_in = |text: &str, names: &[(&str, &[&str])]| {
        let mentions = |text: &str, words: &[&str]| {
            text.to_lowercase()
                .split(|letter: char| !letter.is_alphanumeric())
                .any(|word| words.contains(&word))
        };
        let found =
            names.iter().find(|(_, words)| mentions(text, words) && !mentions(&model.target.label, words));
        found.map(|(name, _)| name.to_string())
    };
    let mass = || {
        named_in(about.title(), &MASSES).filter(|_| about.unit.is_empty() && !model.target.unit.is_empty())
    };
    let holds = input_of(model, &own).or_else(of_another_calculator);
    match holds.or_else(|| named_in(about.title(), &OTHER_TESTS)).or_else(mass) {
        None => Ok(()),
        Some(holds) => Err(CalibrateError::OtherTest {
            column: quoted(about.title()),
            holds,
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
