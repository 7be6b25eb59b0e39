//! All the cache policy. It assumes what a game does: other work between frames, which leaves the caches cold.
//!
//! The processor cannot follow a dozen short columns by itself, so while one tile is written the next is fetched.

use std::hint::black_box;
use std::ptr::without_provenance;

use crate::particles::{Particles, Region, column};
use crate::simd::{MAX_WIDTH, TILE, memory};

/// The particles in one cache line of a column.
const LINE: usize = MAX_WIDTH;
/// How far ahead of the writer the buffer is fetched. That is only a hint, which uncached GPU memory ignores.
const BUFFER_LEAD_BYTES: usize = 3072;

/// How vertices reach memory.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum CacheMode {
    /// Through the caches, where the upload that follows can find them.
    Cached,
    /// Past them, since there are too many to stay there.
    Streamed,
}

impl CacheMode {
    /// For a call with this `footprint` in all.
    #[inline(always)]
    pub fn of(footprint: usize) -> Self {
        if footprint >= 28_000_000 { Self::Streamed } else { Self::Cached }
    }

    /// Waits until other threads can see the vertices that this one has written.
    #[inline(always)]
    pub fn publish(self) {
        if self == Self::Streamed {
            memory::end_stream();
        }
    }
}

/// Roughly the bytes that an update touches, if it writes this many particles of `bytes` each.
#[inline(always)]
pub(crate) fn footprint(particles: usize, bytes: usize) -> usize {
    const STATE_BYTES: usize = 64;
    particles.saturating_mul(STATE_BYTES + bytes)
}

/// What a sweep knows about the call that it is part of.
#[derive(Clone, Copy)]
pub(crate) struct Lookahead {
    pub mode: CacheMode,
    /// The particles that this thread takes up after this system's.
    pub next: Region,
}

impl Lookahead {
    /// For a system that no other follows.
    #[inline(always)]
    pub fn alone(mode: CacheMode) -> Self {
        Self { mode, next: Region::default() }
    }

    /// For a system that `next` follows, whose births and deaths it starts fetching.
    #[inline(always)]
    pub fn before(next: Option<&Particles>, mode: CacheMode) -> Self {
        next.into_iter().for_each(births_and_deaths);
        Self { mode, next: next.map(Particles::live_region).unwrap_or_default() }
    }
}

/// Fetches a struct, which need not start on a cache line.
#[inline(always)]
pub(crate) fn bytes<T>(start: *const T, bytes: usize) {
    memory::prefetch_bytes(start, bytes + start.addr() % 64);
}

/// Fetches what births and deaths touch: the mask, the lives, and the end of each column.
#[inline(never)]
pub(crate) fn births_and_deaths(particles: &Particles) {
    let (count, all) = (particles.count(), particles.live_region());
    let lives = without_provenance::<f32>(all.address);
    memory::prefetch(lives.wrapping_sub(1));
    memory::prefetch_bytes(lives, count.min(4 * TILE) * size_of::<f32>());
    line(all, count);
}

/// Fetches the first tile of a region, from particle number `first` on.
#[inline(never)]
pub(crate) fn tile(region: Region, first: usize) {
    (first.next_multiple_of(LINE)..region.particles.min(TILE))
        .step_by(LINE)
        .for_each(|particle| line(region, particle));
}

/// The same for a step that writes nothing, and so shades nothing.
#[inline(never)]
pub(crate) fn tile_to_move(region: Region) {
    let fetch = |column: usize| {
        let start = without_provenance::<f32>(region.address + column * region.stride);
        memory::prefetch_bytes(start, region.particles.min(TILE) * size_of::<f32>());
    };
    (0..column::MOTION).for_each(fetch);
    region.columns.for_each_optional(fetch);
}

/// One turn of a writer's loop, which has reached `particle` of its tile, and written `bytes` at `place`.
#[inline(always)]
pub(super) fn while_writing(next: Region, particle: usize, mode: CacheMode, place: *const u8, bytes: usize) {
    if particle.is_multiple_of(LINE) && particle < next.particles {
        // Hidden from the optimiser, which would work out every column's address before a loop that may need none.
        line(Region { stride: black_box(next.stride), ..next }, particle);
    }
    if mode == CacheMode::Cached {
        memory::prefetch_bytes(place.wrapping_add(BUFFER_LEAD_BYTES), bytes);
    }
}

/// Fetches the line that holds `particle`, in every column in use.
#[inline(always)]
fn line(region: Region, particle: usize) {
    let first = without_provenance::<f32>(region.address).wrapping_add(particle);
    region.columns.for_each(|column| memory::prefetch(first.wrapping_byte_add(column * region.stride)));
}
