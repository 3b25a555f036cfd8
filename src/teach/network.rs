//! One tanh network at work: every activation, and the equations that give them.

use serde::Serialize;
use wide::f64x4;

use super::MAX_DRAWN;
use super::equation::{SpreadsheetCopy, Variable, WorkedEquation, call, operator, spreadsheet, sum};
use super::specimen::{Feature, Specimen};
use crate::calculator::Explain;
use crate::matrix::Matrix;
use crate::model::predictor::Network;
use crate::model::{Evidence, Forward, Link, Model, Predictor, Scale};
use crate::quantity::format::{list, significant};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetworkFigure {
    pub choice: NetworkChoice,
    pub inputs: Vec<NetworkInput>,
    pub neurons: Vec<NetworkNeuron>,
    /// From the neurons to the result, which is the subject of the last.
    pub output: Vec<WorkedEquation>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub spreadsheet: Option<SpreadsheetCopy>,
    /// Its share of the consensus, if it is a member of one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<f64>,
    /// Why that share is less than it might be.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetworkChoice {
    pub options: Vec<NetworkOption>,
    pub chosen: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetworkOption {
    pub name: String,
    /// Whether the sample has all of its inputs.
    pub fed: bool,
    /// Its result, or else the inputs that it lacks.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct NetworkInput {
    pub label: String,
    /// In the model's unit, which the equations need.
    pub value_text: String,
    pub normalised: WorkedEquation,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct NetworkNeuron {
    /// Each input's weight times its normalised value.
    pub signals: Vec<f64>,
    /// Those and the bias, added up.
    pub sum: f64,
    /// The tanh of the sum.
    pub activation: f64,
    pub equation: WorkedEquation,
}

/// A network of a model, with the features that it takes.
pub(super) struct Drawable<'a> {
    pub name: &'a str,
    pub network: &'a Network,
    pub features: Vec<usize>,
    link: Link,
}

pub(super) fn drawable(model: &Model) -> Vec<Drawable<'_>> {
    let mut networks = match &model.predictor {
        Predictor::Consensus(consensus) => {
            let members = consensus.networks.iter().map(|member| Drawable {
                name: &member.name,
                network: &member.network,
                features: member.inputs.clone(),
                link: Link::default(),
            });
            members.collect()
        }
        Predictor::Network(network) => {
            let members = model.consensus().into_iter().flat_map(|consensus| &consensus.networks);
            let name = members.filter(|member| member.network == *network).map(|member| &*member.name).next();
            let features = (0..network.normalise.len()).collect();
            vec![Drawable { name: name.unwrap_or("Network"), network, features, link: model.link }]
        }
        _ => Vec::new(),
    };
    networks.retain(|it| it.features.len().max(it.network.hidden.len()) <= MAX_DRAWN);
    networks
}

impl Drawable<'_> {
    /// Its result for each row of the model's features.
    pub fn results(&self, features: &Matrix) -> Vec<f64> {
        let scores = self.network.predict(&features.select_columns(&self.features));
        scores.into_iter().map(|score| self.link.output(score)).collect()
    }
}

/// The network of that name if the sample feeds it, or else the first that it does feed.
pub(super) fn choose<'a>(specimen: &Specimen<'a>, name: &str) -> Option<(Drawable<'a>, NetworkChoice)> {
    let features = specimen.features();
    let row = Matrix::from_row(&features.iter().map(|feature| feature.value).collect::<Vec<_>>());
    let option = |drawable: &Drawable| {
        let lacking = drawable.features.iter().map(|&at| &features[at]).filter(|it| it.value.is_nan());
        let lacking: Vec<&str> = lacking.map(|feature| feature.label.as_str()).collect();
        let fed = lacking.is_empty();
        let text =
            if fed { result_text(specimen, drawable.results(&row)[0], 3) } else { list(&lacking, "and") };
        NetworkOption { name: drawable.name.into(), fed, text }
    };
    let mut networks = drawable(specimen.model);
    let options: Vec<NetworkOption> = networks.iter().map(option).collect();
    let named = options.iter().position(|option| option.fed && option.name == name);
    let chosen = networks.swap_remove(named.or_else(|| options.iter().position(|option| option.fed))?);
    let choice = NetworkChoice { options, chosen: chosen.name.into() };
    Some((chosen, choice))
}

/// An illustrative result gets no more digits here than in the calculator.
fn result_text(specimen: &Specimen, value: f64, digits: i32) -> String {
    match specimen.outcome.evidence {
        Evidence::Illustrative if value == specimen.outcome.estimate => {
            specimen.outcome.shown.estimate.clone()
        }
        _ => significant(value, digits),
    }
}

pub(super) fn figure(specimen: &Specimen, name: &str) -> Option<NetworkFigure> {
    let (drawn, choice) = choose(specimen, name)?;
    let all = specimen.features();
    let features: Vec<&Feature> = drawn.features.iter().map(|&at| &all[at]).collect();
    let values: Vec<f64> = features.iter().map(|feature| feature.value).collect();

    let inputs = inputs(drawn.network, &features);
    let neurons = neurons(drawn.network, &inputs);
    let mut output = output(&drawn, &neurons, drawn.network.predict(&Matrix::from_row(&values))[0]);
    let result = &mut output.last_mut()?.subject;
    result.text = result_text(specimen, result.value, 5);

    let earlier = inputs.iter().map(|input| &input.normalised).chain(neurons.iter().map(|it| &it.equation));
    let equations: Vec<WorkedEquation> = earlier.chain(&output).cloned().collect();
    let headings = headings(specimen, &features, drawn.name);
    let member = specimen.explained(Explain::Features).members.into_iter().find(|it| it.name == drawn.name);
    Some(NetworkFigure {
        choice,
        inputs,
        neurons,
        output,
        spreadsheet: spreadsheet(&equations, &values, &headings),
        weight: member.as_ref().map(|member| member.weight),
        doubt: member.and_then(|member| member.reason),
    })
}

fn inputs(network: &Network, features: &[&Feature]) -> Vec<NetworkInput> {
    let input = |(index, feature): (usize, &&Feature)| {
        let (rescale, given) = (network.normalise[index], Variable::new('x', index + 1, feature.value));
        let normalised = WorkedEquation {
            subject: Variable::new('n', index + 1, rescale.apply(feature.value)),
            right: sum([(rescale.factor, given.tokens())], rescale.offset),
            reduced: Vec::new(),
        };
        NetworkInput { label: feature.label.clone(), value_text: feature.text(), normalised }
    };
    features.iter().enumerate().map(input).collect()
}

fn neurons(network: &Network, inputs: &[NetworkInput]) -> Vec<NetworkNeuron> {
    let normalised = || inputs.iter().map(|input| &input.normalised.subject);
    let lanes: Vec<f64x4> = normalised().map(|input| f64x4::splat(input.value)).collect();
    let neurons = network.hidden.iter().enumerate().map(|(index, neuron)| {
        let weighted = || neuron.weights.iter().copied().zip(normalised());
        let signals: Vec<f64> = weighted().map(|(weight, input)| weight * input.value).collect();
        let total = neuron.bias + signals.iter().sum::<f64>();
        let activation = neuron.activation(&lanes).to_array()[0];
        let squash = |inner| sum([(neuron.gain, call("tanh", inner))], 0.0);
        let equation = WorkedEquation {
            subject: Variable::new('A', index + 1, neuron.gain * activation),
            right: squash(sum(weighted().map(|(weight, input)| (weight, input.tokens())), neuron.bias)),
            reduced: squash(sum([], total)),
        };
        NetworkNeuron { signals, sum: total, activation, equation }
    });
    neurons.collect()
}

/// The output neuron, then the link if there is one.
fn output(drawn: &Drawable, neurons: &[NetworkNeuron], score: f64) -> Vec<WorkedEquation> {
    let Drawable { network, link, .. } = *drawn;
    let outputs = || neurons.iter().map(|neuron| &neuron.equation.subject);
    let squash = |inner| sum([(network.output.factor, call("tanh", inner))], network.output.offset);
    let linked = link != Link::default();
    let neuron = WorkedEquation {
        subject: Variable::new(if linked { 's' } else { 'y' }, 0, score),
        right: squash(sum(outputs().map(|output| (1.0, output.tokens())), network.bias)),
        reduced: squash(sum([], network.bias + outputs().map(|output| output.value).sum::<f64>())),
    };
    let mut right = neuron.subject.tokens();
    if link.scale == Scale::Log {
        right = call("exp", right);
    }
    if let Some(floor) = link.floor {
        right = call("max", [right, vec![operator(',')], sum([], floor)].concat());
    }
    let result =
        WorkedEquation { subject: Variable::new('y', 0, link.output(score)), right, reduced: vec![] };
    if linked { vec![neuron, result] } else { vec![neuron] }
}

/// The evidence grade travels with the formula.
fn headings(specimen: &Specimen, features: &[&Feature], name: &str) -> Vec<String> {
    let heading =
        |label: &str, unit: &str| if unit.is_empty() { label.into() } else { format!("{label} ({unit})") };
    let (target, grade) = (&specimen.model.target, specimen.outcome.evidence.name());
    let result = format!("{} from {name} alone [{grade}]", heading(&target.label, &target.unit));
    features.iter().map(|feature| heading(&feature.label, &feature.unit)).chain([result]).collect()
}
