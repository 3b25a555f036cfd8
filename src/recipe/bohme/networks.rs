//! Networks M1, M5, M10 and M11, with the coefficients of the paper's Tables 6 and 7 and the ranges of its
//! Table 3. The rounded normalisations stand as printed, so that a hand check agrees.

use super::{ABSORPTION, DENSITY, PAPER, SHORE, UCS, VP};
use crate::model::predictor::consensus::NamedNetwork;
use crate::model::predictor::network::{Network, Neuron, Rescale};
use crate::quantity::Interval;

struct PrintedNetwork {
    name: &'static str,
    inputs: &'static [usize],
    ranges: &'static [[f64; 2]],
    /// Factor and offset.
    normalise: &'static [[f64; 2]],
    /// Gain, a weight for each input, bias.
    neurons: &'static [&'static [f64]],
    bias: f64,
    output: [f64; 2],
}

const PRINTED: [PrintedNetwork; 4] = [
    PrintedNetwork {
        name: "M1",
        inputs: &[DENSITY, ABSORPTION, SHORE],
        ranges: &[[1.51, 2.929], [0.023, 17.35], [14.6, 110.2]],
        normalise: &[[1.4085, -3.1268], [0.1154, -1.0023], [0.0209, -1.3054]],
        neurons: &[
            &[12.4623, -6.9726, -1.0128, 6.5392, 5.7867],
            &[-13.0293, -6.6434, -1.2408, 6.3398, 5.275],
            &[0.66333, 41.9403, 25.957, 46.7092, 28.4786],
            &[1.0456, -8.1555, -4.4647, -0.53822, -1.1943],
            &[-0.68409, -8.3198, -0.22724, 5.2452, 2.5517],
            &[0.82104, -2.6995, 4.0335, -0.66263, -2.7921],
        ],
        bias: -0.33543,
        output: [43.215, 46.105],
    },
    PrintedNetwork {
        name: "M5",
        inputs: &[DENSITY, ABSORPTION, SHORE, UCS],
        ranges: &[[1.51, 2.929], [0.023, 17.35], [14.6, 110.2], [13.6, 256.4]],
        normalise: &[[1.4094, -3.1283], [0.1154, -1.0027], [0.0209, -1.3054], [0.0082, -1.112]],
        neurons: &[
            &[-8.443, 0.1734, 0.35274, 0.92719, -0.27225, 1.2055],
            &[5.0854, 15.6798, 11.9027, -7.1636, 7.4804, 0.81768],
            &[-3.6021, 0.92606, 6.4781, 0.57942, -9.3195, -1.6663],
            &[5.4555, -13.1733, -9.3031, 6.9893, -6.6755, 0.08943],
            &[-3.1808, -0.77901, -7.9121, -2.0084, 10.0399, 0.31293],
            &[-1.0385, -15.4378, -10.435, -7.4539, 12.2823, -3.7345],
        ],
        bias: 3.4889,
        output: [43.215, 46.105],
    },
    PrintedNetwork {
        name: "M10",
        inputs: &[DENSITY, VP, UCS],
        ranges: &[[1.087, 3.07], [1.33, 7.14], [2.75, 253.97]],
        normalise: &[[1.0101, -2.101], [0.3442, -1.4578], [0.008, -1.0219]],
        neurons: &[
            &[-0.78948, 0.45826, -1.5562, 1.4814, -4.0742],
            &[-7.3318, 3.6404, 6.231, -1.9816, 6.2999],
            &[-6.7869, -16.7298, -8.2141, -4.4633, -5.9214],
            &[7.3084, -1.922, 1.1762, -2.2753, 0.2467],
            &[-9.8086, -3.1249, 1.044, -2.4611, 0.81496],
            &[-6.664, 22.0246, -3.5822, 10.4282, 6.7415],
            &[-0.27279, -2.6309, 19.0258, -16.2483, -2.2838],
            &[-3.4797, 6.0836, -0.54222, 2.5712, -2.5026],
            &[13.4292, 12.7002, 9.0008, -11.4326, 5.3285],
            &[-9.0046, 20.3148, 9.631, -15.7653, 6.8938],
        ],
        bias: 1.0233,
        output: [45.19, 46.81],
    },
    PrintedNetwork {
        name: "M11",
        inputs: &[ABSORPTION, SHORE, UCS],
        ranges: &[[0.023, 17.35], [14.6, 110.2], [13.6, 256.4]],
        normalise: &[[0.1154, -1.0023], [0.0209, -1.3054], [0.0082, -1.1121]],
        neurons: &[
            &[3.3586, 2.7968, -3.2106, -1.7192, -2.6267],
            &[2.8111, -6.9362, -3.2793, 7.9886, -2.4465],
            &[-3.2889, -4.5788, -1.7085, 6.7829, -0.61604],
            &[3.8739, -6.6335, -0.0497, -1.9314, -3.7471],
            &[-0.63548, -4.5811, 4.4011, -0.13051, -3.8339],
            &[-3.1414, -1.7301, -0.48243, -2.7502, -4.4435],
        ],
        bias: -4.1292,
        output: [43.215, 46.105],
    },
];

pub fn all() -> Vec<NamedNetwork> {
    let rescale = |&[factor, offset]: &[f64; 2]| Rescale { factor, offset };
    let neuron = |row: &&[f64]| Neuron {
        gain: row[0],
        weights: row[1..row.len() - 1].into(),
        bias: row[row.len() - 1],
    };
    let named = |printed: &PrintedNetwork| NamedNetwork {
        name: printed.name.into(),
        source: format!("{PAPER}, Tables 6 and 7"),
        inputs: printed.inputs.into(),
        ranges: printed.ranges.iter().map(|&[min, max]| Interval::new(min, max)).collect(),
        network: Network {
            normalise: printed.normalise.iter().map(rescale).collect(),
            hidden: printed.neurons.iter().map(neuron).collect(),
            bias: printed.bias,
            output: rescale(&printed.output),
        },
    };
    PRINTED.iter().map(named).collect()
}
