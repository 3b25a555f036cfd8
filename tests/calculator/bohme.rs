use stonegauge::calculator::{Explain, Options, Status};
use stonegauge::matrix::Matrix;
use stonegauge::random::Random;
use stonegauge::recipe::bohme::stones;

use crate::*;

const NO: f64 = f64::NAN;

/// The single-sample studies of the paper's Table 2: five inputs, then the measured value.
const MEASURED: [[f64; 6]; 11] = [
    [1.40, 23.00, NO, 1.80, 9.00, 48.00],
    [2.70, 0.18, NO, 5.92, NO, 18.47],
    [2.69, 0.22, NO, 6.47, 109.70, 8.86],
    [2.71, 0.11, NO, 5.64, 81.80, 10.28],
    [2.61, 1.29, NO, 5.96, 99.00, 9.13],
    [2.72, 0.02, NO, NO, 100.40, 11.01],
    [2.84, 0.22, NO, 5.11, 179.40, 12.43],
    [2.62, 0.42, 90.80, NO, 206.13, 7.64],
    [2.74, 0.16, 57.20, NO, 69.84, 11.80],
    [2.71, 0.25, NO, NO, 69.55, 12.65],
    [2.60, 0.81, NO, 4.27, 117.08, 20.57],
];

fn estimate(row: &[f64]) -> f64 {
    calculator("bohme").model().estimate(&Matrix::from_row(row))[0]
}

/// Stones that the recipe has not seen, each with a random choice of its inputs.
fn unseen_stones(count: usize) -> Matrix {
    let mut random = Random::new(7);
    let mut stones = stones::simulate(count, 1.3, &mut random);
    for stone in stones.rows_mut() {
        let given = if random.unit() < 0.4 { 31 } else { 1 + random.index(31) };
        (0..5).filter(|input| given >> input & 1 == 0).for_each(|input| stone[input] = NO);
    }
    stones
}

#[test]
fn the_consensus_has_the_error_that_its_card_states() {
    let mut squares = 0.0;
    for stone in MEASURED {
        let [low, estimate, high] = range(&ask_row("bohme", &stone[..5], Explain::None));
        assert!(low < stone[5] && stone[5] < high);
        squares += (estimate / stone[5]).ln().powi(2);
    }
    let error = (squares / 11.0).sqrt();
    assert!(error <= 0.30);
    assert!(calculator("bohme").model().card.error.contains(&format!("log-RMSE is {error:.2}")), "{error}");
}

#[test]
fn test_scatter_moves_the_consensus_by_at_most_three_tenths() {
    for stone in unseen_stones(5000).rows() {
        let base = estimate(stone);
        for (input, step) in [0.01, 0.05, 0.05, 0.05, 0.05].into_iter().enumerate() {
            for factor in [1.0 - step, 1.0 + step] {
                let mut moved = stone.to_vec();
                moved[input] *= factor;
                assert!((estimate(&moved) / base).ln().abs() < 1.3_f64.ln(), "{stone:?}");
            }
        }
    }
}

#[test]
fn each_input_alone_gives_a_smooth_curve_that_runs_the_right_way() {
    for (index, input) in calculator("bohme").model().inputs[..5].iter().enumerate() {
        let span = input.range.unwrap();
        let at = |step: u32| {
            let mut row = [NO; 5];
            row[index] = span.min + span.span() * f64::from(step) / 1000.0;
            range(&ask_row("bohme", &row, Explain::None))[1]
        };
        let curve: Vec<f64> = (0..=1000).map(at).collect();
        let rising = if input.name == "absorption" { 1.0 } else { -1.0 };
        assert!(curve.iter().all(|value| (5.0..=92.0).contains(value) || (value - 5.0).abs() < 1e-9));
        assert!(curve.windows(2).all(|pair| (-1e-12..0.02).contains(&(rising * (pair[1] / pair[0]).ln()))));
        assert!(rising * (curve[1000] / curve[0]).ln() > 1.0, "{}", input.name);
    }
}

#[test]
fn no_range_claims_more_than_the_evidence_allows() {
    let mut answered = 0;
    for stone in unseen_stones(400).rows() {
        let answer = ask_row("bohme", stone, Explain::Features);
        if answer.status == Status::Ok {
            let [low, _, high] = range(&answer);
            let has_network = answer.members.iter().any(|member| member.name.starts_with('M'));
            assert!((high / low).ln() / 2.0 / 1.6449 >= if has_network { 0.35 } else { 0.40 });
            answered += 1;
        }
    }
    assert!(answered >= 390, "{answered}");
}

#[test]
fn the_range_is_wider_with_one_input_and_where_members_disagree() {
    let ratio = |values: &str| {
        let [low, _, high] = range(&ask("bohme", values));
        high / low
    };
    let agreeing = ratio("density=2.65;absorption=0.6;shore=55;vp=5.9;ucs=110");
    assert!(ratio("density=2.65") > 1.3 * agreeing);
    assert!(ratio("density=2.3;absorption=3.5;shore=55;vp=3.9;ucs=70") > 1.2 * agreeing);
}

#[test]
fn dense_basalt_is_hard_wearing() {
    let answer = ask("bohme", "density=2.9;absorption=0.2;ucs=220");
    assert!((5.0..10.0).contains(&range(&answer)[1]));
    assert!(note(&answer, "no-network").contains("Shore hardness or P-wave velocity"));
}

#[test]
fn the_members_account_for_the_estimate_and_for_every_equation() {
    let more = "porosity=3;schmidt=45;point-load=5;cerchar=2;wide-wheel=20;impact=25;cutting-depth=30";
    let answer = ask("bohme", &format!("density=2.3;absorption=3.5;shore=55;vp=3.9;ucs=70;{more}"));
    assert_eq!(answer.members.len(), 4 + 27);
    assert_close(answer.members.iter().map(|member| member.weight).sum(), 1.0, 1e-12);
    let log: f64 = answer.members.iter().map(|member| member.weight * member.value.ln()).sum();
    assert_close(log.exp(), range(&answer)[1], 1e-9);
    assert!(answer.members.iter().all(|member| member.weight > 0.0 || member.reason.is_some()));
    assert_eq!(answer.estimate, ask("bohme", "density=2.3;absorption=3.5;shore=55;vp=3.9;ucs=70").estimate);

    // Table 1 typed again, apart from the recipe.
    let (gamma, ln, exp) = (9.81 * 2.3, f64::ln, f64::exp);
    let printed = [
        ("Wide wheel [18]", 3.057 * 20.0 - 53.607),
        ("Impact [18]", 2.516 * 25.0 - 45.086),
        ("Shore [19]", -1.2363 * 55.0 + 94.648),
        ("Shore [20]", 10553.0 * 55_f64.powf(-1.6868)),
        ("Velocity [20]", 579.97 * 3.9_f64.powf(-2.4279)),
        ("Point load [20]", 69.578 * 5_f64.powf(-1.4807)),
        ("Schmidt [20]", 136910.0 * 45_f64.powf(-2.3621)),
        ("Porosity [20]", 8.935 * exp(0.0857 * 3.0)),
        ("Point load [21]", 50.685 * exp(-0.2134 * 5.0)),
        ("Shore [21]", 112.87 * exp(-0.043 * 55.0)),
        ("Cerchar [22]", -4.64 * 2.0 + 25.06),
        ("Cutting depth [23]", 11.574 * ln(30.0) - 25.417),
        ("Wide wheel [24]", 5.192 * 20.0 - 81.4333),
        ("Unit weight [24]", -7.8496 * gamma + 223.5),
        ("Porosity [24]", 4.8095 * 3.0 + 12.046),
        ("Schmidt [24]", -2.1805 * 45.0 + 139.22),
        ("Shore [24]", 143.14 * exp(-0.039 * 55.0)),
        ("Velocity [24]", -25.577 * 3.9 + 181.91),
        ("Strength [24]", -37.17 * ln(70.0) + 193.7),
        ("Strength [25]", -10.798 * ln(70.0) + 57.199),
        ("Schmidt [25]", -23.274 * ln(45.0) + 95.272),
        ("Absorption [25]", 0.028 * 3.5 * 3.5 + 0.346 * 3.5 + 8.951),
        ("Velocity [25]", 3.419 * 3.9 * 3.9 - 31.398 * 3.9 + 83.364),
        ("Density [25]", 13.997 * 2.3 * 2.3 - 75.882 * 2.3 + 110.675),
        ("Unit weight [26]", -35.43 * ln(gamma) + 116.06),
        ("Absorption [26]", 1.0408 * 3.5 + 0.5077),
        ("Strength [26]", 1378.4 * 70_f64.powf(-1.766)),
    ];
    for (name, value) in printed {
        let member = answer.members.iter().find(|member| member.name == name).expect(name);
        assert_close(member.printed.unwrap_or(member.value), value, 1e-9);
    }
}

#[test]
fn another_test_alone_shows_its_formulas_but_no_estimate() {
    let answer = ask("bohme", "wide-wheel=20");
    refusal(&answer, "missing-input");
    assert_eq!(
        answer.members.iter().map(|member| format!("{:.1}", member.value)).collect::<Vec<_>>(),
        ["7.5", "22.4"]
    );
    assert!(ask("bohme", "wide-wheel=12").members.is_empty(), "a negative abrasion is never shown");
}

#[test]
fn a_single_network_says_when_it_cannot_be_trusted() {
    let andesite = "density=2.3;absorption=3.5;shore=55;vp=3.9;ucs=70";
    let mut unstable = 0;
    let wild = ask("bohme-m5", andesite);
    assert!(note(&wild, "far-from-consensus").contains("17.2"));
    note(&wild, "unused-input");
    let [low, _, high] = range(&wild);
    assert!(low < 17.2 && high > 66.8);
    for stone in stones::simulate(300, 1.0, &mut Random::new(23)).select_columns(&[0, 3, 4]).rows() {
        let network = |density: f64| ask_row("bohme-m10", &[density, stone[1], stone[2]], Explain::None);
        let (answer, moved) = (network(stone[0]), network(1.01 * stone[0]));
        if answer.estimate.zip(moved.estimate).is_some_and(|(a, b)| (a / b).ln().abs() > 1.5_f64.ln()) {
            note(&answer, "unstable");
            unstable += 1;
        }
    }
    assert!(unstable > 0);
    assert!(refusal(&ask("bohme-m1", "density=2.3;shore=55"), "missing-input").contains("Water absorption"));
}

#[test]
fn the_edge_of_the_data_gets_a_note_and_beyond_it_no_number() {
    assert!(note(&ask("bohme", "ucs=280"), "near-edge").contains("2.75 to 256.4 MPa"));
    assert!(refusal(&ask("bohme", "ucs=283"), "out-of-range").contains("2.75 to 256.4 MPa"));
    assert!(refusal(&ask("bohme", "density=1.3;vp=6.9;ucs=240"), "unlike-data").contains("Dry density"));
    assert!(refusal(&ask("bohme", "density=2.7;absorption=12"), "unlike-data").contains("grain density"));

    let forced = |values: &str| {
        ask_with(calculator("bohme"), values, &Options { extrapolate: true, ..Options::default() })
    };
    note(&forced("ucs=400"), "extrapolated");
    assert!(range(&forced("ucs=400"))[2] > range(&forced("ucs=256"))[2]);
    refusal(&forced("density=2.9;absorption=38"), "impossible");
    refusal(&forced("density=-2.6"), "impossible");
}
