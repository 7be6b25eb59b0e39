//! A tile's part of the caller's buffer, and the ways to reach it.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::copy_nonoverlapping;

use super::Buffer;
use super::outlook::{Distance, Upcoming};
use super::output::LARGEST_DENSE;
use super::store::Span;
use super::sweep::Sweep;
use crate::lanes::{Lanes, MAX_WIDTH, memory};

/// How far ahead the buffer is prefetched. That is only a hint, which uncached GPU memory ignores.
const PREFETCHED_PARTICLES: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct Room<'a, L> {
    tile: Span<'a, L>,
    next: Upcoming,
    prefetches_looks: bool,
    start: *mut u8,
    particles: usize,
    /// For each particle.
    bytes: usize,
    /// Whether the layout writes every byte.
    dense: bool,
    distance: Distance,
}

impl<'a, L: Lanes> Room<'a, L> {
    /// # Safety
    /// No other thread may write the same particles while the room is in use, nor may it outlive the buffer.
    #[inline(always)]
    pub unsafe fn new(buffer: &Buffer, particles: Range<usize>, end: usize, sweep: &Sweep, tile: Span<'a, L>) -> Self {
        let (output, distance, next) = (&sweep.rules.output, sweep.outlook.distance, sweep.after(end));
        let (bytes, dense) = (output.bytes(), output.dense);
        let start = buffer.pointer(particles.start * bytes, particles.len() * bytes);
        let can_stream = dense && memory::can_stream(start);
        let distance = if distance == Distance::Uncached && !can_stream { Distance::Far } else { distance };
        Self {
            tile,
            next,
            prefetches_looks: !sweep.motion_prefetches(),
            start,
            particles: particles.len(),
            bytes,
            dense,
            distance,
        }
    }

    /// For each particle.
    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.bytes
    }

    /// For a writer of one dense format, whose loop then has no choices to make about its size.
    #[inline(always)]
    pub fn of_dense(self, bytes: usize) -> Self {
        assert!(self.bytes == bytes && self.dense);
        Self { bytes, dense: true, ..self }
    }

    /// Calls `store(vector, to, lanes)` for each vector, where `to` has room for `lanes` particles.
    /// In a dense layout that is always the whole vector.
    #[inline(always)]
    pub fn fill(self, mut store: impl FnMut(usize, *mut u8, usize)) {
        let bytes = self.bytes;
        assert!(self.tile.vectors() == self.particles.div_ceil(L::WIDTH));
        let mut spare = MaybeUninit::<[[u128; LARGEST_DENSE / 16]; MAX_WIDTH]>::uninit();
        // Hidden from the optimiser, which would otherwise choose between the two places again for every store.
        let spare = black_box(spare.as_mut_ptr().cast::<u8>());
        let (whole, rest) = (self.particles / L::WIDTH, self.particles % L::WIDTH);
        let direct = if self.distance == Distance::Uncached { 0 } else { whole + usize::from(!self.dense) };
        let place = |vector| self.start.wrapping_add(vector * L::WIDTH * bytes);
        for vector in 0..self.tile.vectors() {
            let lanes = if vector < whole || self.dense { L::WIDTH } else { rest };
            store(vector, if vector < direct { place(vector) } else { spare }, lanes);
            if self.distance == Distance::Near {
                continue;
            }
            self.next.prefetch_motion::<L>(vector);
            if self.prefetches_looks {
                self.next.prefetch_looks::<L>(vector);
            }
            if self.distance == Distance::Far {
                memory::prefetch_bytes(place(vector + PREFETCHED_PARTICLES / L::WIDTH), L::WIDTH * bytes);
            } else if vector < whole {
                // SAFETY: a whole vector fits, and four dense particles are a multiple of 16 bytes.
                unsafe { memory::stream(spare, place(vector), L::WIDTH * bytes) };
            }
        }
        if rest > 0 && self.dense {
            let copy = if self.distance == Distance::Uncached { memory::stream } else { copy_nonoverlapping };
            // SAFETY: the last vector went to `spare`, and its live particles fit.
            unsafe { copy(spare, place(whole), rest * bytes) };
        }
    }
}
