//! Many systems in one call.

use super::System;
use super::cadence::Cadence;
use super::clock::Tick;
use super::update::checked_step;
use crate::heap::try_with_capacity;
use crate::jobs::{Crew, threads};
use crate::kernel::Outlook;
use crate::lanes::{DefaultFloatMode, memory};
use crate::{Buffer, Error, Result};

/// What a system costs before its first particle, in particles.
const SYSTEM_COST: usize = 48;

/// Updates many systems in one call, shared among the threads by particle count.
///
/// The results are those of updating each system by itself. If the call fails, no system has changed.
pub struct Batch {
    /// Empty between calls: only its memory is kept.
    entries: Vec<Entry<'static>>,
    cadence: Cadence,
}

struct Entry<'a> {
    system: &'a mut System,
    buffer: Option<Buffer<'a>>,
    tick: Tick,
}

impl Entry<'_> {
    fn cost(&self) -> usize {
        if self.tick.plan.bound == 0 { 0 } else { SYSTEM_COST + self.tick.plan.bound }
    }

    fn begin(&mut self, crew: &Crew) {
        self.system.begin_step(&self.tick, crew);
    }

    fn finish(&mut self, crew: &Crew, outlook: &Outlook) {
        self.system.finish_step(&self.tick, self.buffer.as_ref(), crew, outlook);
    }
}

/// What a call's systems add up to.
#[derive(Clone, Copy)]
struct Load {
    cost: usize,
    /// Of the systems that write vertices.
    footprint: usize,
    is_cold: bool,
}

impl Load {
    fn of(entries: &[Entry], is_packed: bool, is_cold: bool) -> Self {
        let written = entries.iter().filter(|entry| is_packed || entry.buffer.is_some());
        let footprints = written.map(|entry| entry.system.footprint(entry.cost()));
        Self {
            cost: entries.iter().map(Entry::cost).sum(),
            footprint: footprints.fold(0, usize::saturating_add),
            is_cold,
        }
    }

    fn outlook(self) -> Outlook {
        Outlook::of(self.footprint, self.is_cold)
    }
}

impl Batch {
    /// Takes the memory for calls of up to `systems` systems, and starts the workers if they are not running.
    pub fn new(systems: usize) -> Result<Self> {
        let entries = try_with_capacity(systems)?;
        threads::prepare();
        Ok(Self { entries, cadence: Cadence::default() })
    }

    /// Updates each system into its own buffer, and returns the live particles in all.
    pub fn update<'a, B: Into<Buffer<'a>>>(
        &mut self,
        dt: f32,
        systems: impl IntoIterator<Item = (&'a mut System, B)>,
    ) -> Result<usize> {
        self.run(dt, &mut systems.into_iter().map(|(system, buffer)| (system, Some(buffer.into()))), None)
    }

    /// Updates the systems into one buffer, in order and without gaps, and returns the live particles in all. They
    /// must share a layout, and the buffer must have room for the sum of their plans' bounds.
    pub fn update_packed<'a>(
        &mut self,
        dt: f32,
        systems: impl IntoIterator<Item = &'a mut System>,
        buffer: impl Into<Buffer<'a>>,
    ) -> Result<usize> {
        self.run(dt, &mut systems.into_iter().map(|system| (system, None)), Some(buffer.into()))
    }

    /// Steps the systems without writing anything, and returns the live particles in all.
    pub fn advance<'a>(&mut self, dt: f32, systems: impl IntoIterator<Item = &'a mut System>) -> Result<usize> {
        self.run(dt, &mut systems.into_iter().map(|system| (system, None)), None)
    }

    pub(crate) fn run<'a>(
        &mut self,
        dt: f32,
        systems: &mut dyn Iterator<Item = (&'a mut System, Option<Buffer<'a>>)>,
        packed: Option<Buffer<'a>>,
    ) -> Result<usize> {
        let dt = checked_step(dt)?;
        let _float_mode = DefaultFloatMode::enter();
        let mut entries: Vec<Entry<'a>> = std::mem::take(&mut self.entries);
        self.cadence.note_update();
        let is_cold = self.cadence.is_cold();
        let result = plan(&mut entries, dt, systems).and_then(|()| step(&mut entries, packed, is_cold));
        self.entries = recycle(entries);
        result
    }
}

/// Empties the list and frees it of its borrows. Collecting in place keeps its memory, as `tests/allocation.rs` checks.
fn recycle(mut entries: Vec<Entry>) -> Vec<Entry<'static>> {
    entries.clear();
    entries.into_iter().map(|_| unreachable!()).collect()
}

fn plan<'a>(
    entries: &mut Vec<Entry<'a>>,
    dt: f32,
    systems: &mut dyn Iterator<Item = (&'a mut System, Option<Buffer<'a>>)>,
) -> Result<()> {
    for (system, buffer) in systems {
        if entries.len() == entries.capacity() {
            return Err(Error::Invalid { field: "systems", reason: "are more than the batch was made for" });
        }
        let tick = system.tick(dt);
        if let Some(buffer) = &buffer {
            system.check_room(tick.plan.bound, buffer)?;
        }
        entries.push(Entry { system, buffer, tick });
    }
    Ok(())
}

fn step<'a>(entries: &mut [Entry<'a>], packed: Option<Buffer<'a>>, is_cold: bool) -> Result<usize> {
    if let (Some(buffer), Some(first)) = (&packed, entries.first()) {
        let bytes = first.system.bytes_per_particle();
        if entries.iter().any(|entry| entry.system.bytes_per_particle() != bytes) {
            return Err(Error::Invalid { field: "systems", reason: "must share a layout to share a buffer" });
        }
        first.system.check_room(entries.iter().map(|entry| entry.tick.plan.bound).sum(), buffer)?;
    }
    let load = Load::of(entries, packed.is_some(), is_cold);
    let crew = &Crew::gather(load.cost);
    if let Some(mut buffer) = packed {
        for_each(entries, load, crew, &|entry, crew, _| entry.begin(crew));
        for entry in entries.iter_mut() {
            entry.buffer = Some(buffer.take(entry.system.count() * entry.system.bytes_per_particle()));
        }
        for_each(entries, load, crew, &Entry::finish);
    } else {
        for_each(entries, load, crew, &|entry, crew, outlook| {
            entry.begin(crew);
            entry.finish(crew, outlook);
        });
    }
    Ok(entries.iter().map(|entry| entry.system.count()).sum())
}

type Work<'w, 'a> = dyn Fn(&mut Entry<'a>, &Crew, &Outlook) + Sync + 'w;

/// Runs of small systems go to one thread each. A system too large for that is split among all of them.
fn for_each<'a>(entries: &mut [Entry<'a>], load: Load, crew: &Crew, work: &Work<'_, 'a>) {
    let is_split = |entry: &Entry| !crew.is_alone() && entry.cost() > load.cost / (2 * crew.threads());
    let share = crew.job_length(load.cost, 1);
    let mut rest = &mut *entries;
    let runs = std::iter::from_fn(|| {
        let mut taken = 0;
        let last = rest.iter().position(|entry| {
            taken += entry.cost();
            taken >= share
        });
        let length = last.map_or(rest.len(), |last| last + 1);
        rest.split_off_mut(..length).filter(|run| !run.is_empty())
    });
    crew.share(runs, |mut run| {
        let mut outlook = load.outlook();
        while let Some(entry) = run.split_off_first_mut() {
            if !is_split(entry) {
                look_ahead(&mut outlook, run);
                work(entry, &Crew::alone(), &outlook);
            }
        }
    });
    entries.iter_mut().filter(|entry| is_split(entry)).for_each(|entry| work(entry, crew, &load.outlook()));
}

/// Looks two systems ahead, because a system has to arrive before it can say where its particles are.
#[inline(always)]
fn look_ahead(outlook: &mut Outlook, rest: &mut [Entry]) {
    if outlook.prefetches() {
        if let Some(later) = rest.get(1) {
            memory::prefetch_bytes(&raw const *later.system, size_of::<System>());
        }
        outlook.set_next(rest.first_mut().map(|next| next.system.particles.upcoming()).unwrap_or_default());
    }
}
