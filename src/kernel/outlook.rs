//! What to prefetch. The processor cannot follow a dozen columns by itself, least of all short ones, so each loop
//! fetches what the next one reads: motion the tile's looks, and the writer the motion columns of the tile to come.

use std::hint::black_box;
use std::ptr::without_provenance;

use super::features::Features;
use super::store::column;
use crate::lanes::{Lanes, MAX_WIDTH, Portable, TILE, memory};

/// How far from the processor a call's memory is likely to be.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Distance {
    /// In the core's own caches, where prefetching only costs time.
    Near,
    /// In a shared cache, if the rest of the frame has not pushed it out.
    Far,
    /// The vertices will have left every cache by the next frame, so they may as well bypass them.
    Uncached,
}

/// What sweeps know about the call that they are part of. Dropping it publishes what this thread has streamed.
pub(crate) struct Outlook {
    pub(super) distance: Distance,
    /// The particles that this thread takes up next.
    pub(super) next: Upcoming,
}

impl Outlook {
    /// For a call whose particles have this `footprint` in all, in bytes.
    #[inline(always)]
    pub fn of(footprint: usize, is_cold: bool) -> Self {
        let distance = match footprint {
            _ if !memory::CAN_PREFETCH => Distance::Near,
            28_000_000.. => Distance::Uncached,
            _ if is_cold => Distance::Far,
            _ => Distance::Near,
        };
        Self { distance, next: Upcoming::default() }
    }

    /// For a sweep that writes no vertices.
    #[inline(always)]
    pub fn none() -> Self {
        Self::of(0, false)
    }

    #[inline(always)]
    pub fn prefetches(&self) -> bool {
        self.distance != Distance::Near
    }

    #[inline(always)]
    pub fn set_next(&mut self, next: Upcoming) {
        self.next = next;
    }

    /// Waits until other threads can see the vertices that this one has written.
    #[inline(always)]
    pub(super) fn publish(&self) {
        if self.distance == Distance::Uncached {
            memory::end_stream();
        }
    }
}

impl Drop for Outlook {
    #[inline(always)]
    fn drop(&mut self) {
        self.publish();
    }
}

/// Where a run of particles lies. It is only ever prefetched, so it borrows nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Upcoming {
    pub(super) address: usize,
    /// Bytes from one column to the next.
    pub(super) stride: usize,
    pub(super) particles: usize,
    pub(super) features: Features,
}

impl Upcoming {
    /// Fetches what the first tile's motion reads, for a system that no other one comes before.
    #[inline(never)]
    pub fn prefetch_start(self) {
        for vector in (0..self.particles.min(TILE).div_ceil(Portable::WIDTH)).step_by(MAX_WIDTH / Portable::WIDTH) {
            self.prefetch_motion::<Portable>(vector);
        }
    }

    /// Fetches the columns that only shading reads, at one vector.
    #[inline(always)]
    pub(super) fn prefetch_looks<L: Lanes>(self, vector: usize) {
        if let Some(prefetch) = self.line(vector * L::WIDTH) {
            column::LOOKS.into_iter().for_each(prefetch);
        }
    }

    /// Fetches the columns that motion and the trail read, at one vector.
    #[inline(always)]
    pub(super) fn prefetch_motion<L: Lanes>(self, vector: usize) {
        if let Some(prefetch) = self.line(vector * L::WIDTH) {
            column::MOTION.into_iter().for_each(&prefetch);
            self.features.without_extras().for_each_optional_column(prefetch);
        }
    }

    /// Gives a way to prefetch any column's line, if one starts at `particle`.
    #[inline(always)]
    fn line(self, particle: usize) -> Option<impl Fn(usize)> {
        if particle >= self.particles {
            return None;
        }
        // Hidden from the optimiser, which would work out every column's address before a loop that may need none.
        let (first, stride) = (without_provenance::<f32>(self.address).wrapping_add(particle), black_box(self.stride));
        let prefetch = move |column| memory::prefetch(first.wrapping_byte_add(column * stride));
        particle.is_multiple_of(MAX_WIDTH).then_some(prefetch)
    }
}
