//! Matches a caller's entries to a model's inputs.

use super::answer::{Note, Severity};
use super::builtin;
use super::value::{self, Entry, Given, Reader, Value};
use crate::model::{Input, Model};
use crate::quantity::format::{list, quoted};
use crate::quantity::{Written, WrittenError};

/// What was given for each of the model's inputs.
pub(super) struct Sample<'a> {
    pub values: Vec<Value>,
    /// The entry behind each value, whether or not it could be read.
    pub entries: Vec<Option<&'a Entry<'a>>>,
}

impl<'a> Sample<'a> {
    pub fn read(model: &Model, entries: &'a [Entry<'a>], notes: &mut Vec<Note>) -> Self {
        let count = model.inputs.len();
        let mut sample = Self { values: vec![Value::Absent; count], entries: vec![None; count] };
        for entry in entries.iter().filter(|entry| !is_blank(entry)) {
            match position(model, entry.name) {
                None => notes.push(unknown(model, entry.name)),
                Some(index) if sample.entries[index].is_some() => {
                    let input = &model.inputs[index];
                    let message = format!("{} is given twice. Give it once.", input.label);
                    notes.push(Note::new(Severity::Refusal, "given-twice", message).about(&input.name));
                }
                Some(index) => sample.entries[index] = Some(entry),
            }
        }
        let takes_non_detects = |index: usize| {
            model.preprocess.analysis().is_some_and(|stage| index < stage.parts() || index >= model.width())
        };
        for (index, input) in model.inputs.iter().enumerate() {
            if !input.choices.is_empty() {
                notes.extend(check_choice(input, sample.entries[index]));
                continue;
            }
            let Some(entry) = sample.entries[index] else { continue };
            match value::read(input, entry, notes) {
                Ok(Value::Below(Some(_))) if !takes_non_detects(index) => {
                    notes.push(Reader { input, entry }.unreadable(WrittenError::Bound));
                }
                Ok(Value::Below(None)) if !takes_non_detects(index) => {
                    let message = format!("{}: {} is taken as not measured.", input.label, entry.quoted());
                    notes.push(Note::new(Severity::Info, "read-as", message).about(&input.name));
                    sample.entries[index] = None;
                }
                Ok(value) => sample.values[index] = value,
                Err(refusal) => notes.push(refusal),
            }
        }
        sample
    }

    /// The unit that the caller's field or column states for an input.
    pub fn unit(&self, index: usize) -> &str {
        self.entries[index].map_or("", |entry| entry.unit)
    }
}

pub(super) fn missing(input: &Input) -> Note {
    Note::new(Severity::Refusal, "missing-input", format!("{} is needed.", input.label)).about(&input.name)
}

fn is_blank(entry: &Entry) -> bool {
    matches!(entry.value, Given::Text(text) if Written::parse(text) == Ok(Written::NotMeasured))
}

fn position(model: &Model, name: &str) -> Option<usize> {
    let find = |fits: &dyn Fn(&Input) -> bool| model.inputs.iter().position(fits);
    let is_named = |own: &str| own.eq_ignore_ascii_case(name.trim());
    let is_labelled = |input: &Input| is_named(&input.label);
    find(&|input| input.name == name)
        .or_else(|| find(&|input| is_named(&input.name)))
        .or_else(|| find(&is_labelled).filter(|&first| !model.inputs[first + 1..].iter().any(is_labelled)))
}

/// Another calculator's input is left aside. Any other name may be a slip, and ignoring it would mislead.
fn unknown(model: &Model, name: &str) -> Note {
    if builtin::all().any(|other| position(other.model(), name).is_some()) {
        let message = format!("{} is not used by this model.", quoted(name));
        return Note::new(Severity::Info, "unused-input", message).about(name);
    }
    let names: Vec<&str> = model.inputs.iter().map(|input| input.name.as_str()).collect();
    let message =
        format!("{} is not an input of this model. It takes {}.", quoted(name), list(&names, "and"));
    Note::new(Severity::Refusal, "unknown-input", message).about(name)
}

fn check_choice(input: &Input, entry: Option<&Entry>) -> Option<Note> {
    let covered: Vec<&str> =
        input.choices.iter().filter(|choice| choice.covered).map(|choice| choice.name.as_str()).collect();
    let note = match entry {
        None if input.choices[0].covered => {
            let message = format!("{} was not given, and is taken as {}.", input.label, covered[0]);
            Note::new(Severity::Info, "assumed", message)
        }
        None => missing(input),
        Some(Entry { value: Given::Text(text), .. })
            if covered.iter().any(|name| name.eq_ignore_ascii_case(text.trim())) =>
        {
            return None;
        }
        Some(entry) => {
            let (label, only) = (&input.label, list(&covered, "or"));
            let message =
                format!("{label}: {} is outside this model, which is for {only} only.", entry.quoted());
            Note::new(Severity::Refusal, "not-covered", message)
        }
    };
    Some(note.about(&input.name))
}
