//! A preset's studies as one list of trials, and their learners as one ranking.

use super::{
    Choices, Columns, Evaluation, Outcome, Preset, Report, Settings, Skill, Study, TrainError, Trained,
};
use crate::learn::{LearnError, Watch};
use crate::table::Table;
use crate::validate::run_jobs;

/// As with a [`Study`], the same arguments always make the same contest, so workers can share out its trials.
pub struct Contest {
    studies: Vec<(Option<&'static str>, Study)>,
    left_out: Vec<String>,
}

pub struct Standings {
    /// One for each study that could be scored, the best first.
    pub reports: Vec<Report>,
    /// Sentences on what was not run, or failed.
    pub left_out: Vec<String>,
    /// For each report, its study and that study's outcomes.
    origins: Vec<(Study, Vec<Outcome>)>,
}

/// One line of the ranking.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub report: &'a Report,
    pub evaluation: &'a Evaluation,
    pub(super) study: &'a Study,
    outcomes: &'a [Outcome],
}

impl Contest {
    /// `columns` are those of `table`, perhaps [with oxides](Columns::with_oxides).
    pub fn new(
        table: &Table,
        columns: &Columns,
        settings: &Settings,
        preset: Preset,
    ) -> Result<Self, TrainError> {
        let (mut studies, mut left_out, mut first_error) = (Vec::new(), Vec::new(), None);
        for plan in preset.plans(table, columns, settings, &mut left_out)? {
            match Study::new(columns, &plan.settings, &plan.recipes) {
                Ok(study) => studies.push((plan.name, study)),
                Err(error) => {
                    left_out.push(unscored(plan.name.unwrap_or_default(), &error.to_string()));
                    first_error.get_or_insert(error);
                }
            }
        }
        first_error.filter(|_| studies.is_empty()).map_or(Ok(Self { studies, left_out }), Err)
    }

    pub fn trials(&self) -> usize {
        self.studies.iter().map(|(_, study)| study.trials()).sum()
    }

    /// See [`Study::run`].
    pub fn run(&self, mut trial: usize, watch: &dyn Watch) -> Result<Outcome, LearnError> {
        for (_, study) in &self.studies {
            match trial.checked_sub(study.trials()) {
                None => return study.run(trial, watch),
                Some(later) => trial = later,
            }
        }
        Ok(Outcome::Failed("there is no such trial".into()))
    }

    pub fn run_all(&self, watch: &dyn Watch) -> Result<Vec<Outcome>, LearnError> {
        run_jobs(self.trials(), watch, |trial, watch| self.run(trial, watch))
    }

    /// `outcomes` are those of every trial, in order.
    pub fn standings(&self, mut outcomes: &[Outcome]) -> Result<Standings, TrainError> {
        let (mut scored, mut left_out, mut first_error) = (Vec::new(), self.left_out.clone(), None);
        for (name, study) in &self.studies {
            let own = outcomes.split_off(..study.trials()).ok_or(TrainError::Outcomes)?;
            match study.report(own) {
                Ok(mut report) => {
                    report.learners.iter_mut().for_each(|one| one.learner = name.unwrap_or(one.learner));
                    left_out.extend(
                        report.failures.iter().map(|failure| unscored(failure.learner, &failure.message)),
                    );
                    scored.push((report, (study.clone(), own.to_vec())));
                }
                Err(error) => {
                    left_out.push(unscored(name.unwrap_or_default(), &error.to_string()));
                    first_error.get_or_insert(error);
                }
            }
        }
        // Studies may have different rows, so only a score relative to each one's own spread can rank them.
        let r2 = |report: &Report| report.learners[0].scores.pooled.r2.unwrap_or(f64::MIN);
        scored.sort_by(|a, b| r2(&b.0).total_cmp(&r2(&a.0)));
        let (reports, origins): (Vec<_>, _) = scored.into_iter().unzip();
        first_error.filter(|_| reports.is_empty()).map_or(Ok(Standings { reports, left_out, origins }), Err)
    }
}

fn unscored(learner: &str, cause: &str) -> String {
    format!("{learner} is not scored: {}.", cause.trim_end_matches('.'))
}

impl Standings {
    /// The best first.
    pub fn entries(&self) -> Vec<Entry<'_>> {
        let studies = self.reports.iter().zip(&self.origins);
        let entries = studies.flat_map(|(report, (study, outcomes))| {
            report.learners.iter().map(move |evaluation| Entry { report, evaluation, study, outcomes })
        });
        entries.collect()
    }

    /// Changes what models made from now on say about themselves. No score depends on it.
    pub fn relabel(&mut self, choices: &Choices) {
        for (study, _) in &mut self.origins {
            (study.settings.title, study.settings.better) = (choices.title(), choices.better);
        }
    }

    /// The place of the best entry that may be a calculator, or else of the best that may be saved at all.
    pub fn favourite(&self) -> usize {
        let entries = self.entries();
        let offered = entries.iter().position(|entry| entry.withheld().is_none());
        offered.or_else(|| entries.iter().position(|entry| !entry.holds_rows())).unwrap_or(0)
    }
}

impl Entry<'_> {
    /// Why it is not offered as a calculator.
    pub fn withheld(&self) -> Option<&'static str> {
        if self.evaluation.skill == Skill::NoBetter {
            return Some(
                "A model that is no better than the mean is not offered as a calculator. More samples, more sources or other tests may help.",
            );
        }
        self.holds_rows().then_some("An SVR model is made of your rows, so anyone with its file could read them. Choose another learner.")
    }

    fn holds_rows(&self) -> bool {
        self.study.settings.allow_saving(&self.evaluation.recipe).is_err()
    }

    /// Fits it to every row.
    pub fn model(&self, watch: &dyn Watch) -> Result<Trained, TrainError> {
        self.study.model(self.evaluation.index, self.outcomes, watch)
    }
}
