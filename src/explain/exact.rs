use super::{Explanation, players};
use crate::matrix::Matrix;

/// The work doubles with each player.
pub const MAX_EXACT_PLAYERS: usize = 14;

/// Large enough to amortise a call to the model, small enough to stay in cache.
const ROWS_PER_CALL: usize = 1024;

/// Shapley values of `answer` at `point`, from every coalition of the values given.
///
/// A NaN in `point` is a value that was not given. It is no player, and is withheld from the background too.
///
/// # Panics
/// With more than [`MAX_EXACT_PLAYERS`] values given.
pub fn exact(answer: &dyn Fn(&Matrix) -> Vec<f64>, point: &[f64], background: &Matrix) -> Explanation {
    let players = players(point);
    assert!(players.len() <= MAX_EXACT_PLAYERS, "too many players to enumerate");
    let worth = coalition_worths(answer, point, background, &players);

    // The share of orderings in which a player joins a given coalition of each size.
    let count = players.len();
    let mut shares = vec![1.0 / count as f64; count];
    for size in 1..count {
        shares[size] = shares[size - 1] * size as f64 / (count - size) as f64;
    }

    let mut contributions = vec![0.0; point.len()];
    for (player, &column) in players.iter().enumerate() {
        let bit = 1 << player;
        contributions[column] = (0..worth.len())
            .filter(|coalition| coalition & bit == 0)
            .map(|coalition| {
                shares[coalition.count_ones() as usize] * (worth[coalition | bit] - worth[coalition])
            })
            .sum();
    }
    Explanation { baseline: worth[0], contributions, standard_error: None }
}

/// The mean answer for each coalition, indexed by its bit mask: members take their value from `point`.
fn coalition_worths(
    answer: &dyn Fn(&Matrix) -> Vec<f64>,
    point: &[f64],
    background: &Matrix,
    players: &[usize],
) -> Vec<f64> {
    let everyone = (1_usize << players.len()) - 1;
    let samples = background.height();
    let mut worth = Vec::with_capacity(everyone + 1);
    while worth.len() < everyone {
        let coalitions = worth.len()..everyone.min(worth.len() + ROWS_PER_CALL.div_ceil(samples));
        let mut mixed = Matrix::new(point.repeat(coalitions.len() * samples), point.len());
        let mut rows = mixed.rows_mut();
        for coalition in coalitions {
            for (sample, row) in background.rows().zip(&mut rows) {
                for (player, &column) in players.iter().enumerate() {
                    if coalition >> player & 1 == 0 {
                        row[column] = sample[column];
                    }
                }
            }
        }
        let answers = answer(&mixed);
        worth.extend(answers.chunks(samples).map(|chunk| chunk.iter().sum::<f64>() / samples as f64));
    }
    worth.extend(answer(&Matrix::from_row(point)));
    worth
}
