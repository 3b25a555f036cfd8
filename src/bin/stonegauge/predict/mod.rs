pub mod mapping;
mod output;
pub mod reading;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use indicatif::ProgressBar;
use stonegauge::calculator::{Calculator, Entry, Explain, Given, Options, Status};
use stonegauge::table::{self, Batch, Feed, Mapping, Table, Tally};

use crate::print::{self, Format};
use crate::{Outcome, files};
use output::{Form, Output};

/// Rows are answered this many at a time, so that their full answers never pile up.
const CHUNK: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in model or a model file
    model: String,
    /// The inputs. A value may carry a unit, as in "vp=5200 m/s". With --input, it applies to every row
    #[arg(value_name = "NAME=VALUE")]
    values: Vec<String>,
    /// A CSV, TSV, xlsx, xls or ods file of samples, or - for standard input
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Write to this file and not to standard output. A name that ends in .csv, .tsv, .json or .xlsx sets the format
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: table]
    #[arg(long, value_enum)]
    format: Option<Format>,
    /// Answer outside the model's data too
    #[arg(long)]
    extrapolate: bool,
    /// Compare the range with this limit
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    limit: Option<String>,
    /// Give the contributions of the oxides and not of their balances
    #[arg(long)]
    by_oxide: bool,
    /// Leave out the contributions, which take most of the time
    #[arg(long, conflicts_with = "by_oxide")]
    no_contributions: bool,
    /// Write an empty CSV or xlsx table to fill in, and predict nothing
    #[arg(long, conflicts_with_all = ["input", "values", "format"])]
    template: bool,
    #[command(flatten)]
    reading: reading::Reading,
    #[command(flatten)]
    choices: mapping::Choices,
    /// The column of laboratory results to set beside the ranges, or "" for none
    #[arg(long, value_name = "COLUMN", requires = "input")]
    measured: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let calculator = files::calculator(&arguments.model)?;
    let path = arguments.output.as_deref();
    let inputs = [Some(Path::new(&arguments.model)), arguments.input.as_deref()];
    let inputs: Vec<&Path> = inputs.into_iter().flatten().collect();
    match path {
        Some(output) => files::check_output(output, &inputs)?,
        None => files::check_standard_output(&inputs)?,
    }
    let form = Form::choose(arguments.format, path)?;
    if arguments.template {
        ensure!(form != Form::Json, "a template is a CSV or an xlsx file");
        let template = table::template(&calculator, form.export_format(path.is_some()))?;
        return files::write(path, |out| Ok(out.write_all(&template)?)).map(|()| Outcome::Done);
    }

    let limit = arguments.limit.as_deref().map(Given::Text);
    limit.map(|limit| calculator.read_limit(limit)).transpose().map_err(|note| anyhow!(note.message))?;
    let explain = match (form, &arguments.input) {
        (Form::Table, Some(_)) => Explain::None,
        _ if arguments.no_contributions => Explain::None,
        _ if arguments.by_oxide => Explain::Inputs,
        _ => Explain::Features,
    };
    let options = Options { extrapolate: arguments.extrapolate, limit, explain };
    let values = pairs(&arguments.values, "NAME=VALUE")?;
    let request = Request { calculator: &calculator, values, options, form, path };
    let refused = match &arguments.input {
        Some(input) => request.answer_file(input, arguments)?,
        None => request.answer_values()?,
    };
    Ok(if refused { Outcome::SomeRefused } else { Outcome::Done })
}

pub fn pairs<'a>(texts: &'a [String], shape: &str) -> Result<Vec<(&'a str, &'a str)>> {
    texts.iter().map(|pair| pair.split_once('=').with_context(|| format!("{pair} is not {shape}"))).collect()
}

/// What is asked, and where the answers go.
struct Request<'a> {
    calculator: &'a Calculator,
    values: Vec<(&'a str, &'a str)>,
    options: Options<'a>,
    form: Form,
    path: Option<&'a Path>,
}

impl Request<'_> {
    /// Returns whether the sample was refused.
    fn answer_values(&self) -> Result<bool> {
        let Self { calculator, ref values, ref options, form, path } = *self;
        let model = calculator.model();
        let entries: Vec<Entry> = values.iter().map(|(name, value)| Entry::text(name, value)).collect();
        let outcome =
            table::Outcome { sample: None, answer: calculator.answer(&entries, options), measured: None };
        files::write(path, |out| {
            if form == Form::Table {
                return Ok(print::answer(out, &outcome.answer, &model.target.label, &model.background.name)?);
            }
            let table = Table::of_pairs(values)?;
            let feed = |name: &str| values.iter().position(|pair| pair.0.trim().eq_ignore_ascii_case(name));
            let feeds = model
                .inputs
                .iter()
                .map(|input| feed(&input.name).map_or(Feed::Nothing, Feed::Column))
                .collect();
            let mapping = Mapping { feeds, ..Mapping::default() };
            let batch = Batch::new(&table, calculator, &mapping);
            let mut output = Output::new(form, &batch, options, path.is_some())?;
            output.push(out, &batch, 0, &outcome)?;
            output.finish(out, &batch, &Tally::default())
        })?;
        Ok(outcome.answer.status == Status::Refused)
    }

    /// Returns whether any row was refused.
    fn answer_file(&self, input: &Path, arguments: &Arguments) -> Result<bool> {
        let Self { calculator, ref values, ref options, form, path } = *self;
        let model = calculator.model();
        let expected = [table::expected_names(model), arguments.choices.column_names()].concat();
        let mut table = arguments.reading.read(input, expected)?;
        let mapping =
            arguments.choices.apply(&mut table, calculator, values, arguments.measured.as_deref())?;
        let batch = Batch::new(&table, calculator, &mapping);

        let height = table.height();
        let mut tally = Tally::default();
        let progress = if path.is_none() && form == Form::Json {
            ProgressBar::hidden()
        } else {
            ProgressBar::new(height as u64)
        };
        files::write(path, |out| {
            let mut output = Output::new(form, &batch, options, path.is_some())?;
            for start in (0..height).step_by(CHUNK) {
                let rows = start..height.min(start + CHUNK);
                for (row, outcome) in rows.clone().zip(batch.outcomes(rows.clone(), options)) {
                    tally.add(&outcome);
                    output.push(out, &batch, row, &outcome)?;
                }
                progress.set_position(rows.end as u64);
            }
            progress.finish_and_clear();
            output.finish(out, &batch, &tally)
        })?;
        eprintln!("Answered {} of {height}; refused {}.", tally.answered, tally.refused);
        Ok(tally.refused > 0)
    }
}
