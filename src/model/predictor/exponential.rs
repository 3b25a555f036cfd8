use std::f64::consts::LOG2_E;

use wide::f64x4;

use super::lanes::four;

/// Adding this rounds a number to a whole one, and leaves that, as an `f64`'s biased exponent, in the lowest bits.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64 + 1023.0;
/// ln 2 in two parts. The first has so few digits that its product with an exponent is exact.
const LN_2: [f64; 2] = [0.693_145_751_953_125, 1.428_606_820_309_417_3e-6];

/// `exp(x)` for `x` within ±690, to a few units in the last place.
///
/// Kernels and networks spend most of their time here, and `wide`'s spends most of its own on overflow and subnormal
/// results, which their arguments never reach.
#[inline(always)]
pub fn exp(x: f64x4) -> f64x4 {
    let (numerator, denominator) = exp_as_fraction(x);
    numerator / denominator
}

/// For a caller that must divide anyway, and can then do so once.
#[inline(always)]
pub fn exp_as_fraction(x: f64x4) -> (f64x4, f64x4) {
    let shifted = x * four(LOG2_E) + four(ROUNDER);
    let whole = shifted - four(ROUNDER);
    let r = x - whole * four(LN_2[0]) - whole * four(LN_2[1]);
    // The (6, 6) Padé approximant, (even + odd) / (even − odd).
    let square = r * r;
    let even = ((square + four(840.0)) * square + four(75_600.0)) * square + four(665_280.0);
    let odd = ((square * four(42.0) + four(10_080.0)) * square + four(332_640.0)) * r;
    ((even + odd) * f64x4::from_bits(shifted.to_bits() << 52), even - odd)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_libm_and_keeps_nan() {
        for x in (-69_000..=69_000).map(|step| f64::from(step) / 100.0) {
            let found = exp(f64x4::splat(x)).to_array()[0];
            assert!((found / libm::exp(x) - 1.0).abs() < 1e-15, "exp({x}) is not {found}");
        }
        assert!(exp(f64x4::splat(f64::NAN)).is_nan().all());
    }
}
