//! The engine's `ParticleData`: an array for each field, of which only live particles' slots have been written.
#![allow(unsafe_code)]

use std::ops::Range;

use bytemuck::Zeroable;

use super::axmol::{AxmolArrays, Looks, Stream};
use crate::particles::FourParticles;
use crate::sim::orbit_position;
use crate::simd::{Lanes, Portable, memory};
use crate::{Config, EmitterMode};

/// The array pointers that a `cocos2d::ParticleData` starts with.
pub const QS_MIRROR_ARRAYS: usize = 26;

// Where each field's arrays start, in the engine's order.
const POSITION: usize = 0;
const ORIGIN: usize = 2;
const COLOR: usize = 4;
const COLOR_RATE: usize = 8;
const SIZE: usize = 12;
const SPIN: usize = 14;
const LIFE: usize = 16;
const VELOCITY: usize = 18;
const ACCEL: usize = 20;
const ORBIT: usize = 22;

/// A life that no game would choose.
const MARK: f32 = 7.654_321e30;

pub(crate) struct Arrays<'a> {
    starts: &'a [*mut f32; QS_MIRROR_ARRAYS],
    axmol: Option<&'a AxmolArrays>,
    length: usize,
}

impl<'a> Arrays<'a> {
    /// # Safety
    ///
    /// Each pointer leads to `length` floats, or to what its comment says, that nothing else uses meanwhile.
    #[inline(always)]
    pub unsafe fn new(starts: &'a [*mut f32; QS_MIRROR_ARRAYS], axmol: Option<&'a AxmolArrays>, length: usize) -> Self {
        Self { starts, axmol, length }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.length
    }

    #[inline(always)]
    pub fn has_looks(&self) -> bool {
        self.axmol.is_some_and(|axmol| !axmol.looks.is_null())
    }

    #[inline(always)]
    pub fn stream(&self) -> Option<Stream<'a>> {
        // SAFETY: see `new`.
        self.axmol.map(|axmol| unsafe { axmol.stream() })
    }

    /// Axmol's HSV, fade-in, scale-in and animation, if the node has any.
    #[inline(always)]
    pub fn looks(&mut self) -> Option<Looks<'_>> {
        let axmol = self.axmol.filter(|_| self.has_looks())?;
        // SAFETY: see `new`. The result holds this struct meanwhile.
        unsafe { axmol.open(&self.starts[COLOR..SIZE], self.length) }
    }

    /// Reads the `lanes`, a bit for each, of the group that starts at slot `first`. The others are 0.
    #[inline(always)]
    fn get<const N: usize>(&self, first_array: usize, first: usize, lanes: u32) -> [Portable; N] {
        self.read(&self.starts[first_array..], first, lanes)
    }

    /// `starts` are some of this struct's.
    #[inline(always)]
    fn read<const N: usize>(&self, starts: &[*mut f32], first: usize, lanes: u32) -> [Portable; N] {
        assert!(first + (u32::BITS - lanes.leading_zeros()) as usize <= self.length);
        let mut vectors = [Portable::ZERO; N];
        for (vector, start) in vectors.iter_mut().zip(starts) {
            // SAFETY: those slots are inside the array.
            unsafe { copy_lanes(start.add(first), vector.lanes_mut().as_mut_ptr(), lanes) };
        }
        vectors
    }

    #[inline(always)]
    fn set<const N: usize>(&mut self, first_array: usize, first: usize, lanes: u32, vectors: [Portable; N]) {
        self.write(&self.starts[first_array..], first, lanes, vectors);
    }

    /// `starts` are some of this struct's.
    #[inline(always)]
    fn write<const N: usize>(&mut self, starts: &[*mut f32], first: usize, lanes: u32, vectors: [Portable; N]) {
        assert!(first + (u32::BITS - lanes.leading_zeros()) as usize <= self.length);
        for (vector, start) in vectors.iter().zip(starts) {
            // SAFETY: those slots are inside the array.
            unsafe { copy_lanes(vector.lanes().as_ptr(), start.add(first), lanes) };
        }
    }

    #[inline(always)]
    pub fn life(&self, slot: usize) -> f32 {
        self.get::<1>(LIFE, slot, 1)[0].lanes()[0]
    }

    /// Only for prefetching.
    #[inline(always)]
    pub fn address_of_life(&self, slot: usize) -> usize {
        self.starts[LIFE].wrapping_add(slot).addr()
    }

    /// For a pass over the slots in fours: fetches a quarter of the arrays, two cache lines ahead of `slot`.
    #[inline(always)]
    pub fn prefetch_ahead(&self, slot: usize) {
        const AHEAD: usize = 32;
        for start in self.starts.iter().skip(slot / FourParticles::LANES % 4).step_by(4) {
            memory::prefetch(start.wrapping_add(slot + AHEAD));
        }
    }

    /// Bits that differ as the engine's random values for a particle do.
    pub fn fingerprint(&self, slot: usize) -> u64 {
        let arrays = [LIFE, POSITION, COLOR, SIZE, VELOCITY, ORBIT];
        let bits = arrays.map(|array| self.get::<1>(array, slot, 1)[0].lanes()[0].to_bits());
        bits.into_iter().fold(0, |mixed, bits| mixed.rotate_left(11) ^ u64::from(bits))
    }

    #[inline(always)]
    pub fn is_marked(&self, slot: usize) -> bool {
        self.life(slot) == MARK
    }

    #[inline(always)]
    pub fn mark(&mut self, slots: Range<usize>) {
        slots.for_each(|slot| self.set(LIFE, slot, 1, [Portable::splat(MARK)]));
    }

    /// The engine fills in one mode's fields at a birth, and the game may then choose the other mode.
    pub fn clear_mode_fields(&mut self) {
        for start in self.starts[VELOCITY..].iter().filter(|_| self.length > 0) {
            // SAFETY: that is the whole array.
            unsafe { start.write_bytes(0, self.length) };
        }
    }

    /// The particles in a group of `slots`, all newborn. Inlined, this and `store` would each add 5 kB for every caller.
    #[inline(never)]
    pub fn load(&self, slots: Range<usize>) -> FourParticles {
        let [life] = self.get(LIFE, slots.start, lane_bits(slots.len()));
        // The usual case gets code of its own, without the choice of lanes.
        match life.simd_gt(Portable::ZERO).to_bitmask() {
            ALL_LANES => self.load_lanes(slots.start, ALL_LANES),
            alive => self.load_lanes(slots.start, alive),
        }
    }

    /// Reads the fields of both modes, which `clear_mode_fields` has made safe.
    #[inline(always)]
    fn load_lanes(&self, first: usize, lanes: u32) -> FourParticles {
        let mut spin = self.get(SPIN, first, lanes);
        if let Some(axmol) = self.axmol {
            spin[0] += self.read::<1>(&[axmol.spawn_spins], first, lanes)[0];
        }
        FourParticles {
            life: self.get::<1>(LIFE, first, lanes)[0],
            origin: self.get(ORIGIN, first, lanes),
            color: self.get(COLOR, first, lanes),
            color_rate: self.get(COLOR_RATE, first, lanes),
            size: self.get(SIZE, first, lanes),
            spin,
            position: self.get(POSITION, first, lanes),
            velocity: self.get(VELOCITY, first, lanes),
            accel: self.get(ACCEL, first, lanes),
            orbit: self.get(ORBIT, first, lanes),
            ..FourParticles::zeroed()
        }
    }

    #[inline(never)]
    pub fn store(&mut self, slots: Range<usize>, group: &FourParticles, config: &Config) {
        match lane_bits(slots.len()) {
            ALL_LANES => self.store_lanes(slots.start, ALL_LANES, group, config),
            lanes => self.store_lanes(slots.start, lanes, group, config),
        }
    }

    #[inline(always)]
    pub fn store_looks(&mut self, first: usize, lanes: u32, group: &FourParticles) {
        self.set(COLOR, first, lanes, group.color);
        self.set(COLOR_RATE, first, lanes, group.color_rate);
        if let Some(axmol) = self.axmol {
            self.write(&[axmol.lifetimes], first, lanes, [group.lifetime]);
        }
    }

    #[inline(always)]
    pub fn store_lanes(&mut self, first: usize, lanes: u32, group: &FourParticles, config: &Config) {
        let position = match config.emitter_mode {
            EmitterMode::Gravity => group.position,
            EmitterMode::Radius => orbit_position([group.orbit[0], group.orbit[2]], config),
        };
        self.set(LIFE, first, lanes, [group.life]);
        self.set(ORIGIN, first, lanes, group.origin);
        // A node with looks has them there already, and exactly.
        if !self.has_looks() {
            self.store_looks(first, lanes, group);
        }
        if let Some(axmol) = self.axmol {
            self.write(&[axmol.spawn_spins], first, lanes, [Portable::ZERO]);
        }
        self.set(SIZE, first, lanes, group.size);
        self.set(SPIN, first, lanes, group.spin);
        self.set(POSITION, first, lanes, position);
        self.set(VELOCITY, first, lanes, group.velocity);
        self.set(ACCEL, first, lanes, group.accel);
        self.set(ORBIT, first, lanes, group.orbit);
    }
}

const ALL_LANES: u32 = lane_bits(FourParticles::LANES);

const fn lane_bits(count: usize) -> u32 {
    (1 << count) - 1
}

/// # Safety
/// As for `copy_nonoverlapping`, at each of `lanes`.
#[inline(always)]
unsafe fn copy_lanes(from: *const f32, to: *mut f32, lanes: u32) {
    // SAFETY: see above.
    unsafe {
        if lanes == ALL_LANES {
            return to.copy_from_nonoverlapping(from, FourParticles::LANES);
        }
        for lane in (0..FourParticles::LANES).filter(|lane| lanes >> lane & 1 == 1) {
            to.add(lane).write(from.add(lane).read());
        }
    }
}
