//! Scores every border of four features at once, one feature in each SIMD lane.
//!
//! A split's score is the cosine between the residuals and the values that the tree would give them, times
//! a constant: `Σ value × residual / √(Σ value²)`, with both sums weighted.

use wide::f32x4;

use super::borders::{Quantised, Split};
use super::sample::{Draw, Sample};

pub const LANES: usize = 4;
/// One for every value of a `u8`, so that indexing needs no bounds check.
pub const BINS: usize = 256;

/// Features that are scored together.
pub struct Group {
    features: Vec<usize>,
    /// How many borders each has, and zero in a lane without a feature.
    borders: [usize; LANES],
    bins: Vec<[u8; LANES]>,
}

impl Group {
    /// Leaves out constant features, and puts those with similar numbers of borders together.
    pub fn all(quantised: &Quantised) -> Vec<Self> {
        let borders = |feature: &usize| quantised.borders[*feature].len();
        let mut features: Vec<usize> =
            (0..quantised.bins.len()).filter(|feature| borders(feature) > 0).collect();
        features.sort_by_key(|feature| std::cmp::Reverse(borders(feature)));
        let group = |features: &[usize]| {
            let bins =
                |row| std::array::from_fn(|lane| features.get(lane).map_or(0, |&at| quantised.bins[at][row]));
            Self {
                features: features.to_vec(),
                borders: std::array::from_fn(|lane| features.get(lane).map_or(0, borders)),
                bins: (0..quantised.bins[0].len()).map(bins).collect(),
            }
        };
        features.chunks(LANES).map(group).collect()
    }

    fn most_borders(&self) -> usize {
        self.borders[0]
    }
}

/// The weighted residuals and the weights of some rows.
#[derive(Clone, Copy, Default)]
struct Totals {
    sum: f32x4,
    weight: f32x4,
}

impl Totals {
    /// Moves a bin's rows into these totals, which leaves the histogram clean for the next leaf.
    #[inline(always)]
    fn take(&mut self, bin: &mut Bin) {
        let [a, b, c, d] = std::mem::take(bin);
        self.sum += f32x4::from_array([a[0], b[0], c[0], d[0]]);
        self.weight += f32x4::from_array([a[1], b[1], c[1], d[1]]);
    }

    #[inline(always)]
    fn without(self, part: Self) -> Self {
        Self { sum: self.sum - part.sum, weight: (self.weight - part.weight).fast_max(f32x4::ZERO) }
    }
}

/// [`Draw::totals`] for each lane. A pair lies together, so one instruction adds a draw to it.
type Bin = [[f32; 2]; LANES];

struct Histogram(Box<[Bin; BINS]>);

impl Histogram {
    fn new() -> Self {
        Self(Box::new([Bin::default(); BINS]))
    }

    /// Returns the totals of all the draws.
    fn fill(&mut self, group: &Group, draws: &[Draw]) -> Totals {
        let add = |to: &mut [f32; 2], totals: [f32; 2]| *to = [to[0] + totals[0], to[1] + totals[1]];
        let (histogram, mut all) = (&mut *self.0, [0.0; 2]);
        for &Draw { row, totals } in draws {
            let [a, b, c, d] = group.bins[row as usize].map(usize::from);
            add(&mut histogram[a][0], totals);
            add(&mut histogram[b][1], totals);
            add(&mut histogram[c][2], totals);
            add(&mut histogram[d][3], totals);
            add(&mut all, totals);
        }
        Totals { sum: f32x4::splat(all[0]), weight: f32x4::splat(all[1]) }
    }
}

/// The two sums of a border's score, over the leaves so far.
#[derive(Clone, Copy, Default)]
struct Cosine {
    product: f32x4,
    squares: f32x4,
}

impl Cosine {
    /// Each argument holds the two sides of the border.
    #[inline(always)]
    fn add(&mut self, bodies: [Totals; 2], [left, right]: [Totals; 2], l2: f32x4) {
        let (low, high) = (bodies[0].sum / (bodies[0].weight + l2), bodies[1].sum / (bodies[1].weight + l2));
        self.product += low * left.sum + high * right.sum;
        self.squares += low * low * left.weight + high * high * right.weight;
    }
}

/// Holds one leaf's histograms at a time, which keeps them in the fastest cache at any depth.
pub struct Scorer {
    l2: f32x4,
    body: Histogram,
    tail: Histogram,
    cosines: Vec<Cosine>,
}

impl Scorer {
    pub fn new(l2: f64) -> Self {
        // An empty side holds rounding error, which must not be divided by zero.
        let l2 = f32x4::splat(l2.max(1e-3) as f32);
        Self { l2, body: Histogram::new(), tail: Histogram::new(), cosines: Vec::new() }
    }

    /// For each feature, the border that scores best with `noise × strength` added, and its score without.
    pub fn best_splits(
        &mut self,
        group: &Group,
        sample: &Sample,
        noise: &[f32x4],
        strength: f32,
    ) -> impl Iterator<Item = (Split, f32)> {
        self.cosines.clear();
        self.cosines.resize(group.most_borders(), Cosine::default());
        for leaf in &sample.leaves {
            let body = self.body.fill(group, &sample.draws[leaf.body.clone()]);
            if leaf.body == leaf.tail {
                self.add_plain(body);
            } else {
                let tail = self.tail.fill(group, &sample.draws[leaf.tail.clone()]);
                self.add_ordered(body, tail);
            }
            // No border lies above the top bin, so nothing took it.
            self.body.0[group.most_borders()] = Bin::default();
            self.tail.0[group.most_borders()] = Bin::default();
        }

        let borders = f32x4::from_array(group.borders.map(|count| count as f32));
        let (mut border, mut best_noisy) = (f32x4::ZERO, f32x4::splat(f32::MIN));
        let (mut best_border, mut best_score) = (f32x4::ZERO, f32x4::ZERO);
        for (cosine, &noise) in self.cosines.iter().zip(noise) {
            let score = cosine.product / (cosine.squares + f32::MIN_POSITIVE).sqrt();
            let noisy = score + noise * strength;
            let better = noisy.simd_gt(best_noisy) & border.simd_lt(borders);
            best_noisy = better.select(noisy, best_noisy);
            best_score = better.select(score, best_score);
            best_border = better.select(border, best_border);
            border += f32x4::ONE;
        }
        let lanes = group.features.iter().zip(best_border.to_array()).zip(best_score.to_array());
        lanes.map(|((&feature, border), score)| (Split { feature, border: border as u8 }, score))
    }

    fn add_plain(&mut self, all: Totals) {
        let (l2, mut left) = (self.l2, Totals::default());
        for (cosine, bin) in self.cosines.iter_mut().zip(self.body.0.iter_mut()) {
            left.take(bin);
            let sides = [left, all.without(left)];
            cosine.add(sides, sides, l2);
        }
    }

    fn add_ordered(&mut self, body: Totals, tail: Totals) {
        let (l2, mut left_body, mut left_tail) = (self.l2, Totals::default(), Totals::default());
        let bins = self.body.0.iter_mut().zip(self.tail.0.iter_mut());
        for (cosine, (body_bin, tail_bin)) in self.cosines.iter_mut().zip(bins) {
            left_body.take(body_bin);
            left_tail.take(tail_bin);
            cosine.add([left_body, body.without(left_body)], [left_tail, tail.without(left_tail)], l2);
        }
    }
}
