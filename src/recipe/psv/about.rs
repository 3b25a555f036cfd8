//! The form, the examples and the model card of the PSV calculator.

use crate::model::{Card, Example, Input, Limits, QuickPick, Role};
use crate::quantity::{Interval, oxide};
use crate::recipe::{example, tested};

const UNIT: &str = "wt %";

/// The twelve oxides, then the other forms in which laboratories report them.
pub fn inputs(range: &dyn Fn(usize) -> Interval) -> Vec<Input> {
    let oxides = oxide::NAMES.into_iter().enumerate().map(|(index, name)| {
        let role = if oxide::MAJOR.contains(&index) { Role::Required } else { Role::Optional };
        let test =
            if index == oxide::FE2O3 { "Total iron as Fe2O3, or ferric iron if FeO is given" } else { "" };
        Input { range: Some(range(index)), ..tested(name, name, UNIT, test, [0.0, 102.0], role) }
    });
    let beside = [
        tested("LOI", "LOI", UNIT, "Loss on ignition", [-10.0, 60.0], Role::Aside),
        tested("FeO", "FeO", UNIT, "Ferrous iron, added to Fe2O3", [0.0, 100.0], Role::Aside),
    ];
    let other_forms = [
        ("Fe2O3T", "Total iron as Fe2O3", "Replaces Fe2O3 and FeO"),
        ("FeOT", "Total iron as FeO", "Replaces Fe2O3 and FeO"),
        ("S", "Sulfur", "Used if SO3 is not given"),
        ("C", "Carbon", "Used if CO2 is not given"),
    ]
    .map(|(name, label, test)| Input {
        group: "Other forms of iron, sulfur and carbon".into(),
        ..tested(name, label, UNIT, test, [0.0, 102.0], Role::Aside)
    });
    oxides.chain(beside).chain(other_forms).collect()
}

pub fn cautions() -> Vec<(String, String)> {
    let message = "The PSV of each rock family is a model-labelled estimate, not a measurement. Chemistry cannot \
                   see texture, which often decides.";
    vec![("simulated".into(), message.into())]
}

pub fn limits() -> Limits {
    let pick = |value: f64| QuickPick {
        value,
        source: "EN 13043 category".into(),
        status: "Not checked against the standard's text.".into(),
    };
    Limits { picks: [44.0, 50.0, 56.0, 62.0, 68.0].map(pick).into(), ceiling: None }
}

pub fn examples() -> Vec<Example> {
    const XRF: [&str; 11] =
        ["SiO2", "Al2O3", "Fe2O3", "TiO2", "CaO", "MgO", "Na2O", "K2O", "MnO", "P2O5", "LOI"];
    const NOT_GIVEN: f64 = f64::NAN;
    let rock = |name: &str, source: &str, amounts: [f64; 11]| {
        let given: Vec<_> = XRF.into_iter().zip(amounts).filter(|(_, amount)| !amount.is_nan()).collect();
        example(name, source, &given)
    };
    vec![
        rock(
            "Diabase",
            "USGS reference rock W-2",
            [52.68, 15.45, 10.83, 1.06, 10.86, 6.37, 2.2, 0.63, 0.17, 0.14, NOT_GIVEN],
        ),
        rock(
            "Andesite",
            "Median of a GeoPT proficiency round",
            [60.5, 17.5, 6.1, 0.85, 6.0, 3.2, 4.2, 1.2, 0.1, 0.17, 0.0],
        ),
        rock(
            "Granite",
            "Median of a GeoPT proficiency round",
            [69.1, 15.0, 2.7, 0.43, 1.8, 0.69, 3.8, 4.6, 0.04, 0.13, 0.4],
        ),
        rock(
            "Lithic sandstone",
            "Pettijohn's mean lithic arenite",
            [66.1, 8.1, 5.4, 0.3, 6.2, 2.4, 0.9, 1.3, 0.1, 0.1, 9.3],
        ),
        rock(
            "Quartzite",
            "Pettijohn's mean orthoquartzite",
            [95.4, 1.1, 0.6, 0.2, 1.6, 0.1, 0.1, 0.2, NOT_GIVEN, NOT_GIVEN, 1.4],
        ),
        rock(
            "Dolomitic limestone",
            "Clarke's mean limestone",
            [5.19, 0.81, 0.54, 0.06, 42.61, 7.9, 0.05, 0.33, 0.05, 0.04, 42.35],
        ),
        rock(
            "Pure limestone",
            "Made up: calcite with 1 % of silicate",
            [0.7, 0.15, 0.06, 0.01, 55.2, 0.3, 0.02, 0.03, 0.01, 0.01, 43.5],
        ),
        rock(
            "Calcined bauxite",
            "Made up, within the usual specification",
            [6.5, 87.0, 1.8, 3.8, 0.3, 0.2, 0.05, 0.15, 0.02, 0.1, 0.1],
        ),
    ]
}

pub fn card() -> Card {
    Card {
        summary: "Twelve oxides are closed to 100 and turned into seven log-ratio balances, from which boosted trees \
                  (CatBoost) give the centre. The range is that of simulated rocks with a like analysis."
            .into(),
        source: "The balances and the method follow “Predictive Modeling of Aggregate Polished Stone Value from \
                 Mineralogical and Chemical Composition”. That paper publishes neither samples nor weights: this is \
                 not its model."
            .into(),
        data: "20,000 simulated rocks of nine families and their blends with carbonate, spread around published mean \
               compositions. Each family's PSV span is a model-labelled estimate, not a measurement."
            .into(),
        error: "Unknown: it has never been compared with a measured PSV. A granite and a greywacke can share one \
                chemistry and differ by more than 10. The test itself scatters by about 1.8 between laboratories."
            .into(),
        not_for: "Accepting or rejecting an aggregate, or telling two rocks of one family apart. Slag and ultramafic \
                  rock are outside the model."
            .into(),
    }
}
