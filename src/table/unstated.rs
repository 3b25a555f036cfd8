//! A column in another unit than it is taken in. The calculator sees one row at a time, and would answer
//! those that happen to fall within its data.

use super::Table;
use crate::model::Input;
use crate::quantity::unit::Unit;

/// Fewer values than this say nothing about their column.
const MIN_VALUES: usize = 3;
/// In per cent. Few stones absorb less, and as a fraction few absorb more.
const TINY_SHARE: f64 = 0.08;

/// A sentence that asks for the unit of a column that states none, if its values as a whole belie the input's.
pub(super) fn doubt(table: &Table, column: usize, input: &Input) -> Option<String> {
    let range = input.range.filter(|_| !input.test.is_empty() && Unit::find(&input.unit).is_some())?;
    let numbers = table.columns()[column].unit.is_empty().then(|| table.numbers(column));
    let numbers = numbers.filter(|numbers| numbers.unit.is_empty())?;
    let values: Vec<f64> = numbers.values.into_iter().filter(|value| value.is_finite()).collect();
    let most = |holds: &dyn Fn(f64) -> bool| {
        values.len() >= MIN_VALUES && 2 * values.iter().filter(|&&value| holds(value)).count() > values.len()
    };
    let (name, unit) = (table.name_all(&[column], ""), &input.unit);
    let (looks, advice) = match unit.as_str() {
        "%" if values.iter().all(|&value| value < 1.0) && most(&|value| value < TINY_SHARE) => {
            ("look like fractions", "Multiply them by 100, or state that they are in %".to_string())
        }
        "%" => return None,
        _ if most(&|value| !range.contains(value)) => {
            ("mostly lie outside the model's data", format!("State their unit, even if it is {unit}"))
        }
        _ => return None,
    };
    Some(format!("{name} has no unit, and its values {looks}. {advice}."))
}
