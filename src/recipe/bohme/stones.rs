//! Simulated building stones. They give the SHAP background and the domain, and never an abrasion value.
//!
//! Porosity drives all five properties, and one shared factor stands for how well the grains are bound. The
//! constants are model-labelled estimates that spread the stones over the ranges of the paper's Table 2.

use super::RANGES;
use crate::matrix::Matrix;
use crate::random::Random;

/// `spread` is 1 for ordinary building stone, and more to take in weathered and cracked rock.
pub fn simulate(count: usize, spread: f64, random: &mut Random) -> Matrix {
    let stones = std::iter::repeat_with(|| stone(spread, random));
    let in_range = |stone: &[f64; 5]| stone.iter().zip(RANGES).all(|(&value, range)| range.contains(value));
    Matrix::from_rows(stones.filter(in_range).take(count), RANGES.len())
}

fn stone(spread: f64, random: &mut Random) -> [f64; 5] {
    let porosity = libm::exp(random.between(libm::log(0.001), libm::log(0.58)));
    let density = (2.72 + 0.1 * spread * random.normal()) * (1.0 - porosity);
    let absorption = 100.0 * porosity * random.between(0.6 / spread, 1.0) / density;
    let binding = random.normal();
    let mut falling = |dense: f64, decay: f64, shared: f64, own: f64| {
        dense * libm::exp(-decay * porosity + spread * (shared * binding + own * random.normal()))
    };
    let shore = falling(60.0, 2.5, 0.18, 0.18);
    let velocity = falling(5.7, 2.2, 0.06, 0.1);
    let strength = falling(120.0, 5.0, 0.35, 0.15);
    [density, absorption, shore, velocity, strength]
}
