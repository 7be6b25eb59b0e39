//! Births from random values that Axmol has drawn. Its order is that of cocos2d-x, with a spawn angle after the spins.

use super::random::Random;
use crate::config::{Config, EmitterMode};
use crate::simd::{Lanes, Portable};

/// One property of every birth, then the next property, each in 0..1.
#[derive(Clone, Copy)]
pub(crate) struct Drawn<'a> {
    values: &'a [f32],
    /// The number of the property to pass over.
    spawn_angle: usize,
    property: usize,
    first: usize,
    total: usize,
}

impl<'a> Drawn<'a> {
    pub const MOST_FOR_EACH: usize = 20;
    /// How many values past the last one may be read, and must be there.
    pub const PADDING: usize = 2 * Portable::WIDTH;

    /// How many values Axmol draws for a birth, and which of them is the spawn angle.
    #[inline(always)]
    pub fn layout(config: &Config) -> (usize, usize) {
        // Life, position, two colours, one or two sizes and two spins.
        let spawn_angle = 14 + usize::from(config.end_size != Config::SAME_AS_START);
        let keeps_radius = config.emitter_mode == EmitterMode::Radius && config.end_radius == Config::SAME_AS_START;
        (spawn_angle + 5 - usize::from(keeps_radius), spawn_angle)
    }

    #[inline(always)]
    pub fn of(values: &'a [f32], config: &Config, births: usize) -> Self {
        Self { values, spawn_angle: Self::layout(config).1, ..Self::new(0, 0, births) }
    }

    #[inline(always)]
    fn take<const N: usize>(&mut self, offset: usize) -> [f32; N] {
        self.property += 1 + usize::from(self.property == self.spawn_angle);
        self.values[(self.property - 1) * self.total + offset..].first_chunk().copied().unwrap_or([0.0; N])
    }
}

impl Random<Portable> for Drawn<'_> {
    /// It has no values yet.
    #[inline(always)]
    fn new(_seed: u64, first: usize, total: usize) -> Self {
        Self { values: &[], spawn_angle: 0, property: 0, first, total }
    }

    #[inline(always)]
    fn draw(&mut self) -> Portable {
        Portable::from_array(self.take(self.first)) * 2.0 - 1.0
    }

    /// The engine draws these two together, so each particle is twice as far along.
    #[inline(always)]
    fn draw_pair(&mut self) -> [Portable; 2] {
        let pairs: [f32; 2 * Portable::WIDTH] = self.take(2 * self.first);
        [0, 1].map(|which| Portable::from_array(std::array::from_fn(|lane| pairs[2 * lane + which])) * 2.0 - 1.0)
    }

    #[inline(always)]
    fn next_vector(&mut self) {
        (self.property, self.first) = (0, self.first + Portable::WIDTH);
    }
}
