//! Reads a limit, which a standard may print in another unit than the model's.

use super::Calculator;
use super::answer::{Note, Severity};
use super::value::{self, Entry, Given, Reader, Value};
use crate::model::{Input, Role};
use crate::quantity::format::{measure, significant};
use crate::quantity::unit::{self, Unit, Unstated};
use crate::quantity::{Interval, Written, WrittenError};

/// A limit is within reach of a model if it is within this factor of the model's usual answers.
const REACH: f64 = 8.0;

impl Calculator {
    /// The limit in the target's unit, if one is given. The error is the refusal.
    pub fn read_limit(&self, limit: Given) -> Result<Option<f64>, Note> {
        let model = self.model();
        let possible = model.link.lowest().map(|lowest| Interval::new(lowest, f64::MAX));
        let input = Input { possible, ..Input::new("limit", "Limit", &model.target.unit, Role::Aside) };
        let entry = Entry { value: limit, ..Entry::text("limit", "") };
        match value::read(&input, &entry, &mut Vec::new())? {
            Value::Absent => Ok(None),
            Value::Measured(value) | Value::Below(Some(value)) => {
                self.other_unit(value).filter(|_| !has_unit(limit)).map_or(Ok(Some(value)), Err)
            }
            Value::Below(None) => {
                Err(Reader { input: &input, entry: &entry }.unreadable(WrittenError::NotANumber))
            }
        }
    }

    /// Every sample would clear an abrasion limit of 18,000 that was meant in mm³/5000 mm².
    fn other_unit(&self, limit: f64) -> Option<Note> {
        let reach = Interval::new(self.usual.min / REACH, self.usual.max * REACH);
        let own = Unit::find(&self.model().target.unit).filter(|_| !reach.contains(limit))?;
        let is_left_off = |unit: &Unit| unit.unstated != Unstated::Never;
        let mut others = own.relatives().filter(|other| is_left_off(own) || is_left_off(other));
        others.find_map(|other| {
            let meant = unit::convert(limit, other.symbol, own.symbol).filter(|&meant| reach.contains(meant))?;
            let message = format!(
                "Limit: {} is far from this model's answers. If it is in {}, give {}. Otherwise write its unit.",
                measure(limit, own.symbol),
                other.symbol,
                significant(meant, 4),
            );
            Some(Note::new(Severity::Refusal, "ambiguous", message).about("limit"))
        })
    }
}

fn has_unit(limit: Given) -> bool {
    let Given::Text(text) = limit else { return false };
    matches!(Written::parse(text), Ok(Written::Number(number) | Written::Below(Some(number))) if !number.unit.is_empty())
}
