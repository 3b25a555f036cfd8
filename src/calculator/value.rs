//! Reads one value for one input: as its author meant it, or not at all.

use super::answer::{Note, Severity};
use crate::model::Input;
use crate::quantity::format::{list, measure, quoted, significant, with_unit};
use crate::quantity::unit::{self, Unit, Unstated};
use crate::quantity::{DecimalMark, Interval, Number, Written, WrittenError};

/// A named value, with whatever its column or field says about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entry<'a> {
    pub name: &'a str,
    pub value: Given<'a>,
    /// The unit of a value that carries none itself. Empty stands for the model's unit, unstated.
    pub unit: &'a str,
    pub mark: Option<DecimalMark>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Given<'a> {
    Number(f64),
    Text(&'a str),
}

impl<'a> Entry<'a> {
    pub fn text(name: &'a str, text: &'a str) -> Self {
        Self { name, value: Given::Text(text), unit: "", mark: None }
    }

    pub fn number(name: &'a str, number: f64) -> Self {
        Self { name, value: Given::Number(number), unit: "", mark: None }
    }

    pub(super) fn quoted(&self) -> String {
        match self.value {
            Given::Text(text) => quoted(text),
            Given::Number(number) => significant(number, 8),
        }
    }
}

/// In the input's unit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Absent,
    Measured(f64),
    /// Below the detection limit, where that is stated.
    Below(Option<f64>),
}

impl Value {
    /// NaN unless it was measured.
    pub(super) fn number(self) -> f64 {
        match self {
            Self::Measured(value) => value,
            _ => f64::NAN,
        }
    }
}

/// `1.09 to 3.07 g/cm³`: an interval of the input's unit, shown in `shown_in` if that is a unit.
pub(super) fn span_text(input: &Input, interval: Interval, shown_in: &str) -> String {
    let shown_in = if unit::convert(1.0, &input.unit, shown_in).is_some() { shown_in } else { &input.unit };
    let end = |value: f64| significant(unit::convert(value, &input.unit, shown_in).unwrap_or(value), 4);
    with_unit(&format!("{} to {}", end(interval.min), end(interval.max)), shown_in)
}

/// A note on how the value was understood goes to `notes`. The error is the refusal.
pub fn read(input: &Input, entry: &Entry, notes: &mut Vec<Note>) -> Result<Value, Note> {
    let reader = Reader { input, entry };
    let written = match entry.value {
        Given::Text(text) => Written::parse(text),
        Given::Number(value) if value.is_finite() => {
            Ok(Written::Number(Number { value, as_thousands: None, mark: None, unit: String::new() }))
        }
        Given::Number(_) => Err(WrittenError::NotFinite),
    };
    Ok(match written.map_err(|error| reader.unreadable(error))? {
        Written::NotMeasured => Value::Absent,
        Written::Number(number) => Value::Measured(reader.number(&number, notes)?),
        Written::Below(limit) => Value::Below(limit.map(|limit| reader.number(&limit, notes)).transpose()?),
    })
}

pub(super) struct Reader<'a> {
    pub input: &'a Input,
    pub entry: &'a Entry<'a>,
}

/// A number with the unit that it is taken in, and its value in the input's unit.
#[derive(Clone, Copy)]
struct Taken<'a> {
    number: f64,
    unit: &'a str,
    value: f64,
}

impl Reader<'_> {
    pub fn unreadable(&self, error: WrittenError) -> Note {
        let code = match error {
            WrittenError::NotANumber | WrittenError::NotFinite => "not-a-number",
            WrittenError::Several | WrittenError::Bound => "not-one-value",
            WrittenError::Category => "category",
        };
        self.refuse(code, &format!("{error}."))
    }

    fn refuse(&self, code: &str, cause: &str) -> Note {
        let mut message = format!("{}: {} {cause}", self.input.label, self.entry.quoted());
        if let Some(range) = self.input.range {
            message += &format!(" The valid range is {}.", span_text(self.input, range, self.entry.unit));
        }
        Note::new(Severity::Refusal, code, message).about(&self.input.name)
    }

    fn number(&self, number: &Number, notes: &mut Vec<Note>) -> Result<f64, Note> {
        let stated = if number.unit.is_empty() { self.entry.unit } else { &number.unit };
        let taken = match (self.entry.mark, number.as_thousands) {
            (None, Some(thousands)) => self.choose(self.take(number.value, stated)?, thousands, stated)?,
            (mark, _) => self.take(mark.map_or(number.value, |mark| number.settled(mark)), stated)?,
        };
        if !self.is_possible(taken.value) {
            let ppm = self.input.unit == "wt %" && taken.value > 100.0;
            let hint = match (self.entry.mark, number.as_thousands) {
                _ if ppm => " If it is in ppm, write the unit after it.",
                (Some(DecimalMark::Comma), Some(_)) => " Its column has decimal commas.",
                (Some(DecimalMark::Point), Some(_)) => " Its column has decimal points.",
                _ => "",
            };
            return Err(self.refuse("impossible", &format!("is not physically possible.{hint}")));
        }
        // A unit that the field or the column states needs no note on every value.
        let converted = taken.value != taken.number && taken.unit != self.entry.unit;
        if converted || (taken.number != number.value && self.entry.mark.is_none()) {
            let mut message = format!("{}: read as {}", self.input.label, measure(taken.number, taken.unit));
            if taken.value != taken.number {
                message += &format!(", which is {}", measure(taken.value, &self.input.unit));
            }
            notes.push(Note::new(Severity::Info, "read-as", message + ".").about(&self.input.name));
        }
        Ok(taken.value)
    }

    /// Takes a number in its stated unit. With none stated, and only where the model's own unit is
    /// impossible, it takes the unit that is a thousand times smaller.
    fn take<'a>(&'a self, number: f64, stated: &'a str) -> Result<Taken<'a>, Note> {
        let in_unit = |unit: &'a str| {
            unit::convert(number, unit, &self.input.unit).map(|value| Taken { number, unit, value })
        };
        if !stated.is_empty() {
            return in_unit(stated).ok_or_else(|| self.wrong_unit());
        }
        let plain = Taken { number, unit: &self.input.unit, value: number };
        if self.is_possible(number) {
            return Ok(plain);
        }
        let mut evident = self.relatives(Unstated::Evident).filter_map(in_unit);
        Ok(evident.find(|taken| self.is_possible(taken.value)).unwrap_or(plain))
    }

    /// Decides whether the mark in `1,020` is decimal or separates thousands.
    fn choose<'a>(&'a self, decimal: Taken<'a>, thousands: f64, stated: &'a str) -> Result<Taken<'a>, Note> {
        let whole = self.take(thousands, stated)?;
        let fits = |value: f64| self.input.range.is_some_and(|range| range.contains(value));
        let fits_as = |unit: &&str| unit::convert(thousands, unit, &self.input.unit).is_some_and(fits);
        let rival = self.relatives(Unstated::Doubtful).find(fits_as).filter(|_| stated.is_empty());
        let agree = (whole.value - decimal.value).abs() <= 1e-9 * decimal.value.abs();
        match (rival, fits(decimal.value), fits(whole.value)) {
            (None, ..) if agree || !self.is_possible(whole.value) => Ok(decimal),
            (None, true, false) => Ok(decimal),
            (None, false, true) => Ok(whole),
            _ => {
                let cause = format!(
                    "could be {} or {}. Write it with its unit, and with no mark between thousands.",
                    measure(decimal.number, decimal.unit),
                    measure(thousands, rival.unwrap_or(whole.unit)),
                );
                Err(self.refuse("ambiguous", &cause))
            }
        }
    }

    fn wrong_unit(&self) -> Note {
        let units: Vec<&str> = match Unit::find(&self.input.unit) {
            Some(own) => own.relatives().map(|unit| unit.symbol).collect(),
            None if self.input.unit.is_empty() => vec!["a plain number"],
            None => vec![&self.input.unit],
        };
        self.refuse("wrong-unit", &format!("is not in a unit of this input. Use {}.", list(&units, "or")))
    }

    fn relatives<'a>(&self, unstated: Unstated) -> impl Iterator<Item = &'a str> + use<'a> {
        let units = Unit::find(&self.input.unit).into_iter().flat_map(Unit::relatives);
        units.filter(move |unit| unit.unstated == unstated).map(|unit| unit.symbol)
    }

    fn is_possible(&self, value: f64) -> bool {
        value.is_finite() && self.input.possible.is_none_or(|possible| possible.contains(value))
    }
}
