//! The random values of a run of births. Both streams can start at any birth, so lanes and threads never wait on
//! each other, and neither the lane width nor the split into jobs changes a value.

use crate::simd::{Bits, LANE_NUMBERS, Lanes, MAX_WIDTH};

pub(crate) trait Random<L: Lanes> {
    /// Ready for the vector of births that starts at number `first` of `total`.
    fn new(seed: u64, first: usize, total: usize) -> Self;
    /// The next value of each particle, in -1..1.
    fn draw(&mut self) -> L;
    /// Each particle's last two values.
    fn draw_pair(&mut self) -> [L; 2];
    /// Moves on to the next vector of births.
    fn next_vector(&mut self);

    #[inline(always)]
    fn vary(&mut self, base: f32, variance: f32) -> L {
        L::splat(base) + L::splat(variance) * self.draw()
    }
}

/// -1..1 from a 23-bit fraction.
#[inline(always)]
fn signed_unit<L: Lanes>(fraction: L::Bits) -> L {
    L::from_bits(fraction | L::splat(2.0).to_bits()) - L::splat(3.0)
}

/// One step of SplitMix64: the seed that follows `seed`.
#[inline(always)]
pub(crate) fn next_seed(seed: u64) -> u64 {
    let z = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

/// Some number of steps of the engine's linear congruence. Only 15 bits of its state reach a draw, and no higher bit
/// affects those, so 16-bit arithmetic is enough.
#[derive(Clone, Copy)]
struct Jump {
    times: u16,
    plus: u16,
}

impl Jump {
    const NONE: Self = Self { times: 1, plus: 0 };
    const ONE: Self = Self { times: 134_775_813_u32 as u16, plus: 1 };

    const fn apply(self, state: u16) -> u16 {
        state.wrapping_mul(self.times).wrapping_add(self.plus)
    }

    const fn then(self, next: Self) -> Self {
        Self { times: self.times.wrapping_mul(next.times), plus: next.apply(self.plus) }
    }

    /// Entry n repeats `self` n times.
    const fn repeats<const N: usize>(self) -> [Self; N] {
        let mut jumps = [Self::NONE; N];
        let mut n = 1;
        while n < N {
            jumps[n] = jumps[n - 1].then(self);
            n += 1;
        }
        jumps
    }

    #[inline(always)]
    fn by(steps: usize) -> Self {
        const LOW: [Jump; 256] = Jump::ONE.repeats();
        const HIGH: [Jump; 128] = LOW[255].then(Jump::ONE).repeats();
        LOW[steps & 255].then(HIGH[(steps >> 8) & 127])
    }
}

/// A jump for each lane.
#[derive(Clone, Copy)]
struct Jumps<B> {
    times: B,
    plus: B,
}

impl<B: Bits> Jumps<B> {
    #[inline(always)]
    fn splat(jump: Jump) -> Self {
        Self { times: B::splat(jump.times.into()), plus: B::splat(jump.plus.into()) }
    }

    /// Lane n jumps n steps.
    #[inline(always)]
    fn by_lane() -> Self {
        const TABLE: [[u32; MAX_WIDTH]; 2] = {
            let jumps = Jump::ONE.repeats::<MAX_WIDTH>();
            let mut table = [[0; MAX_WIDTH]; 2];
            let mut lane = 0;
            while lane < MAX_WIDTH {
                (table[0][lane], table[1][lane]) = (jumps[lane].times as u32, jumps[lane].plus as u32);
                lane += 1;
            }
            table
        };
        Self { times: B::load(&TABLE[0]), plus: B::load(&TABLE[1]) }
    }

    #[inline(always)]
    fn apply(self, state: B) -> B {
        state.mul_low_halves(self.times).add_halves(self.plus)
    }

    #[inline(always)]
    fn then(self, next: Self) -> Self {
        Self { times: self.times.mul_low_halves(next.times), plus: next.apply(self.plus) }
    }
}

/// cocos2d-x's stream, which draws one property for every birth before it starts on the next property.
pub(super) struct EngineRandom<L: Lanes> {
    first_state: L::Bits,
    /// From the first birth's place in the stream to each lane's.
    to_lane: Jumps<L::Bits>,
    to_next_property: Jumps<L::Bits>,
    state: L::Bits,
}

impl<L: Lanes> EngineRandom<L> {
    #[inline(always)]
    fn value(state: L::Bits) -> L {
        signed_unit((state & L::Bits::splat(0x7fff)) << 8)
    }
}

impl<L: Lanes> Random<L> for EngineRandom<L> {
    #[inline(always)]
    fn new(seed: u64, first: usize, total: usize) -> Self {
        let first_state = L::Bits::splat(Jump::ONE.apply(seed as u16).into());
        let to_lane = Jumps::by_lane().then(Jumps::splat(Jump::by(first)));
        let to_next_property = Jumps::splat(Jump::by(total));
        Self { first_state, to_lane, to_next_property, state: to_lane.apply(first_state) }
    }

    #[inline(always)]
    fn draw(&mut self) -> L {
        let state = self.state;
        self.state = self.to_next_property.apply(state);
        Self::value(state)
    }

    /// The engine draws these two together, so each particle is twice as far along.
    #[inline(always)]
    fn draw_pair(&mut self) -> [L; 2] {
        let state = self.to_lane.apply(self.state);
        [Self::value(state), Self::value(Jumps::splat(Jump::ONE).apply(state))]
    }

    #[inline(always)]
    fn next_vector(&mut self) {
        self.to_lane = self.to_lane.then(Jumps::splat(Jump::by(L::WIDTH)));
        self.state = self.to_lane.apply(self.first_state);
    }
}

/// Gives each particle a generator of its own: Chris Doty-Humphrey's SFC32, seeded with hashes of the birth's number.
pub(super) struct StandardRandom<L: Lanes> {
    /// Each lane's birth number plus the low half of the key.
    numbers: L::Bits,
    key_high: L::Bits,
    state: [L::Bits; 3],
}

impl<L: Lanes> StandardRandom<L> {
    /// Chris Wellons's lowbias32.
    #[inline(always)]
    fn hash(x: L::Bits) -> L::Bits {
        let x = (x ^ (x >> 16)) * L::Bits::splat(0x7feb_352d);
        let x = (x ^ (x >> 15)) * L::Bits::splat(0x846c_a68b);
        x ^ (x >> 16)
    }

    #[inline(always)]
    fn seeded(numbers: L::Bits, key_high: L::Bits) -> Self {
        let (a, b) = (Self::hash(numbers), Self::hash(numbers ^ key_high));
        Self { numbers, key_high, state: [a + key_high, b, a ^ (b << 7)] }
    }
}

impl<L: Lanes> Random<L> for StandardRandom<L> {
    #[inline(always)]
    fn new(seed: u64, first: usize, _total: usize) -> Self {
        let key = next_seed(!seed);
        let numbers = L::Bits::load(&LANE_NUMBERS) + L::Bits::splat((key as u32).wrapping_add(first as u32));
        // The top bit keeps the two hashes of a number apart.
        Self::seeded(numbers, L::Bits::splat((key >> 32) as u32 | 1 << 31))
    }

    /// SFC's counter only guards against short cycles, which two dozen draws cannot meet, so it is left out.
    #[inline(always)]
    fn draw(&mut self) -> L {
        let [a, b, c] = self.state;
        let output = a + b;
        self.state = [b ^ (b >> 9), c + (c << 3), ((c << 21) | (c >> 11)) + output];
        signed_unit(output >> 9)
    }

    #[inline(always)]
    fn draw_pair(&mut self) -> [L; 2] {
        [self.draw(), self.draw()]
    }

    #[inline(always)]
    fn next_vector(&mut self) {
        *self = Self::seeded(self.numbers + L::Bits::splat(L::WIDTH as u32), self.key_high);
    }
}
