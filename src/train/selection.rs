//! Which columns serve as inputs, and which names the source of each sample.

use std::collections::BTreeMap;

use super::error::names;
use super::{Cell, Column, Columns, Grouping, MIN_ROWS, Remedy, Settings, TrainError};
use crate::quantity::Interval;
use crate::quantity::format::quoted;
use crate::validate::describe::sorted;

/// Headings that name a source, the widest kind first.
const SOURCE_WORDS: [&str; 9] =
    ["quarry", "pit", "mine", "project", "site", "borehole", "drillhole", "hole", "source"];
/// Words that make a heading a name or a count, and not a measurement.
const NAMING_WORDS: [&str; 10] =
    ["id", "no", "nr", "num", "number", "name", "code", "index", "row", "sample"];

/// An input that nobody asked for may not bring the complete rows below this share of the rows with a result.
const MIN_COMPLETE_SHARE: f64 = 0.6;

/// Indices of columns.
pub(super) struct Selection {
    /// Any parts of a whole come first.
    pub inputs: Vec<usize>,
    pub source: Option<usize>,
}

/// `rows` are those that have a result in column `target`.
pub(super) fn select(
    table: &Columns,
    settings: &Settings,
    target: usize,
    rows: &[usize],
    remedies: &mut Vec<Remedy>,
) -> Result<Selection, TrainError> {
    let find_all =
        |names: &[String]| names.iter().map(|name| table.find(name)).collect::<Result<Vec<_>, _>>();
    let parts = find_all(&settings.parts)?;
    let others = find_all(&settings.inputs)?.into_iter().filter(|input| !parts.contains(input));
    let named: Vec<usize> = parts.iter().copied().chain(others).collect();
    let mut taken = [&[target], named.as_slice()].concat();
    let source = match &settings.grouping {
        Grouping::Column(name) => Some(table.find(name)?),
        Grouping::Detect => detect_source(table, &taken, rows),
        Grouping::None => None,
    };
    taken.extend(source);
    if let Some(at) = (0..taken.len()).find(|&at| taken[..at].contains(&taken[at])) {
        return Err(TrainError::UsedTwice(table.columns[taken[at]].name().into()));
    }
    if let (Grouping::Detect, Some(source)) = (&settings.grouping, source) {
        let name = table.columns[source].name();
        let message = format!(
            "{} is taken as each sample's source, so validation holds out whole sources.",
            quoted(name)
        );
        remedies.push(Remedy::of_columns("source-column", message, &[name]));
    }
    let inputs = if named.is_empty() {
        let free = (0..table.columns.len()).filter(|index| !taken.contains(index));
        choose_inputs(table, free.collect(), rows, remedies)
    } else {
        named
    };
    for column in inputs.iter().map(|&input| &table.columns[input]) {
        table.find(column.name())?;
        if column.is_text() {
            return Err(TrainError::NotNumbers(column.name().into()));
        }
    }
    Ok(Selection { inputs, source })
}

/// Numbers the sources in these rows. Spellings that differ only in case are one source, and so are all gaps.
pub(super) fn sources(column: &Column, rows: &[usize]) -> Vec<usize> {
    let mut numbers = BTreeMap::new();
    let number = |&row: &usize| {
        let next = numbers.len();
        *numbers.entry(column.cells[row].text().to_lowercase()).or_insert(next)
    };
    rows.iter().map(number).collect()
}

fn source_kind(column: &Column) -> Option<usize> {
    let words = column.heading.words();
    let mut rest = words.iter().filter(|word| !NAMING_WORDS.contains(&word.as_str()));
    let word = rest.next().filter(|_| rest.next().is_none())?;
    SOURCE_WORDS.iter().position(|own| own == word)
}

/// Where a sample was taken is no test of it, and lets a learner tell the sources apart.
#[cfg(feature = "table")]
pub(super) fn is_place(column: &Column) -> bool {
    const PLACE_WORDS: [&str; 7] =
        ["depth", "elevation", "chainage", "easting", "northing", "latitude", "longitude"];
    let subject = column.heading.words().into_iter().find(|word| !NAMING_WORDS.contains(&word.as_str()));
    subject.is_some_and(|word| PLACE_WORDS.contains(&word.as_str()))
}

/// A source column is worth holding out by when it has several sources, some repeated and none overwhelming.
fn detect_source(table: &Columns, taken: &[usize], rows: &[usize]) -> Option<usize> {
    let useful = |column: &Column| {
        let mut sizes = vec![0; rows.len()];
        sources(column, rows).into_iter().for_each(|source| sizes[source] += 1);
        sizes.retain(|&size| size > 0);
        (3..rows.len()).contains(&sizes.len()) && sizes.iter().all(|&size| 3 * size <= 2 * rows.len())
    };
    let free = table.columns.iter().enumerate().filter(|(index, _)| !taken.contains(index));
    let kinds =
        free.filter_map(|(index, column)| Some((source_kind(column).filter(|_| useful(column))?, index)));
    kinds.min().map(|(_, index)| index)
}

fn choose_inputs(
    table: &Columns,
    mut inputs: Vec<usize>,
    rows: &[usize],
    remedies: &mut Vec<Remedy>,
) -> Vec<usize> {
    let mut leave_out =
        |inputs: &mut Vec<usize>, code, reason: &str, unfit: &dyn Fn(usize, &Column) -> bool| {
            let dropped = inputs.extract_if(.., |&mut input| unfit(input, &table.columns[input]));
            let dropped: Vec<&str> = dropped.map(|input| table.columns[input].name()).collect();
            if !dropped.is_empty() {
                remedies.push(Remedy::of_columns(
                    code,
                    format!("Left out {reason}: {}.", names(&dropped)),
                    &dropped,
                ));
            }
        };
    leave_out(&mut inputs, "text-column", "as text", &|_, column| column.is_text());
    leave_out(&mut inputs, "empty-column", "as empty", &|_, column| column.numbers(rows).is_empty());
    leave_out(&mut inputs, "unnamed-column", "for want of a heading", &|_, column| {
        column.name().trim().is_empty()
    });
    leave_out(&mut inputs, "row-number", "as a row number or a code", &|_, column| is_numbering(column));
    leave_out(&mut inputs, "constant-column", "as constant", &|_, column| is_constant(&column.numbers(rows)));
    let sparse = sparse_inputs(table, &inputs, rows);
    leave_out(&mut inputs, "sparse-column", "for too many gaps", &|input, _| sparse.contains(&input));
    inputs
}

pub(super) fn is_constant(values: &[f64]) -> bool {
    // Values that differ only by rounding, or by less than a model can store, do not vary.
    let range = Interval::around(values.iter().copied());
    range.span() <= (1e-12 * range.max.abs()).max(1e-30)
}

/// Whole numbers under a heading such as `Sample no`, or all different and nearly consecutive under any heading.
fn is_numbering(column: &Column) -> bool {
    let values = sorted(&column.cells.iter().filter_map(Cell::number).collect::<Vec<_>>());
    let words = column.heading.words();
    let named = source_kind(column).is_some()
        || words.iter().all(|word| NAMING_WORDS.contains(&word.as_str()))
        || words.last().is_some_and(|word| ["id", "code"].contains(&word.as_str()));
    let consecutive = values.len() >= MIN_ROWS
        && values.windows(2).all(|pair| pair[0] < pair[1])
        && Interval::around(values.iter().copied()).span() < 1.2 * values.len() as f64;
    values.iter().all(|value| value.fract() == 0.0) && (named || consecutive)
}

/// The inputs to give up, those with most gaps first, until enough rows are complete.
fn sparse_inputs(table: &Columns, inputs: &[usize], rows: &[usize]) -> Vec<usize> {
    let needed = ((MIN_COMPLETE_SHARE * rows.len() as f64) as usize).max(MIN_ROWS.min(rows.len()));
    let mut fullest_first = inputs.to_vec();
    fullest_first.sort_by_cached_key(|&input| std::cmp::Reverse(table.columns[input].numbers(rows).len()));
    let mut complete = rows.to_vec();
    let mut sparse = Vec::new();
    for (rank, input) in fullest_first.into_iter().enumerate() {
        let filled = |row: &usize| table.columns[input].cells[*row].number().is_some();
        if rank == 0 || complete.iter().copied().filter(filled).count() >= needed {
            complete.retain(filled);
        } else {
            sparse.push(input);
        }
    }
    sparse
}
