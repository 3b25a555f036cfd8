//! The workings of a model, for the worker.

use js_sys::Object;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{Calculator, Values, to_js};
use crate::teach::{self, Lesson, LessonChoices};

/// `values` and `units` are as for an answer.
#[wasm_bindgen]
pub fn lesson(
    calculator: &Calculator,
    values: &Object,
    units: &Object,
    choices: Ts<LessonChoices>,
) -> Result<Ts<Lesson>, JsError> {
    to_js(&teach::lesson(calculator.inner(), &Values::new(values, units).entries(), &choices.to_rust()?))
}
