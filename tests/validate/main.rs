//! Validation and training, against values recorded by `tests/reference/record_validate.py`.
#![cfg(all(feature = "train", not(target_arch = "wasm32")))]

mod composition;
mod explain;
mod models;
mod reports;
mod splits;
mod statistics;
mod support;
mod tables;
mod wrappers;
