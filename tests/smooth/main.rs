//! The learners that fit smooth functions, against values recorded by the scripts in `tests/reference`.
#![cfg(all(feature = "train", not(target_arch = "wasm32")))]

mod contract;
mod gp;
mod least_squares;
mod network;
mod support;
mod svr;
mod transformer;
