//! One learner's findings.

use super::side_by_side::{MAX_BARS, importance, in_order};
use super::{Exhibit, Figure, Layer, Mark, Point, Section, Sheet, score, size, titled};
use crate::learn::LossCurves;
use crate::model::{Model, Range};
use crate::quantity::Interval;
use crate::quantity::format::{fixed, with_unit};
use crate::train::{Entry, Skill, Trained, card, equations};
use crate::validate::describe::{deviation, mean, pearson};

impl Entry<'_> {
    /// `trained` is its fit to every row, unless it is [withheld](Entry::withheld).
    pub fn exhibit(&self, trained: Option<&Trained>) -> Exhibit {
        let Entry { report, evaluation, .. } = *self;
        let (unit, pooled) = (&report.target.unit, evaluation.scores.pooled);
        let mut readings = vec![
            ("Typical error".into(), with_unit(&size(pooled.rmse), unit)),
            ("Error of the mean".into(), with_unit(&size(report.baseline.pooled.rmse), unit)),
        ];
        match &evaluation.on_random_splits {
            Some(random) => readings.extend([
                ("R², new sources".into(), score(pooled.r2)),
                ("R², known sources".into(), score(random.pooled.r2)),
            ]),
            None => readings.push(("R², new samples".into(), score(pooled.r2))),
        }
        let mut sentences = card::findings(report, evaluation);
        sentences.retain(|sentence| sentence != card::skill(evaluation.skill));
        sentences.extend(self.new_sources());

        let predictions = self.scatters().into_iter().chain(in_order(report, &[evaluation])).collect();
        let mut sections = vec![
            Section::new("Predictions", &report.data, Vec::new(), predictions),
            Section::new("What matters", "", Vec::new(), self.influences().into()),
        ];
        if let Some(trained) = trained {
            let model = trained.file.model();
            sections.extend(self.ranges(model, trained.coverage));
            sections.extend(trained.losses.as_ref().map(losses));
            sections.extend(equations(model).map(|lines| {
                let sheet = Sheet::new(
                    "Fitted to every row",
                    &["Equation"],
                    lines.into_iter().map(|line| vec![line]),
                );
                Section::new("Equations", "", vec![sheet], Vec::new())
            }));
        }
        Exhibit {
            headline: card::skill(evaluation.skill).into(),
            caution: evaluation.skill != Skill::Better,
            sentences,
            readings,
            notes: report.remedies.iter().map(|remedy| remedy.message.clone()).collect(),
            sections,
            file: trained.map(|trained| trained.file.to_json()),
            withheld: self.withheld().map(Into::into),
        }
    }

    fn new_sources(&self) -> Option<String> {
        const NOTICEABLE: f64 = 0.03;
        let Some(random) = &self.evaluation.on_random_splits else {
            return Some("No source column was chosen, so this does not show whether it holds for a quarry not seen before.".into());
        };
        let (known, new) = (random.pooled.r2?, self.evaluation.scores.pooled.r2?);
        Some(if known - new > NOTICEABLE {
            format!(
                "So the score falls from {} to {} when whole sources are held out. For a new source, expect the lower.",
                score(known),
                score(new)
            )
        } else {
            "So it does about as well for a source that it has not seen.".into()
        })
    }

    /// The index, the result and the mean held-out prediction of each row that was tested.
    fn tested(&self) -> impl Iterator<Item = (usize, f64, f64)> {
        let predicted = self.evaluation.predicted.iter().enumerate();
        predicted.filter_map(|(row, &predicted)| Some((row, self.report.measured[row], predicted?)))
    }

    fn dot(&self, row: usize, x: f64, y: f64) -> Point {
        Point { label: format!("Row {}", self.report.rows[row]), ..Point::at(x, y) }
    }

    /// The least-squares line of the predictions on the results.
    fn trend(&self) -> Option<Layer> {
        let (x, y): (Vec<f64>, Vec<f64>) = self.tested().map(|(_, x, y)| (x, y)).unzip();
        let slope = pearson(&x, &y)? * deviation(&y) / deviation(&x);
        let (intercept, span) = (mean(&y) - slope * mean(&x), Interval::around(x));
        let name = format!("trend: slope {}, intercept {}", score(slope), size(intercept));
        Some(Layer::new(&name, Mark::Line, [span.min, span.max].map(|x| Point::at(x, intercept + slope * x))))
    }

    fn scatters(&self) -> [Figure; 2] {
        let unit = &self.report.target.unit;
        let pairs = self.tested().map(|(row, measured, predicted)| self.dot(row, measured, predicted));
        let residuals =
            self.tested().map(|(row, measured, predicted)| self.dot(row, predicted, measured - predicted));
        let span = Interval::around(self.tested().map(|(.., predicted)| predicted));
        let zero = Layer::new("", Mark::Guide, [span.min, span.max].map(|x| Point::at(x, 0.0)));
        [
            Figure::against_measured(
                "Held-out predictions. A perfect model would put every dot on the diagonal, and have a slope of 1.",
                unit,
                [Layer::new("", Mark::Dots, pairs)].into_iter().chain(self.trend()).collect(),
            ),
            Figure::new(
                "Residuals",
                "A curve or a funnel shows where the model is biased or less sure.",
                [&titled("Predicted", unit), &titled("Measured − predicted", unit)],
                vec![Layer::new("", Mark::Dots, residuals), zero],
            ),
        ]
    }

    /// Short, and without units.
    pub(super) fn feature_names(&self) -> Vec<String> {
        self.study.samples.feature_headings().into_iter().map(|heading| heading.name).collect()
    }

    fn influences(&self) -> [Figure; 2] {
        let names = self.feature_names();
        let amplitudes = names.iter().zip(&self.report.description.cosine_amplitude);
        let mut bars: Vec<_> = amplitudes.filter_map(|(name, &value)| Some((name.clone(), value?))).collect();
        bars.sort_by(|a, b| b.1.total_cmp(&a.1));
        bars.truncate(MAX_BARS);
        let points =
            bars.iter().enumerate().map(|(row, &(_, value))| Point::bar(row, value, 0.0, score(value)));
        let layers = vec![Layer::new("", Mark::Bars, points)];
        let amplitude = Figure::bars(
            "Cosine amplitude",
            "The Böhme paper's sensitivity. It describes the data and not the model, and is high for any input far from zero.",
            "Strength of relation",
            bars.into_iter().map(|(name, _)| name).collect(),
            layers,
        );
        [importance(&names, &[self.evaluation]), amplitude]
    }

    fn ranges(&self, model: &Model, coverage: Option<f64>) -> Option<Section> {
        let Range::Errors(errors) = &model.range else { return None };
        let mut tested: Vec<_> = self.tested().collect();
        tested.sort_by(|a, b| a.2.total_cmp(&b.2));
        let (mut bands, mut inside, mut outside) = (Vec::new(), Vec::new(), Vec::new());
        // Thinned here, so that the dots that remain keep their own ranges.
        for (rank, &(row, measured, predicted)) in
            tested.iter().enumerate().step_by(tested.len().div_ceil(300))
        {
            let (central, x) =
                (errors.central(&self.study.data().features().select_rows(&[row]))[0], (rank + 1) as f64);
            let [low, high] = [central.min, central.max].map(|error| model.link.output(predicted + error));
            bands.push(Point { low, high, ..Point::at(x, predicted) });
            if (low..=high).contains(&measured) { &mut inside } else { &mut outside }
                .push(self.dot(row, x, measured));
        }
        let layers = vec![
            Layer::new("90 % range", Mark::Ranges, bands),
            Layer::new("measured, inside", Mark::Dots, inside),
            Layer::new("outside", Mark::Dots, outside),
        ];
        let axes = [
            "Samples, from the lowest prediction to the highest",
            &titled(&model.target.label, &model.target.unit),
        ];
        let figure = Figure::new(
            "Coverage of the ranges",
            "The calculator's range, set around each held-out prediction.",
            axes,
            layers,
        );
        let note = coverage.map(|share| {
            format!(
                "A 90 % range made from other rows' errors held {} % of held-out results.",
                fixed(100.0 * share, 0)
            )
        });
        Some(Section::new("Ranges", &note.unwrap_or_default(), Vec::new(), vec![figure]))
    }
}

fn losses(curves: &LossCurves) -> Section {
    let named = [("training", &curves.training), ("validation", &curves.validation)];
    let layers = named.into_iter().filter(|(_, losses)| !losses.is_empty());
    let layers =
        layers.map(|(name, losses)| Layer::series(name, Mark::Line, losses.iter().copied())).collect();
    let figure = Figure::new(
        "Loss curves",
        "Of the final fit. A validation loss that rises shows overfitting.",
        ["Epoch", "Mean squared error"],
        layers,
    );
    Section::new("Loss curves", "", Vec::new(), vec![figure])
}
