//! The answer as one input varies and the others hold still.

use serde::Serialize;

use super::specimen::{Outcome, Specimen, Sweep, stops};
use crate::quantity::Interval;

const STOPS: u32 = 81;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WhatIfCurve {
    pub input: Sweep,
    /// The input is a part of a whole, so the other parts give way in proportion.
    pub part: bool,
    /// In order. The sample itself is one of them.
    pub points: Vec<WhatIfPoint>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WhatIfPoint {
    pub value: f64,
    /// Absent where the calculator would refuse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outcome: Option<Outcome>,
}

/// One for each input that the sample has.
pub(super) fn curves(specimen: &Specimen) -> Vec<WhatIfCurve> {
    let given = (0..specimen.row.len()).filter(|&index| !specimen.row[index].is_nan());
    given.map(|index| curve(specimen, index)).collect()
}

fn curve(specimen: &Specimen, index: usize) -> WhatIfCurve {
    let (model, own) = (specimen.model, specimen.row[index]);
    let input = &model.inputs[index];
    let usual = || Interval::around(model.background.rows.column(index));
    let over = specimen.reach(index, input.range.unwrap_or_else(usual));
    let parts = model.preprocess.balances().map(|stage| stage.parts()).filter(|&parts| index < parts);
    let point = |value: f64| {
        let mut row = specimen.row.clone();
        let whole = &mut row[..parts.unwrap_or(0)];
        let rest = whole.iter().sum::<f64>() - own;
        whole.iter_mut().for_each(|part| *part *= 1.0 - (value - own) / rest);
        row[index] = value;
        WhatIfPoint { value: specimen.in_field(input, value), outcome: specimen.outcome_at(&row) }
    };
    WhatIfCurve {
        input: specimen.sweep(index, over),
        part: parts.is_some(),
        points: stops(over, STOPS, own).into_iter().map(point).collect(),
    }
}
