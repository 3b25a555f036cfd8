use std::path::{Path, PathBuf};

use anyhow::Result;
use stonegauge::table::expected_names;
use stonegauge::train;

use crate::predict::mapping::Choices;
use crate::predict::reading::Reading;
use crate::train::{check_model_output, progress};
use crate::{Outcome, files, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in model's name, or the path of a model file
    model: String,
    /// A table of at least ten samples, with the model's inputs and a measured result
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// The column of measured results [default: one whose heading says so]
    #[arg(long, value_name = "COLUMN")]
    target: Option<String>,
    /// Where to save the model. If calibration does not help, it is saved unchanged
    #[arg(long, value_name = "MODEL.json")]
    output: PathBuf,
    #[command(flatten)]
    choices: Choices,
    #[command(flatten)]
    reading: Reading,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let Arguments { model, input, target, output, choices, reading } = arguments;
    check_model_output(output, &[input, Path::new(model)])?;
    let calculator = files::calculator(model)?;
    let expected =
        [expected_names(calculator.model()), choices.column_names(), Vec::from_iter(target.clone())];
    let mut table = reading.read(input, expected.concat())?;
    let mapping = choices.apply(&mut table, &calculator, &[], target.as_deref())?;
    let found = train::calibrate(&table, &calculator, &mapping)?;
    found.left_out.iter().for_each(|sentence| progress::note(sentence));

    let file = found.file.as_ref().unwrap_or(calculator.file());
    files::write(Some(output), |out| Ok(out.write_all(file.to_json().as_bytes())?))?;
    let saved = match found.file {
        Some(_) => format!("Saved {}.", output.display()),
        None => format!("{} is not calibrated: it holds {model} unchanged.", output.display()),
    };
    eprintln!("{}", print::printable(&saved));
    files::write(None, |out| {
        print::sheet(out, found.errors())?;
        Ok(writeln!(out, "\n{}", print::printable(&found.statement.join("\n")))?)
    })?;
    Ok(Outcome::Done)
}
