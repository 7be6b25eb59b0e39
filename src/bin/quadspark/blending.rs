//! OpenGL's blending, on 8-bit pixels.

use quadspark::config::blend_factor::*;
use wide::f32x4;

pub fn unit_colour(bytes: [u8; 4]) -> f32x4 {
    f32x4::from(bytes.map(f32::from)) / f32x4::splat(255.0)
}

/// Blends a colour of 0 to 1 into a pixel of 0 to 255.
#[inline(always)]
pub fn blend(source_factor: u32, destination_factor: u32, source: f32x4, pixel: f32x4) -> f32x4 {
    // Adding and taking away 2^23 rounds to a whole number.
    let (rounder, full) = (f32x4::splat(8_388_608.0), f32x4::splat(255.0));
    let destination = pixel * f32x4::splat(1.0 / 255.0);
    let [source_weight, destination_weight] =
        [factor(source_factor, source, destination), factor(destination_factor, source, destination)];
    (source * source_weight * full + pixel * destination_weight).fast_min(full) + rounder - rounder
}

#[inline(always)]
fn factor(factor: u32, source: f32x4, destination: f32x4) -> f32x4 {
    let alpha = |colour: f32x4| f32x4::splat(colour.to_array()[3]);
    match factor {
        ZERO => f32x4::ZERO,
        SRC_COLOR => source,
        ONE_MINUS_SRC_COLOR => f32x4::ONE - source,
        SRC_ALPHA => alpha(source),
        ONE_MINUS_SRC_ALPHA => f32x4::ONE - alpha(source),
        DST_ALPHA => alpha(destination),
        ONE_MINUS_DST_ALPHA => f32x4::ONE - alpha(destination),
        DST_COLOR => destination,
        ONE_MINUS_DST_COLOR => f32x4::ONE - destination,
        SRC_ALPHA_SATURATE => {
            let saturated = source.to_array()[3].min(1.0 - destination.to_array()[3]);
            f32x4::from([saturated, saturated, saturated, 1.0])
        }
        // An invalid factor, which has had its warning, counts as 1 too.
        _ => f32x4::ONE,
    }
}
