use super::{Exhibit, Figure, Layer, Mark, Point, Section, Sheet, size, titled};
use crate::model::ModelFile;
use crate::quantity::Interval;
use crate::quantity::format::{significant, with_unit};
use crate::train::calibrate::{Calibrated, DOES_NOT_HELP, HELPS};
use crate::validate::describe::mean;

impl Calibrated {
    fn stages(&self) -> [(&'static str, &[f64]); 2] {
        [("before", &self.before), ("after", &self.after)]
    }

    /// The errors before and after.
    pub fn errors(&self) -> Sheet {
        let row = |(name, estimates): (&str, &[f64])| {
            let metrics = self.metrics(estimates);
            let figures =
                [metrics.rmse, metrics.mae, mean(estimates) - mean(&self.measured), metrics.a20].map(size);
            [name.into()].into_iter().chain(figures).collect()
        };
        Sheet::new(
            "Leave-one-out errors",
            &["Calibration", "RMSE", "MAE", "Bias", "a20 %"],
            self.stages().map(row),
        )
    }

    pub fn exhibit(&self) -> Exhibit {
        let unit = &self.target.unit;
        let reading = |(name, estimates)| {
            (format!("Typical error {name}"), with_unit(&size(self.metrics(estimates).rmse), unit))
        };
        let dots = |y: fn(f64, f64) -> f64| {
            self.stages().map(|(name, estimates)| {
                let rows = self.positions.iter().zip(&self.measured).zip(estimates);
                let dot = |((position, &measured), &estimate)| Point {
                    label: format!("Row {position}"),
                    ..Point::at(measured, y(measured, estimate))
                };
                Layer::new(name, Mark::Dots, rows.map(dot))
            })
        };
        let scatter = Figure::against_measured(
            "After calibration, each sample is predicted from the others.",
            unit,
            dots(|_, estimate| estimate).into(),
        );
        let span = Interval::around(self.measured.iter().copied());
        let zero = Layer::new("", Mark::Guide, [span.min, span.max].map(|x| Point::at(x, 0.0)));
        let residuals = Figure::new(
            "Residuals",
            "Dots all on one side of the line show a bias.",
            [&titled("Measured", unit), &titled("Measured − predicted", unit)],
            dots(|measured, estimate| measured - estimate).into_iter().chain([zero]).collect(),
        );
        let row = |at: usize| {
            let values = [&self.measured, &self.before, &self.after].map(|values| significant(values[at], 4));
            [self.positions[at].clone()].into_iter().chain(values).collect()
        };
        let each = Sheet::new(
            "Each sample",
            &["Row", "Measured", "Before", "After"],
            (0..self.measured.len()).map(row),
        );
        let headline = if self.file.is_some() { HELPS } else { DOES_NOT_HELP };
        Exhibit {
            headline: headline.into(),
            caution: self.file.is_none(),
            sentences: self.statement.iter().filter(|sentence| *sentence != headline).cloned().collect(),
            readings: self.stages().map(reading).into(),
            notes: self.left_out.clone(),
            sections: vec![
                Section::new("Before and after", "", Vec::new(), vec![scatter, residuals]),
                Section::new("The numbers", "", vec![self.errors(), each], Vec::new()),
            ],
            file: self.file.as_ref().map(ModelFile::to_json),
            withheld: None,
        }
    }
}
