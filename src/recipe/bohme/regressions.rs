//! The 27 one-variable regressions of the paper's Table 1, with each study's range from its Table 2.

use super::{ABSORPTION, DENSITY, PAPER, SCATTER, SHORE, UCS, VP};
use crate::model::predictor::consensus::Regression;
use crate::model::{Formula, Shape, SideFormula};
use crate::quantity::Interval;
use crate::quantity::unit::GRAVITY;
use crate::recipe::rounded;
use Shape::{Exponential, Line, Logarithm, Parabola, Power};

#[derive(Clone, Copy)]
struct Variable {
    name: &'static str,
    symbol: &'static str,
    input: usize,
    factor: f64,
}

const fn variable(name: &'static str, symbol: &'static str, input: usize) -> Variable {
    Variable { name, symbol, input, factor: 1.0 }
}

const RHO: Variable = variable("Density", "ρd", DENSITY);
const GAMMA: Variable = Variable { factor: GRAVITY, ..variable("Unit weight", "γd", DENSITY) };
const WA: Variable = variable("Absorption", "wa", ABSORPTION);
const SHV: Variable = variable("Shore", "SHV", SHORE);
const VELOCITY: Variable = variable("Velocity", "Vp", VP);
const STRENGTH: Variable = variable("Strength", "UCS", UCS);
const NE: Variable = variable("Porosity", "ne", 5);
const SHRV: Variable = variable("Schmidt", "SHRV", 6);
const PLS: Variable = variable("Point load", "PLS", 7);
const CAI: Variable = variable("Cerchar", "CAI", 8);
const WWA: Variable = variable("Wide wheel", "WWA", 9);
const AIV: Variable = variable("Impact", "AIV", 10);
const CD: Variable = variable("Cutting depth", "CD", 11);

/// The paper's number for the study, the variable, the shape and its coefficients.
type Printed = (u8, Variable, Shape, [f64; 3]);

const IN_CONSENSUS: [(Printed, [f64; 2]); 12] = [
    ((24, GAMMA, Line, [-7.8496, 223.5, 0.0]), [2.23, 2.80]),
    ((25, RHO, Parabola, [13.997, -75.882, 110.675]), [1.41, 2.81]),
    ((25, WA, Parabola, [0.028, 0.346, 8.951]), [0.27, 24.43]),
    ((19, SHV, Line, [-1.2363, 94.648, 0.0]), [53.05, 63.09]),
    ((20, SHV, Power, [10553.0, -1.6868, 0.0]), [11.0, 82.0]),
    ((21, SHV, Exponential, [112.87, -0.043, 0.0]), [40.7, 66.5]),
    ((24, SHV, Exponential, [143.14, -0.039, 0.0]), [21.7, 73.5]),
    ((20, VELOCITY, Power, [579.97, -2.4279, 0.0]), [1.47, 6.75]),
    ((24, VELOCITY, Line, [-25.577, 181.91, 0.0]), [4.55, 7.14]),
    ((25, VELOCITY, Parabola, [3.419, -31.398, 83.364]), [2.03, 6.03]),
    ((24, STRENGTH, Logarithm, [-37.17, 193.7, 0.0]), [32.37, 253.97]),
    ((25, STRENGTH, Logarithm, [-10.798, 57.199, 0.0]), [10.5, 188.13]),
];

const BELOW_OWN_DATA: [Printed; 3] = [
    (26, GAMMA, Logarithm, [-35.43, 116.06, 0.0]),
    (26, WA, Line, [1.0408, 0.5077, 0.0]),
    (26, STRENGTH, Power, [1378.4, -1.766, 0.0]),
];

const OTHER_TESTS: [Printed; 12] = [
    (20, NE, Exponential, [8.935, 0.0857, 0.0]),
    (24, NE, Line, [4.8095, 12.046, 0.0]),
    (20, SHRV, Power, [136910.0, -2.3621, 0.0]),
    (24, SHRV, Line, [-2.1805, 139.22, 0.0]),
    (25, SHRV, Logarithm, [-23.274, 95.272, 0.0]),
    (20, PLS, Power, [69.578, -1.4807, 0.0]),
    (21, PLS, Exponential, [50.685, -0.2134, 0.0]),
    (22, CAI, Line, [-4.64, 25.06, 0.0]),
    (18, WWA, Line, [3.057, -53.607, 0.0]),
    (24, WWA, Line, [5.192, -81.4333, 0.0]),
    (18, AIV, Line, [2.516, -45.086, 0.0]),
    (23, CD, Logarithm, [11.574, -25.417, 0.0]),
];

fn formula((study, variable, shape, coefficients): Printed) -> Formula {
    Formula {
        name: format!("{} [{study}]", variable.name),
        source: format!("{PAPER}, Table 1, from its reference {study}"),
        input: variable.input,
        symbol: variable.symbol.into(),
        factor: variable.factor,
        shape,
        coefficients,
    }
}

pub fn in_consensus() -> Vec<Regression> {
    let regression = |(printed, studied): (Printed, [f64; 2])| {
        let formula = formula(printed);
        Regression { followed: followed(&formula, studied), formula }
    };
    IN_CONSENSUS.map(regression).into()
}

/// The part of a study's range where its formula is believable: it gives values that stone has, runs the right
/// way, and does not move by half as much again within the scatter of the test.
fn followed(formula: &Formula, [min, max]: [f64; 2]) -> Interval {
    const PLAUSIBLE: Interval = Interval::new(5.0, 92.0);
    const STEPS: u32 = 2000;
    let direction = if formula.input == ABSORPTION { 1.0 } else { -1.0 };
    let believable = |&input: &f64| {
        let value = formula.at(input);
        let elasticity = (formula.at(input * (1.0 + 1e-6)) / value - 1.0) / 1e-6;
        let per_step = direction * elasticity * SCATTER[formula.input];
        PLAUSIBLE.contains(value) && per_step > 0.0 && per_step < libm::log(1.5)
    };
    let grid = (0..=STEPS).map(|step| rounded(min + (max - min) * f64::from(step) / f64::from(STEPS), 2));
    Interval::around(grid.filter(believable))
}

/// DEPARTURE: these are shown and not counted. Three fall far below their own data, and the rest have no range.
pub fn beside() -> Vec<SideFormula> {
    let with_reason = |reason: &'static str| {
        move |printed| SideFormula { formula: formula(printed), reason: reason.into() }
    };
    let too_low =
        with_reason("Not counted: for dense stone it falls far below its own study's lowest result.");
    let unranged = with_reason("Not counted: the paper gives no range of inputs for it.");
    BELOW_OWN_DATA.map(too_low).into_iter().chain(OTHER_TESTS.map(unranged)).collect()
}
