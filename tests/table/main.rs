//! Laboratory files: reading them, matching their columns to a model, and writing results.
#![cfg(all(feature = "table", not(target_arch = "wasm32")))]

mod columns;
mod export;
mod layouts;
mod limits;
mod made;
mod properties;
mod support;
mod values;
mod workbooks;
