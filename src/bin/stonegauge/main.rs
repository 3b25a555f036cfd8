//! The command line: arguments and printing only.

mod calibrate;
mod compare;
mod files;
mod models;
mod predict;
mod print;
mod train;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Predicts slow laboratory tests of stone and road aggregate from cheap measurements.
///
/// Exit status: 0 when every row is answered, 1 when some row is refused, 2 when the call or the file is
/// unusable.
#[derive(Parser)]
#[command(name = "stonegauge", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the built-in models, or describe one model
    Models(models::Arguments),
    /// Predict from NAME=VALUE pairs or from a laboratory file
    Predict(predict::Arguments),
    /// Train a model on your own measured results
    Train(train::Arguments),
    /// Score several learners on the same folds of your results
    Compare(compare::Arguments),
    /// Adjust a model to a few of your own measured results
    Calibrate(calibrate::Arguments),
}

/// How a usable call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Outcome {
    Done,
    SomeRefused,
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Models(arguments) => models::run(&arguments),
        Command::Predict(arguments) => predict::run(&arguments),
        Command::Train(arguments) => train::run(&arguments),
        Command::Compare(arguments) => compare::run(&arguments),
        Command::Calibrate(arguments) => calibrate::run(&arguments),
    };
    match outcome {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::SomeRefused) => ExitCode::from(1),
        // The reader of a pipe, such as `head`, has seen all that it wants.
        Err(error) if error.downcast_ref().map(std::io::Error::kind) == Some(ErrorKind::BrokenPipe) => {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", print::printable(&format!("{error:#}")));
            ExitCode::from(2)
        }
    }
}
