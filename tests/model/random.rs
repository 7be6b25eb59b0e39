//! Both random streams, drawn the obvious way.

use quadspark::Behavior;

pub fn split_mix(seed: u64) -> u64 {
    let mut z = seed.wrapping_add(0x9e37_79b9_7f4a_7c15);
    z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ (z >> 31)
}

fn hash(mut x: u32) -> u32 {
    x = (x ^ (x >> 16)).wrapping_mul(0x7feb_352d);
    x = (x ^ (x >> 15)).wrapping_mul(0x846c_a68b);
    x ^ (x >> 16)
}

pub enum Random {
    /// One state for all births.
    Engine(u32),
    /// A state for each birth.
    Standard(Vec<[u32; 3]>),
}

impl Random {
    pub fn new(behavior: Behavior, seed: u64, births: usize) -> Self {
        if behavior == Behavior::EngineExact {
            return Self::Engine(seed as u32);
        }
        let key = split_mix(!seed);
        let high = (key >> 32) as u32 | 1 << 31;
        let state = |birth| {
            let number = (key as u32).wrapping_add(birth);
            let (a, b) = (hash(number), hash(number ^ high));
            [a.wrapping_add(high), b, a ^ (b << 7)]
        };
        Self::Standard((0..births as u32).map(state).collect())
    }

    /// From -1 to 1.
    pub fn draw(&mut self, birth: usize) -> f32 {
        match self {
            Self::Engine(state) => {
                *state = state.wrapping_mul(134_775_813).wrapping_add(1);
                (*state & 0x7fff) as f32 / 16384.0 - 1.0
            }
            Self::Standard(states) => {
                let [a, b, c] = states[birth];
                let output = a.wrapping_add(b);
                states[birth] = [b ^ (b >> 9), c.wrapping_mul(9), c.rotate_left(21).wrapping_add(output)];
                (output >> 9) as f32 / 4_194_304.0 - 1.0
            }
        }
    }

    pub fn vary(&mut self, birth: usize, base: f32, variance: f32) -> f32 {
        base + variance * self.draw(birth)
    }
}
