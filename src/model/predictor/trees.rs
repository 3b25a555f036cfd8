use serde::{Deserialize, Serialize};
use wide::f64x8;

use super::Forward;
use super::lanes::eight;
use crate::matrix::Matrix;
use crate::model::{Damage, Packed, require};

/// Regression trees with a split of its own at each node.
///
/// A tree is complete, and stored level by level: the children of split `i` are `2i + 1` and `2i + 2`.
/// A branch that ends early repeats its last split, so a row takes equally many steps wherever it goes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Trees(pub Forest);

/// `bias + scale × the sum of one leaf from each tree`. Each list holds the trees one after another.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Forest {
    pub bias: f64,
    pub scale: f64,
    pub depths: Vec<usize>,
    /// The feature that each split tests.
    pub features: Vec<usize>,
    /// A value above its threshold goes right. A value on it goes left.
    pub thresholds: Vec<f64>,
    /// `2^depth` for each tree, from left to right.
    pub leaves: Packed,
}

/// Which nodes of a tree share a split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    SplitPerLevel,
    SplitPerNode,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tree<'a> {
    pub depth: usize,
    pub features: &'a [usize],
    pub thresholds: &'a [f64],
    pub leaves: &'a [f32],
}

pub(crate) const MAX_DEPTH: usize = 16;

/// Rows that go through a tree together.
pub(super) const LANES: usize = 8;

/// All ones in each lane whose value goes right.
#[inline(always)]
pub(crate) fn go_right(values: f64x8, threshold: f64) -> f64x8 {
    values.simd_gt(eight(threshold))
}

impl Tree<'_> {
    #[inline(always)]
    fn leaf(&self, index: u64) -> f64 {
        f64::from(self.leaves[index as usize])
    }
}

impl Layout {
    fn splits(self, depth: usize) -> usize {
        match self {
            Self::SplitPerLevel => depth,
            Self::SplitPerNode => (1 << depth) - 1,
        }
    }
}

impl Forest {
    pub(crate) fn trees(&self, layout: Layout) -> impl Iterator<Item = Tree<'_>> {
        let (mut split, mut leaf) = (0, 0);
        self.depths.iter().map(move |&depth| {
            let (splits, leaves) = (split..split + layout.splits(depth), leaf..leaf + (1 << depth));
            (split, leaf) = (splits.end, leaves.end);
            Tree {
                depth,
                features: &self.features[splits.clone()],
                thresholds: &self.thresholds[splits],
                leaves: &self.leaves[leaves],
            }
        })
    }

    /// No row scores less.
    pub(crate) fn least(&self, layout: Layout) -> f64 {
        let least = |tree: Tree| {
            tree.leaves.iter().map(|&leaf| self.scale * f64::from(leaf)).fold(f64::MAX, f64::min)
        };
        self.bias + self.trees(layout).map(least).sum::<f64>()
    }

    /// `reach` finds the leaf of each row in a block, which it is given as one vector for each feature.
    /// A row with a missing value scores NaN, where a comparison would quietly send it left.
    pub(super) fn predict(
        &self,
        layout: Layout,
        features: &Matrix,
        reach: impl Fn(&Tree, &[f64x8]) -> [u64; LANES],
    ) -> Vec<f64> {
        if features.height() == 1 && !features.values().iter().any(|value| value.is_nan()) {
            return vec![self.score(layout, features.values())];
        }
        let width = features.width();
        let mut scores = Vec::with_capacity(features.height());
        let mut columns = vec![f64x8::ZERO; width];
        for block in features.values().chunks(LANES * width) {
            let mut sums = [0.0; LANES];
            for (lane, row) in block.chunks(width).enumerate() {
                for (column, &value) in columns.iter_mut().zip(row) {
                    column.as_mut_array()[lane] = value;
                    if value.is_nan() {
                        sums[lane] = value;
                    }
                }
            }
            let mut sums = f64x8::from_array(sums);
            for tree in self.trees(layout) {
                // Written out, because a build for size would leave a loop here and run far slower.
                let [a, b, c, d, e, f, g, h] = reach(&tree, &columns);
                sums += f64x8::from_array([
                    tree.leaf(a),
                    tree.leaf(b),
                    tree.leaf(c),
                    tree.leaf(d),
                    tree.leaf(e),
                    tree.leaf(f),
                    tree.leaf(g),
                    tree.leaf(h),
                ]);
            }
            scores.extend_from_slice(
                &(sums * eight(self.scale) + eight(self.bias)).to_array()[..block.len() / width],
            );
        }
        scores
    }

    /// A lone row would pay for a whole block.
    fn score(&self, layout: Layout, row: &[f64]) -> f64 {
        let mut sum = 0.0;
        for tree in self.trees(layout) {
            let mut node = 1;
            for level in 0..tree.depth {
                let at = if layout == Layout::SplitPerLevel { level } else { node - 1 };
                node = 2 * node + usize::from(row[tree.features[at]] > tree.thresholds[at]);
            }
            sum += f64::from(tree.leaves[node - tree.leaves.len()]);
        }
        sum * self.scale + self.bias
    }

    pub(super) fn check(&self, layout: Layout, features: usize) -> Result<(), Damage> {
        let (mut splits, mut leaves) = (0, 0);
        for &depth in &self.depths {
            require(depth <= MAX_DEPTH && leaves < self.leaves.len(), "a tree is too deep or has no leaves")?;
            splits += layout.splits(depth);
            leaves += 1 << depth;
        }
        require(
            self.features.len() == splits && self.thresholds.len() == splits && self.leaves.len() == leaves,
            "the trees do not match their depths",
        )?;
        require(self.features.iter().all(|&feature| feature < features), "a tree does not match its inputs")
    }
}

impl Forward for Trees {
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        self.0.predict(Layout::SplitPerNode, features, |tree, columns| {
            // Equal lengths save a bounds check at every step.
            let thresholds = &tree.thresholds[..tree.features.len()];
            // Level by level, so that the rows' chains of dependent loads overlap.
            let mut nodes = [0; LANES];
            for _ in 0..tree.depth {
                for (lane, node) in nodes.iter_mut().enumerate() {
                    let at = *node as usize;
                    let right = columns[tree.features[at]].as_array()[lane] > thresholds[at];
                    *node = 2 * *node + 1 + u64::from(right);
                }
            }
            nodes.map(|node| node - thresholds.len() as u64)
        })
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        self.0.check(Layout::SplitPerNode, features)
    }
}
