//! Our side of the speed benchmark: one program, built natively and for wasm, which `main.js` drives.
//!
//! A request prepares a job, runs it or asks for its result, so that the driver can time the running alone.

use std::error::Error;

use serde::{Deserialize, Serialize};
use stonegauge::explain;
use stonegauge::learn::{Dataset, Fit, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::{Forward, Predictor};
use stonegauge::train::{self, Column, Columns, Learner, Settings};

type Fallible<T> = Result<T, Box<dyn Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    Prepare(Job),
    Run(usize),
    Result {},
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Job {
    Fits(Vec<Fitting>),
    Forward {
        predictor: Predictor,
        rows: Matrix,
    },
    Explain {
        predictor: Predictor,
        rows: Matrix,
        background: Matrix,
    },
    /// Validation, the final fit and the ranges, as a user's training does them.
    Train(Fitting),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Fitting {
    learner: Learner,
    features: Matrix,
    targets: Vec<f64>,
    held_out: Matrix,
    seed: u64,
}

#[derive(Clone, Default, Serialize)]
struct Outcome {
    values: Vec<f64>,
    iterations: usize,
}

#[derive(Default)]
#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
pub struct Session {
    job: Option<Job>,
    outcome: Outcome,
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen::prelude::wasm_bindgen)]
impl Session {
    pub fn start() -> Self {
        Self::default()
    }

    /// Both are JSON. The reply is `{"Ok": …}` or `{"Err": "…"}`.
    pub fn reply(&mut self, request: &str) -> String {
        serde_json::json!(self.serve(request).map_err(|error| error.to_string())).to_string()
    }
}

impl Session {
    fn serve(&mut self, request: &str) -> Fallible<Outcome> {
        match serde_json::from_str(request)? {
            Request::Prepare(job) => *self = Self { job: Some(job), ..Self::default() },
            Request::Run(times) => (0..times).try_for_each(|_| self.run())?,
            Request::Result {} => return Ok(self.outcome.clone()),
        }
        Ok(Outcome::default())
    }

    fn run(&mut self) -> Fallible<()> {
        match self.job.as_ref().ok_or("no job is prepared")? {
            Job::Fits(fits) => {
                self.outcome = Outcome::default();
                fits.iter().try_for_each(|fitting| fitting.fit(&mut self.outcome))?;
            }
            Job::Forward { predictor, rows } => self.outcome.values = predictor.predict(rows),
            Job::Explain { predictor, rows, background } => {
                let explain = |row| {
                    let enumerated = || explain::shapley(&|rows| predictor.predict(rows), row, background);
                    explain::tree(predictor, row, background).unwrap_or_else(enumerated).contributions
                };
                self.outcome.values = rows.rows().flat_map(explain).collect();
            }
            Job::Train(fitting) => fitting.train()?,
        }
        Ok(())
    }
}

impl Fitting {
    fn fit(&self, outcome: &mut Outcome) -> Fallible<()> {
        let data = Dataset::new(self.features.clone(), self.targets.clone())?;
        let fitted = self.learner.fit(&data, self.seed, &Unwatched)?;
        outcome.values.extend(fitted.predictor.predict(&self.held_out));
        outcome.iterations += fitted.losses.map_or(0, |losses| losses.training.len());
        Ok(())
    }

    fn train(&self) -> Fallible<()> {
        let input = |at| Column::of_numbers(&format!("x{at}"), self.features.column(at));
        let target = Column::of_numbers("y", self.targets.iter().copied());
        let columns = Columns::new((0..self.features.width()).map(input).chain([target]).collect());
        let settings = Settings { seed: self.seed, keep_rows: true, ..Settings::new("y") };
        train::train(&columns, &settings, &self.learner.clone().into(), &Unwatched)?;
        Ok(())
    }
}

/// In wasm there is no input, and the page holds a [`Session`].
fn main() -> Fallible<()> {
    let mut session = Session::start();
    for line in std::io::stdin().lines() {
        println!("{}", session.reply(&line?));
    }
    Ok(())
}
