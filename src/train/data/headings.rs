//! What a column's heading says that it is, when that is not a test.

use std::ops::Range;

use super::{Column, Columns, Heading};

/// Headings that name a source, the widest kind first.
const SOURCE_WORDS: [&str; 9] =
    ["quarry", "pit", "mine", "project", "site", "borehole", "drillhole", "hole", "source"];
/// Words that make a heading a name or a count, and not a measurement.
const NAMING_WORDS: [&str; 10] =
    ["id", "no", "nr", "num", "number", "name", "code", "index", "row", "sample"];
/// Words that say whose depth or date it is.
const OWNER_WORDS: [&str; 5] = ["specimen", "core", "test", "sampling", "measured"];
const CIRCUMSTANCE_WORDS: [&str; 9] =
    ["depth", "elevation", "chainage", "easting", "northing", "latitude", "longitude", "date", "year"];

impl Heading {
    /// The name's words, in lower case: `Hole_ID` and `HoleId` both give `hole` and `id`.
    pub(crate) fn words(&self) -> Vec<String> {
        let mut spaced = String::new();
        for letter in self.name.chars() {
            if letter.is_uppercase() && spaced.ends_with(char::is_lowercase) {
                spaced.push(' ');
            }
            spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        }
        spaced.split_whitespace().map(str::to_lowercase).collect()
    }

    /// If it names a source: lower for a wider kind, as a quarry is wider than a borehole.
    pub(super) fn source_kind(&self) -> Option<usize> {
        let words = self.words();
        let mut rest = words.iter().filter(|word| !NAMING_WORDS.contains(&word.as_str()));
        let word = rest.next().filter(|_| rest.next().is_none())?;
        SOURCE_WORDS.iter().position(|own| own == word)
    }

    /// Such as `Sample no` or `Rock code`.
    pub(super) fn is_naming(&self) -> bool {
        let words = self.words();
        self.source_kind().is_some()
            || words.iter().all(|word| NAMING_WORDS.contains(&word.as_str()))
            || words.last().is_some_and(|word| ["id", "code"].contains(&word.as_str()))
    }

    /// Where or when a sample was taken is no test of it, and lets a learner tell the sources apart.
    pub(super) fn is_circumstance(&self) -> bool {
        let words = self.words();
        let is_owner =
            |word: &&str| NAMING_WORDS.iter().chain(&SOURCE_WORDS).chain(&OWNER_WORDS).any(|own| own == word);
        match words.iter().map(String::as_str).skip_while(is_owner).collect::<Vec<_>>()[..] {
            ["top" | "base" | "bottom"] | ["top" | "base" | "bottom", "m" | "ft" | "depth", ..] => true,
            // The depth of a cut is a test.
            [subject, "of", owner, ..] => CIRCUMSTANCE_WORDS.contains(&subject) && is_owner(&owner),
            [subject, ..] => CIRCUMSTANCE_WORDS.contains(&subject),
            [] => false,
        }
    }
}

impl Columns {
    /// The columns that an export of Stonegauge's added to the table. They hold estimates, not measurements.
    pub(crate) fn exported(&self) -> Range<usize> {
        let is_called = |name: &'static str| {
            move |column: &Column| column.name().trim_start_matches("stonegauge ") == name
        };
        let first = self.columns.iter().position(is_called("answer"));
        let last = self.columns.iter().rposition(is_called("model version"));
        first.zip(last).map_or(0..0, |(first, last)| first..last + 1)
    }
}
