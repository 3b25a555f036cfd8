//! From a table as it comes to rows that a learner can use, with a list of everything done on the way.

use super::columns::LARGEST;
use super::selection::{self, is_constant};
use super::{Cell, Column, Columns, Heading, Remedy, suspects};
use crate::learn::Dataset;
use crate::matrix::Matrix;
use crate::model::{Balances, Link, Preprocess};
use crate::quantity::Interval;
use crate::quantity::composition::{self, NON_DETECT_SHARE};
use crate::quantity::format::quoted;
use crate::quantity::oxide::{self, DETECTION_LIMIT};
use crate::recipe::psv::paper_balances;
use crate::train::error::{abridged, names};
use crate::train::{Settings, TrainError};
use crate::validate::first_equal_rows;

/// With fewer held-out errors than this, not even the largest of them bounds a 90 % range with anything to spare.
pub const MIN_ROWS: usize = 10;
pub const MAX_ROWS: usize = 100_000;
pub const MAX_INPUTS: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Samples {
    pub target: Heading,
    pub inputs: Vec<Heading>,
    pub source: Option<String>,
    pub row_numbers: Vec<usize>,
    /// Rows of inputs. `data` has the same rows after `preprocess`.
    pub rows: Matrix,
    pub preprocess: Preprocess,
    pub data: Dataset,
    pub remedies: Vec<Remedy>,
}

impl Samples {
    pub fn new(table: &Columns, settings: &Settings) -> Result<Self, TrainError> {
        let parts =
            if settings.oxides { oxide::NAMES.map(String::from).into() } else { settings.parts.clone() };
        let settings = &Settings { parts, ..settings.clone() };
        let height = table.height()?;
        if height > MAX_ROWS {
            return Err(TrainError::TooManyRows(height));
        }
        let target_index = table.find(&settings.target)?;
        let target = &table.columns[target_index];
        if target.is_text() {
            return Err(TrainError::NotNumbers(target.name().into()));
        }
        let (mut rows, mut remedies) = ((0..height).collect(), Vec::new());
        drop_gaps(table, target, &mut rows, &mut remedies);
        require_rows(rows.len(), &remedies)?;

        let selection = selection::select(table, settings, target_index, &rows, &mut remedies)?;
        let mut inputs: Vec<&Column> = selection.inputs.iter().map(|&input| &table.columns[input]).collect();
        if inputs.len() > MAX_INPUTS {
            return Err(TrainError::TooManyInputs(inputs.len()));
        }
        inputs.iter().for_each(|input| drop_gaps(table, input, &mut rows, &mut remedies));
        // Parts of a whole are spared: a trace may be a hundred times larger in one rock than in all the rest.
        if !settings.keep_extremes {
            drop_slips(
                table,
                &[&inputs[settings.parts.len()..], &[target]].concat(),
                &mut rows,
                &mut remedies,
            );
        }
        require_rows(rows.len(), &remedies)?;
        let targets = target.numbers(&rows);
        if is_constant(&targets) {
            return Err(TrainError::ConstantTarget(target.name().into()));
        }
        drop_constants(&mut inputs, settings.parts.len(), &rows, &mut remedies);
        if inputs.is_empty() {
            return Err(TrainError::NoInputs(messages(&remedies)));
        }

        let cells =
            rows.iter().flat_map(|&row| inputs.iter().filter_map(move |input| input.cells[row].number()));
        let values = Matrix::new(cells.collect(), inputs.len());
        let firsts =
            first_equal_rows(values.rows().zip(&targets).map(|(row, target)| row.iter().chain([target])));
        let copies: Vec<usize> = (0..rows.len()).filter(|&at| firsts[at] != at).map(|at| rows[at]).collect();
        let what = "repeating an earlier row, kept, and always held out together with it";
        remedies.extend(Remedy::of_rows("duplicate-rows", what, &[], table, &copies));
        require_rows(rows.len() - copies.len(), &remedies)?;
        let echoes = inputs.iter().filter(|input| suspects::copies_target(input, target, &rows));
        remedies.extend(echoes.map(|input| copy_of_target(input)));

        let source = selection.source.map(|source| &table.columns[source]);
        let sources = source.map(|source| sources(table, source, &rows, &mut remedies)).transpose()?;
        let row_numbers: Vec<usize> = rows.iter().map(|&row| table.row_number(row)).collect();
        let mut inputs: Vec<Heading> = inputs.iter().map(|input| input.heading.clone()).collect();
        let preprocess = preprocess(settings, &mut inputs, &values, &row_numbers)?;
        Ok(Self {
            target: target.heading.clone(),
            inputs,
            source: source.map(|source| source.name().into()),
            row_numbers,
            data: Dataset::new(preprocess.features(&values).into_owned(), targets)?.with_sources(sources),
            rows: values,
            preprocess,
            remedies,
        })
    }

    pub fn feature_names(&self) -> Vec<String> {
        let inputs: Vec<&str> = self.inputs.iter().map(|input| input.name.as_str()).collect();
        feature_names(&self.preprocess, &inputs).into_iter().map(String::from).collect()
    }

    /// For figures: each name is short and has no unit, and a balance's label says what it contrasts.
    #[cfg(feature = "table")]
    pub fn feature_headings(&self) -> Vec<Heading> {
        let balances = self.preprocess.balances().into_iter().flat_map(|stage| &stage.balances);
        let inputs = self.inputs[self.parts()..]
            .iter()
            .map(|input| Heading { name: input.label().into(), ..input.clone() });
        balances
            .map(|balance| Heading {
                name: balance.name.clone(),
                label: balance.label.clone(),
                ..Heading::default()
            })
            .chain(inputs)
            .collect()
    }

    /// How many of the first inputs are parts of a whole.
    pub fn parts(&self) -> usize {
        self.preprocess.balances().map_or(0, Balances::parts)
    }

    pub fn source_count(&self) -> Option<usize> {
        Some(self.data.sources()?.iter().max()? + 1)
    }

    /// A target that is never negative gets no negative answer.
    pub fn link(&self) -> Link {
        Link {
            floor: self.data.targets().iter().all(|&target| target >= 0.0).then_some(0.0),
            ..Link::default()
        }
    }
}

pub(crate) fn feature_names<'a>(preprocess: &'a Preprocess, inputs: &[&'a str]) -> Vec<&'a str> {
    let Some(stage) = preprocess.balances() else { return inputs.to_vec() };
    let balances = stage.balances.iter().map(|balance| balance.name.as_str());
    balances.chain(inputs[stage.parts()..].iter().copied()).collect()
}

fn messages(remedies: &[Remedy]) -> Vec<String> {
    remedies.iter().map(|remedy| remedy.message.clone()).collect()
}

fn require_rows(found: usize, remedies: &[Remedy]) -> Result<(), TrainError> {
    if found < MIN_ROWS {
        Err(TrainError::TooFewRows { found, remedies: messages(remedies) })
    } else {
        Ok(())
    }
}

/// Gaps are never filled in: a model would then be scored on values that nobody measured.
fn drop_gaps(table: &Columns, column: &Column, rows: &mut Vec<usize>, remedies: &mut Vec<Remedy>) {
    let name = column.name();
    remedies.extend(column.notes.iter().map(|note| Remedy::of_columns("read-as", note.clone(), &[name])));
    let gaps: Vec<usize> = rows.extract_if(.., |row| column.cells[*row] == Cell::Gap).collect();
    remedies.extend(Remedy::of_rows(
        "gaps",
        &format!("left out for a gap in {}", quoted(name)),
        &[name],
        table,
        &gaps,
    ));

    let possible = |value: f64| column.heading.possible.is_none_or(|possible| possible.contains(value));
    let unusable: Vec<usize> =
        rows.extract_if(.., |row| !column.cells[*row].number().is_some_and(possible)).collect();
    let examples = abridged(unusable.iter().map(|&row| quoted(&column.cells[row].text())), 3);
    let what = format!("left out because {} is not one possible number ({examples})", quoted(name));
    remedies.extend(Remedy::of_rows("unusable-cells", &what, &[name], table, &unusable));
}

/// A constant part of a whole stays, since its share of the whole still varies.
fn drop_constants(inputs: &mut Vec<&Column>, parts: usize, rows: &[usize], remedies: &mut Vec<Remedy>) {
    let dropped: Vec<&str> =
        inputs.extract_if(parts.., |input| is_constant(&input.numbers(rows))).map(Column::name).collect();
    if !dropped.is_empty() {
        let message = format!("Left out as constant: {}.", names(&dropped));
        remedies.push(Remedy::of_columns("constant-column", message, &dropped));
    }
}

fn drop_slips(table: &Columns, columns: &[&Column], rows: &mut Vec<usize>, remedies: &mut Vec<Remedy>) {
    let all = rows.clone();
    let values: Vec<Vec<f64>> = columns.iter().map(|column| column.numbers(&all)).collect();
    for (column, places) in columns.iter().zip(suspects::slips(&values)) {
        let slips: Vec<usize> =
            rows.extract_if(.., |row| places.binary_search_by_key(row, |&at| all[at]).is_ok()).collect();
        let examples = abridged(slips.iter().map(|&row| column.cells[row].text()), 3);
        let what =
            format!("left out because {} is far from every other value ({examples})", quoted(column.name()));
        remedies.extend(Remedy::of_rows("stray-value", &what, &[column.name()], table, &slips));
    }
}

/// For one that the user chose. Any other has been left out.
fn copy_of_target(input: &Column) -> Remedy {
    let message = format!(
        "{} follows the target almost exactly. If it is the same result in another form, leave it out.",
        quoted(input.name())
    );
    Remedy::of_columns("copy-of-target", message, &[input.name()])
}

fn sources(
    table: &Columns,
    column: &Column,
    rows: &[usize],
    remedies: &mut Vec<Remedy>,
) -> Result<Vec<usize>, TrainError> {
    let sources = selection::sources(column, rows);
    if sources.iter().all(|&source| source == 0) {
        return Err(TrainError::OneSource(column.name().into()));
    }
    let unnamed: Vec<usize> =
        rows.iter().copied().filter(|&row| column.cells[row].text().is_empty()).collect();
    let what = format!("with no {}, taken as one source", quoted(column.name()));
    remedies.extend(Remedy::of_rows("no-source", &what, &[column.name()], table, &unnamed));
    Ok(sources)
}

/// Also records that a part cannot be negative.
fn preprocess(
    settings: &Settings,
    inputs: &mut [Heading],
    values: &Matrix,
    row_numbers: &[usize],
) -> Result<Preprocess, TrainError> {
    let parts = &mut inputs[..settings.parts.len()];
    let refuse = |cause: String| Err(TrainError::Composition(cause));
    match parts.len() {
        _ if settings.oxides => return Ok(Preprocess::Balances(paper_balances())),
        0 if settings.balances.is_empty() => return Ok(Preprocess::None),
        0 | 1 => return refuse("it needs at least two parts".into()),
        _ => {}
    }
    let whole = |parts: &[f64]| parts.iter().all(|&part| part >= 0.0) && parts.iter().any(|&part| part > 0.0);
    if let Some(row) = values.rows().position(|row| !whole(&row[..parts.len()])) {
        return refuse(format!("row {} has a negative part, or none above zero", row_numbers[row]));
    }
    let mut sides = settings.balances.iter().flat_map(|balance| [&balance.numerator, &balance.denominator]);
    if sides.any(|side| side.is_empty() || side.iter().any(|&part| part >= parts.len())) {
        return refuse("each side of a balance must list some of the parts, by position from 0".into());
    }
    for part in parts.iter_mut() {
        part.possible.get_or_insert(Interval::new(0.0, LARGEST));
    }
    let balances = match settings.balances.as_slice() {
        [] => composition::basis(&parts.iter().map(Heading::label).collect::<Vec<_>>()),
        named => named.to_vec(),
    };
    let floors = vec![NON_DETECT_SHARE * DETECTION_LIMIT; parts.len()];
    Ok(Preprocess::Balances(Balances { floors, balances, oxides: false, typical: None }))
}
