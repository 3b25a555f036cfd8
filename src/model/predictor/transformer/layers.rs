//! The layers of an encoder block. Each takes tokens that lie one after another.

use crate::model::predictor::lanes::singles;

pub type Lanes = wide::f32x8;
pub const LANES: usize = 8;

/// Makes `values` zeros, keeping its memory.
pub fn reset(values: &mut Vec<Lanes>, length: usize) {
    values.clear();
    values.resize(length, Lanes::ZERO);
}

/// Adds `inputs × matrix` to `sums`, whose length is a multiple of four. Most of the time is spent here.
pub fn add_product(sums: &mut [Lanes], inputs: &[Lanes], matrix: &[f32]) {
    let (tiles, matrix) = (sums.as_chunks_mut::<4>().0, matrix.as_chunks::<4>().0);
    let stride = tiles.len();
    for (mut at, tile) in tiles.iter_mut().enumerate() {
        // Spelt out, so that the sums stay in registers even in a build that is optimised for size.
        let [mut a, mut b, mut c, mut d] = *tile;
        for &input in inputs {
            let weights = &matrix[at];
            a += input * singles(weights[0]);
            b += input * singles(weights[1]);
            c += input * singles(weights[2]);
            d += input * singles(weights[3]);
            at += stride;
        }
        *tile = [a, b, c, d];
    }
}

/// Takes tokens of `width` values through a layer.
pub fn linear(outputs: &mut Vec<Lanes>, inputs: &[Lanes], width: usize, layer: &[f32]) {
    let (matrix, biases) = layer.split_at(layer.len() / (width + 1) * width);
    outputs.clear();
    for token in inputs.chunks(width) {
        let start = outputs.len();
        outputs.extend(biases.iter().map(|&bias| singles(bias)));
        add_product(&mut outputs[start..], token, matrix);
    }
}

pub fn dot(left: &[Lanes], right: &[Lanes]) -> Lanes {
    left.iter().zip(right).fold(Lanes::ZERO, |sum, (&a, &b)| sum + a * b)
}

pub fn add_scaled(sums: &mut [Lanes], factor: Lanes, values: &[Lanes]) {
    sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += factor * value);
}

pub fn softmax(scores: &mut [Lanes]) {
    let top = scores.iter().fold(scores[0], |top, &score| top.fast_max(score));
    let mut total = Lanes::ZERO;
    for score in scores.iter_mut() {
        // The floor keeps products clear of the subnormal numbers on which processors stall.
        *score = (*score - top).fast_max(singles(-30.0)).exp();
        total += *score;
    }
    let share = Lanes::ONE / total;
    scores.iter_mut().for_each(|score| *score *= share);
}

/// A residual connection and layer normalisation, with what training needs to undo it.
#[derive(Default)]
pub struct Norm {
    /// The sublayer's output at first, and the standardised sum afterwards.
    pub values: Vec<Lanes>,
    /// One over each token's standard deviation.
    pub scales: Vec<Lanes>,
    pub outputs: Vec<Lanes>,
}

impl Norm {
    pub fn run(&mut self, residual: &[Lanes], weights: &[f32]) {
        let width = weights.len() / 2;
        let (gains, biases) = weights.split_at(width);
        self.scales.clear();
        self.outputs.clear();
        for (token, residual) in self.values.chunks_mut(width).zip(residual.chunks(width)) {
            let mut sum = Lanes::ZERO;
            for (value, &residual) in token.iter_mut().zip(residual) {
                *value += residual;
                sum += *value;
            }
            let mean = sum / singles(width as f32);
            token.iter_mut().for_each(|value| *value -= mean);
            let scale = Lanes::ONE / (dot(token, token) / singles(width as f32) + singles(1e-5)).sqrt();
            self.scales.push(scale);
            self.outputs.extend(token.iter_mut().zip(gains.iter().zip(biases)).map(
                |(value, (&gain, &bias))| {
                    *value *= scale;
                    *value * singles(gain) + singles(bias)
                },
            ));
        }
    }
}
