//! AVX-512 primitives.
//!
//! Each `unsafe` block calls an intrinsic. That is sound because only `AvailableIsa::run` names these types, and only
//! on a processor that has the features.
#![allow(clippy::undocumented_unsafe_blocks)]

use std::arch::x86_64::*;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::{Bits, Lanes, Register, intrinsics};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx512(__m512);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx512Bits(__m512i);

intrinsics!(Avx512: Add add _mm512_add_ps, Sub sub _mm512_sub_ps, Mul mul _mm512_mul_ps, Div div _mm512_div_ps);
intrinsics!(Avx512Bits: Add add _mm512_add_epi32, Sub sub _mm512_sub_epi32, Mul mul _mm512_mullo_epi32);
intrinsics!(Avx512Bits: BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512);
intrinsics!(Avx512Bits shifts: Shl shl _mm512_sll_epi32, Shr shr _mm512_srl_epi32);

impl Bits for Avx512Bits {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self(unsafe { _mm512_set1_epi32(value as i32) })
    }

    intrinsics!(add_halves _mm512_add_epi16, sub_halves _mm512_sub_epi16);
    intrinsics!(mul_low_halves _mm512_mullo_epi16, mul_high_halves _mm512_mulhi_epi16);

    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        Self(unsafe { _mm512_srl_epi16(self.0, _mm_cvtsi32_si128(bits as i32)) })
    }
}

impl Avx512 {
    pub(super) fn is_available() -> bool {
        super::avx2::Avx2::is_available()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vl")
    }
}

impl Lanes for Avx512 {
    type Bits = Avx512Bits;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self(unsafe { _mm512_set1_ps(value) })
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(unsafe { _mm512_sqrt_ps(self.0) })
    }

    intrinsics!(min _mm512_min_ps, max _mm512_max_ps);

    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(unsafe { _mm512_mask_blend_ps(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(self.0, other.0), otherwise.0, then.0) })
    }

    #[inline(always)]
    fn if_equal(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(unsafe { _mm512_mask_blend_ps(_mm512_cmp_ps_mask::<_CMP_EQ_OQ>(self.0, other.0), otherwise.0, then.0) })
    }

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        unsafe { _mm512_cmp_ps_mask::<_CMP_LE_OQ>(self.0, other.0).into() }
    }
}

impl Register for Avx512 {
    type Wide = Self;
    const HAS_SPARE_REGISTERS: bool = true;
    const ROWS_ALIGNED: usize = 4;

    #[inline(always)]
    fn scope<R>(body: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "avx512f,avx512bw,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt")]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        unsafe { with_features(body) }
    }

    #[inline(always)]
    unsafe fn load_masked(from: *const f32, lanes: Range<usize>) -> Self {
        Self(unsafe { _mm512_maskz_loadu_ps(mask(lanes), from) })
    }

    #[inline(always)]
    unsafe fn store_masked(self, to: *mut f32, lanes: Range<usize>) {
        unsafe { _mm512_mask_storeu_ps(to, mask(lanes), self.0) }
    }

    #[inline(always)]
    fn pick(self, numbers: Self::Bits) -> Self {
        Self(unsafe { _mm512_permutexvar_ps(numbers.0, self.0) })
    }

    #[inline(always)]
    fn row([a, b, c, d]: [Self; 4], index: usize) -> Self {
        unsafe {
            let (ab, cd) = if index < 2 {
                (_mm512_unpacklo_ps(a.0, b.0), _mm512_unpacklo_ps(c.0, d.0))
            } else {
                (_mm512_unpackhi_ps(a.0, b.0), _mm512_unpackhi_ps(c.0, d.0))
            };
            Self(if index & 1 == 0 { _mm512_shuffle_ps::<0x44>(ab, cd) } else { _mm512_shuffle_ps::<0xee>(ab, cd) })
        }
    }

    #[inline(always)]
    fn regroup(mut rows: [Self; 4], late: usize) -> [Self; 4] {
        unsafe {
            for row in &mut rows[..late] {
                row.0 = _mm512_shuffle_f32x4::<0x93>(row.0, row.0);
            }
            let [a, b, c, d] = rows;
            let (ab_low, cd_low) = (_mm512_shuffle_f32x4::<0x44>(a.0, b.0), _mm512_shuffle_f32x4::<0x44>(c.0, d.0));
            let (ab_high, cd_high) = (_mm512_shuffle_f32x4::<0xee>(a.0, b.0), _mm512_shuffle_f32x4::<0xee>(c.0, d.0));
            [
                Self(_mm512_shuffle_f32x4::<0x88>(ab_low, cd_low)),
                Self(_mm512_shuffle_f32x4::<0xdd>(ab_low, cd_low)),
                Self(_mm512_shuffle_f32x4::<0x88>(ab_high, cd_high)),
                Self(_mm512_shuffle_f32x4::<0xdd>(ab_high, cd_high)),
            ]
        }
    }
}

#[inline(always)]
fn mask(lanes: Range<usize>) -> __mmask16 {
    ((1_u32 << lanes.end) - (1 << lanes.start)) as __mmask16
}
