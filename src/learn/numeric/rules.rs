use std::ops::RangeBounds;

use crate::learn::{Dataset, LearnError};

/// Words a learner's refusals. Holds the learner's name.
#[derive(Clone, Copy, Debug)]
pub struct Rules(pub &'static str);

impl Rules {
    /// `rule` completes "`setting` must be …".
    pub fn require(
        self,
        holds: bool,
        setting: &'static str,
        rule: &'static str,
        found: f64,
    ) -> Result<(), LearnError> {
        if holds { Ok(()) } else { Err(LearnError::Setting { learner: self.0, setting, rule, found }) }
    }

    pub fn count(
        self,
        setting: &'static str,
        found: usize,
        range: impl RangeBounds<usize>,
        rule: &'static str,
    ) -> Result<(), LearnError> {
        self.require(range.contains(&found), setting, rule, found as f64)
    }

    /// Refuses NaN too.
    pub fn number(
        self,
        setting: &'static str,
        found: f64,
        range: impl RangeBounds<f64>,
        rule: &'static str,
    ) -> Result<(), LearnError> {
        self.require(range.contains(&found), setting, rule, found)
    }

    pub fn table(self, data: &Dataset, least_rows: usize, most_inputs: usize) -> Result<(), LearnError> {
        let inputs = data.features().width();
        if inputs > most_inputs {
            return Err(
                self.failed(format!("it takes at most {most_inputs} inputs, not {inputs}: use fewer"))
            );
        }
        data.require_rows(self.0, least_rows)
    }

    pub fn failed(self, cause: impl Into<String>) -> LearnError {
        LearnError::Failed { learner: self.0, cause: cause.into() }
    }
}
