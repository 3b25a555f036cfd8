use super::{Evaluation, Report, Skill, card};
use crate::validate::Scores;

/// One line of a leaderboard: a learner, or the mean.
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    pub name: &'static str,
    pub scores: &'a Scores,
    /// With the source column ignored, if there is one.
    pub random: Option<&'a Scores>,
    /// `None` for the mean.
    pub evaluation: Option<&'a Evaluation>,
}

impl Report {
    /// The learners, the best first, and then the mean.
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        let learners = self.learners.iter().map(|one| Line {
            name: one.learner,
            scores: &one.scores,
            random: one.on_random_splits.as_ref(),
            evaluation: Some(one),
        });
        let random = self.baseline_on_random_splits.as_ref();
        learners.chain([Line { name: "mean", scores: &self.baseline, random, evaluation: None }])
    }
}

impl Line<'_> {
    /// Empty for the mean itself.
    pub fn beats_mean(&self) -> &'static str {
        self.evaluation.map_or("", |one| match one.skill {
            Skill::Better => "yes",
            Skill::Unproven => "unproven",
            Skill::NoBetter => "no",
        })
    }

    /// The interval of R², in words. Empty for the mean.
    pub fn r2_span(&self) -> String {
        self.evaluation.and_then(|one| one.r2_interval).map(card::r2_span).unwrap_or_default()
    }
}
