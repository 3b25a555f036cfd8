//! The numbers of an answer: the estimate and its range, calibrated where a calibration holds.

use crate::matrix::Matrix;
use crate::model::{Calibration, Forward, Link, Model, Range};
use crate::quantity::Interval;

/// A range widens by this many times its width for each span that an input lies outside the data.
const WIDENING: f64 = 2.5;

pub(super) struct Estimate<'a> {
    model: &'a Model,
    /// The calibration that has adjusted it.
    pub calibration: Option<&'a Calibration>,
    /// What the model gives before any calibration.
    pub unadjusted: f64,
    /// The estimate and the ends of its range, before the link.
    score: f64,
    ends: Interval,
    widening: f64,
}

/// One for each complete row of inputs. No input is checked.
pub(super) fn of_rows<'a>(model: &'a Model, rows: &Matrix) -> Vec<Estimate<'a>> {
    let features = model.preprocess.features(rows);
    let scores = model.predictor.predict(&features);
    let ends = model.range.around(model, rows, &features, &scores);
    let plain = |(score, ends)| Estimate {
        model,
        calibration: None,
        unadjusted: model.link.output(score),
        score,
        ends,
        widening: 1.0,
    };
    let mut estimates: Vec<Estimate> = scores.into_iter().zip(ends).map(plain).collect();
    if let Some(stage) = &model.calibration {
        let errors = stage.errors.central(&features);
        for (at, _) in stage.covers(rows).into_iter().enumerate().filter(|&(_, covered)| covered) {
            let estimate = &mut estimates[at];
            let score = stage.link.score(stage.adjust(estimate.unadjusted));
            let ends = Interval::new(score + errors[at].min, score + errors[at].max);
            (estimate.calibration, estimate.score, estimate.ends) = (Some(stage), score, ends);
        }
    }
    estimates
}

impl Estimate<'_> {
    /// For a sample whose furthest input lies this share of its span outside the data.
    pub fn widened(self, excess: f64) -> Self {
        Self { widening: 1.0 + WIDENING * excess, ..self }
    }

    fn link(&self) -> Link {
        self.calibration.map_or(self.model.link, |stage| stage.link)
    }

    /// The estimate and its range in the target's unit, if they are finite.
    #[inline]
    pub fn numbers(&self) -> Option<(f64, Interval)> {
        let (link, score) = (self.link(), self.score);
        let end = |end: f64| link.output(score + self.widening * (end - score));
        let (value, range) = (link.output(score), Interval::new(end(self.ends.min), end(self.ends.max)));
        (value + range.min + range.max).is_finite().then_some((value, range))
    }

    /// That a laboratory result for this row is under `limit`, where the model knows its errors.
    pub fn chance_below(&self, row: &Matrix, limit: f64) -> Option<f64> {
        let errors = match (self.calibration, &self.model.range) {
            (Some(stage), _) => &stage.errors,
            (None, Range::Errors(errors)) => errors,
            (None, _) => return None,
        };
        let error = (self.link().score(limit) - self.score) / self.widening;
        Some(errors.chance_below(self.model.preprocess.features(row).row(0), error))
    }
}
