use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use stonegauge::calculator::{Entry, Explain, Given, Options, Status, read_limit};

use crate::print::{self, Format};
use crate::{Outcome, files};

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in model or a model file
    model: String,
    /// The inputs. A value may carry a unit, as in "vp=5200 m/s"
    #[arg(value_name = "NAME=VALUE")]
    values: Vec<String>,
    /// Write to this file and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Answer outside the model's data too
    #[arg(long)]
    extrapolate: bool,
    /// Compare the range with this limit
    #[arg(long, value_name = "VALUE")]
    limit: Option<String>,
    /// Give the contributions of the oxides and not of their balances
    #[arg(long)]
    by_oxide: bool,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let calculator = files::calculator(&arguments.model)?;
    let model = calculator.model();
    if let Some(output) = &arguments.output {
        files::check_output(output, &[arguments.model.as_ref()])?;
    }
    let limit = arguments.limit.as_deref().map(Given::Text);
    limit.map(|limit| read_limit(model, limit)).transpose().map_err(|note| anyhow!(note.message))?;
    let explain = if arguments.by_oxide { Explain::Inputs } else { Explain::Features };
    let options = Options { extrapolate: arguments.extrapolate, limit, explain };

    let answer = calculator.answer(&entries(&arguments.values)?, &options);
    files::write(arguments.output.as_deref(), |out| match arguments.format {
        Format::Table => Ok(print::answer(out, &answer, &model.target.label, &model.background.name)?),
        Format::Json => Ok(writeln!(out, "{}", serde_json::to_string_pretty(&[&answer])?)?),
        Format::Csv => bail!("CSV output is not written yet"),
    })?;
    Ok(if answer.status == Status::Ok { Outcome::Done } else { Outcome::SomeRefused })
}

fn entries(pairs: &[String]) -> Result<Vec<Entry<'_>>> {
    let split =
        pairs.iter().map(|pair| pair.split_once('=').with_context(|| format!("{pair} is not NAME=VALUE")));
    split.map(|pair| pair.map(|(name, value)| Entry::text(name, value))).collect()
}
