//! All the cache policy. It assumes what a game does: other work between frames, which leaves the caches cold.
//!
//! The processor cannot follow a dozen short columns by itself. So the writer fetches the tile that follows its own, and
//! every loop fetches a little of the next system: a processor drops prefetches that come faster than memory answers.

use std::cell::Cell;
use std::hint::black_box;
use std::ops::Range;
use std::ptr::without_provenance;

use crate::particles::column::ColumnSet;
use crate::particles::{Particles, Region};
use crate::simd::{Lanes, MAX_WIDTH, TILE, memory};

/// The particles in one cache line of a column.
const LINE: usize = MAX_WIDTH;
/// How many of a system's particles are fetched before its turn, during as many of the one before.
const LEAD: usize = 1024;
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

    /// For one sweep. Unless it `is_shaded`, the next system too is taken to be only moved.
    #[inline(always)]
    pub fn fetcher(&self, is_shaded: bool) -> Fetcher {
        Fetcher::new(self.next, is_shaded)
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

/// For a writer that has no tile, and has come to `place`.
#[inline(always)]
pub(super) fn ahead_of_writer(place: *const u8, bytes: usize) {
    memory::prefetch_bytes(place.wrapping_add(2 * BUFFER_LEAD_BYTES), bytes.min(128));
}

/// Fetches what births and deaths touch: the mask, the lives, and the end of each column.
#[inline(never)]
pub(crate) fn births_and_deaths(particles: &Particles) {
    let (count, all) = (particles.count(), particles.live_region());
    let lives = without_provenance::<f32>(all.address);
    memory::prefetch(lives.wrapping_sub(1));
    memory::prefetch_bytes(lives, count.next_multiple_of(64).min(TILE) * size_of::<f32>());
    all.columns.visit(|column| memory::prefetch(lives.wrapping_add(count).wrapping_byte_add(column * all.stride)));
}

/// Fetches a system's first tile at once, for a caller with no loop to spread that over.
#[cfg(feature = "cocos2dx")]
#[inline(never)]
pub(crate) fn first_tile(particles: &Particles) {
    let region = particles.live_region();
    let fetcher = Fetcher::new(Region { particles: region.particles.min(TILE), ..region }, true);
    while fetcher.some_lines() {}
}

/// Fetches the start of a system in address order, which memory gives fastest, a few lines at a time.
pub(crate) struct Fetcher {
    region: Region,
    /// What is left of the run of memory in hand.
    run: Cell<(usize, usize)>,
    /// Those still to come.
    columns: Cell<ColumnSet>,
}

impl Fetcher {
    #[inline(always)]
    fn new(region: Region, is_shaded: bool) -> Self {
        let columns = Cell::new(if is_shaded { region.columns } else { region.columns.for_motion() });
        Self { region, run: Cell::new((0, 0)), columns }
    }

    /// Itself, for a tile that starts `left` particles from the end of the present system, unless that is too early.
    #[inline(always)]
    pub fn due(&self, left: usize) -> Option<&Self> {
        (left <= LEAD && self.region.particles > 0).then_some(self)
    }

    #[inline(always)]
    fn some_lines(&self) -> bool {
        const BYTES: usize = 256;
        let (mut start, mut end) = self.run.get();
        if start >= end {
            let (Region { address, stride, particles, .. }, mut columns) = (self.region, self.columns.get());
            let bytes = particles.min(LEAD) * size_of::<f32>();
            // Where the gaps between columns are short, it is cheaper to fetch them too.
            let Some(run) = columns.take_run(stride < bytes + BYTES / 2) else { return false };
            self.columns.set(columns);
            (start, end) = (address + run.start * stride, address + (run.end - 1) * stride + bytes);
        }
        memory::prefetch_bytes(without_provenance::<u8>(start), BYTES);
        self.run.set((start + BYTES, end));
        true
    }
}

/// Fetches a tile's part of the buffer while features are at work, which would otherwise leave memory idle.
pub(crate) struct Vertices {
    next: Cell<usize>,
    end: usize,
}

impl Vertices {
    #[inline(always)]
    pub fn new(addresses: Range<usize>, mode: CacheMode) -> Self {
        Self { next: Cell::new(addresses.start), end: if mode == CacheMode::Cached { addresses.end } else { 0 } }
    }

    /// A third of the quads of this many particles.
    #[inline(always)]
    fn some_lines(&self, particles: usize) {
        let (next, bytes) = (self.next.get(), 32 * particles);
        if next < self.end {
            memory::prefetch_bytes(without_provenance::<u8>(next), bytes);
            self.next.set(next + bytes);
        }
    }
}

/// What a tile's loops fetch.
#[derive(Clone, Copy)]
pub(crate) struct Upcoming<'a> {
    /// The rest of the present system.
    pub particles: Region,
    pub system: Option<&'a Fetcher>,
    pub vertices: Option<&'a Vertices>,
}

impl Upcoming<'_> {
    /// One turn of any loop over a tile.
    #[inline(always)]
    pub fn while_looping<L: Lanes>(&self, vector: usize) {
        if (vector * L::WIDTH).is_multiple_of(8) {
            if let Some(vertices) = self.vertices {
                vertices.some_lines(L::WIDTH.max(8));
            }
            if let Some(fetcher) = self.system {
                fetcher.some_lines();
            }
        }
    }

    /// One turn of a writer's loop, which has written `bytes` at `place`.
    #[inline(always)]
    pub(super) fn while_writing<L: Lanes>(&self, vector: usize, streams: bool, place: *const u8, bytes: usize) {
        let (Region { address, stride, particles, columns }, particle) = (self.particles, vector * L::WIDTH);
        if particle.is_multiple_of(LINE) && particle < particles {
            // Hidden from the optimiser, which would work out every column's address before a loop that may need none.
            let (first, stride) = (without_provenance::<f32>(address).wrapping_add(particle), black_box(stride));
            columns.visit(|column| memory::prefetch(first.wrapping_byte_add(column * stride)));
        } else {
            self.while_looping::<L>(vector);
        }
        if !streams {
            memory::prefetch_bytes(place.wrapping_add(BUFFER_LEAD_BYTES), bytes);
        }
    }
}
