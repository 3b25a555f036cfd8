//! The arguments that `train` and `compare` share.

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::Value;
use stonegauge::quantity::format::{list, quoted};
use stonegauge::table::{Overrides, Table};
use stonegauge::train::{Columns, Grid, Grouping, Learner, Preset, Recipe, Settings};
use stonegauge::validate::{Protocol, Smote};

use crate::predict::reading::Reading;

#[derive(clap::Args)]
pub struct Data {
    /// A table of measured results: CSV or a workbook, or - for standard input
    #[arg(long, value_name = "FILE")]
    pub input: PathBuf,
    /// The column to predict
    #[arg(long, value_name = "COLUMN")]
    target: String,
    /// The columns to predict from [default: every column of numbers that can serve]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    inputs: Vec<String>,
    /// Inputs that are parts of a whole, such as oxides, to be learned through their log-ratios
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    parts: Vec<String>,
    /// Read the oxide columns as a rock analysis, and learn from the PSV paper's seven balances
    #[arg(long, conflicts_with = "parts")]
    oxides: bool,
    /// The column that names each sample's quarry or borehole [default: one whose heading says so]
    #[arg(long, value_name = "COLUMN")]
    group: Option<String>,
    /// Hold rows out at random, even if a column names their sources
    #[arg(long, conflicts_with = "group")]
    no_group: bool,
    /// The table is simulated: grade its model illustrative, and do not call its scores accuracy
    #[arg(long)]
    simulated: bool,
    /// Keep rows with a value so far from all others that it looks like a slip
    #[arg(long)]
    keep_extremes: bool,
    #[command(flatten)]
    reading: Reading,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Method")]
pub struct Method {
    /// A paper's learners and protocol. psv implies --oxides, unless inputs are named
    #[arg(long, value_parser = PossibleValuesParser::new(Preset::ALL.map(Preset::name)).try_map(preset))]
    #[arg(conflicts_with_all = ["oversample", "search", "set"])]
    pub preset: Option<Preset>,
    /// How rows are held out [default: 10 folds twice over; fewer above 500 rows]
    #[arg(long, value_enum)]
    protocol: Option<Kind>,
    /// The number of folds
    #[arg(long, value_name = "N")]
    folds: Option<usize>,
    /// How many times the folds or the split are drawn
    #[arg(long, value_name = "N")]
    repeats: Option<usize>,
    /// Add rows where low results are rare (reg-SMOTE), inside the training folds
    #[arg(long)]
    oversample: bool,
    /// Search the learner's main settings, inside the training folds
    #[arg(long)]
    search: bool,
    /// Change a setting, as in depth=4, or search several values, as in depth=4,6
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
    /// One seed always gives one result
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    /// 10 folds, twice over
    Folds,
    /// 50 random 80/10/10 splits
    Splits,
}

fn preset(name: String) -> Result<Preset, &'static str> {
    Preset::ALL.into_iter().find(|preset| preset.name() == name).ok_or("there is no such preset")
}

impl Data {
    /// Reads the file, and says how on standard error.
    pub fn read(&self, method: &Method) -> Result<(Table, Columns, Settings)> {
        let mut settings = self.settings(method)?;
        let expected = settings.column_names_mut().map(|name| name.clone()).collect();
        let table = self.reading.read(&self.input, expected)?;
        settings.resolve_names(&table)?;
        let columns = settings.prepare(&table, &Overrides::default())?;
        Ok((table, columns, settings))
    }

    fn settings(&self, method: &Method) -> Result<Settings> {
        Ok(Settings {
            inputs: self.inputs.clone(),
            parts: self.parts.clone(),
            oxides: self.oxides
                || (method.preset == Some(Preset::Psv) && self.inputs.is_empty() && self.parts.is_empty()),
            grouping: match &self.group {
                Some(column) => Grouping::Column(column.clone()),
                None if self.no_group => Grouping::None,
                None => Grouping::Detect,
            },
            protocol: method.protocol()?,
            seed: method.seed,
            simulated: self.simulated,
            keep_extremes: self.keep_extremes,
            ..Settings::new(&self.target)
        })
    }
}

impl Method {
    fn protocol(&self) -> Result<Option<Protocol>> {
        let mut protocol = match (self.protocol, self.folds, self.repeats) {
            (None, None, None) => return Ok(None),
            (Some(Kind::Splits), Some(_), _) => bail!("--folds does not go with --protocol splits"),
            (Some(Kind::Splits), ..) => Protocol::FIFTY_SPLITS,
            _ => Protocol::TEN_BY_TWO,
        };
        if let Protocol::Folds { folds, .. } = &mut protocol {
            *folds = self.folds.unwrap_or(*folds);
        }
        let (Protocol::Folds { repeats, .. } | Protocol::Splits { repeats, .. }) = &mut protocol;
        *repeats = self.repeats.unwrap_or(*repeats);
        Ok(Some(protocol))
    }

    /// A `--set` applies to each learner that has the setting, and at least one must.
    pub fn recipes(&self, names: &[String]) -> Result<Vec<Recipe>> {
        let mut recipes: Vec<Recipe> = Vec::new();
        for name in names {
            let learner = Learner::named(name)?;
            let repeated = recipes.iter().any(|recipe| recipe.learner == learner);
            ensure!(!repeated, "the learner {} is named twice", learner.name());
            let search = if self.search { learner.usual_grid() } else { Grid::new() };
            recipes.push(Recipe { learner, oversample: self.oversample.then(Smote::default), search });
        }
        for change in &self.set {
            let (setting, values) =
                change.split_once('=').with_context(|| format!("{change} is not NAME=VALUE"))?;
            let values: Vec<Value> = values
                .split(',')
                .map(|text| serde_json::from_str(text).unwrap_or_else(|_| text.into()))
                .collect();
            let known = settings_of(&recipes);
            ensure!(
                known.iter().any(|own| own == setting),
                "there is no setting {}. The settings are {}",
                quoted(setting),
                list(&known, "and")
            );
            for recipe in recipes.iter_mut().filter(|recipe| recipe.learner.settings().contains_key(setting))
            {
                if let [value] = values.as_slice() {
                    recipe.learner = recipe.learner.with(setting, value)?;
                    recipe.search.remove(setting);
                } else {
                    recipe.search.insert(setting.into(), values.clone());
                }
            }
        }
        Ok(recipes)
    }
}

fn settings_of(recipes: &[Recipe]) -> Vec<String> {
    let names = recipes.iter().flat_map(|recipe| recipe.learner.settings()).map(|(name, _)| name);
    names.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}
