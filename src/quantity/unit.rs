//! Units, their spellings and the factors between them.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Density,
    Speed,
    Stress,
    Share,
    Length,
    Abrasion,
}

/// Whether people leave the unit off and expect to be understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unstated {
    Never,
    /// A thousandfold from the usual unit, so the size of the number gives it away.
    Evident,
    /// Left off by some, but its numbers overlap with those of other units.
    Doubtful,
}

#[derive(Debug, PartialEq)]
pub struct Unit {
    pub symbol: &'static str,
    pub unstated: Unstated,
    kind: Kind,
    /// In the first unit of its kind.
    size: f64,
    /// Further spellings, as [`fold`] leaves them, with spaces between.
    spellings: &'static str,
}

const fn unit(symbol: &'static str, kind: Kind, size: f64, spellings: &'static str) -> Unit {
    Unit { symbol, unstated: Unstated::Never, kind, size, spellings }
}

/// The Böhme paper's factor from density in g/cm³ to unit weight in kN/m³.
pub const GRAVITY: f64 = 9.81;

static UNITS: [Unit; 24] = [
    unit("g/cm³", Kind::Density, 1.0, "g/cc gr/cm3 gm/cc gm/cm3 gcm-3 g/ml kg/dm3 kg/l"),
    unit("Mg/m³", Kind::Density, 1.0, "mgm-3 t/m3 ton/m3 tonne/m3"),
    Unit { unstated: Unstated::Evident, ..unit("kg/m³", Kind::Density, 1e-3, "kgm-3") },
    unit("lb/ft³", Kind::Density, 0.016_018_463_373_960_14, "pcf lbs/ft3 lb/cuft lbs/cuft"),
    unit("kN/m³", Kind::Density, 1.0 / GRAVITY, "knm-3"),
    unit("km/s", Kind::Speed, 1.0, "km/sec km/sn kms-1 mm/us"),
    Unit { unstated: Unstated::Evident, ..unit("m/s", Kind::Speed, 1e-3, "m/sec m/sn ms-1") },
    unit("ft/s", Kind::Speed, 0.000_304_8, "ft/sec fps"),
    unit("MPa", Kind::Stress, 1.0, "n/mm2 mn/m2"),
    unit("kPa", Kind::Stress, 1e-3, "kn/m2"),
    unit("GPa", Kind::Stress, 1e3, "kn/mm2"),
    Unit { unstated: Unstated::Doubtful, ..unit("kgf/cm²", Kind::Stress, 0.098_066_5, "kg/cm2 kp/cm2") },
    Unit {
        unstated: Unstated::Doubtful,
        ..unit("psi", Kind::Stress, 0.006_894_757_293_168_36, "lb/in2 lbf/in2")
    },
    unit("ksi", Kind::Stress, 6.894_757_293_168_36, ""),
    unit("%", Kind::Share, 1.0, "pct percent"),
    unit("wt %", Kind::Share, 1.0, "%wt wtpct weight% mass% %mass m-% m% gew-% ma-% %m/m %w/w g/100g"),
    unit("g/kg", Kind::Share, 0.1, "‰ mg/g"),
    unit("ppm", Kind::Share, 1e-4, "mg/kg ug/g g/t"),
    unit("mm", Kind::Length, 1.0, ""),
    unit("cm", Kind::Length, 10.0, ""),
    unit("µm", Kind::Length, 1e-3, ""),
    unit("in", Kind::Length, 25.4, "inch"),
    unit("cm³/50 cm²", Kind::Abrasion, 1.0, ""),
    Unit { unstated: Unstated::Evident, ..unit("mm³/5000 mm²", Kind::Abrasion, 1e-3, "") },
];

/// Drops the differences of case, spacing and typography between spellings.
fn fold(text: &str) -> impl Iterator<Item = char> {
    let plain = |letter: char| match letter {
        '²' => Some('2'),
        '³' => Some('3'),
        '¹' => Some('1'),
        '⁻' | '−' => Some('-'),
        'µ' | 'μ' => Some('u'),
        '^' | '.' | '·' | '(' | ')' | '[' | ']' => None,
        _ => (!letter.is_whitespace()).then(|| letter.to_ascii_lowercase()),
    };
    text.chars().filter_map(plain)
}

impl Unit {
    pub fn find(text: &str) -> Option<&'static Self> {
        if text.is_empty() {
            return None;
        }
        UNITS.iter().find(|unit| unit.symbol == text).or_else(|| {
            let folded: String = fold(text).collect();
            let spelled =
                |unit: &Self| unit.spellings.split_terminator(' ').any(|spelling| spelling == folded);
            UNITS.iter().find(|unit| spelled(unit) || fold(unit.symbol).eq(folded.chars()))
        })
    }

    /// Whether it is what a heading without a unit most likely means, such as MPa.
    pub fn is_usual(&self) -> bool {
        self.size == 1.0
    }

    /// Every unit that this one converts to, itself included.
    pub fn relatives(&self) -> impl Iterator<Item = &'static Self> + use<> {
        let kind = self.kind;
        UNITS.iter().filter(move |unit| unit.kind == kind)
    }
}

/// `value`, written in unit `from`, in unit `to`. A unit that is not listed here converts only to itself.
pub fn convert(value: f64, from: &str, to: &str) -> Option<f64> {
    match (Unit::find(from), Unit::find(to)) {
        (Some(from), Some(to)) if from.kind == to.kind => {
            // Dividing by 1,000 turns 2690 into the very number 2.69; multiplying by 0.001 does not.
            Some(if from.size < to.size {
                value / (to.size / from.size)
            } else {
                value * (from.size / to.size)
            })
        }
        _ => fold(from).eq(fold(to)).then_some(value),
    }
}
