//! The teaching figures, against the calculator and against arithmetic done here.
#![cfg(feature = "train")]

use stonegauge::calculator::{Answer, Calculator, Entry, Explain, Options, builtin};
use stonegauge::model::{Evidence, Link, Model, ModelFile, Predictor, Scale};
use stonegauge::random::Random;
use stonegauge::teach::{Chapter, LessonChoices, LessonFigure, lesson};

const ANDESITE: [(&str, f64); 5] =
    [("density", 2.3), ("absorption", 3.5), ("shore", 55.0), ("vp", 3.9), ("ucs", 70.0)];
const LIMESTONE: [(&str, f64); 3] = [("density", 2.7), ("absorption", 0.46), ("la", 18.88)];
#[rustfmt::skip]
const DIABASE: [(&str, f64); 12] = [
    ("SiO2", 52.68), ("Al2O3", 15.45), ("Fe2O3", 10.83), ("TiO2", 1.06), ("CaO", 10.86), ("MgO", 6.37),
    ("Na2O", 2.2), ("K2O", 0.626), ("MnO", 0.167), ("P2O5", 0.14), ("CO2", 0.1), ("SO3", 0.02),
];

fn find(id: &str) -> &'static Calculator {
    builtin::find(id).unwrap()
}

fn entries<'a>(values: &[(&'a str, f64)]) -> Vec<Entry<'a>> {
    values.iter().map(|&(name, value)| Entry::number(name, value)).collect()
}

fn with<'a>(values: &[(&'a str, f64)], changes: &[(&str, f64)]) -> Vec<Entry<'a>> {
    let changed = |name: &str| changes.iter().find(|change| change.0 == name).map(|change| change.1);
    values.iter().map(|&(name, value)| Entry::number(name, changed(name).unwrap_or(value))).collect()
}

fn answer(calculator: &Calculator, entries: &[Entry]) -> Answer {
    calculator.answer(entries, &Options { explain: Explain::None, ..Options::default() })
}

fn edited(id: &str, edit: impl FnOnce(&mut Model)) -> Calculator {
    let mut model = find(id).model().clone();
    edit(&mut model);
    Calculator::new(ModelFile::new(&model).unwrap())
}

/// The data of one chapter's figure, with any further choices.
macro_rules! figure {
    ($chapter:ident, $calculator:expr, $entries:expr $(, $choice:ident: $value:expr)*) => {{
        let choices = LessonChoices { chapter: Some(Chapter::$chapter), $($choice: $value,)* ..Default::default() };
        match lesson($calculator, $entries, &choices).figure {
            Some(LessonFigure::$chapter(data)) => data,
            other => panic!("expected another figure than {other:?}"),
        }
    }};
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}

/// A spreadsheet's reading of a formula, from its text alone.
fn evaluate(formula: &str, cells: &[f64]) -> f64 {
    let last_outside_brackets = |signs: &str| {
        let mut depth = 0;
        formula.char_indices().rev().find(|&(_, letter)| {
            depth += i32::from(letter == ')') - i32::from(letter == '(');
            depth == 0 && signs.contains(letter)
        })
    };
    if let Some((at, sign)) = [",", "+-", "*"].into_iter().find_map(last_outside_brackets) {
        let left = if at == 0 { 0.0 } else { evaluate(&formula[..at], cells) };
        let right = evaluate(&formula[at + 1..], cells);
        return match sign {
            ',' => left.max(right),
            '+' => left + right,
            '-' => left - right,
            _ => left * right,
        };
    }
    match formula.strip_suffix(')').and_then(|call| call.split_once('(')) {
        Some(("TANH", inner)) => evaluate(inner, cells).tanh(),
        Some(("EXP", inner)) => evaluate(inner, cells).exp(),
        Some(("" | "MAX", inner)) => evaluate(inner, cells),
        Some((name, _)) => panic!("no spreadsheet knows {name}"),
        None => match formula.as_bytes() {
            [column @ b'A'..=b'Z', b'2'] => cells[usize::from(column - b'A')],
            _ => formula.parse().unwrap(),
        },
    }
}

fn evaluate_pasted(cells: &str) -> f64 {
    let (inputs, formula) = cells.lines().nth(1).unwrap().split_once("\t=").unwrap();
    evaluate(formula, &inputs.split('\t').map(|cell| cell.parse().unwrap()).collect::<Vec<_>>())
}

#[test]
fn each_model_has_its_own_chapters_and_a_figure_in_each_for_every_example() {
    use Chapter::*;
    for calculator in builtin::all() {
        let expected: &[Chapter] = match calculator.model().predictor {
            Predictor::Transformer(_) => &[Attention, WhatIf, Waterfall],
            Predictor::Consensus(_) | Predictor::Network(_) => &[Network, Map, WhatIf, Waterfall],
            _ if calculator.describe().oxides => &[Balances, Dilution, WhatIf, Waterfall],
            _ => &[WhatIf, Waterfall],
        };
        assert_eq!(lesson(calculator, &[], &LessonChoices::default()).chapters, expected);
        for example in &calculator.model().examples {
            let typed: Vec<Entry> =
                example.values.iter().map(|(name, text)| Entry::text(name, text)).collect();
            let answered = answer(calculator, &typed).estimate.is_some();
            for &chapter in expected {
                let choices = LessonChoices { chapter: Some(chapter), ..Default::default() };
                let figure = lesson(calculator, &typed, &choices).figure;
                assert_eq!(figure.is_some(), answered, "{} in {chapter:?}", example.name);
                assert!(!serde_json::to_string(&figure.as_slice()).unwrap().contains("null"), "not finite");
            }
        }
    }
}

#[test]
fn a_model_without_examples_offers_a_sample_that_it_answers() {
    for id in ["bohme", "psv", "soundness"] {
        let own = edited(id, |model| model.examples.clear());
        let [example] = &lesson(&own, &[], &LessonChoices::default()).examples[..] else { panic!("{id}") };
        let typed: Vec<Entry> = example.values.iter().map(|(name, text)| Entry::text(name, text)).collect();
        assert!(lesson(&own, &typed, &LessonChoices::default()).figure.is_some());
    }
}

#[test]
fn a_refused_sample_has_no_figure() {
    let granite = [entries(&LIMESTONE), vec![Entry::text("rock", "granite")]].concat();
    for (id, sample) in [
        ("bohme", with(&ANDESITE, &[("density", 5.0)])),
        ("psv", with(&DIABASE, &[("SiO2", 20.0)])),
        ("soundness", granite),
    ] {
        for chapter in lesson(find(id), &sample, &LessonChoices::default()).chapters {
            let choices = LessonChoices { chapter: Some(chapter), ..Default::default() };
            assert_eq!(lesson(find(id), &sample, &choices).figure, None);
        }
    }
}

#[test]
fn the_working_and_the_formula_give_what_each_network_gives_alone() {
    let mut random = Random::new(5);
    for (name, by_hand) in [("M1", 13.8), ("M5", 66.8), ("M10", 8.7), ("M11", 26.1)] {
        let alone = find(&format!("bohme-{name}"));
        assert_near(answer(alone, &entries(&ANDESITE)).estimate.unwrap(), by_hand, 0.05);
        for _ in 0..25 {
            let stone = entries(&ANDESITE.map(|(name, value)| (name, value * random.between(0.9, 1.1))));
            let expected = answer(alone, &stone).estimate.unwrap();
            let figure = figure!(Network, find("bohme"), &stone, network: name.into());
            assert_eq!(figure.output[0].subject.value, expected);
            assert_near(evaluate_pasted(&figure.spreadsheet.unwrap().decimal_point.cells), expected, 1e-9);
            figure.neurons.iter().for_each(|neuron| assert_near(neuron.activation, neuron.sum.tanh(), 1e-12));
        }
    }
}

#[test]
fn a_network_that_lacks_an_input_says_so_and_gives_way() {
    let figure = figure!(Network, find("bohme"), &entries(&[ANDESITE[0], ANDESITE[3], ANDESITE[4]]), network: "M1".into());
    assert_eq!(figure.choice.chosen, "M10");
    assert!(!figure.choice.options[0].fed);
    assert_eq!(figure.choice.options[0].text, "Water absorption and Shore hardness");
    assert_eq!(lesson(find("bohme"), &entries(&ANDESITE[..1]), &LessonChoices::default()).figure, None);
}

#[test]
fn a_users_network_keeps_its_link_and_its_labels_stay_text() {
    for floor in [None, Some(50.5)] {
        let own = edited("bohme-m1", |model| {
            let Predictor::Network(network) = &mut model.predictor else { unreachable!() };
            (network.output.factor, network.output.offset) = (1.234_567_891_234, 2.5);
            model.link = Link { scale: Scale::Log, floor };
            model.inputs[0].label = "=1+1\t@cell\nnext,=2".into();
        });
        let sample = entries(&ANDESITE[..3]);
        let copy = figure!(Network, &own, &sample).spreadsheet.unwrap();
        let (point, comma) = (copy.decimal_point, copy.decimal_comma);
        assert_near(evaluate_pasted(&point.cells), answer(&own, &sample).estimate.unwrap(), 1e-9);
        assert_eq!(comma.formula.replace(',', ".").replace(';', ","), point.formula);
        assert!(point.cells.starts_with("'=1+1 '@cell next '=2 (g/cm³)\t"), "{}", point.cells);
        assert_eq!(point.cells.lines().map(|line| line.split('\t').count()).collect::<Vec<_>>(), [4, 4]);
    }
}

#[test]
fn the_map_is_the_calculators_and_is_blank_where_that_refuses() {
    let bohme = find("bohme");
    let map = figure!(Map, bohme, &entries(&ANDESITE), across: "density".into(), up: "absorption".into());
    for point in map.squares.iter().chain(&map.section) {
        let stone = with(&ANDESITE, &[("density", point.across), ("absorption", point.up)]);
        assert_eq!(point.results.map(|results| results.consensus), answer(bohme, &stone).estimate);
        if let (Some(results), Some(alone)) = (point.results, answer(find("bohme-m1"), &stone).estimate) {
            assert_eq!(results.network, alone);
        }
    }
    assert!(map.squares.iter().any(|square| square.results.is_none()));
    assert!(map.jump.network > 2.0 && map.jump.consensus < 1.3, "{:?}", map.jump);

    let same = figure!(Map, bohme, &entries(&ANDESITE), across: "shore".into(), up: "shore".into());
    assert_ne!(same.across, same.up);
}

#[test]
fn balances_are_worked_to_the_check_values() {
    let figure = figure!(Balances, find("psv"), &entries(&DIABASE));
    let check = [-6.096493, 0.193142, 1.938312, -1.958317, 0.888736, -3.802855, -3.146924];
    assert_near(figure.parts.iter().map(|part| part.closed).sum(), 100.0, 1e-9);
    for (balance, expected) in figure.balances.iter().zip(check) {
        assert_near(balance.value, expected, 1e-6);
        assert_near(
            balance.normaliser * (balance.numerator.mean / balance.denominator.mean).ln(),
            expected,
            1e-6,
        );
    }
    let floored: Vec<bool> = figure.balances.iter().map(|balance| balance.floored.is_some()).collect();
    assert_eq!(floored, [true, false, false, false, false, false, false]);
}

#[test]
fn calcite_moves_every_percentage_and_only_the_balances_that_hold_it() {
    let mixtures = figure!(Dilution, find("psv"), &entries(&DIABASE));
    for mixture in &mixtures[1..] {
        assert_near(mixture.parts.iter().map(|part| part.after).sum(), 100.0, 1e-9);
        assert_near(mixture.parts[0].after / mixture.parts[0].before, 1.0 - mixture.calcite / 100.0, 1e-12);
        assert!(mixture.parts.iter().all(|part| part.after != part.before));
        let moved: Vec<bool> =
            mixture.balances.iter().map(|it| (it.after - it.before).abs() > 1e-9).collect();
        assert_eq!(moved, [true, true, false, true, false, false, false]);
        assert!(mixture.balances.iter().map(|balance| balance.involved).eq(moved));
    }
}

#[test]
fn attention_is_shared_out_and_an_input_moves_only_its_own_token() {
    let first = figure!(Attention, find("soundness"), &entries(&LIMESTONE));
    let second = figure!(Attention, find("soundness"), &with(&LIMESTONE, &[("absorption", 1.0)]));
    let changed = first.tokens.iter().zip(&second.tokens).filter(|(a, b)| a.numbers != b.numbers);
    assert!(changed.map(|(token, _)| &token.label).eq(["Water absorption"]));
    for row in first.blocks.iter().flat_map(|block| block.heads.iter().flatten().chain(&block.mean)) {
        assert_eq!(row.len(), first.tokens.len());
        assert_near(row.iter().sum::<f32>().into(), 1.0, 1e-5);
    }
}

#[test]
fn a_what_if_curve_is_the_calculators_answer_or_its_refusal() {
    let mut refusals = 0;
    for (id, sample) in [("bohme", &ANDESITE[..]), ("bohme", &ANDESITE[..2]), ("soundness", &LIMESTONE)] {
        let curves = figure!(WhatIf, find(id), &entries(sample));
        assert!(
            curves.iter().map(|curve| (curve.input.name.as_str(), curve.input.value)).eq(sample.to_vec())
        );
        for curve in &curves {
            for point in &curve.points {
                let expected = answer(find(id), &with(sample, &[(&curve.input.name, point.value)]));
                let found = point.outcome.as_ref().map(|it| (it.estimate, (it.low, it.high)));
                assert_eq!(found, expected.estimate.zip(expected.low.zip(expected.high)));
                refusals += usize::from(found.is_none());
            }
        }
    }
    assert!(refusals > 0);
}

#[test]
fn other_oxides_give_way_so_that_the_analysis_stays_whole() {
    let (psv, total) = (find("psv"), DIABASE.iter().map(|oxide| oxide.1).sum::<f64>());
    let silica = figure!(WhatIf, psv, &entries(&DIABASE)).remove(0);
    for point in &silica.points {
        let rest = (100.0 - point.value) / (total - DIABASE[0].1);
        let rock = with(&DIABASE.map(|(name, value)| (name, value * rest)), &[("SiO2", point.value)]);
        let (found, expected) = (point.outcome.as_ref().map(|it| it.low), answer(psv, &rock).low);
        assert_eq!(found.is_some(), expected.is_some());
        assert_near(found.unwrap_or(0.0), expected.unwrap_or(0.0), 1e-9);
    }
    assert!(silica.points.iter().filter(|point| point.outcome.is_some()).count() > 10);
}

#[test]
fn a_curve_is_in_the_unit_of_its_field_and_keeps_the_samples_words() {
    let own = edited("soundness", |model| model.inputs[3].choices.reverse());
    let density = Entry { unit: "lb/ft³", ..Entry::text("density", "168.5") };
    let sample = [vec![density, Entry::text("rock", "limestone")], entries(&LIMESTONE[1..])].concat();
    let curve = figure!(WhatIf, &own, &sample).remove(0);
    assert_eq!(curve.input.unit, "lb/ft³");
    assert_near(curve.input.value, 168.5, 1e-9);
    let at_sample = curve.points.iter().find(|point| point.value == curve.input.value).unwrap();
    assert_eq!(Some(at_sample.outcome.as_ref().unwrap().estimate), answer(&own, &sample).estimate);
}

#[test]
fn a_waterfall_runs_from_the_baseline_to_the_answer() {
    for (id, sample, by_part) in [
        ("bohme", &ANDESITE[..], false),
        ("psv", &DIABASE, false),
        ("psv", &DIABASE, true),
        ("soundness", &LIMESTONE, false),
    ] {
        let expected = answer(find(id), &entries(sample));
        let waterfall = figure!(Waterfall, find(id), &entries(sample), by_part: by_part);
        let end = waterfall.steps.iter().fold(waterfall.baseline, |reached, step| {
            assert_eq!(step.from, reached);
            step.to
        });
        assert_near(end, expected.estimate.unwrap(), 1e-5);
        assert_eq!(waterfall.steps.len(), if id == "psv" && !by_part { 7 } else { sample.len() });
        let whole = !(waterfall.baseline_text + &waterfall.estimate_text).contains('.');
        assert_eq!(whole, expected.evidence == Evidence::Illustrative);
    }
}
