//! Shapley values of the training rows. They can be slow, so a caller adds rows for as long as it cares to wait.

use serde::Serialize;

use super::{Figure, Layer, Mark, Point, titled};
use crate::calculator::Contribution;
use crate::explain;
use crate::matrix::Matrix;
use crate::model::Model;
use crate::random::Random;
use crate::train::{Entry, Heading};

const MAX_ROWS: usize = 200;
const MAX_DEPENDENCES: usize = 6;

pub struct Shap {
    model: Model,
    headings: Vec<Heading>,
    /// In random order, so that the first of them are a fair sample.
    rows: Matrix,
    total: usize,
    samples: Vec<Vec<Contribution>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ShapFigures {
    pub samples: Vec<Vec<Contribution>>,
    pub unit: String,
    pub note: String,
    /// For the inputs that matter most.
    pub dependences: Vec<Figure>,
}

impl Shap {
    pub fn new(entry: &Entry, model: &Model) -> Self {
        let samples = &entry.study.samples;
        let mut order = Random::new(entry.report.seed).permutation(samples.rows.height());
        order.truncate(MAX_ROWS);
        let (rows, total) = (samples.rows.select_rows(&order), samples.rows.height());
        Self { model: model.clone(), headings: samples.feature_headings(), rows, total, samples: Vec::new() }
    }

    /// Explains one more row. False once there is none left.
    pub fn advance(&mut self) -> bool {
        let Some(row) = self.rows.rows().nth(self.samples.len()) else { return false };
        let features = self.model.preprocess.features(&Matrix::from_row(row)).into_owned();
        let parts = self
            .headings
            .iter()
            .zip(features.row(0))
            .zip(explain::by_feature(&self.model, row).contributions);
        let named = parts.map(|((heading, &value), contribution)| Contribution {
            name: heading.name.clone(),
            label: heading.label().into(),
            value,
            unit: heading.unit.clone(),
            contribution,
        });
        self.samples.push(named.collect());
        true
    }

    pub fn figures(&self) -> ShapFigures {
        let unit = &self.model.target.unit;
        let of = |feature: usize| self.samples.iter().map(move |sample| &sample[feature]);
        let weight = |feature: usize| of(feature).map(|part| part.contribution.abs()).sum::<f64>();
        let mut features: Vec<usize> = (0..self.headings.len()).collect();
        features.sort_by(|&a, &b| weight(b).total_cmp(&weight(a)));
        let dependence = |&feature: &usize| {
            let heading = &self.headings[feature];
            let dots =
                Layer::new("", Mark::Dots, of(feature).map(|part| Point::at(part.value, part.contribution)));
            let axes = [titled(&heading.name, &heading.unit), titled("Contribution", unit)];
            Figure::new(&format!("Dependence on {}", heading.name), "", [&axes[0], &axes[1]], vec![dots])
        };
        ShapFigures {
            samples: self.samples.clone(),
            unit: unit.clone(),
            note: format!(
                "How far each input moves the answer, for {} of the {} samples. It shows what the model does, not what causes the result.",
                self.samples.len(),
                self.total
            ),
            dependences: features.iter().take(MAX_DEPENDENCES).map(dependence).collect(),
        }
    }
}
