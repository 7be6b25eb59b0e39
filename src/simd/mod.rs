//! The SIMD types that the kernel is generic over, and the choice among them.
//!
//! Every operation here gives the same bits on every instruction set, so there is no fused multiply-add and no
//! reciprocal estimate. Code that is generic over [`Lanes`] must be `#[inline(always)]`, closures included: it gets
//! its instruction set from the [`Register::scope`] that it is inlined into.
#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(not(target_arch = "arm"))]
mod doubled;
mod float_mode;
pub(crate) mod geometry;
mod isa;
pub(crate) mod math;
pub(crate) mod memory;
#[cfg_attr(target_arch = "arm", path = "scalar.rs")]
mod portable;
mod scratch;

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Range, Shl, Shr, Sub};

use bytemuck::Pod;

pub(crate) use float_mode::DefaultFloatMode;
pub use isa::Isa;
pub(crate) use isa::{AvailableIsa, Task};
pub(crate) use portable::Portable;
pub(crate) use scratch::{Filled, Results, Scratch, TILE};

#[cfg(target_endian = "big")]
compile_error!("quadspark packs colours for little-endian targets only");

/// The most lanes that any instruction set has.
pub(crate) const MAX_WIDTH: usize = 16;
/// The most lanes of one that cannot load and store just some of them.
pub(crate) const MAX_UNMASKED_WIDTH: usize = 8;

pub(crate) const LANE_NUMBERS: [u32; MAX_WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];

/// Evaluates an expression in a [`Register::scope`] of its own.
macro_rules! apart {
    ($lanes:ty, $body:expr) => {
        <$lanes>::scope(
            #[inline(always)]
            move || $body,
        )
    };
}
pub(crate) use apart;

/// A vector of `f32`, one particle in each lane.
pub(crate) trait Lanes:
    Pod + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    const WIDTH: usize = size_of::<Self>() / 4;
    /// Whether each lane takes an instruction of its own, so that the lanes already hide each other's waits.
    const IS_SCALAR: bool = false;
    type Bits: Bits;

    fn splat(value: f32) -> Self;
    fn sqrt(self) -> Self;
    /// Instruction sets disagree about NaN and about zeros of opposite sign; no result may depend on those.
    fn min(self, other: Self) -> Self;
    /// See [`Self::min`].
    fn max(self, other: Self) -> Self;
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self;
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// A bit for each lane that is at most `other`.
    fn at_most(self, other: Self) -> u32;

    #[inline(always)]
    fn to_bits(self) -> Self::Bits {
        bytemuck::cast(self)
    }

    #[inline(always)]
    fn from_bits(bits: Self::Bits) -> Self {
        bytemuck::cast(bits)
    }

    #[inline(always)]
    fn zero() -> Self {
        Self::splat(0.0)
    }

    #[inline(always)]
    fn splat2([x, y]: [f32; 2]) -> [Self; 2] {
        [Self::splat(x), Self::splat(y)]
    }

    #[inline(always)]
    fn clamp(self, min: f32, max: f32) -> Self {
        self.max(Self::splat(min)).min(Self::splat(max))
    }

    /// Negates the lanes in which `signs` is negative.
    #[inline(always)]
    fn flip_sign(self, signs: Self) -> Self {
        Self::from_bits(self.to_bits() ^ (signs.to_bits() & Self::splat(-0.0).to_bits()))
    }

    #[inline(always)]
    fn negate(self) -> Self {
        self.flip_sign(Self::splat(-0.0))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self.flip_sign(self)
    }

    #[inline(always)]
    fn lanes(&self) -> &[f32] {
        bytemuck::cast_slice(std::slice::from_ref(self))
    }

    #[inline(always)]
    fn lanes_mut(&mut self) -> &mut [f32] {
        bytemuck::cast_slice_mut(std::slice::from_mut(self))
    }
}

/// Lanes that are one register of an instruction set.
pub(crate) trait Register: Lanes {
    /// What loops with long chains of dependent instructions run on: a multiple of this, up to `MAX_WIDTH` lanes.
    type Wide: Lanes;
    /// Whether there are registers enough to shade particles in the loop that transposes them.
    const HAS_SPARE_REGISTERS: bool;
    /// The multiple of 16 bytes that it pays to align stores to.
    const ROWS_ALIGNED: usize = 1;

    /// Runs `body` as a function of its own, compiled for this instruction set.
    fn scope<R>(body: impl FnOnce() -> R) -> R;

    /// Loads `lanes`, or all if the instruction set has no masks.
    ///
    /// # Safety
    /// The floats that it loads must be readable. They need no alignment.
    #[inline(always)]
    unsafe fn load_masked(from: *const f32, _lanes: Range<usize>) -> Self {
        const { assert!(Self::WIDTH <= MAX_UNMASKED_WIDTH) };
        // SAFETY: see above.
        unsafe { from.cast::<Self>().read_unaligned() }
    }

    /// Stores `lanes`, or all if the instruction set has no masks.
    ///
    /// # Safety
    /// The floats that it stores must be writable, at a place that passes `memory::can_store_floats`.
    #[inline(always)]
    unsafe fn store_masked(self, to: *mut f32, _lanes: Range<usize>) {
        const { assert!(Self::WIDTH <= MAX_UNMASKED_WIDTH && Self::ROWS_ALIGNED == 1) };
        // SAFETY: see above.
        unsafe { to.cast::<Self>().write_unaligned(self) }
    }

    /// Gives each lane the value of the lane that `numbers` names.
    fn pick(self, numbers: Self::Bits) -> Self;

    /// In each group of four lanes, gathers lane `index` of the four `words`: one row of a 4 × 4 transpose.
    fn row(words: [Self; 4], index: usize) -> Self;

    /// Puts the first group of four lanes of each of `rows` side by side, then the second group of each, and so on.
    /// The first `late` rows, fewer than `ROWS_ALIGNED`, come one group later, and their last group comes first.
    fn regroup(rows: [Self; 4], late: usize) -> [Self; 4];
}

/// A vector of `u32` with wrapping arithmetic. The `_halves` operations treat each lane as two 16-bit numbers.
pub(crate) trait Bits:
    Pod
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    fn splat(value: u32) -> Self;
    fn add_halves(self, other: Self) -> Self;
    fn sub_halves(self, other: Self) -> Self;
    /// The low 16 bits of each product.
    fn mul_low_halves(self, other: Self) -> Self;
    /// The high 16 bits of each signed product.
    fn mul_high_halves(self, other: Self) -> Self;
    fn shift_halves_right(self, bits: u32) -> Self;

    /// The low half of each lane, in both halves.
    #[inline(always)]
    fn repeat_low_halves(self) -> Self {
        self.join_halves(self)
    }

    /// The first lanes of `values`.
    #[inline(always)]
    fn load(values: &[u32]) -> Self {
        bytemuck::pod_read_unaligned(bytemuck::cast_slice(&values[..size_of::<Self>() / 4]))
    }

    /// The low halves of `self` and `high`, side by side.
    #[inline(always)]
    fn join_halves(self, high: Self) -> Self {
        (self & Self::splat(0xffff)) | (high << 16)
    }
}

/// Implements operator traits, or methods, of a wrapped x86 vector with one intrinsic each.
#[cfg(target_arch = "x86_64")]
macro_rules! intrinsics {
    ($type:ident: $($trait:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$trait for $type {
            type Output = Self;
            $crate::simd::intrinsics!($method $intrinsic);
        }
    )*};
    ($type:ident shifts: $($trait:ident $method:ident $intrinsic:ident),*) => {$(
        impl std::ops::$trait<u32> for $type {
            type Output = Self;
            #[inline(always)]
            fn $method(self, bits: u32) -> Self {
                Self(unsafe { $intrinsic(self.0, _mm_cvtsi32_si128(bits as i32)) })
            }
        }
    )*};
    ($($method:ident $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(unsafe { $intrinsic(self.0, other.0) })
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
use intrinsics;
