//! A table's columns, and finding one by a user's spelling.

use std::collections::{HashMap, HashSet};

use super::header::{self, key, split_unit, stem, words};
use super::marks::Survey;
use super::vocabulary::{self, Term};
use super::{Table, TableError};
use crate::quantity::DecimalMark;
use crate::quantity::format::{list, quoted};

#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    /// As written, joined with any row of units under it. Empty if the column has none.
    pub header: String,
    /// The header without its unit. No two columns have the same.
    pub name: String,
    /// The unit that the header states; empty if it states none that is known.
    pub unit: String,
    /// Where it is in the file: a letter or, in a transposed table, a row's number.
    pub position: String,
    /// Whether most of its filled cells are numbers.
    pub numeric: bool,
    /// Whether no cell holds anything but a mark for a gap.
    pub blank: bool,
    /// None where its cells disagree or do not show one.
    pub mark: Option<DecimalMark>,
    /// The header without its unit, whatever its spelling.
    pub(super) key: String,
    pub(super) term: Option<Term>,
    /// A column such as `ucs_unit`, which gives this one's unit row by row.
    pub(super) unit_column: Option<usize>,
    pub(super) in_grid: usize,
}

impl Column {
    pub(super) fn new(header: &str, in_grid: usize, position: String, survey: &Survey) -> Self {
        let (name, unit) = split_unit(header);
        Self {
            header: header.into(),
            key: key(&name),
            term: vocabulary::term(&name),
            name: if name.is_empty() { format!("Column {position}") } else { name },
            unit: unit.into(),
            position,
            numeric: survey.is_numeric(),
            blank: survey.values + survey.words == 0,
            mark: None,
            unit_column: None,
            in_grid,
        }
    }

    /// Its header or, lacking one, its name.
    pub fn title(&self) -> &str {
        if self.header.is_empty() { &self.name } else { &self.header }
    }
}

/// Keeps `La` and `Ba` in an analysis from being taken for Los Angeles and Böhme abrasion.
pub(super) fn mark_trace_elements(columns: &mut [Column]) {
    let is_element = |column: &Column| vocabulary::is_trace_element(&column.name);
    let has_others = columns.iter().any(|column| column.term.is_none() && is_element(column));
    for column in columns.iter_mut().filter(|column| column.term.is_some_and(|term| !term.is_chemical())) {
        if column.unit == "ppm" || (has_others && is_element(column)) {
            column.term = Some(Term::TRACE);
        }
    }
}

/// Lengthens the names that columns share.
pub(super) fn tell_apart(columns: &mut [Column]) {
    let longer: [fn(&Column) -> String; 2] =
        [|column| column.title().into(), |column| format!("{} ({})", column.name, column.position)];
    for longer in longer {
        let mut counts: HashMap<String, usize> = HashMap::new();
        columns.iter().for_each(|column| *counts.entry(column.name.to_lowercase()).or_default() += 1);
        for column in columns.iter_mut().filter(|column| counts[&column.name.to_lowercase()] > 1) {
            column.name = longer(column);
        }
    }
}

impl Table {
    /// Ties a column such as `ucs_unit`, or a plain `Unit` after the values, to those values.
    pub(super) fn tie_units(&mut self) {
        let by_key: HashMap<String, usize> =
            self.columns.iter().enumerate().map(|(at, column)| (key(&column.name), at)).collect();
        for at in 0..self.columns.len() {
            let (unit_words, rest): (Vec<_>, Vec<_>) =
                words(&self.columns[at].name).into_iter().partition(|word| vocabulary::is_unit_word(word));
            // A plain "Unit" may be a geological one.
            let holds_units =
                || (0..self.height()).take(100).any(|row| header::unit(self.cell(row, at).text).is_some());
            let values = match (unit_words.len(), rest.is_empty()) {
                (1, true) => at.checked_sub(1).filter(|_| holds_units()),
                (1, false) => by_key.get(&rest.concat()).copied(),
                _ => None,
            };
            if let Some(values) = values.filter(|_| !self.columns[at].numeric) {
                self.columns[values].unit_column = Some(at);
            }
        }
    }

    /// The column that a user means: by its header or name in any spelling, by its letter, or by another
    /// name for the same test.
    pub fn find(&self, wanted: &str) -> Result<usize, TableError> {
        let wanted = wanted.trim();
        let (whole, name) = (key(wanted), split_unit(wanted).0);
        let term = vocabulary::term(&name);
        let tests: [&dyn Fn(&Column) -> bool; 7] = [
            &|column| column.header == wanted,
            &|column| column.name == wanted,
            &|column| key(&column.header) == whole,
            &|column| column.key == key(&name),
            &|column| key(stem(&column.name)) == whole,
            &|column| column.position == wanted,
            &|column| match (term, column.term) {
                (Some(Term::DENSITY), Some(own)) => own.is_density(),
                (term, own) => term.is_some() && term == own,
            },
        ];
        let matches = |test: &&dyn Fn(&Column) -> bool| -> Vec<usize> {
            (0..self.columns.len()).filter(|&at| test(&self.columns[at])).collect()
        };
        let wanted = quoted(wanted);
        match tests.iter().map(matches).find(|found| !found.is_empty()).as_deref() {
            Some(&[only]) => Ok(only),
            Some(several) => {
                Err(TableError::SeveralColumns { wanted, candidates: self.name_all(several, "or") })
            }
            None => {
                let present = brief_list(self.columns.iter().map(|column| quoted(column.title())), "and");
                Err(TableError::NoSuchColumn { wanted, present })
            }
        }
    }

    /// `“UCS” (column C) and “σc” (column F)`.
    pub fn name_all(&self, columns: &[usize], last_joint: &str) -> String {
        let kind = self.source.line_words().1;
        let name = |column: &Column| format!("{} ({kind} {})", quoted(column.title()), column.position);
        brief_list(columns.iter().map(|&at| name(&self.columns[at])), last_joint)
    }

    /// The column that names the samples: by its header, or else the most varied of the first columns of words.
    pub fn label_column(&self) -> Option<usize> {
        let named = self.columns.iter().position(|column| column.term == Some(Term::SAMPLE) && !column.blank);
        let is_label = |&at: &usize| {
            let column = &self.columns[at];
            !column.numeric && !column.blank && column.term.is_none_or(|term| term == Term::ROCK)
        };
        let variety = |&at: &usize| {
            (0..self.height().min(200)).map(|row| self.cell(row, at).text).collect::<HashSet<_>>().len()
        };
        let first: Vec<usize> =
            (0..self.columns.len()).skip_while(|at| !is_label(at)).take_while(is_label).take(5).collect();
        named.or_else(|| first.into_iter().rev().max_by_key(variety))
    }
}

/// A list that stays readable however wide the table is.
pub(super) fn brief_list(items: impl ExactSizeIterator<Item = String>, last_joint: &str) -> String {
    const MAX_ITEMS: usize = 30;
    let more = items.len().saturating_sub(MAX_ITEMS);
    let items: Vec<String> =
        items.take(MAX_ITEMS).chain((more > 0).then(|| format!("{more} more"))).collect();
    list(&items, last_joint)
}
