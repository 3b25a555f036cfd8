//! Settles whether the mark in `1,020` is decimal or separates thousands, from the cells around it.

use super::grid::{Cell, is_measure};
use crate::quantity::DecimalMark::{self, Comma, Point};
use crate::quantity::{Interval, Written};

/// A reading this many times beyond the column's other numbers is out of place. Its square is near 1,000.
const OUT_OF_PLACE: f64 = 30.0;
const NOTHING: Interval = Interval::new(f64::INFINITY, f64::NEG_INFINITY);

/// What one pass over a column shows.
pub(super) struct Survey {
    pub values: usize,
    pub words: usize,
    /// For a point and for a comma: how many cells can only have it as their decimal mark.
    sure: [usize; 2],
    /// For a point and for a comma: how many cells have it, and could be read either way.
    doubtful: [usize; 2],
    /// The sizes of the numbers that are not in doubt.
    plain: Interval,
    /// For a point and for a comma: the sizes of those in doubt, were that the decimal mark.
    readings: [Interval; 2],
}

fn widen(interval: &mut Interval, value: f64) {
    if value != 0.0 {
        *interval = Interval::new(interval.min.min(value.abs()), interval.max.max(value.abs()));
    }
}

/// The one mark for which `holds` does.
fn only(holds: impl Fn(DecimalMark) -> bool) -> Option<DecimalMark> {
    (holds(Point) != holds(Comma)).then(|| if holds(Point) { Point } else { Comma })
}

impl Survey {
    pub fn of<'a>(cells: impl Iterator<Item = Cell<'a>>) -> Self {
        let mut survey = Self {
            values: 0,
            words: 0,
            sure: [0; 2],
            doubtful: [0; 2],
            plain: NOTHING,
            readings: [NOTHING; 2],
        };
        for cell in cells.filter(|cell| !cell.is_empty()) {
            let number = match cell.written() {
                Ok(Written::Number(number) | Written::Below(Some(number))) if is_measure(&number) => number,
                Ok(Written::NotMeasured | Written::Below(None)) => continue,
                _ => {
                    survey.words += 1;
                    continue;
                }
            };
            survey.values += 1;
            let counts = if number.as_thousands.is_some() {
                for mark in [Point, Comma] {
                    widen(&mut survey.readings[mark as usize], number.settled(mark));
                }
                &mut survey.doubtful
            } else {
                widen(&mut survey.plain, number.value);
                &mut survey.sure
            };
            if let Some(mark) = number.mark {
                counts[mark as usize] += 1;
            }
        }
        survey
    }

    pub fn is_numeric(&self) -> bool {
        self.values > self.words
    }

    fn in_place(&self, mark: DecimalMark) -> bool {
        let readings = self.readings[mark as usize];
        readings.min >= self.plain.min / OUT_OF_PLACE && readings.max <= self.plain.max * OUT_OF_PLACE
    }

    /// The column's decimal mark, given the file's. None leaves each cell in doubt to be judged alone.
    pub fn mark(&self, file: Option<DecimalMark>) -> Option<DecimalMark> {
        let by_size = only(|mark| self.in_place(mark));
        if self.sure == [0; 2] {
            return match (by_size, file.filter(|_| self.values > 1)) {
                (Some(by_size), Some(file)) if by_size != file => None,
                (by_size, file) => by_size.or(file),
            };
        }
        // One cell typed with the other mark must not multiply its neighbours by a thousand.
        let contradicted =
            |mark| by_size.is_some_and(|other| other != mark && self.doubtful[other as usize] > 0);
        // Nor may it cast doubt on them, where they are decimals of the same size as the rest.
        let all_decimals = |&mark: &DecimalMark| {
            self.sure[mark as usize] > 0
                && self.doubtful[mark as usize] == self.doubtful.iter().sum::<usize>()
        };
        let agreed = only(|mark| self.sure[mark as usize] > 0).filter(|&mark| !contradicted(mark));
        agreed.or(by_size.filter(all_decimals))
    }
}

/// The decimal mark on which all the numeric columns agree.
pub(super) fn of_file(surveys: &[Survey], separator: Option<char>) -> Option<DecimalMark> {
    let numeric = || surveys.iter().filter(|survey| survey.is_numeric());
    let sure = |mark: DecimalMark| numeric().any(|survey| survey.sure[mark as usize] > 0);
    // Where commas separate the cells, nobody puts points between thousands row after row.
    let points: usize = numeric().map(|survey| survey.doubtful[Point as usize]).sum();
    only(sure).or((separator == Some(',') && points > 2 && !sure(Comma)).then_some(Point))
}
