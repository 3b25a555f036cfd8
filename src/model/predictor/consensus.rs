//! A weighted mean, in log space, of published regressions and networks.
//!
//! The regressions count equally, each followed only where it runs the right way, so their mean is smooth
//! and monotone. The networks can earn up to half of the weight, and lose it where they are steep, outside
//! their data or far from the regressions.

use serde::{Deserialize, Serialize};

use super::repeats::Distinct;
use super::{Forward, Network};
use crate::matrix::Matrix;
use crate::model::{Damage, Formula, require};
use crate::quantity::Interval;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Consensus {
    pub regressions: Vec<Regression>,
    pub networks: Vec<NamedNetwork>,
    /// The relative scatter of each input's test: one "step".
    pub scatter: Vec<f64>,
    /// The log change per step at which a network keeps half of its weight.
    pub steep: f64,
    /// The standard deviation, in log distance from the regressions, of a network's bell-shaped weight.
    pub far: f64,
    /// The same, in steps outside the network's data.
    pub fade: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regression {
    pub formula: Formula,
    /// Beyond this, the formula is held at its edge value.
    pub followed: Interval,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedNetwork {
    pub name: String,
    pub source: String,
    pub inputs: Vec<usize>,
    /// What its data cover, for each of its inputs.
    pub ranges: Vec<Interval>,
    pub network: Network,
}

/// A network's view of one sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opinion {
    pub log: f64,
    /// The root mean square change of `log` when the inputs move by their scatter.
    pub sensitivity: f64,
    /// The shares of its weight that it keeps for being steady, inside its data and near the regressions.
    pub steady: f64,
    pub inside: f64,
    pub near: f64,
}

/// Every member's part in the answer for one sample. A member that lacks an input has none.
#[derive(Clone, Debug, PartialEq)]
pub struct Poll {
    pub regression_logs: Vec<Option<f64>>,
    pub opinions: Vec<Option<Opinion>>,
    /// For the regressions, then the networks. They add up to one.
    pub weights: Vec<f64>,
    pub log: f64,
}

impl Poll {
    /// In the order of `weights`.
    pub fn logs(&self) -> impl Iterator<Item = Option<f64>> + '_ {
        let networks = self.opinions.iter().map(|opinion| opinion.map(|opinion| opinion.log));
        self.regression_logs.iter().copied().chain(networks)
    }

    pub fn network_weight(&self) -> f64 {
        self.weights[self.regression_logs.len()..].iter().sum()
    }
}

impl Regression {
    /// The logarithm of its value for each value of its input.
    fn logs(&self, values: &Matrix) -> Vec<Option<f64>> {
        let log = |&value: &f64| {
            (!value.is_nan()).then(|| libm::log(self.formula.at(self.followed.nearest(value))))
        };
        values.values().iter().map(log).collect()
    }
}

impl NamedNetwork {
    /// For each row of its own inputs: the answer, then the answers with each input in turn a step down and up.
    fn probe(&self, rows: &Matrix, scatter: &[f64]) -> Vec<f64> {
        let width = self.inputs.len();
        let mut probes = Vec::with_capacity(rows.values().len() * (1 + 2 * width));
        for row in rows.rows() {
            for probe in 0..=2 * width {
                probes.extend_from_slice(row);
                if probe > 0 {
                    let (column, sign) = ((probe - 1) / 2, if probe % 2 == 1 { -1.0 } else { 1.0 });
                    let at = probes.len() - width + column;
                    probes[at] *= 1.0 + sign * scatter[self.inputs[column]];
                }
            }
        }
        self.network.predict(&Matrix::new(probes, width))
    }
}

impl Consensus {
    pub fn poll(&self, row: &[f64]) -> Poll {
        let mut last = None;
        self.each_poll(&Matrix::from_row(row), &mut |poll| last = Some(poll.clone()));
        last.expect("one row gives one poll")
    }

    /// Visits the poll of each row in turn.
    pub fn each_poll(&self, features: &Matrix, visit: &mut dyn FnMut(&Poll)) {
        let columns: Vec<Distinct> = (0..features.width()).map(|at| Distinct::of(features, &[at])).collect();
        let logs: Vec<Vec<Option<f64>>> =
            self.regressions.iter().map(|member| member.logs(&columns[member.formula.input].rows)).collect();
        let ask = |member: &NamedNetwork| {
            let Distinct { rows, places } = Distinct::of(features, &member.inputs);
            (self.opinions(member, &rows), places)
        };
        let opinions: Vec<_> = self.networks.iter().map(ask).collect();

        let mut poll = Poll { regression_logs: vec![], opinions: vec![], weights: vec![], log: 0.0 };
        for row in 0..features.height() {
            poll.regression_logs.clear();
            for (member, logs) in self.regressions.iter().zip(&logs) {
                poll.regression_logs.push(logs[columns[member.formula.input].places[row]]);
            }
            let regressions = poll.regression_logs.iter().flatten();
            let count = regressions.clone().count() as f64;
            let centre = regressions.sum::<f64>() / count;

            poll.opinions.clear();
            for (opinions, places) in &opinions {
                let near = |log: f64| libm::exp(-square((log - centre) / self.far) / 2.0);
                poll.opinions.push(opinions[places[row]].map(|own| Opinion { near: near(own.log), ..own }));
            }
            let networks = poll.opinions.iter().flatten().count() as f64;

            let trust = |opinion: Opinion| opinion.steady * opinion.inside * opinion.near / networks;
            poll.weights.clear();
            poll.weights.extend(poll.regression_logs.iter().map(|log| log.map_or(0.0, |_| 1.0 / count)));
            poll.weights.extend(poll.opinions.iter().map(|opinion| opinion.map_or(0.0, trust)));
            let total: f64 = poll.weights.iter().sum();
            poll.weights.iter_mut().for_each(|weight| *weight /= total);
            poll.log = poll.logs().zip(&poll.weights).map(|(log, weight)| log.unwrap_or(0.0) * weight).sum();
            visit(&poll);
        }
    }

    /// For each row of the network's own inputs, as if it were at one with the regressions.
    fn opinions(&self, member: &NamedNetwork, rows: &Matrix) -> Vec<Option<Opinion>> {
        let is_whole = |row: &[f64]| !row.iter().any(|value| value.is_nan());
        if !rows.rows().any(is_whole) {
            return vec![None; rows.height()];
        }
        let answers = member.probe(rows, &self.scatter);
        let probed = rows.rows().zip(answers.chunks(1 + 2 * rows.width()));
        probed.map(|(row, answers)| is_whole(row).then(|| self.opinion(member, row, answers))).collect()
    }

    fn opinion(&self, member: &NamedNetwork, row: &[f64], answers: &[f64]) -> Opinion {
        // Close to the logarithm of the ratio, and cheaper.
        let change = |moved: f64| (moved - answers[0]) / (moved * answers[0]).sqrt();
        let sensitivity = (answers[1..].iter().map(|&moved| square(change(moved))).sum::<f64>() / 2.0).sqrt();
        let steps_outside = |((&value, &input), range): ((&f64, &usize), &Interval)| {
            range.excess(value) / (range.nearest(value) * self.scatter[input])
        };
        let steps = row.iter().zip(&member.inputs).zip(&member.ranges).map(steps_outside);
        Opinion {
            log: libm::log(answers[0]),
            sensitivity,
            steady: 1.0 / (1.0 + square(sensitivity / self.steep)),
            inside: libm::exp(-steps.map(square).sum::<f64>() / square(self.fade) / 2.0),
            near: 1.0,
        }
    }
}

fn square(value: f64) -> f64 {
    value * value
}

impl Forward for Consensus {
    /// The logarithm of the consensus. NaN marks an input that was not given.
    fn predict(&self, features: &Matrix) -> Vec<f64> {
        let mut logs = Vec::with_capacity(features.height());
        self.each_poll(features, &mut |poll| logs.push(poll.log));
        logs
    }

    fn check(&self, features: usize) -> Result<(), Damage> {
        let sound = |member: &NamedNetwork| {
            (1..=features).contains(&member.inputs.len())
                && member.ranges.len() == member.inputs.len()
                && member.inputs.iter().all(|&input| input < features)
        };
        require(
            self.scatter.len() == features
                && self.regressions.iter().all(|member| member.formula.input < features)
                && self.networks.iter().all(sound),
            "a consensus does not match its inputs",
        )?;
        self.networks.iter().try_for_each(|member| member.network.check(member.inputs.len()))
    }
}
