use crate::model::{Evidence, Model};

/// What a table of results calls its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Headings {
    pub estimate: &'static str,
    pub range: &'static str,
    /// Where a single number would look too sure.
    pub range_first: bool,
}

impl Headings {
    pub fn of(model: &Model) -> Self {
        let is_illustrative = model.evidence == Evidence::Illustrative;
        let range_first = is_illustrative || model.beside.doubt.is_some();
        Self {
            estimate: if range_first { "centre" } else { "estimate" },
            range: if is_illustrative { "typical range" } else { "90 % range" },
            range_first,
        }
    }

    /// The two in the order of their columns.
    pub fn order<T>(self, estimate: T, range: T) -> [T; 2] {
        if self.range_first { [range, estimate] } else { [estimate, range] }
    }
}
