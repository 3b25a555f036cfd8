use serde::{Deserialize, Serialize};

use crate::model::Neighbours;
use crate::quantity::Interval;

/// The spread of results among samples like this one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Neighbourhood {
    /// The ends of the range around each of the domain's points.
    pub lows: Vec<f64>,
    pub highs: Vec<f64>,
    /// The range reaches at least this far either side of the estimate.
    pub margin: f64,
}

impl Neighbourhood {
    pub(super) fn around(&self, neighbours: &Neighbours, row: &[f64], score: f64) -> Interval {
        let likeness = neighbours.likeness(row);
        let ends = [likeness.mean(self.lows.iter().copied()), likeness.mean(self.highs.iter().copied())];
        Interval::around([ends[0], ends[1], score - self.margin, score + self.margin])
    }
}
