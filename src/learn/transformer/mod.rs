//! Training the FT-Transformer of the soundness paper.

mod adam;
mod backward;

use serde::{Deserialize, Serialize};

use super::numeric::{Rules, Scaled, Scaling, hold_out, relative_error};
use super::{Dataset, Fit, Fitted, LearnError, LossCurves, Watch};
use crate::model::predictor::Transformer;
use crate::model::predictor::transformer::layers::LANES;
use crate::model::predictor::transformer::{
    MAX_BLOCKS, MAX_FEATURES, MAX_FEED_FORWARD, MAX_HEADS, MAX_WIDTH,
};
use crate::model::{Forward, Packed, Predictor};
use crate::random::Random;
use adam::Adam;
use backward::Backward;

const RULES: Rules = Rules("transformer");
const MIN_ROWS: usize = 5;

/// Minimises the mean squared error of a [`Transformer`] with Adam, and keeps the weights of the epoch with the
/// least validation error. It needs 5 rows and takes at most 100 inputs.
///
/// DEPARTURE: the paper gives the learning rate, epochs, batch size and split, but no sizes, pooling or activation.
/// The CLS token is Gorishniy's, the activation is ReLU, and there is no dropout.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct FtTransformer {
    /// Of a token: a multiple of 8, up to 128. Default 32.
    pub width: usize,
    /// 1 to 16, dividing `width`. Default 4.
    pub heads: usize,
    /// The width of the feed-forward layer: a multiple of 8, up to 512. By default twice `width`.
    pub feed_forward: Option<usize>,
    /// 1 to 8. Default 2.
    pub blocks: usize,
    /// 1 to 100,000. Default 100.
    pub epochs: usize,
    /// At least 1; multiples of 8 are quickest. Default 8.
    pub batch_size: usize,
    /// Above 0, up to 1. Default 0.001.
    pub learning_rate: f64,
    /// The share of the learning rate that is shed by the end, along a half cosine: 0 to 1. Default 0.
    /// Rows without noise are fitted far more closely with 1.
    pub decay: f64,
    /// The share of rows held out for validation, 0 to 0.5. With 0 the last weights are kept.
    /// Default 1/9, which is the paper's 80/10/10 once its test rows are set aside.
    pub validation_share: f64,
}

impl Default for FtTransformer {
    fn default() -> Self {
        Self {
            width: 32,
            heads: 4,
            feed_forward: None,
            blocks: 2,
            epochs: 100,
            batch_size: 8,
            learning_rate: 1e-3,
            decay: 0.0,
            validation_share: 1.0 / 9.0,
        }
    }
}

impl Fit for FtTransformer {
    fn fit(&self, data: &Dataset, seed: u64, watch: &dyn Watch) -> Result<Fitted, LearnError> {
        self.check(data)?;
        let mut random = Random::new(seed);
        // DEPARTURE: the paper scales its target to 0–1. A standardised one suits the starting weights.
        let Scaled { normalise, output, .. } = Scaled::new(data, Scaling::standard);
        let mut model = Transformer {
            normalise,
            width: self.width,
            heads: self.heads,
            feed_forward: self.feed_forward.unwrap_or(2 * self.width),
            blocks: self.blocks,
            weights: Packed::default(),
            output,
        };
        model.weights = starting_weights(&model, &mut random);
        self.train(model, data, random.seed(), watch)
    }
}

impl FtTransformer {
    /// Trains on from the weights of `model`, whose sizes and scaling stay as they are.
    pub fn train(
        &self,
        mut model: Transformer,
        data: &Dataset,
        seed: u64,
        watch: &dyn Watch,
    ) -> Result<Fitted, LearnError> {
        self.check(data)?;
        model.check(data.features().width()).map_err(|damage| RULES.failed(damage.0))?;
        let mut random = Random::new(seed);
        let (training, validation) = hold_out(data, self.validation_share, &mut random);
        let batches = training.rows().div_ceil(self.batch_size);
        let mut gradient = Gradient::new(&model);
        let mut adam = Adam::new(model.weights.len());
        let mut losses = LossCurves::default();
        let mut best = (f64::INFINITY, None);
        let unit = model.output.factor;
        for epoch in 0..self.epochs {
            let mut squares = 0.0;
            for (index, batch) in random.permutation(training.rows()).chunks(self.batch_size).enumerate() {
                let done = (epoch as f64 + index as f64 / batches as f64) / self.epochs as f64;
                if index % 16 == 0 {
                    watch.report(done)?;
                }
                squares += gradient.add(&model, &training.select(batch)) * batch.len() as f64;
                let shed = self.decay * 0.5 * (1.0 - libm::cos(std::f64::consts::PI * done));
                adam.step(&mut model.weights.0, &mut gradient.values, self.learning_rate * (1.0 - shed));
            }
            if !squares.is_finite() || !model.weights.iter().all(|weight| weight.is_finite()) {
                return Err(RULES.failed("its weights grew without bound: lower the learning rate"));
            }
            losses.training.push(squares / training.rows() as f64 * unit * unit);
            if validation.rows() > 0 {
                let error = relative_error(&model, &validation, unit);
                losses.validation.push(error * unit * unit);
                if error < best.0 {
                    best = (error, Some(model.weights.clone()));
                }
            }
        }
        // DEPARTURE: the paper only watches the validation loss. Keeping the best epoch guards against overfitting.
        model.weights = best.1.unwrap_or(model.weights);
        watch.report(1.0)?;
        Ok(Fitted { predictor: Predictor::Transformer(model), losses: Some(losses) })
    }

    fn check(&self, data: &Dataset) -> Result<(), LearnError> {
        let in_lanes = |size: usize, most: usize| (1..=most).contains(&size) && size.is_multiple_of(LANES);
        RULES.require(
            in_lanes(self.width, MAX_WIDTH),
            "width",
            "a multiple of 8 from 8 to 128",
            self.width as f64,
        )?;
        let heads_fit = self.heads <= MAX_HEADS && self.width.is_multiple_of(self.heads);
        RULES.require(heads_fit, "heads", "from 1 to 16 and divide the width", self.heads as f64)?;
        if let Some(inner) = self.feed_forward {
            let rule = "a multiple of 8 from 8 to 512";
            RULES.require(in_lanes(inner, MAX_FEED_FORWARD), "feedForward", rule, inner as f64)?;
        }
        RULES.count("blocks", self.blocks, 1..=MAX_BLOCKS, "from 1 to 8")?;
        RULES.count("epochs", self.epochs, 1..=100_000, "from 1 to 100,000")?;
        RULES.count("batchSize", self.batch_size, 1.., "at least 1")?;
        RULES.number("learningRate", self.learning_rate, f64::MIN_POSITIVE..=1.0, "above 0 and at most 1")?;
        RULES.number("decay", self.decay, 0.0..=1.0, "from 0 to 1")?;
        RULES.number("validationShare", self.validation_share, 0.0..=0.5, "from 0 to 0.5")?;
        RULES.table(data, MIN_ROWS, MAX_FEATURES)
    }
}

/// The derivative of the loss by each weight of a transformer.
pub struct Gradient {
    pub values: Vec<f32>,
    backward: Backward,
}

impl Gradient {
    pub fn new(model: &Transformer) -> Self {
        Self { values: vec![0.0; model.weights.len()], backward: Backward::default() }
    }

    /// Returns the mean squared error of `batch`, on the scale of the head's output, and adds its gradient.
    pub fn add(&mut self, model: &Transformer, batch: &Dataset) -> f64 {
        let scale = Scaling { centre: model.output.offset, spread: model.output.factor }.forward();
        let targets: Vec<f64> = batch.targets().iter().map(|&target| scale.apply(target)).collect();
        let share = (batch.rows() as f32).recip();
        let groups =
            batch.features().values().chunks(LANES * batch.features().width()).zip(targets.chunks(LANES));
        let squares =
            groups.map(|(rows, targets)| self.backward.run(model, rows, targets, share, &mut self.values));
        squares.sum::<f64>() / batch.rows() as f64
    }
}

/// Uniform within one over the root of a layer's inputs, as PyTorch starts a linear layer. Norms start neutral.
fn starting_weights(model: &Transformer, random: &mut Random) -> Packed {
    let mut uniform = |count: usize, inputs: usize| -> Vec<f32> {
        let bound = (inputs as f64).sqrt().recip();
        (0..count).map(|_| random.between(-bound, bound) as f32).collect()
    };
    let width = model.width;
    let norm = [vec![1.0; width], vec![0.0; width]].concat();
    let [query, key, value, output, _, widen, narrow, _] = model.block_parts();
    let mut weights = uniform(model.block_start(0), width);
    for _ in 0..model.blocks {
        weights.extend(uniform(query + key + value + output, width));
        weights.extend(&norm);
        weights.extend(uniform(widen, width));
        weights.extend(uniform(narrow, model.feed_forward));
        weights.extend(&norm);
    }
    weights.extend(uniform(width + 1, width));
    Packed(weights)
}
