use serde::{Deserialize, Serialize};

use crate::quantity::format::significant;

/// A published regression on one input, as printed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Formula {
    pub name: String,
    pub source: String,
    /// Its place among the model's inputs.
    pub input: usize,
    /// How the source writes the variable x, which is `factor` × the input.
    pub symbol: String,
    pub factor: f64,
    pub shape: Shape,
    /// a, b and c of the shape.
    pub coefficients: [f64; 3],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// a x + b
    Line,
    /// a x² + b x + c
    Parabola,
    /// a x^b
    Power,
    /// a exp(b x)
    Exponential,
    /// a ln(x) + b
    Logarithm,
}

impl Formula {
    pub fn at(&self, input: f64) -> f64 {
        let ([a, b, c], x) = (self.coefficients, self.factor * input);
        match self.shape {
            Shape::Line => a * x + b,
            Shape::Parabola => (a * x + b) * x + c,
            Shape::Power => a * libm::exp(b * libm::log(x)),
            Shape::Exponential => a * libm::exp(b * x),
            Shape::Logarithm => a * libm::log(x) + b,
        }
    }

    /// The right-hand side, for a hand check.
    pub fn equation(&self) -> String {
        let ([a, b, c], x) = (self.coefficients.map(|value| significant(value, 8)), &self.symbol);
        let text = match self.shape {
            Shape::Line => format!("{a} {x} + {b}"),
            Shape::Parabola => format!("{a} {x}² + {b} {x} + {c}"),
            Shape::Power => format!("{a} {x}^{b}"),
            Shape::Exponential => format!("{a} exp({b} {x})"),
            Shape::Logarithm => format!("{a} ln({x}) + {b}"),
        };
        text.replace("+ −", "− ")
    }
}
