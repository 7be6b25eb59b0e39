//! Two registers as one vector. A long chain of dependent instructions, such as a sine, leaves most of the processor
//! idle; interleaving two chains fills the gaps.

use std::ops::{Add, BitAnd, BitOr, BitXor, Div, Mul, Shl, Shr, Sub};

use bytemuck::{Pod, Zeroable};

use super::{Bits, Lanes};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Doubled<V>([V; 2]);

/// Methods whose arguments are all vectors.
macro_rules! on_both {
    ($($method:ident($($argument:ident),*)),*) => {$(
        #[inline(always)]
        fn $method(self, $($argument: Self),*) -> Self {
            Self([self.0[0].$method($($argument.0[0]),*), self.0[1].$method($($argument.0[1]),*)])
        }
    )*};
}

macro_rules! operators {
    ($($trait:ident $method:ident),*; $($shift_trait:ident $shift:ident),*) => {
        $(impl<V: Copy + $trait<Output = V>> $trait for Doubled<V> {
            type Output = Self;
            on_both!($method(other));
        })*
        $(impl<V: Bits> $shift_trait<u32> for Doubled<V> {
            type Output = Self;
            #[inline(always)]
            fn $shift(self, bits: u32) -> Self {
                Self([self.0[0].$shift(bits), self.0[1].$shift(bits)])
            }
        })*
    };
}
operators!(Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor, BitXor bitxor; Shl shl, Shr shr);

impl<V: Bits> Bits for Doubled<V> {
    #[inline(always)]
    fn splat(value: u32) -> Self {
        Self([V::splat(value); 2])
    }

    on_both!(add_halves(other), sub_halves(other), mul_low_halves(other), mul_high_halves(other));
    on_both!(repeat_low_halves());

    #[inline(always)]
    fn shift_halves_right(self, bits: u32) -> Self {
        Self([self.0[0].shift_halves_right(bits), self.0[1].shift_halves_right(bits)])
    }
}

impl<V: Lanes> Lanes for Doubled<V> {
    type Bits = Doubled<V::Bits>;

    #[inline(always)]
    fn splat(value: f32) -> Self {
        Self([V::splat(value); 2])
    }

    on_both!(sqrt(), min(other), max(other), if_less(other, then, otherwise), if_equal(other, then, otherwise));

    #[inline(always)]
    fn at_most(self, other: Self) -> u32 {
        self.0[0].at_most(other.0[0]) | (self.0[1].at_most(other.0[1]) << V::WIDTH)
    }
}
