//! Oxide columns, read by the calculator's own chemistry, so that training and prediction see one analysis alike.

use super::{Cell, Column, Columns, Heading, analysis_reader};
use crate::calculator::{Explain, Options, Severity};
use crate::quantity::format::list;
use crate::quantity::oxide::{self, NAMES};
use crate::table::{Batch, Feed, Mapping, Overrides, Table};
use crate::train::TrainError;

/// Past this many, refused analyses are only counted.
const EXPLAINED_ROWS: usize = 5;

/// Which columns hold an analysis. The error names what is lacking.
pub(crate) fn mapping(table: &Table, overrides: &Overrides) -> Result<Mapping, TrainError> {
    let mapping = Mapping::new(table, analysis_reader().model(), overrides);
    // Iron may come in other forms.
    let absent =
        oxide::MAJOR.iter().filter(|&&major| major != oxide::FE2O3 && mapping.feeds[major] == Feed::Nothing);
    let absent: Vec<&str> = absent.map(|&major| NAMES[major]).collect();
    match (absent.is_empty(), mapping.problems.first()) {
        (true, None) => Ok(mapping),
        (true, Some(problem)) => Err(TrainError::Composition(problem.trim_end_matches('.').into())),
        (false, _) => Err(TrainError::Composition(format!("no column holds {}", list(&absent, "or")))),
    }
}

impl Columns {
    /// The table with the twelve oxides of each completed analysis in place of the columns that reported it.
    /// It goes with [`Settings::oxides`](crate::train::Settings::oxides).
    pub fn with_oxides(table: &Table, overrides: &Overrides) -> Result<Self, TrainError> {
        let (mapping, inputs) = (mapping(table, overrides)?, &analysis_reader().model().inputs);
        let options = Options { extrapolate: true, limit: None, explain: Explain::None };
        let outcomes = Batch::new(table, analysis_reader(), &mapping).outcomes(0..table.height(), &options);

        let mut oxides: Vec<Column> = (0..NAMES.len())
            .map(|at| {
                let amounts = outcomes.iter().map(|outcome| outcome.answer.composition.get(at));
                Column {
                    heading: Heading {
                        name: NAMES[at].into(),
                        unit: inputs[at].unit.clone(),
                        ..Heading::default()
                    },
                    cells: amounts
                        .map(|amount| amount.map_or(Cell::Gap, |amount| Cell::Number(amount.1)))
                        .collect(),
                    notes: Vec::new(),
                }
            })
            .collect();
        let refused =
            outcomes.iter().enumerate().filter(|(_, outcome)| outcome.answer.composition.is_empty());
        let causes = refused.filter_map(|(row, outcome)| {
            let cause = outcome.answer.notes.iter().find(|note| note.severity == Severity::Refusal)?;
            Some(format!("The analysis at {} cannot be used. {}", table.position(row), cause.message))
        });
        let reading = "Each analysis is completed and closed to 100 %, as the calculator will do.";
        oxides[0].notes = [reading.into()].into_iter().chain(causes.take(EXPLAINED_ROWS)).collect();

        let mut all = Self::from(table);
        let is_reported = |at: usize, column: &Column| {
            mapping.feeds.contains(&Feed::Column(at))
                || inputs.iter().any(|input| input.name == column.name())
        };
        let others = all.columns.into_iter().enumerate().filter(|(at, column)| !is_reported(*at, column));
        all.columns = others.map(|(_, column)| column).chain(oxides).collect();
        Ok(all)
    }
}
