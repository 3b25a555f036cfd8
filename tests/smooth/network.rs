use stonegauge::learn::network::PRESETS;
use stonegauge::learn::{Dataset, Fit, TanhNetwork, Unwatched};
use stonegauge::model::predictor::network::{Network, Neuron, Rescale};
use stonegauge::model::{Forward, Predictor};

use crate::support::{assert_close, error, fit, recorded, recorded_table, refusal, simulate};

#[test]
fn one_neuron_reaches_scipys_optimum() {
    let learner = TanhNetwork { hidden: 1, patience: 200, validation_share: 0.0, ..Default::default() };
    let data = Dataset::new(recorded("/features"), recorded("/oneNeuron/targets")).unwrap();
    let scores = fit(&learner, &data).predict(&recorded("/queries"));
    assert_close(&scores, &recorded::<Vec<f64>>("/oneNeuron/scores"), 1e-4);
}

#[test]
fn a_curved_surface_is_learnt_to_below_its_noise() {
    let truth = |x: &[f64]| 20.0 + 5.0 * (4.0 * x[0]).sin() + 8.0 * x[1] * x[2];
    let predictor = fit(&TanhNetwork::default(), &simulate(501, 3, 0.5, 1, truth));
    assert!(error(&predictor, &simulate(300, 3, 0.0, 2, truth)) < 0.3);
}

#[test]
fn training_stops_early_and_keeps_its_best_validation_epoch() {
    let data = simulate(50, 3, 1.0, 1, |x| x[0]);
    let once = TanhNetwork { restarts: 1, ..Default::default() };
    let fitted = once.fit(&data, 1, &Unwatched).unwrap();
    let losses = fitted.losses.unwrap();
    assert!(losses.training.is_sorted_by(|earlier, later| later < earlier));
    let epochs = losses.validation.len();
    let best = (0..epochs).min_by(|&a, &b| losses.validation[a].total_cmp(&losses.validation[b])).unwrap();
    assert!(best + 1 < epochs && epochs <= best + 1 + once.patience);
    assert_eq!(fit(&TanhNetwork { epochs: best + 1, ..once }, &data), fitted.predictor);
}

#[test]
fn restarts_lower_the_validation_error() {
    let least = |restarts| {
        let fitted = TanhNetwork { restarts, ..Default::default() }.fit(&recorded_table(), 1, &Unwatched);
        fitted.unwrap().losses.unwrap().validation.into_iter().fold(f64::INFINITY, f64::min)
    };
    assert!(least(30) < least(1));
}

#[test]
fn presets_have_the_papers_architectures() {
    let written = PRESETS.map(|preset| format!("{}-{}", preset.inputs.len(), preset.hidden)).join(" ");
    assert_eq!(written, "3-6 3-10 3-9 2-14 4-6 4-4 2-8 2-10 3-4 3-10 3-6 2-10 2-12");
    let learner = PRESETS[9].learner();
    assert!(
        matches!(fit(&learner, &recorded_table()), Predictor::Network(network) if network.hidden.len() == 10)
    );
}

#[test]
fn too_many_weights_are_refused() {
    let learner = TanhNetwork { hidden: 100, ..Default::default() };
    assert!(refusal(&learner, &simulate(20, 12, 1.0, 1, |_| 0.0)).contains("1401 weights"));
}

#[test]
fn equations_are_written_as_in_the_paper() {
    let network = Network {
        normalise: vec![
            Rescale { factor: 1.4085, offset: -3.1268 },
            Rescale { factor: 0.1154, offset: -1.0023 },
        ],
        hidden: vec![
            Neuron { gain: 12.4623, weights: vec![-6.9726, -1.0128], bias: 5.7867 },
            Neuron { gain: -13.0293, weights: vec![6.6434, 1.2408], bias: -5.275 },
        ],
        bias: -0.33543,
        output: Rescale { factor: 43.215, offset: 46.105 },
    };
    assert_eq!(
        network.equations(&["density", "absorption"], "BAV"),
        [
            "BAV = 43.215 × tanh(A1 + A2 − 0.33543) + 46.105",
            "A1 = 12.4623 × tanh(−6.9726 × n(density) − 1.0128 × n(absorption) + 5.7867)",
            "A2 = −13.0293 × tanh(6.6434 × n(density) + 1.2408 × n(absorption) − 5.275)",
            "n(density) = 1.4085 × density − 3.1268",
            "n(absorption) = 0.1154 × absorption − 1.0023",
        ]
    );
}
