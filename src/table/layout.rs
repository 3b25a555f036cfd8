//! Finds the header of a sheet, and which way its samples run.

use super::grid::{Content, Grid};
use super::header::{self, key, split_unit};
use super::vocabulary::{self, Term};

/// A header is looked for among this many filled rows, and judged by this many columns.
const SEARCHED_ROWS: usize = 60;
const SEARCHED_COLUMNS: usize = 200;
/// The names of a transposed table are looked for among this many columns.
const SEARCHED_TRANSPOSED: usize = 12;
/// A header's numbers begin within this many filled rows.
const REACH: usize = 12;

/// The names that a header is likely to hold: the vocabulary's and the caller's.
pub(super) struct Names {
    keys: Vec<String>,
    terms: Vec<Term>,
}

impl Names {
    pub fn new(expected: &[String]) -> Self {
        let names = || expected.iter().map(|name| split_unit(name).0);
        Self {
            keys: names().map(|name| key(&name)).collect(),
            terms: names().filter_map(|name| vocabulary::term(&name)).collect(),
        }
    }

    /// Whether the caller will ask for this column, under whatever name.
    fn is_expected(&self, text: &str) -> bool {
        let name = split_unit(text).0;
        let is_like = |found: Term| self.terms.iter().any(|&own| own.is_like(found));
        self.keys.contains(&key(&name)) || vocabulary::term(&name).is_some_and(is_like)
    }

    /// The same for all spellings of one name.
    pub fn identify(&self, text: &str) -> Option<String> {
        let name = split_unit(Some(text).filter(|text| header::is_short(text))?).0;
        // "C" and "SH-2" are more often samples than carbon and Shore hardness.
        match &header::words(&name)[..] {
            [letter] if letter.len() == 1 => return None,
            [prefix @ .., number] if prefix.concat().len() <= 2 && number.parse::<u32>().is_ok() => {
                return None;
            }
            _ => {}
        }
        let term = vocabulary::term(&name).filter(|&term| term != Term::SAMPLE);
        term.map(|term| term.0.into()).or_else(|| Some(key(&name)).filter(|key| self.keys.contains(key)))
    }

    /// How many different names the texts hold. None if they repeat, as sample names or a list of tests do.
    pub fn count<'a>(&self, texts: impl Iterator<Item = &'a str>) -> usize {
        let mut names: Vec<String> = texts.filter_map(|text| self.identify(text)).collect();
        let all = names.len();
        names.sort_unstable();
        names.dedup();
        if all > 2 * names.len() + 2 { 0 } else { names.len() }
    }
}

/// How much a row looks like a header. The default is that of a row that does not.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fit {
    /// Names over numbers that the caller will ask for.
    pub expected: usize,
    /// Known names in the row.
    pub known: usize,
    /// Words in the row that have numbers below them.
    pub headings: usize,
}

/// The first row that fits best. None if the sheet starts with its numbers.
pub(super) fn find_header(grid: &Grid, names: &Names) -> Option<(usize, Fit)> {
    let rows: Vec<usize> = grid.filled_rows(0).take(SEARCHED_ROWS + REACH).collect();
    let contents = |&row: &usize| grid.row(row).take(SEARCHED_COLUMNS).map(|cell| cell.content()).collect();
    let contents: Vec<Vec<Content>> = rows.iter().map(contents).collect();
    let values = |row: &[Content]| row.iter().filter(|&&content| content == Content::Value).count();
    let mut best: Option<(usize, Fit)> = None;
    let mut data_rows = 0;
    for (index, &row) in rows.iter().enumerate().take(SEARCHED_ROWS) {
        let (own, below) = (&contents[index], &contents[index + 1..rows.len().min(index + 1 + REACH)]);
        let worded = (0..own.len()).filter(|&column| own[column] == Content::Words);
        let is_heading = |&column: &usize| {
            below.iter().any(|row| row.get(column) == Some(&Content::Value))
                && header::unit(grid.cell(row, column).text).is_none()
        };
        let headings: Vec<usize> = worded.clone().filter(is_heading).collect();
        let text = |column: usize| grid.cell(row, column).text;
        // One known name with no numbers under it may be a sample that is called "C" or "LA".
        let known = match names.count(worded.map(text)) {
            0 | 1 => names.count(headings.iter().copied().map(text)),
            several => several,
        };
        let expected = headings.iter().map(|&column| text(column));
        let expected = names.count(expected.filter(|text| header::is_short(text) && names.is_expected(text)));
        let fit = Fit { expected, known, headings: headings.len() };
        let weight = |fit: Fit| 2 * fit.known + fit.headings;
        if weight(fit) > values(own).max(best.map_or(0, |(_, best)| weight(best))) {
            (best, data_rows) = (Some((row, fit)), 0);
        }
        // Once a table is under way, a wider header further down belongs to another table.
        data_rows += usize::from(best.is_some_and(|(_, fit)| fit.known > 1 && values(own) > 1));
        if data_rows > 1 {
            break;
        }
    }
    let is_wordy = |row: &Vec<Content>| values(row) == 0;
    best.or_else(|| Some((*rows.first()?, Fit::default())).filter(|_| contents.iter().all(is_wordy)))
}

/// Whether the samples run across the columns, and how well the header then fits.
pub(super) fn orientation(grid: &Grid, names: &Names) -> (bool, Fit) {
    let fit = |grid: &Grid| find_header(grid, names).map(|(_, fit)| fit).unwrap_or_default();
    // Among many samples, two may happen to be called "LA" and "MS". Trace elements do lengthen a report.
    let is_mostly_tests = |fit: Fit| fit.headings > 1 && (fit.known > 4 || 3 * fit.known >= fit.headings);
    let upright = fit(grid);
    match grid.transposed(SEARCHED_COLUMNS, SEARCHED_TRANSPOSED).as_ref().map(fit) {
        Ok(turned) if turned.known > upright.known.max(1) && is_mostly_tests(turned) => (true, turned),
        _ => (false, upright),
    }
}
