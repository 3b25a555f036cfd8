//! How an answer is put, and what it may say about a limit. The evidence grade decides both.

use super::answer::{LimitCheck, Shown, Verdict};
use crate::model::{Better, Evidence, Model};
use crate::quantity::Interval;
use crate::quantity::format::{decimals_for, fixed, measure};

pub(super) fn shown(model: &Model, evidence: Evidence, estimate: f64, range: Interval) -> Shown {
    let range_is = match evidence {
        _ if model.beside.doubt.is_some() => Some("no better than a guess"),
        Evidence::Illustrative => Some("typical for such rock"),
        _ => None,
    };
    // Digits finer than the range can tell apart would only look precise.
    let decimals = decimals_for(range.span() / 3.0, if range_is.is_some() { 1 } else { 2 });
    let [estimate, low, high] = [estimate, range.min, range.max].map(|value| fixed(value, decimals));
    let (headline, detail) = match range_is {
        Some(range_is) => (format!("{low} to {high}"), format!("{range_is}, centred near {estimate}")),
        None => (estimate.clone(), format!("90 % range {low} to {high}")),
    };
    Shown { headline, detail, estimate, low, high }
}

/// `evidence` is the grade of this answer. `chance_below` is that of a laboratory result under the limit, where the model knows its errors.
pub(super) fn against(
    model: &Model,
    evidence: Evidence,
    limit: f64,
    range: Interval,
    chance_below: Option<f64>,
    extrapolated: bool,
) -> LimitCheck {
    let drawn_only = |message: String| LimitCheck { value: limit, verdict: None, chance: None, message };
    let unit = &model.target.unit;
    if let Some(ceiling) = model.limits.ceiling.filter(|&ceiling| limit > ceiling) {
        let ceiling = measure(ceiling, unit);
        return drawn_only(format!(
            "This model cannot assess a limit above {ceiling}: no sample behind it was that high."
        ));
    }
    let better = match (evidence, model.target.better) {
        (Evidence::Illustrative, _) if model.evidence != evidence => {
            return drawn_only(
                "Away from its measured samples, the model cannot say whether a limit is met.".into(),
            );
        }
        (Evidence::Illustrative, _) => {
            return drawn_only("An illustrative model cannot say whether a limit is met.".into());
        }
        _ if model.beside.doubt.is_some() => {
            return drawn_only("A model that is no better than the mean cannot judge a limit.".into());
        }
        _ if extrapolated => {
            return drawn_only("An extrapolated range cannot be judged against a limit.".into());
        }
        (_, None) => return drawn_only("This model does not say whether higher or lower is better.".into()),
        (_, Some(better)) => better,
    };
    let (bound, clears, misses, chance) = match better {
        Better::Lower => ("at most", range.max <= limit, range.min > limit, chance_below),
        Better::Higher => {
            ("at least", range.min >= limit, range.max < limit, chance_below.map(|below| 1.0 - below))
        }
    };
    let (verdict, verb) = match (clears, misses) {
        (true, _) => (Verdict::Clears, "clears"),
        (_, true) => (Verdict::Misses, "misses"),
        _ => (Verdict::Straddles, "straddles"),
    };
    let chance = chance.filter(|_| evidence != Evidence::Published);
    let odds = match (chance, verdict) {
        (None, _) => String::new(),
        (Some(chance), _) => {
            let size = match verdict {
                Verdict::Clears => "95 % or more".into(),
                Verdict::Misses => "5 % or less".into(),
                Verdict::Straddles => format!("about {} %", fixed((chance * 20.0).round() * 5.0, 0)),
            };
            format!(" The chance that a laboratory result meets it is {size}.")
        }
    };
    let message = format!(
        "The range {verb} the limit of {bound} {}.{odds} The laboratory test decides.",
        measure(limit, unit)
    );
    LimitCheck { value: limit, verdict: Some(verdict), chance, message }
}
