//! Findings laid out for a reader: sentences, tables of formatted numbers, and figures as plain points.
//!
//! A page or a report only has to draw them.

mod calibration;
mod data;
mod figure;
mod learner;
mod lesson;
mod ranking;
mod shap;
mod side_by_side;

use serde::Serialize;

pub use data::preview;
pub use figure::{Figure, Layer, Mark, Point};
pub use lesson::{Leaks, leaks};
pub use ranking::{Ranking, networks};
pub use shap::{Shap, ShapFigures};

use crate::quantity::format::{fixed, significant};

/// The conclusion first, and the detail in sections.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Exhibit {
    pub headline: String,
    /// Whether the headline is a reason for care.
    pub caution: bool,
    pub sentences: Vec<String>,
    /// A few figures of merit, each after its label.
    pub readings: Vec<(String, String)>,
    /// Sentences on what was done about faults in the table.
    pub notes: Vec<String>,
    pub sections: Vec<Section>,
    /// The text of the model file, if a calculator is offered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// Why none is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub withheld: Option<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Section {
    pub title: String,
    pub note: String,
    pub sheets: Vec<Sheet>,
    pub figures: Vec<Figure>,
}

/// A table. Its first column names the rows.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Sheet {
    pub title: String,
    pub head: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Section {
    fn new(title: &str, note: &str, sheets: Vec<Sheet>, figures: Vec<Figure>) -> Self {
        Self { title: title.into(), note: note.into(), sheets, figures }
    }
}

impl Sheet {
    fn new(title: &str, head: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let head = head.iter().map(|&heading| heading.into()).collect();
        Self { title: title.into(), head, rows: rows.into_iter().collect() }
    }
}

const UNDEFINED: &str = "–";

fn size(value: impl Into<Option<f64>>) -> String {
    value.into().map_or(UNDEFINED.into(), |value| significant(value, 3))
}

fn score(value: impl Into<Option<f64>>) -> String {
    value.into().map_or(UNDEFINED.into(), |value| fixed(value, 2))
}

fn chance(p: Option<f64>) -> String {
    p.map_or(UNDEFINED.into(), |p| if p < 0.001 { "< 0.001".into() } else { fixed(p, 3) })
}

/// An axis's label.
fn titled(label: &str, unit: &str) -> String {
    if unit.is_empty() { label.into() } else { format!("{label}, {unit}") }
}
