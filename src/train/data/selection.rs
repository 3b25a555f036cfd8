//! Which columns serve as inputs, and which names the source of each sample.

use std::collections::BTreeMap;

use super::suspects::{are_twins, copies_target};
use super::{Cell, Column, Columns, MAX_INPUTS, MIN_ROWS, Remedy};
use crate::quantity::Interval;
use crate::quantity::format::quoted;
use crate::train::error::names;
use crate::train::{Grouping, Settings, TrainError};
use crate::validate::describe::sorted;

/// An input that nobody asked for may not bring the complete rows below this share of the rows with a result.
const MIN_COMPLETE_SHARE: f64 = 0.6;

/// Indices of columns.
pub(crate) struct Selection {
    /// Any parts of a whole come first.
    pub inputs: Vec<usize>,
    pub source: Option<usize>,
}

/// `rows` are those that have a result in column `target`.
pub(crate) fn select(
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
    if settings.grouping == Grouping::Detect {
        remedies.extend(source_remedy(table, source, rows));
    }
    let inputs = if named.is_empty() {
        let free = (0..table.columns.len()).filter(|index| !taken.contains(index));
        choose_inputs(table, free.collect(), &table.columns[target], rows, remedies)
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

/// A source column is worth holding out by when it has several sources, some repeated and none overwhelming.
fn detect_source(table: &Columns, taken: &[usize], rows: &[usize]) -> Option<usize> {
    let useful = |column: &Column| {
        let mut sizes = vec![0; rows.len()];
        sources(column, rows).into_iter().for_each(|source| sizes[source] += 1);
        sizes.retain(|&size| size > 0);
        (3..rows.len()).contains(&sizes.len()) && sizes.iter().all(|&size| 3 * size <= 2 * rows.len())
    };
    let free = table.columns.iter().enumerate().filter(|(index, _)| !taken.contains(index));
    let kinds = free.filter_map(|(index, column)| {
        Some((column.heading.source_kind().filter(|_| useful(column))?, index))
    });
    kinds.min().map(|(_, index)| index)
}

/// Says which column was detected, or why one that has the heading for it was not.
fn source_remedy(table: &Columns, detected: Option<usize>, rows: &[usize]) -> Option<Remedy> {
    let repeats = |column: &&Column| sources(column, rows).last() != Some(&(rows.len().max(1) - 1));
    let passed_over =
        || table.columns.iter().filter(|column| column.heading.source_kind().is_some()).find(repeats);
    let (code, column, finding) = match detected {
        Some(source) => (
            "source-column",
            &table.columns[source],
            "is taken as each sample's source, so validation holds out whole sources",
        ),
        None => (
            "few-sources",
            passed_over()?,
            "has too few sources, or most rows from one, to hold them out. The scores hold for these sources only",
        ),
    };
    Some(Remedy::of_columns(code, format!("{} {finding}.", quoted(column.name())), &[column.name()]))
}

fn choose_inputs(
    table: &Columns,
    mut inputs: Vec<usize>,
    target: &Column,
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
    let exported = table.exported();
    leave_out(&mut inputs, "exported-column", "as Stonegauge's own estimates", &|input, column| {
        exported.contains(&input) && !column.is_text()
    });
    leave_out(&mut inputs, "text-column", "as text", &|_, column| column.is_text());
    leave_out(&mut inputs, "empty-column", "as empty", &|_, column| column.numbers(rows).is_empty());
    leave_out(&mut inputs, "unnamed-column", "for want of a heading", &|_, column| {
        column.name().trim().is_empty()
    });
    leave_out(&mut inputs, "row-number", "as a row number or a code", &|_, column| is_numbering(column));
    leave_out(&mut inputs, "constant-column", "as constant", &|_, column| is_constant(&column.numbers(rows)));
    leave_out(&mut inputs, "circumstance", "as where or when a sample was taken", &|_, column| {
        column.heading.is_circumstance()
    });
    // With nothing else to predict from, so close a relation must be the one that is wanted.
    if inputs.len() > 1 {
        leave_out(&mut inputs, "copy-of-target", "as the target in another form", &|_, column| {
            copies_target(column, target, rows)
        });
    }
    // Past the limit the table is refused anyway, and must be so quickly.
    if inputs.len() <= MAX_INPUTS {
        let candidates = fullest_first(table, &inputs, rows);
        leave_out(&mut inputs, "twin-column", "as another input in another unit", &|input, column| {
            let mut fuller = candidates.iter().take_while(|&&other| other != input);
            fuller.any(|&other| are_twins(column, &table.columns[other], rows))
        });
    }
    let sparse = sparse_inputs(table, &inputs, rows);
    leave_out(&mut inputs, "sparse-column", "for too many gaps", &|input, _| sparse.contains(&input));
    inputs
}

pub(super) fn is_constant(values: &[f64]) -> bool {
    // Values that differ only by rounding, or by less than a model can store, do not vary.
    let range = Interval::around(values.iter().copied());
    range.span() <= (1e-12 * range.max.abs()).max(1e-30)
}

/// Whole numbers under a heading such as `Sample no` or, under any heading, all different and consecutive. In the
/// order of the file a few may be missing.
fn is_numbering(column: &Column) -> bool {
    let written: Vec<f64> = column.cells.iter().filter_map(Cell::number).collect();
    let values = sorted(&written);
    let slack = if values == written { 1.2 } else { 1.0 };
    let consecutive = values.len() >= MIN_ROWS
        && values.windows(2).all(|pair| pair[0] < pair[1])
        && Interval::around(values.iter().copied()).span() < slack * values.len() as f64;
    values.iter().all(|value| value.fract() == 0.0) && (column.heading.is_naming() || consecutive)
}

/// The inputs to give up, those with most gaps first, until enough rows are complete.
fn sparse_inputs(table: &Columns, inputs: &[usize], rows: &[usize]) -> Vec<usize> {
    let needed = ((MIN_COMPLETE_SHARE * rows.len() as f64) as usize).max(MIN_ROWS.min(rows.len()));
    let mut complete = rows.to_vec();
    let mut sparse = Vec::new();
    for (rank, input) in fullest_first(table, inputs, rows).into_iter().enumerate() {
        let filled = |row: &usize| table.columns[input].cells[*row].number().is_some();
        if rank == 0 || complete.iter().copied().filter(filled).count() >= needed {
            complete.retain(filled);
        } else {
            sparse.push(input);
        }
    }
    sparse
}

fn fullest_first(table: &Columns, inputs: &[usize], rows: &[usize]) -> Vec<usize> {
    let mut inputs = inputs.to_vec();
    inputs.sort_by_cached_key(|&input| std::cmp::Reverse(table.columns[input].numbers(rows).len()));
    inputs
}
