const MEAN_MEMORY: f32 = 0.9;
const SQUARE_MEMORY: f32 = 0.999;
const EPSILON: f32 = 1e-8;
/// Keeps the moments of an idle weight from decaying into subnormal numbers, on which processors stall.
const TRICKLE: f32 = 1e-30;

/// Kingma and Ba's optimiser, with their constants.
pub struct Adam {
    means: Vec<f32>,
    squares: Vec<f32>,
    steps: f64,
}

impl Adam {
    pub fn new(weights: usize) -> Self {
        Self { means: vec![0.0; weights], squares: vec![0.0; weights], steps: 0.0 }
    }

    /// Moves `weights`, and sets `gradient` back to zero.
    pub fn step(&mut self, weights: &mut [f32], gradient: &mut [f32], rate: f64) {
        self.steps += 1.0;
        let filled = |memory: f32| 1.0 - libm::pow(memory.into(), self.steps);
        let root = filled(SQUARE_MEMORY).sqrt();
        let (rate, epsilon) = ((rate * root / filled(MEAN_MEMORY)) as f32, EPSILON * root as f32);
        let moments = self.means.iter_mut().zip(&mut self.squares);
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(gradient).zip(moments) {
            let slope = std::mem::take(slope);
            *mean = MEAN_MEMORY * *mean + (1.0 - MEAN_MEMORY) * slope + TRICKLE;
            *square = SQUARE_MEMORY * *square + (1.0 - SQUARE_MEMORY) * slope * slope + TRICKLE;
            *weight -= rate * *mean / (square.sqrt() + epsilon);
        }
    }
}
