//! The calculators that ship with Stonegauge: model files like any other, embedded at build time.

use std::sync::OnceLock;

use super::Calculator;
use crate::model::ModelFile;

struct Builtin {
    id: &'static str,
    /// A main calculator has a short name, for its tab.
    tab: Option<&'static str>,
    text: &'static str,
}

macro_rules! embed {
    ($id:literal, $tab:expr) => {
        Builtin { id: $id, tab: $tab, text: include_str!(concat!("../../models/", $id, ".json")) }
    };
}

const FILES: &[Builtin] = &[
    embed!("bohme", Some("Abrasion")),
    embed!("psv", Some("Polishing")),
    embed!("soundness", Some("Soundness")),
    embed!("bohme-m1", None),
    embed!("bohme-m5", None),
    embed!("bohme-m10", None),
    embed!("bohme-m11", None),
];

pub fn ids() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|file| file.id)
}

/// The short name of a main calculator.
pub fn tab(id: &str) -> Option<&'static str> {
    FILES.iter().find(|file| file.id == id)?.tab
}

/// Each file is read on first use.
pub fn find(id: &str) -> Option<&'static Calculator> {
    static READ: [OnceLock<Calculator>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
    let index = ids().position(|own| own.eq_ignore_ascii_case(id))?;
    let read =
        || Calculator::new(ModelFile::parse(FILES[index].text).expect("the built-in files are tested"));
    Some(READ[index].get_or_init(read))
}

pub fn all() -> impl Iterator<Item = &'static Calculator> {
    ids().filter_map(find)
}
