//! Which column feeds which of a model's inputs.

use super::grid::Content;
use super::likeness::{Likeness, Wanted};
use super::vocabulary::{self, Term};
use super::{Table, unstated};
use crate::model::{Input, Model, Role};
use crate::quantity::format::{list, quoted};
use crate::quantity::unit::{Unit, convert};

/// Where an input's values come from.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Feed {
    #[default]
    Nothing,
    Column(usize),
    /// The same for every row.
    Value(String),
}

impl Feed {
    pub fn column(&self) -> Option<usize> {
        if let Self::Column(column) = self { Some(*column) } else { None }
    }
}

/// What the user has decided, in place of what the headers suggest.
#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Overrides {
    /// Each with an index into the model's inputs.
    pub inputs: Vec<(usize, Feed)>,
    #[serde(default)]
    pub measured: Option<Feed>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mapping {
    /// One for each of the model's inputs.
    pub feeds: Vec<Feed>,
    /// The column of laboratory results for what the model predicts.
    pub measured: Option<usize>,
    /// A column of rock types that names others than limestone. A blank there cannot be taken as limestone.
    pub mixed_rocks: Option<usize>,
    /// Sentences on choices that the user should know of.
    pub notes: Vec<String>,
    /// Sentences on what must be settled before any row is answered.
    pub problems: Vec<String>,
}

impl Mapping {
    pub fn new(table: &Table, model: &Model, overrides: &Overrides) -> Self {
        let feeds = vec![Feed::Nothing; model.inputs.len()];
        let mut mapping = Self { feeds, ..Self::default() };
        let exists = |feed: &Feed| feed.column().is_none_or(|column| column < table.columns().len());
        let chosen =
            |input: usize| overrides.inputs.iter().rfind(|(own, feed)| *own == input && exists(feed));
        let measured = overrides.measured.as_ref().filter(|feed| exists(feed));

        // A column goes to the input that it fits best, unless the user has another use for it.
        let taken = |at: usize| {
            let feeds = overrides.inputs.iter().map(|(_, feed)| feed).chain(measured);
            feeds.filter_map(Feed::column).any(|column| column == at)
        };
        let target = Input::new(&model.target.label, &model.target.label, &model.target.unit, Role::Aside);
        let target = Input { label: format!("Measured {}", target.name), ..target };
        let wanted: Vec<Wanted> = model.inputs.iter().chain([&target]).map(Wanted::new).collect();
        let mut candidates = vec![Vec::new(); wanted.len()];
        for (at, column) in table.columns().iter().enumerate().filter(|&(at, _)| !taken(at)) {
            let fits =
                wanted.iter().enumerate().filter_map(|(index, input)| Some((input.likeness(column)?, index)));
            if let Some((likeness, input)) = fits.min() {
                candidates[input].push((column.blank, likeness, at));
            }
        }
        for (index, input) in model.inputs.iter().enumerate() {
            mapping.feeds[index] = match chosen(index) {
                Some((_, feed @ Feed::Value(_))) => {
                    mapping.note_overruled(table, input, &candidates[index]);
                    feed.clone()
                }
                Some((_, feed)) => feed.clone(),
                None => mapping.choose(table, input, &candidates[index]),
            };
        }
        mapping.measured = match (measured, &candidates[model.inputs.len()][..]) {
            (Some(feed), _) => feed.column(),
            (None, candidates) => {
                // Doubt about the measured results need not hold up the estimates.
                let known = mapping.problems.len();
                let feed = mapping.choose(table, &target, candidates);
                mapping.notes.extend(mapping.problems.drain(known..));
                feed.column().filter(|&column| !table.columns()[column].blank)
            }
        };
        let mut rocks = model.inputs.iter().zip(&mapping.feeds).filter(|(input, _)| asks_limestone(input));
        mapping.mixed_rocks = rocks.find_map(|(_, feed)| feed.column()).filter(|&at| {
            let mut cells = (0..table.height()).map(|row| table.cell(row, at));
            cells.any(|cell| cell.content() == Content::Words && !vocabulary::is_limestone(cell.text))
        });
        mapping.check(table, model, overrides);
        mapping
    }

    fn choose(&mut self, table: &Table, input: &Input, candidates: &[(bool, Likeness, usize)]) -> Feed {
        let Some(&(blank, likeness, best)) = candidates.iter().min() else {
            return rock_column(table, input).map_or(Feed::Nothing, Feed::Column);
        };
        let filled: Vec<usize> = candidates.iter().filter(|own| !own.0).map(|own| own.2).collect();
        let tied = candidates.iter().filter(|own| (own.0, own.1) == (blank, likeness)).count() > 1;
        if filled.len() > 1 && (tied || likeness != Likeness::Identical) {
            let fit = format!("{} each fit {}", table.name_all(&filled, "and"), input.label);
            if tied {
                self.problems.push(format!("{fit}. Choose one."));
                return Feed::Nothing;
            }
            self.notes.push(format!(
                "{fit}. {} is the closer, and is used.",
                quoted(table.columns()[best].title())
            ));
        } else if likeness == Likeness::Near && table.columns()[best].term != Wanted::new(input).term {
            self.notes.push(format!("{} is taken as {}.", table.name_all(&[best], ""), input.label));
        }
        Feed::Column(best)
    }

    fn note_overruled(&mut self, table: &Table, input: &Input, candidates: &[(bool, Likeness, usize)]) {
        let filled = candidates.iter().find(|(blank, ..)| !blank).map(|&(.., at)| at);
        self.notes.extend(filled.or_else(|| rock_column(table, input)).map(|at| {
            let column = table.name_all(&[at], "");
            format!("{column} is overruled by the one value for all rows.")
        }));
    }

    fn check(&mut self, table: &Table, model: &Model, overrides: &Overrides) {
        let has_oxides = model.preprocess.analysis().is_some();
        let mut lacking = Vec::new();
        for (index, (input, feed)) in model.inputs.iter().zip(&self.feeds).enumerate() {
            // An analysis is checked by its total.
            let alone = feed.column().filter(|_| !has_oxides);
            self.problems.extend(alone.and_then(|at| unstated::doubt(table, at, input)));
            match feed.column().map(|at| (table.name_all(&[at], ""), &table.columns()[at].unit)) {
                Some((_, unit)) if unit.is_empty() || convert(1.0, unit, &input.unit).is_some() => {}
                Some((column, unit)) if input.unit.is_empty() => {
                    let fact =
                        format!("{column} is in {unit}, and the model was given no unit for {}", input.label);
                    if Unit::find(unit).is_some_and(Unit::is_usual) {
                        self.notes.push(format!("{fact}. Its numbers are taken as they are."));
                    } else {
                        self.problems.push(format!(
                            "{fact}. If the model's samples were in {unit} too, take the unit out of this heading."
                        ));
                    }
                }
                Some((column, unit)) => {
                    self.problems.push(format!("{column} is in {unit}, which is no unit of {}.", input.label))
                }
                None if matches!(feed, Feed::Value(value) if value.trim().is_empty()) => {
                    self.problems.push(format!("Give the one value of {}.", input.label));
                }
                None if *feed != Feed::Nothing => {}
                None => {
                    if overrides.inputs.iter().all(|&(own, _)| own != index) {
                        self.notes.extend(self.near_miss(table, input));
                    }
                    // Iron may come in other forms, so the calculator judges an analysis row by row.
                    if input.role == Role::Required && !has_oxides {
                        lacking.push(input.label.as_str());
                    }
                }
            }
        }
        if !self.problems.is_empty() {
            return;
        }
        let all: Vec<usize> = (0..table.columns().len()).collect();
        let present = format!("The table has {}.", table.name_all(&all, "and"));
        if self.fed(model) == 0 {
            let names: Vec<&str> =
                model.inputs[..model.width()].iter().map(|input| input.name.as_str()).collect();
            self.problems.push(format!(
                "No column is an input of this model, which takes {}. {present}",
                list(&names, "and")
            ));
        } else if !lacking.is_empty() {
            self.problems.push(format!("No column holds {}. {present}", list(&lacking, "or")));
        }
    }

    /// An unused column whose header mentions an input that has no column.
    fn near_miss(&self, table: &Table, input: &Input) -> Option<String> {
        let spelled = Wanted::new(input);
        let wanted = spelled.term?;
        let mentions = |&at: &usize| {
            let column = &table.columns()[at];
            column.numeric
                && column.term != Some(Term::TRACE)
                && spelled.likeness(column).is_none()
                && vocabulary::mentioned(&column.name).is_some_and(|found| found.is_like(wanted))
        };
        let column = self.unused(table).into_iter().find(mentions)?;
        let column = table.name_all(&[column], "");
        Some(format!(
            "{column} may not be the same test as {}, so it is not used unless you choose it.",
            input.label
        ))
    }

    /// How many of the inputs that reach the predictor have a column.
    fn fed(&self, model: &Model) -> usize {
        self.feeds[..model.width()].iter().filter_map(Feed::column).count()
    }

    /// The columns that are only carried through.
    pub fn unused(&self, table: &Table) -> Vec<usize> {
        let used = self.feeds.iter().filter_map(Feed::column).chain(self.measured);
        let used: Vec<usize> =
            used.flat_map(|at| [Some(at), table.columns()[at].unit_column]).flatten().collect();
        (0..table.columns().len()).filter(|at| !used.contains(at)).collect()
    }

    /// Sentences on where each input comes from, what is unused, and the notes.
    pub fn report(&self, table: &Table, model: &Model) -> Vec<String> {
        let source = |label: &str, at: usize, default: &str| {
            let unit = table.understood_unit(at, default);
            let joint = if unit.is_empty() { "" } else { ", " };
            format!("{label}: {}{joint}{unit}.", table.name_all(&[at], ""))
        };
        let mut lines = Vec::new();
        for (input, feed) in model.inputs.iter().zip(&self.feeds) {
            lines.extend(match feed {
                Feed::Nothing => None,
                Feed::Value(value) => Some(format!("{}: {} for every row.", input.label, quoted(value))),
                Feed::Column(at) => Some(source(&input.label, *at, &input.unit)),
            });
        }
        lines.extend(self.measured.map(|at| source("Measured results", at, &model.target.unit)));
        let unused = self.unused(table);
        if !unused.is_empty() {
            lines.push(format!("Not used: {}.", table.name_all(&unused, "and")));
        }
        [lines, self.notes.clone()].concat()
    }
}

fn asks_limestone(input: &Input) -> bool {
    input.choices.iter().any(|choice| vocabulary::is_limestone(&choice.name))
}

/// Under whatever header, a column that calls some samples limestone says what the others are too.
fn rock_column(table: &Table, input: &Input) -> Option<usize> {
    if !asks_limestone(input) {
        return None;
    }
    let names_rocks =
        |&at: &usize| (0..table.height()).any(|row| vocabulary::is_limestone(table.cell(row, at).text));
    (0..table.columns().len()).find(names_rocks)
}

/// For [`Layout::expected`](super::Layout::expected).
pub fn expected_names(model: &Model) -> Vec<String> {
    model.inputs.iter().map(|input| &input.name).chain([&model.target.label]).cloned().collect()
}

/// The first of the `others` that fits the table's columns best, if it fits them better than `current`.
pub fn suggest<'a>(table: &Table, current: &Model, others: &[&'a Model]) -> Option<&'a Model> {
    let merit = |model: &Model| {
        let fits = |input: &Input| {
            let wanted = Wanted::new(input);
            table.columns().iter().any(|column| !column.blank && wanted.likeness(column).is_some())
        };
        let main = &model.inputs[..model.width()];
        let fed = main.iter().filter(|input| fits(input)).count();
        let lacking = main.iter().filter(|input| input.role == Role::Required && !fits(input)).count();
        let has_oxides = model.preprocess.analysis().is_some();
        (fed > 0).then(|| (lacking <= usize::from(has_oxides), fed))
    };
    let is_own = others.iter().all(|model| model.id != current.id);
    if is_own && merit(current).is_some_and(|(is_whole, _)| is_whole) {
        return None;
    }
    let best = others.iter().copied().rev().max_by_key(|model| merit(model))?;
    (best.target != current.target && merit(best) > merit(current)).then_some(best)
}
