//! CatBoost, gradient boosting, MARS and TreeSHAP, against values recorded by `tests/reference/record_trees.py`.
#![cfg(all(feature = "train", not(target_arch = "wasm32")))]

mod forests;
mod learners;
mod mars;
mod references;
mod support;
