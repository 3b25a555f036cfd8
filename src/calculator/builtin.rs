//! The calculators that ship with Stonegauge: model files like any other, embedded at build time.

use std::sync::OnceLock;

use super::Calculator;
use crate::model::ModelFile;

macro_rules! embed {
    ($($id:literal),+) => { [$(($id, include_str!(concat!("../../models/", $id, ".json")))),+] };
}

const FILES: [(&str, &str); 7] =
    embed!("bohme", "psv", "soundness", "bohme-m1", "bohme-m5", "bohme-m10", "bohme-m11");

pub fn ids() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|&(id, _)| id)
}

/// Each file is read on first use.
pub fn find(id: &str) -> Option<&'static Calculator> {
    static READ: [OnceLock<Calculator>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let index = ids().position(|own| own.eq_ignore_ascii_case(id))?;
    let read = || Calculator::new(ModelFile::parse(FILES[index].1).expect("the built-in files are tested"));
    Some(READ[index].get_or_init(read))
}

pub fn all() -> impl Iterator<Item = &'static Calculator> {
    ids().filter_map(find)
}
