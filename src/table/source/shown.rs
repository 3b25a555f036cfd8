//! The number formats of workbooks.

use crate::quantity::Written;
use crate::quantity::unit::Unit;

/// What a number format adds to the meaning of the number that a cell stores.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Shown {
    #[default]
    Plain,
    /// 0.005 is shown as 0.5 %.
    Percent,
    /// As in `0.0 "psi"`.
    WithUnit(&'static str),
    /// 7 is shown as 007.
    Padded(usize),
}

impl Shown {
    pub fn of(code: &str) -> Self {
        let (mut symbols, mut literal, mut in_quotes) = (String::new(), String::new(), false);
        let mut letters = code.chars();
        while let Some(letter) = letters.next() {
            match letter {
                '"' => in_quotes = !in_quotes,
                _ if in_quotes => literal.push(letter),
                '\\' => literal.extend(letters.next()),
                '_' | '*' => drop(letters.next()),
                ';' => break,
                _ => symbols.push(letter),
            }
        }
        match Unit::find(literal.trim()) {
            _ if symbols.contains('%') => Self::Percent,
            Some(unit) => Self::WithUnit(unit.symbol),
            None if (2..=15).contains(&code.len()) && code.bytes().all(|byte| byte == b'0') => {
                Self::Padded(code.len())
            }
            None => Self::Plain,
        }
    }

    /// From how a number looks, where a file keeps that and its format is far to seek.
    pub fn like(shown: &str) -> Self {
        match Written::parse(shown) {
            _ if shown.starts_with('0') && shown.bytes().all(|byte| byte.is_ascii_digit()) => {
                Self::of(&"0".repeat(shown.len()))
            }
            Ok(Written::Number(number)) => {
                Unit::find(&number.unit).map_or(Self::Plain, |unit| Self::WithUnit(unit.symbol))
            }
            _ => Self::Plain,
        }
    }

    pub fn text(self, value: f64) -> String {
        // A spreadsheet shows 15 digits, which hides what binary arithmetic leaves behind.
        let tidy = |value: f64| match format!("{value:.14e}").parse().unwrap_or(value) {
            tidy if tidy == 0.0 || (1e-9..1e21).contains(&f64::abs(tidy)) => format!("{tidy}"),
            tidy => format!("{tidy:e}"),
        };
        match self {
            Self::Plain => tidy(value),
            Self::Percent => format!("{}%", tidy(100.0 * value)),
            Self::WithUnit(unit) => format!("{} {unit}", tidy(value)),
            Self::Padded(digits) => format!("{:0>digits$}", tidy(value)),
        }
    }
}
