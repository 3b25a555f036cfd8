use super::Transformer;
use super::layers::{Lanes, Norm, add_scaled, dot, linear, reset, softmax};
use crate::model::predictor::lanes::singles;

/// Normalised features are held within this, so that no square overflows an `f32`.
const FARTHEST: f64 = 1e6;

/// Every activation of up to eight rows. One pass is run again and again, to reuse its memory.
#[derive(Default)]
pub struct Pass {
    pub features: Vec<Lanes>,
    pub tokens: Vec<Lanes>,
    pub blocks: Vec<Block>,
}

#[derive(Default)]
pub struct Block {
    pub queries: Vec<Lanes>,
    pub keys: Vec<Lanes>,
    pub values: Vec<Lanes>,
    /// By head, then query, then key.
    pub attention: Vec<Lanes>,
    /// Each head's mixture of values, side by side.
    pub mixed: Vec<Lanes>,
    pub attended: Norm,
    pub hidden: Vec<Lanes>,
    pub fed: Norm,
}

impl Pass {
    /// The head's output for up to eight rows of features.
    pub fn run(&mut self, model: &Transformer, rows: &[f64]) -> Lanes {
        let (width, features) = (model.width, model.normalise.len());
        reset(&mut self.features, features);
        for (lane, row) in rows.chunks(features).enumerate() {
            for ((lanes, rescale), &value) in self.features.iter_mut().zip(&model.normalise).zip(row) {
                lanes.as_mut_array()[lane] = rescale.apply(value).clamp(-FARTHEST, FARTHEST) as f32;
            }
        }
        let (cls, embeddings) = model.weights.split_at(width);
        self.tokens.clear();
        self.tokens.extend(cls.iter().map(|&weight| singles(weight)));
        for (&feature, embedding) in self.features.iter().zip(embeddings.chunks(2 * width)) {
            let (weights, biases) = embedding.split_at(width);
            self.tokens.extend(
                weights.iter().zip(biases).map(|(&weight, &bias)| feature * singles(weight) + singles(bias)),
            );
        }

        self.blocks.resize_with(model.blocks, Block::default);
        let mut tokens = &self.tokens[..];
        let mut weights = &embeddings[2 * features * width..];
        for (index, block) in self.blocks.iter_mut().enumerate() {
            // The head reads only the CLS token, so the last block need not work out the others.
            let wanted = if index + 1 == model.blocks { width } else { tokens.len() };
            block.run(model, tokens, wanted, &mut weights);
            tokens = &block.fed.outputs;
        }
        tokens
            .iter()
            .zip(weights)
            .fold(singles(weights[width]), |sum, (&value, &weight)| sum + value * singles(weight))
    }
}

impl Block {
    /// Gives the first `wanted` values of the output, and moves `weights` past those of this block.
    fn run(&mut self, model: &Transformer, tokens: &[Lanes], wanted: usize, weights: &mut &[f32]) {
        let [query, key, value, output, first_norm, widen, narrow, second_norm] =
            model.block_parts().map(|length| weights.split_off(..length).unwrap_or_default());
        let width = model.width;
        linear(&mut self.queries, &tokens[..wanted], width, query);
        linear(&mut self.keys, tokens, width, key);
        linear(&mut self.values, tokens, width, value);
        self.attend(width, width / model.heads);
        linear(&mut self.attended.values, &self.mixed, width, output);
        self.attended.run(tokens, first_norm);

        linear(&mut self.hidden, &self.attended.outputs, width, widen);
        self.hidden.iter_mut().for_each(|value| *value = value.fast_max(Lanes::ZERO));
        linear(&mut self.fed.values, &self.hidden, model.feed_forward, narrow);
        self.fed.run(&self.attended.outputs, second_norm);
    }

    fn attend(&mut self, width: usize, head_width: usize) {
        let scale = singles((head_width as f32).sqrt().recip());
        self.attention.clear();
        reset(&mut self.mixed, self.queries.len());
        for head in (0..width).step_by(head_width) {
            for at in (head..self.queries.len()).step_by(width) {
                let (query, start) = (&self.queries[at..at + head_width], self.attention.len());
                self.attention.extend(self.keys[head..].chunks(width).map(|key| dot(query, key) * scale));
                softmax(&mut self.attention[start..]);
                for (&share, value) in self.attention[start..].iter().zip(self.values[head..].chunks(width)) {
                    add_scaled(&mut self.mixed[at..at + head_width], share, value);
                }
            }
        }
    }
}
