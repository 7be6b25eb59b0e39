//! One system's particles, and the jobs that each phase of a step splits them into.
//!
//! Its `unsafe` blocks vouch that jobs do not overlap. The fields that they trust change only in this file.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::column::{self, ColumnSet};
use super::deaths::{self, Fillers};
use super::order::Compaction;
use super::store::{Region, SharedStore, Slots, Span, Store, WORD};
use super::usage::{ColumnUsage, Demand};
use crate::error::Result;
use crate::jobs::Crew;
use crate::simd::{AvailableIsa, Lanes, Portable, Register, TILE, Task};

pub(crate) struct Particles {
    store: Store,
    count: u32,
    /// How many particles the mask covers, while its gaps are open. Otherwise 0.
    marked: u32,
    /// How many columns features have added.
    added: u8,
    usage: ColumnUsage,
}

impl Particles {
    /// With no memory at all, for a system that is not in use.
    #[cfg(feature = "extras")]
    pub fn none() -> Self {
        Self { store: Store::NONE, count: 0, marked: 0, added: 0, usage: ColumnUsage::default() }
    }

    pub fn new(capacity: usize) -> Result<Self> {
        Ok(Self { store: Store::new(capacity, 0)?, count: 0, marked: 0, added: 0, usage: ColumnUsage::default() })
    }

    /// The memory that `within` needs.
    #[cfg(feature = "extras")]
    pub fn lines(capacity: usize, added: u8) -> usize {
        Store::lines(capacity, added)
    }

    #[cfg(feature = "extras")]
    pub fn within(mut block: super::Block, capacity: usize, added: u8) -> Self {
        // Lanes past the count are stepped too, and another system's colours would be denormals there.
        bytemuck::fill_zeroes(&mut block);
        let store = Store::within(block, capacity, added);
        Self { store, count: 0, marked: 0, added, usage: ColumnUsage::default() }
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count as usize
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.store.capacity()
    }

    pub fn heap_bytes(&self) -> usize {
        self.store.bytes()
    }

    #[inline(always)]
    pub fn columns(&self) -> ColumnSet {
        self.usage.columns(self.added)
    }

    pub fn added_columns(&self) -> u8 {
        self.added
    }

    /// The origin of every live particle, unless each has its own.
    #[inline(always)]
    pub fn shared_origin(&self) -> [f32; 2] {
        self.usage.origin
    }

    /// The most seconds that any particle has left.
    pub fn longest_life(&self) -> f32 {
        self.store.column(column::LIFE)[..self.count()].iter().fold(0.0, |longest, life| life.max(longest))
    }

    #[inline(always)]
    pub fn live_region(&self) -> Region {
        self.store.region(0..self.count(), self.columns())
    }

    /// One column of the live particles.
    pub fn column_mut(&mut self, column: usize) -> &mut [f32] {
        &mut self.store.column_mut(column)[..self.count as usize]
    }

    #[inline(always)]
    pub(super) fn four(&self, columns: [usize; 2], first: usize) -> [Portable; 2] {
        self.store.four(columns, first)
    }

    #[inline(always)]
    pub(super) fn four_mut(&mut self, first: usize) -> Slots<'_, Portable> {
        self.store.four_mut(first)
    }

    /// Grows to hold `capacity` particles and to have `added` columns for features, keeping the particles.
    pub fn reserve(&mut self, capacity: usize, added: u8) -> Result<()> {
        if capacity > self.capacity() || added > self.store.spare_columns() {
            let mut store = Store::new(capacity.max(self.capacity()), added.max(self.store.spare_columns()))?;
            self.copy_into(&mut store);
            self.store = store;
        }
        self.added = self.added.max(added);
        Ok(())
    }

    /// Becomes a copy of `other`. It allocates only to grow.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        self.reserve(other.capacity(), other.added)?;
        other.copy_into(&mut self.store);
        (self.count, self.marked, self.added, self.usage) = (other.count, other.marked, other.added, other.usage);
        Ok(())
    }

    fn copy_into(&self, store: &mut Store) {
        let (used, words) = (self.count.max(self.marked) as usize, (self.marked as usize).div_ceil(WORD));
        store.mask_and_lives().0[..words].copy_from_slice(&self.store.mask()[..words]);
        for column in 0..column::BASE + usize::from(self.added) {
            store.column_mut(column)[..used].copy_from_slice(&self.store.column(column)[..used]);
        }
    }

    #[inline(always)]
    pub fn truncate(&mut self, count: usize) {
        self.count = self.count().min(count) as u32;
    }

    /// Removes every particle, for a use with `added` columns, which it must have room for.
    #[cfg(feature = "extras")]
    pub fn reuse(&mut self, added: u8) {
        assert!(added <= self.store.spare_columns());
        (self.count, self.marked, self.added, self.usage) = (0, 0, added, ColumnUsage::default());
    }

    /// Moves all of `other`'s particles behind its own. Both must have the same columns in use, unless it is empty.
    #[cfg(feature = "extras")]
    pub fn append(&mut self, other: &mut Self) {
        let (first, count) = (self.count(), std::mem::take(&mut other.count) as usize);
        assert!(self.marked == 0 && other.marked == 0 && first + count <= self.capacity());
        self.usage.include(&other.usage);
        self.count += count as u32;
        for column in self.columns() {
            self.store.column_mut(column)[first..][..count].copy_from_slice(&other.store.column(column)[..count]);
        }
    }

    /// Takes some particles out, keeping the others in order.
    #[cfg(feature = "extras")]
    pub fn remove(&mut self, particles: Range<usize>) {
        assert!(self.marked == 0);
        self.columns().for_each(|column| self.column_mut(column).copy_within(particles.end.., particles.start));
        self.count -= particles.len() as u32;
    }

    /// Moves the first `slots` particles behind the others.
    pub fn rotate(&mut self, slots: usize) {
        assert!(self.marked == 0);
        (0..column::BASE + usize::from(self.added)).for_each(|column| self.column_mut(column).rotate_left(slots));
    }

    /// Makes the count at least `count`, for particles that have this `demand`. Returns the shared origin.
    #[inline(always)]
    pub fn admit(&mut self, demand: Demand, count: usize) -> [f32; 2] {
        assert!(self.marked == 0 && count <= self.capacity());
        self.usage.admit(demand, &mut self.store, self.count as usize);
        self.count = self.count.max(count as u32);
        self.usage.origin
    }

    /// Splits the particles from number `first` on, of which there must be some, among jobs that fill them in.
    #[inline(always)]
    pub fn fill_in(&mut self, first: usize, crew: &Crew, job: impl Fn(NewSlots) + Sync) {
        let total = self.count() - first;
        assert!(first < self.count());
        let store = &self.store.share().1;
        crew.split(total, WORD, |_, numbers| job(NewSlots { store, first, total, numbers, one_thread: PhantomData }));
    }

    /// Finds whom a step of `dt` kills, so that the count is final. A sweep must follow, to close the gaps.
    #[inline(always)]
    pub fn mark(&mut self, dt: f32, isa: AvailableIsa, crew: &Crew) {
        assert!(self.marked == 0);
        let (count, (mask, lives)) = (self.count(), self.store.mask_and_lives());
        let mark = |first_word: usize, dead: &mut [u64]| {
            isa.run(MarkJob { lives: &lives[first_word * WORD..], count: count - first_word * WORD, dt, dead })
        };
        let dead = &mut mask[..count.div_ceil(WORD)];
        let deaths = if crew.is_alone() {
            mark(0, dead)
        } else {
            let deaths = AtomicUsize::new(0);
            crew.split_slice(dead, |first_word, dead| _ = deaths.fetch_add(mark(first_word, dead), Ordering::Relaxed));
            deaths.into_inner()
        };
        if deaths > 0 {
            (self.marked, self.count) = (self.count, self.count - deaths as u32);
        }
    }

    /// After `mark`, drops the live particle that the engine's scan would.
    #[inline(always)]
    pub fn lose_as_the_engine(&mut self) {
        self.count -= u32::from(deaths::engine_loses_one(self.store.mask(), self.count(), self.marked as usize));
    }

    /// After `mark`, calls `fill(from, to)` for each gap that the sweep will close.
    #[cfg(feature = "cocos2dx")]
    pub fn for_each_filled_gap(&self, fill: impl FnMut(usize, usize)) {
        if self.marked > 0 {
            Fillers::new(self.store.mask(), self.marked as usize).fill_gaps(0..self.count(), fill);
        }
    }

    /// After `mark`, closes the gaps at once, keeping the survivors in order.
    pub fn compact(&mut self, isa: AvailableIsa) {
        let (columns, count) = (self.columns(), std::mem::take(&mut self.marked) as usize);
        isa.run(Compaction { store: &mut self.store, columns, count });
    }

    /// After `mark`, fills the gaps of each of some runs as the engine would if that run were all, which leaves the marks
    /// at the runs' ends. `ends` has the number after each run's last particle.
    #[cfg(feature = "extras")]
    pub fn fill_gaps_in_runs(&mut self, ends: impl Iterator<Item = usize>) {
        let (columns, marked, (dead, store)) = (self.columns(), self.marked as usize, self.store.share());
        // SAFETY: the whole store is borrowed, and both particles are among the marked.
        deaths::fill_runs(dead, ends.map(|end| end.min(marked)), |from, to| unsafe { store.copy(columns, from, to) });
    }

    /// After `mark`, the mask of the dead. It is empty if there are none.
    #[cfg(feature = "extras")]
    pub fn marks(&self) -> &[u64] {
        &self.store.mask()[..(self.marked as usize).div_ceil(WORD)]
    }

    /// Of the particles with over `seconds` left, removes all but the `most` that have longest.
    pub fn keep_longest_lived(&mut self, most: usize, seconds: f32, isa: AvailableIsa) {
        let lives = self.column_mut(column::LIFE);
        let outliving = |seconds: f32| lives.iter().filter(|life| **life > seconds).count();
        // A search of the bits, which sort as positive floats do, since sorting the lives would take memory.
        let (mut low, mut high) = ((seconds + 0.0).to_bits(), f32::INFINITY.to_bits());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if outliving(f32::from_bits(middle)) > most { (middle + 1, high) } else { (low, middle) };
        }
        let (cut, mut ties_kept) = (f32::from_bits(low), most - outliving(f32::from_bits(low)));
        for life in lives.iter_mut().rev().filter(|life| **life > seconds && **life <= cut) {
            if *life == cut && ties_kept > 0 { ties_kept -= 1 } else { *life = 0.0 }
        }
        self.mark(0.0, isa, &Crew::alone());
        self.compact(isa);
    }

    /// Splits the live particles among jobs, which must each take all their tiles. No two get the same particle.
    #[inline(always)]
    pub fn sweep(&mut self, crew: &Crew, job: impl Fn(&mut Tiles) + Sync) {
        let (count, marked, columns) = (self.count(), std::mem::take(&mut self.marked) as usize, self.columns());
        if count == 0 {
            return;
        }
        let (dead, store) = self.store.share();
        let run =
            |rest, fillers| job(&mut Tiles { store: &store, columns, count, rest, fillers, one_thread: PhantomData });
        let fillers = (marked > 0).then(|| Fillers::new(dead, marked));
        if crew.is_alone() { run(0..count, fillers) } else { sweep_in_jobs(count, fillers, crew, &run) }
    }

    /// All the live particles on this thread, four at a time.
    pub fn span(&mut self) -> Span<'_, Portable> {
        assert!(self.marked == 0);
        let count = self.count();
        // SAFETY: the whole store is borrowed.
        unsafe { self.store.share().1.span(0..count) }
    }

    /// Gives the particles from number `first` on, in column `to`, what they have in column `from`.
    pub fn copy_column(&mut self, from: usize, to: usize, first: usize) {
        let span = self.span();
        span.floats(to).iter().zip(span.floats(from)).skip(first).for_each(|(to, from)| to.set(from.get()));
    }

    /// Every life has lost `dt`.
    #[inline(always)]
    pub fn note_step(&mut self, dt: f32) {
        self.usage.advance(dt);
    }
}

/// Jobs that run together get different whole words of particles, all below every filler.
#[inline(never)]
fn sweep_in_jobs<'a>(
    count: usize,
    mut fillers: Option<Fillers<'a>>,
    crew: &Crew,
    run: &(dyn Fn(Range<usize>, Option<Fillers<'a>>) + Sync),
) {
    // The last, partial word may hold fillers of any job, so it waits until they have all been taken.
    let whole_words = count / WORD * WORD;
    let mut of_each_job = [None; Crew::MOST_JOBS];
    for (of_job, particles) in of_each_job.iter_mut().zip(crew.ranges(whole_words, WORD)) {
        *of_job = fillers;
        if let Some(fillers) = &mut fillers {
            fillers.skip_gaps(particles);
        }
    }
    crew.split(whole_words, WORD, |job, particles| run(particles, of_each_job[job]));
    run(whole_words..count, fillers);
}

/// One job's share of the slots that births fill in.
pub(crate) struct NewSlots<'a> {
    store: &'a SharedStore<'a>,
    /// Where birth number 0 goes.
    first: usize,
    total: usize,
    numbers: Range<usize>,
    one_thread: PhantomData<*mut ()>,
}

impl NewSlots<'_> {
    /// This job's births.
    #[inline(always)]
    pub fn numbers(&self) -> Range<usize> {
        self.numbers.clone()
    }

    /// The births of all the jobs.
    #[inline(always)]
    pub fn total(&self) -> usize {
        self.total
    }

    /// The vector that starts at birth `number`.
    #[inline(always)]
    pub fn vector<L: Register>(&self, number: usize) -> Slots<'_, L> {
        assert!(self.numbers.contains(&number) && number.is_multiple_of(L::WIDTH));
        // SAFETY: jobs get different births, whole vectors of them except in the last job.
        unsafe { self.store.slots(self.first + number) }
    }
}

/// One job's share of a sweep.
pub(crate) struct Tiles<'a> {
    store: &'a SharedStore<'a>,
    columns: ColumnSet,
    count: usize,
    /// It starts on a word of the mask.
    rest: Range<usize>,
    fillers: Option<Fillers<'a>>,
    one_thread: PhantomData<*mut ()>,
}

impl<'a> Tiles<'a> {
    /// Fills the next tile's gaps, and gives its particles with their numbers.
    #[inline(always)]
    pub fn next<L: Lanes>(&mut self) -> Option<(Span<'a, L>, Range<usize>)> {
        let (store, columns, particles) =
            (*self.store, self.columns, self.rest.start..self.rest.end.min(self.rest.start + TILE));
        if particles.is_empty() {
            return None;
        }
        self.rest.start = particles.end;
        if let Some(fillers) = &mut self.fillers {
            fillers.fill_gaps(
                particles.clone(),
                #[inline(always)]
                // SAFETY: `to` is this job's, and `from` a filler, which was live when the mask was made.
                |from, to| unsafe { store.copy(columns, from, to) },
            );
        }
        // SAFETY: the particles, rounded up to a whole word, are this job's.
        Some((unsafe { store.span(particles.clone()) }, particles))
    }

    /// The particles after the latest tile.
    #[inline(always)]
    pub fn following(&self) -> Region {
        self.store.region(self.rest.start..self.count, self.columns)
    }
}

struct MarkJob<'a> {
    lives: &'a [f32],
    count: usize,
    dt: f32,
    dead: &'a mut [u64],
}

impl Task for MarkJob<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Register>(&mut self) -> usize {
        deaths::mark::<L>(self.lives, self.count, self.dt, self.dead)
    }
}
