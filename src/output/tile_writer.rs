//! A tile's part of the caller's buffer, and the loop that fills it.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::copy_nonoverlapping;

use super::buffer::Buffer;
use super::format::{LARGEST_DENSE, Output};
use super::prefetch::{CacheMode, Upcoming};
use crate::simd::{Lanes, MAX_WIDTH, memory};

#[derive(Clone, Copy)]
pub(super) struct TileWriter<'a, L> {
    upcoming: Upcoming<'a>,
    start: *mut u8,
    particles: usize,
    /// For each particle.
    bytes: usize,
    /// Whether the layout writes every byte.
    dense: bool,
    mode: CacheMode,
    buffer: PhantomData<&'a L>,
}

impl<'a, L: Lanes> TileWriter<'a, L> {
    /// # Safety
    /// No other thread may write the same `places` of the buffer while it is in use.
    #[inline(always)]
    pub unsafe fn new(
        buffer: &'a Buffer,
        places: Range<usize>,
        output: &Output,
        mode: CacheMode,
        upcoming: Upcoming<'a>,
    ) -> Self {
        let (bytes, dense) = (output.bytes(), output.dense);
        let start = buffer.pointer(places.start * bytes, places.len() * bytes);
        let mode = if dense && memory::can_stream(start) { mode } else { CacheMode::Cached };
        Self { upcoming, start, particles: places.len(), bytes, dense, mode, buffer: PhantomData }
    }

    /// For each particle.
    #[inline(always)]
    pub fn bytes(self) -> usize {
        self.bytes
    }

    #[inline(always)]
    pub fn with_lanes<N: Lanes>(self) -> TileWriter<'a, N> {
        let Self { upcoming, start, particles, bytes, dense, mode, .. } = self;
        TileWriter { upcoming, start, particles, bytes, dense, mode, buffer: PhantomData }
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
        let (bytes, streams) = (self.bytes, memory::HAS_STREAMS && self.mode == CacheMode::Streamed);
        let mut spare = MaybeUninit::<[[u128; LARGEST_DENSE / 16]; MAX_WIDTH]>::uninit();
        // Hidden from the optimiser, which would otherwise choose between the two places again for every store.
        let spare = black_box(spare.as_mut_ptr().cast::<u8>());
        let (whole, rest) = (self.particles / L::WIDTH, self.particles % L::WIDTH);
        let is_copied = streams || (self.dense && !memory::can_store_floats(self.start));
        let direct = if is_copied { 0 } else { whole + usize::from(!self.dense) };
        let place = |vector| self.start.wrapping_add(vector * L::WIDTH * bytes);
        for vector in 0..self.particles.div_ceil(L::WIDTH) {
            let lanes = if vector < whole || self.dense { L::WIDTH } else { rest };
            store(vector, if vector < direct { place(vector) } else { spare }, lanes);
            self.upcoming.while_writing::<L>(vector, streams, place(vector), L::WIDTH * bytes);
            if is_copied && vector < whole {
                // SAFETY: a whole vector fits, and four dense particles are a multiple of 16 bytes. Without streams it copies.
                unsafe { memory::stream(spare, place(vector), L::WIDTH * bytes) };
            }
        }
        if rest > 0 && self.dense {
            let copy = if streams { memory::stream } else { copy_nonoverlapping };
            // SAFETY: the last vector went to `spare`, and its live particles fit.
            unsafe { copy(spare, place(whole), rest * bytes) };
        }
    }
}
