//! Training and calibration, for the workers.

use std::cell::RefCell;

use js_sys::Function;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::table::Table;
use super::{Calculator, to_js};
use crate::learn::LearnError;
use crate::recipe::examples::{ExampleTable, Property, Purpose};
use crate::table::{Mapping, Overrides};
use crate::train::exhibit::{self, Exhibit, Ranking, Shap, ShapFigures};
use crate::train::{self, Choices, Contest, Outcome, Preset, Proposal, Standings};

thread_local! {
    /// A `Watch` must be `Sync`, and so cannot hold a JavaScript function itself.
    static LISTENER: RefCell<Option<Function>> = const { RefCell::new(None) };
}

/// Cancelling ends the whole worker, so nothing is ever cancelled from here.
fn watch(done: f64) -> Result<(), LearnError> {
    LISTENER.with_borrow(|listener| {
        listener.as_ref().map(|listener| listener.call1(&JsValue::NULL, &done.into()))
    });
    Ok(())
}

/// `listener` hears what share of each trial or fit is done.
#[wasm_bindgen(js_name = onProgress)]
pub fn on_progress(listener: Function) {
    LISTENER.set(Some(listener));
}

/// Short enough to be typed into the command line.
#[wasm_bindgen(js_name = freshSeed)]
pub fn fresh_seed() -> Result<u32, JsError> {
    Ok(getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000)
}

#[derive(Serialize, Tsify)]
pub struct Method {
    preset: Preset,
    title: String,
    summary: String,
}

#[derive(Serialize, Tsify)]
pub struct Methods(Vec<Method>);

#[wasm_bindgen]
pub fn methods() -> Result<Ts<Methods>, JsError> {
    let method =
        |preset: Preset| Method { preset, title: preset.title().into(), summary: preset.summary().into() };
    to_js(&Methods(Preset::ALL.map(method).into()))
}

/// As CSV.
#[wasm_bindgen(js_name = exampleTable)]
pub fn example_table(property: Ts<Property>, purpose: Ts<Purpose>) -> Result<String, JsError> {
    Ok(ExampleTable::new(property.to_rust()?, purpose.to_rust()?).to_csv())
}

#[wasm_bindgen(js_name = leakLesson)]
pub fn leak_lesson() -> Result<Ts<Exhibit>, JsError> {
    to_js(&exhibit::leaks()?.exhibit())
}

#[wasm_bindgen]
pub fn propose(table: &Table, target: Option<usize>) -> Result<Ts<Proposal>, JsError> {
    to_js(&Proposal::new(table.inner(), target)?)
}

#[wasm_bindgen]
pub fn preview(table: &Table, choices: Ts<Choices>) -> Result<Ts<Exhibit>, JsError> {
    to_js(&exhibit::preview(table.inner(), &choices.to_rust()?)?)
}

#[wasm_bindgen]
pub fn calibrate(
    table: &Table,
    calculator: &Calculator,
    overrides: Ts<Overrides>,
) -> Result<Ts<Exhibit>, JsError> {
    let (table, calculator) = (table.inner(), calculator.inner());
    let mapping = Mapping::new(table, calculator.model(), &overrides.to_rust()?);
    to_js(&train::calibrate(table, calculator, &mapping)?.exhibit())
}

/// Every worker makes the same one and runs some of its trials. One of them then ranks the outcomes.
#[wasm_bindgen]
pub struct Training {
    contest: Contest,
    standings: Option<Standings>,
    shap: Option<Shap>,
}

#[wasm_bindgen]
impl Training {
    #[wasm_bindgen(constructor)]
    pub fn new(table: &Table, choices: Ts<Choices>, preset: Ts<Preset>) -> Result<Training, JsError> {
        let contest = choices.to_rust()?.contest(table.inner(), preset.to_rust()?)?;
        Ok(Self { contest, standings: None, shap: None })
    }

    pub fn trials(&self) -> usize {
        self.contest.trials()
    }

    /// The outcome, as text that only `rank` has to read.
    pub fn run(&self, trial: usize) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.contest.run(trial, &watch)?)?)
    }

    pub fn rank(&mut self, outcomes: Vec<String>) -> Result<Ts<Ranking>, JsError> {
        let outcomes: Result<Vec<Outcome>, _> =
            outcomes.iter().map(|text| serde_json::from_str(text)).collect();
        to_js(&self.standings.insert(self.contest.standings(&outcomes?)?).ranking())
    }

    /// Fits the entry at this place of the ranking to every row, if it may be a calculator.
    /// Of `choices`, only the title and the better way are read.
    pub fn examine(&mut self, place: usize, choices: Ts<Choices>) -> Result<Ts<Exhibit>, JsError> {
        let standings = self.standings.as_mut().ok_or_else(|| JsError::new("nothing has been ranked"))?;
        standings.relabel(&choices.to_rust()?);
        let entries = standings.entries();
        let entry =
            entries.get(place).ok_or_else(|| JsError::new("there is no such learner in the ranking"))?;
        let fit = entry.withheld().is_none().then(|| entry.model(&watch));
        let trained = fit.as_ref().and_then(|fit| fit.as_ref().ok());
        self.shap = trained.map(|trained| Shap::new(entry, trained.file.model()));
        let mut exhibit = entry.exhibit(trained);
        if let Some(Err(error)) = fit {
            exhibit.withheld = Some(format!("No calculator can be made: {error}."));
        }
        to_js(&exhibit)
    }

    /// Explains one more row by the model last examined. False once there is none left.
    #[wasm_bindgen(js_name = explainRow)]
    pub fn explain_row(&mut self) -> bool {
        self.shap.as_mut().is_some_and(Shap::advance)
    }

    pub fn explained(&self) -> Result<Ts<ShapFigures>, JsError> {
        to_js(&self.shap.as_ref().ok_or_else(|| JsError::new("no model has been fitted"))?.figures())
    }
}
