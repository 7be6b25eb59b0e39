//! The particle model, written once for every lane type. It knows no file format, no C and no engine.
//!
//! This file splits each phase into jobs. Its `unsafe` blocks vouch that the jobs' particles do not overlap.
#![allow(unsafe_code)]

mod bounds;
mod buffer;
mod color;
mod destination;
mod expire;
mod extras;
mod features;
mod group;
mod motion;
mod outlook;
mod output;
mod particle;
mod random;
mod room;
mod spawn;
mod sprite;
mod stage;
mod store;
mod sweep;
mod transfer;
mod view;
mod write;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

pub use bounds::Bounds;
pub use buffer::Buffer;
pub(crate) use extras::{Curves, Extended, Moment, WorldView};
pub(crate) use group::{Group, Mask};
pub(crate) use outlook::Outlook;
pub(crate) use output::Output;
pub use particle::Particle;
pub(crate) use random::next_seed;
#[cfg(feature = "cocos2dx")]
pub(crate) use stage::orbit_position;
pub(crate) use view::{View, apply, inverse};

use crate::heap::try_zeroed;
use crate::jobs::Crew;
use crate::lanes::{AvailableIsa, Register, Task, memory};
use crate::{Config, Result};
use extras::{Compaction, Refinement};
use features::{Horizons, Newcomers};
use outlook::Upcoming;
use spawn::{BirthStage, Births};
use store::{SharedStore, Store, WORD, column};
use sweep::Sweep;

/// A step shorter than this counts as none, and no rate is spread over less.
pub(crate) const SHORTEST_TIME: f32 = 1e-9;

/// Whether to keep the faults of cocos2d-x. In both, colours saturate where the engine's wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Behavior {
    /// The engine's model without its faults: no live particle is lost when the last one expires, acceleration has no
    /// hole at distance 1, and random values neither repeat nor line up.
    #[default]
    Standard,
    /// cocos2d-x 3.17.2 exactly: its random stream, from a seed given before each step, its order and its quirks.
    EngineExact,
}

/// Everything that the kernel reads besides the particles.
#[derive(Debug)]
pub(crate) struct Rules {
    pub behavior: Behavior,
    pub isa: AvailableIsa,
    pub output: Output,
    pub extended: Option<Box<Extended>>,
    pub view: View,
    pub config: Config,
}

impl Rules {
    /// Known to be None without the feature, so that the compiler leaves out the extras' code.
    #[inline(always)]
    pub fn extended(&self) -> Option<&Extended> {
        if cfg!(feature = "extras") { self.extended.as_deref() } else { None }
    }
}

/// One system's particles.
pub(crate) struct Particles {
    store: Store,
    /// A bit for each particle that the step in progress kills.
    dead: Box<[u64]>,
    count: usize,
    /// The count before the step in progress.
    marked: usize,
    horizons: Horizons,
}

impl Particles {
    pub fn new(capacity: usize) -> Result<Self> {
        Self::with_columns(capacity, column::BASE)
    }

    fn with_columns(capacity: usize, columns: usize) -> Result<Self> {
        let (store, dead) = (Store::new(capacity, columns)?, try_zeroed(capacity.div_ceil(WORD))?.into());
        Ok(Self { store, dead, count: 0, marked: 0, horizons: Horizons::default() })
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.store.capacity()
    }

    pub fn heap_bytes(&self) -> usize {
        self.store.bytes() + size_of_val(&self.dead[..])
    }

    /// Grows the storage, if need be, keeping the particles.
    pub fn reserve(&mut self, rules: &Rules, capacity: usize, columns: usize) -> Result<()> {
        let had_columns = usize::from(self.store.columns());
        if capacity > self.capacity() || columns > had_columns {
            let empty = Self::with_columns(capacity.max(self.capacity()), columns.max(had_columns))?;
            let mut grown = Self { count: self.count, horizons: self.horizons, ..empty };
            for column in 0..had_columns {
                grown.store.column_mut(column)[..self.count].copy_from_slice(&self.store.column(column)[..self.count]);
            }
            grown.initialize_extras(rules, had_columns, 0..self.count);
            *self = grown;
        }
        Ok(())
    }

    /// Gives `particles`, which were not born with them, values for the extras' columns from `first_column` on.
    fn initialize_extras(&mut self, rules: &Rules, first_column: usize, particles: Range<usize>) {
        let orientation = rules.extended.as_ref().map_or([0.0; 4], |extended| extended.world.node_to_world);
        for column in first_column..self.store.columns().into() {
            for (index, value) in particles.clone().zip(&mut self.store.column_mut(column)[particles.clone()]) {
                *value = match column {
                    column::CHANCE => (next_seed(index as u64) >> 40) as f32 / (1 << 24) as f32,
                    column::DELAY => 0.0,
                    _ => orientation[column - column::ORIENTATION[0]],
                };
            }
        }
    }

    #[inline(always)]
    pub fn truncate(&mut self, count: usize) {
        self.count = self.count.min(count);
    }

    /// Where the particles are, for the system before this one to prefetch.
    #[inline(always)]
    pub fn upcoming(&mut self) -> Upcoming {
        memory::prefetch(self.dead.as_ptr());
        let features = self.horizons.features(&self.store);
        self.store.share().upcoming(0..self.count, features)
    }

    pub fn zero_lives(&mut self) {
        self.store.column_mut(column::LIFE)[..self.count].fill(0.0);
    }

    #[inline(always)]
    pub fn spawn(&mut self, rules: &Rules, total: usize, seed: u64, crew: &Crew) {
        self.spawn_as(spawn::newcomers(rules), rules, total, seed, crew);
    }

    #[inline(always)]
    fn spawn_as(&mut self, newcomers: Newcomers, rules: &Rules, total: usize, seed: u64, crew: &Crew) {
        let slot = self.count;
        assert!(slot + total <= self.capacity());
        self.horizons.admit(newcomers, &mut self.store, slot);
        self.count += total;
        let births = &Births { rules, features: self.horizons.features(&self.store), seed, total };
        let store = &self.store.share();
        crew.split(total, WORD, |_, numbers| rules.isa.run(BirthJob { stage: births, store, slot, numbers }));
    }

    /// Spawns for a system with extras.
    pub fn spawn_at(&mut self, moment: Moment, rules: &Rules, total: usize, seed: u64, crew: &Crew) {
        let (slot, mut newcomers) = (self.count, spawn::newcomers(rules));
        newcomers.longest_life = newcomers.longest_life.max(0.0) + moment.dt;
        newcomers.trail = moment.from != rules.view.origin || moment.to != rules.view.origin;
        self.spawn_as(newcomers, rules, total, seed, crew);
        let Some(extended) = &rules.extended else { return };
        let stage = &Refinement { rules, extended, features: self.horizons.features(&self.store), seed, moment };
        if stage.has_work() {
            let store = &self.store.share();
            crew.split(total, WORD, |_, numbers| rules.isa.run(BirthJob { stage, store, slot, numbers }));
        }
    }

    /// The first half of a step: finds who dies, so the count is final. `finish_step` must follow.
    #[inline(always)]
    pub fn begin_step(&mut self, rules: &Rules, dt: f32, crew: &Crew) {
        self.mark(rules, dt, crew);
        if rules.behavior == Behavior::EngineExact && expire::engine_loses_one(&self.dead, self.count, self.marked) {
            self.count -= 1;
        }
    }

    #[inline(always)]
    fn mark(&mut self, rules: &Rules, dt: f32, crew: &Crew) {
        let (store, count) = (&self.store, self.count);
        let dead = &mut self.dead[..count.div_ceil(WORD)];
        let mark = |first_word, dead: &mut [u64]| rules.isa.run(MarkJob { store, count, dt, first_word, dead });
        let deaths = if crew.is_alone() {
            mark(0, dead)
        } else {
            let deaths = AtomicUsize::new(0);
            crew.split_slice(dead, |first_word, dead| _ = deaths.fetch_add(mark(first_word, dead), Ordering::Relaxed));
            deaths.into_inner()
        };
        (self.marked, self.count) = (count, count - deaths);
    }

    /// In place of `begin_step`: closes the gaps at once, keeping the survivors in order.
    pub fn begin_ordered_step(&mut self, rules: &Rules, dt: f32, crew: &Crew) {
        self.mark(rules, dt, crew);
        if self.count < self.marked {
            let features = self.horizons.features(&self.store);
            rules.isa.run(Compaction { store: self.store.share(), features, dead: &self.dead, count: self.marked });
            self.dead[..self.marked.div_ceil(WORD)].fill(0);
            self.marked = self.count;
        }
    }

    /// The second half of a step: closes the gaps, moves the survivors and writes them.
    #[inline(always)]
    pub fn finish_step(&mut self, rules: &Rules, dt: f32, buffer: Option<&Buffer>, crew: &Crew, outlook: &Outlook) {
        if self.count > 0 {
            self.sweep(rules, outlook, Some(dt)).run(buffer, crew);
        }
        self.horizons.advance(dt);
    }

    pub fn write(&mut self, rules: &Rules, buffer: &Buffer, crew: &Crew, outlook: &Outlook) {
        self.sweep(rules, outlook, None).run(Some(buffer), crew);
    }

    pub fn bounds(&mut self, rules: &Rules) -> Option<Bounds> {
        (self.count > 0).then(|| self.sweep(rules, &Outlook::none(), None).bounds())
    }

    #[inline(always)]
    fn sweep<'a>(&'a mut self, rules: &'a Rules, outlook: &'a Outlook, dt: Option<f32>) -> Sweep<'a> {
        let Self { ref mut store, ref dead, count, marked, ref horizons } = *self;
        let (features, shared_origin) = (horizons.features(store), horizons.origin);
        Sweep { store: store.share(), rules, features, shared_origin, outlook, count, dt, dead, marked }
    }
}

struct BirthJob<'a, S> {
    stage: &'a S,
    store: &'a SharedStore<'a>,
    /// Where birth number 0 goes.
    slot: usize,
    numbers: Range<usize>,
}

impl<S: BirthStage> Task for BirthJob<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<L: Register>(&mut self) {
        let Self { stage, store: &store, slot, .. } = *self;
        // SAFETY: jobs get different births, whole vectors of them except in the last job.
        stage.run::<L>(self.numbers.clone(), |number| unsafe { store.cradle(slot + number) });
    }
}

struct MarkJob<'a> {
    store: &'a Store,
    count: usize,
    dt: f32,
    first_word: usize,
    dead: &'a mut [u64],
}

impl Task for MarkJob<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Register>(&mut self) -> usize {
        let lives = self.store.lives::<L>(self.first_word..self.first_word + self.dead.len());
        expire::mark(lives, self.count - self.first_word * WORD, self.dt, self.dead)
    }
}
