use stonegauge::calculator::Explain;
use stonegauge::random::Random;
use stonegauge::recipe::soundness::limestones::Structure;
use stonegauge::validate::describe::{deviation, mean, pearson};

use crate::*;

const AVERAGE: &str = "density=2.70;absorption=0.46;la=18.88";

#[test]
fn the_papers_mean_limestone_loses_about_its_mean() {
    let answer = ask("soundness", AVERAGE);
    let [low, centre, high] = range(&answer);
    assert_close(centre, 4.2, 0.3);
    assert!(high - low >= 6.0);
    assert!(note(&answer, "assumed").contains("limestone"));
}

#[test]
fn loss_rises_with_absorption_and_los_angeles_throughout() {
    let at = |density: f64, absorption: u32, la: u32| {
        let row = [density, 0.06 + 1.34 * f64::from(absorption) / 20.0, 10.0 + f64::from(la)];
        let [low, centre, high] = range(&ask_row("soundness", &row, Explain::None));
        assert!(low >= 0.0 && centre > 0.0 && high - centre >= 3.0);
        centre
    };
    for density in [2.58, 2.66, 2.74, 2.82, 2.91] {
        for fixed in 0..=20 {
            let curves: [Vec<f64>; 2] = [
                (0..=20).map(|step| at(density, step, fixed)).collect(),
                (0..=20).map(|step| at(density, fixed, step)).collect(),
            ];
            for curve in curves {
                let dip = |step: usize| {
                    curve[..step].iter().fold(0.0, |most, earlier| f64::max(most, earlier - curve[step]))
                };
                assert!((1..=20).all(|step| dip(step) < 0.05) && curve[20] > curve[0] + 1.0, "{curve:?}");
            }
        }
    }
}

#[test]
fn only_limestone_inside_the_papers_ranges_gets_a_number() {
    assert_eq!(
        ask("soundness", &format!("{AVERAGE};rock= Limestone")).estimate,
        ask("soundness", AVERAGE).estimate
    );
    for rock in ["granite", "dolomite", "weathered limestone", "3"] {
        assert!(refusal(&ask("soundness", &format!("{AVERAGE};rock={rock}")), "not-covered").contains(rock));
    }
    refusal(&ask("soundness", "density=2.7;absorption=2.5;la=19"), "out-of-range");
    refusal(&ask("soundness", "density=2.7;absorption=0.5;la=LA25"), "category");
    refusal(&ask("soundness", "density=2.7;absorption=0.5"), "missing-input");
}

#[test]
fn the_simulator_matches_the_papers_table() {
    let mut random = Random::new(17);
    let mut columns: [Vec<f64>; 5] = Default::default();
    for _ in 0..20 {
        let structure = Structure::draw(&mut random);
        for _ in 0..500 {
            let tests @ [density, absorption, la] = structure.tests(&mut random);
            let row =
                [density, absorption, la, structure.loss(tests, &mut random), structure.mean_loss(tests)];
            columns.iter_mut().zip(row).for_each(|(column, value)| column.push(value));
        }
    }
    for (column, (centre, spread)) in
        columns.iter().zip([(2.70, 0.04), (0.46, 0.35), (18.88, 3.48), (4.18, 2.76)])
    {
        assert_close(mean(column), centre, 0.05 * spread);
        assert_close(deviation(column), spread, 0.07 * spread);
    }
    assert_close(pearson(&columns[3], &columns[4]).unwrap().powi(2), 0.63, 0.04);
}
