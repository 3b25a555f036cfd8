//! How well a column's header fits one of a model's inputs.

use super::Column;
use super::header::{key, split_unit, stem};
use super::vocabulary::{self, Term};
use crate::model::Input;
use crate::quantity::oxide;

/// The best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likeness {
    /// The very name of the column that a user's model was trained on.
    Identical,
    Same,
    /// A kindred test, such as a bulk density that may not be dry.
    Near,
}

/// An input, in the forms that headers are compared with.
pub(super) struct Wanted<'a> {
    input: &'a Input,
    pub term: Option<Term>,
    keys: [String; 2],
    stem: String,
    /// A built-in input is a test, so all names for that test are equal. A user's is just a column.
    is_test: bool,
}

impl<'a> Wanted<'a> {
    pub fn new(input: &'a Input) -> Self {
        Self {
            input,
            term: vocabulary::term(&split_unit(&input.label).0).or_else(|| vocabulary::term(&input.name)),
            keys: [key(&input.name), key(&input.label)],
            stem: key(stem(&input.name)),
            is_test: !input.test.is_empty() || oxide::NAMES.contains(&input.name.as_str()),
        }
    }

    pub fn likeness(&self, column: &Column) -> Option<Likeness> {
        if !self.is_test && (column.name == self.input.name || column.header == self.input.name) {
            return Some(Likeness::Identical);
        }
        match (self.term, column.term) {
            (Some(_), Some(Term::TRACE)) => None,
            // `Fe2O3*` is spelled like `Fe2O3`, but is another term.
            (Some(wanted), Some(found)) if wanted != found && found.is_chemical() => None,
            _ if self.keys.contains(&column.key) => Some(Likeness::Same),
            (Some(wanted), Some(found))
                if wanted == found || (wanted.is_density() && found == Term::DENSITY) =>
            {
                Some(if self.is_test { Likeness::Same } else { Likeness::Near })
            }
            (Some(Term::DRY_DENSITY | Term::BULK_DENSITY), Some(Term::PARTICLE_DENSITY)) => None,
            (Some(wanted), Some(found)) if wanted.is_density() && found.is_density() => Some(Likeness::Near),
            _ => (self.stem == column.key).then_some(Likeness::Near),
        }
    }
}
