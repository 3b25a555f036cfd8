//! One network beside the consensus, over two of the network's inputs.

use serde::Serialize;

use super::LessonChoices;
use super::network::{self, NetworkChoice};
use super::specimen::{Specimen, Sweep, stops};
use crate::matrix::Matrix;
use crate::model::{Forward, Model};

/// Squares along each side.
const SIDE: usize = 40;
const SECTION_STOPS: u32 = 161;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct MapFigure {
    pub choice: NetworkChoice,
    /// The network's inputs, over what its own data cover.
    pub inputs: Vec<Sweep>,
    /// Places among `inputs`.
    pub across: usize,
    pub up: usize,
    pub side: usize,
    /// The centre of each square, row by row from the bottom.
    pub squares: Vec<MapPoint>,
    /// Across the map, through the sample.
    pub section: Vec<MapPoint>,
    /// The largest factor between two neighbouring squares.
    pub jump: Rivals,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct MapPoint {
    pub across: f64,
    pub up: f64,
    /// Absent where the calculator would refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Rivals>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Rivals {
    pub network: f64,
    pub consensus: f64,
}

pub(super) fn applies(model: &Model) -> bool {
    model.consensus().is_some() && network::drawable(model).iter().any(|it| it.features.len() >= 2)
}

pub(super) fn figure(specimen: &Specimen, choices: &LessonChoices) -> Option<MapFigure> {
    let (model, consensus) = (specimen.model, specimen.model.consensus()?);
    let (drawn, choice) = network::choose(specimen, &choices.network)?;
    let member = consensus.networks.iter().find(|member| member.network == *drawn.network)?;
    let places = 0..member.inputs.len();
    let named = |name: &str| places.clone().find(|&at| model.inputs[member.inputs[at]].name == name);
    let across = named(&choices.across).unwrap_or(0);
    let up = named(&choices.up).into_iter().chain(places.clone().rev()).find(|&up| up != across)?;
    let range = |at: usize| specimen.reach(member.inputs[at], member.ranges[at]);
    let (x, y) = (member.inputs[across], member.inputs[up]);

    let survey = |spots: Vec<(f64, f64)>| -> Vec<MapPoint> {
        let mut rows = Matrix::new(specimen.row.repeat(spots.len()), specimen.row.len());
        rows.rows_mut().zip(spots).for_each(|(row, spot)| (row[x], row[y]) = spot);
        let results = drawn.results(&rows).into_iter().zip(consensus.predict(&rows));
        let points = rows.rows().zip(results).map(|(row, (network, log))| MapPoint {
            across: specimen.in_field(&model.inputs[x], row[x]),
            up: specimen.in_field(&model.inputs[y], row[y]),
            results: specimen.outcome_at(row).map(|_| Rivals { network, consensus: libm::exp(log) }),
        });
        points.collect()
    };
    let centre =
        |at: usize, step: usize| range(at).min + range(at).span() * (step as f64 + 0.5) / SIDE as f64;
    let squares =
        survey((0..SIDE * SIDE).map(|at| (centre(across, at % SIDE), centre(up, at / SIDE))).collect());
    let line = stops(range(across), SECTION_STOPS, specimen.row[x]);
    Some(MapFigure {
        choice,
        inputs: places.clone().map(|at| specimen.sweep(member.inputs[at], range(at))).collect(),
        across,
        up,
        side: SIDE,
        section: survey(line.into_iter().map(|value| (value, specimen.row[y])).collect()),
        jump: Rivals {
            network: largest_jump(&squares, |results| results.network),
            consensus: largest_jump(&squares, |results| results.consensus),
        },
        squares,
    })
}

fn largest_jump(squares: &[MapPoint], result: fn(Rivals) -> f64) -> f64 {
    let beside = squares.chunks(SIDE).flat_map(|row| row.iter().zip(&row[1..]));
    let above = squares.iter().zip(&squares[SIDE..]);
    let ratios = beside.chain(above).filter_map(|(a, b)| Some(result(a.results?) / result(b.results?)));
    ratios.map(|ratio| ratio.max(ratio.recip())).fold(1.0, f64::max)
}
