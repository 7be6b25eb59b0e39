//! AVX2 primitives.
//!
//! Each `unsafe` block calls an intrinsic. That is sound because only `AvailableIsa::run` names these types, and only
//! on a processor that has the features.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable};

use super::doubled::Doubled;
use super::{Bits, Lanes, Register, intrinsics};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2(__m256);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2Bits(__m256i);

intrinsics!(Avx2: Add add _mm256_add_ps, Sub sub _mm256_sub_ps, Mul mul _mm256_mul_ps, Div div _mm256_div_ps);
intrinsics!(Avx2Bits: Add add _mm256_add_epi32, Sub sub _mm256_sub_epi32, Mul mul _mm256_mullo_epi32);
intrinsics!(Avx2Bits: BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256);
intrinsics!(Avx2Bits shifts: Shl shl _mm256_sll_epi32, Shr shr _mm256_srl_epi32);

impl Bits for Avx2Bits {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(unsafe { _mm256_set1_epi32(value as i32) })
    }

    intrinsics!(add_halves _mm256_add_epi16, sub_halves _mm256_sub_epi16);
    intrinsics!(mul_low_halves _mm256_mullo_epi16, mul_high_halves _mm256_mulhi_epi16);

    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }
}

impl Avx2 {
    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    }
}

impl Lanes for Avx2 {
    type Bits = Avx2Bits;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(unsafe { _mm256_set1_ps(value) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(unsafe { _mm256_sqrt_ps(self.0) })
    }

    intrinsics!(min _mm256_min_ps, max _mm256_max_ps);

    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(unsafe { _mm256_blendv_ps(otherwise.0, then.0, _mm256_cmp_ps::<_CMP_LT_OQ>(self.0, other.0)) })
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(unsafe { _mm256_blendv_ps(otherwise.0, then.0, _mm256_cmp_ps::<_CMP_EQ_OQ>(self.0, other.0)) })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        unsafe { _mm256_movemask_ps(_mm256_cmp_ps::<_CMP_LE_OQ>(self.0, other.0)) as u32 }
    }
}

impl Register for Avx2 {
    type Wide = Doubled<Self>;
    const HAS_SPARE_REGISTERS: bool = false;

    #[inline(always)]
    fn scope<R>(body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        unsafe { with_features(body) }
    }

    #[inline(always)]
    fn pick(self, numbers: Self::Bits) -> Self {
        Self(unsafe { _mm256_permutevar8x32_ps(self.0, numbers.0) })
    }

    #[inline(always)]
    fn row([a, b, c, d]: [Self; 4], index: usize) -> Self {
        unsafe {
            let (ab, cd) = if index < 2 {
                (_mm256_unpacklo_ps(a.0, b.0), _mm256_unpacklo_ps(c.0, d.0))
            } else {
                (_mm256_unpackhi_ps(a.0, b.0), _mm256_unpackhi_ps(c.0, d.0))
            };
            Self(if index & 1 == 0 { _mm256_shuffle_ps::<0x44>(ab, cd) } else { _mm256_shuffle_ps::<0xee>(ab, cd) })
        }
    }

    #[inline(always)]
    fn regroup([a, b, c, d]: [Self; 4], _late: usize) -> [Self; 4] {
        unsafe {
            [
                Self(_mm256_permute2f128_ps::<0x20>(a.0, b.0)),
                Self(_mm256_permute2f128_ps::<0x20>(c.0, d.0)),
                Self(_mm256_permute2f128_ps::<0x31>(a.0, b.0)),
                Self(_mm256_permute2f128_ps::<0x31>(c.0, d.0)),
            ]
        }
    }
}
