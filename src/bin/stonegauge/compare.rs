use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;
use stonegauge::quantity::format::{fixed, list, significant};
use stonegauge::train::{self, Contest, Heading, Learner, Preset, Report, exhibit};
use stonegauge::validate::{Scores, Spread};

use crate::print::{self, Format};
use crate::train::{options, progress};
use crate::{Outcome, files};

#[derive(clap::Args)]
pub struct Arguments {
    /// The learners to score [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = Learner::NAMES, ignore_case = true)]
    #[arg(default_values = Learner::NAMES, hide_default_value = true, conflicts_with = "preset")]
    learners: Vec<String>,
    /// JSON has everything: statistics, paired tests, importance and each row's prediction
    #[arg(long, value_enum, default_value = "table")]
    format: Format,
    /// Write to this file and not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Data")]
    data: options::Data,
    #[command(flatten)]
    method: options::Method,
}

pub fn run(arguments: &Arguments) -> Result<Outcome> {
    let Arguments { data, output, method, .. } = arguments;
    match output {
        Some(output) => files::check_output(output, &[&data.input])?,
        None => files::check_standard_output(&[&data.input])?,
    }
    let recipes = method.recipes(&arguments.learners)?;
    let (table, columns, settings) = data.read(method)?;
    let reports = match method.preset {
        Some(preset) => progress::standings(&Contest::new(&table, &columns, &settings, preset)?)?.reports,
        None => {
            let report =
                progress::watched("Comparing", |watch| train::compare(&columns, &settings, &recipes, watch))?;
            progress::note_remedies(&report.remedies);
            for failure in &report.failures {
                progress::note(&format!("{} is not scored: {}.", failure.learner, failure.message));
            }
            vec![report]
        }
    };
    files::write(output.as_deref(), |out| match arguments.format {
        Format::Table => write_tables(out, &reports),
        Format::Csv => write_csv(out, &reports),
        Format::Json if method.preset == Some(Preset::Bohme) => write_json(out, &reports),
        Format::Json => write_json(out, &reports[0]),
    })?;
    Ok(Outcome::Done)
}

pub fn write_json(out: &mut dyn Write, report: &impl Serialize) -> Result<()> {
    Ok(writeln!(out, "{}", serde_json::to_string_pretty(report)?)?)
}

/// Several reports are those of the Böhme networks. They share one table, and the best is given in full.
pub fn write_tables(out: &mut dyn Write, reports: &[Report]) -> Result<()> {
    if let Some(sheet) = exhibit::networks(reports) {
        print::sheet(out, sheet)?;
        writeln!(out)?;
    }
    write_table(out, &reports[0])
}

fn write_table(out: &mut dyn Write, report: &Report) -> Result<()> {
    let inputs: Vec<&str> = report.inputs.iter().map(Heading::label).collect();
    let subject = format!("{} from {}.\n{}", report.target.label(), list(&inputs, "and"), report.data);
    writeln!(out, "{}\n", print::printable(&subject))?;

    let size = |value: Option<f64>| value.map_or("–".into(), |value| significant(value, 4));
    let decimals = |value: Option<f64>, count| value.map_or("–".into(), |value| fixed(value, count));
    let headings = [
        "learner",
        "RMSE",
        "fold SD",
        "MAE",
        "MAPE %",
        "a20 %",
        "R²",
        "90 % interval",
        "training R²",
        "beats mean",
    ];
    let mut rows = vec![headings.map(String::from).to_vec()];
    if report.source.is_some() {
        rows[0].extend(["random RMSE".into(), "random R²".into()]);
    }
    for line in report.lines() {
        let Scores { pooled, test, training, .. } = line.scores;
        let mut row = vec![
            line.name.into(),
            size(Some(pooled.rmse)),
            size(test.rmse.map(|spread| spread.deviation)),
            size(Some(pooled.mae)),
            decimals(pooled.mape, 1),
            fixed(pooled.a20, 1),
            decimals(pooled.r2, 3),
            line.r2_span(),
            decimals(training.r2.map(|spread| spread.mean), 3),
            line.beats_mean().into(),
        ];
        row.extend(
            line.random
                .iter()
                .flat_map(|random| [size(Some(random.pooled.rmse)), decimals(random.pooled.r2, 3)]),
        );
        rows.push(row);
    }
    print::table(out, "", &rows)?;
    Ok(writeln!(out, "\n{}", print::printable(&report.statement))?)
}

fn write_csv(out: &mut dyn Write, reports: &[Report]) -> Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    let all = reports.iter().flat_map(|report| report.lines().map(move |line| (report, line)));
    for (index, (report, line)) in all.enumerate() {
        let number = |value: Option<f64>| value.map_or(String::new(), |value| format!("{value:?}"));
        let mean = |spread: Option<Spread>| number(spread.map(|spread| spread.mean));
        let deviation = |spread: Option<Spread>| number(spread.map(|spread| spread.deviation));
        let Scores { pooled, test, training, .. } = line.scores;
        let interval = line.evaluation.and_then(|one| one.r2_interval);
        let fields = [
            ("learner", line.name.into()),
            ("samples", if report.simulated { "simulated" } else { "measured" }.into()),
            ("held_out", if report.source.is_some() { "sources" } else { "rows" }.into()),
            ("n", pooled.n.to_string()),
            ("rmse", number(Some(pooled.rmse))),
            ("mse", number(Some(pooled.mse))),
            ("mae", number(Some(pooled.mae))),
            ("mape", number(pooled.mape)),
            ("r", number(pooled.r)),
            ("p", number(pooled.p)),
            ("r2", number(pooled.r2)),
            ("adjusted_r2", number(pooled.adjusted_r2)),
            ("vaf", number(pooled.vaf)),
            ("a20", number(Some(pooled.a20))),
            ("pi", number(pooled.pi)),
            ("split_rmse_mean", mean(test.rmse)),
            ("split_rmse_sd", deviation(test.rmse)),
            ("split_r2_mean", mean(test.r2)),
            ("split_r2_sd", deviation(test.r2)),
            ("training_rmse", mean(training.rmse)),
            ("training_r2", mean(training.r2)),
            ("random_rmse", number(line.random.map(|random| random.pooled.rmse))),
            ("random_r2", number(line.random.and_then(|random| random.pooled.r2))),
            ("r2_low", number(interval.map(|interval| interval.min))),
            ("r2_high", number(interval.map(|interval| interval.max))),
            ("beats_mean", line.beats_mean().into()),
        ];
        if index == 0 {
            writer.write_record(fields.iter().map(|(heading, _)| heading))?;
        }
        writer.write_record(fields.iter().map(|(_, value)| value))?;
    }
    Ok(out.write_all(&writer.into_inner()?)?)
}
