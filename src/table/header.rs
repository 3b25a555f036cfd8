//! The words and the unit in a column's header.

use crate::quantity::unit::Unit;

/// Longer text is a sentence, not the name of a test.
const MAX_LETTERS: usize = 120;

/// Letters with their plain forms.
const PLAIN: [(&str, &str); 23] = [
    ("àáâãäåąă", "a"),
    ("çćč", "c"),
    ("èéêëęě", "e"),
    ("ğ", "g"),
    ("ìíîïı", "i"),
    ("ł", "l"),
    ("ñńň", "n"),
    ("òóôõöøő", "o"),
    ("śşšș", "s"),
    ("ùúûüůű", "u"),
    ("źżž", "z"),
    ("ß", "ss"),
    ("œ", "oe"),
    ("₀", "0"),
    ("₂²", "2"),
    ("₃³", "3"),
    ("₄", "4"),
    ("₅", "5"),
    ("ₚ", "p"),
    ("σ", "sigma"),
    ("ρϱ", "rho"),
    ("γ", "gamma"),
    ("ᵀ", "t"),
];

/// Full-width forms, as East Asian keyboards type them, in ASCII.
fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from((letter as u32 - 0xfee0) as u8),
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// Lower-case words without accents. `DryDensity` and `dry_density` are both two words.
pub(super) fn words(text: &str) -> Vec<String> {
    let mut plain = String::new();
    let mut after_lower = false;
    let is_accent = |letter: &char| matches!(letter, '\u{300}'..='\u{36f}' | '\u{ad}');
    for letter in text.chars().map(narrow) {
        if after_lower && letter.is_uppercase() {
            plain.push(' ');
        }
        after_lower = letter.is_lowercase();
        for lower in letter.to_lowercase().filter(|lower| !is_accent(lower)) {
            match PLAIN.iter().find(|(forms, _)| !lower.is_ascii() && forms.contains(lower)) {
                Some((_, form)) => plain.push_str(form),
                None => plain.push(if lower.is_alphanumeric() { lower } else { ' ' }),
            }
        }
    }
    plain.split_whitespace().map(String::from).collect()
}

/// What is left of a name without its case, accents, spaces and punctuation.
pub(super) fn key(text: &str) -> String {
    let key = words(text).concat();
    if key.is_empty() { text.trim().into() } else { key }
}

pub(super) fn is_short(text: &str) -> bool {
    text.chars().nth(MAX_LETTERS).is_none()
}

/// A unit as headers write it: `[m/s]`, `in MPa`, or without a slash, as in `kg_m3` and `kgpm3`.
pub(super) fn unit(text: &str) -> Option<&'static str> {
    let text: String = text.chars().take(MAX_LETTERS).map(narrow).collect::<String>().to_lowercase();
    let text = text.trim_matches(|letter| " ()[]{}".contains(letter));
    let text = ["in ", "en ", "w "].iter().find_map(|word| text.strip_prefix(word)).unwrap_or(text);
    let spaced = text.replace('_', " ");
    let spellings = [
        spaced.clone(),
        spaced.replace(" per ", "/").replace(' ', "/"),
        spaced.replace("per", "/"),
        spaced.replace('p', "/"),
        spaced.replace("cm", "/cm").replace("gm3", "g/m3").replace("kms", "km/s"),
    ];
    spellings.iter().find_map(|spelling| Unit::find(spelling)).map(|unit| unit.symbol)
}

/// A header without its unit, and that unit's symbol. The symbol is empty if no known unit is stated.
pub fn split_unit(header: &str) -> (String, &'static str) {
    let header: String = header.chars().map(narrow).collect();
    let header = header.split_whitespace().collect::<Vec<_>>().join(" ");
    let without = |start: usize, end: usize, symbol: &'static str| {
        let before = header[..start].trim_end_matches([' ', '_', ',', ';', ':', '/', '-']);
        let before =
            [" in", " en", "_in"].iter().find_map(|word| before.strip_suffix(word)).unwrap_or(before);
        let name = format!("{before} {}", header[end..].trim_start_matches([' ', '_'])).trim().to_string();
        (!name.is_empty()).then_some((name, symbol))
    };
    let in_brackets = || {
        header.rmatch_indices(['(', '[', '{']).find_map(|(start, _)| {
            let mut ends = header[start..].match_indices([')', ']', '}']).map(|(close, _)| start + close + 1);
            ends.find_map(|end| without(start, end, unit(&header[start..end])?))
        })
    };
    let at_end = || {
        let after_joint = header.match_indices([' ', '_', ',', '/', '-']).map(|(joint, _)| joint + 1);
        let mut starts = after_joint.chain(header.rfind("wt%")).chain(header.rfind('%'));
        starts.find_map(|start| {
            // The end of "kg/cm" or of "(mol %)" is no unit, and a last word "in" is no inch.
            let (before, rest) = header.split_at(start);
            let enclosed = before.matches(['(', '[']).count() > before.matches([')', ']']).count();
            let divisor = before.ends_with('/') && before.contains(' ') && !before.ends_with(" /");
            let symbol = unit(rest).filter(|&symbol| symbol != "in" && !enclosed)?;
            without(start, header.len(), symbol).filter(|_| !divisor || rest.contains(['/', '%', 'P']))
        })
    };
    let in_front = || without(0, header.find('%')? + 1, unit(&header[..=header.find('%')?])?);
    let found = if is_short(&header) { in_brackets().or_else(at_end).or_else(in_front) } else { None };
    found.unwrap_or((header, ""))
}

/// A name without the remarks in brackets that follow it.
pub(super) fn stem(name: &str) -> &str {
    name.split(['(', '[']).next().filter(|stem| !stem.is_empty()).unwrap_or(name)
}
