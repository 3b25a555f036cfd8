use super::data::feature_names;
use crate::model::{Model, Predictor};
use crate::quantity::format::{list, significant};

/// A model's equations, for a check by hand: the target's, then those that define its symbols.
/// `None` for a model that is too large to write out, such as a forest.
pub fn equations(model: &Model) -> Option<Vec<String>> {
    let inputs: Vec<&str> = model.inputs[..model.width()].iter().map(|input| input.name.as_str()).collect();
    let stage = model.preprocess.balances();
    let (features, target) = (feature_names(&model.preprocess, &inputs), model.target.label.as_str());
    let mut equations = match &model.predictor {
        Predictor::Polynomial(polynomial) => polynomial.equations(&features, target),
        Predictor::Splines(splines) => splines.equations(&features, target),
        Predictor::Network(network) => network.equations(&features, target),
        _ => return None,
    };
    for balance in stage.iter().flat_map(|stage| &stage.balances) {
        let side = |parts: &[usize]| list(&parts.iter().map(|&part| inputs[part]).collect::<Vec<_>>(), "and");
        let (r, s) = (balance.numerator.len(), balance.denominator.len());
        equations.push(format!(
            "{} = √({}/{}) × ln(geometric mean of {} / geometric mean of {})",
            balance.name,
            r * s,
            r + s,
            side(&balance.numerator),
            side(&balance.denominator),
        ));
    }
    let least = stage.and_then(|stage| stage.floors.iter().copied().reduce(f64::min));
    equations.extend(
        least.map(|least| format!("A part counts as at least {} % of the whole.", significant(least, 8))),
    );
    equations.extend(model.link.floor.map(|floor| format!("An answer below {floor} is given as {floor}.")));
    equations.extend(model.calibration.as_ref().map(|stage| {
        let [slope, offset] = [stage.slope, stage.offset].map(|value| significant(value, 8));
        format!(
            "Near the calibration's samples, the answer is then multiplied by {slope}, and {offset} is added."
        )
    }));
    Some(equations)
}
