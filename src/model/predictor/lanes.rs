//! One number in every lane of a vector.
//!
//! `wide`'s `splat`, which its operators call for a scalar operand, fills an array in memory. A build for size leaves
//! it there and runs ten times slower. These fill one register and repeat it, which every build keeps out of memory.

use wide::bytemuck::cast;
use wide::{f32x4, f32x8, f64x2, f64x4, f64x8};

#[inline(always)]
pub fn four(x: f64) -> f64x4 {
    let pair = f64x2::from_array([x, x]);
    cast([pair, pair])
}

#[inline(always)]
pub fn eight(x: f64) -> f64x8 {
    let pair = f64x2::from_array([x, x]);
    cast([pair, pair, pair, pair])
}

#[inline(always)]
pub fn singles(x: f32) -> f32x8 {
    let half = f32x4::from_array([x, x, x, x]);
    cast([half, half])
}
