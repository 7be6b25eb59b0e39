//! Colours in fixed point, two channels to a lane: half the memory of floats, and under half the instructions.
//!
//! A channel counts 64ths of a byte's step. Blending two such colours cannot leave 0..1, so nothing wraps.

use crate::config::SHORTEST_TIME;
use crate::simd::math::{round_difference_to_bits, round_to_bits, whole_from_bits};
use crate::simd::{Bits, Lanes};

/// A channel at full strength.
pub(crate) const FULL: u32 = 255 * 64;

/// The steps in which a colour changes over a life.
pub(crate) const STEPS: f32 = i16::MAX as f32;

/// The steps a second for a life of `seconds`. It is rounded by two bits, so that the life worked out from it leads back
/// to the same value, and an exported particle comes back unchanged.
#[inline(always)]
pub(crate) fn ageing<L: Lanes>(seconds: L) -> L {
    let exact = L::splat(STEPS) / seconds.max(L::splat(SHORTEST_TIME));
    L::from_bits((exact.to_bits() + L::Bits::splat(2)) & L::Bits::splat(!3))
}

/// Red with blue and green with alpha, the pairs that interleave into bytes most cheaply.
#[derive(Clone, Copy)]
pub(crate) struct Color<L: Lanes>([L::Bits; 2]);

impl<L: Lanes> Color<L> {
    #[inline(always)]
    pub fn from_channels([red, green, blue, alpha]: [L; 4]) -> Self {
        Self([Self::fixed(red).join_halves(Self::fixed(blue)), Self::fixed(green).join_halves(Self::fixed(alpha))])
    }

    #[inline(always)]
    fn fixed(channel: L) -> L::Bits {
        round_to_bits(channel.clamp(0.0, 1.0) * L::splat(FULL as f32))
    }

    /// Undoes `to_bytes`.
    #[inline(always)]
    pub fn from_bytes(bytes: L::Bits) -> Self {
        Self([(bytes & L::Bits::splat(0x00ff_00ff)) << 6, (bytes & L::Bits::splat(0xff00_ff00)) >> 2])
    }

    #[inline(always)]
    pub fn from_columns([red_blue, green_alpha]: [L; 2]) -> Self {
        Self([red_blue.to_bits(), green_alpha.to_bits()])
    }

    #[inline(always)]
    pub fn to_columns(self) -> [L; 2] {
        [L::from_bits(self.0[0]), L::from_bits(self.0[1])]
    }

    /// The difference to `end`, doubled to make up for the bit that a signed multiplication drops.
    #[inline(always)]
    pub fn change_to(self, end: Self) -> Self {
        let [first, second] = [end.0[0].sub_halves(self.0[0]), end.0[1].sub_halves(self.0[1])];
        Self([first.add_halves(first), second.add_halves(second)])
    }

    /// The colour when `change` has `steps_left` to go.
    #[inline(always)]
    pub fn changed(self, change: Self, steps_left: L) -> Self {
        self.after(change, round_difference_to_bits(STEPS, steps_left))
    }

    /// `share` is in steps, in the low half of each lane.
    #[inline(always)]
    fn after(self, change: Self, share: L::Bits) -> Self {
        let share = share.repeat_low_halves();
        Self([
            self.0[0].add_halves(change.0[0].mul_high_halves(share)),
            self.0[1].add_halves(change.0[1].mul_high_halves(share)),
        ])
    }

    #[inline(always)]
    pub fn fully_changed(self, change: Self) -> Self {
        // The change is even, so halving the whole word moves no bit from one channel into the other.
        let signs = L::Bits::splat(0x8000_8000);
        let [first, second] = change.0;
        Self([
            self.0[0].add_halves((first >> 1) | (first & signs)),
            self.0[1].add_halves((second >> 1) | (second & signs)),
        ])
    }

    #[inline(always)]
    pub fn to_channels(self) -> [L; 4] {
        self.to_floats(0, 1.0 / FULL as f32)
    }

    /// The channels of a change, which are signed and doubled.
    #[inline(always)]
    pub fn to_changes(self) -> [L; 4] {
        self.to_floats(0x8000, 0.5 / FULL as f32)
    }

    #[inline(always)]
    fn to_floats(self, sign_bit: u32, scale: f32) -> [L; 4] {
        let mut channels = [L::zero(); 4];
        for (channel, bits) in channels.iter_mut().zip([self.0[0], self.0[1], self.0[0] >> 16, self.0[1] >> 16]) {
            let raised = whole_from_bits::<L>((bits & L::Bits::splat(0xffff)) ^ L::Bits::splat(sign_bit));
            *channel = (raised - L::splat(sign_bit as f32)) * L::splat(scale);
        }
        channels
    }

    #[inline(always)]
    pub fn dimmed(self, Dimming(Self([first, second])): Dimming<L>) -> Self {
        Self([Self::dim(self.0[0], first.add_halves(first)), Self::dim(self.0[1], second.add_halves(second))])
    }

    #[inline(always)]
    pub fn premultiplied(self) -> Self {
        let shortfall = L::Bits::splat(FULL) - (self.0[1] >> 16);
        let loss = shortfall + shortfall + (shortfall >> 7);
        Self([Self::dim(self.0[0], loss | (loss << 16)), Self::dim(self.0[1], loss)])
    }

    /// Takes `loss` 32768ths from each channel. Subtracting keeps a channel exact when nothing is lost.
    #[inline(always)]
    fn dim(channels: L::Bits, loss: L::Bits) -> L::Bits {
        channels.sub_halves(channels.add_halves(channels).mul_high_halves(loss))
    }

    /// Red, green, blue and alpha bytes, truncated as the engine truncates them.
    #[inline(always)]
    pub fn to_bytes(self) -> L::Bits {
        self.0[0].shift_halves_right(6) | ((self.0[1] << 2) & L::Bits::splat(0xff00_ff00))
    }
}

/// What each channel is to lose, from 0 for nothing to `TOTAL_LOSS`.
#[derive(Clone, Copy)]
pub(crate) struct Dimming<L: Lanes>(Color<L>);

const TOTAL_LOSS: f32 = 16383.0;

/// The loss that multiplies a channel by `factor`, 0..1.
pub(crate) fn loss_of(factor: f32) -> i16 {
    ((1.0 - factor) * TOTAL_LOSS + 0.5) as i16
}

impl<L: Lanes> Dimming<L> {
    /// From the losses of red, blue, green and alpha, in that order.
    #[inline(always)]
    pub fn splat(losses: [i16; 4]) -> Self {
        Self(Color::from_columns(L::splat2(bytemuck::cast(losses))))
    }

    #[inline(always)]
    fn loss(factor: L) -> L::Bits {
        round_difference_to_bits(TOTAL_LOSS, factor * L::splat(TOTAL_LOSS))
    }

    #[inline(always)]
    pub fn of_alpha(factor: L) -> Self {
        Self(Color([L::Bits::splat(0), Self::loss(factor) << 16]))
    }

    #[inline(always)]
    pub fn of_rgb(factor: L) -> Self {
        let loss = Self::loss(factor);
        Self(Color([loss.repeat_low_halves(), loss & L::Bits::splat(0xffff)]))
    }

    /// From the factors of red, green and blue.
    #[inline(always)]
    pub fn of_channels([red, green, blue]: [L; 3]) -> Self {
        Self(Color([Self::loss(red).join_halves(Self::loss(blue)), Self::loss(green) & L::Bits::splat(0xffff)]))
    }

    /// What it multiplies alpha by.
    #[inline(always)]
    pub fn alpha_factor(self) -> L {
        ((L::splat(TOTAL_LOSS) - self.0.to_floats(0x8000, 1.0)[3]) * L::splat(1.0 / TOTAL_LOSS)).clamp(0.0, 1.0)
    }

    /// After `share` (0..1) of a change, which is doubled as a colour's is.
    #[inline(always)]
    pub fn changed(self, change: [i16; 4], share: L) -> Self {
        Self(self.0.after(Self::splat(change).0, round_to_bits(share * L::splat(STEPS))))
    }
}
