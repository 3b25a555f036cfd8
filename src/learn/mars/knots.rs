//! What each knot of one feature would gain under one parent term.
//!
//! A knot offers the hinge `h = parent × max(0, x − knot)` and the line `l = parent × (x − lowest x)`, which
//! together span both of its hinges. The paper's updating formulae (equation 52) give the inner product of
//! every `h` with a column in one sweep down the sorted feature.
//!
//! DEPARTURE: the paper sweeps again over every basis column at every step. Here each knot remembers what the
//! basis has left of its `h`, so a step sweeps over the new columns only. The gains are the same.

use wide::f64x4;

use super::basis::DEPENDENT;
use crate::learn::numeric::Scaling;

/// One feature, from its highest value down.
pub struct Axis {
    pub scaling: Scaling,
    /// Stop `i` takes in the row with the `i`th highest value, and lowers the knot to the next value.
    stops: Vec<Stop>,
    lowest_row: usize,
}

struct Stop {
    row: usize,
    /// In units of the feature's spread.
    drop: f64,
}

impl Axis {
    /// `None` for a constant feature.
    pub fn new(values: &[f64]) -> Option<Self> {
        let scaling = Scaling::min_max(values);
        let mut order: Vec<(f64, usize)> = values.iter().copied().zip(0..).collect();
        order.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(b.1.cmp(&a.1)));
        let stop =
            |pair: &[(f64, usize)]| Stop { row: pair[0].1, drop: (pair[0].0 - pair[1].0) / scaling.spread };
        let stops = order.windows(2).map(stop).collect();
        (scaling.spread > 0.0).then_some(Self { scaling, stops, lowest_row: order[order.len() - 1].1 })
    }

    /// The row whose value is the knot at a stop.
    pub fn knot_row(&self, stop: usize) -> usize {
        self.stops.get(stop + 1).map_or(self.lowest_row, |next| next.row)
    }
}

/// Where knots may stand. They are counted in rows under a positive parent.
#[derive(Clone, Copy)]
pub struct Spacing {
    /// Rows above the highest knot.
    pub first: usize,
    /// Rows from one knot to the next.
    pub between: usize,
    /// Rows of any kind below the lowest knot.
    pub end: usize,
}

/// Inner products of the part of a hinge that lies outside the basis.
#[derive(Clone, Copy, Default)]
struct Outside {
    with_itself: f64,
    with_line: f64,
    with_residuals: f64,
}

#[derive(Clone, Copy, Default)]
struct Knot {
    stop: usize,
    /// The hinge's sum of squares about its mean.
    variation: f64,
    outside: Outside,
}

pub struct Knots {
    knots: Vec<Knot>,
    line: Outside,
    /// The line's whole sum of squares.
    line_size: f64,
}

/// What a step would add.
#[derive(Clone, Copy)]
pub enum Addition {
    Line,
    /// The upper hinge alone, because the line is already in the model.
    Hinge {
        stop: usize,
    },
    Pair {
        stop: usize,
    },
}

/// Which knots a step may use.
#[derive(Clone, Copy)]
pub struct Guard {
    /// The least share of a hinge's variation that must be new, which keeps knots apart.
    pub novelty: f64,
    pub most_gain: f64,
}

impl Knots {
    /// Starts against an empty basis.
    pub fn new(axis: &Axis, parent: &[f64], targets: &[f64], spacing: Spacing) -> Self {
        let rows = parent.len();
        let mut knots = Vec::new();
        // Over the rows above the knot: the sums of p, p × target and p², then of p × h.
        let (mut parents, mut aligned, mut squares, mut moment) = (0.0, 0.0, 0.0, 0.0);
        let (mut sum, mut hinge) = (0.0, Outside::default());
        let mut above_lowest: f64 = 2.0;
        let mut wait = spacing.first;
        for (stop, &Stop { row, drop }) in axis.stops.iter().enumerate() {
            let weight = parent[row];
            parents += weight;
            aligned += weight * targets[row];
            squares += weight * weight;
            sum += drop * parents;
            hinge.with_residuals += drop * aligned;
            hinge.with_itself += drop * (2.0 * moment + drop * squares);
            moment += drop * squares;
            above_lowest -= drop;

            wait -= usize::from(weight > 0.0 && hinge.with_itself > 0.0);
            if wait == 0 {
                wait = spacing.between;
                if stop + 2 + spacing.end <= rows {
                    hinge.with_line = hinge.with_itself + above_lowest * moment;
                    knots.push(Knot {
                        stop,
                        variation: hinge.with_itself - sum * sum / rows as f64,
                        outside: hinge,
                    });
                }
            }
        }
        Self { knots, line: hinge, line_size: hinge.with_itself }
    }

    pub fn count(&self) -> usize {
        self.knots.len()
    }

    /// Takes four more basis columns out of every hinge. `weighted` is those columns times the parent, and
    /// `explained` their inner products with the targets.
    pub fn absorb(&mut self, axis: &Axis, weighted: &[f64x4], explained: f64x4, sweep: &mut Vec<f64x4>) {
        let (mut slope, mut product) = (f64x4::ZERO, f64x4::ZERO);
        sweep.clear();
        sweep.extend(axis.stops.iter().map(move |stop| {
            slope += weighted[stop.row];
            product += slope * stop.drop;
            product
        }));
        let line = sweep[sweep.len() - 1];
        let total = |lanes: f64x4| {
            let [a, b, c, d] = lanes.to_array();
            (a + c) + (b + d)
        };
        let shrink = |outside: &mut Outside, inside: f64x4| {
            outside.with_itself -= total(inside * inside);
            outside.with_line -= total(inside * line);
            outside.with_residuals -= total(inside * explained);
        };
        self.knots.iter_mut().for_each(|knot| shrink(&mut knot.outside, sweep[knot.stop]));
        shrink(&mut self.line, line);
    }

    /// The addition that lowers the squared error most, and by how much.
    pub fn best(&self, guard: Guard) -> (Addition, f64) {
        let line_is_new = self.line.with_itself > 10.0 * DEPENDENT * self.line_size;
        let per_line = if line_is_new { self.line.with_itself.recip() } else { 0.0 };
        let line_gain = self.line.with_residuals * self.line.with_residuals * per_line;
        let mut best = (Addition::Line, line_gain);
        for &Knot { stop, variation, outside } in &self.knots {
            let along_line = outside.with_line * per_line;
            let size = outside.with_itself - along_line * outside.with_line;
            let aligned = outside.with_residuals - along_line * self.line.with_residuals;
            let gain = line_gain + aligned * aligned / size;
            if gain > best.1 && gain < guard.most_gain && size > guard.novelty * variation {
                best = (if line_is_new { Addition::Pair { stop } } else { Addition::Hinge { stop } }, gain);
            }
        }
        best
    }
}
