//! Two ways in which a test flatters a model, shown on one table with one learner.

use super::{Exhibit, Figure, Layer, Mark, Point, Section, score};
use crate::learn::{CatBoost, Dataset, Fit, Unwatched};
use crate::model::Link;
use crate::recipe::examples::{ExampleTable, Property, Purpose};
use crate::table::{Layout, Overrides, Table};
use crate::train::data::Samples;
use crate::train::{Settings, TrainError, card};
use crate::validate::{Oversampled, Protocol, Scores, Smote, Trial};

/// The held-out R² of each way of testing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leaks {
    pub sources_held_out: f64,
    pub random_rows: f64,
    /// These two have one sample from each quarry, so that only the oversampling can leak.
    pub oversampled_inside: f64,
    pub oversampled_first: f64,
}

/// On the simulated table of polished stone values.
pub fn leaks() -> Result<Leaks, TrainError> {
    let csv = ExampleTable::new(Property::Psv, Purpose::Train).to_csv();
    let table = Table::read(csv.as_bytes(), &Layout::default()).expect("the example is a table");
    let mut settings = Settings { oxides: true, ..Settings::new("PSV") };
    let data = Samples::new(&settings.prepare(&table, &Overrides::default())?, &settings)?.data;

    let r2 = |learner: &dyn Fit, data: &Dataset| -> Result<f64, TrainError> {
        let splits = Protocol::Folds { folds: 10, repeats: 1 }.splits(data, 0)?;
        let trials =
            splits.iter().map(|split| Trial::run(learner, data, split, Link::default(), &[], &Unwatched));
        Ok(Scores::of(data, &splits, &trials.collect::<Result<Vec<_>, _>>()?).pooled.r2.unwrap_or(0.0))
    };
    let (smote, trees) = (Smote::default(), CatBoost { trees: 200, depth: 4, ..CatBoost::default() });
    let inside = Oversampled { smote: Some(smote), learner: trees.clone() };
    let unsourced = data.clone().with_sources(None);
    let mut firsts: Vec<usize> = (0..data.rows()).collect();
    firsts.dedup_by_key(|row| data.sources().map(|sources| sources[*row]));
    let one_each = unsourced.select(&firsts);
    Ok(Leaks {
        sources_held_out: r2(&trees, &data)?,
        random_rows: r2(&trees, &unsourced)?,
        oversampled_inside: r2(&inside, &one_each)?,
        oversampled_first: r2(&trees, &smote.resample(&one_each, 0)?)?,
    })
}

impl Leaks {
    pub fn exhibit(&self) -> Exhibit {
        let (fair, leaky) =
            ([self.sources_held_out, self.oversampled_inside], [self.random_rows, self.oversampled_first]);
        let layer = |name, scores: [f64; 2]| {
            Layer::new(
                name,
                Mark::Bars,
                scores.into_iter().enumerate().map(|(row, r2)| Point::bar(row, r2, 0.0, score(r2))),
            )
        };
        let figure = Figure::bars(
            "One learner, two leaks",
            "CatBoost on 10 folds of the simulated PSV table.",
            "R²",
            vec!["Quarries".into(), "Oversampling".into()],
            vec![layer("fair test", fair), layer("leaking test", leaky)],
        );
        let ([sources, inside], [random, first]) = (fair.map(score), leaky.map(score));
        Exhibit {
            headline: "The learner never improves. Only the test gets easier.".into(),
            sentences: vec![
                format!(
                    "With whole quarries held out, R² is {sources}. With rows held out at random it is {random}, as a tested sample has a sister from its quarry among the training rows."
                ),
                format!(
                    "On one sample from each quarry, R² is {inside} when oversampling stays inside the training folds. Oversampling before the split makes it {first}, as the test then holds made-up rows that lie between training rows."
                ),
                card::SIMULATED.into(),
            ],
            sections: vec![Section::new("The scores", "", Vec::new(), vec![figure])],
            ..Exhibit::default()
        }
    }
}
