//! The forward pass: each step multiplies a term of the model by the hinges that lower the error most.
//!
//! DEPARTURE: in a model of over 20 terms `earth` tries only the 20 most promising parents. This tries all.

use wide::f64x4;

use super::basis::Basis;
use super::knots::{Addition, Axis, Guard, Knots, Spacing};
use super::prune::Triangle;
use super::{Mars, RULES, out_of_range};
use crate::learn::{LearnError, Watch};
use crate::matrix::Matrix;
use crate::model::predictor::splines::{Hinge, Side};

/// About 200 MB of them.
const MAX_KNOTS: usize = 5_000_000;

#[derive(Clone)]
pub struct Term {
    pub hinges: Vec<Hinge>,
    /// The product of its features' spreads. The fit divides the term by this.
    pub unit: f64,
}

/// A term that may take another hinge.
struct Parent {
    term: Term,
    /// Its place if every step had added two terms.
    ///
    /// DEPARTURE: as in `earth`, and not in the paper, it is tried only once the model has more terms than
    /// this. Steps that add one term therefore delay the interactions of later ones.
    slot: usize,
    values: Vec<f64>,
    /// For each axis that the term does not use yet, by index.
    knots: Vec<(usize, Knots)>,
    /// How many basis columns the knots know of.
    absorbed: usize,
}

struct Choice {
    parent: usize,
    axis: usize,
    addition: Addition,
    gain: f64,
}

pub struct ForwardPass<'a> {
    settings: &'a Mars,
    features: &'a Matrix,
    targets: Vec<f64>,
    /// The features that vary, each with its column.
    axes: Vec<(usize, Axis)>,
    terms: Vec<Term>,
    basis: Basis,
    parents: Vec<Parent>,
}

impl<'a> ForwardPass<'a> {
    pub fn new(settings: &'a Mars, features: &'a Matrix, targets: Vec<f64>) -> Self {
        let axis = |feature| Some((feature, Axis::new(&features.column(feature).collect::<Vec<f64>>())?));
        let axes = (0..features.width()).filter_map(axis).collect();
        let basis = Basis::new(targets.clone());
        Self { settings, features, targets, axes, terms: Vec::new(), basis, parents: Vec::new() }
    }

    /// The terms, from the constant on, and their least-squares problem.
    pub fn run(mut self, watch: &dyn Watch) -> Result<(Vec<Term>, Triangle), LearnError> {
        if self.axes.iter().any(|(_, axis)| axis.scaling.spread > 1e300) {
            return Err(out_of_range());
        }
        let (settings, rows) = (self.settings, self.targets.len());
        self.add_term(Term { hinges: Vec::new(), unit: 1.0 }, vec![1.0; rows], 0)?;
        let total = self.basis.triangle.squared_error;
        // A gain below the second bound is rounding.
        let least_gain = settings.threshold.max(1e-14) * total;
        let steps = settings.max_terms.map_or(self.features.width().clamp(10, 100), |terms| (terms - 1) / 2);
        let mut last_gain = total;
        for step in 0..steps {
            let error = self.basis.triangle.squared_error;
            if error <= least_gain {
                break;
            }
            // These guards and the stop on a hopeless GCV are `earth`'s.
            let guard = Guard {
                novelty: if step < 7 { 1e-2 } else { 1e-5 },
                most_gain: (1.01 * error).min(10.0 * last_gain),
            };
            let choice = self.best_choice(guard, &|| watch.report(step as f64 / steps as f64))?;
            let Some(choice) = choice.filter(|choice| choice.gain >= least_gain) else { break };
            let hinges = self.hinges(&choice);
            let gcv = settings.gcv(error - choice.gain, self.terms.len() + hinges.len(), rows);
            if settings.threshold > 0.0 && gcv > 11.0 * settings.gcv(total, 1, rows) {
                break;
            }
            for (slot, hinge) in (2 * step + 1..).zip(hinges) {
                self.add_child(&choice, hinge, slot)?;
            }
            last_gain = choice.gain;
        }
        Ok((self.terms, self.basis.triangle))
    }

    fn best_choice(
        &mut self,
        guard: Guard,
        report: &dyn Fn() -> Result<(), LearnError>,
    ) -> Result<Option<Choice>, LearnError> {
        let mut best: Option<Choice> = None;
        let ready = self.parents.iter_mut().take_while(|parent| parent.slot < self.terms.len());
        for (index, parent) in ready.enumerate() {
            report()?;
            parent.catch_up(&self.basis, &self.axes);
            for (axis, knots) in &parent.knots {
                let (addition, gain) = knots.best(guard);
                // The margin gives a tie to the earlier term, whatever the rounding.
                if gain > best.as_ref().map_or(0.0, |best| best.gain * (1.0 + 1e-9)) {
                    best = Some(Choice { parent: index, axis: *axis, addition, gain });
                }
            }
        }
        Ok(best)
    }

    fn hinges(&self, choice: &Choice) -> Vec<Hinge> {
        let (feature, axis) = (self.axes[choice.axis].0, &self.axes[choice.axis].1);
        let hinge =
            |stop, side| Hinge { feature, knot: self.features.row(axis.knot_row(stop))[feature], side };
        match choice.addition {
            Addition::Pair { stop } => vec![hinge(stop, Side::Above), hinge(stop, Side::Below)],
            Addition::Hinge { stop } => vec![hinge(stop, Side::Above)],
            // DEPARTURE: a feature far from zero is measured from its lowest value, or it would pass for a constant.
            Addition::Line if axis.scaling.centre.abs() > 1e3 * axis.scaling.spread => {
                vec![hinge(self.targets.len(), Side::Both)]
            }
            Addition::Line => vec![Hinge { feature, knot: 0.0, side: Side::Both }],
        }
    }

    fn add_child(&mut self, choice: &Choice, hinge: Hinge, slot: usize) -> Result<(), LearnError> {
        let parent = &self.parents[choice.parent];
        let spread = self.axes[choice.axis].1.scaling.spread;
        let term =
            Term { hinges: [&parent.term.hinges[..], &[hinge]].concat(), unit: parent.term.unit * spread };
        let factors = self.features.rows().map(|row| hinge.at(row) / spread);
        let values = parent.values.iter().zip(factors).map(|(value, factor)| value * factor).collect();
        self.add_term(term, values, slot)
    }

    fn add_term(&mut self, term: Term, values: Vec<f64>, slot: usize) -> Result<(), LearnError> {
        if !self.basis.add(&values) {
            return Ok(());
        }
        self.terms.push(term.clone());
        if term.hinges.len() == self.settings.degree {
            return Ok(());
        }
        let spacing = self.spacing(&term, &values);
        let mut count: usize =
            self.parents.iter().flat_map(|parent| &parent.knots).map(|(_, knots)| knots.count()).sum();
        let mut all = Vec::new();
        for (index, (feature, axis)) in self.axes.iter().enumerate() {
            if term.hinges.iter().all(|hinge| hinge.feature != *feature) {
                let knots = Knots::new(axis, &values, &self.targets, spacing);
                count += knots.count();
                if count > MAX_KNOTS {
                    return Err(RULES.failed(
                        "it has over 5,000,000 knots to try: raise minSpan, or lower degree or maxTerms",
                    ));
                }
                all.push((index, knots));
            }
        }
        self.parents.push(Parent { term, slot, values, knots: all, absorbed: 0 });
        Ok(())
    }

    /// The paper's equations 43 and 45 keep a knot from fitting a run of errors of one sign, at the 5 % level.
    fn spacing(&self, parent: &Term, values: &[f64]) -> Spacing {
        let (rows, inputs) = (values.len(), self.features.width() as f64);
        let active = values.iter().filter(|&&value| value > 0.0).count() as f64;
        let between =
            self.settings.min_span.unwrap_or((libm::log2(inputs * active / -libm::log(0.95)) / 2.5) as usize);
        let between = between.max(1);
        let end = self.settings.end_span.unwrap_or((3.0 + libm::log2(inputs / 0.05)) as usize);
        let end = end.saturating_mul(if parent.hinges.is_empty() { 1 } else { 3 }).min(rows / 2 - 1).max(1);
        // The rows left over are shared between the two ends.
        let room = rows - 2 * end;
        let left_over = if room == 0 { 0 } else { (room - 1) % between + 1 };
        Spacing { first: end + left_over / 2, between, end }
    }
}

impl Parent {
    fn catch_up(&mut self, basis: &Basis, axes: &[(usize, Axis)]) {
        let mut sweep = Vec::new();
        let explained = basis.triangle.targets[self.absorbed..].chunks(4);
        for (columns, explained) in basis.columns[self.absorbed..].chunks(4).zip(explained) {
            let mut weighted = vec![f64x4::ZERO; self.values.len()];
            for (lane, column) in columns.iter().enumerate() {
                for (lanes, (entry, value)) in weighted.iter_mut().zip(column.iter().zip(&self.values)) {
                    lanes.as_mut_array()[lane] = entry * value;
                }
            }
            let explained =
                f64x4::from_array(std::array::from_fn(|lane| explained.get(lane).copied().unwrap_or(0.0)));
            for (axis, knots) in &mut self.knots {
                knots.absorb(&axes[*axis].1, &weighted, explained, &mut sweep);
            }
        }
        self.absorbed = basis.columns.len();
    }
}
