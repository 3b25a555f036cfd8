//! Adjusts a calculator to a few measured results, and tests the adjustment by leaving each one out in turn.

mod line;
mod mix_ups;
mod near;
mod pairs;
mod wording;

use super::assemble::{domain, range};
use super::error::sentences;
use super::{Columns, MIN_ROWS};
use crate::calculator::Calculator;
use crate::matrix::Matrix;
use crate::model::{Calibration, Errors, Evidence, Link, Model, ModelFile, ModelFileError, Scale, Target};
use crate::quantity::format::significant;
use crate::recipe::measured_limits;
use crate::table::{Mapping, Table};
use crate::validate::{Metrics, first_equal_rows};
use line::Line;
use pairs::{Pairs, pairs};
pub(super) use wording::{DOES_NOT_HELP, HELPS};

/// Leaving each row out costs the square of their number, and so many deserve a model of their own.
const MAX_ROWS: usize = 2000;
/// The error must fall below this share of what it was. A smaller gain is as likely luck.
const WORTHWHILE: f64 = 0.98;

#[derive(Debug, thiserror::Error)]
pub enum CalibrateError {
    #[error("this model is already calibrated: calibrate the original on all the results together")]
    Twice,
    #[error("no column is chosen for the measured results")]
    NoResults,
    #[error("{column} holds {holds}, and this calculator predicts {predicts}: choose another column")]
    OtherTest { column: String, holds: String, predicts: String },
    #[error(
        "the results in {column} are about {} times the calculator's estimates, which no difference between laboratories explains: {way_out}",
        significant(*ratio, 2)
    )]
    OtherSize { column: String, ratio: f64, way_out: String },
    #[error(
        "the model fits these samples far better than any that it was tested on, so it was probably trained on them: calibrate on new results"
    )]
    TrainingRows,
    #[error("{}", .0.join(" "))]
    Unmapped(Vec<String>),
    #[error(
        "a 90 % range needs at least {MIN_ROWS} different samples with a result, and the table has {found}: add {} more.{}",
        MIN_ROWS - found,
        sentences(left_out)
    )]
    TooFewRows { found: usize, left_out: Vec<String> },
    #[error("the table has {0} rows, and calibration takes at most {MAX_ROWS}: train a model on them")]
    TooManyRows(usize),
    #[error("the model cannot be saved: {0}")]
    Save(#[from] ModelFileError),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Calibrated {
    /// `None` where calibration does not lower the error.
    pub file: Option<ModelFile>,
    /// In plain sentences. None of them names a sample.
    pub statement: Vec<String>,
    /// Sentences on the rows that were not used.
    pub left_out: Vec<String>,
    pub simulated: bool,
    pub target: Target,
    /// Where each row in use is in its file.
    pub positions: Vec<String>,
    pub measured: Vec<f64>,
    /// The model's own estimates.
    pub before: Vec<f64>,
    /// Each adjusted by a line that was fitted without it.
    pub after: Vec<f64>,
}

impl Calibrated {
    pub fn metrics(&self, estimates: &[f64]) -> Metrics {
        Metrics::of(&self.measured, estimates, 1)
    }
}

pub fn calibrate(
    table: &Table,
    calculator: &Calculator,
    mapping: &Mapping,
) -> Result<Calibrated, CalibrateError> {
    let model = calculator.model();
    if model.calibration.is_some() {
        return Err(CalibrateError::Twice);
    }
    if !mapping.problems.is_empty() {
        return Err(CalibrateError::Unmapped(mapping.problems.clone()));
    }
    let column = mapping.measured.ok_or(CalibrateError::NoResults)?;
    mix_ups::check_heading(table, model, column)?;
    if table.height() > MAX_ROWS {
        return Err(CalibrateError::TooManyRows(table.height()));
    }
    // The errors of what cannot be negative grow with its size.
    let is_positive = model.consensus().is_some() || model.link.lowest() == Some(0.0);
    let link = Link { scale: if is_positive { Scale::Log } else { Scale::Linear }, floor: None };
    let Pairs { rows, values, spans, positions, left_out } = pairs(table, calculator, mapping, link);
    let (before, measured): (Vec<f64>, Vec<f64>) = values.iter().copied().unzip();

    // A repeated row is no further evidence, and must not vouch for its twin.
    let samples =
        first_equal_rows(rows.rows().zip(&measured).map(|(row, result)| row.iter().chain([result])));
    let firsts: Vec<usize> = (0..samples.len()).filter(|&at| samples[at] == at).collect();
    if firsts.len() < MIN_ROWS {
        return Err(CalibrateError::TooFewRows { found: firsts.len(), left_out });
    }
    mix_ups::check_size(table, model, column, &values)?;
    let line_without = |sample: Option<usize>| {
        let others = firsts.iter().filter(|&&at| Some(at) != sample);
        Line::fit(&others.map(|&at| values[at]).collect::<Vec<_>>(), link)
    };
    let after: Vec<f64> = firsts.iter().map(|&at| line_without(Some(at)).at(before[at])).collect();
    let pick = |values: &[f64]| firsts.iter().map(|&at| values[at]).collect();
    let mut found = Calibrated {
        file: None,
        statement: Vec::new(),
        left_out,
        simulated: Columns::from(table).is_simulated(column),
        target: model.target.clone(),
        positions: firsts.iter().map(|&at| positions[at].clone()).collect(),
        measured: pick(&measured),
        before: pick(&before),
        after,
    };
    if firsts.len() < samples.len() {
        found.left_out.push(format!(
            "Rows that repeat an earlier one count once: {} left out.",
            samples.len() - firsts.len()
        ));
    }
    let helps = found.metrics(&found.after).rmse < WORTHWHILE * found.metrics(&found.before).rmse;
    if helps && model.evidence == Evidence::Measured {
        mix_ups::check_unseen(found.metrics(&found.before).rmse, &spans)?;
    }
    let line = helps.then(|| line_without(None));
    found.statement = wording::statement(model, &found, line);
    if let Some(line) = line {
        found.file = Some(ModelFile::new(&adjusted(model, &found, &rows.select_rows(&firsts), line, link))?);
    }
    Ok(found)
}

fn adjusted(model: &Model, found: &Calibrated, rows: &Matrix, line: Line, link: Link) -> Model {
    let errors = found
        .measured
        .iter()
        .zip(&found.after)
        .map(|(&result, &after)| link.score(result) - link.score(after));
    let (near, given) = (near::neighbours(model, rows), near::given(rows));
    let point = near.axes.iter().zip(near.points.row(0)).zip(given.row(0));
    let typical = point.map(|((axis, &at), &given)| if given == 0.0 { f64::NAN } else { axis.value_at(at) });
    let example = domain::example(&model.inputs, &typical.collect::<Vec<_>>());
    let grade = |evidence| if found.simulated { Evidence::Illustrative } else { evidence };
    Model {
        id: format!("calibrated-{}", model.id),
        title: format!(
            "{}, {}",
            model.title,
            if found.simulated { "simulated calibration" } else { "calibrated" }
        ),
        evidence: grade(Evidence::Calibrated),
        limits: measured_limits(model),
        examples: [example].into_iter().chain(model.examples.iter().cloned()).collect(),
        card: wording::card(model, found),
        calibration: Some(Calibration {
            offset: line.offset,
            slope: line.slope,
            link,
            errors: Errors {
                quantiles: range::quantiles(&errors.collect::<Vec<_>>(), rows.height()),
                stretch: None,
            },
            notes: wording::notes(model, found, &given),
            near,
            given,
            elsewhere: grade(model.evidence),
        }),
        ..model.clone()
    }
}
