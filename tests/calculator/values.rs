use stonegauge::calculator::{Entry, Options, builtin};
use stonegauge::quantity::DecimalMark;
use stonegauge::quantity::format::{fixed, significant};
use stonegauge::random::Random;

use crate::*;

#[test]
fn values_are_read_as_their_authors_meant_them() {
    let cases = [
        (
            "density",
            2.65,
            &["2,65", " 2.65 ", "2650", "2.650", "2,650", "2 650 kg/m3", "2.65 t/m³", "٢٫٦٥", "2.65 ± 0.02"]
                [..],
        ),
        ("vp", 5.2, &["5200", "5,200", "5200 m/s", "5.2 km/s"]),
        ("absorption", 0.5, &["0.5%", ",5", "0,5 %"]),
        ("ucs", 100.027_83, &["1020 kgf/cm2", "1,020 kgf/cm2"]),
        ("ucs", 99.973_98, &["14500 psi", "14,500 psi"]),
        ("ucs", 109.725, &["109.725", "109,725"]),
    ];
    for (name, meant, spellings) in cases {
        for text in spellings {
            let answer = ask("bohme", &format!("{name}={text}"));
            range(&answer);
            assert_close(answer.inputs[0].value, meant, 1e-5);
        }
    }
    assert!(note(&ask("bohme", "density=2650"), "read-as").contains("2650 kg/m³"));
    assert_eq!(ask("bohme", "density=2690").estimate, ask("bohme", "DENSITY=2.69").estimate);
}

#[test]
fn anything_else_is_refused_by_name() {
    let cases = [
        ("not-a-number", &["NaN", "Infinity", "1e999", "strong"][..]),
        ("impossible", &["-50", "14500", "0"]),
        ("not-one-value", &["40–70", "40 to 70", ">100", "<100"]),
        ("category", &["LA25", "PSV56"]),
        ("wrong-unit", &["100 kg/m3", "100 furlongs"]),
        ("ambiguous", &["1.020", "1,020", "14,500"]),
    ];
    for (code, texts) in cases {
        for text in texts {
            let answer = ask("bohme", &format!("density=2.6;ucs={text}"));
            let message = refusal(&answer, code);
            assert!(
                ["Compressive strength", text, "2.75 to 256.4 MPa"].iter().all(|part| message.contains(part)),
                "{message}"
            );
            assert!(answer.members.is_empty());
        }
    }
    assert!(note(&ask("bohme", "ucs=1,020"), "ambiguous").contains("1.02 MPa or 1020 kgf/cm²"));
    refusal(
        &calculator("bohme").answer(&[Entry::number("ucs", f64::NAN)], &Options::default()),
        "not-a-number",
    );
    assert!(refusal(&ask("bohme", "densty=2.6;ucs=80"), "unknown-input").contains("densty"));
    refusal(&ask("bohme", "ucs=80;UCS=90"), "given-twice");
}

#[test]
fn a_blank_is_not_measured_and_never_zero() {
    for blank in ["", "-", "NA", "n.a.", "n.d.", "n.b.", "Not tested", "yok"] {
        assert_eq!(
            ask("bohme", &format!("ucs=80;absorption={blank}")).estimate,
            ask("bohme", "ucs=80").estimate
        );
        refusal(&ask("bohme", &format!("absorption={blank}")), "missing-input");
    }
}

#[test]
fn a_column_settles_the_mark_and_the_unit() {
    let read = |mark| {
        let entry = Entry { unit: "kgf/cm2", mark: Some(mark), ..Entry::text("ucs", "1.020") };
        calculator("bohme").answer(&[entry], &Options::default()).inputs[0].value
    };
    assert_close(read(DecimalMark::Comma), 100.02783, 1e-9);
    assert_close(read(DecimalMark::Point), 0.10002783, 1e-9);
}

#[test]
fn no_text_gives_a_panic_or_a_number_that_is_not_finite() {
    let pieces =
        ["0", "1", "2", "5", "65", "020", ".", ",", "-", "e", "308", "<", " ", "%", "psi", "é", "±", "nd"];
    let mut random = Random::new(3);
    for calculator in builtin::all() {
        let model = calculator.model();
        for _ in 0..300 {
            let mut values = model.examples[random.index(model.examples.len())].values.clone();
            let at = random.index(values.len());
            values[at].1 = (0..1 + random.index(4)).map(|_| pieces[random.index(pieces.len())]).collect();
            let entries: Vec<Entry> = values.iter().map(|(name, text)| Entry::text(name, text)).collect();
            let answer = calculator.answer(&entries, &Options { extrapolate: true, ..Options::default() });
            let json = serde_json::to_string(&answer).unwrap();
            assert!(!json.contains("null") && !json.contains("NaN"), "{json}");
        }
    }
}

#[test]
fn numbers_are_shown_as_the_standard_formatter_rounds_them() {
    let mut random = Random::new(5);
    for _ in 0..2000 {
        let (value, decimals) = (random.normal() * 10_f64.powf(random.between(-1.0, 6.0)), random.index(5));
        let expected = format!("{value:.decimals$}");
        let expected = if expected.parse() == Ok(0.0) {
            expected.replace('-', "")
        } else {
            expected.replace('-', "−")
        };
        assert_eq!(fixed(value, decimals), expected);
    }
    assert_eq!(
        [0.0, 0.00065, 2.6999999, 14500.4, 1e300].map(|value| significant(value, 3)),
        ["0", "0.00065", "2.7", "14500", "1.000e300"]
    );
}

#[test]
fn an_input_may_be_given_by_its_label() {
    assert_eq!(
        ask("bohme", "dry density=2.69;Compressive strength=110"),
        ask("bohme", "density=2.69;ucs=110")
    );
    assert_eq!(ask("bohme", "Dry density=2.69;density=2.5").notes[0].code, "given-twice");
}
