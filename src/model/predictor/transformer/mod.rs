//! The FT-Transformer's forward pass, which training shares.
//!
//! Every activation is a vector with one row of the batch in each of its eight lanes. So the code reads as it
//! would for one row, and no row can affect another.

pub(crate) mod layers;
pub(crate) mod pass;

use serde::{Deserialize, Serialize};

use super::Forward;
use super::network::Rescale;
use crate::matrix::Matrix;
use crate::model::{Damage, Packed, require};
use layers::LANES;
use pass::Pass;

pub const MAX_FEATURES: usize = 100;
pub const MAX_WIDTH: usize = 128;
pub const MAX_HEADS: usize = 16;
pub const MAX_FEED_FORWARD: usize = 512;
pub const MAX_BLOCKS: usize = 8;

/// A token for each feature and a CLS token pass through post-norm encoder blocks (the soundness paper's
/// equations 2 to 9), and a linear head reads the CLS token.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Transformer {
    pub normalise: Vec<Rescale>,
    /// Of a token. A multiple of 8 and of `heads`.
    pub width: usize,
    pub heads: usize,
    /// The width of the feed-forward layer. A multiple of 8.
    pub feed_forward: usize,
    pub blocks: usize,
    /// In order: the CLS token; each feature's weights and biases; for each block the query, key, value and
    /// attention output layers, a norm, the two feed-forward layers and a norm; the head.
    ///
    /// A layer is a row of weights for each of its inputs, then a row of biases. A norm is gains, then biases.
    pub weights: Packed,
    pub output: Rescale,
}

/// What the transformer makes of one row. Token 0 is the CLS token, and the features follow in order.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Inspection {
    /// `[token][dimension]`, as they enter the first block.
    pub tokens: Vec<Vec<f32>>,
    /// `[block][head][attending token][attended token]`, where each innermost list sums to 1.
    /// In the last block only the CLS token attends, because the head reads no other.
    pub attention: Vec<Vec<Vec<Vec<f32>>>>,
    pub score: f64,
}

impl Transformer {
    /// The number of weights in each part of a block, in stored order.
    pub(crate) fn block_parts(&self) -> [usize; 8] {
        let (width, inner) = (self.width, self.feed_forward);
        let (square, norm) = ((width + 1) * width, 2 * width);
        [square, square, square, square, norm, (width + 1) * inner, (inner + 1) * width, norm]
    }

    /// Where a block's weights start. The head's start where one more block's would.
    pub(crate) fn block_start(&self, block: usize) -> usize {
        (1 + 2 * self.normalise.len()) * self.width + block * self.block_parts().iter().sum::<usize>()
    }

    /// # Panics
    /// Unless `row` has a value for each feature.
    pub fn inspect(&self, row: &[f64]) -> Inspection {
        assert!(row.len() == self.normalise.len(), "the row must have a value for each feature");
        let mut pass = Pass::default();
        let score = self.output.apply(pass.run(self, row).as_array()[0].into());
        let lists = |values: &[layers::Lanes], length: usize| -> Vec<Vec<f32>> {
            values.chunks(length).map(|list| list.iter().map(|lanes| lanes.as_array()[0]).collect()).collect()
        };
        let maps = |block: &pass::Block| {
            block
                .attention
                .chunks(block.attention.len() / self.heads)
                .map(|map| lists(map, row.len() + 1))
                .collect()
        };
        Inspection {
            tokens: lists(&pass.tokens, self.width),
            attention: pass.blocks.iter().map(maps).collect(),
            score,
        }
    }
}

impl Forward for Transformer {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let mut pass = Pass::default();
        let mut scores = Vec::with_capacity(features.height());
        for rows in features.values().chunks(LANES * features.width()) {
            let lanes = pass.run(self, rows).to_array();
            scores.extend(
                lanes[..rows.len() / features.width()].iter().map(|&lane| self.output.apply(lane.into())),
            );
        }
        scores
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        let within = |size: usize, limit: usize| (1..=limit).contains(&size);
        require(
            self.normalise.len() == features
                && within(features, MAX_FEATURES)
                && within(self.width, MAX_WIDTH)
                && within(self.heads, MAX_HEADS)
                && within(self.feed_forward, MAX_FEED_FORWARD)
                && within(self.blocks, MAX_BLOCKS)
                && self.width.is_multiple_of(LANES)
                && self.width.is_multiple_of(self.heads)
                && self.feed_forward.is_multiple_of(LANES)
                && self.weights.len() == self.block_start(self.blocks) + self.width + 1,
            "a transformer does not match its inputs",
        )
    }
}
