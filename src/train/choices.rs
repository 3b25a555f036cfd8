//! What the page asks of a user, by column number, and the answers that it starts from.

use serde::{Deserialize, Serialize};

use super::data::from_table::name;
use super::data::{Samples, oxides, selection};
use super::{Columns, Contest, Grouping, Preset, Settings, TrainError};
use crate::calculator::builtin;
use crate::model::{Better, Limits, Model};
use crate::recipe::measured_limits;
use crate::table::{Feed, Mapping, Overrides, Table};

/// Up to this many results, adjusting a built-in calculator is a better use of them than training.
const CALIBRATION_ROWS: usize = 30;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Choices {
    pub target: usize,
    pub inputs: Vec<usize>,
    #[serde(default)]
    pub source: Option<usize>,
    /// Reads an oxide analysis, with these changes to the columns that would be found for it.
    #[serde(default)]
    pub oxides: Option<Overrides>,
    #[serde(default)]
    pub better: Option<Better>,
    pub title: String,
    pub seed: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Proposal {
    pub target: usize,
    /// For use without an oxide analysis.
    pub inputs: Vec<usize>,
    /// Columns of numbers that are not among `inputs`, with a sentence on why.
    pub left_out: Vec<(Vec<usize>, String)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<usize>,
    pub has_oxides: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub better: Option<Better>,
    /// The built-in calculator that predicts the target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub calculator: Option<String>,
    pub should_calibrate: bool,
    pub simulated: bool,
}

/// Each built-in model whose target the table has, with that column.
fn known_targets(table: &Table) -> impl Iterator<Item = (&'static Model, usize)> {
    let found = |model| Some((model, Mapping::new(table, model, &Overrides::default()).measured?));
    builtin::all().map(|calculator| calculator.model()).filter_map(found)
}

fn predicting(table: &Table, target: usize) -> Option<&'static Model> {
    known_targets(table).find(|&(_, column)| column == target).map(|(model, _)| model)
}

impl Proposal {
    /// Without a `target`, it is a property that a calculator predicts, or else the last column of numbers.
    pub fn new(table: &Table, target: Option<usize>) -> Result<Self, TrainError> {
        let columns = Columns::from(table);
        let is_result = |at: &usize| {
            let column = &table.columns()[*at];
            column.numeric && !column.blank && !columns.exported().contains(at)
        };
        let last = || (0..table.columns().len()).rfind(is_result);
        let target = target.filter(|&at| at < table.columns().len());
        let target = target.or_else(|| Some(known_targets(table).next()?.1)).or_else(last);
        let target = target
            .ok_or_else(|| TrainError::Failed("the table has no column of numbers to predict".into()))?;

        let has_result = |&row: &usize| columns.columns[target].cells[row].number().is_some();
        let rows: Vec<usize> = (0..table.height()).filter(has_result).collect();
        let settings = Settings::new(name(table, target));
        let mut remedies = Vec::new();
        let selection = selection::select(&columns, &settings, target, &rows, &mut remedies);
        let (inputs, source) = selection.map_or((Vec::new(), None), |found| (found.inputs, found.source));
        let left_out = remedies.into_iter().filter_map(|remedy| {
            let named = remedy.columns.iter().filter_map(|name| columns.find(name).ok());
            let numeric: Vec<usize> =
                named.filter(|&at| table.columns()[at].numeric && Some(at) != source).collect();
            (!numeric.is_empty()).then_some((numeric, remedy.message))
        });
        let model = predicting(table, target);
        Ok(Self {
            target,
            inputs,
            left_out: left_out.collect(),
            source,
            has_oxides: oxides::mapping(table, &sparing(target, &Overrides::default())).is_ok(),
            better: model.and_then(|model| model.target.better),
            calculator: model.map(|model| model.id.clone()),
            should_calibrate: model.is_some() && rows.len() <= CALIBRATION_ROWS,
            simulated: columns.is_simulated(target),
        })
    }
}

/// Keeps the target out of the analysis.
fn sparing(target: usize, overrides: &Overrides) -> Overrides {
    Overrides { measured: Some(Feed::Column(target)), ..overrides.clone() }
}

impl Settings {
    /// The columns that these settings work on. If the target is one of a built-in calculator, the settings also
    /// take over which way is better and the limits on offer.
    pub fn prepare(&mut self, table: &Table, oxides: &Overrides) -> Result<Columns, TrainError> {
        let plain = Columns::from(table);
        let target = plain.find(&self.target)?;
        // Completing an analysis changes the numbers by which an example is known.
        self.simulated |= plain.is_simulated(target);
        if let Some(model) = predicting(table, target) {
            self.better = self.better.or(model.target.better);
            let unit = &plain.columns[target].heading.unit;
            self.limits = if unit.is_empty() || *unit == model.target.unit {
                measured_limits(model)
            } else {
                Limits::default()
            };
        }
        if !self.oxides {
            return Ok(plain);
        }
        let columns = Columns::with_oxides(table, &sparing(target, oxides))?;
        self.inputs.retain(|input| columns.find(input).is_ok());
        Ok(columns)
    }
}

impl Choices {
    pub(super) fn title(&self) -> Option<String> {
        Some(self.title.trim().to_owned()).filter(|title| !title.is_empty())
    }

    fn prepare(&self, table: &Table, needs_inputs: bool) -> Result<(Columns, Settings), TrainError> {
        let name =
            |at: usize| if at < table.columns().len() { name(table, at).into() } else { format!("{at}") };
        let mut settings = Settings {
            target: name(self.target),
            inputs: self.inputs.iter().map(|&at| name(at)).collect(),
            oxides: self.oxides.is_some(),
            grouping: self.source.map_or(Grouping::None, |at| Grouping::Column(name(at))),
            seed: self.seed.into(),
            better: self.better,
            title: self.title(),
            ..Settings::default()
        };
        let columns = settings.prepare(table, &self.oxides.clone().unwrap_or_default())?;
        if needs_inputs && settings.inputs.is_empty() && !settings.oxides {
            return Err(TrainError::Failed("choose at least one input".into()));
        }
        Ok((columns, settings))
    }

    pub(super) fn samples(&self, table: &Table) -> Result<(Samples, Settings), TrainError> {
        let (columns, settings) = self.prepare(table, true)?;
        Ok((Samples::new(&columns, &settings)?, settings))
    }

    pub fn contest(&self, table: &Table, preset: Preset) -> Result<Contest, TrainError> {
        let (columns, settings) = self.prepare(table, preset != Preset::Bohme)?;
        Contest::new(table, &columns, &settings, preset)
    }
}
