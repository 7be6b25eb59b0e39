//! Many systems in one call.

use crate::emitter::System;
use crate::error::{Error, Result};
use crate::heap::try_with_capacity;
use crate::jobs::{self, Crew, threads};
use crate::output::prefetch::{self, CacheMode, Lookahead};
use crate::output::{Buffer, Sink};
use crate::sim::{Obstacle, checked_step};
use crate::simd::DefaultFloatMode;

/// What a system costs before its first particle, in particles.
const SYSTEM_COST: usize = 48;

/// Updates many systems in one call, shared among the threads by particle count.
///
/// The results are those of updating each system by itself. If the call fails, no system has changed. Each segment of a
/// ribbon counts as a particle.
pub struct Batch {
    /// Empty between calls: only its memory is kept.
    entries: Vec<Entry<'static>>,
}

struct Entry<'a> {
    system: &'a mut System,
    buffer: Option<Buffer<'a>>,
    bound: usize,
    /// A world's colliders.
    obstacles: Option<&'a [Obstacle]>,
}

impl<'a> Entry<'a> {
    fn cost(&self) -> usize {
        if self.bound == 0 { 0 } else { SYSTEM_COST + self.bound }
    }

    /// Once its count is final, takes its part of a packed buffer.
    fn take_from(&mut self, packed: &mut Buffer<'a>) {
        self.buffer = Some(packed.take(self.system.quad_count() * self.system.bytes_per_particle()));
    }

    fn begin(&mut self, dt: f32, crew: &Crew) {
        self.system.begin(dt, self.obstacles, crew);
        #[cfg(feature = "extras")]
        self.system.close_members_gaps();
    }

    fn finish(&mut self, crew: &Crew, lookahead: &Lookahead) {
        self.system.finish(
            &mut self.buffer.take().map_or(Sink::Nowhere, Sink::Buffer),
            self.obstacles,
            crew,
            lookahead,
        );
    }
}

impl Batch {
    /// Takes the memory for calls of up to `systems` systems, and starts the workers if they are not running.
    pub fn new(systems: usize) -> Result<Self> {
        Self::for_particles(systems, usize::MAX)
    }

    /// The same, where no call has more than `particles`. If those are too few to share, it starts no workers.
    pub(super) fn for_particles(systems: usize, particles: usize) -> Result<Self> {
        let entries = try_with_capacity(systems)?;
        if jobs::is_large(particles.saturating_add(systems.saturating_mul(SYSTEM_COST + 1))) {
            threads::prepare();
        }
        Ok(Self { entries })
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
        let _float_mode = DefaultFloatMode::enter();
        let dt = checked_step(dt)?;
        let mut entries: Vec<Entry<'a>> = std::mem::take(&mut self.entries);
        let result = list(&mut entries, systems).and_then(|()| plan(&mut entries, dt, packed.as_ref())).map(|()| {
            let written = entries.iter().filter(|entry| packed.is_some() || entry.buffer.is_some());
            let footprints = written.map(|entry| prefetch::footprint(entry.cost(), entry.system.bytes_per_particle()));
            let mode = CacheMode::of(footprints.fold(0, usize::saturating_add));
            step(&mut entries, dt, packed, mode);
            total(&entries, |entry| entry.system.quad_count())
        });
        self.entries = recycle(entries);
        result
    }

    /// For a world, which knows that the step and the buffer will do, and roughly each system's particles. So it touches
    /// no system before its turn.
    #[cfg(feature = "extras")]
    pub(super) fn run_checked<'a>(
        &mut self,
        dt: f32,
        systems: impl Iterator<Item = (usize, &'a mut System)>,
        obstacles: &'a [Obstacle],
        packed: Option<Buffer<'a>>,
        mode: CacheMode,
    ) {
        let mut entries: Vec<Entry<'a>> = std::mem::take(&mut self.entries);
        entries.extend(systems.map(|(bound, system)| Entry {
            system,
            buffer: None,
            bound,
            obstacles: Some(obstacles),
        }));
        step(&mut entries, dt, packed, mode);
        self.entries = recycle(entries);
    }
}

/// Empties the list and frees it of its borrows. Collecting in place keeps its memory, as `tests/allocation.rs` checks.
fn recycle(mut entries: Vec<Entry>) -> Vec<Entry<'static>> {
    entries.clear();
    entries.into_iter().map(|_| unreachable!()).collect()
}

fn list<'a>(
    entries: &mut Vec<Entry<'a>>,
    systems: &mut dyn Iterator<Item = (&'a mut System, Option<Buffer<'a>>)>,
) -> Result<()> {
    for (system, buffer) in systems {
        if entries.len() == entries.capacity() {
            return Err(Error::Invalid { field: "systems", reason: "are more than the batch was made for" });
        }
        entries.push(Entry { bound: system.capacity(), system, buffer, obstacles: None });
    }
    Ok(())
}

/// Finds whatever would refuse the call, before anything has changed.
fn plan(entries: &mut [Entry], dt: f32, packed: Option<&Buffer>) -> Result<()> {
    if packed.is_some() && entries.windows(2).any(|pair| pair[0].system.output() != pair[1].system.output()) {
        return Err(Error::Invalid { field: "systems", reason: "must share a layout to share a buffer" });
    }
    if packed.is_some() {
        entries.iter().try_for_each(|entry| entry.system.check_form())?;
    }
    // The capacities are bounds too. Planning would be one more pass over every system's settings.
    if !jobs::is_large(total(entries, Entry::cost)) && check_buffers(entries, packed).is_ok() {
        return Ok(());
    }
    entries.iter_mut().for_each(|entry| entry.bound = entry.system.plan_checked(dt).bound);
    check_buffers(entries, packed)
}

fn check_buffers(entries: &[Entry], packed: Option<&Buffer>) -> Result<()> {
    match (packed, entries.first()) {
        (Some(buffer), Some(first)) => first.system.check_buffer(total(entries, |entry| entry.bound), buffer),
        _ => entries.iter().try_for_each(|entry| {
            entry.buffer.as_ref().map_or(Ok(()), |buffer| entry.system.check_buffer(entry.bound, buffer))
        }),
    }
}

fn total<'a>(entries: &[Entry<'a>], of: impl Fn(&Entry<'a>) -> usize) -> usize {
    entries.iter().map(of).fold(0, usize::saturating_add)
}

fn step<'a>(entries: &mut [Entry<'a>], dt: f32, mut packed: Option<Buffer<'a>>, mode: CacheMode) {
    let crew = &Crew::gather(total(entries, Entry::cost));
    match &mut packed {
        // Each system's place is known as soon as the one before has begun, so it is fetched only once.
        Some(packed) if crew.is_alone() => in_turn(entries, mode, &mut |entry, lookahead| {
            entry.begin(dt, crew);
            entry.take_from(packed);
            entry.finish(crew, lookahead);
        }),
        Some(packed) => {
            share(entries, mode, crew, &|entry, crew, _| entry.begin(dt, crew));
            entries.iter_mut().for_each(|entry| entry.take_from(packed));
            share(entries, mode, crew, &Entry::finish);
        }
        None => share(entries, mode, crew, &|entry, crew, lookahead| {
            entry.begin(dt, crew);
            entry.finish(crew, lookahead);
        }),
    }
}

type Work<'w, 'a> = dyn Fn(&mut Entry<'a>, &Crew, &Lookahead) + Sync + 'w;

/// Runs of small systems go to one thread each. A system too large for that is split among all of them.
fn share<'a>(entries: &mut [Entry<'a>], mode: CacheMode, crew: &Crew, work: &Work<'_, 'a>) {
    let cost = total(entries, Entry::cost);
    let [largest_whole, share] =
        if crew.is_alone() { [usize::MAX; 2] } else { [cost / (2 * crew.threads()), crew.job_length(cost, 1)] };
    let is_split = |entry: &Entry| entry.cost() > largest_whole;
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
    crew.share(runs, |run| {
        in_turn(run, mode, &mut |entry, lookahead| {
            if !is_split(entry) {
                work(entry, &Crew::alone(), lookahead);
            }
        });
    });
    entries.iter_mut().filter(|entry| is_split(entry)).for_each(|entry| work(entry, crew, &Lookahead::alone(mode)));
}

/// Works through systems on this thread, fetching each while the one before is at work.
fn in_turn<'a>(mut run: &mut [Entry<'a>], mode: CacheMode, work: &mut dyn FnMut(&mut Entry<'a>, &Lookahead)) {
    while let Some(entry) = run.split_off_first_mut() {
        // Each part of a system has to arrive before it can say where the next is.
        run.get(2).inspect(|later| prefetch::bytes(&raw const *later.system, System::HOT_BYTES));
        run.get(1).inspect(|later| later.system.prefetch_extension());
        run.first().inspect(|next| next.system.prefetch_members());
        work(entry, &Lookahead::before(run.first().map(|next| next.system.particles()), mode));
    }
}
