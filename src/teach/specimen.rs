//! The sample that a lesson is about, and the calculator's answers for samples like it.

use serde::Serialize;

use crate::calculator::{Answer, Calculator, Entry, Explain, Options, Shown};
use crate::matrix::Matrix;
use crate::model::{Evidence, Input, Model};
use crate::quantity::format::{significant, with_unit};
use crate::quantity::{Interval, unit};

/// An answer that the calculator gave.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Outcome {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
    pub evidence: Evidence,
    pub shown: Shown,
}

impl Outcome {
    fn of(answer: &Answer) -> Option<Self> {
        let (estimate, low, high) = (answer.estimate?, answer.low?, answer.high?);
        Some(Self { estimate, low, high, evidence: answer.evidence, shown: answer.shown.clone()? })
    }
}

/// An input that a figure varies, in the unit of its field.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sweep {
    pub name: String,
    pub label: String,
    pub unit: String,
    /// The sample's own.
    pub value: f64,
    pub over: Interval,
}

/// A value as the predictor sees it.
pub(super) struct Feature {
    pub label: String,
    pub unit: String,
    pub value: f64,
}

impl Feature {
    pub fn text(&self) -> String {
        with_unit(&significant(self.value, 5), &self.unit)
    }
}

pub(super) struct Specimen<'a> {
    calculator: &'a Calculator,
    entries: &'a [Entry<'a>],
    pub model: &'a Model,
    pub answer: Answer,
    pub outcome: Outcome,
    /// What the model takes, with NaN for what was not given. An oxide analysis is completed and closed.
    pub row: Vec<f64>,
}

const UNEXPLAINED: Options = Options { extrapolate: false, limit: None, explain: Explain::None };

impl<'a> Specimen<'a> {
    /// `None` if the calculator refuses the sample.
    pub fn read(calculator: &'a Calculator, entries: &'a [Entry<'a>]) -> Option<Self> {
        let (model, answer) = (calculator.model(), calculator.answer(entries, &UNEXPLAINED));
        let outcome = Outcome::of(&answer)?;
        let mut specimen = Self { calculator, entries, model, answer, outcome, row: Vec::new() };
        let inputs = &model.inputs[..model.width()];
        specimen.row = inputs.iter().map(|input| specimen.given(input).unwrap_or(f64::NAN)).collect();
        if model.preprocess.balances().is_some_and(|stage| stage.oxides) {
            for (value, (_, closed)) in specimen.row.iter_mut().zip(&specimen.answer.composition) {
                *value = *closed;
            }
        }
        Some(specimen)
    }

    /// In the model's unit.
    pub fn given(&self, input: &Input) -> Option<f64> {
        self.answer.inputs.iter().find(|reading| reading.name == input.name).map(|reading| reading.value)
    }

    pub fn explained(&self, explain: Explain) -> Answer {
        self.calculator.answer(self.entries, &Options { explain, ..UNEXPLAINED })
    }

    /// The calculator's answer for other numbers, with every check that it makes. Words stay as they were.
    pub fn outcome_at(&self, row: &[f64]) -> Option<Outcome> {
        let numbers = self.model.inputs.iter().zip(row).filter(|(_, value)| !value.is_nan());
        let numbers =
            numbers.map(|(input, &value)| Entry { unit: &input.unit, ..Entry::number(&input.name, value) });
        let words = self.model.inputs.iter().filter(|input| !input.choices.is_empty());
        let entries: Vec<Entry> = numbers.chain(words.filter_map(|input| self.entry(input))).collect();
        Outcome::of(&self.calculator.answer(&entries, &UNEXPLAINED))
    }

    pub fn features(&self) -> Vec<Feature> {
        let stage = self.model.preprocess.balances();
        let balances = stage.iter().flat_map(|stage| &stage.balances).map(|balance| (&balance.label, ""));
        let others = self.model.inputs.iter().skip(stage.map_or(0, |stage| stage.parts()));
        let names = balances.chain(others.map(|input| (&input.label, input.unit.as_str())));
        let row = Matrix::from_row(&self.row);
        let values = self.model.preprocess.features(&row);
        let feature = |((label, unit), &value): ((&String, &str), _)| Feature {
            label: label.clone(),
            unit: unit.into(),
            value,
        };
        names.zip(values.row(0)).map(feature).collect()
    }

    /// `range`, stretched to take in the sample's value of an input.
    pub fn reach(&self, index: usize, range: Interval) -> Interval {
        Interval::around([range.min, range.max, self.row[index]])
    }

    pub fn sweep(&self, index: usize, over: Interval) -> Sweep {
        let input = &self.model.inputs[index];
        Sweep {
            name: input.name.clone(),
            label: input.label.clone(),
            unit: self.field_unit(input).into(),
            value: self.in_field(input, self.row[index]),
            over: Interval::new(self.in_field(input, over.min), self.in_field(input, over.max)),
        }
    }

    /// A value in the model's unit, in that of the input's field.
    pub fn in_field(&self, input: &Input, value: f64) -> f64 {
        unit::convert(value, &input.unit, self.field_unit(input)).unwrap_or(value)
    }

    pub fn field_unit(&self, input: &'a Input) -> &'a str {
        let stated = self.entry(input).map(|entry| entry.unit);
        stated.filter(|stated| unit::convert(1.0, &input.unit, stated).is_some()).unwrap_or(&input.unit)
    }

    fn entry(&self, input: &Input) -> Option<Entry<'a>> {
        let exact = self.entries.iter().find(|entry| entry.name == input.name);
        let loose = || self.entries.iter().find(|entry| entry.name.trim().eq_ignore_ascii_case(&input.name));
        exact.or_else(loose).copied()
    }
}

/// `count` values evenly spaced over `range`, and `own` in its place among them.
pub(super) fn stops(range: Interval, count: u32, own: f64) -> Vec<f64> {
    let stop = |step| range.nearest(range.min + range.span() * f64::from(step) / f64::from(count - 1));
    let mut stops: Vec<f64> = (0..count).map(stop).collect();
    stops.insert(stops.partition_point(|&stop| stop < own), own);
    stops.dedup();
    stops
}
