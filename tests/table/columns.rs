//! Which column is which input.

use stonegauge::calculator::{Calculator, Status, builtin};
use stonegauge::model::{Input, Model, Role};
use stonegauge::table::{Feed, Mapping, Overrides, TableError, split_unit, suggest};

use crate::support::{calculator, mapping, notes, outcomes, read};

/// The input that a column with this header feeds, and the unit that the header states.
fn fed_by(id: &str, header: &str) -> Option<(&'static str, String)> {
    let table = read(format!("x\t{header}\n1\t2\n"));
    let input = mapping(&table, id).feeds.iter().position(|feed| *feed == Feed::Column(1))?;
    Some((&calculator(id).model().inputs[input].name, table.columns()[1].unit.clone()))
}

#[test]
fn each_input_is_known_by_its_usual_names() {
    for (id, input, headers) in [
        (
            "bohme",
            "density",
            "DENSITY|Rohdichte|Masse volumique apparente|Gęstość objętościowa|Densidad aparente|YOĞUNLUK|ρd",
        ),
        (
            "bohme",
            "absorption",
            "WA24|Wasseraufnahme|Absorption d’eau|Nasiąkliwość|Absorción de agua|Su emme oranı",
        ),
        (
            "bohme",
            "ucs",
            "σc|UCS (EN 1926)|Uniaxial compressive strength (UCS)|Druckfestigkeit|Résistance à la compression|Resistencia a compresión|BASINÇ DAYANIMI",
        ),
        ("bohme", "vp", "P-wave velocity|V_p|Vitesse des ondes P|Prędkość fali P|P dalga hızı|Ｖｐ"),
        ("bohme", "shore", "Shore hardness|Shore-Haerte|Twardość Shore'a|SH"),
        ("bohme", "point-load", "Is(50)|Point load index"),
        (
            "soundness",
            "la",
            "LA|L.A.|Los Angeles|LA-Koeffizient|Coeficiente de Los Ángeles|Współczynnik Los Angeles",
        ),
        ("soundness", "density", "density|Particle density|Kornrohdichte|Specific gravity"),
        ("psv", "SiO2", "SiO_2|SiO₂|Si02| sio2 |SIO2*|Silica|Silica (SiO2)"),
        ("psv", "Fe2O3", "Fe2O3|Fe₂O₃"),
        ("psv", "Fe2O3T", "Fe2O3(T)|TFe2O3|Fe2O3 tot.|Fe2O3*|Fe2O3t"),
        ("psv", "FeOT", "FeOT|FeO*|FeO(total)|Total iron as FeO"),
        ("psv", "FeO", "FeO|Fe(II)O"),
        ("psv", "LOI", "L.O.I.|LOL|LOI (1000 °C)|Glühverlust|Perte au feu|Kızdırma kaybı"),
        ("psv", "S", "S|Sulphur"),
    ] {
        for header in headers.split('|') {
            assert_eq!(fed_by(id, header), Some((input, String::new())), "{header}");
        }
    }
}

#[test]
fn a_header_may_state_its_unit_in_any_way() {
    for (header, name, unit) in [
        ("Dry density (kg/m3)", "Dry density", "kg/m³"),
        ("DryDensity_kgpm3", "DryDensity", "kg/m³"),
        ("density_g_cm3", "density", "g/cm³"),
        ("Rohdichte in kg/m³", "Rohdichte", "kg/m³"),
        ("WA24 %", "WA24", "%"),
        ("Vp [m/s]", "Vp", "m/s"),
        ("vp_km_s", "vp", "km/s"),
        ("UCS_MPa", "UCS", "MPa"),
        ("UCS / psi", "UCS", "psi"),
        ("UCS, kgf/cm²", "UCS", "kgf/cm²"),
        ("Strength (28-day)(Mpa)", "Strength (28-day)", "MPa"),
        (" sio2 (wt%)", "sio2", "wt %"),
        ("%CaO", "CaO", "%"),
        ("MnO_ppm", "MnO", "ppm"),
        ("Age (days)", "Age (days)", ""),
        ("Load kg/cm", "Load kg/cm", ""),
    ] {
        assert_eq!(split_unit(header), (name.into(), unit), "{header}");
    }
}

#[test]
fn another_test_or_an_unknown_unit_is_not_taken_for_an_input() {
    for header in [
        "Shore D",
        "Saturated density",
        "Grain density",
        "Particle density",
        "Absorption (vol %)",
        "UCS (bar)",
        "Vs",
        "UCS after frost",
    ] {
        assert_eq!(fed_by("bohme", header), None, "{header}");
    }
    for header in ["SiO2 (mol %)", "Si", "CaCO3", "Fe", "S1", "H2O+"] {
        assert_eq!(fed_by("psv", header), None, "{header}");
    }
    assert!(
        mapping(&read("density,Shore D\n2.6,80\n"), "bohme").notes[0]
            .contains("“Shore D” (column B) may not be")
    );
    assert!(mapping(&read("Vp (MPa)\n5\n"), "bohme").problems[0].contains("no unit of P-wave velocity"));
}

#[test]
fn two_columns_for_one_input_are_both_named() {
    for (id, first, second) in [
        ("bohme", "UCS", "σc"),
        ("bohme", "ucs", "ucs"),
        ("bohme", "density", "Dry density (kg/m3)"),
        ("psv", "SiO2", "SiO2 (wt%)"),
    ] {
        let problems = mapping(&read(format!("{first},{second}\n1,2\n")), id).problems;
        assert!(
            problems[0].contains(&format!("“{first}” (column A) and “{second}” (column B)")),
            "{problems:?}"
        );
    }
    let closer = mapping(&read("bulk density,dry density\n2.6,2.5\n"), "bohme");
    assert_eq!(closer.feeds[0], Feed::Column(1));
    assert!(closer.notes[0].contains("“bulk density” (column A) and “dry density” (column B)"));
}

#[test]
fn the_user_settles_a_doubt_and_the_rest_is_carried_through() {
    let table = read("UCS,σc,colour,density\n100,90,grey,2.6\n");
    let overrides = Overrides { inputs: vec![(4, Feed::Column(1)), (0, Feed::Nothing)], measured: None };
    let chosen = Mapping::new(&table, calculator("bohme").model(), &overrides);
    assert_eq!((chosen.problems.len(), chosen.unused(&table)), (0, vec![0, 2, 3]));
}

#[test]
fn a_missing_column_is_named() {
    assert!(
        mapping(&read("density,absorption\n2.6,1\n"), "soundness").problems[0]
            .starts_with("No column holds Los Angeles")
    );
    assert!(mapping(&read("a,b\n1,2\n"), "bohme").problems[0].starts_with("No column is an input"));
}

#[test]
fn only_limestone_gets_a_soundness_in_any_language() {
    let rocks = [
        "Limestone",
        "Kalkstein",
        "calcaire",
        "Wapień",
        "caliza",
        "KİREÇTAŞI",
        "",
        "Granit",
        "Kalksandstein",
    ];
    for header in ["Gesteinsart", "Material"] {
        let rows: String = rocks.iter().map(|rock| format!("{rock},2.65,0.8,25\n")).collect();
        let all = outcomes(&read(format!("{header},density,absorption,LA\n{rows}")), "soundness");
        let answered: Vec<bool> = all.iter().map(|row| row.answer.status == Status::Ok).collect();
        assert_eq!(answered, [true, true, true, true, true, true, false, false, false], "{}", notes(&all[0]));
    }
}

#[test]
fn an_xrf_report_gives_the_same_either_way_up() {
    let upright = "id,SiO2,Al2O3,FeO*,CaO,MgO,Na2O,K2O,TiO2,MnO,LOI\nA,52.7,15.5,9.7,10.9,6.4,2.2,0.6,1.1,<0.01,0.3\nB,69.1,15,2.4,1.8,0.7,3.8,4.6,0.4,n.d.,0.9\n";
    let rows: Vec<Vec<&str>> = upright.lines().map(|line| line.split(',').collect()).collect();
    let across: String =
        (0..rows[0].len()).map(|at| format!("{},{},{}\n", rows[0][at], rows[1][at], rows[2][at])).collect();
    let expected = outcomes(&read(upright), "psv");
    assert!(expected.iter().all(|row| row.answer.status == Status::Ok));
    assert_eq!(outcomes(&read(across), "psv"), expected);
}

#[test]
fn the_calculator_that_fits_is_suggested() {
    let models: Vec<&Model> = builtin::all().map(Calculator::model).collect();
    for (current, header, expected) in [
        ("bohme", "SiO2,Al2O3,FeOT,CaO,MgO", Some("psv")),
        ("bohme", "density,absorption,LA,x,y", Some("soundness")),
        ("psv", "density,absorption,x,y,z", Some("bohme")),
        ("bohme-m1", "density,absorption,vp,ucs,shore", None),
        ("soundness", "density,absorption,LA,ucs,x", None),
        ("bohme", "a,b,c,d,e", None),
    ] {
        let table = read(format!("{header}\n1,2,3,4,5\n"));
        let better = suggest(&table, calculator(current).model(), &models);
        assert_eq!(better.map(|model| model.id.as_str()), expected, "{header}");
    }
}

#[test]
fn a_users_model_finds_the_columns_that_it_was_trained_on() {
    let names = ["density", "dry density", "Age (days)", "<2 mm"];
    let inputs = names.map(|name| Input::new(name, name, "", Role::Required)).into();
    let model = Model { inputs, ..calculator("bohme").model().clone() };
    let feeds = |header: &str| {
        Mapping::new(&read(format!("{header}\n1,2,3,4,5\n")), &model, &Overrides::default()).feeds
    };
    assert_eq!(feeds(">2 mm,<2 mm,Age (days),dry density,density"), [4, 3, 2, 1].map(Feed::Column));
    assert_eq!(feeds("DENSITY,Dry_Density,age,<2 mm,x"), [0, 1, 2, 3].map(Feed::Column));
    assert_eq!(feeds("density,dry density,Age (weeks),<2 mm,x")[2], Feed::Nothing);
}

#[test]
fn a_column_is_found_by_the_users_spelling() {
    let table = read("Hole_ID,UCS_Mpa,Strength (28-day)(Mpa),bulk density,dry density,B\nA,1,2,3,4,5\n");
    for (wanted, column) in
        [("hole id", 0), ("ucs", 1), ("Druckfestigkeit", 1), ("strength", 2), ("D", 3), ("B", 5)]
    {
        assert_eq!(table.find(wanted), Ok(column), "{wanted}");
    }
    assert!(matches!(table.find("density"), Err(TableError::SeveralColumns { .. })));
    assert!(table.find("slump").unwrap_err().to_string().contains("“Hole_ID”, “UCS_Mpa”"));
}

#[test]
fn trace_elements_are_not_taken_for_abrasion_tests() {
    let la = |headers: &str| {
        let table = read(format!("density,absorption,{headers}\n2.6,1,25,30\n"));
        mapping(&table, "soundness").feeds[2].column()
    };
    assert_eq!(
        ["La,Zr", "LA (ppm),x", "La,x", "La (ppm),LA", "Zr,LA"].map(la),
        [None, None, Some(2), Some(3), Some(3)]
    );
    assert_eq!(mapping(&read("ucs,Ba,Sr\n100,25,30\n"), "bohme").measured, None);
}

#[test]
fn a_blank_among_other_rocks_is_not_taken_as_limestone() {
    let second = |first: &str| {
        let table = read(format!("rock,density,absorption,la\n{first},2.65,0.8,25\n,2.65,0.8,25\n"));
        outcomes(&table, "soundness").remove(1)
    };
    assert!(second("Kalkstein").answer.estimate.is_some() && second("granite").answer.estimate.is_none());
    assert!(notes(&second("granite")).contains("Row 3, column A"));
}

#[test]
fn a_column_that_belies_its_assumed_unit_must_state_one() {
    let problems = |header: &str, values: &str| {
        mapping(&read(format!("{header}\n{}\n", values.replace(' ', "\n"))), "bohme").problems.concat()
    };
    // In kgf/cm². Alone, 240 would pass for a very strong stone.
    assert!(problems("ucs", "1100 240 650").contains("State their unit"));
    assert!(problems("absorption", "0.005 0.04 0.12").contains("look like fractions"));
    for (header, values) in [
        ("ucs (MPa)", "1100 240 650"),
        ("ucs", "110 240 650"),
        ("absorption %", "0.05 0.04 0.12"),
        ("absorption", "0.1 0.05 0.3"),
        ("absorption", "0.06 0.07 0.05"),
        ("ucs", "0 -999 -999 150"),
    ] {
        assert_eq!(problems(header, values), "", "{header}");
    }
}

#[test]
fn a_trained_model_is_guarded_against_another_unit_too() {
    let problems = |unit: &str, csv: &str| {
        let mut model = calculator("bohme").model().clone();
        model.inputs.iter_mut().for_each(|input| input.test.clear());
        model.inputs[4].unit = unit.into();
        Mapping::new(&read(csv), &model, &Overrides::default()).problems.concat()
    };
    assert!(problems("MPa", "ucs\n200\n900\n1200\n").contains("in kgf/cm², but not in MPa"));
    assert!(problems("", "UCS (kgf/cm2)\n200\n").contains("was given no unit"));
    assert_eq!(problems("", "UCS (MPa)\n200\n"), "");
}
