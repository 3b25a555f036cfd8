use std::borrow::Cow;

use js_sys::{Object, Reflect};
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::to_js;
use crate::calculator::{self, Answer, Description, Entry, Explain, Given, Options, builtin};
use crate::matrix::Matrix;
use crate::model::ModelFile;
use crate::quantity::format::{list, quoted, significant};
use crate::quantity::unit;

#[wasm_bindgen]
pub struct Calculator(Cow<'static, calculator::Calculator>);

impl Calculator {
    pub fn inner(&self) -> &calculator::Calculator {
        &self.0
    }
}

#[wasm_bindgen]
impl Calculator {
    #[wasm_bindgen(js_name = builtinIds)]
    pub fn builtin_ids() -> Vec<String> {
        builtin::ids().map(String::from).collect()
    }

    #[wasm_bindgen(js_name = builtinTab)]
    pub fn builtin_tab(id: &str) -> Option<String> {
        builtin::tab(id).map(String::from)
    }

    pub fn builtin(id: &str) -> Result<Calculator, JsError> {
        let unknown = || {
            let ids = list(&Self::builtin_ids(), "and");
            JsError::new(&format!("{} is not a built-in model. They are {ids}.", quoted(id)))
        };
        Ok(Self(Cow::Borrowed(builtin::find(id).ok_or_else(unknown)?)))
    }

    /// Reads the text of a model file.
    pub fn parse(text: &str) -> Result<Calculator, JsError> {
        Ok(Self(Cow::Owned(calculator::Calculator::new(ModelFile::parse(text)?))))
    }

    pub fn describe(&self) -> Result<Ts<Description>, JsError> {
        to_js(&self.0.describe())
    }

    /// `units` gives, by input name, the unit of a value that carries none.
    pub fn answer(
        &self,
        values: &Object,
        units: &Object,
        limit: &JsValue,
        extrapolate: bool,
        explain: &str,
    ) -> Result<Ts<Answer>, JsError> {
        let explain = match explain {
            "none" => Explain::None,
            "features" => Explain::Features,
            "inputs" => Explain::Inputs,
            _ => return Err(JsError::new(r#"explain must be "features", "inputs" or "none"."#)),
        };
        let (values, limit) = (Values::new(values, units), Owned::from(limit));
        let options = Options { extrapolate, limit: Some(limit.given()), explain };
        to_js(&self.0.answer(&values.entries(), &options))
    }

    /// Takes columns of `height` values, one after another, and gives the estimates, lows and highs in that way.
    pub fn screen(&self, columns: Vec<f64>, height: usize) -> Vec<f64> {
        let results = self.0.screen(&Matrix::new(columns, height).transposed());
        Matrix::new(results.into_flattened(), 3).transposed().into_values()
    }
}

/// `value` in another unit, as text for a field.
#[wasm_bindgen]
pub fn convert(value: f64, from: &str, to: &str) -> Option<String> {
    unit::convert(value, from, to).map(|converted| significant(converted, 5))
}

/// The names, values and units of a JavaScript object.
pub struct Values(Vec<(String, Owned, String)>);

impl Values {
    pub fn new(values: &Object, units: &Object) -> Self {
        let entry = |key: JsValue| {
            let of = |object: &Object| Reflect::get(object, &key).unwrap_or_default();
            (
                key.as_string().unwrap_or_default(),
                Owned::from(&of(values)),
                of(units).as_string().unwrap_or_default(),
            )
        };
        Self(Object::keys(values).iter().map(entry).collect())
    }

    pub fn entries(&self) -> Vec<Entry<'_>> {
        self.0
            .iter()
            .map(|(name, value, unit)| Entry { name, value: value.given(), unit, mark: None })
            .collect()
    }
}

enum Owned {
    Number(f64),
    Text(String),
}

impl From<&JsValue> for Owned {
    /// A value that is neither a number nor text becomes the name of its type, and is refused as that.
    fn from(value: &JsValue) -> Self {
        match value.as_f64() {
            Some(number) => Self::Number(number),
            None if value.is_null_or_undefined() => Self::Text(String::new()),
            None => {
                Self::Text(value.as_string().or_else(|| value.js_typeof().as_string()).unwrap_or_default())
            }
        }
    }
}

impl Owned {
    fn given(&self) -> Given<'_> {
        match self {
            Self::Number(number) => Given::Number(*number),
            Self::Text(text) => Given::Text(text),
        }
    }
}
