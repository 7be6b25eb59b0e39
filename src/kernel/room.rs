//! A tile's part of the caller's buffer, and the ways to reach it.
#![allow(unsafe_code)]

use std::hint::black_box;
use std::mem::MaybeUninit;
use std::ops::Range;
use std::ptr::copy_nonoverlapping;

use super::Buffer;
use super::output::{LARGEST_DENSE, Output};
use super::sprite::Sprites;
use crate::lanes::{Lanes, MAX_WIDTH, memory};

#[derive(Clone, Copy)]
pub(super) struct Room {
    start: *mut u8,
    particles: usize,
    /// For each particle.
    bytes: usize,
    /// Whether the layout writes every byte.
    dense: bool,
    streaming: bool,
}

impl Room {
    /// # Safety
    /// No other thread may write the same particles while the room is in use, nor may it outlive the buffer.
    #[inline(always)]
    pub unsafe fn new(buffer: &Buffer, particles: Range<usize>, output: &Output, outgrows_caches: bool) -> Self {
        let (bytes, dense) = (output.bytes(), output.dense);
        let start = buffer.pointer(particles.start * bytes, particles.len() * bytes);
        let streaming = outgrows_caches && dense && memory::can_stream(start);
        Self { start, particles: particles.len(), bytes, dense, streaming }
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
    pub fn fill<L: Lanes>(self, sprites: &Sprites<L>, mut store: impl FnMut(usize, *mut u8, usize)) {
        let bytes = self.bytes;
        assert!(sprites.vectors() == self.particles.div_ceil(L::WIDTH));
        let mut spare = MaybeUninit::<[[u128; LARGEST_DENSE / 16]; MAX_WIDTH]>::uninit();
        // Hidden from the optimiser, which would otherwise choose between the two places again for every store.
        let spare = black_box(spare.as_mut_ptr().cast::<u8>());
        let (whole, rest) = (self.particles / L::WIDTH, self.particles % L::WIDTH);
        let direct = if self.streaming { 0 } else { whole + usize::from(!self.dense) };
        let place = |vector| self.start.wrapping_add(vector * L::WIDTH * bytes);
        for vector in 0..sprites.vectors() {
            let lanes = if vector < whole || self.dense { L::WIDTH } else { rest };
            store(vector, if vector < direct { place(vector) } else { spare }, lanes);
            if self.streaming && vector < whole {
                sprites.tile.prefetch_next_tile(vector, sprites.features);
                // SAFETY: a whole vector fits, and four dense particles are a multiple of 16 bytes.
                unsafe { memory::stream(spare, place(vector), L::WIDTH * bytes) };
            }
        }
        if rest > 0 && self.dense {
            // SAFETY: the last vector went to `spare`, and its live particles fit.
            unsafe { copy_nonoverlapping(spare, place(whole), rest * bytes) };
        }
    }
}
