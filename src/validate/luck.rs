//! How far a score would move with other samples or sources like these.

use statrs::function::beta::inv_beta_reg;

use super::describe::{defined, mean, quantile, sorted};
use super::splits::blocks;
use crate::learn::Dataset;
use crate::quantity::Interval;
use crate::random::Random;

const DRAWS: usize = 1000;
/// Fewer sources than this cannot show how much sources differ.
const MIN_BLOCKS: usize = 5;
/// More blocks than this are pooled, which keeps the draws quick and leaves their spread as it is.
const MAX_BLOCKS: usize = 500;

/// The central 90 % of held-out R², over tables drawn with replacement from the sources or samples of `data`.
/// `held_out` are rows with their predictions. The learner is not fitted again, so its own luck comes on top.
pub fn r2_interval(data: &Dataset, held_out: &[(usize, f64)]) -> Option<Interval> {
    let centre = mean(data.targets());
    let mut of_rows = vec![Sums::default(); data.rows()];
    for &(row, predicted) in held_out {
        let (gap, error) = (data.targets()[row] - centre, data.targets()[row] - predicted);
        of_rows[row].add(Sums {
            count: 1.0,
            gaps: gap,
            squared_gaps: gap * gap,
            squared_errors: error * error,
        });
    }
    let blocks = blocks(data);
    let mut of_blocks = vec![Sums::default(); blocks.len().min(MAX_BLOCKS)];
    for (at, block) in blocks.iter().enumerate() {
        block.iter().for_each(|&row| of_blocks[at % MAX_BLOCKS].add(of_rows[row]));
    }
    of_blocks.retain(|block| block.count > 0.0);
    if of_blocks.len() < MIN_BLOCKS {
        return None;
    }

    let mut random = Random::new(0);
    let draw = |_| {
        let mut table = Sums::default();
        of_blocks.iter().for_each(|_| table.add(of_blocks[random.index(of_blocks.len())]));
        table.r2()
    };
    let scores = sorted(&(0..DRAWS).filter_map(draw).collect::<Vec<_>>());
    let tail = tail_share(of_blocks.len() as f64);
    (!scores.is_empty()).then(|| Interval::new(quantile(&scores, tail), quantile(&scores, 1.0 - tail)))
}

/// 5 %, or less where blocks are few: their draws spread too little, so the ends move out as Student's t does.
fn tail_share(blocks: f64) -> f64 {
    let share = inv_beta_reg((blocks - 1.0) / 2.0, 0.5, 0.1);
    let squared_score = blocks * (1.0 - share) / share;
    libm::erfc((squared_score / 2.0).sqrt()) / 2.0
}

/// Over held-out predictions. A gap is a result's difference from the mean of the whole table.
#[derive(Clone, Copy, Default)]
struct Sums {
    count: f64,
    gaps: f64,
    squared_gaps: f64,
    squared_errors: f64,
}

impl Sums {
    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.gaps += other.gaps;
        self.squared_gaps += other.squared_gaps;
        self.squared_errors += other.squared_errors;
    }

    fn r2(self) -> Option<f64> {
        let spread = self.squared_gaps - self.gaps * self.gaps / self.count;
        defined(1.0 - self.squared_errors / spread).filter(|_| spread > 1e-12 * self.squared_gaps)
    }
}
