use crate::*;

const BASALT: &str = "SiO2=50;Al2O3=15;TiO2=2;CaO=10;MgO=7;Na2O=2.8;K2O=1;MnO=0.2;P2O5=0.3";
const LIMESTONE: &str =
    "SiO2=5.19;Al2O3=0.81;Fe2O3=0.54;TiO2=0.06;CaO=42.61;MgO=7.9;Na2O=0.05;K2O=0.33;MnO=0.05;P2O5=0.04";

/// An oxide as it stood before closure, found from its ratio to silica.
fn used(answer: &Answer, oxide: &str, silica: f64) -> f64 {
    let part = |name: &str| {
        answer
            .composition
            .iter()
            .find(|(own, _)| own == name)
            .unwrap_or_else(|| panic!("{:#?}", answer.notes))
            .1
    };
    part(oxide) / part("SiO2") * silica
}

fn scaled(values: &str, factor: f64) -> String {
    let pairs = values.split(';').filter_map(|pair| pair.split_once('='));
    pairs.map(|(name, text)| format!("{name}={:.9};", text.parse::<f64>().unwrap() * factor)).collect()
}

#[test]
fn iron_is_counted_once() {
    let cases = [
        ("Fe2O3=11.5", 11.5),
        ("FeO=8;LOI=2", 8.8904),
        ("Fe2O3=2.5;FeO=8", 11.3904),
        ("FeOT=10;FeO=8", 11.113),
        ("Fe2O3T=11.5;Fe2O3=2.5;FeO=8", 11.5),
        ("Fe2O3=11.5;FeO=8", 11.5),
    ];
    for (iron, total) in cases {
        assert_close(used(&ask("psv", &format!("{BASALT};{iron}")), "Fe2O3", 50.0), total, 1e-9);
    }
}

#[test]
fn elements_non_detects_and_zeros_become_oxides_with_a_note() {
    let cases = [
        ("S=0.1", "SO3", 0.24971, "converted"),
        ("C=0.1", "CO2", 0.36641, "converted"),
        ("SO3=<0.02", "SO3", 0.013, "below-detection"),
        ("SO3=< 0,02", "SO3", 0.013, "below-detection"),
        ("SO3=<200 ppm", "SO3", 0.013, "below-detection"),
        ("SO3=n.d.", "SO3", 0.0065, "below-detection"),
        ("SO3=tr", "SO3", 0.0065, "below-detection"),
        ("SO3=0", "SO3", 0.0065, "below-detection"),
        ("SO3=-", "SO3", 0.02, "assumed"),
        ("LOI=0.7", "CO2", 0.7, "co2-from-loi"),
        ("LOI=-0.4", "CO2", 0.0065, "co2-from-loi"),
    ];
    for (extra, oxide, amount, code) in cases {
        let answer = ask("psv", &format!("{BASALT};Fe2O3=11.5;{extra}"));
        assert_close(used(&answer, oxide, 50.0), amount, 1e-9);
        note(&answer, code);
    }
}

#[test]
fn loss_on_ignition_is_carbon_dioxide_only_as_far_as_lime_and_magnesia_bind_it() {
    let answer = ask("psv", &format!("{LIMESTONE};LOI=42.35"));
    assert_close(used(&answer, "CO2", 5.19), 0.7848 * 42.61 + 1.0919 * 7.9, 1e-9);
    assert_close(answer.total.unwrap(), 99.93, 1e-9);
}

#[test]
fn an_ignited_basis_and_fractions_give_the_same_answer() {
    let whole = range(&ask("psv", &format!("{LIMESTONE};LOI=42.35")))[1];
    let ignited = scaled(LIMESTONE, 100.0 / (100.0 - 42.35));
    for (values, code) in [
        (format!("{ignited}LOI=42.35"), "ignited-basis"),
        (scaled(&format!("{LIMESTONE};LOI=42.35"), 0.01), "fractions"),
    ] {
        let answer = ask("psv", &values);
        note(&answer, code);
        assert_close(range(&answer)[1], whole, 1e-6);
    }
    refusal(&ask("psv", &ignited), "needs-loi");
    refusal(&ask("psv", LIMESTONE), "needs-loi");
}

#[test]
fn a_wrong_total_is_refused_with_its_likely_cause() {
    let basalt = format!("{BASALT};Fe2O3=11.5");
    assert!(refusal(&ask("psv", &scaled(&basalt, 0.56)), "total").contains("55.89 %"));
    assert!(refusal(&ask("psv", &scaled(&basalt, 1.43)), "total").contains("142.7 %"));
    assert!(refusal(&ask("psv", &format!("{basalt};SO3=43")), "total").contains("SO3 may be in ppm"));
    assert!(refusal(&ask("psv", &format!("{basalt};SO3=430")), "impossible").contains("ppm"));
}

#[test]
fn a_missing_major_is_refused_and_a_missing_minor_is_typical_of_the_rock() {
    assert!(refusal(&ask("psv", BASALT), "missing-input").contains("Fe2O3"));
    let basalt = ask("psv", &format!("{};Fe2O3=11.5", BASALT.replace("TiO2=2", "TiO2=NA")));
    assert!(note(&basalt, "assumed").contains("TiO2"));
    assert!((0.8..3.0).contains(&used(&basalt, "TiO2", 50.0)));
    let limestone = ask("psv", &format!("{};LOI=42.35", LIMESTONE.replace("TiO2=0.06", "TiO2=")));
    assert!(used(&limestone, "TiO2", 5.19) < 0.15);
}
