//! Equations as runs of tokens, so that the typeset working and the spreadsheet formula have one source.

use serde::Serialize;

use crate::quantity::format::significant;

/// Excel takes no longer formula.
const MAX_FORMULA: usize = 8192;

/// A letter with a subscript, and its value for the sample.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Variable {
    pub letter: char,
    /// From one. Zero stands for no subscript.
    pub index: usize,
    pub value: f64,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum MathToken {
    /// Never negative: a sign is an operator.
    Number {
        value: f64,
        text: String,
    },
    Variable {
        variable: Variable,
    },
    /// Its name, and the bracket that opens its arguments.
    Function {
        name: String,
    },
    /// One of `+ − × , )`.
    Operator {
        sign: char,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct WorkedEquation {
    pub subject: Variable,
    pub right: Vec<MathToken>,
    /// The right side once its inner sum is worked out. Empty if it has none.
    pub reduced: Vec<MathToken>,
}

impl Variable {
    pub(super) fn new(letter: char, index: usize, value: f64) -> Self {
        Self { letter, index, value, text: significant(value, 6) }
    }

    pub(super) fn tokens(&self) -> Vec<MathToken> {
        vec![MathToken::Variable { variable: self.clone() }]
    }

    fn is(&self, other: &Self) -> bool {
        (self.letter, self.index) == (other.letter, other.index)
    }
}

pub(super) fn operator(sign: char) -> MathToken {
    MathToken::Operator { sign }
}

/// `weight × factor + … + constant`. A weight of one and a constant of zero are left out.
pub(super) fn sum(terms: impl IntoIterator<Item = (f64, Vec<MathToken>)>, constant: f64) -> Vec<MathToken> {
    let mut tokens = Vec::new();
    for (weight, factor) in terms.into_iter().chain([(constant, Vec::new())]) {
        if factor.is_empty() && weight == 0.0 && !tokens.is_empty() {
            continue;
        }
        if weight < 0.0 || !tokens.is_empty() {
            tokens.push(operator(if weight < 0.0 { '−' } else { '+' }));
        }
        if factor.is_empty() || weight.abs() != 1.0 {
            tokens.push(MathToken::Number { value: weight.abs(), text: significant(weight.abs(), 6) });
            tokens.extend((!factor.is_empty()).then(|| operator('×')));
        }
        tokens.extend(factor);
    }
    tokens
}

pub(super) fn call(name: &str, arguments: Vec<MathToken>) -> Vec<MathToken> {
    [vec![MathToken::Function { name: name.into() }], arguments, vec![operator(')')]].concat()
}

/// The same formula for the two kinds of spreadsheet.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct SpreadsheetCopy {
    pub decimal_point: PastedCells,
    pub decimal_comma: PastedCells,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PastedCells {
    /// It reads its inputs from A2, B2 and so on.
    pub formula: String,
    /// To paste at A1: a row of headings, then the inputs and the formula, with tabs between.
    pub cells: String,
}

/// The last of `equations` as one formula. A variable that none of them defines is the input of that index.
/// `headings` names the inputs, then the result. `None` if the formula is too long for a spreadsheet.
pub(super) fn spreadsheet(
    equations: &[WorkedEquation],
    inputs: &[f64],
    headings: &[String],
) -> Option<SpreadsheetCopy> {
    let formula = format!("={}", expanded(&equations.last()?.right, equations));
    let headings: Vec<String> = headings.iter().map(|heading| as_text(heading)).collect();
    let pasted = |localise: fn(&str) -> String| {
        let values: String = inputs.iter().map(|value| localise(&format!("{value}\t"))).collect();
        let formula = localise(&formula);
        PastedCells { cells: format!("{}\n{values}{formula}\n", headings.join("\t")), formula }
    };
    (formula.len() <= MAX_FORMULA).then(|| SpreadsheetCopy {
        decimal_point: pasted(|text| text.into()),
        decimal_comma: pasted(|text| text.replace(',', ";").replace('.', ",")),
    })
}

fn expanded(tokens: &[MathToken], equations: &[WorkedEquation]) -> String {
    let write = |token: &MathToken| match token {
        MathToken::Number { value, .. } => value.to_string(),
        MathToken::Function { name } => format!("{}(", name.to_ascii_uppercase()),
        MathToken::Operator { sign: '−' } => "-".into(),
        MathToken::Operator { sign: '×' } => "*".into(),
        MathToken::Operator { sign } => sign.to_string(),
        MathToken::Variable { variable } => match equations.iter().find(|it| it.subject.is(variable)) {
            Some(definition) => format!("({})", expanded(&definition.right, equations)),
            None => format!("{}2", char::from(b'A' + variable.index as u8 - 1)),
        },
    };
    tokens.iter().map(write).collect()
}

/// A user's label must neither spill into another cell nor be run as a formula.
fn as_text(label: &str) -> String {
    let plain = label.replace(|letter: char| letter.is_control() || "\",;".contains(letter), " ");
    let inert =
        |word: &str| if word.starts_with(['=', '+', '-', '@']) { format!("'{word}") } else { word.into() };
    plain.split_whitespace().map(inert).collect::<Vec<String>>().join(" ")
}
