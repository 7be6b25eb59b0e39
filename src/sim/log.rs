//! What happened to particles in the latest update, kept in memory that was sized beforehand.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{Pod, Zeroable};

use super::event::{EventKind, EventKinds, Sample};
use crate::config::MAX_ATTRACTORS;
use crate::error::Result;
use crate::particles::{Block, Line};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Record {
    /// The pass in the top bits, then the particle's number, then the kind. It sorts what threads pushed in any order.
    key: [u32; 2],
    /// In the world.
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub color: u32,
    /// The share of the life, in 65535ths.
    age: u16,
    /// The layer's own come first, and then the world's.
    pub collider: u16,
}

impl Record {
    pub const NO_COLLIDER: u16 = u16::MAX;

    pub fn kind(&self) -> EventKind {
        [EventKind::Birth, EventKind::Hit, EventKind::Death][(self.key[1] & 3) as usize]
    }

    pub fn age(&self) -> f32 {
        f32::from(self.age) / 65535.0
    }
}

const PER_LINE: usize = size_of::<Line>() / size_of::<Record>();

/// Jobs on several threads add to it. A pass over the particles whose records do not all fit leaves none, so that what
/// is kept does not depend on which thread came first.
pub(crate) struct Log {
    pub kinds: EventKinds,
    pushed: AtomicU32,
    /// Those of the passes that have ended.
    kept: AtomicU32,
    pass: AtomicU32,
    dropped: AtomicU32,
    /// By each attractor.
    absorbed: [AtomicU32; MAX_ATTRACTORS],
    records: Block,
}

impl Default for Log {
    fn default() -> Self {
        Self::within(Block::EMPTY, EventKinds::default())
    }
}

impl Log {
    pub fn within(records: Block, kinds: EventKinds) -> Self {
        let [pushed, kept, pass, dropped] = Default::default();
        Self { kinds, pushed, kept, pass, dropped, absorbed: Default::default(), records }
    }

    /// Enough for any one step of `capacity` particles.
    pub fn lines(kinds: EventKinds, capacity: usize) -> usize {
        let each = [kinds.births, kinds.hits, kinds.deaths].into_iter().filter(|kind| *kind).count();
        (each * capacity).div_ceil(PER_LINE)
    }

    pub fn reserve(&mut self, lines: usize) -> Result<()> {
        if lines > self.records.len() {
            let mut larger = Block::zeroed(lines)?;
            larger[..self.records.len()].copy_from_slice(&self.records);
            self.records = larger;
        }
        Ok(())
    }

    /// It must have been given room for the other's `room`.
    pub fn copy_from(&mut self, other: &Self) {
        let used = (other.kept.load(Relaxed) as usize).div_ceil(PER_LINE);
        self.records[..used].copy_from_slice(&other.records[..used]);
        self.kinds = other.kinds;
        self.counters().zip(other.counters()).for_each(|(to, from)| to.store(from.load(Relaxed), Relaxed));
    }

    /// In lines.
    pub fn room(&self) -> usize {
        self.records.as_raw().len()
    }

    fn counters(&self) -> impl Iterator<Item = &AtomicU32> {
        [&self.pushed, &self.kept, &self.pass, &self.dropped].into_iter().chain(&self.absorbed)
    }

    #[inline]
    pub fn clear(&self) {
        self.counters().for_each(|counter| counter.store(0, Relaxed));
    }

    /// Forgets a prewarm's events, which no game wants to hear.
    #[inline]
    pub(super) fn clear_events(&self) {
        self.counters().take(4).for_each(|counter| counter.store(0, Relaxed));
    }

    /// `sample` is in the world. Each particle has at most one event of a kind in a pass.
    pub fn push(&self, particle: usize, kind: EventKind, collider: u16, sample: Sample) {
        let Sample { position, velocity, color, age } = sample;
        let key = [self.pass.load(Relaxed), (particle as u32) << 2 | kind as u32];
        let record = Record { key, position, velocity, color, age: (age * 65535.0 + 0.5) as u16, collider };
        let place = self.pushed.fetch_add(1, Relaxed) as usize;
        if place < self.room() * PER_LINE {
            // SAFETY: the place lies inside, no other push has it, and reading takes the log exclusively.
            unsafe { self.records.as_raw().cast::<Record>().add(place).write(record) };
        }
    }

    #[inline]
    pub(super) fn end_pass(&self) {
        let (pushed, kept) = (self.pushed.load(Relaxed), self.kept.load(Relaxed));
        if pushed as usize > self.room() * PER_LINE {
            self.dropped.store(self.dropped.load(Relaxed).saturating_add(pushed - kept), Relaxed);
            self.pushed.store(kept, Relaxed);
        } else if pushed > kept {
            self.kept.store(pushed, Relaxed);
            self.pass.store(self.pass.load(Relaxed) + 1, Relaxed);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kept.load(Relaxed) == 0
    }

    /// In the order that they happened, and then in that of the particles.
    pub fn records(&mut self) -> &[Record] {
        let records = &mut bytemuck::cast_slice_mut::<_, Record>(&mut self.records)[..*self.kept.get_mut() as usize];
        records.sort_unstable_by_key(|record| record.key);
        records
    }

    pub fn dropped(&self) -> usize {
        self.dropped.load(Relaxed) as usize
    }

    pub fn count_absorbed(&self, attractor: usize, particles: u32) {
        self.absorbed[attractor].fetch_add(particles, Relaxed);
    }

    pub fn absorbed(&self, attractor: usize) -> usize {
        self.absorbed.get(attractor).map_or(0, |counter| counter.load(Relaxed) as usize)
    }
}
