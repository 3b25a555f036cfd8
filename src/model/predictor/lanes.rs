//! One number in every lane of a vector.
//!
//! `wide`'s `splat`, which its operators call for a scalar operand, fills an array in a loop. A build for size keeps
//! the loop and runs ten times slower, so forward passes spread their scalars with these.

use wide::{f32x8, f64x4, f64x8};

#[inline(always)]
pub const fn four(x: f64) -> f64x4 {
    f64x4::from_array([x, x, x, x])
}

#[inline(always)]
pub const fn eight(x: f64) -> f64x8 {
    f64x8::from_array([x, x, x, x, x, x, x, x])
}

#[inline(always)]
pub const fn singles(x: f32) -> f32x8 {
    f32x8::from_array([x, x, x, x, x, x, x, x])
}
