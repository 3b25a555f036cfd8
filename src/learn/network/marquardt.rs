//! The Levenberg–Marquardt method for a network with one hidden layer.

use wide::f64x4;

use crate::learn::Dataset;
use crate::learn::numeric::symmetric::Symmetric;
use crate::learn::numeric::{Scaling, dot, relative_error};
use crate::model::predictor::Network;
use crate::model::predictor::network::{LANES, tanh};

/// Rows of the Jacobian that are held at once.
const BATCH: usize = 256;
const DAMPING_FACTOR: f64 = 3.0;
const MIN_DAMPING: f64 = 1e-12;
const MAX_DAMPING: f64 = 1e10;

pub struct Marquardt<'a> {
    pub network: Network,
    /// The mean squared error on the scale of −1..1.
    pub error: f64,
    data: &'a Dataset,
    damping: f64,
}

impl<'a> Marquardt<'a> {
    pub fn new(network: Network, data: &'a Dataset) -> Self {
        let error = relative_error(&network, data, network.output.factor);
        // DEPARTURE: MATLAB, which the paper used, starts at a damping of 0.001, moves it tenfold, and so leaps
        // to a close fit. Shorter steps pass through the smoother networks among which early stopping chooses.
        Self { network, error, data, damping: 0.1 * data.rows() as f64 }
    }

    /// Lowers the error, or returns false if no step can.
    pub fn step(&mut self) -> bool {
        let (curvature, downhill) = normal_equations(&self.network, self.data);
        while self.damping <= MAX_DAMPING {
            if let Some(factor) = curvature.cholesky(self.damping, 0.0).whole(downhill.len()) {
                let mut trial = self.network.clone();
                weights(&mut trial).zip(factor.solve(&downhill)).for_each(|(weight, step)| *weight += step);
                let error = relative_error(&trial, self.data, trial.output.factor);
                if error < self.error {
                    (self.network, self.error) = (trial, error);
                    self.damping = (self.damping / DAMPING_FACTOR).max(MIN_DAMPING);
                    return true;
                }
            }
            self.damping *= DAMPING_FACTOR;
        }
        false
    }
}

pub fn weight_count(inputs: usize, hidden: usize) -> usize {
    hidden * (inputs + 2) + 1
}

/// In the order of the Jacobian's columns.
fn weights(network: &mut Network) -> impl Iterator<Item = &mut f64> {
    let hidden = network.hidden.iter_mut();
    hidden
        .flat_map(|neuron| neuron.weights.iter_mut().chain([&mut neuron.bias, &mut neuron.gain]))
        .chain([&mut network.bias])
}

/// `JᵀJ` and `Jᵀr`, for the Jacobian `J` of the scaled output and the scaled residuals `r`.
fn normal_equations(network: &Network, data: &Dataset) -> (Symmetric, Vec<f64>) {
    let width = data.features().width();
    let count = weight_count(width, network.hidden.len());
    let scale = Scaling { centre: network.output.offset, spread: network.output.factor }.forward();
    let mut curvature = Symmetric::zeros(count);
    let mut downhill = vec![0.0; count];
    let (mut normalised, mut activations) = (vec![f64x4::ZERO; width], Vec::new());
    for (rows, targets) in data.features().values().chunks(BATCH * width).zip(data.targets().chunks(BATCH)) {
        let length = targets.len().next_multiple_of(LANES);
        let mut columns = vec![0.0; count * length];
        let mut residuals = Vec::with_capacity(length);
        for (group, (rows, targets)) in rows.chunks(LANES * width).zip(targets.chunks(LANES)).enumerate() {
            network.normalise_lanes(rows, &mut normalised);
            activations.clear();
            activations.extend(network.hidden.iter().map(|neuron| neuron.activation(&normalised)));
            let neurons = || network.hidden.iter().zip(&activations);
            let output = tanh(
                neurons()
                    .fold(f64x4::splat(network.bias), |sum, (neuron, &active)| sum + active * neuron.gain),
            );
            residuals.extend(
                targets.iter().zip(output.to_array()).map(|(&target, score)| scale.apply(target) - score),
            );

            let real = f64x4::from_array(std::array::from_fn(|lane| f64::from(lane < targets.len())));
            let by_sum = (1.0 - output * output) * real;
            let mut at = group * LANES;
            let mut put = |slopes: f64x4| {
                columns[at..at + LANES].copy_from_slice(slopes.as_array());
                at += length;
            };
            for (neuron, &active) in neurons() {
                let by_signal = by_sum * neuron.gain * (1.0 - active * active);
                normalised.iter().for_each(|&input| put(by_signal * input));
                put(by_signal);
                put(by_sum * active);
            }
            put(by_sum);
        }
        curvature.add_gram(&columns);
        downhill
            .iter_mut()
            .zip(columns.chunks(length))
            .for_each(|(sum, column)| *sum += dot(column, &residuals));
    }
    (curvature, downhill)
}
