//! Backpropagation: the forward pass in reverse. A name that starts with `by_` is the loss's derivative by that.

use crate::model::predictor::Transformer;
use crate::model::predictor::transformer::layers::{LANES, Lanes, Norm, add_product, add_scaled, dot, reset};
use crate::model::predictor::transformer::pass::{Block, Pass};

/// Works out gradients, in memory that is kept from one batch to the next.
#[derive(Default)]
pub struct Backward {
    pass: Pass,
    linear: Linear,
    /// By the output of the block in hand, and then by each earlier stage of it.
    by_tokens: Vec<Lanes>,
    by_inner: Vec<Lanes>,
    by_attention: Vec<Lanes>,
    by_queries: Vec<Lanes>,
    by_keys: Vec<Lanes>,
    by_values: Vec<Lanes>,
}

impl Backward {
    /// Returns the sum of the squared errors of up to eight rows, and adds `share` of its gradient to `gradient`.
    /// `targets` are on the scale of the head's output.
    pub fn run(
        &mut self,
        model: &Transformer,
        rows: &[f64],
        targets: &[f64],
        share: f32,
        gradient: &mut [f32],
    ) -> f64 {
        let scores = self.pass.run(model, rows).to_array();
        let errors: [f32; LANES] =
            std::array::from_fn(|lane| targets.get(lane).map_or(0.0, |&target| scores[lane] - target as f32));
        let by_score = Lanes::from_array(errors) * (2.0 * share);

        let (width, head) = (model.width, model.block_start(model.blocks));
        self.by_tokens.clear();
        for (at, &value) in (head..).zip(&self.pass.blocks[model.blocks - 1].fed.outputs) {
            gradient[at] += total(by_score * value);
            self.by_tokens.push(by_score * model.weights[at]);
        }
        gradient[head + width] += total(by_score);

        (0..model.blocks).rev().for_each(|block| self.block(model, block, gradient));

        let (cls, embeddings) = gradient.split_at_mut(width);
        cls.iter_mut().zip(&self.by_tokens).for_each(|(sum, &by_value)| *sum += total(by_value));
        let features = self.pass.features.iter().zip(self.by_tokens[width..].chunks(width));
        for (embedding, (&feature, by_token)) in embeddings.chunks_mut(2 * width).zip(features) {
            for (at, &by_value) in by_token.iter().enumerate() {
                embedding[at] += total(by_value * feature);
                embedding[width + at] += total(by_value);
            }
        }
        errors.iter().map(|&error| f64::from(error * error)).sum()
    }

    fn block(&mut self, model: &Transformer, index: usize, gradient: &mut [f32]) {
        let start = model.block_start(index);
        let (mut weights, mut gradient) = (&model.weights[start..], &mut gradient[start..]);
        let [query, key, value, output, first_norm, widen, narrow, second_norm] =
            model.block_parts().map(|length| Part {
                weights: weights.split_off(..length).unwrap_or_default(),
                gradient: gradient.split_off_mut(..length).unwrap_or_default(),
            });
        let block = &self.pass.blocks[index];
        let width = model.width;

        // A residual connection passes the derivative on unchanged, so each sublayer only adds to `by_tokens`.
        undo_norm(&block.fed, second_norm, &mut self.by_tokens);
        reset(&mut self.by_inner, block.hidden.len());
        self.linear.undo(narrow, model.feed_forward, &block.hidden, &self.by_tokens, &mut self.by_inner);
        for (by_value, value) in self.by_inner.iter_mut().zip(&block.hidden) {
            *by_value &= value.simd_gt(Lanes::ZERO);
        }
        self.linear.undo(widen, width, &block.attended.outputs, &self.by_inner, &mut self.by_tokens);

        undo_norm(&block.attended, first_norm, &mut self.by_tokens);
        reset(&mut self.by_inner, block.mixed.len());
        self.linear.undo(output, width, &block.mixed, &self.by_tokens, &mut self.by_inner);
        self.attention(index, width, width / model.heads);

        let tokens =
            index.checked_sub(1).map_or(&self.pass.tokens, |before| &self.pass.blocks[before].fed.outputs);
        self.linear.undo(
            query,
            width,
            &tokens[..self.by_queries.len()],
            &self.by_queries,
            &mut self.by_tokens,
        );
        self.by_tokens.resize(tokens.len(), Lanes::ZERO);
        self.linear.undo(key, width, tokens, &self.by_keys, &mut self.by_tokens);
        self.linear.undo(value, width, tokens, &self.by_values, &mut self.by_tokens);
    }

    /// From the derivative by the mixed values, in `by_inner`, to those by the queries, keys and values.
    fn attention(&mut self, index: usize, width: usize, head_width: usize) {
        let Block { queries, keys, values, attention, .. } = &self.pass.blocks[index];
        reset(&mut self.by_queries, queries.len());
        reset(&mut self.by_keys, keys.len());
        reset(&mut self.by_values, values.len());
        let scale = (head_width as f32).sqrt().recip();
        let mut attention = attention.chunks(keys.len() / width);
        for head in (0..width).step_by(head_width) {
            let parts = |length| (head..length).step_by(width).map(|at| at..at + head_width);
            for (own, shares) in parts(queries.len()).zip(&mut attention) {
                let by_mixed = &self.by_inner[own.clone()];
                self.by_attention.clear();
                self.by_attention.extend(parts(values.len()).map(|other| dot(by_mixed, &values[other])));
                let mean = dot(shares, &self.by_attention);
                for (other, (&share, &by_share)) in
                    parts(keys.len()).zip(shares.iter().zip(&self.by_attention))
                {
                    let by_product = share * (by_share - mean) * scale;
                    add_scaled(&mut self.by_values[other.clone()], share, by_mixed);
                    add_scaled(&mut self.by_keys[other.clone()], by_product, &queries[own.clone()]);
                    add_scaled(&mut self.by_queries[own.clone()], by_product, &keys[other]);
                }
            }
        }
    }
}

/// The weights of one layer or norm, and the place for their gradient.
struct Part<'a> {
    weights: &'a [f32],
    gradient: &'a mut [f32],
}

fn undo_norm(norm: &Norm, part: Part, by_tokens: &mut [Lanes]) {
    let width = part.weights.len() / 2;
    let (by_gains, by_biases) = part.gradient.split_at_mut(width);
    for ((by_token, token), &scale) in
        by_tokens.chunks_mut(width).zip(norm.values.chunks(width)).zip(&norm.scales)
    {
        let mut sum = Lanes::ZERO;
        for (at, by_value) in by_token.iter_mut().enumerate() {
            by_gains[at] += total(*by_value * token[at]);
            by_biases[at] += total(*by_value);
            *by_value *= part.weights[at];
            sum += *by_value;
        }
        let (mean, along) = (sum / width as f32, dot(by_token, token) / width as f32);
        by_token.iter_mut().zip(token).for_each(|(by, &value)| *by = (*by - mean - value * along) * scale);
    }
}

/// Room to turn a layer's activations so that lanes run over its outputs, and rows can be summed over.
#[derive(Default)]
struct Linear {
    inputs: Vec<f32>,
    by_outputs: Vec<Lanes>,
    sums: Vec<Lanes>,
}

impl Linear {
    /// Adds to the layer's gradient and to `by_inputs`. An input token has `width` values.
    fn undo(
        &mut self,
        part: Part,
        width: usize,
        inputs: &[Lanes],
        by_outputs: &[Lanes],
        by_inputs: &mut [Lanes],
    ) {
        let outputs = part.weights.len() / (width + 1);
        for (by_input, by_output) in by_inputs.chunks_mut(width).zip(by_outputs.chunks(outputs)) {
            add_transposed_product(by_input, by_output, part.weights);
        }

        self.inputs.resize(inputs.len() * LANES, 0.0);
        for (turned, token) in self.inputs.chunks_mut(width * LANES).zip(inputs.chunks(width)) {
            for (column, &tile) in (0..).step_by(LANES).zip(token.as_chunks::<LANES>().0) {
                for (row, lanes) in Lanes::transpose(tile).iter().enumerate() {
                    turned[row * width + column..][..LANES].copy_from_slice(lanes.as_array());
                }
            }
        }
        for column in (0..outputs).step_by(LANES) {
            self.by_outputs.clear();
            for token in by_outputs.chunks(outputs) {
                self.by_outputs.extend(Lanes::transpose(token.as_chunks().0[column / LANES]));
            }
            reset(&mut self.sums, width);
            add_product(&mut self.sums, &self.by_outputs, &self.inputs);
            self.sums.push(self.by_outputs.iter().sum());
            for (row, &sum) in part.gradient.chunks_exact_mut(outputs).zip(&self.sums) {
                let tile = &mut row.as_chunks_mut().0[column / LANES];
                *tile = (Lanes::from_array(*tile) + sum).to_array();
            }
        }
    }
}

/// Adds `matrix × inputs` to `sums`, whose length is a multiple of four.
fn add_transposed_product(sums: &mut [Lanes], inputs: &[Lanes], matrix: &[f32]) {
    let length = inputs.len();
    for (tile, rows) in sums.as_chunks_mut::<4>().0.iter_mut().zip(matrix.chunks_exact(4 * length)) {
        let rows: [&[f32]; 4] = std::array::from_fn(|row| &rows[row * length..][..length]);
        let mut sums = *tile;
        for (at, &input) in inputs.iter().enumerate() {
            sums.iter_mut().zip(rows).for_each(|(sum, row)| *sum += input * row[at]);
        }
        *tile = sums;
    }
}

/// Not `reduce_add`, whose order of addition differs between targets.
fn total(lanes: Lanes) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes.to_array();
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}
