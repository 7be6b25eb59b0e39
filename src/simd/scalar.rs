//! The portable primitives for 32-bit ARM, where `wide`'s types are plain arrays. Its masks and 16-bit lanes would move
//! every value between the float and integer registers, or take one register for each half.

use std::array::from_fn;
use std::ops::Range;

use wide::{f32x4, u32x4};

use super::{Bits, Lanes, Register};

pub(crate) type Portable = f32x4;

const HIGH: u32 = 0xffff_0000;

#[inline(always)]
fn each(first: u32x4, second: u32x4, operation: impl Fn(u32, u32) -> u32) -> u32x4 {
    u32x4::from_array(from_fn(|lane| operation(first.as_array()[lane], second.as_array()[lane])))
}

/// The high half of one and the low half of the other.
#[inline(always)]
fn join(high: u32, low: u32) -> u32 {
    (high & HIGH) | (low & !HIGH)
}

#[inline(always)]
fn signed_product(a: u32, b: u32) -> u32 {
    (i32::from(a as i16) * i32::from(b as i16)) as u32
}

impl Bits for u32x4 {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn add_halves(self, other: Self) -> Self {
        each(self, other, |a, b| join(a.wrapping_add(b & HIGH), a.wrapping_add(b)))
    }

    #[inline(always)]
    fn sub_halves(self, other: Self) -> Self {
        each(self, other, |a, b| join(a.wrapping_sub(b & HIGH), a.wrapping_sub(b)))
    }

    #[inline(always)]
    fn mul_low_halves(self, other: Self) -> Self {
        each(self, other, |a, b| join(signed_product(a >> 16, b >> 16) << 16, signed_product(a, b)))
    }

    #[inline(always)]
    fn mul_high_halves(self, other: Self) -> Self {
        each(self, other, |a, b| join(signed_product(a >> 16, b >> 16), signed_product(a, b) >> 16))
    }

    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        (self >> bits) & Self::splat((0xffff >> bits) * 0x0001_0001)
    }
}

#[inline(always)]
fn choose(holds: impl Fn(usize) -> bool, then: f32x4, otherwise: f32x4) -> f32x4 {
    f32x4::from_array(from_fn(|lane| if holds(lane) { then.lanes()[lane] } else { otherwise.lanes()[lane] }))
}

impl Lanes for f32x4 {
    const IS_SCALAR: bool = true;
    type Bits = u32x4;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self::splat(value)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self::from_array(self.to_array().map(f32::sqrt))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.if_less(other, self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.if_less(other, other, self)
    }

    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        choose(|lane| self.lanes()[lane] < other.lanes()[lane], then, otherwise)
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        choose(|lane| self.lanes()[lane] == other.lanes()[lane], then, otherwise)
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        (0..4).fold(0, |bits, lane| bits | u32::from(self.lanes()[lane] <= other.lanes()[lane]) << lane)
    }
}

impl Register for f32x4 {
    /// Four scalars are four chains already, and eight would not fit the registers.
    type Wide = Self;
    /// A transpose takes none.
    const HAS_SPARE_REGISTERS: bool = true;

    #[inline(never)]
    fn scope<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    unsafe fn store_masked(self, to: *mut f32, _lanes: Range<usize>) {
        // SAFETY: the caller has room, and has kept to `memory::can_store_floats`.
        unsafe { to.cast::<[f32; 4]>().write(self.to_array()) }
    }

    #[inline(always)]
    fn pick(self, numbers: Self::Bits) -> Self {
        self.shuffle_wrapping(numbers)
    }

    #[inline(always)]
    fn row([a, b, c, d]: [Self; 4], index: usize) -> Self {
        Self::from_array([a.lanes()[index], b.lanes()[index], c.lanes()[index], d.lanes()[index]])
    }

    #[inline(always)]
    fn regroup(rows: [Self; 4], _late: usize) -> [Self; 4] {
        rows
    }
}
