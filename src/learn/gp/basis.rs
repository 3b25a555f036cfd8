//! The points on which the process is stored, and their weights.

use wide::f64x8;

use crate::learn::numeric::dot;
use crate::learn::numeric::symmetric::Symmetric;
use crate::learn::{LearnError, Watch};
use crate::matrix::Matrix;
use crate::model::predictor::kernel::{LANES, Profile, interleave, squared_distances};
use crate::random::Random;

/// Rows that are added to the normal equations at once: few enough to stay in the processor's cache.
const BATCH: usize = 128;
/// A row is mixed with two of this many nearest rows.
const NEIGHBOURS: usize = 4;
/// The blur is sized by at most this distance, so that a point stays within the kernel's reach of its rows.
const REACH: f64 = 1.5;
/// Added to each point's likeness to itself, to outweigh rounding.
const JITTER: f64 = 1e-12;

/// Points among the rows, none of which stands for any one row.
///
/// Each is a random mixture of a row and two of its neighbours, moved at random in every input by a share of
/// that input's `deviations`, so that even repeated rows and whole-number inputs do not show.
pub fn draw(rows: &Matrix, deviations: &[f64], count: usize, random: &mut Random) -> Vec<f32> {
    let width = rows.width();
    let strips: Vec<Vec<f64x8>> =
        rows.values().chunks(LANES * width).map(|rows| interleave(rows, width)).collect();
    let mut points = Vec::with_capacity(count * width);
    let mut others: Vec<(f64, usize)> = Vec::with_capacity(rows.height());
    // The closer the rows lie together, the less it takes to hide one among the others.
    let blur = (2.5 / (rows.height() as f64).sqrt()).clamp(0.08, 0.25);
    for &anchor in random.permutation(rows.height()).iter().cycle().take(count) {
        let distances = strips.iter().flat_map(|strip| squared_distances(strip, rows.row(anchor)).to_array());
        others.clear();
        others.extend(distances.zip(0..rows.height()).filter(|other| other.1 != anchor));
        let near = NEIGHBOURS.min(others.len());
        let nearer = |a: &(f64, usize), b: &(f64, usize)| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1));
        others.select_nth_unstable_by(near - 1, nearer);
        others[..near].sort_unstable_by(nearer);
        random.shuffle(&mut others[..near]);
        let parents = [anchor, others[0].1, others[1].1].map(|row| rows.row(row));
        let shares = [(); 2].map(|()| random.between(0.2, 0.4));
        for (input, deviation) in deviations.iter().enumerate() {
            let mixture =
                dot(&parents.map(|row| row[input]), &[1.0 - shares[0] - shares[1], shares[0], shares[1]]);
            points.push((mixture + blur * deviation.min(REACH) * random.normal()) as f32);
        }
    }
    points
}

/// Drops the points that add nothing to those before them, and gives the weights of the posterior mean within
/// the span of the rest (the "subset of regressors"). `None` if the equations are singular.
pub fn weigh(
    points: &mut Vec<f32>,
    rows: &Matrix,
    targets: &[f64],
    noise_ratio: f64,
    watch: &dyn Watch,
) -> Result<Option<Vec<f64>>, LearnError> {
    let width = rows.width();
    let likeness = |rows: &[f64x8], point: &[f32]| Profile::Matern52.likeness(squared_distances(rows, point));
    let strips: Vec<Vec<f64x8>> = points
        .chunks(LANES * width)
        .map(|strip| interleave(&strip.iter().map(|&value| f64::from(value)).collect::<Vec<_>>(), width))
        .collect();
    let point = |index: usize| &points[index * width..][..width];
    // What such a point could add is lost in the noise of even the mean of all rows.
    let negligible = 0.1 * noise_ratio / targets.len() as f64;
    let factor =
        Symmetric::from_fn(points.len() / width, |strip, column| likeness(&strips[strip], point(column)))
            .cholesky(JITTER, negligible.clamp(2.0 * JITTER, 1e-3));
    *points = factor.kept().iter().flat_map(|&index| point(index)).copied().collect();

    // Whitened by the factor, this is ridge regression, and far better conditioned than on the likenesses.
    let count = factor.kept().len();
    let mut gram = Symmetric::zeros(count);
    let mut moments = vec![0.0; count];
    for (batch, (rows, own_targets)) in
        rows.values().chunks(BATCH * width).zip(targets.chunks(BATCH)).enumerate()
    {
        watch.report((batch * BATCH) as f64 / targets.len() as f64)?;
        let mut whitened = vec![0.0; count * own_targets.len()];
        for (first, strip) in (0..).step_by(LANES).zip(rows.chunks(LANES * width)) {
            let (height, strip) = (strip.len() / width, interleave(strip, width));
            let mut lanes: Vec<f64x8> =
                points.chunks_exact(width).map(|point| likeness(&strip, point)).collect();
            factor.forward_lanes(&mut lanes, 0);
            for (values, lanes) in whitened.chunks_exact_mut(own_targets.len()).zip(&lanes) {
                values[first..first + height].copy_from_slice(&lanes.as_array()[..height]);
            }
        }
        gram.add_gram(&whitened);
        for (moment, values) in moments.iter_mut().zip(whitened.chunks_exact(own_targets.len())) {
            *moment += dot(values, own_targets);
        }
    }
    Ok(gram.cholesky(noise_ratio, 0.0).whole(count).map(|ridge| factor.backward(ridge.solve(&moments))))
}
