use serde_json::Value;
use stonegauge::calculator::{Explain, Status};
use stonegauge::random::Random;
use stonegauge::recipe::{bohme::stones, psv::rocks, soundness::limestones::Structure};

use crate::*;

#[test]
fn values_match_the_exact_explainer_of_the_shap_package() {
    let cases: Vec<Value> = serde_json::from_str(include_str!("../reference/bohme.json")).unwrap();
    assert!(cases.len() >= 8);
    for case in cases {
        let answer = ask(case["model"].as_str().unwrap(), case["values"].as_str().unwrap());
        assert_close(range(&answer)[1], case["estimate"].as_f64().unwrap(), 1e-9);
        assert_close(answer.baseline.unwrap(), case["baseline"].as_f64().unwrap(), 1e-9);
        assert_eq!(answer.contributions.len(), case["contributions"].as_object().unwrap().len());
        for part in &answer.contributions {
            assert_close(part.contribution, case["contributions"][&part.name].as_f64().unwrap(), 1e-9);
        }
    }
}

#[test]
fn contributions_add_up_in_the_unit_of_the_answer() {
    let mut random = Random::new(11);
    let limestones = Structure::draw(&mut random);
    let mut checked = 0;
    for round in 0..60 {
        let mut stone = stones::simulate(1, 1.0, &mut random).row(0).to_vec();
        let whole = stone.clone();
        (0..5).filter(|input| round >> input & 1 == 1).for_each(|input| stone[input] = f64::NAN);
        let rock = rocks::simulate(&mut random).oxides;
        let mut answers = vec![
            (
                ask_row("bohme", &stone, Explain::Features),
                stone.iter().filter(|value| !value.is_nan()).count(),
                1e-9,
            ),
            (ask_row("bohme-m1", &whole[..3], Explain::Features), 3, 1e-9),
            (ask_row("psv", &rock, Explain::Features), 7, 1e-9),
            (ask_row("soundness", &limestones.tests(&mut random), Explain::Features), 3, 1e-4),
        ];
        answers.extend((round < 2).then(|| (ask_row("psv", &rock, Explain::Inputs), 12, 1e-9)));
        for (answer, count, tolerance) in answers.iter().filter(|(answer, ..)| answer.status == Status::Ok) {
            let sum: f64 = answer.contributions.iter().map(|part| part.contribution).sum();
            assert_eq!(answer.contributions.len(), *count);
            assert_close(answer.baseline.unwrap() + sum, range(answer)[1], *tolerance);
            checked += 1;
        }
    }
    assert!(checked > 220, "{checked}");
}
