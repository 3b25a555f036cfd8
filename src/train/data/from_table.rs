//! From a laboratory file to the columns that training takes.

use super::{Cell, Column, Columns, Heading};
use crate::quantity::Interval;
use crate::quantity::unit::convert;
use crate::table::{Table, TableError};
use crate::train::{Grouping, Settings};

/// Past this many, a column's unreadable cells are only counted.
const EXPLAINED_CELLS: usize = 5;

/// What no material exceeds. With these, a model can also tell 2650 kg/m³ from 2.65 g/cm³ by size alone.
const CEILINGS: [(f64, &str); 2] = [(25.0, "g/cm³"), (20.0, "km/s")];

impl From<&Table> for Columns {
    fn from(table: &Table) -> Self {
        Self {
            columns: (0..table.columns().len()).map(|index| column(table, index)).collect(),
            // A transposed table has letters for its samples, which are then counted from 1.
            row_numbers: (0..table.height()).map_while(|row| table.position(row).parse().ok()).collect(),
        }
    }
}

impl Settings {
    /// Replaces each column's name, in whatever spelling the user gave it, by the one it has in [`Columns`].
    pub fn resolve_names(&mut self, table: &Table) -> Result<(), TableError> {
        for wanted in self.column_names_mut() {
            *wanted = name(table, table.find(wanted)?).into();
        }
        Ok(())
    }

    pub fn column_names_mut(&mut self) -> impl Iterator<Item = &mut String> {
        let source = if let Grouping::Column(name) = &mut self.grouping { Some(name) } else { None };
        [&mut self.target].into_iter().chain(&mut self.inputs).chain(&mut self.parts).chain(source)
    }
}

/// The header as written, unless another column has the same.
pub(crate) fn name(table: &Table, index: usize) -> &str {
    let column = &table.columns()[index];
    let shared = table.columns().iter().filter(|other| other.header == column.header).count() > 1;
    if shared { &column.name } else { column.title() }
}

fn column(table: &Table, index: usize) -> Column {
    let numbers = table.numbers(index);
    let mut cells = Column::of_numbers("", numbers.values).cells;
    for cell in &numbers.unreadable {
        cells[cell.row] = Cell::Text(table.cell(cell.row, index).text.into());
    }
    let ceiling = CEILINGS.iter().find_map(|&(ceiling, unit)| convert(ceiling, unit, &numbers.unit));
    let causes = numbers.unreadable.into_iter().take(EXPLAINED_CELLS).map(|cell| cell.message);
    Column {
        heading: Heading {
            name: name(table, index).into(),
            label: table.columns()[index].name.clone(),
            unit: numbers.unit,
            possible: ceiling.map(|ceiling| Interval::new(0.0, ceiling)),
        },
        cells,
        notes: numbers.notes.into_iter().chain(causes).collect(),
    }
}
