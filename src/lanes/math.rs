//! Trigonometry of our own, because libraries give different bits on different processors.

use std::f32::consts::{FRAC_1_PI, FRAC_PI_2, PI};

use super::Lanes;

/// The engine's factors, which round to the same `f32` as the true ones.
pub(crate) const RADIANS_PER_DEGREE: f32 = 0.017_453_292;
pub(crate) const DEGREES_PER_RADIAN: f32 = 57.295_78;

/// Adding this leaves a number, rounded, in the low bits of the sum.
const ROUNDER: f32 = 12_582_912.0;

/// The nearest whole number, in two's complement in the low 22 bits. The other bits are junk.
#[inline(always)]
pub(crate) fn round_to_bits<L: Lanes>(value: L) -> L::Bits {
    (value + L::splat(ROUNDER)).to_bits()
}

/// The nearest whole number to a value below 2²².
#[inline(always)]
pub(crate) fn round<L: Lanes>(value: L) -> L {
    L::from_bits(round_to_bits(value)) - L::splat(ROUNDER)
}

/// Minimax fits on ±π/2 of (sin x - x) / x³ and (cos x - 1) / x², in powers of x².
pub(crate) struct Fit<const TERMS: usize> {
    sine: [f32; TERMS],
    cosine: [f32; TERMS],
}

/// Within 1e-5: a hundredth of a point at the corner of a quad 1,400 points wide.
pub(crate) const FOR_CORNERS: Fit<3> = Fit {
    sine: [-0.166_656_8, 0.008_312_364, -0.000_184_921_26],
    cosine: [-0.499_935_63, 0.041_507_05, -0.001_275_746_4],
};

/// As close as `f32` arithmetic gets.
pub(crate) const FOR_POSITIONS: Fit<4> = Fit {
    sine: [-0.166_666_57, 0.008_333_017, -0.000_198_066_13, 2.600_050_5e-6],
    cosine: [-0.499_999_3, 0.041_663_99, -0.001_385_592_5, 2.319_433_6e-5],
};

#[inline(always)]
fn polynomial<L: Lanes, const TERMS: usize>(x: L, coefficients: [f32; TERMS]) -> L {
    let mut sum = L::splat(coefficients[TERMS - 1]);
    for term in (0..TERMS - 1).rev() {
        sum = sum * x + L::splat(coefficients[term]);
    }
    sum
}

#[inline(always)]
pub(crate) fn sin_cos<L: Lanes, const TERMS: usize>(radians: L, fit: Fit<TERMS>) -> (L, L) {
    // π in two parts, the first so short that its multiples are exact.
    const PI_HEAD: f32 = 3.140_625;
    const PI_TAIL: f32 = (std::f64::consts::PI - PI_HEAD as f64) as f32;
    let rounded = round_to_bits(radians * L::splat(FRAC_1_PI));
    let half_turns = L::from_bits(rounded) - L::splat(ROUNDER);
    let rest = radians - half_turns * L::splat(PI_HEAD) - half_turns * L::splat(PI_TAIL);
    // Only an angle too large to have a fraction is clamped; this keeps its result finite.
    let rest = rest.clamp(-1.6, 1.6);
    let square = rest * rest;
    let sine = rest + rest * square * polynomial(square, fit.sine);
    let cosine = L::splat(1.0) + square * polynomial(square, fit.cosine);
    let odd = rounded << 31;
    (L::from_bits(sine.to_bits() ^ odd), L::from_bits(cosine.to_bits() ^ odd))
}

/// Sine and cosine rounded as the `sinf` and `cosf` of glibc round them, from the same coefficients (those of Arm's
/// Optimized Routines). A particle that swings close past its emitter magnifies the last bit of its launch velocity
/// into whole pixels, so following the engine there takes the engine's bits.
#[inline(always)]
pub(crate) fn sin_cos_as_glibc<L: Lanes>(radians: L) -> (L, L) {
    use std::f64::consts::{FRAC_2_PI, FRAC_PI_2};
    const ROUNDER: f64 = (3u64 << 51) as f64;
    const SINE: [f64; 3] = [-0.16666654943701084, 0.008332178146138854, -0.00019517298981385725];
    const COSINE: [f64; 4] = [-0.49999999725108224, 0.041666623324344516, -0.001388676379437604, 2.4390450703564542e-5];
    let (mut sines, mut cosines, mut quadrants) = (L::zero(), L::zero(), L::zero());
    for lane in 0..L::WIDTH {
        let angle = f64::from(radians.lanes()[lane]);
        let rounded = angle * FRAC_2_PI + ROUNDER;
        let x = angle - (rounded - ROUNDER) * FRAC_PI_2;
        let s = x * x;
        sines.lanes_mut()[lane] = (x + x * s * (SINE[0] + s * (SINE[1] + s * SINE[2]))) as f32;
        cosines.lanes_mut()[lane] = (1.0 + s * (COSINE[0] + s * (COSINE[1] + s * (COSINE[2] + s * COSINE[3])))) as f32;
        quadrants.lanes_mut()[lane] = f32::from_bits(rounded.to_bits() as u32);
    }
    let odd = L::splat(1.0).flip_sign(L::from_bits(quadrants.to_bits() << 31));
    let lower_half = L::from_bits(quadrants.to_bits() << 30);
    let sine = odd.if_less(L::zero(), cosines, sines);
    let cosine = odd.if_less(L::zero(), sines.negate(), cosines);
    (sine.flip_sign(lower_half), cosine.flip_sign(lower_half))
}

/// The direction of (x, y) in radians, within 1e-6. Signed zeros count as they do in C.
#[inline(always)]
pub(crate) fn atan2<L: Lanes>(y: L, x: L) -> L {
    // A minimax fit on 0..1 of (atan t - t) / t³, in powers of t².
    const FIT: [f32; 6] = [-0.333_253_95, 0.198_618_5, -0.133_987_72, 0.082_167_19, -0.035_519_343, 0.007_373_814_5];
    let (run, rise) = (x.abs(), y.abs());
    let slope = run.min(rise) / run.max(rise).max(L::splat(f32::MIN_POSITIVE));
    let square = slope * slope;
    let angle = slope + slope * square * polynomial(square, FIT);
    let angle = run.if_less(rise, L::splat(FRAC_PI_2) - angle, angle);
    let angle = L::splat(1.0).flip_sign(x).if_less(L::zero(), L::splat(PI) - angle, angle);
    angle.flip_sign(y)
}

#[cfg(test)]
mod tests {
    use super::super::portable::Portable;
    use super::*;

    fn worst_error(range: f32, ours: impl Fn(Portable) -> (Portable, Portable)) -> f64 {
        let errors = (-100_000..=100_000).map(|step| {
            let angle = step as f32 * range / 100_000.0;
            let (sine, cosine) = ours(Portable::splat(angle));
            let (true_sine, true_cosine) = f64::from(angle).sin_cos();
            (f64::from(sine.lanes()[0]) - true_sine).abs().max((f64::from(cosine.lanes()[0]) - true_cosine).abs())
        });
        errors.fold(0.0, f64::max)
    }

    #[test]
    fn sines_and_cosines_are_as_close_as_stated() {
        assert!(worst_error(1000.0, |angle| sin_cos(angle, FOR_CORNERS)) < 1e-5);
        assert!(worst_error(1000.0, |angle| sin_cos(angle, FOR_POSITIONS)) < 4e-7);
        assert!(worst_error(1000.0, sin_cos_as_glibc) < 4e-8);
    }

    #[test]
    fn a_huge_angle_gives_a_bounded_result() {
        for angle in [1e7, -3e12, 1e30] {
            let (sine, cosine) = sin_cos(Portable::splat(angle), FOR_CORNERS);
            assert!(sine.lanes()[0].abs() < 1.01 && cosine.lanes()[0].abs() < 1.01);
        }
    }

    #[test]
    fn atan2_matches_the_standard_one() {
        let circle = (0..3600).map(|step| (step as f32 * 0.1).to_radians().sin_cos());
        for (y, x) in circle.chain([(0.0, 0.0), (0.0, -0.0), (-0.0, -0.0), (-0.0, 0.0)]) {
            let ours = atan2(Portable::splat(y), Portable::splat(x)).lanes()[0];
            assert!((ours - y.atan2(x)).abs() < 1e-6, "({x}, {y}) gave {ours}");
        }
    }
}
