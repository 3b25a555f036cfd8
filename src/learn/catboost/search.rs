//! Chooses one tree's splits, greedily and level by level.

use wide::f32x4;

use super::CatBoost;
use super::borders::{Quantised, Split};
use super::sample::Sample;
use super::score::{BINS, Group, Scorer};
use crate::random::Random;

/// How many places a run of noise can start from.
const NOISE_STARTS: usize = 1024;

pub struct Search<'a> {
    depth: usize,
    quantised: &'a Quantised,
    groups: Vec<Group>,
    scorer: Scorer,
    /// DEPARTURE: borders take their noise from a random place in this one table of normal draws. A fresh
    /// draw for each would cost more than all the rest of a fit.
    noise: Vec<f32x4>,
    leaf_of_row: Vec<u16>,
}

impl<'a> Search<'a> {
    pub fn new(settings: &CatBoost, quantised: &'a Quantised, random: &mut Random) -> Self {
        let noise = |_| f32x4::from_array(std::array::from_fn(|_| random.normal() as f32));
        Self {
            depth: settings.depth,
            quantised,
            groups: Group::all(quantised),
            scorer: Scorer::new(settings.l2),
            noise: (0..NOISE_STARTS + BINS).map(noise).collect(),
            leaf_of_row: vec![0; quantised.bins[0].len()],
        }
    }

    /// The splits, and the leaf that each row falls in. A split that parts nothing ends the tree early.
    pub fn tree(&mut self, sample: &mut Sample, strength: f64, random: &mut Random) -> (Vec<Split>, &[u16]) {
        let mut splits = Vec::with_capacity(self.depth);
        self.leaf_of_row.fill(0);
        while let Some(split) = self.best_split(sample, strength as f32, random) {
            splits.push(split);
            self.descend(split);
            if let Some(level) = self.idle_level(splits.len()) {
                splits.remove(level);
                self.leaf_of_row.fill(0);
                splits.iter().for_each(|&split| self.descend(split));
                break;
            }
            if splits.len() == self.depth {
                break;
            }
            sample.split(&self.quantised.bins[split.feature], split.border);
        }
        (splits, &self.leaf_of_row)
    }

    /// Noise is added once among a feature's borders and afresh among the features, so that having many
    /// borders is no advantage.
    fn best_split(&mut self, sample: &Sample, strength: f32, random: &mut Random) -> Option<Split> {
        let (mut best, mut best_score) = (None, f32::MIN);
        for group in &self.groups {
            let among_borders = &self.noise[random.index(NOISE_STARTS)..];
            let among_features = self.noise[random.index(self.noise.len())].to_array();
            let candidates = self.scorer.best_splits(group, sample, among_borders, strength);
            for ((split, score), noise) in candidates.zip(among_features) {
                let noisy = score + noise * strength;
                if noisy > best_score {
                    (best, best_score) = (Some(split), noisy);
                }
            }
        }
        best
    }

    fn descend(&mut self, split: Split) {
        for (leaf, &bin) in self.leaf_of_row.iter_mut().zip(&self.quantised.bins[split.feature]) {
            *leaf = *leaf << 1 | u16::from(bin > split.border);
        }
    }

    /// The first level without which the rows would be grouped just the same.
    fn idle_level(&self, depth: usize) -> Option<usize> {
        let mut occupied = vec![false; 1 << depth];
        for &leaf in &self.leaf_of_row {
            occupied[usize::from(leaf)] = true;
        }
        (0..depth).find(|level| {
            let bit = 1 << (depth - 1 - level);
            (0..occupied.len()).all(|leaf| !(occupied[leaf] && occupied[leaf ^ bit]))
        })
    }
}
