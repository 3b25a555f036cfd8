use std::io::Write;

use anyhow::Result;
use stonegauge::calculator::{Calculator, Description, builtin};
use stonegauge::model::Role;
use stonegauge::train::equations;

use crate::{Outcome, files, print};

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in model or a model file, to show its model card, its inputs and any equations
    model: Option<String>,
    #[arg(long, default_value = "table", value_parser = ["table", "json"])]
    format: String,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let chosen = arguments.model.as_deref().map(files::calculator).transpose()?;
    let models: Vec<Description> = match &chosen {
        Some(calculator) => vec![calculator.describe()],
        None => builtin::all().map(Calculator::describe).collect(),
    };
    files::write(None, |out| match (arguments.format.as_str(), &chosen) {
        ("json", _) => Ok(writeln!(out, "{}", serde_json::to_string_pretty(&models)?)?),
        (_, None) => overview(out, &models),
        (_, Some(calculator)) => {
            describe(out, &models[0])?;
            let Some(lines) = equations(calculator.model()) else { return Ok(()) };
            Ok(writeln!(out, "\nEquations:\n{}", print::printable(&lines.join("\n")))?)
        }
    })?;
    Ok(Outcome::Done)
}

fn overview(out: &mut dyn Write, models: &[Description]) -> Result<()> {
    let mut rows = vec![["model", "evidence", "predicts", "unit", "inputs"].map(String::from).to_vec()];
    rows.extend(models.iter().map(|model| {
        let main = model.inputs.iter().filter(|input| input.group.is_empty());
        let names = main.map(|input| input.name.as_str()).collect::<Vec<_>>().join(" ");
        vec![
            model.id.clone(),
            model.evidence.name().into(),
            model.title.clone(),
            model.target.unit.clone(),
            names,
        ]
    }));
    Ok(print::table(out, "", &rows)?)
}

fn describe(out: &mut dyn Write, model: &Description) -> Result<()> {
    let card = &model.card;
    let paragraphs = [
        format!("{} ({}, version {})", model.title, model.id, model.version),
        card.summary.clone(),
        format!("Evidence: {}. {}", model.evidence.name(), model.evidence_meaning),
        format!("Source: {}", card.source),
        format!("Data: {}", card.data),
        format!("Error: {}", card.error),
        format!("Not for: {}", card.not_for),
    ];
    writeln!(out, "{}\n", print::printable(&paragraphs.join("\n\n")))?;
    let mut rows =
        vec![["input", "meaning", "unit", "needed", "valid range", "test"].map(String::from).to_vec()];
    rows.extend(model.inputs.iter().zip(&model.metric).map(|(input, field)| {
        let needed = if input.role == Role::Required { "yes" } else { "no" };
        [&input.name, &input.label, &input.unit, needed, &field.valid_range, &input.test]
            .map(String::from)
            .to_vec()
    }));
    Ok(print::table(out, "", &rows)?)
}
