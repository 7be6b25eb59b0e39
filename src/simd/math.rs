//! Trigonometry of our own, because libraries give different bits on different processors.

use std::f32::consts::{FRAC_1_PI, FRAC_PI_2, PI};

use super::{Bits, LANE_NUMBERS, Lanes};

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

/// `round_to_bits(whole - value)` in one instruction.
#[inline(always)]
pub(crate) fn round_difference_to_bits<L: Lanes>(whole: f32, value: L) -> L::Bits {
    (L::splat(ROUNDER + whole) - value).to_bits()
}

/// The nearest whole number to a value below 2²².
#[inline(always)]
pub(crate) fn round<L: Lanes>(value: L) -> L {
    L::from_bits(round_to_bits(value)) - L::splat(ROUNDER)
}

/// For a value below 2²².
#[inline(always)]
pub(crate) fn floor<L: Lanes>(value: L) -> L {
    let nearest = round(value);
    value.if_less(nearest, nearest - L::splat(1.0), nearest)
}

/// A whole number below 2²² as a float.
#[inline(always)]
pub(crate) fn whole_from_bits<L: Lanes>(bits: L::Bits) -> L {
    L::from_bits(bits | L::splat(ROUNDER).to_bits()) - L::splat(ROUNDER)
}

/// `first`, and then one more in each lane.
#[inline(always)]
pub(crate) fn counting_from<L: Lanes>(first: usize) -> L {
    whole_from_bits::<L>(L::Bits::load(&LANE_NUMBERS)) + L::splat(first as f32)
}

#[inline(always)]
fn polynomial<L: Lanes, const TERMS: usize>(x: L, coefficients: [f32; TERMS]) -> L {
    let mut sum = L::splat(coefficients[TERMS - 1]);
    for term in (0..TERMS - 1).rev() {
        sum = sum * x + L::splat(coefficients[term]);
    }
    sum
}

/// Sine and cosine of `rest` plus a whole number of half turns, from minimax fits of sin x / x and cos x in powers of
/// x².
#[inline(always)]
fn from_fits<L: Lanes, const TERMS: usize>(rest: L, half_turns: L::Bits, fits: [[f32; TERMS]; 2]) -> [L; 2] {
    let square = rest * rest;
    let (sine, cosine) = (rest * polynomial(square, fits[0]), polynomial(square, fits[1]));
    let odd = half_turns << 31;
    [L::from_bits(sine.to_bits() ^ odd), L::from_bits(cosine.to_bits() ^ odd)]
}

/// Within 1e-5: a hundredth of a point at the corner of a quad 1,400 points wide. For angles below 7e8.
#[inline(always)]
pub(crate) fn rough_sin_cos<L: Lanes>(degrees: L) -> [L; 2] {
    const FITS: [[f32; 4]; 2] = [[PI, -5.167_407, 2.543_747, -0.558_516_4], [1.0, -4.934_167, 4.043_164, -1.226_489]];
    let half_turns = degrees * L::splat(1.0 / 180.0);
    from_fits(half_turns - round(half_turns), round_to_bits(half_turns), FITS)
}

/// As close as `f32` arithmetic gets.
#[inline(always)]
pub(crate) fn sin_cos<L: Lanes>(radians: L) -> [L; 2] {
    const FITS: [[f32; 5]; 2] = [
        [1.0, -0.166_666_57, 0.008_333_017, -0.000_198_066_13, 2.600_050_5e-6],
        [1.0, -0.499_999_3, 0.041_663_99, -0.001_385_592_5, 2.319_433_6e-5],
    ];
    // π in two parts, the first so short that its multiples are exact.
    const PI_HEAD: f32 = 3.140_625;
    const PI_TAIL: f32 = (std::f64::consts::PI - PI_HEAD as f64) as f32;
    let half_turns = radians * L::splat(FRAC_1_PI);
    let whole = round(half_turns);
    let rest = radians - whole * L::splat(PI_HEAD) - whole * L::splat(PI_TAIL);
    // Only an angle too large to have a fraction is clamped, which keeps its result bounded.
    from_fits(rest.clamp(-1.6, 1.6), round_to_bits(half_turns), FITS)
}

/// Sine and cosine rounded as the `sinf` and `cosf` of glibc round them, from the same coefficients (those of Arm's
/// Optimized Routines). A particle that swings close past its emitter magnifies the last bit of its launch velocity
/// into whole pixels, so following the engine there takes the engine's bits.
#[inline(always)]
pub(crate) fn sin_cos_as_glibc<L: Lanes>(radians: L) -> [L; 2] {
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
    [sine.flip_sign(lower_half), cosine.flip_sign(lower_half)]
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

    fn worst_error(radians_per_unit: f64, ours: impl Fn(Portable) -> [Portable; 2]) -> f64 {
        let errors = (-100_000..=100_000).map(|step| {
            let angle = step as f32 / 100.0;
            let [sine, cosine] = ours(Portable::splat(angle)).map(|result| f64::from(result.lanes()[0]));
            let (true_sine, true_cosine) = (f64::from(angle) * radians_per_unit).sin_cos();
            (sine - true_sine).abs().max((cosine - true_cosine).abs())
        });
        errors.fold(0.0, f64::max)
    }

    #[test]
    fn sines_and_cosines_are_as_close_as_stated() {
        assert!(worst_error(1_f64.to_radians(), rough_sin_cos) < 1e-5);
        assert!(worst_error(1.0, sin_cos) < 4e-7);
        assert!(worst_error(1.0, sin_cos_as_glibc) < 4e-8);
    }

    #[test]
    fn a_huge_angle_gives_a_bounded_result() {
        for angle in [1e7, 9e8, -3e12, 1e30].map(Portable::splat) {
            assert!(sin_cos(angle).iter().all(|v| v.lanes()[0].abs() < 1.01));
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
