//! The values in a column: one at a time for a calculator, or all at once for training.

use super::Table;
use super::grid::is_measure;
use super::header;
use super::report::counted;
use super::vocabulary::Term;
use crate::calculator::{Entry, Given};
use crate::quantity::composition::NON_DETECT_SHARE;
use crate::quantity::format::{list, quoted, significant};
use crate::quantity::oxide::DETECTION_LIMIT;
use crate::quantity::unit::convert;
use crate::quantity::{Interval, Number, Written, WrittenError};

/// A whole column in one unit.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Numbers {
    /// One for each row. NaN for a gap and for a cell that cannot be read.
    pub values: Vec<f64>,
    /// Empty if nothing states or shows one.
    pub unit: String,
    pub unreadable: Vec<Unreadable>,
    /// Sentences on what was converted or replaced.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub row: usize,
    /// A sentence that names the cell, its text and the cause.
    pub message: String,
}

/// Two units a thousandfold apart, between which the size of a number decides.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Scales {
    pub units: [&'static str; 2],
    /// What any stone or concrete measures, in the first unit.
    sizes: Interval,
}

impl Scales {
    pub fn of(term: Term) -> Option<Self> {
        match term {
            _ if term.is_density() => {
                Some(Self { units: ["g/cm³", "kg/m³"], sizes: Interval::new(0.2, 6.0) })
            }
            Term::VP => Some(Self { units: ["km/s", "m/s"], sizes: Interval::new(0.2, 10.0) }),
            _ => None,
        }
    }

    fn unit_of(self, value: f64) -> Option<&'static str> {
        let fits =
            |&unit: &&str| convert(value, unit, self.units[0]).is_some_and(|size| self.sizes.contains(size));
        self.units.into_iter().find(fits)
    }
}

/// A cell's number, in the unit that it was written in.
struct Read {
    value: f64,
    unit: String,
    below_detection: bool,
}

impl Read {
    fn converted(&self, unit: &str) -> Result<f64, String> {
        match self.unit.as_str() {
            own if own.is_empty() || unit.is_empty() => Ok(self.value),
            own => convert(self.value, own, unit)
                .ok_or_else(|| format!("is in {own}, which does not convert to {unit}")),
        }
    }
}

impl Table {
    /// A cell for a calculator, with all that its row and column say about it.
    pub fn entry<'a>(&'a self, row: usize, column: usize, name: &'a str) -> Entry<'a> {
        let (cell, about) = (self.cell(row, column), &self.columns[column]);
        let beside = about.unit_column.map(|units| self.cell(row, units)).filter(|unit| !unit.is_empty());
        let unit = beside.map_or(about.unit.as_str(), |unit| header::unit(unit.text).unwrap_or(unit.text));
        Entry { name, value: Given::Text(cell.text), unit, mark: cell.mark(about.mark) }
    }

    /// The value and unit of a density or a velocity whose unit only its size shows.
    pub(super) fn by_size(&self, row: usize, column: usize) -> Option<(f64, &'static str)> {
        let scales = Scales::of(self.columns[column].term?)?;
        let entry = Some(self.entry(row, column, "")).filter(|entry| entry.unit.is_empty())?;
        let Ok(Written::Number(number)) = self.cell(row, column).written() else { return None };
        let value = number.resolved(entry.mark).unwrap_or(number.value);
        Some((value, scales.unit_of(value).filter(|_| number.unit.is_empty())?))
    }

    /// The error completes a sentence that begins with the cell's text.
    fn read_cell(&self, row: usize, column: usize) -> Result<Option<Read>, String> {
        if let Some((value, unit)) = self.by_size(row, column) {
            return Ok(Some(Read { value, unit: unit.into(), below_detection: false }));
        }
        let entry = self.entry(row, column, "");
        let read = |number: Number, below_detection: bool| {
            let value = number.resolved(entry.mark).ok_or_else(|| {
                let [decimal, whole] = [Some(number.value), number.as_thousands]
                    .map(|value| significant(value.unwrap_or(0.0), 7));
                format!("could be {decimal} or {whole}. State the decimal mark")
            })?;
            let unit = match number.unit.as_str() {
                "" => entry.unit,
                own if is_measure(&number) => header::unit(own).unwrap_or(own),
                own if header::key(&self.columns[column].header).ends_with(&header::key(own)) => entry.unit,
                _ => return Err(WrittenError::NotANumber.to_string()),
            };
            let value = if below_detection { NON_DETECT_SHARE * value } else { value };
            Ok(Some(Read { value, unit: unit.into(), below_detection }))
        };
        let is_chemical = || self.columns[column].term.is_some_and(Term::is_chemical);
        match self.cell(row, column).written().map_err(|error| error.to_string())? {
            Written::Number(number) => read(number, false),
            Written::Below(Some(limit)) if is_chemical() => read(limit, true),
            Written::Below(Some(_)) => Err(WrittenError::Bound.to_string()),
            Written::Below(None) if is_chemical() => {
                let unit = if entry.unit.is_empty() { "" } else { "%" };
                Ok(Some(Read {
                    value: NON_DETECT_SHARE * DETECTION_LIMIT,
                    unit: unit.into(),
                    below_detection: true,
                }))
            }
            Written::Below(None) | Written::NotMeasured => Ok(None),
        }
    }

    /// What stands in for an oxide below detection, with its unit.
    pub(super) fn non_detect(&self, row: usize, column: usize) -> Option<(f64, String)> {
        self.columns[column].term.filter(|term| term.is_chemical())?;
        let read = self.read_cell(row, column).ok()??;
        read.below_detection.then_some((read.value, read.unit))
    }

    /// One cell in `unit`, or None for a gap. The error is a sentence that names the cell.
    pub fn number_in(&self, row: usize, column: usize, unit: &str) -> Result<Option<f64>, String> {
        let value =
            self.read_cell(row, column).and_then(|read| read.map(|read| read.converted(unit)).transpose());
        value.map_err(|cause| self.complaint(row, column, &cause))
    }

    fn complaint(&self, row: usize, column: usize, cause: &str) -> String {
        format!("{}: {} {cause}.", self.place(row, column), quoted(self.cell(row, column).text))
    }

    /// In words, the units that a column's values are taken in, where `default` is the input's own.
    pub fn understood_unit(&self, column: usize, default: &str) -> String {
        let reads: Vec<Read> =
            (0..self.height()).filter_map(|row| self.read_cell(row, column).ok()?).collect();
        let units = tally(reads.iter().map(|read| if read.unit.is_empty() { default } else { &read.unit }));
        let why = match self.columns[column].unit_column {
            Some(units) => format!(", as {} says", quoted(self.columns[units].title())),
            None if (0..self.height()).any(|row| self.by_size(row, column).is_some()) => {
                ", judged by size".into()
            }
            None => String::new(),
        };
        let stated = self.columns[column].unit.as_str();
        match units[..] {
            [] if !stated.is_empty() => format!("in {stated}"),
            [] | [("", _)] => String::new(),
            [(unit, _)] if reads.iter().all(|read| read.unit.is_empty()) => format!("taken as {unit}"),
            [(unit, _)] => format!("in {unit}{why}"),
            _ => {
                let part = |&(unit, count): &(&str, usize)| format!("{count} in {unit}");
                format!("mixed units: {}{why}", list(&Vec::from_iter(units.iter().map(part)), "and"))
            }
        }
    }

    /// The column in its header's unit or, failing that, in the unit that most of its cells have.
    pub fn numbers(&self, column: usize) -> Numbers {
        let about = &self.columns[column];
        let cells: Vec<_> = (0..self.height()).map(|row| self.read_cell(row, column)).collect();
        let reads = || cells.iter().flatten().flatten();
        let units = tally(reads().map(|read| read.unit.as_str()));
        let usual = units.iter().rev().filter(|(unit, _)| !unit.is_empty()).max_by_key(|(_, count)| count);
        let scales = about.term.and_then(Scales::of);
        let unit = match (about.unit.as_str(), usual) {
            // A few numbers of a stone's size, among many that are not, show no unit.
            ("", Some(&(unit, count))) if scales.is_none() || 3 * count > reads().count() => unit,
            (stated, _) => stated,
        };
        let scale_of = |value: f64| {
            scales
                .filter(|scales| scales.units.iter().any(|own| convert(1.0, own, unit) == Some(1.0)))?
                .unit_of(value)
        };
        let is_usual = |value: f64| scale_of(value).is_some_and(|own| convert(1.0, own, unit) == Some(1.0));
        let is_of_stone = reads().any(|read| is_usual(read.value));

        let mut numbers = Numbers { unit: unit.into(), ..Numbers::default() };
        let in_unit = |read: &Read| match read.unit.as_str() {
            own if own == unit && is_of_stone && !is_usual(read.value) => match scale_of(read.value) {
                Some(other) => Err(format!("is not in {unit}, but may be in {other}")),
                None => Ok(read.value),
            },
            own if own == unit || unit.is_empty() => Ok(read.value),
            "" if units.len() > 2 => Err("has no unit, in a column that mixes several".to_string()),
            "" => Ok(read.value),
            _ => read.converted(unit),
        };
        for (row, cell) in cells.iter().enumerate() {
            let value = match (cell, self.misaligned(row)) {
                (_, Some(fault)) => Err(format!("may belong to another column: {fault}")),
                (Ok(read), None) => read.as_ref().map_or(Ok(f64::NAN), in_unit),
                (Err(cause), None) => Err(cause.clone()),
            };
            numbers.values.push(*value.as_ref().unwrap_or(&f64::NAN));
            if let Err(cause) = value {
                let message = self.complaint(row, column, &cause);
                numbers.unreadable.push(Unreadable { row, message });
            }
        }

        let name = quoted(&about.name);
        for &(other, count) in &units {
            if !unit.is_empty() && convert(1.0, other, unit).is_some_and(|factor| factor != 1.0) {
                numbers
                    .notes
                    .push(format!("{name}: {} in {other} converted to {unit}.", counted(count, "value")));
            }
        }
        let below = reads().filter(|read| read.below_detection).count();
        if below > 0 {
            let values = counted(below, "value");
            numbers.notes.push(format!("{name}: {values} below detection taken as 0.65 × the limit."));
        }
        numbers
    }
}

/// Each different text with its count, in order of appearance. Past a few dozen, new ones are not counted.
fn tally<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<(&'a str, usize)> {
    const MAX_KINDS: usize = 40;
    let mut counts: Vec<(&str, usize)> = Vec::new();
    for text in texts {
        match counts.iter().position(|&(own, _)| own == text) {
            Some(at) => counts[at].1 += 1,
            None if counts.len() < MAX_KINDS => counts.push((text, 1)),
            None => {}
        }
    }
    counts
}
