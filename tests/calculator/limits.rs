use stonegauge::calculator::{Calculator, Given, LimitCheck, Options, Verdict};
use stonegauge::model::{Evidence, Limits, Model, ModelFile};

use crate::*;

const DENSE: &str = "density=2.69;vp=6.47;ucs=109.7";
const AVERAGE: &str = "density=2.7;absorption=0.46;la=18.88";

fn against(calculator: &Calculator, values: &str, limit: f64) -> LimitCheck {
    let options = Options { limit: Some(Given::Number(limit)), extrapolate: true, ..Options::default() };
    let check = ask_with(calculator, values, &options).limit.unwrap();
    assert!(!check.message.contains("compl"));
    check
}

#[test]
fn a_published_range_clears_straddles_or_misses() {
    for (limit, verdict) in [(30.0, Verdict::Clears), (18.0, Verdict::Straddles), (3.0, Verdict::Misses)] {
        let check = against(calculator("bohme"), DENSE, limit);
        assert_eq!((check.verdict, check.chance), (Some(verdict), None));
    }
    assert_eq!(against(calculator("bohme"), "ucs=400", 90.0).verdict, None);
}

#[test]
fn an_illustrative_model_gives_no_verdict_and_no_odds() {
    for limit in [1.0, 10.0, 18.0] {
        let check = against(calculator("soundness"), AVERAGE, limit);
        assert_eq!((check.verdict, check.chance), (None, None));
        assert_eq!(check.message.contains("cannot assess a limit above 12.1"), limit > 12.1);
    }
}

#[test]
fn a_measured_model_gives_the_chance() {
    let model = Model {
        evidence: Evidence::Measured,
        limits: Limits::default(),
        ..calculator("soundness").model().clone()
    };
    let measured = Calculator::new(ModelFile::new(&model).unwrap());
    let [low, centre, high] = range(&ask_with(&measured, AVERAGE, &Options::default()));
    for (limit, chance) in [(low, 0.05), (centre, 0.5), (high, 0.95), (99.0, 0.95)] {
        assert_close(against(&measured, AVERAGE, limit).chance.unwrap(), chance, 1e-9);
    }
}

#[test]
fn a_bad_limit_leaves_the_estimate_standing() {
    let answer = ask_with(
        calculator("bohme"),
        DENSE,
        &Options { limit: Some(Given::Text("-3")), ..Options::default() },
    );
    assert!(answer.estimate.is_some() && answer.limit.is_none());
    assert!(note(&answer, "impossible").starts_with("Limit"));
}

#[test]
fn a_limit_that_fits_only_another_unit_is_not_judged() {
    let bohme = calculator("bohme");
    for (limit, meant) in [("18000", "give 18."), ("18 000", "give 18."), ("1500", "give 1.5.")] {
        let options = Options { limit: Some(Given::Text(limit)), ..Options::default() };
        let answer = ask_with(bohme, DENSE, &options);
        assert!(answer.estimate.is_some() && answer.limit.is_none());
        assert!(answer.notes.iter().any(|note| note.message.contains(meant)), "{:?}", answer.notes);
    }
    for (limit, value) in
        [("18000 mm3/5000 mm2", 18.0), ("18000 cm3/50cm2", 18000.0), ("100", 100.0), ("0.5", 0.5)]
    {
        assert_eq!(bohme.read_limit(Given::Text(limit)), Ok(Some(value)));
    }
}
