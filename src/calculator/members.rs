//! The published equations behind an answer, and what their agreement says about it.

use super::answer::{Answer, LeftOut, Member, Note, Severity};
use crate::model::predictor::consensus::{Consensus, NamedNetwork, Opinion, Poll, Regression};
use crate::model::{Formula, Model, Range};
use crate::quantity::format::{list, measure, significant};

/// A network that test scatter moves by more than this factor is called unstable.
const UNSTABLE: f64 = 1.3;
/// One that is further than this factor from the consensus is called far from it.
const FAR: f64 = 1.5;

fn member(formula: &Formula, value: f64, weight: f64, reason: Option<String>) -> Member {
    let (name, source) = (formula.name.clone(), formula.source.clone());
    Member { name, value, weight, printed: None, equation: Some(formula.equation()), source, reason }
}

/// Formulas that have no part in the answer. `values` has one number for each input, NaN if not given.
pub(super) fn add_side_formulas(model: &Model, values: &[f64], answer: &mut Answer) {
    for side in &model.beside.formulas {
        match side.formula.at(values[side.formula.input]) {
            value if value > 0.0 && value.is_finite() => {
                answer.members.push(member(&side.formula, value, 0.0, Some(side.reason.clone())));
            }
            _ if values[side.formula.input].is_nan() => {}
            _ => answer.left_out.push(LeftOut {
                name: side.formula.name.clone(),
                reason: "Its equation gives no positive value for this input.".into(),
            }),
        }
    }
}

pub(super) fn add_members(model: &Model, consensus: &Consensus, row: &[f64], answer: &mut Answer) {
    let poll = consensus.poll(row);
    let (regression_weights, network_weights) = poll.weights.split_at(consensus.regressions.len());
    let left_out = |name: &str, inputs: &[usize]| {
        let lacking: Vec<&str> = inputs
            .iter()
            .filter(|&&at| row[at].is_nan())
            .map(|&at| model.inputs[at].label.as_str())
            .collect();
        LeftOut { name: name.into(), reason: format!("Not given: {}.", lacking.join(", ")) }
    };
    for ((network, opinion), &weight) in consensus.networks.iter().zip(&poll.opinions).zip(network_weights) {
        match opinion {
            Some(opinion) => answer.members.push(network_member(network, opinion, weight)),
            None => answer.left_out.push(left_out(&network.name, &network.inputs)),
        }
    }
    for (Regression { formula, followed }, &weight) in consensus.regressions.iter().zip(regression_weights) {
        let given = row[formula.input];
        if given.is_nan() {
            answer.left_out.push(left_out(&formula.name, &[formula.input]));
            continue;
        }
        let (edge, unit) = (followed.nearest(given), &model.inputs[formula.input].unit);
        let held = (edge != given).then(|| format!("Held at its value for {}.", measure(edge, unit)));
        let printed = Some(formula.at(given)).filter(|printed| held.is_some() && printed.is_finite());
        answer.members.push(Member { printed, ..member(formula, formula.at(edge), weight, held) });
    }
    answer.notes.extend(further_test(model, consensus, &poll, row));
}

fn network_member(network: &NamedNetwork, opinion: &Opinion, weight: f64) -> Member {
    let doubts = [
        (opinion.steady, "steep here"),
        (opinion.inside, "outside its data"),
        (opinion.near, "far from the regressions"),
    ];
    let doubts: Vec<&str> = doubts.iter().filter(|(kept, _)| *kept < 0.7).map(|&(_, doubt)| doubt).collect();
    Member {
        name: network.name.clone(),
        value: libm::exp(opinion.log),
        weight,
        printed: None,
        equation: None,
        source: network.source.clone(),
        reason: (!doubts.is_empty()).then(|| format!("Counts less: {}.", list(&doubts, "and"))),
    }
}

/// Tries each missing input at the value typical of such stone, and names those that narrow the range most.
fn further_test(model: &Model, consensus: &Consensus, poll: &Poll, row: &[f64]) -> Option<Note> {
    let (Range::Agreement(agreement), Some(neighbours)) = (&model.range, &model.domain.neighbours) else {
        return None;
    };
    let (now, likeness) = (agreement.deviation(poll, row), neighbours.likeness(row));
    let gain = |index: usize| {
        let mut fuller = row.to_vec();
        fuller[index] = neighbours.typical(&likeness, index);
        now - agreement.deviation(&consensus.poll(&fuller), &fuller)
    };
    let gains: Vec<(usize, f64)> =
        (0..row.len()).filter(|&at| row[at].is_nan()).map(|at| (at, gain(at))).collect();
    let best = gains.iter().fold(0.0, |best, &(_, gain)| gain.max(best));
    let good = gains.iter().filter(|&&(_, gain)| gain > 0.0 && gain >= 0.7 * best);
    let tests: Vec<&str> = good.map(|&(at, _)| model.inputs[at].label.as_str()).collect();
    let advice = format!("The further test most likely to narrow the range: {}.", list(&tests, "or"));
    if poll.opinions.iter().any(Option::is_some) {
        return (!tests.is_empty()).then(|| Note::new(Severity::Info, "further-test", advice));
    }
    let lacks = |network: &NamedNetwork| network.inputs.iter().filter(|&&at| row[at].is_nan()).count();
    let feeds_one = |&at: &usize| {
        consensus.networks.iter().any(|network| lacks(network) == 1 && network.inputs.contains(&at))
    };
    let feeders: Vec<&str> =
        gains.iter().map(|&(at, _)| at).filter(feeds_one).map(|at| model.inputs[at].label.as_str()).collect();
    let message = match (feeders.is_empty(), tests.is_empty()) {
        (false, _) => {
            format!("Add {} to bring in a network, which may narrow the range.", list(&feeders, "or"))
        }
        (true, false) => advice,
        (true, true) => "Further tests would bring them in.".into(),
    };
    Some(Note::new(
        Severity::Info,
        "no-network",
        format!("These inputs feed none of the networks. {message}"),
    ))
}

/// Cautions for a model that is one network of its reference consensus.
pub(super) fn compare_with_reference(
    reference: &Consensus,
    row: &[f64],
    estimate: f64,
    notes: &mut Vec<Note>,
) {
    let poll = reference.poll(row);
    let own = poll.opinions.iter().flatten().find(|opinion| (opinion.log - libm::log(estimate)).abs() < 1e-9);
    if let Some(factor) = own.map(|own| libm::exp(own.sensitivity)).filter(|&factor| factor > UNSTABLE) {
        let message = format!(
            "This network is unstable here: ordinary test scatter moves its answer about {} times.",
            significant(factor, 2)
        );
        notes.push(Note::new(Severity::Caution, "unstable", message));
    }
    let consensus = libm::exp(poll.log);
    if (estimate / consensus).max(consensus / estimate) > FAR {
        let message = format!(
            "This network is far from the consensus of the published equations, which is {} for these inputs.",
            significant(consensus, 3)
        );
        notes.push(Note::new(Severity::Caution, "far-from-consensus", message));
    }
}
