//! Polished stone value: the paper's balances and our own CatBoost, trained on simulated rocks.

mod about;
pub mod rocks;

use super::{cover, rounded};
use crate::learn::{CatBoost, Dataset, Fit, LearnError, Unwatched};
use crate::matrix::Matrix;
use crate::model::{
    Axis, Background, Balances, Beside, Better, DEVIATIONS, Domain, Evidence, Family, Link, Model,
    Neighbourhood, Neighbours, Preprocess, Range, Target, Warp, squared_distance,
};
use crate::quantity::{Interval, oxide};
use crate::random::Random;
use crate::validate::describe::{quantile, sorted};
use rocks::{BLEND, FAMILIES, Rock, TEST_SCATTER};

const ROCKS: usize = 20_000;
/// In square roots of per cent. Distances between balances cannot tell slag from rock.
const REACH: f64 = 1.7;

pub fn model() -> Result<Model, LearnError> {
    let mut random = Random::new(1097);
    let rocks: Vec<Rock> = std::iter::repeat_with(|| rocks::simulate(&mut random)).take(ROCKS).collect();
    let analyses = Matrix::from_rows(rocks.iter().map(|rock| rock.oxides), oxide::NAMES.len());

    // DEPARTURE: no reg-SMOTE. A simulator can draw more of any family, so it would only add bias.
    let preprocess = Preprocess::Balances(paper_balances());
    let data = Dataset::new(
        preprocess.features(&analyses).into_owned(),
        rocks.iter().map(|rock| rock.psv).collect(),
    )?;
    let learner = CatBoost { trees: 200, depth: 4, learning_rate: Some(0.07), ..CatBoost::default() };

    let axes = vec![Axis { warp: Warp::Sqrt, step: 1.0 }; oxide::NAMES.len()];
    let neighbours = cover::neighbours(&analyses, axes, 140, REACH, 1);
    let around = surroundings(&neighbours, &rocks);
    Ok(Model {
        id: "psv".into(),
        title: "Polished stone value".into(),
        evidence: Evidence::Illustrative,
        target: Target {
            label: "Polished stone value".into(),
            unit: "PSV".into(),
            better: Some(Better::Higher),
        },
        inputs: about::inputs(&|index| covered(&analyses, index)),
        preprocess,
        predictor: learner.fit(&data, random.seed(), &Unwatched)?.predictor,
        link: Link::default(),
        range: Range::Neighbourhood(Neighbourhood {
            lows: around.iter().map(|near| psv_quantile(near, 0.05)).collect(),
            highs: around.iter().map(|near| psv_quantile(near, 0.95)).collect(),
            margin: rounded(DEVIATIONS * TEST_SCATTER, 1),
        }),
        domain: Domain { grain_density: None, neighbours: Some(neighbours) },
        calibration: None,
        background: background(&rocks),
        beside: Beside { families: families(&around), cautions: about::cautions(), ..Beside::default() },
        limits: about::limits(),
        examples: about::examples(),
        card: about::card(),
    })
}

/// The paper's seven balances of a rock analysis.
///
/// DEPARTURE: CO2 is floored at 1 % and SO3 at 0.1 %, or the scatter of their traces would move the answer.
pub fn paper_balances() -> Balances {
    let mut floors = vec![0.005; oxide::NAMES.len()];
    (floors[oxide::CO2], floors[oxide::SO3]) = (1.0, 0.1);
    Balances { floors, balances: oxide::paper_balances(), oxides: true, typical: None }
}

/// From zero to the most that was simulated, rounded up.
fn covered(analyses: &Matrix, oxide: usize) -> Interval {
    let most = Interval::around(analyses.column(oxide)).max;
    Interval::new(0.0, if most < 3.0 { (most * 2.0).ceil() / 2.0 } else { most.ceil() })
}

/// The simulated rocks nearest to each of the domain's points.
fn surroundings<'a>(neighbours: &Neighbours, rocks: &'a [Rock]) -> Vec<Vec<&'a Rock>> {
    const NEAREST: usize = 200;
    let placed: Vec<Vec<f64>> = rocks.iter().map(|rock| neighbours.place(&rock.oxides)).collect();
    let nearest = |point: &[f64]| {
        let mut ranked: Vec<_> =
            placed.iter().map(|place| squared_distance(place, point)).zip(rocks).collect();
        ranked.select_nth_unstable_by(NEAREST, |a, b| a.0.total_cmp(&b.0));
        ranked[..NEAREST].iter().map(|&(_, rock)| rock).collect()
    };
    neighbours.points.rows().map(nearest).collect()
}

fn psv_quantile(rocks: &[&Rock], share: f64) -> f64 {
    let values: Vec<f64> = rocks.iter().map(|rock| rock.psv).collect();
    rounded(quantile(&sorted(&values), share), 1)
}

fn families(around: &[Vec<&Rock>]) -> Vec<Family> {
    let family = |(index, name): (usize, &str)| {
        let share = |near: &Vec<&Rock>| {
            near.iter().filter(|rock| rock.family == index).count() as f64 / near.len() as f64
        };
        Family { name: name.into(), shares: around.iter().map(|near| rounded(share(near), 1)).collect() }
    };
    FAMILIES.iter().map(|family| family.name).chain([BLEND]).enumerate().map(family).collect()
}

/// Rocks evenly spaced through the families, and through the values within each.
fn background(rocks: &[Rock]) -> Background {
    const COUNT: usize = 24;
    let mut ranked: Vec<&Rock> = rocks.iter().collect();
    ranked.sort_by(|a, b| a.family.cmp(&b.family).then(a.psv.total_cmp(&b.psv)));
    let each = rocks.len() / COUNT;
    let shorten = |amount: f64| rounded(amount, if amount < 1.0 { 2 } else { 1 });
    let picks =
        ranked.into_iter().skip(each / 2).step_by(each).take(COUNT).map(|rock| rock.oxides.map(shorten));
    Background {
        name: format!("{COUNT} simulated rocks of all families"),
        rows: Matrix::from_rows(picks, oxide::NAMES.len()),
    }
}
