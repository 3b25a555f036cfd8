//! Böhme abrasion: the consensus of the published equations, and each network alone.

mod networks;
mod regressions;
pub mod stones;

use super::{cover, example, rounded, tested};
use crate::matrix::Matrix;
use crate::model::predictor::consensus::{Consensus, NamedNetwork, Regression};
use crate::model::{
    Agreement, Axis, Background, Beside, Better, Card, Domain, Evidence, Example, Formula, GrainDensity,
    Input, Limits, Link, Model, Neighbours, Predictor, Preprocess, QuickPick, Range, Role, Scale, Target,
    Warp,
};
use crate::quantity::Interval;
use crate::quantity::format::list;
use crate::random::Random;

const PAPER: &str = "Strzałkowski and Köken 2022";

const DENSITY: usize = 0;
const ABSORPTION: usize = 1;
const SHORE: usize = 2;
const VP: usize = 3;
const UCS: usize = 4;

/// Over all the studies of the paper's Table 2.
const RANGES: [Interval; 5] = [
    Interval::new(1.09, 3.07),
    Interval::new(0.02, 39.34),
    Interval::new(11.0, 110.2),
    Interval::new(1.33, 7.14),
    Interval::new(2.75, 256.4),
];

/// The ordinary relative scatter of each test.
const SCATTER: [f64; 5] = [0.01, 0.05, 0.05, 0.05, 0.05];

/// The consensus first, then M1, M5, M10 and M11.
pub fn models() -> Vec<Model> {
    let whole = consensus_model();
    let singles: Vec<Model> = networks::all().iter().map(|network| single_network(&whole, network)).collect();
    [vec![whole], singles].concat()
}

/// Its constants were chosen for smoothness on simulated stones, and fitted to no measurement.
///
/// DEPARTURE: the paper offers single networks, which test scatter can move twentyfold.
fn consensus() -> Consensus {
    let (regressions, networks) = (regressions::in_consensus(), networks::all());
    Consensus { regressions, networks, scatter: SCATTER.into(), steep: 0.2, far: 0.5, fade: 4.0 }
}

fn consensus_model() -> Model {
    let mut random = Random::new(2533);
    Model {
        id: "bohme".into(),
        title: "Böhme abrasion".into(),
        evidence: Evidence::Published,
        target: Target {
            label: "Böhme abrasion value".into(),
            unit: "cm³/50 cm²".into(),
            better: Some(Better::Lower),
        },
        inputs: inputs(),
        preprocess: Preprocess::None,
        predictor: Predictor::Consensus(consensus()),
        link: Link { scale: Scale::Log, floor: None },
        range: Range::Agreement(Agreement { with_networks: 0.35, without_networks: 0.4, lone_input: 0.35 }),
        domain: Domain {
            grain_density: Some(GrainDensity { density: DENSITY, absorption: ABSORPTION, max: 3.6 }),
            neighbours: Some(neighbours(&mut random)),
        },
        calibration: None,
        background: background(&mut random),
        beside: Beside { formulas: regressions::beside(), ..Beside::default() },
        limits: limits(),
        examples: examples(),
        card: card(),
    }
}

fn inputs() -> Vec<Input> {
    let main = [
        ("density", "Dry density", "g/cm³", "Dry bulk density", [0.2, 6.0]),
        ("absorption", "Water absorption", "%", "By mass, at atmospheric pressure", [0.0, 100.0]),
        ("shore", "Shore hardness", "", "Shore scleroscope, not Shore D", [1.0, 140.0]),
        ("vp", "P-wave velocity", "km/s", "Ultrasonic pulse velocity", [0.2, 10.0]),
        ("ucs", "Compressive strength", "MPa", "Uniaxial (UCS)", [0.05, 800.0]),
    ];
    let more = [
        ("porosity", "Porosity", "%", "Effective (open) porosity", [0.0, 90.0]),
        ("schmidt", "Schmidt rebound", "", "Schmidt hammer", [5.0, 100.0]),
        ("point-load", "Point load strength", "MPa", "Point load index", [0.01, 40.0]),
        ("cerchar", "Cerchar abrasivity", "", "Cerchar abrasivity index", [0.0, 8.0]),
        ("wide-wheel", "Wide wheel abrasion", "mm", "Width of the groove", [1.0, 200.0]),
        ("impact", "Impact value", "%", "Aggregate impact value", [0.0, 100.0]),
        ("cutting-depth", "Cutting depth", "mm", "As in the paper's reference 23", [0.1, 500.0]),
    ];
    let main = main.into_iter().zip(RANGES).map(|((name, label, unit, test, possible), range)| Input {
        range: Some(range),
        ..tested(name, label, unit, test, possible, Role::Optional)
    });
    let more = more.map(|(name, label, unit, test, possible)| Input {
        group: "More tests".into(),
        ..tested(name, label, unit, test, possible, Role::Aside)
    });
    main.chain(more).collect()
}

/// Each axis runs from 0 to 1 over its input's range.
fn neighbours(random: &mut Random) -> Neighbours {
    let axis = |input: usize| {
        let warp = if [ABSORPTION, UCS].contains(&input) { Warp::Sqrt } else { Warp::None };
        let unscaled = Axis { warp, step: 1.0 };
        Axis { warp, step: rounded(unscaled.place(RANGES[input].max) - unscaled.place(RANGES[input].min), 2) }
    };
    cover::neighbours(&stones::simulate(6000, 1.5, random), (0..RANGES.len()).map(axis).collect(), 48, 0.4, 2)
}

/// Stones evenly spaced in order of density, so that few are enough.
fn background(random: &mut Random) -> Background {
    const COUNT: usize = 24;
    const EACH: usize = 50;
    let stones = stones::simulate(COUNT * EACH, 1.0, random);
    let mut sorted: Vec<&[f64]> = stones.rows().collect();
    sorted.sort_by(|a, b| a[DENSITY].total_cmp(&b[DENSITY]));
    let shorten =
        |stone: &[f64]| stone.iter().zip([2, 2, 0, 1, 0]).map(|(&x, places)| rounded(x, places)).collect();
    let picks = sorted.into_iter().skip(EACH / 2).step_by(EACH).map(shorten);
    Background {
        name: format!("{COUNT} simulated building stones"),
        rows: Matrix::from_rows::<Vec<f64>>(picks, 5),
    }
}

fn limits() -> Limits {
    let pick = |value: f64, source: &str, covers: &str| QuickPick {
        value,
        source: source.into(),
        status: format!(
            "Seen second-hand, not checked against the standard. It covers {covers}: for stone it is a benchmark only."
        ),
    };
    let screeds = [22.0, 15.0, 12.0, 9.0, 6.0, 3.0, 1.5].map(|value| pick(value, "EN 13813", "screeds"));
    let paving = pick(18.0, "EN 1338 class 4", "concrete paving blocks");
    Limits { picks: [&[paving], &screeds[..]].concat(), ceiling: None }
}

fn examples() -> Vec<Example> {
    let measured =
        |study: u8, value: f64| format!("Measured at {value}: {PAPER}, Table 2, from its reference {study}");
    vec![
        example(
            "Dense stone",
            &measured(47, 8.86),
            &[("density", 2.69), ("absorption", 0.22), ("vp", 6.47), ("ucs", 109.7)],
        ),
        example(
            "Hard stone",
            &measured(55, 7.64),
            &[("density", 2.62), ("absorption", 0.42), ("shore", 90.8), ("ucs", 206.13)],
        ),
        example(
            "Porous stone",
            &measured(40, 48.0),
            &[("density", 1.4), ("absorption", 23.0), ("vp", 1.8), ("ucs", 9.0)],
        ),
        example(
            "Andesite",
            "Made-up, ordinary values, on which the four networks disagree widely",
            &[("density", 2.3), ("absorption", 3.5), ("shore", 55.0), ("vp", 3.9), ("ucs", 70.0)],
        ),
    ]
}

fn card() -> Card {
    Card {
        summary: "A weighted mean, in log space, of the four networks and twelve regressions that apply to the \
                  inputs given. The equations are published; the averaging and the range are Stonegauge's own."
            .into(),
        source: "Strzałkowski and Köken, “Assessment of Böhme Abrasion Value of Natural Stones through Artificial \
                 Neural Networks (ANN)”, Materials 15(7) 2533, 2022, doi:10.3390/ma15072533."
            .into(),
        data: "Natural stones from Turkey, compiled from 30 studies. Each network rests on 101 to 142 samples and \
               each regression on 6 to 32. The samples are not published."
            .into(),
        error: "Little is known. On the 11 stones that the paper prints, the log-RMSE is 0.25, a factor of about \
                1.3. They come from the networks' own data and guided the choice of rule, so that is optimistic, \
                and the range allows for a log error of at least 0.35. Among dense stones the consensus is little \
                better than always answering 11.7, which scores 0.30 on the ten dense ones."
            .into(),
        not_for: "Declaring conformity, ranking one dense stone above another, or concrete and other made stone.".into(),
    }
}

/// A network exactly as printed, with the consensus on the same inputs as its check and its range.
fn single_network(whole: &Model, member: &NamedNetwork) -> Model {
    let kept = &member.inputs;
    let place = |input: usize| kept.iter().position(|&own| own == input);
    let input = |(&at, &range): (&usize, &Interval)| Input {
        role: Role::Required,
        range: Some(range),
        ..whole.inputs[at].clone()
    };
    let inputs: Vec<Input> = kept.iter().zip(&member.ranges).map(input).collect();
    let grain_density = whole.domain.grain_density.as_ref().and_then(|rule| {
        Some(GrainDensity {
            density: place(rule.density)?,
            absorption: place(rule.absorption)?,
            max: rule.max,
        })
    });
    let neighbours = whole.domain.neighbours.as_ref().map(|all| Neighbours {
        axes: kept.iter().map(|&at| all.axes[at]).collect(),
        points: all.points.select_columns(kept),
        reach: all.reach,
    });
    let narrow = |example: &Example| {
        let used = |(name, _): &&(String, String)| inputs.iter().any(|input| input.name == *name);
        let values: Vec<_> = example.values.iter().filter(used).cloned().collect();
        (values.len() == inputs.len()).then(|| Example { values, ..example.clone() })
    };
    let labels: Vec<&str> = inputs.iter().map(|input| input.label.as_str()).collect();
    let card = Card {
        summary: format!(
            "Network {} exactly as printed, on {}. The range is Stonegauge's own.",
            member.name,
            list(&labels, "and")
        ),
        error: "One network alone is erratic: ordinary test scatter can move it many times over. Its range \
                therefore takes in that of the consensus."
            .into(),
        not_for: "Choosing stone: use the consensus. This model is for checking and teaching the paper."
            .into(),
        ..whole.card.clone()
    };
    Model {
        id: format!("bohme-{}", member.name.to_ascii_lowercase()),
        title: format!("Böhme abrasion, network {}", member.name),
        examples: whole.examples.iter().filter_map(narrow).collect(),
        inputs,
        predictor: Predictor::Network(member.network.clone()),
        link: Link::default(),
        domain: Domain { grain_density, neighbours },
        background: Background {
            name: whole.background.name.clone(),
            rows: whole.background.rows.select_columns(kept),
        },
        beside: Beside { reference: Some(restricted(consensus(), kept)), ..Beside::default() },
        card,
        ..whole.clone()
    }
}

/// The members that need only the inputs in `kept`, renumbered to match.
fn restricted(consensus: Consensus, kept: &[usize]) -> Consensus {
    let place = |input: usize| kept.iter().position(|&own| own == input);
    let regression = |member: Regression| {
        Some(Regression {
            formula: Formula { input: place(member.formula.input)?, ..member.formula },
            ..member
        })
    };
    let network = |member: NamedNetwork| {
        Some(NamedNetwork {
            inputs: member.inputs.iter().map(|&input| place(input)).collect::<Option<_>>()?,
            ..member
        })
    };
    Consensus {
        regressions: consensus.regressions.into_iter().filter_map(regression).collect(),
        networks: consensus.networks.into_iter().filter_map(network).collect(),
        scatter: kept.iter().map(|&input| consensus.scatter[input]).collect(),
        ..consensus
    }
}
