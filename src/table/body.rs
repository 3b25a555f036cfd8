//! Tells the samples under a header from the rows that are not samples.

use super::grid::{Cell, Content, Grid};
use super::head::Head;
use super::header::{is_short, key, words};
use super::layout::Names;
use super::vocabulary::among;

/// Why a row is not a sample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aside {
    AboveHeader,
    Empty,
    Rule,
    Summary,
    Footnote,
    Units,
    RepeatedHeader,
    OtherTable,
}

impl Aside {
    pub fn reason(self) -> &'static str {
        match self {
            Self::AboveHeader => "before the header",
            Self::Empty => "empty",
            Self::Rule => "a ruled line",
            Self::Summary => "a summary, not a sample",
            Self::Footnote => "a note",
            Self::Units => "units, which join the header",
            Self::RepeatedHeader => "the header again",
            Self::OtherTable => "another table, with a header of its own",
        }
    }
}

/// Words that no one names a sample by.
const SUMMARIES: &str = "mean average avg median total totals subtotal sum minimum maximum stdev stddev \
    deviation variance mittelwert durchschnitt summe gesamt standardabweichung moyenne mediane somme ecart srednia \
    mediana suma razem odchylenie media promedio desviacion minimo maximo ortalama toplam sapma lod lld loq mdl \
    detection nachweisgrenze method methode";
/// Words that could name a sample, and so mark a summary only beside another summary.
const BRIEF_SUMMARIES: &str = "min max maks sd std dev cv cov rsd n count range anzahl";
const BESIDE_SUMMARIES: &str = "standard standart standardowe estandar tipica type value values of all grand \
    overall arithmetic samples limit limits lower";
const NOTE_OPENERS: &str = "note notes nb source remark remarks anmerkung hinweis quelle remarque uwaga uwagi nota \
    notas fuente not kaynak page seite strona pagina sayfa";

/// `Some(true)` for a label that is surely a summary's, and `Some(false)` for one that may be.
fn summary_label(text: &str) -> Option<bool> {
    let label = text
        .split(['(', ':'])
        .next()
        .filter(|label| is_short(label) && label.starts_with(char::is_alphabetic))?;
    let words = words(label);
    let has = |list: &str| words.iter().any(|word| among(list, word));
    let fits = |word: &String| {
        [SUMMARIES, BRIEF_SUMMARIES, BESIDE_SUMMARIES].iter().any(|list| among(list, word))
            || (words.iter().any(|word| word == "of") && word.parse::<u32>().is_ok())
    };
    (words.iter().all(fits) && (has(SUMMARIES) || has(BRIEF_SUMMARIES)))
        .then(|| has(SUMMARIES) || words.len() > 1)
}

fn reads_as_note(text: &str) -> bool {
    let words = words(text);
    text.starts_with(['*', '†', '(', '¹', '²'])
        || text.ends_with('.')
        || text.contains([':', '='])
        || words.len() > 5
        || words.first().is_some_and(|word| among(NOTE_OPENERS, word))
}

/// What can be told of a row from its own cells.
#[derive(Clone, Copy, PartialEq)]
enum Look {
    Sample,
    /// It has no number and no mark for a gap.
    Wordy,
    /// Its first words are a summary's, but could be a sample's.
    PerhapsSummary,
    Aside(Aside),
}

fn look(grid: &Grid, row: usize, head: &Head, names: &Names) -> Look {
    let cells = grid.filled(row).map(|(_, cell)| cell);
    let Some(first) = cells.clone().next() else { return Look::Aside(Aside::Empty) };
    let is_ruled = |cell: Cell| cell.text.chars().all(|letter| "-=_+|:`─═ ".contains(letter));
    if cells.clone().all(is_ruled) && cells.clone().any(|cell| cell.text.len() > 2) {
        return Look::Aside(Aside::Rule);
    }
    // Such as "Temperature:" with its value, or "Page" with its number.
    let is_caption = || {
        let is_label = first.text.ends_with(':') || among(NOTE_OPENERS, &key(first.text));
        is_label && cells.clone().count() < head.texts.len().min(3)
    };
    match summary_label(first.text) {
        _ if head.late_units == Some(row) => return Look::Aside(Aside::Units),
        Some(true) => return Look::Aside(Aside::Summary),
        Some(false) => return Look::PerhapsSummary,
        None if is_caption() => return Look::Wordy,
        None if cells.clone().any(|cell| cell.content() == Content::Value) => return Look::Sample,
        None => {}
    }
    let repeats = |header: usize| grid.row(header).eq(grid.row(row));
    let is_heading = |cell: &Cell| head.texts.iter().take(100).any(|text| text == cell.text);
    // The numbers of another table begin in the next row, or after its units.
    let is_over_value = |column: usize| {
        grid.filled_rows(row + 1).take(2).any(|next| grid.cell(next, column).content() == Content::Value)
    };
    let headings: Vec<Cell> =
        grid.filled(row).filter(|&(column, _)| is_over_value(column)).map(|(_, cell)| cell).collect();
    if head.rows.clone().any(repeats) {
        Look::Aside(Aside::RepeatedHeader)
    } else if cells.clone().any(|cell| cell.content() == Content::Gap) {
        Look::Sample
    } else if first.text.starts_with("# ") {
        Look::Aside(Aside::Footnote)
    } else if names.count(headings.iter().map(|cell| cell.text)) > 1
        || headings.iter().filter(|cell| is_heading(cell)).count() > 1
    {
        Look::Aside(Aside::OtherTable)
    } else {
        Look::Wordy
    }
}

/// For each row of the grid, why it is no sample. `None` for the samples and the header's own rows.
pub(super) fn sort_rows(grid: &Grid, head: &Head, names: &Names) -> Vec<Option<Aside>> {
    let first = head.rows.end;
    let mut looks: Vec<Look> = Vec::new();
    for row in first..grid.height() {
        let other_table = Look::Aside(Aside::OtherTable);
        looks.push(if looks.last() == Some(&other_table) {
            other_table
        } else {
            look(grid, row, head, names)
        });
    }
    mark_late_label(grid, first, &mut looks);
    let is_summary = |look: &Look| matches!(look, Look::PerhapsSummary | Look::Aside(Aside::Summary));
    for run in looks.chunk_by_mut(|a, b| is_summary(a) && is_summary(b)).filter(|run| is_summary(&run[0])) {
        if run.contains(&Look::Aside(Aside::Summary)) {
            run.fill(Look::Aside(Aside::Summary));
        }
    }

    // After the last sample, words are a footnote if they stand apart or read like one, and "Min" is a summary.
    let tail = looks.iter().rposition(|&look| look == Look::Sample).map_or(looks.len(), |last| last + 1);
    let mut apart = looks[tail..].iter().filter(|&look| is_summary(look)).count() > 1;
    for (index, look) in looks.iter_mut().enumerate().skip(tail) {
        let is_note = || grid.filled(first + index).next().is_some_and(|(_, cell)| reads_as_note(cell.text));
        let fills_table = head.texts.len() > 1 && grid.filled(first + index).count() == head.texts.len();
        match *look {
            Look::Wordy if (apart && !fills_table) || is_note() => *look = Look::Aside(Aside::Footnote),
            Look::PerhapsSummary if apart => *look = Look::Aside(Aside::Summary),
            _ => {}
        }
        apart |= matches!(look, Look::Aside(_));
    }

    let above = (0..first).map(|row| match grid.filled(row).next() {
        _ if head.rows.contains(&row) => None,
        Some(_) => Some(Aside::AboveHeader),
        None => Some(Aside::Empty),
    });
    above
        .chain(looks.into_iter().map(|look| if let Look::Aside(why) = look { Some(why) } else { None }))
        .collect()
}

/// Where the sample names are not in the first column, neither is the label of a closing summary.
fn mark_late_label(grid: &Grid, first: usize, looks: &mut [Look]) {
    const MAX_SUMMARIES: usize = 10;
    let samples: Vec<usize> = (0..looks.len()).filter(|&index| looks[index] == Look::Sample).collect();
    for (rank, &index) in samples.iter().enumerate().rev().take(MAX_SUMMARIES) {
        let mut cells = grid.filled(first + index);
        let Some((column, label)) = cells.find(|(_, cell)| cell.content() == Content::Words) else { return };
        let is_ordinary = || samples[..rank].iter().any(|&above| grid.cell(first + above, column) == label);
        looks[index] = match summary_label(label.text) {
            Some(true) if rank > 1 && !is_ordinary() => Look::Aside(Aside::Summary),
            Some(false) => Look::PerhapsSummary,
            _ => return,
        };
    }
}
