//! Turns a rock analysis, as a laboratory reports it, into twelve positive oxides that total 100.
//!
//! DEPARTURE: zero, below detection and not measured are kept apart, where the PSV paper seems to enter all as zero.

use super::answer::{Note, Severity};
use super::sample::missing;
use super::value::Value;
use crate::model::{Input, Model, Role};
use crate::quantity::Interval;
use crate::quantity::composition::{NON_DETECT_SHARE, close};
use crate::quantity::format::{fixed, significant};
use crate::quantity::oxide::{self, CAO, CO2, DETECTION_LIMIT, FE2O3, FE2O3_PER_FEO, MGO, SO3};

/// The totals of a whole analysis. Unreported water leaves more room below than above.
const WHOLE: Interval = Interval::new(95.0, 104.0);
const GOOD: Interval = Interval::new(98.0, 102.0);
/// With more lime than this and no volatiles, a rock could be an ignited limestone.
const MAX_SILICATE_LIME: f64 = 20.0;
const DEFAULT_CO2: f64 = 0.1;
const DEFAULT_SO3: f64 = 0.02;

/// The names under which a model may take other forms of the oxides.
const LOSS: &str = "LOI";
const FERROUS: &str = "FeO";
const TOTAL_FERRIC: &str = "Fe2O3T";
const TOTAL_FERROUS: &str = "FeOT";
const SULFUR: &str = "S";
const CARBON: &str = "C";

/// NaN marks what is not known.
pub(super) struct Analysis<'a> {
    model: &'a Model,
    notes: &'a mut Vec<Note>,
    oxides: [f64; 12],
    loss: f64,
}

fn or_zero(value: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value }
}

fn percent(value: f64) -> String {
    significant(value, 3) + " %"
}

impl<'a> Analysis<'a> {
    /// Brings every form of iron, sulfur and carbon to its oxide, in per cent.
    pub fn read(model: &'a Model, values: &[Value], notes: &'a mut Vec<Note>) -> Self {
        let mut analysis = Self { model, notes, oxides: [f64::NAN; 12], loss: f64::NAN };
        // Reading the values once as they stand shows whether they are fractions.
        let earlier_notes = analysis.notes.len();
        analysis.gather(values, 1.0);
        if WHOLE.contains(100.0 * analysis.total()) && analysis.has_majors() {
            analysis.notes.truncate(earlier_notes);
            analysis.tell(
                "fractions",
                None,
                "The values total about 1, so they are read as fractions.".into(),
            );
            analysis.gather(values, 100.0);
        }
        analysis
    }

    fn gather(&mut self, values: &[Value], scale: f64) {
        let inputs = &self.model.inputs;
        let mut amounts = Vec::with_capacity(values.len());
        for (input, value) in inputs.iter().zip(values) {
            amounts.push(match *value {
                Value::Below(limit) => {
                    let limit = limit.filter(|&limit| limit > 0.0).map(|limit| limit * scale);
                    self.non_detect(&input.name, "is below detection", limit)
                }
                _ => value.number() * scale,
            });
        }
        let aside = |name: &str| {
            let is_form = |input: &Input| input.role == Role::Aside && input.name == name;
            inputs.iter().position(is_form).map_or(f64::NAN, |at| amounts[at])
        };
        self.oxides.copy_from_slice(&amounts[..oxide::NAMES.len()]);
        self.loss = aside(LOSS);
        self.convert_element(SO3, SULFUR, aside(SULFUR), oxide::SO3_PER_SULFUR);
        self.convert_element(CO2, CARBON, aside(CARBON), oxide::CO2_PER_CARBON);
        self.sum_iron(aside(FERROUS), aside(TOTAL_FERRIC), aside(TOTAL_FERROUS));
    }

    fn convert_element(&mut self, oxide: usize, element: &str, amount: f64, factor: f64) {
        if self.oxides[oxide].is_nan() && !amount.is_nan() {
            self.oxides[oxide] = factor * amount;
            let message = format!(
                "{} is {} × {element}: {}.",
                oxide::NAMES[oxide],
                significant(factor, 5),
                percent(factor * amount)
            );
            self.tell("converted", Some(element), message);
        }
    }

    fn sum_iron(&mut self, ferrous: f64, total_ferric: f64, total_ferrous: f64) {
        let (ferric, oxidised) = (self.oxides[FE2O3], FE2O3_PER_FEO * ferrous);
        // Some sheets head their total iron "Fe2O3" and add a titrated FeO. The total gives them away.
        let counted_twice =
            ferric >= oxidised && (self.total() - 100.0).abs() < 1.0 && self.total() + ferrous > GOOD.max;
        let (total, input, how) = if !total_ferric.is_nan() {
            if ferric.is_nan() && ferrous.is_nan() && total_ferrous.is_nan() {
                self.oxides[FE2O3] = total_ferric;
                return;
            }
            (total_ferric, TOTAL_FERRIC, "as given; its other forms are not added again")
        } else if !total_ferrous.is_nan() {
            (FE2O3_PER_FEO * total_ferrous, TOTAL_FERROUS, "from 1.1113 × total FeO")
        } else if counted_twice {
            (ferric, FERROUS, "as given; the analysis totals 100 without FeO, so FeO is not added again")
        } else if !ferrous.is_nan() {
            (or_zero(ferric) + oxidised, FERROUS, "from Fe2O3 + 1.1113 × FeO")
        } else {
            return;
        };
        self.oxides[FE2O3] = total;
        self.tell("total-iron", Some(input), format!("Total iron is {} Fe2O3, {how}.", percent(total)));
    }

    /// The loss on ignition holds the carbon dioxide, so only one of them counts.
    pub fn total(&self) -> f64 {
        self.solids() + or_zero(if self.loss.is_nan() { self.oxides[CO2] } else { self.loss })
    }

    fn solids(&self) -> f64 {
        self.oxides.iter().map(|&amount| or_zero(amount)).sum::<f64>() - or_zero(self.oxides[CO2])
    }

    fn has_majors(&self) -> bool {
        oxide::MAJOR.iter().all(|&major| !self.oxides[major].is_nan())
    }

    /// The closed composition. Where there is none, a refusal among the notes says why.
    pub fn complete(mut self) -> Option<[f64; 12]> {
        if !self.has_majors() {
            let absent = oxide::MAJOR.iter().filter(|&&major| self.oxides[major].is_nan());
            self.notes.extend(absent.map(|&major| missing(&self.model.inputs[major])));
            return None;
        }
        self.undo_ignition();
        if let Some(refusal) = self.fault() {
            self.notes.push(refusal);
            return None;
        }
        if !GOOD.contains(self.total()) {
            let message = format!("The analysis totals {} %. It is scaled to 100.", fixed(self.total(), 1));
            self.notes.push(Note::new(Severity::Caution, "total", message));
        }
        self.fill_gaps();
        close(&mut self.oxides, 100.0);
        Some(self.oxides)
    }

    fn undo_ignition(&mut self) {
        let solids = self.solids();
        if self.loss > 1.5 && GOOD.contains(solids) && (solids - 100.0).abs() < (self.total() - 100.0).abs() {
            let (factor, co2) = ((100.0 - self.loss) / 100.0, self.oxides[CO2]);
            self.oxides.iter_mut().for_each(|amount| *amount *= factor);
            self.oxides[CO2] = co2;
            let message = format!(
                "The oxides total {} % without LOI, so they are on an ignited basis. Each is multiplied by {}.",
                fixed(solids, 1),
                significant(factor, 4),
            );
            self.tell("ignited-basis", Some(LOSS), message);
        }
    }

    fn fault(&self) -> Option<Note> {
        let (total, no_volatiles) = (self.total(), self.loss.is_nan() && self.oxides[CO2].is_nan());
        if no_volatiles && self.oxides[CAO] > MAX_SILICATE_LIME {
            let message = format!(
                "LOI or CO2 is needed for rock with {} CaO. The oxides total {} %, and a limestone without its \
                 carbon dioxide would pass for a silicate.",
                percent(self.oxides[CAO]),
                fixed(total, 1),
            );
            return Some(Note::new(Severity::Refusal, "needs-loi", message).about(LOSS));
        }
        if WHOLE.contains(total) {
            return None;
        }
        let is_trace_in_ppm =
            |&index: &usize| !oxide::MAJOR.contains(&index) && GOOD.contains(total - self.oxides[index]);
        let cause = match (0..oxide::NAMES.len()).find(is_trace_in_ppm) {
            Some(CO2) => "The oxides may be on an ignited basis: give LOI.".into(),
            Some(index) => format!("{} may be in ppm: write its unit.", oxide::NAMES[index]),
            None if total > 100.0 => "A value may be mistyped, in ppm or counted twice.".into(),
            None if no_volatiles => "LOI or an oxide may be missing.".into(),
            None => "An oxide may be missing or mistyped.".into(),
        };
        let message = format!(
            "The analysis totals {} %, and must total {} to {} %. {cause}",
            significant(total, 4),
            fixed(WHOLE.min, 0),
            fixed(WHOLE.max, 0)
        );
        Some(Note::new(Severity::Refusal, "total", message))
    }

    fn fill_gaps(&mut self) {
        if self.oxides[CO2].is_nan() && !self.loss.is_nan() {
            let co2 = oxide::co2_from_loss(self.loss, self.oxides[CAO], self.oxides[MGO]);
            self.oxides[CO2] = co2.max(NON_DETECT_SHARE * DETECTION_LIMIT);
            let message = format!(
                "CO2 is estimated as {}: the smaller of LOI and what CaO and MgO can bind.",
                percent(self.oxides[CO2])
            );
            self.tell("co2-from-loi", Some(oxide::NAMES[CO2]), message);
        }
        let own = self.model.preprocess.analysis().and_then(|stage| stage.typical.as_ref());
        let rocks = own.or(self.model.domain.neighbours.as_ref());
        let has_gaps = self.oxides[..CO2].iter().any(|amount| amount.is_nan());
        let typical = rocks.filter(|_| has_gaps).map(|rocks| (rocks, rocks.likeness(&self.oxides)));
        for (index, name) in oxide::NAMES.into_iter().enumerate() {
            if self.oxides[index] == 0.0 {
                self.oxides[index] = self.non_detect(name, "is zero, which a log-ratio cannot take", None);
            } else if self.oxides[index].is_nan() {
                // One default cannot serve both limestone and basalt, whose TiO2 differs a hundredfold.
                let (amount, why) = match (index, &typical) {
                    (CO2, _) => (DEFAULT_CO2, "the default"),
                    (SO3, _) => (DEFAULT_SO3, "the default"),
                    (_, Some((rocks, likeness))) => {
                        (rocks.typical(likeness, index).max(DETECTION_LIMIT), "typical of such rock")
                    }
                    (_, None) => (DETECTION_LIMIT, "the default"),
                };
                self.oxides[index] = amount;
                let message =
                    format!("{name} was not measured: {} % is assumed, {why}.", significant(amount, 2));
                self.tell("assumed", Some(name), message);
            }
        }
    }

    fn non_detect(&mut self, name: &str, state: &str, stated_limit: Option<f64>) -> f64 {
        let limit = stated_limit.unwrap_or(DETECTION_LIMIT);
        let (used, kind) =
            (NON_DETECT_SHARE * limit, if stated_limit.is_some() { "its" } else { "a default" });
        let message =
            format!("{name} {state}: {} is used, 0.65 × {kind} limit of {}.", percent(used), percent(limit));
        self.tell("below-detection", Some(name), message);
        used
    }

    fn tell(&mut self, code: &str, input: Option<&str>, message: String) {
        self.notes.push(Note { input: input.map(Into::into), ..Note::new(Severity::Info, code, message) });
    }
}
