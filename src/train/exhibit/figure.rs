use serde::Serialize;

use super::titled;
use crate::quantity::Interval;

/// More marks than this would only cover each other.
const MAX_POINTS: usize = 1200;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Figure {
    pub title: String,
    /// How to read it.
    pub caption: String,
    pub x: String,
    pub y: String,
    /// Where there are any, each `y` is an index into these names.
    pub rows: Vec<String>,
    pub layers: Vec<Layer>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Layer {
    /// For the key. Empty where it needs none.
    pub name: String,
    pub mark: Mark,
    pub points: Vec<Point>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Dots,
    Line,
    /// A line to judge the others by.
    Guide,
    /// From `low` to `high` along x, and as tall as `y`.
    Columns,
    /// As long as `x`, with a whisker from `low` to `high`.
    Bars,
    /// From `low` to `high` along y.
    Ranges,
    /// Both `x` and `y` index the rows, and `low` is a value from −1 to 1.
    Cells,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Point {
    pub x: f64,
    pub y: f64,
    pub low: f64,
    pub high: f64,
    /// A cell's or a bar's value, or which sample a dot is.
    pub label: String,
}

impl Point {
    pub(super) fn at(x: f64, y: f64) -> Self {
        Self { x, y, ..Self::default() }
    }

    pub(super) fn bar(row: usize, length: f64, whisker: f64, label: String) -> Self {
        Self { x: length, y: row as f64, low: length - whisker, high: length + whisker, label }
    }
}

impl Layer {
    /// Too many points are thinned at even steps.
    pub(super) fn new(name: &str, mark: Mark, points: impl IntoIterator<Item = Point>) -> Self {
        let points: Vec<Point> = points.into_iter().collect();
        let step = points.len().div_ceil(MAX_POINTS).max(1);
        Self { name: name.into(), mark, points: points.into_iter().step_by(step).collect() }
    }

    /// A line through `values`, counted from 1.
    pub(super) fn series(name: &str, mark: Mark, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(name, mark, values.into_iter().zip(1..).map(|(y, x)| Point::at(f64::from(x), y)))
    }
}

impl Figure {
    pub(super) fn new(title: &str, caption: &str, [x, y]: [&str; 2], layers: Vec<Layer>) -> Self {
        Self {
            title: title.into(),
            caption: caption.into(),
            x: x.into(),
            y: y.into(),
            rows: Vec::new(),
            layers,
        }
    }

    pub(super) fn bars(title: &str, caption: &str, x: &str, rows: Vec<String>, layers: Vec<Layer>) -> Self {
        Self { rows, ..Self::new(title, caption, [x, ""], layers) }
    }

    /// Each of `layers` has results as x and predictions as y.
    pub(super) fn against_measured(caption: &str, unit: &str, mut layers: Vec<Layer>) -> Self {
        let all = Interval::around(
            layers.iter().flat_map(|layer| &layer.points).flat_map(|point| [point.x, point.y]),
        );
        layers.push(Layer::new("", Mark::Guide, [all.min, all.max].map(|end| Point::at(end, end))));
        Self::new(
            "Predicted against measured",
            caption,
            [&titled("Measured", unit), &titled("Predicted", unit)],
            layers,
        )
    }
}
