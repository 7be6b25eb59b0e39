//! The engine's `ParticleData`: an array for each field, of which only live particles' slots have been written.
#![allow(unsafe_code)]

use std::ops::Range;

use crate::{Config, EmitterMode, Particle};

/// The array pointers that a `cocos2d::ParticleData` starts with.
pub const QS_MIRROR_ARRAYS: usize = 26;

// Where each field's arrays start, in the engine's order.
const POSITION: usize = 0;
const ORIGIN: usize = 2;
const COLOR: usize = 4;
const COLOR_RATE: usize = 8;
const SIZE_AND_SPIN: usize = 12;
const LIFE: usize = 16;
const GRAVITY_MODE: usize = 18;
const RADIUS_MODE: usize = 22;

/// A life that no game would choose.
const MARK: f32 = 7.654_321e30;

pub(crate) struct Arrays<'a> {
    starts: &'a [*mut f32; QS_MIRROR_ARRAYS],
    length: usize,
}

impl<'a> Arrays<'a> {
    /// # Safety
    ///
    /// Each pointer leads to `length` floats that nothing else uses meanwhile.
    #[inline(always)]
    pub unsafe fn new(starts: &'a [*mut f32; QS_MIRROR_ARRAYS], length: usize) -> Self {
        Self { starts, length }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    fn get<const N: usize>(&self, first_array: usize, slot: usize) -> [f32; N] {
        assert!(slot < self.length);
        // SAFETY: the slot is inside the array.
        std::array::from_fn(|array| unsafe { self.starts[first_array + array].add(slot).read() })
    }

    #[inline(always)]
    fn set<const N: usize>(&mut self, first_array: usize, slot: usize, values: [f32; N]) {
        assert!(slot < self.length);
        for (start, value) in self.starts[first_array..].iter().zip(values) {
            // SAFETY: the slot is inside the array.
            unsafe { start.add(slot).write(value) };
        }
    }

    #[inline(always)]
    pub fn life(&self, slot: usize) -> f32 {
        self.get::<1>(LIFE, slot)[0]
    }

    #[inline(always)]
    pub fn is_marked(&self, slot: usize) -> bool {
        self.life(slot) == MARK
    }

    #[inline(always)]
    pub fn mark(&mut self, slots: Range<usize>) {
        slots.for_each(|slot| self.set(LIFE, slot, [MARK]));
    }

    /// The engine fills in one mode's fields at a birth, and the game may then choose the other mode.
    pub fn clear_mode_fields(&mut self) {
        for start in self.starts[GRAVITY_MODE..].iter().filter(|_| self.length > 0) {
            // SAFETY: that is the whole array.
            unsafe { start.write_bytes(0, self.length) };
        }
    }

    pub fn load(&self, slot: usize, mode: EmitterMode) -> Particle {
        let life = self.life(slot);
        if life.is_nan() || life <= 0.0 {
            return Particle::default();
        }
        let [size, size_rate, spin, spin_rate] = self.get(SIZE_AND_SPIN, slot);
        let (origin, color, color_rate) = (self.get(ORIGIN, slot), self.get(COLOR, slot), self.get(COLOR_RATE, slot));
        let common =
            Particle { life, origin, color, color_rate, size, size_rate, spin, spin_rate, ..Particle::default() };
        match mode {
            EmitterMode::Gravity => {
                let [x, y, radial_accel, tangential_accel] = self.get(GRAVITY_MODE, slot);
                Particle {
                    position: self.get(POSITION, slot),
                    velocity: [x, y],
                    radial_accel,
                    tangential_accel,
                    ..common
                }
            }
            EmitterMode::Radius => {
                let [angle, angle_rate, radius, radius_rate] = self.get(RADIUS_MODE, slot);
                Particle { angle, angle_rate, radius, radius_rate, ..common }
            }
        }
    }

    pub fn store(&mut self, slot: usize, particle: &Particle, config: &Config) {
        let Particle { velocity: [x, y], angle, radius, .. } = *particle;
        let position = match config.emitter_mode {
            EmitterMode::Gravity => particle.position,
            EmitterMode::Radius => [-angle.cos() * radius, -angle.sin() * radius * config.y_coord_flipped as f32],
        };
        self.set(POSITION, slot, position);
        self.set(ORIGIN, slot, particle.origin);
        self.set(COLOR, slot, particle.color);
        self.set(COLOR_RATE, slot, particle.color_rate);
        self.set(SIZE_AND_SPIN, slot, [particle.size, particle.size_rate, particle.spin, particle.spin_rate]);
        self.set(LIFE, slot, [particle.life]);
        self.set(GRAVITY_MODE, slot, [x, y, particle.radial_accel, particle.tangential_accel]);
        self.set(RADIUS_MODE, slot, [angle, particle.angle_rate, radius, particle.radius_rate]);
    }
}
