//! Sizes, kept as half the width at death and how much more it is for each second left.

use crate::simd::Lanes;

/// For a particle that goes from `start` to `end`, `per_life` being one over its life.
#[inline(always)]
pub(crate) fn to_columns<L: Lanes>(start: L, end: L, per_life: L) -> [L; 2] {
    let (start, end) = (start * L::splat(0.5), end * L::splat(0.5));
    let end = start.if_equal(end, end, rounded(end));
    [end, (start - end) * per_life]
}

/// The same from a present `size` and its `rate`. A particle that was born here gets the very columns that it had.
#[inline(always)]
pub(super) fn columns_now<L: Lanes>(size: L, rate: L, life: L) -> [L; 2] {
    // Adding zero turns -0 into 0.
    let (end, shrinking) = ((size + rate * life) * L::splat(0.5) + L::zero(), rate * L::splat(-0.5));
    let born_with = rounded(end);
    [half([born_with, shrinking], life).if_equal(size * L::splat(0.5), born_with, end), shrinking]
}

#[inline(always)]
pub(crate) fn half<L: Lanes>([end, shrinking]: [L; 2], life: L) -> L {
    (end + shrinking * life).max(L::zero())
}

/// To 1024ths of a point, which is coarse enough to be found again from a size part-way through the life.
#[inline(always)]
fn rounded<L: Lanes>(half_size: L) -> L {
    const ROUNDER: f32 = 12_288.0;
    half_size + L::splat(ROUNDER) - L::splat(ROUNDER)
}
