use stonegauge::calculator::{Explain, Status};
use stonegauge::random::Random;
use stonegauge::recipe::psv::rocks;

use crate::*;

/// USGS W-2, in the order of the model's inputs.
const DIABASE: [f64; 12] = [52.68, 15.45, 10.83, 1.06, 10.86, 6.37, 2.20, 0.626, 0.167, 0.14, 0.10, 0.02];

fn example(name: &str) -> Answer {
    let example = calculator("psv").model().examples.iter().find(|example| example.name == name).unwrap();
    ask("psv", &example.values.iter().map(|(name, text)| format!("{name}={text};")).collect::<String>())
}

#[test]
fn the_balances_match_a_hand_calculation_at_any_scale_and_in_any_order() {
    let expected = [-6.096493, 0.193142, 1.938312, -1.958317, 0.888736, -3.802855, -3.146924];
    let names = calculator("psv").model().inputs.iter().map(|input| &input.name);
    let reversed: String =
        names.take(12).zip(DIABASE).rev().map(|(name, amount)| format!("{name}={amount};")).collect();
    let scaled =
        [1.0, 0.97, 0.01].map(|scale| ask_row("psv", &DIABASE.map(|amount| amount * scale), Explain::None));
    for answer in scaled.iter().chain([&ask("psv", &reversed)]) {
        assert_eq!(answer.balances.len(), 7);
        answer
            .balances
            .iter()
            .zip(expected)
            .for_each(|(&found, expected)| assert_close(found, expected, 1e-6));
    }
}

#[test]
fn each_family_lies_where_published_statements_put_it() {
    let [diabase, granite, limestone] =
        ["Diabase", "Granite", "Pure limestone"].map(|name| range(&example(name)));
    assert!(limestone[2] < 50.0);
    assert!(range(&ask("psv", "SiO2=0;Al2O3=0;Fe2O3=0;MgO=0;CaO=56.03;CO2=43.97"))[2] < 50.0);
    assert!(diabase[0] < 53.0 && 53.0 < diabase[2]);
    assert!(range(&example("Calcined bauxite"))[0] > 62.0);
    assert!(granite[0] < 52.0 && granite[2] > 62.0);
    assert!([diabase, limestone].iter().all(|other| granite[2] - granite[0] > other[2] - other[0] + 3.0));
    assert_eq!(example("Granite").resembles, ["granite, rhyolite or gneiss", "greywacke or gritstone"]);
}

#[test]
fn calcite_lowers_every_silicate() {
    for name in ["Diabase", "Andesite", "Granite", "Lithic sandstone", "Quartzite", "Calcined bauxite"] {
        let pure = example(name);
        let mut mixed: Vec<f64> = pure.composition.iter().map(|(_, amount)| amount / 2.0).collect();
        mixed[4] += 56.03 / 2.0;
        mixed[10] += 43.97 / 2.0;
        assert!(range(&ask_row("psv", &mixed, Explain::None))[1] < range(&pure)[1] - 1.0, "{name}");
    }
}

#[test]
fn slag_and_ultramafic_rock_get_no_number() {
    let slag = "SiO2=36;Al2O3=11;Fe2O3=0.5;TiO2=0.6;CaO=41;MgO=8;Na2O=0.3;K2O=0.5;MnO=0.5;LOI=0.5";
    refusal(&ask("psv", slag), "unlike-data");
    refusal(&ask("psv", "SiO2=44;Al2O3=1;Fe2O3=9;CaO=1;MgO=44;LOI=1"), "out-of-range");
    refusal(&ask("psv", "SiO2=45;Al2O3=7;Fe2O3=12;CaO=7;MgO=25;Na2O=0.5;LOI=3"), "unlike-data");
}

/// This checks the range against the simulator only. It says nothing about real rock.
#[test]
fn unseen_simulated_rocks_are_answered_and_mostly_inside_their_range() {
    let mut random = Random::new(13);
    let rocks = (0..2000).map(|_| rocks::simulate(&mut random));
    let answers = rocks.map(|rock| (rock.psv, ask_row("psv", &rock.oxides, Explain::None)));
    let inside: Vec<bool> = answers
        .filter(|(_, answer)| answer.status == Status::Ok)
        .map(|(psv, answer)| (answer.low.unwrap()..answer.high.unwrap()).contains(&psv))
        .collect();
    assert!(inside.len() >= 1980, "{}", inside.len());
    assert_close(inside.iter().filter(|&&inside| inside).count() as f64 / inside.len() as f64, 0.91, 0.04);
}

#[test]
fn the_range_is_the_headline_and_the_centre_is_in_whole_units() {
    let answer = example("Diabase");
    let [low, centre, high] = range(&answer);
    let shown = answer.shown.unwrap();
    assert_eq!(shown.headline, format!("{low:.0} to {high:.0}"));
    assert_eq!(shown.detail, format!("typical for such rock, centred near {centre:.0}"));
}
