//! The twelve oxides of a rock analysis, and the PSV paper's balances of them.

use super::composition::Balance;

pub const NAMES: [&str; 12] =
    ["SiO2", "Al2O3", "Fe2O3", "TiO2", "CaO", "MgO", "Na2O", "K2O", "MnO", "P2O5", "CO2", "SO3"];

pub const SIO2: usize = 0;
pub const AL2O3: usize = 1;
pub const FE2O3: usize = 2;
pub const TIO2: usize = 3;
pub const CAO: usize = 4;
pub const MGO: usize = 5;
pub const NA2O: usize = 6;
pub const K2O: usize = 7;
pub const MNO: usize = 8;
pub const P2O5: usize = 9;
pub const CO2: usize = 10;
pub const SO3: usize = 11;

/// No analysis is whole without these.
pub const MAJOR: [usize; 5] = [SIO2, AL2O3, FE2O3, CAO, MGO];

pub const FE2O3_PER_FEO: f64 = 1.1113;
pub const SO3_PER_SULFUR: f64 = 2.4971;
pub const CO2_PER_CARBON: f64 = 3.6641;

/// Assumed for a zero or a non-detect that states no limit, in per cent.
pub const DETECTION_LIMIT: f64 = 0.01;

/// The carbon dioxide that a loss on ignition holds: no more than the lime and magnesia can bind.
pub fn co2_from_loss(loss: f64, lime: f64, magnesia: f64) -> f64 {
    loss.min(0.7848 * lime + 1.0919 * magnesia).max(0.0)
}

/// The seven balances of the PSV paper's Table 2, in its order. They are not an orthonormal basis.
pub fn paper_balances() -> Vec<Balance> {
    let table: [(&str, &str, &[usize], &[usize]); 7] = [
        (
            "carbonate",
            "Carbonate against the rest",
            &[CO2, SO3],
            &[SIO2, AL2O3, FE2O3, TIO2, CAO, MGO, NA2O, K2O],
        ),
        ("silicate", "Silicates against lime and magnesia", &[SIO2, AL2O3, FE2O3, TIO2], &[CAO, MGO]),
        ("quartz", "Silica against alumina and iron", &[SIO2], &[AL2O3, FE2O3, TIO2]),
        ("alkali", "Alkalis against lime and magnesia", &[NA2O, K2O], &[CAO, MGO]),
        ("sodium", "Soda against potash", &[NA2O], &[K2O]),
        ("phosphate", "Phosphate against silicates", &[P2O5], &[SIO2, AL2O3, FE2O3, TIO2]),
        ("mafic", "Dark minerals against light", &[FE2O3, TIO2, MGO, MNO], &[SIO2, AL2O3]),
    ];
    let balance = |(name, label, numerator, denominator): (&str, &str, &[usize], &[usize])| Balance {
        name: name.into(),
        label: label.into(),
        numerator: numerator.into(),
        denominator: denominator.into(),
    };
    table.map(balance).into()
}
