//! What can be said of a batch as a whole.

use super::Outcome;
use crate::calculator::{Note, Status};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub answered: usize,
    pub refused: usize,
    /// Answers that have a measured result beside them.
    pub compared: usize,
    /// Those whose measured result lies outside the range.
    pub outside: usize,
    common: Vec<Note>,
    /// Why no range is judged against the limit.
    no_verdict: Option<String>,
}

impl Tally {
    pub fn add(&mut self, Outcome { answer, measured, .. }: &Outcome) {
        if answer.status == Status::Refused {
            self.refused += 1;
            return;
        }
        let no_verdict =
            answer.limit.as_ref().filter(|limit| limit.verdict.is_none()).map(|limit| &limit.message);
        if self.answered == 0 {
            (self.common, self.no_verdict) = (answer.notes.clone(), no_verdict.cloned());
        }
        self.common.retain(|note| answer.notes.contains(note));
        self.no_verdict.take_if(|message| Some(&*message) != no_verdict);
        self.answered += 1;
        self.compared += usize::from(measured.is_some());
        self.outside += usize::from(measured.is_some_and(|measured| measured.outside));
    }

    /// The notes that every answer has.
    pub fn common(&self) -> &[Note] {
        &self.common
    }

    /// Sentences that hold for all the answers.
    pub fn remarks(&self) -> Vec<String> {
        let Self { compared, outside, .. } = self;
        let measured = (*compared > 0).then(|| {
            let advice = if *outside > 0 { " They are the samples to retest." } else { "" };
            format!("Measured results outside their range: {outside} of {compared}.{advice}")
        });
        let notes = self.common.iter().map(|note| note.message.clone());
        measured.into_iter().chain(self.no_verdict.clone()).chain(notes).collect()
    }
}
