//! Text for a terminal.

use std::io::{Result, Write};

use stonegauge::calculator::{Answer, Severity};
use stonegauge::quantity::format::{fixed, list, measure, significant, with_unit};
use stonegauge::train::exhibit::Sheet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
}

/// Text from a user's file must not steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace(|letter: char| letter.is_control() && letter != '\n', " ")
}

/// Rows in aligned columns, each line starting with `indent`.
pub fn table(out: &mut dyn Write, indent: &str, rows: &[Vec<String>]) -> Result<()> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width =
        |column: usize| rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.chars().count()).max();
    let widths: Vec<usize> = (0..columns).filter_map(width).collect();
    for row in rows {
        let cells: Vec<String> =
            row.iter().zip(&widths).map(|(cell, &width)| format!("{cell:width$}")).collect();
        writeln!(out, "{indent}{}", printable(cells.join("  ").trim_end()).replace('\n', " "))?;
    }
    Ok(())
}

pub fn sheet(out: &mut dyn Write, sheet: Sheet) -> Result<()> {
    writeln!(out, "{}:", sheet.title)?;
    table(out, "", &[vec![sheet.head], sheet.rows].concat())
}

/// One answer in full. `label` names the target and `background` what the contributions compare with.
pub fn answer(out: &mut dyn Write, answer: &Answer, label: &str, background: &str) -> Result<()> {
    let mut lines = vec![match &answer.shown {
        Some(shown) => format!("{label}: {} ({})", with_unit(&shown.headline, &answer.unit), shown.detail),
        None => format!("{label}: no answer"),
    }];
    lines.push(format!("Evidence: {}. {}", answer.evidence.name(), answer.evidence.meaning()));
    lines.extend(answer.limit.iter().map(|limit| limit.message.clone()));
    if !answer.resembles.is_empty() {
        lines.push(format!("Resembles: {}.", list(&answer.resembles, "or")));
    }
    lines.extend(answer.notes.iter().map(|note| match note.severity {
        Severity::Info => format!("Note: {}", note.message),
        Severity::Caution => format!("Caution: {}", note.message),
        Severity::Refusal => format!("Refused: {}", note.message),
    }));
    writeln!(out, "{}", printable(&lines.join("\n")))?;

    if let Some(baseline) = answer.baseline {
        let mean = significant(baseline, 3);
        writeln!(out, "\nContributions (SHAP), from a mean of {mean} over {}:", printable(background))?;
        let signed =
            |value: f64| if value >= 0.0 { format!("+{}", fixed(value, 2)) } else { fixed(value, 2) };
        let parts = answer.contributions.iter();
        let rows = parts
            .map(|part| vec![part.label.clone(), measure(part.value, &part.unit), signed(part.contribution)]);
        table(out, "  ", &rows.collect::<Vec<_>>())?;
    }
    if !answer.members.is_empty() {
        writeln!(out, "\nPublished equations, with their values and weights:")?;
        let rows = answer.members.iter().map(|member| {
            let weight = format!("{} %", fixed(100.0 * member.weight, 0));
            vec![
                member.name.clone(),
                fixed(member.value, 1),
                weight,
                member.reason.clone().unwrap_or_default(),
            ]
        });
        table(out, "  ", &rows.collect::<Vec<_>>())?;
    }
    Ok(())
}
