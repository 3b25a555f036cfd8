use std::collections::VecDeque;
use std::rc::Rc;

use wide::f64x8;

use crate::matrix::Matrix;
use crate::model::predictor::kernel::{LANES, Profile, interleave, squared_distances};

/// Rows of the kernel matrix, worked out when asked for and kept while there is room.
pub struct Cache {
    points: Matrix,
    strips: Vec<Vec<f64x8>>,
    rows: Vec<Option<Row>>,
    /// The rows that are held, oldest first.
    queue: VecDeque<usize>,
    /// Whether a row was asked for again since it joined the queue, which earns it another turn.
    reused: Vec<bool>,
    capacity: usize,
}

/// `f32` doubles what fits, as in LIBSVM.
pub type Row = Rc<[[f32; LANES]]>;

impl Cache {
    pub fn new(points: &Matrix, bytes: usize) -> Self {
        let (count, width) = (points.height(), points.width());
        Self {
            points: points.clone(),
            strips: points.values().chunks(LANES * width).map(|rows| interleave(rows, width)).collect(),
            rows: vec![None; count],
            queue: VecDeque::new(),
            reused: vec![false; count],
            capacity: (bytes / (size_of::<f32>() * count)).max(2),
        }
    }

    pub fn row(&mut self, index: usize) -> Row {
        if let Some(row) = &self.rows[index] {
            self.reused[index] = true;
            return row.clone();
        }
        while self.queue.len() >= self.capacity
            && let Some(oldest) = self.queue.pop_front()
        {
            if std::mem::take(&mut self.reused[oldest]) {
                self.queue.push_back(oldest);
            } else {
                self.rows[oldest] = None;
            }
        }
        let point = self.points.row(index);
        let likeness = |strip: &Vec<f64x8>| {
            Profile::Gaussian.likeness(squared_distances(strip, point)).to_array().map(|value| value as f32)
        };
        self.queue.push_back(index);
        self.rows[index].insert(self.strips.iter().map(likeness).collect()).clone()
    }
}
