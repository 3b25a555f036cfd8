//! What laboratories call their tests, in English, German, French, Polish, Spanish and Turkish.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::header::{is_short, key, words};

/// What a header names, whatever its spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Term(pub &'static str);

impl Term {
    pub const DENSITY: Self = Self("density");
    pub const DRY_DENSITY: Self = Self("dry density");
    pub const BULK_DENSITY: Self = Self("bulk density");
    pub const PARTICLE_DENSITY: Self = Self("particle density");
    pub const VP: Self = Self("vp");
    pub const POROSITY: Self = Self("porosity");
    /// Any trace element. Only its unit and its neighbours tell lanthanum from the Los Angeles test.
    pub const TRACE: Self = Self("trace element");
    pub const ROCK: Self = Self("rock");
    pub const SAMPLE: Self = Self("sample");

    pub fn is_density(self) -> bool {
        self.0.ends_with("density")
    }

    /// The same test, or two kinds of density.
    pub fn is_like(self, other: Self) -> bool {
        self == other || (self.is_density() && other.is_density())
    }

    pub fn is_chemical(self) -> bool {
        static NAMES: LazyLock<Vec<Term>> = LazyLock::new(|| CHEMISTRY.lines().map(Term::of_line).collect());
        NAMES.contains(&self)
    }

    fn of_line(line: &'static str) -> Self {
        Self(line.split(',').next().unwrap_or(line))
    }
}

/// One term a line: its own name, then its other spellings.
const TESTS: &str = include_str!("tests.txt");
const CHEMISTRY: &str = include_str!("chemistry.txt");

/// Words that join the others, and mean nothing themselves.
const JOINTS: &str = "of the on by at de del du des d l a au aux al por en na w der nach";
/// Words around a name that leave it the same test.
const HARMLESS: &str = "value values wert valeur wartosc valor deger degeri result results test measured lab \
    laboratory mean average avg mittelwert moyenne srednia promedio ortalama content gehalt teneur zawartosc \
    contenido orani xrf wt mass weight masse massique poids masa peso gew wag \
    wagowo masy agirlikca kutlece dry oven od trocken sec seche seco seca kuru coefficient coeff \
    koeffizient coeficiente wspolczynnik katsayisi index indice wskaznik indeksi number iso astm din ts pn bs nf \
    une isrm h hr 24h 48h";

const LIMESTONE: &str = "limestone limestones lst kalkstein calcaire pierrecalcaire rochecalcaire wapien \
    wapienie caliza piedracaliza rocacaliza kirectasi kalker calcare calcario kalksteen";

const TRACE_ELEMENTS: &str = "Ba Ce Co Cr Cu Ga La Nb Nd Ni Pb Rb Sc Sr Th Zn Zr";

pub(super) fn is_trace_element(name: &str) -> bool {
    among(TRACE_ELEMENTS, name)
}

pub(super) fn among(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|own| own == word)
}

/// Umlauts may be typed as two letters, and the O of a formula as a zero.
fn spelling(words: &[String]) -> String {
    let joined: String = words.iter().map(String::as_str).collect();
    joined.replace("ae", "a").replace("oe", "o").replace("ue", "u").replace('0', "o")
}

fn without_joints(words: &[String]) -> Vec<String> {
    let is_inner = |index: usize| index > 0 && index + 1 < words.len();
    let kept = words.iter().enumerate().filter(|&(index, word)| !(is_inner(index) && among(JOINTS, word)));
    kept.map(|(_, word)| word.clone()).collect()
}

static TERMS: LazyLock<HashMap<String, Term>> = LazyLock::new(|| {
    let mut terms = HashMap::new();
    for line in TESTS.lines().chain(CHEMISTRY.lines()) {
        let term = Term::of_line(line);
        for words in line.split(',').map(words) {
            terms.insert(spelling(&without_joints(&words)), term);
            terms.insert(spelling(&words), term);
        }
    }
    terms
});

fn look_up(words: &[String]) -> Option<Term> {
    TERMS.get(&spelling(words)).or_else(|| TERMS.get(&spelling(&without_joints(words)))).copied()
}

/// The longest run of a name's words that is a term, with the words around it.
fn search(name: &str, accept: impl Fn(Term, &[String], &[&String]) -> bool) -> Option<Term> {
    const MAX_WORDS: usize = 14;
    let words =
        Some(name).filter(|name| is_short(name)).map(words).filter(|words| words.len() <= MAX_WORDS)?;
    let runs =
        (1..=words.len()).rev().flat_map(|length| (0..=words.len() - length).map(move |at| at..at + length));
    runs.into_iter().find_map(|run| {
        let around: Vec<&String> = words[..run.start].iter().chain(&words[run.end..]).collect();
        look_up(&words[run.clone()]).filter(|&term| accept(term, &words[run], &around))
    })
}

/// A number, or the code of a standard such as `C97` or `EN1936`.
fn is_code(word: &str) -> bool {
    let digits = word.bytes().filter(u8::is_ascii_digit).count();
    digits == word.len() || digits >= 3 || (digits == 2 && word.len() == 3 && word.starts_with(['c', 'd']))
}

/// The term that a header's name stands for. A word that could make it another test, such as "saturated"
/// or the D of "Shore D", leaves it unknown.
pub(super) fn term(name: &str) -> Option<Term> {
    let term = search(name, |term, run, around| {
        let harmless = |word: &&String| {
            among(HARMLESS, word)
                || (word.len() > 1 && among(JOINTS, word))
                || is_code(word)
                || (term == Term::POROSITY && among("vol volume percent", word))
                || (term == Term("LOI") && *word == "c")
        };
        // As in "Loss on ignition (LOI)", the rest may say the same again.
        let rest: Vec<String> =
            around.iter().filter(|word| !harmless(word)).map(|&word| word.clone()).collect();
        around.is_empty() || (run.concat().len() > 1 && (rest.is_empty() || look_up(&rest) == Some(term)))
    })?;
    // On iron, and only there, an asterisk means "total".
    Some(match (term.0, name.contains('*')) {
        ("FeO", true) => Term("FeOT"),
        ("Fe2O3", true) => Term("Fe2O3T"),
        _ => term,
    })
}

/// A term that is only part of a name.
pub(super) fn mentioned(name: &str) -> Option<Term> {
    search(name, |term, run, _| run.concat().len() > 2 && term != Term::SAMPLE && term != Term::ROCK)
}

pub(super) fn is_limestone(text: &str) -> bool {
    is_short(text) && among(LIMESTONE, &key(text))
}

pub(super) fn is_unit_word(word: &str) -> bool {
    among("unit units uom einheit unite unites jednostka unidad unidades birim birimi", word)
}
