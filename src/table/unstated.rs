//! A column in another unit than it is taken in. The calculator sees one row at a time, and would answer
//! those that happen to fall within its data.

use super::Table;
use crate::model::Input;
use crate::quantity::unit::{Unit, convert};

/// Fewer values than this say nothing about their column.
const MIN_VALUES: usize = 3;
/// In per cent. Few stones absorb less, and as a fraction few absorb more.
const TINY_SHARE: f64 = 0.045;

/// A sentence that asks for the unit of a column that states none, if most of its values fit only another unit.
pub(super) fn doubt(table: &Table, column: usize, input: &Input) -> Option<String> {
    let (range, own) = (input.range?, Unit::find(&input.unit)?);
    let numbers = table.columns()[column].unit.is_empty().then(|| table.numbers(column));
    let numbers = numbers.filter(|numbers| numbers.unit.is_empty())?;
    // No unit changes a zero or a sign.
    let values: Vec<f64> = numbers.values.into_iter().filter(|&value| value > 0.0).collect();
    let most = |holds: &dyn Fn(f64) -> bool| {
        values.len() >= MIN_VALUES && 2 * values.iter().filter(|&&value| holds(value)).count() > values.len()
    };
    let (name, unit) = (table.name_all(&[column], ""), &input.unit);
    if unit == "%" {
        let is_fraction = |value: f64| value < TINY_SHARE && range.contains(100.0 * value);
        return (values.iter().all(|&value| value < 1.0) && most(&is_fraction)).then(|| {
            format!(
                "{name} has no unit, and its values look like fractions. Multiply them by 100, or state that they are in %."
            )
        });
    }
    let other = own.relatives().find(|other| {
        let factor = convert(1.0, other.symbol, unit).unwrap_or(1.0);
        most(&|value| !range.contains(value) && range.contains(factor * value))
    })?;
    Some(format!(
        "{name} has no unit, and its values would fit the model's data in {}, but not in {unit}. State their unit.",
        other.symbol
    ))
}
