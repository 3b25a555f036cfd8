//! The default learner.

use serde::{Deserialize, Serialize};

use super::Learner;
use crate::learn::numeric::Rules;
use crate::learn::{
    Boosting, CatBoost, Dataset, Fit, Fitted, GaussianProcess, LearnError, LeastSquares, Mars, Watch,
};
use crate::model::predictor::blend::{Blend, Part};
use crate::model::{Link, Predictor, Scale};
use crate::quantity::Interval;
use crate::validate::describe::skewness;
use crate::validate::{Blending, Candidate, Oversampled, Smote};

/// Up to this many rows, overfitting is the greater danger, and restrained versions of the learners take the lead.
const SHORT_TABLE: usize = 300;
/// Below about this many rows, errors cannot expose a part that has gone wrong. The prior then leans towards
/// CatBoost, which never strays from the targets: at 20 rows it has almost half the weight.
const SCARCE_ROWS: f64 = 56.0;
/// A positive target with more skewness than this is also learned as its logarithm.
const SKEWED: f64 = 0.5;
/// No part may answer further than this share of the targets' span outside it.
const OVERSHOOT: f64 = 0.5;

/// A blend of Gaussian processes, boosted trees, a straight line and MARS. See [`Blending`].
///
/// They fail in different ways, so on a short table their plain average already beats any one of them, and the
/// errors move the weights far only on strong evidence. SVR is left out because it would store training rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Auto {
    /// Inner folds, 2 to 20. Default 3.
    pub folds: usize,
    /// See [`Blending::caution`]: 0 to 1,000,000. Default 100.
    pub caution: f64,
}

impl Default for Auto {
    fn default() -> Self {
        Self { folds: 3, caution: 100.0 }
    }
}

impl Auto {
    pub(super) fn blending(
        &self,
        data: &Dataset,
        smote: Option<Smote>,
    ) -> Result<Blending<Member>, LearnError> {
        let rules = Rules("auto");
        rules.count("folds", self.folds, 2..=20, "from 2 to 20")?;
        rules.number("caution", self.caution, 0.0..=1e6, "from 0 to 1,000,000")?;
        data.require_rows(rules.0, 4)?;
        let candidate = |(name, prior, scale, learner): (&str, f64, Scale, Learner)| Candidate {
            name: name.into(),
            prior,
            learner: Member { scale, learner: Oversampled { smote, learner } },
        };
        let candidates = members(data).into_iter().map(candidate).collect();
        Ok(Blending { candidates, folds: self.folds, caution: self.caution })
    }
}

impl Fit for Auto {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.blending(data, None)?.fit(data, seed, watch)
    }
}

/// Each with its name, its prior weight and the scale on which it learns the target.
fn members(data: &Dataset) -> Vec<(&'static str, f64, Scale, Learner)> {
    let gp = GaussianProcess::default();
    // Cutting the search short leaves the length scales near their prior.
    let restrained_gp = GaussianProcess { iterations: 8, ..gp.clone() };
    let catboost =
        |trees, learning_rate| Learner::Catboost(CatBoost { trees, learning_rate, ..CatBoost::default() });
    let boosting = |trees, depth, learning_rate| {
        Learner::Boosting(Boosting { trees, depth, learning_rate, subsample: 0.5, min_leaf_rows: 3 })
    };
    let (linear, mars) = (Learner::Polynomial(LeastSquares::default()), Learner::Mars(Mars::default()));
    let members = if data.rows() <= SHORT_TABLE {
        let scarcity = SCARCE_ROWS / data.rows() as f64;
        vec![
            ("gp", 1.0, Learner::Gp(gp)),
            ("restrained gp", 2.5, Learner::Gp(restrained_gp.clone())),
            ("catboost", 1.0 + scarcity * scarcity, catboost(500, None)),
            ("restrained catboost", 2.5, catboost(200, Some(0.04))),
            ("boosting", 2.0, boosting(200, 3, 0.04)),
            ("linear", 1.5, linear),
            ("mars", 0.7, mars),
        ]
    } else {
        vec![
            ("gp", 3.5, Learner::Gp(gp)),
            ("catboost", 5.0, catboost(1000, None)),
            ("boosting", 2.0, boosting(600, 4, 0.05)),
            ("linear", 0.5, linear),
            ("mars", 0.5, mars),
        ]
    };
    let mut members: Vec<_> =
        members.into_iter().map(|(name, prior, learner)| (name, prior, Scale::Linear, learner)).collect();
    let targets = data.targets();
    if targets.iter().all(|&target| target > 0.0)
        && skewness(targets).is_some_and(|skewness| skewness > SKEWED)
    {
        members.push(("gp of the logarithm", 1.0, Scale::Log, Learner::Gp(restrained_gp)));
    }
    members
}

/// A learner on its own scale, held near the targets that it has seen.
#[derive(Clone, Debug)]
pub(super) struct Member {
    scale: Scale,
    learner: Oversampled<Learner>,
}

impl Fit for Member {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        let link = Link { scale: self.scale, floor: None };
        let scores = data.targets().iter().map(|&target| link.score(target)).collect();
        let predictor =
            self.learner.fit(&Dataset::new(data.features().clone(), scores)?, seed, watch)?.predictor;
        let seen = Interval::around(data.targets().iter().copied());
        let bounds = Interval::new(seen.min - OVERSHOOT * seen.span(), seen.max + OVERSHOOT * seen.span());
        let part = Part { scale: self.scale, bounds: Some(bounds), ..Part::whole(predictor) };
        Ok(Predictor::Blend(Blend { offset: 0.0, parts: vec![part] }).into())
    }
}
