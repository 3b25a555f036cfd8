//! The workings of a model for one sample, as figures to teach with.
//!
//! Every figure comes from the predictors' own forward passes, and none exists for a sample that the
//! calculator refuses.

pub mod attention;
pub mod balances;
pub mod equation;
pub mod map;
pub mod network;
mod specimen;
pub mod waterfall;
pub mod what_if;

use serde::{Deserialize, Serialize};

use crate::calculator::{Calculator, Entry};
use crate::model::{Example, Model};
use crate::quantity::format::significant;
use specimen::Specimen;

pub use specimen::{Outcome, Sweep};

/// With more inputs or neurons than this, a drawing teaches nothing.
const MAX_DRAWN: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Chapter {
    Network,
    Map,
    Balances,
    Dilution,
    Attention,
    WhatIf,
    Waterfall,
}

/// What the reader chose. A choice that does not apply falls back on the first that does.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct LessonChoices {
    pub chapter: Option<Chapter>,
    pub network: String,
    /// The names of the map's two inputs.
    pub across: String,
    pub up: String,
    /// Shapley values of a composition's parts, in place of its balances.
    pub by_part: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Lesson {
    /// Those that the model has, in teaching order.
    pub chapters: Vec<Chapter>,
    pub chapter: Chapter,
    /// Absent if the sample is refused, or feeds no network in a chapter about one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figure: Option<LessonFigure>,
    /// Samples to start from.
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "data", rename_all = "camelCase")]
pub enum LessonFigure {
    Network(network::NetworkFigure),
    Map(map::MapFigure),
    Balances(balances::BalancesFigure),
    Dilution(Vec<balances::Dilution>),
    Attention(attention::AttentionFigure),
    WhatIf(Vec<what_if::WhatIfCurve>),
    Waterfall(waterfall::WaterfallFigure),
}

fn chapters(model: &Model) -> Vec<Chapter> {
    let stage = model.preprocess.balances();
    let offered = [
        (Chapter::Balances, stage.is_some()),
        (Chapter::Dilution, stage.is_some_and(|stage| stage.oxides)),
        (Chapter::Network, !network::drawable(model).is_empty()),
        (Chapter::Map, map::applies(model)),
        (Chapter::Attention, attention::drawable(model).is_some()),
        (Chapter::WhatIf, true),
        (Chapter::Waterfall, true),
    ];
    offered.into_iter().filter_map(|(chapter, applies)| applies.then_some(chapter)).collect()
}

pub fn lesson(calculator: &Calculator, entries: &[Entry], choices: &LessonChoices) -> Lesson {
    let chapters = chapters(calculator.model());
    let chapter = choices.chapter.filter(|chosen| chapters.contains(chosen)).unwrap_or(chapters[0]);
    let figure = Specimen::read(calculator, entries).and_then(|specimen| match chapter {
        Chapter::Network => network::figure(&specimen, &choices.network).map(LessonFigure::Network),
        Chapter::Map => map::figure(&specimen, choices).map(LessonFigure::Map),
        Chapter::Balances => balances::figure(&specimen).map(LessonFigure::Balances),
        Chapter::Dilution => balances::dilutions(&specimen).map(LessonFigure::Dilution),
        Chapter::Attention => attention::figure(&specimen).map(LessonFigure::Attention),
        Chapter::WhatIf => Some(LessonFigure::WhatIf(what_if::curves(&specimen))),
        Chapter::Waterfall => waterfall::figure(&specimen, choices.by_part).map(LessonFigure::Waterfall),
    });
    Lesson { chapters, chapter, figure, examples: examples(calculator) }
}

/// A user's model has no examples of its own, so one is taken from the middle of its background.
fn examples(calculator: &Calculator) -> Vec<Example> {
    let model = calculator.model();
    if !model.examples.is_empty() {
        return model.examples.clone();
    }
    let example = |row: &[f64]| {
        let numbers =
            model.inputs.iter().zip(row).map(|(input, &value)| (input.name.clone(), significant(value, 4)));
        let words = model.inputs.iter().filter_map(|input| {
            Some((input.name.clone(), input.choices.iter().find(|choice| choice.covered)?.name.clone()))
        });
        let source = format!("From the model's summary of {}", model.background.name);
        Example {
            name: "A sample like the model's data".into(),
            source,
            values: numbers.chain(words).collect(),
        }
    };
    let answered = |example: &Example| {
        let entries: Vec<Entry> = example.values.iter().map(|(name, text)| Entry::text(name, text)).collect();
        Specimen::read(calculator, &entries).is_some()
    };
    let rows = &model.background.rows;
    let from_middle = rows.rows().cycle().skip(rows.height() / 2).take(rows.height());
    from_middle.map(example).find(answered).into_iter().collect()
}
