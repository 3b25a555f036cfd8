//! Rows of results, in each of the formats.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use stonegauge::calculator::{Answer, Note, Options, Status, Verdict};
use stonegauge::quantity::format::significant;
use stonegauge::table::{Batch, Export, ExportFormat, Headings, Outcome, Tally};

use crate::print::{self, Format};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Table,
    Json,
    Csv,
    Tsv,
    Xlsx,
}

impl Form {
    pub fn choose(format: Option<Format>, path: Option<&Path>) -> Result<Self> {
        let extension = path.and_then(Path::extension).and_then(OsStr::to_str).map(str::to_ascii_lowercase);
        Ok(match (format, extension.as_deref()) {
            (_, Some(other @ ("xls" | "ods" | "xlsm" | "xlsb"))) => {
                bail!("cannot write {other} files: name the output .xlsx or .csv")
            }
            (None | Some(Format::Table), Some("xlsx")) => Self::Xlsx,
            (Some(_), Some("xlsx")) => {
                bail!("--format contradicts an output named .xlsx: leave one of them out")
            }
            (None | Some(Format::Csv), Some("tsv")) => Self::Tsv,
            (Some(Format::Csv), _) | (None, Some("csv")) => Self::Csv,
            (Some(Format::Json), _) | (None, Some("json")) => Self::Json,
            (Some(Format::Table) | None, _) => Self::Table,
        })
    }

    pub fn export_format(self, byte_order_mark: bool) -> ExportFormat {
        match self {
            Self::Xlsx => ExportFormat::Xlsx,
            Self::Tsv => ExportFormat::Tsv { byte_order_mark },
            _ => ExportFormat::Csv { byte_order_mark },
        }
    }
}

pub enum Output {
    Table(Vec<(Vec<String>, Vec<Note>)>),
    Json,
    Export(Export),
}

impl Output {
    pub fn new(form: Form, batch: &Batch, options: &Options, to_file: bool) -> Result<Self> {
        // Whoever sends anything but plain UTF-8 will open the results in Excel.
        let for_excel = to_file && batch.table.source().encoding != Some("UTF-8");
        Ok(match form {
            Form::Table => Self::Table(Vec::new()),
            Form::Json => Self::Json,
            Form::Csv | Form::Tsv | Form::Xlsx => {
                Self::Export(Export::new(batch, options, form.export_format(for_excel))?)
            }
        })
    }

    pub fn push(&mut self, out: &mut dyn Write, batch: &Batch, row: usize, outcome: &Outcome) -> Result<()> {
        match self {
            Self::Table(rows) => rows.push((cells(batch, row, outcome), outcome.answer.notes.clone())),
            Self::Json => {
                let text = serde_json::to_string_pretty(outcome)?.replace('\n', "\n  ");
                write!(out, "{}\n  {text}", if row == 0 { "[" } else { "," })?;
            }
            Self::Export(export) => export.push(batch.table, row, outcome)?,
        }
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write, batch: &Batch, tally: &Tally) -> Result<()> {
        match self {
            Self::Table(rows) => table(out, batch, tally, rows),
            Self::Json => Ok(writeln!(out, "\n]")?),
            Self::Export(export) => Ok(out.write_all(&export.finish()?)?),
        }
    }
}

const MAX_NAME_LETTERS: usize = 40;

fn cells(batch: &Batch, row: usize, outcome: &Outcome) -> Vec<String> {
    let Answer { shown, limit, status, evidence, .. } = &outcome.answer;
    let range = shown.as_ref().map(|shown| format!("{} to {}", shown.low, shown.high)).unwrap_or_default();
    let estimate = shown.as_ref().map(|shown| shown.estimate.clone()).unwrap_or_default();
    let model = batch.calculator.model();
    let [first, second] = Headings::of(model).order(estimate, range);
    let verdict = limit.as_ref().and_then(|limit| limit.verdict).map_or("", |verdict| match verdict {
        Verdict::Clears => "clears",
        Verdict::Straddles => "straddles",
        Verdict::Misses => "misses",
    });
    let measured = outcome.measured.map(|measured| {
        format!("{}{}", significant(measured.value, 4), if measured.outside { " (outside)" } else { "" })
    });
    let sample = outcome.sample.iter().flat_map(|name| name.chars()).take(MAX_NAME_LETTERS).collect();
    let status = if *status == Status::Ok { "ok" } else { "refused" };
    vec![
        batch.table.position(row),
        sample,
        first,
        second,
        // A calibration holds for some rows and not for others.
        if model.calibration.is_some() && shown.is_some() { evidence.name().into() } else { String::new() },
        status.into(),
        verdict.into(),
        measured.unwrap_or_default(),
    ]
}

/// Empty columns are left out, and a note that every answer has is given once, at the end.
fn table(
    out: &mut dyn Write,
    batch: &Batch,
    tally: &Tally,
    rows: Vec<(Vec<String>, Vec<Note>)>,
) -> Result<()> {
    let (model, version) = (batch.calculator.model(), batch.calculator.file().hash());
    let unit =
        if model.target.unit.is_empty() { String::new() } else { format!(" in {}", model.target.unit) };
    let (label, evidence) = (&model.target.label, model.evidence);
    let title = format!(
        "{label}{unit} (model {}, version {version})\nEvidence: {}. {}",
        model.id,
        evidence.name(),
        evidence.meaning()
    );
    writeln!(out, "{}\n", print::printable(&title))?;

    let headings = Headings::of(model);
    let [first, second] = headings.order(headings.estimate, headings.range);
    let place = if batch.table.source().transposed { "column" } else { "row" };
    let headers = [place, "sample", first, second, "evidence", "status", "limit", "measured"];
    let filled: Vec<usize> =
        (0..headers.len()).filter(|&at| rows.iter().any(|(cells, _)| !cells[at].is_empty())).collect();
    let common = tally.common();
    let mut lines = vec![filled.iter().map(|&at| headers[at].to_string()).chain(["notes".into()]).collect()];
    for (mut cells, notes) in rows {
        let own: Vec<&str> =
            notes.iter().filter(|note| !common.contains(note)).map(|note| note.message.as_str()).collect();
        lines.push(filled.iter().map(|&at| std::mem::take(&mut cells[at])).chain([own.join(" ")]).collect());
    }
    print::table(out, "", &lines)?;
    for remark in tally.remarks() {
        writeln!(out, "\n{}", print::printable(&remark))?;
    }
    Ok(())
}
