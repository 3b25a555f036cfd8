pub mod options;
pub mod progress;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use stonegauge::model::{Better, Predictor};
use stonegauge::quantity::format::{fixed, list};
use stonegauge::train::{self, Contest, Learner, Settings, Skill, Trained};

use crate::{Outcome, compare, files, print};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value = "auto", value_parser = Learner::NAMES, ignore_case = true, conflicts_with = "preset")]
    learner: String,
    /// Where to save the model
    #[arg(long, value_name = "MODEL.json")]
    output: PathBuf,
    /// Also save the whole validation report, which holds each row's result
    #[arg(long, value_name = "REPORT.json")]
    report: Option<PathBuf>,
    /// Which way the target is better, so that predict can give the chance of meeting a limit
    #[arg(long, value_parser = PossibleValuesParser::new(["lower", "higher"]).map(better))]
    better: Option<Better>,
    /// The calculator's title [default: the target's heading]
    #[arg(long)]
    title: Option<String>,
    /// Allow a model file from which training rows can be read, as svr needs
    #[arg(long)]
    keep_rows: bool,
    #[command(flatten, next_help_heading = "Data")]
    data: options::Data,
    #[command(flatten)]
    method: options::Method,
}

fn better(way: String) -> Better {
    if way == "lower" { Better::Lower } else { Better::Higher }
}

/// A model is never meant to replace a table, even one that is not an input.
pub fn check_model_output(output: &Path, inputs: &[&Path]) -> Result<()> {
    files::check_output(output, inputs)?;
    files::check_standard_output(inputs)?;
    let ending = output.extension().unwrap_or_default();
    let is_table = ["csv", "tsv", "xlsx", "xls", "ods"].iter().any(|own| ending.eq_ignore_ascii_case(own));
    ensure!(
        !(is_table && output.exists()),
        "{} is a table, and would be overwritten by a model",
        output.display()
    );
    Ok(())
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let Arguments { data, output, method, .. } = arguments;
    check_model_output(output, &[&data.input])?;
    if let Some(report) = &arguments.report {
        files::check_output(report, &[&data.input, output])?;
        ensure!(
            std::path::absolute(report)? != std::path::absolute(output)?,
            "--report and --output name one file"
        );
    }
    let recipe = method.recipes(std::slice::from_ref(&arguments.learner))?.remove(0);
    let (table, columns, settings) = data.read(method)?;
    let settings = Settings {
        better: arguments.better.or(settings.better),
        title: arguments.title.clone(),
        keep_rows: arguments.keep_rows,
        ..settings
    };
    let (trained, skill, reports) = match method.preset {
        Some(preset) => {
            let standings = progress::standings(&Contest::new(&table, &columns, &settings, preset)?)?;
            let best = standings.entries()[standings.favourite()];
            progress::note(&format!("The model saved is {}.", best.evaluation.learner));
            (
                progress::watched("Training", |watch| best.model(watch))?,
                best.evaluation.skill,
                standings.reports,
            )
        }
        None => {
            let trained =
                progress::watched("Training", |watch| train::train(&columns, &settings, &recipe, watch))?;
            progress::note_remedies(&trained.report.remedies);
            let (skill, reports) = (trained.report.learners[0].skill, vec![trained.report.clone()]);
            (trained, skill, reports)
        }
    };

    files::write(Some(output), |out| Ok(out.write_all(trained.file.to_json().as_bytes())?))?;
    if let Some(path) = &arguments.report {
        files::write(Some(path), |out| compare::write_json(out, &trained.report))?;
    }
    eprintln!("Saved {}.", print::printable(&output.display().to_string()));
    files::write(None, |out| {
        compare::write_tables(out, &reports)?;
        Ok(writeln!(out, "\n{}", print::printable(&particulars(&trained, skill).join("\n")))?)
    })?;
    Ok(Outcome::Done)
}

/// What is true of the saved model, beyond its scores.
fn particulars(trained: &Trained, skill: Skill) -> Vec<String> {
    let model = trained.file.model();
    let mut lines = vec![format!("Evidence: {}. {}", model.evidence.name(), model.evidence.meaning())];
    lines.extend(
        trained
            .coverage
            .map(|share| format!("The 90 % range held {} % of held-out results.", fixed(100.0 * share, 0))),
    );
    if let Predictor::Blend(blend) = &model.predictor {
        let parts =
            blend.parts.iter().map(|part| format!("{} % {}", fixed(100.0 * part.weight, 0), part.name));
        lines.push(format!("The blend is {}.", list(&parts.collect::<Vec<_>>(), "and")));
    }
    let (searched, chosen) = (&trained.report.learners[0].recipe.search, trained.learner.settings());
    if !searched.is_empty() {
        let choices: Vec<String> =
            searched.keys().map(|setting| format!("{setting}={}", chosen[setting])).collect();
        lines.push(format!("The search chose {}.", list(&choices, "and")));
    }
    if train::equations(model).is_some() {
        lines.push("`stonegauge models` with the file's name prints its equations.".into());
    }
    if skill == Skill::NoBetter {
        lines.push(
            "The file is no calculator: each answer is a range with a caution, and no limit is judged."
                .into(),
        );
    }
    lines
}
