//! Interventional TreeSHAP (Lundberg et al. 2020).
//!
//! Against one background row, a leaf is reached if certain features come from the point and certain others
//! from that row. Such a game's Shapley values depend only on the two counts.
//!
//! DEPARTURE: the paper walks a tree once for each background row. Here the rows walk together as the bits of
//! a word, and part only where they differ. The values are the same.

use super::Explanation;
use crate::matrix::Matrix;
use crate::model::Predictor;
use crate::model::predictor::trees::{Layout, MAX_DEPTH, Tree, go_right};

/// A set of background rows, one bit for each.
type Rows = u64;

/// Shapley values of a predictor's score. `None` unless it is made of trees and no value is missing.
pub fn tree(predictor: &Predictor, point: &[f64], background: &Matrix) -> Option<Explanation> {
    let (forest, layout) = predictor.forest()?;
    if point.iter().chain(background.values()).any(|value| value.is_nan()) {
        return None;
    }

    let width = point.len();
    let mut walk = Walk {
        layout,
        shares: shares(),
        splits: Vec::new(),
        sources: vec![Source::Open; width],
        baseline: 0.0,
        contributions: vec![0.0; width],
    };
    for block in background.values().chunks(Rows::BITS as usize * width) {
        let rows = block.len() / width;
        let columns: Vec<f64> = (0..block.len()).map(|at| block[at % rows * width + at / rows]).collect();
        for tree in forest.trees(layout) {
            walk.splits.clear();
            for (&feature, &threshold) in tree.features.iter().zip(tree.thresholds) {
                let right = point[feature] > threshold;
                let above = above(&columns[feature * rows..][..rows], threshold);
                walk.splits.push(Split { feature, right, agreeing: if right { above } else { !above } });
            }
            walk.visit(&tree, 1, Rows::MAX >> (Rows::BITS as usize - rows), 0, 0);
        }
    }

    let scale = forest.scale / background.height() as f64;
    walk.contributions.iter_mut().for_each(|contribution| *contribution *= scale);
    Some(Explanation {
        baseline: forest.bias + scale * walk.baseline,
        contributions: walk.contributions,
        standard_error: None,
    })
}

fn above(values: &[f64], threshold: f64) -> Rows {
    let (vectors, rest) = values.as_chunks::<8>();
    let rows = rest.iter().rfold(0, |rows, &value| rows << 1 | Rows::from(value > threshold));
    vectors
        .iter()
        .rfold(rows, |rows, &vector| rows << 8 | Rows::from(go_right(vector.into(), threshold).to_bitmask()))
}

type Shares = [[f64; MAX_DEPTH + 1]; MAX_DEPTH + 1];

/// At `[a][b]`: the share of orderings in which a given one of `a` players comes last of them, and before
/// all of `b` others. That is `(a − 1)! b! / (a + b)!`, and zero where `a` is.
fn shares() -> Shares {
    let mut shares = [[0.0; MAX_DEPTH + 1]; MAX_DEPTH + 1];
    for (a, row) in shares.iter_mut().enumerate().skip(1) {
        row[0] = 1.0 / a as f64;
        for b in 1..=MAX_DEPTH {
            row[b] = row[b - 1] * b as f64 / (a + b) as f64;
        }
    }
    shares
}

/// Where a feature's value must come from for the walk to have got this far.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    Open,
    Point,
    Background,
}

#[derive(Clone, Copy)]
struct Split {
    feature: usize,
    /// Whether the point goes right.
    right: bool,
    /// The rows that go the same way.
    agreeing: Rows,
}

/// What the leaves below a node give to each feature taken from the point, and take from each other one.
#[derive(Clone, Copy, Default)]
struct Credit {
    gained: f64,
    lost: f64,
}

struct Walk {
    layout: Layout,
    shares: Shares,
    splits: Vec<Split>,
    sources: Vec<Source>,
    baseline: f64,
    contributions: Vec<f64>,
}

impl Walk {
    /// Nodes count from 1, level by level. On the way here, `given` features came from the point and
    /// `withheld` from the background.
    fn visit(
        &mut self,
        tree: &Tree,
        mut node: usize,
        mut rows: Rows,
        given: usize,
        withheld: usize,
    ) -> Credit {
        let mut credit = Credit::default();
        let mut add = |below: Credit| {
            credit.gained += below.gained;
            credit.lost += below.lost;
            below
        };
        // Rows that agree with the point go on in this loop. The others branch off.
        while node < tree.leaves.len() {
            let Split { feature, right, agreeing } = self.splits[match self.layout {
                Layout::SplitPerLevel => node.ilog2() as usize,
                Layout::SplitPerNode => node - 1,
            }];
            node = 2 * node + usize::from(right);
            let (differing, source) = (rows & !agreeing, self.sources[feature]);
            if differing == 0 || source == Source::Point {
                continue;
            }
            if source == Source::Background {
                add(self.visit(tree, node ^ 1, differing, given, withheld));
            } else {
                self.sources[feature] = Source::Point;
                let gained = add(self.visit(tree, node, differing, given + 1, withheld)).gained;
                self.sources[feature] = Source::Background;
                let lost = add(self.visit(tree, node ^ 1, differing, given, withheld + 1)).lost;
                self.sources[feature] = Source::Open;
                self.contributions[feature] += gained - lost;
            }
            rows &= agreeing;
            if rows == 0 {
                return credit;
            }
        }
        let worth = f64::from(tree.leaves[node - tree.leaves.len()]) * f64::from(rows.count_ones());
        if given == 0 {
            self.baseline += worth;
        }
        add(Credit {
            gained: worth * self.shares[given][withheld],
            lost: worth * self.shares[withheld][given],
        });
        credit
    }
}
