//! A laboratory's results as they come: named columns, with gaps and words among the numbers.

use serde::Serialize;

use crate::quantity::Interval;
use crate::train::TrainError;

/// No measurement is larger, and squares of larger values would overflow the `f32` that models are stored in.
pub(crate) const LARGEST: f64 = 1e15;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Columns {
    pub columns: Vec<Column>,
    /// What messages call each row, such as its line in a file. Without these, rows count from 1.
    pub row_numbers: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    pub heading: Heading,
    pub cells: Vec<Cell>,
    /// Sentences on how the cells were read, to be listed if the column is used.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Heading {
    /// As written at the head of the column. Settings and the model's inputs go by it.
    pub name: String,
    /// The name without its unit. Empty where the name serves.
    pub label: String,
    pub unit: String,
    /// What is physically possible, where the quantity is known.
    pub possible: Option<Interval>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Gap,
    Number(f64),
    Text(String),
}

impl Cell {
    /// The value, if a model can learn from it.
    pub fn number(&self) -> Option<f64> {
        match *self {
            Self::Number(value) if value.abs() <= LARGEST => Some(value),
            _ => None,
        }
    }

    pub fn text(&self) -> String {
        match self {
            Self::Gap => String::new(),
            Self::Number(value) if value.abs() > LARGEST => format!("{value:e}"),
            Self::Number(value) => value.to_string(),
            Self::Text(text) => text.trim().to_owned(),
        }
    }
}

impl Heading {
    pub fn label(&self) -> &str {
        if self.label.is_empty() { &self.name } else { &self.label }
    }
}

impl Column {
    pub fn new(name: &str, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            heading: Heading { name: name.into(), ..Heading::default() },
            cells: cells.into_iter().collect(),
            notes: Vec::new(),
        }
    }

    /// NaN marks a gap.
    pub fn of_numbers(name: &str, values: impl IntoIterator<Item = f64>) -> Self {
        Self::new(
            name,
            values.into_iter().map(|value| if value.is_nan() { Cell::Gap } else { Cell::Number(value) }),
        )
    }

    pub fn name(&self) -> &str {
        &self.heading.name
    }

    /// The usable values in these rows.
    pub(super) fn numbers(&self, rows: &[usize]) -> Vec<f64> {
        rows.iter().filter_map(|&row| self.cells[row].number()).collect()
    }

    /// Whether most of what it holds is not numbers.
    pub(super) fn is_text(&self) -> bool {
        let filled = self.cells.iter().filter(|&cell| *cell != Cell::Gap);
        2 * filled.clone().filter_map(Cell::number).count() < filled.count()
    }
}

impl Columns {
    pub fn new(columns: Vec<Column>) -> Self {
        Self { columns, row_numbers: Vec::new() }
    }

    pub(super) fn height(&self) -> Result<usize, TrainError> {
        let height = self.columns.first().map_or(0, |column| column.cells.len());
        match self.columns.iter().find(|column| column.cells.len() != height) {
            Some(column) => Err(TrainError::Ragged(column.name().into())),
            None => Ok(height),
        }
    }

    pub(super) fn row_number(&self, row: usize) -> usize {
        self.row_numbers.get(row).copied().unwrap_or(row + 1)
    }

    /// The index of the column with this name or, failing that, with this name or label in any case.
    pub fn find(&self, name: &str) -> Result<usize, TrainError> {
        let folded = name.trim().to_lowercase();
        let tests: [&dyn Fn(&Heading) -> bool; 3] = [
            &|heading| heading.name == name,
            &|heading| heading.name.trim().to_lowercase() == folded,
            &|heading| heading.label().trim().to_lowercase() == folded,
        ];
        for test in tests {
            let mut matches = (0..self.columns.len()).filter(|&index| test(&self.columns[index].heading));
            match (matches.next(), matches.next()) {
                (Some(index), None) => return Ok(index),
                (Some(first), Some(second)) => {
                    return Err(TrainError::Ambiguous {
                        name: name.into(),
                        columns: [first + 1, second + 1],
                    });
                }
                _ => {}
            }
        }
        let known = self.columns.iter().map(|column| column.name().into()).collect();
        Err(TrainError::NoSuchColumn { name: name.into(), known })
    }
}
