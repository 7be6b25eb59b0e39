//! The portable primitives, on `wide`: SSE2, NEON or WebAssembly SIMD, and plain arrays elsewhere.

use bytemuck::cast;
use wide::{f32x4, i16x8, u16x8, u32x4, u64x2};

use super::doubled::Doubled;
use super::{Bits, Lanes, Register};

pub(crate) type Portable = f32x4;

impl Bits for u32x4 {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn add_halves(self, other: Self) -> Self {
        cast(halves(self) + halves(other))
    }

    #[inline(always)]
    fn sub_halves(self, other: Self) -> Self {
        cast(halves(self) - halves(other))
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        cast(halves(self) * halves(other))
    }

    #[inline(always)]
    fn mul_high_halves(self, other: Self) -> Self {
        cast(halves(self).mul_keep_high(halves(other)))
    }

    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        cast(cast::<_, u16x8>(self) >> bits)
    }

    /// Without SSSE3, the compiler does not see that the default is a shuffle.
    #[inline(always)]
    fn repeat_low_halves(self) -> Self {
        let [a, _, b, _, c, _, d, _] = halves(self).to_array();
        cast([a, a, b, b, c, c, d, d])
    }
}

#[inline(always)]
fn halves(bits: u32x4) -> i16x8 {
    cast(bits)
}

impl Lanes for f32x4 {
    type Bits = u32x4;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.fast_min(other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.fast_max(other)
    }

    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.simd_lt(other).select(then, otherwise)
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        self.simd_eq(other).select(then, otherwise)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        self.simd_le(other).to_bitmask()
    }
}

impl Register for f32x4 {
    type Wide = Doubled<Self>;
    const HAS_SPARE_REGISTERS: bool = false;

    #[inline(never)]
    fn scope<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn pick(self, numbers: Self::Bits) -> Self {
        self.shuffle_wrapping(numbers)
    }

    #[inline(always)]
    fn row([a, b, c, d]: [Self; 4], index: usize) -> Self {
        cast(
            rows_of_pairs(cast([a.interleave_low(b), c.interleave_low(d), a.interleave_high(b), c.interleave_high(d)]))
                [index],
        )
    }

    #[inline(always)]
    fn regroup(rows: [Self; 4], _late: usize) -> [Self; 4] {
        rows
    }
}

/// The second half of a transpose.
#[cfg(not(target_arch = "aarch64"))]
#[inline(always)]
fn rows_of_pairs([a, b, c, d]: [u64x2; 4]) -> [u64x2; 4] {
    [a.interleave_low(b), a.interleave_high(b), c.interleave_low(d), c.interleave_high(d)]
}

/// For `zip1` the compiler would copy a register and insert into the copy, which in-order cores cannot hide.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
fn rows_of_pairs(pairs: [u64x2; 4]) -> [u64x2; 4] {
    use std::arch::aarch64::uint64x2_t;
    use std::mem::transmute;
    // SAFETY: both types are 16 plain bytes, and the instructions only move bits between registers.
    unsafe {
        let [a, b, c, d] = transmute::<[u64x2; 4], [uint64x2_t; 4]>(pairs);
        let mut rows = [a; 4];
        std::arch::asm!(
            "zip1 {0:v}.2d, {a:v}.2d, {b:v}.2d",
            "zip2 {1:v}.2d, {a:v}.2d, {b:v}.2d",
            "zip1 {2:v}.2d, {c:v}.2d, {d:v}.2d",
            "zip2 {3:v}.2d, {c:v}.2d, {d:v}.2d",
            out(vreg) rows[0], out(vreg) rows[1], out(vreg) rows[2], lateout(vreg) rows[3],
            a = in(vreg) a, b = in(vreg) b, c = in(vreg) c, d = in(vreg) d,
            options(pure, nomem, nostack, preserves_flags),
        );
        transmute::<[uint64x2_t; 4], [u64x2; 4]>(rows)
    }
}
