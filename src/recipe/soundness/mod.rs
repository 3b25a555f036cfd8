//! Magnesium sulfate soundness: our own FT-Transformer, trained on the mean of many simulated structures.

pub mod limestones;

use statrs::distribution::{ContinuousCDF, Normal};

use super::{example, rounded, tested};
use crate::learn::{Dataset, Fit, FtTransformer, LearnError, TanhNetwork, Unwatched};
use crate::matrix::Matrix;
use crate::model::{
    Background, Beside, Better, Card, Choice, Domain, Errors, Evidence, Input, Limits, Link, Model,
    Preprocess, Range, Role, Scale, Target,
};
use crate::random::Random;
use crate::validate::describe::{deviation, mean};
use limestones::{LOSS_RANGE, RANGES, Structure, Tests};

/// The paper's own test error, in points of loss. It makes the 90 % range 6 points wide.
const PAPER_ERROR: f64 = 1.83;

pub fn model() -> Result<Model, LearnError> {
    let mut random = Random::new(1367);
    let structures: Vec<Structure> = (0..100).map(|_| Structure::draw(&mut random)).collect();
    let opinions =
        |tests: Tests| structures.iter().map(|structure| structure.mean_loss(tests)).collect::<Vec<_>>();

    // DEPARTURE: the target is the smooth mean, since noisy rows give curves that dip.
    let losses = everywhere(1600, &mut random, &|tests| mean(&opinions(tests)))?;
    let transformer = FtTransformer {
        width: 8,
        feed_forward: Some(24),
        heads: 2,
        blocks: 2,
        epochs: 200,
        batch_size: 16,
        learning_rate: 5e-3,
        decay: 1.0,
        ..FtTransformer::default()
    };
    // The range widens where the structures disagree. A tanh output never goes below its least target.
    let log_stretch = |tests: Tests| libm::log(libm::hypot(1.0, deviation(&opinions(tests)) / PAPER_ERROR));
    let stretches = everywhere(300, &mut random, &log_stretch)?;
    let stretcher = TanhNetwork { hidden: 4, restarts: 3, ..TanhNetwork::default() };
    let quantile =
        |step: u8| rounded(PAPER_ERROR * Normal::standard().inverse_cdf(f64::from(step) / 20.0), 2);

    Ok(Model {
        id: "soundness".into(),
        title: "Sulfate soundness".into(),
        evidence: Evidence::Illustrative,
        target: Target {
            label: "Magnesium sulfate loss".into(),
            unit: "%".into(),
            better: Some(Better::Lower),
        },
        inputs: inputs(),
        preprocess: Preprocess::None,
        predictor: transformer.fit(&losses, random.seed(), &Unwatched)?.predictor,
        link: Link { scale: Scale::Linear, floor: Some(0.0) },
        range: Range::Errors(Errors {
            quantiles: (1..20).map(quantile).collect(),
            stretch: Some(stretcher.fit(&stretches, random.seed(), &Unwatched)?.predictor),
        }),
        domain: Domain::default(),
        calibration: None,
        background: background(&structures, &mut random),
        beside: Beside { cautions: cautions(), ..Beside::default() },
        limits: Limits { picks: Vec::new(), ceiling: Some(LOSS_RANGE.max) },
        examples: vec![
            example(
                "Average limestone",
                "The means of the paper's Table 1",
                &[("density", 2.7), ("absorption", 0.46), ("la", 18.88)],
            ),
            example(
                "Dense limestone",
                "Made up, within the paper's ranges",
                &[("density", 2.73), ("absorption", 0.15), ("la", 15.0)],
            ),
            example(
                "Porous limestone",
                "Made up, within the paper's ranges",
                &[("density", 2.64), ("absorption", 1.1), ("la", 25.0)],
            ),
        ],
        card: card(),
    })
}

/// Rows spread evenly over the ranges, and a little past them, where the calculator still answers.
fn everywhere(
    count: usize,
    random: &mut Random,
    target: &dyn Fn(Tests) -> f64,
) -> Result<Dataset, LearnError> {
    let mut draw = || RANGES.map(|range| (range.min + range.span() * random.between(-0.12, 1.12)).max(0.0));
    let rows: Vec<Tests> = (0..count).map(|_| draw()).collect();
    Dataset::new(Matrix::from_rows(&rows, RANGES.len()), rows.iter().map(|&row| target(row)).collect())
}

/// Limestones evenly spaced in order of their loss.
fn background(structures: &[Structure], random: &mut Random) -> Background {
    const COUNT: usize = 16;
    let rocks = (0..COUNT).flat_map(|_| structures).map(|structure| structure.tests(random));
    let mut rocks: Vec<Tests> = rocks.collect();
    rocks.sort_by(|&a, &b| structures[0].mean_loss(a).total_cmp(&structures[0].mean_loss(b)));
    let picks = rocks.into_iter().skip(structures.len() / 2).step_by(structures.len());
    let rows = Matrix::from_rows(picks.map(|rock| rock.map(|value| rounded(value, 2))), RANGES.len());
    Background { name: format!("{COUNT} simulated limestones"), rows }
}

fn inputs() -> Vec<Input> {
    let tests = [
        tested("density", "Particle density", "Mg/m³", "EN 1097-6", [0.2, 6.0], Role::Required),
        tested("absorption", "Water absorption", "%", "By mass, EN 1097-6", [0.0, 100.0], Role::Required),
        tested("la", "Los Angeles coefficient", "%", "EN 1097-2, 500 turns", [0.0, 100.0], Role::Required),
    ];
    let rocks =
        ["limestone", "weathered limestone", "dolomite", "sandstone", "granite", "basalt", "other rock"];
    let rock = Input {
        test: "Fresh limestone only".into(),
        choices: rocks.map(|name| Choice { name: name.into(), covered: name == "limestone" }).into(),
        ..Input::new("rock", "Rock type", "", Role::Aside)
    };
    tests
        .into_iter()
        .zip(RANGES)
        .map(|(input, range)| Input { range: Some(range), ..input })
        .chain([rock])
        .collect()
}

fn cautions() -> Vec<(String, String)> {
    [
        ("cannot-assess", "No sample in the paper lost more than 12.1 %, so this model cannot assess a limit above that. Other limestones reach 24 %."),
        ("simulated", "The SHAP bars show an assumption, not a finding: the paper does not say how the effect divides among the inputs."),
        ("which-density", "The paper does not say which particle density of EN 1097-6 it used. They differ by up to 0.1, so density weighs little here."),
    ]
    .map(|(code, message)| (code.into(), message.into()))
    .into()
}

fn card() -> Card {
    Card {
        summary: "A small FT-Transformer estimates the mass that fresh limestone aggregate loses in the magnesium \
                  sulfate test of EN 1367-2."
            .into(),
        source: "The inputs, their ranges and the method follow “A Deep Learning Approach to Predicting the \
                 Durability of Limestone Aggregates Using the FT-Transformer”. That paper publishes neither samples \
                 nor weights: this is not its model."
            .into(),
        data: "The mean of 100 simulated relations, each of which matches the paper's statistics for 108 limestones \
               and its linear R² of about 0.63."
            .into(),
        error: "Unknown: it has never been compared with a measured loss. The paper's own model erred by about 1.8 \
                points, so the range is at least 6 points wide before it is cut off at zero."
            .into(),
        not_for: "Showing that a limit such as MS18 is met. Any rock but fresh limestone. ASTM C88 or sodium sulfate \
                  results, to which no conversion is known."
            .into(),
    }
}
