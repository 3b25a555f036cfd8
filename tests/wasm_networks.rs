//! Runs natively and in the browser.

use stonegauge::calculator::{Entry, Options, builtin};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

#[cfg(target_arch = "wasm32")]
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_browser);

/// Made-up stones, with M1, M5, M10 and M11 evaluated as printed by a separate implementation.
const STONES: [([f64; 5], [f64; 4]); 8] = [
    ([2.7, 0.15, 45.0, 5.5, 75.0], [18.696183526, 21.149309619, 11.647918284, 21.674624910]),
    ([2.65, 0.6, 55.0, 5.9, 110.0], [10.804848954, 12.994559235, 12.768201899, 15.311840063]),
    ([2.42, 1.8, 38.0, 4.9, 55.0], [18.010511079, 45.829913457, 24.330329653, 39.231595104]),
    ([2.65, 0.3, 90.0, 4.8, 160.0], [3.455729798, 3.855261576, 7.880218368, 5.834757642]),
    ([2.3, 3.5, 55.0, 3.9, 70.0], [13.822309932, 66.821200009, 8.653860305, 26.125436803]),
    ([2.8, 1.0, 70.0, 5.5, 160.0], [8.488233800, 3.907534326, 6.661810673, 6.024766813]),
    ([1.6, 15.0, 20.0, 2.3, 15.0], [30.131449309, 14.611228456, 30.490020243, 28.593680784]),
    ([2.35, 3.5, 45.0, 3.3, 70.0], [30.912094538, 56.636613587, 12.994607010, 21.991586680]),
];

#[test]
fn the_four_networks_give_the_printed_values() {
    for (stone, printed) in STONES {
        let names = ["density", "absorption", "shore", "vp", "ucs"];
        let entries: Vec<Entry> =
            names.iter().zip(stone).map(|(name, value)| Entry::number(name, value)).collect();
        let answer = |id: &str| builtin::find(id).unwrap().answer(&entries, &Options::default());
        let members = answer("bohme").members;
        for (name, expected) in ["M1", "M5", "M10", "M11"].into_iter().zip(printed) {
            let alone = answer(&format!("bohme-{name}")).estimate.unwrap();
            let member = members.iter().find(|member| member.name == name).unwrap();
            assert!(
                (alone - expected).abs() < 1e-8 && (member.value - expected).abs() < 1e-8,
                "{name}, {stone:?}"
            );
        }
    }
}
