//! The JavaScript binding: conversions only.

mod calculator;
#[cfg(feature = "table")]
pub mod table;
#[cfg(feature = "train")]
pub mod teaching;
#[cfg(all(feature = "train", feature = "table"))]
pub mod training;

pub use calculator::{Calculator, Values};

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

/// Plain objects, as JSON would give, so that a result has one shape everywhere.
pub fn to_js<T: Tsify + Serialize>(value: &T) -> Result<Ts<T>, JsError> {
    let plain = value.serialize(&serde_wasm_bindgen::Serializer::json_compatible())?;
    Ok(Ts::new_unchecked(plain))
}

/// Without this, a panic would reach the console only as "unreachable".
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| web_sys::console::error_1(&format!("Stonegauge: {panic}").into())));
}
