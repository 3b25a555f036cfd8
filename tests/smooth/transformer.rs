use serde::Deserialize;
use stonegauge::learn::transformer::Gradient;
use stonegauge::learn::{Dataset, Fit, FtTransformer, Unwatched};
use stonegauge::matrix::Matrix;
use stonegauge::model::predictor::Transformer;
use stonegauge::model::{Forward, Packed};

use crate::support::{assert_close, error, fit, simulate};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct PyTorch {
    model: Transformer,
    features: Matrix,
    targets: Vec<f64>,
    scores: Vec<f64>,
    loss: f64,
    gradient: Packed,
    tokens: Vec<Vec<f64>>,
    attention: Vec<Vec<Vec<Vec<f64>>>>,
    adam_losses: Vec<f64>,
    adam_scores: Vec<f64>,
}

fn recorded() -> (PyTorch, Dataset) {
    let torch: PyTorch = serde_json::from_str(include_str!("../reference/transformer.json")).unwrap();
    let data = Dataset::new(torch.features.clone(), torch.targets.clone()).unwrap();
    (torch, data)
}

fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

fn small() -> FtTransformer {
    FtTransformer { width: 16, heads: 2, ..Default::default() }
}

#[test]
fn the_forward_pass_matches_pytorch() {
    let (torch, data) = recorded();
    torch.model.check(3).unwrap();
    assert_close(&torch.model.predict(data.features()), &torch.scores, 1e-5);
}

#[test]
fn the_gradient_matches_pytorch() {
    let (torch, data) = recorded();
    let mut gradient = Gradient::new(&torch.model);
    assert_close(&[gradient.add(&torch.model, &data)], &[torch.loss], 1e-5);
    assert_close(&widened(&gradient.values), &widened(&torch.gradient), 1e-5);
}

#[test]
fn adam_with_decay_follows_pytorch() {
    let (torch, data) = recorded();
    let settings = FtTransformer {
        epochs: 12,
        batch_size: 11,
        learning_rate: 3e-3,
        decay: 0.75,
        validation_share: 0.0,
        ..small()
    };
    let fitted = settings.train(torch.model, &data, 1, &Unwatched).unwrap();
    assert_close(&fitted.losses.unwrap().training, &torch.adam_losses, 1e-4);
    assert_close(&fitted.predictor.predict(data.features()), &torch.adam_scores, 1e-4);
}

#[test]
fn tokens_and_attention_match_pytorch() {
    let (torch, data) = recorded();
    let seen = torch.model.inspect(data.features().row(0));
    assert_close(&[seen.score], &torch.scores[..1], 1e-5);
    assert_close(&widened(&seen.tokens.concat()), &torch.tokens.concat(), 1e-5);
    assert_close(&widened(&seen.attention[0].concat().concat()), &torch.attention[0].concat().concat(), 1e-5);
    let from_cls: Vec<f64> = torch.attention[1].iter().flat_map(|head| head[0].clone()).collect();
    assert_close(&widened(&seen.attention[1].concat().concat()), &from_cls, 1e-5);
}

#[test]
fn the_weights_of_the_best_validation_epoch_are_kept() {
    let data = simulate(40, 3, 1.0, 1, |x| x[0]);
    let long =
        FtTransformer { epochs: 60, validation_share: 0.3, ..small() }.fit(&data, 1, &Unwatched).unwrap();
    let losses = long.losses.unwrap();
    assert_eq!((losses.training.len(), losses.validation.len()), (60, 60));
    let best = (0..60).min_by(|&a, &b| losses.validation[a].total_cmp(&losses.validation[b])).unwrap();
    assert!(best < 59 && losses.training[59] < losses.training[0]);
    assert_eq!(
        fit(&FtTransformer { epochs: best + 1, validation_share: 0.3, ..small() }, &data),
        long.predictor
    );
}

#[test]
fn decay_fits_rows_without_noise_more_closely() {
    let truth = |x: &[f64]| 10.0 * x[0] * x[1] + 3.0 * x[2];
    let (train, test) = (simulate(400, 3, 0.0, 1, truth), simulate(300, 3, 0.0, 2, truth));
    let [steady, decaying] = [0.0, 1.0]
        .map(|decay| error(&fit(&FtTransformer { decay, learning_rate: 3e-3, ..small() }, &train), &test));
    assert!(decaying < steady && decaying < 0.05, "{decaying} against {steady}");
}

#[test]
fn damaged_sizes_are_caught() {
    let damages: [fn(&mut Transformer); 7] = [
        |model| model.heads = 0,
        |model| model.heads = 3,
        |model| model.width = usize::MAX - 7,
        |model| model.feed_forward = 0,
        |model| model.blocks = 0,
        |model| model.blocks = 3,
        |model| model.weights.0.truncate(100),
    ];
    for damage in damages {
        let mut model = recorded().0.model;
        damage(&mut model);
        assert!(model.check(3).is_err());
    }
}
