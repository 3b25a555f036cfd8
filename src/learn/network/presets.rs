use super::TanhNetwork;

/// One of the Böhme paper's architectures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Preset {
    pub name: &'static str,
    /// Named as the inputs of the `bohme` calculator.
    pub inputs: &'static [&'static str],
    pub hidden: usize,
}

/// The paper's Table 5.
///
/// DEPARTURE: its Table 3 gives M7 absorption in place of density. The two cannot both hold.
pub const PRESETS: [Preset; 13] = [
    Preset { name: "M1", inputs: &["density", "absorption", "shore"], hidden: 6 },
    Preset { name: "M2", inputs: &["density", "absorption", "vp"], hidden: 10 },
    Preset { name: "M3", inputs: &["density", "absorption", "ucs"], hidden: 9 },
    Preset { name: "M4", inputs: &["density", "absorption"], hidden: 14 },
    Preset { name: "M5", inputs: &["density", "absorption", "shore", "ucs"], hidden: 6 },
    Preset { name: "M6", inputs: &["density", "absorption", "shore", "vp"], hidden: 4 },
    Preset { name: "M7", inputs: &["density", "vp"], hidden: 8 },
    Preset { name: "M8", inputs: &["density", "ucs"], hidden: 10 },
    Preset { name: "M9", inputs: &["shore", "vp", "ucs"], hidden: 4 },
    Preset { name: "M10", inputs: &["density", "vp", "ucs"], hidden: 10 },
    Preset { name: "M11", inputs: &["absorption", "shore", "ucs"], hidden: 6 },
    Preset { name: "M12", inputs: &["absorption", "shore"], hidden: 10 },
    Preset { name: "M13", inputs: &["absorption", "ucs"], hidden: 12 },
];

impl Preset {
    pub fn learner(self) -> TanhNetwork {
        TanhNetwork { hidden: self.hidden, ..TanhNetwork::default() }
    }
}
