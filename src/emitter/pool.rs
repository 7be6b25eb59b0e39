//! Systems that start and end without allocating, in memory that was taken beforehand.
#![allow(unsafe_code)]

use std::ops::Range;
use std::sync::Arc;

use super::arena::Arena;
use super::extension::{Extension, Setup};
use super::system::System;
use crate::config::{Config, Layer};
use crate::error::Result;
use crate::heap::{try_box, try_share, try_with_capacity};
use crate::output::Output;
use crate::particles::{Block, Particles};
use crate::sim::{Log, Placement, Rules, State};
use crate::simd::AvailableIsa;

/// The lines of memory in each unit of room. A particle takes one unit, unless it has unusually many columns.
const LINES_PER_UNIT: usize = 2;

/// A layer that is ready to start.
#[derive(Debug)]
pub(crate) struct Template {
    /// It has no room for particles, and never runs.
    pub system: System,
    slots: usize,
}

impl Template {
    pub fn new(layer: &Layer) -> Result<Self> {
        layer.config.validate()?;
        let system = System::from_layer(&Layer { config: &Config { total_particles: 0, ..*layer.config }, ..*layer })?;
        Ok(Self { system, slots: layer.config.total_particles as usize })
    }

    /// For its particles, and for its events.
    fn lines(&self) -> [usize; 2] {
        let added = self.system.state.particles.added_columns();
        [Particles::lines(self.slots, added), Log::lines(self.system.recorded_events(), self.slots)]
    }

    /// The units that it takes of a pool, which are at least its quads.
    pub fn room(&self) -> usize {
        self.lines().iter().sum::<usize>().div_ceil(LINES_PER_UNIT).max(self.system.in_quads(self.slots))
    }
}

/// A running system. It must go back to its pool, or be dropped, before that is.
pub(crate) struct Pooled {
    pub system: Box<System>,
    pub room: Room,
}

/// What a layer takes of a pool from its start to its end: one of its layers, and a run of units.
pub(crate) struct Room(Range<usize>);

impl Room {
    /// At least the layer's quads.
    pub fn units(&self) -> usize {
        self.0.len()
    }
}

#[allow(clippy::vec_box)]
pub(crate) struct Pool {
    systems: Vec<Box<System>>,
    extensions: Vec<Box<Extension>>,
    /// What idle extensions point to.
    pub(super) blank: Arc<Setup>,
    arena: Arena,
    /// How many more layers it has room for.
    vacancies: usize,
    memory: Block,
}

/// What a pool's owner decides about every system.
#[derive(Clone, Copy)]
pub(crate) struct Shared {
    pub isa: AvailableIsa,
    pub output: Output,
}

impl Pool {
    pub fn new(systems: usize, room: usize) -> Result<Self> {
        let (blank, memory) = (try_share(Setup::default())?, Block::zeroed(room * LINES_PER_UNIT)?);
        let (arena, extensions) = (Arena::new(room, systems)?, try_with_capacity(systems)?);
        let mut pool =
            Self { systems: try_with_capacity(systems)?, extensions, blank, arena, vacancies: systems, memory };
        let rules = System::new(&Config::blank())?.state.rules;
        for _ in 0..systems {
            pool.systems.push(try_box(System::plain(State::new(Particles::none(), rules, 0)))?);
            pool.extensions.push(try_box(Extension::new(pool.blank.clone()))?);
        }
        Ok(pool)
    }

    /// The placement must be valid. None if the pool is full.
    ///
    /// # Safety
    /// The system's memory is the pool's: it must not be used once the pool has been dropped.
    pub unsafe fn start(
        &mut self,
        template: &Template,
        placement: &Placement,
        seed: u64,
        shared: Shared,
    ) -> Option<Pooled> {
        let vacancies = self.vacancies.checked_sub(1)?;
        let room = self.arena.take(template.room())?;
        let mut system = self.systems.pop().expect("there is a system for each vacancy");
        self.vacancies = vacancies;
        let (model, first, [for_particles, for_log]) =
            (&template.system, room.start * LINES_PER_UNIT, template.lines());
        let middle = first + for_particles;
        // SAFETY: the arena gives these lines to no other system until `end`.
        let [columns, records] =
            [first..middle, middle..middle + for_log].map(|lines| unsafe { self.memory.lend(lines) });
        let particles = Particles::within(columns, template.slots, model.state.particles.added_columns());
        let config = Config { total_particles: template.slots as u32, ..*model.config() };
        let rules =
            Rules { isa: shared.isa, output: shared.output, config, placement: *placement, ..model.state.rules };
        system.state = State::new(particles, rules, seed);
        (system.quads_each, system.needs_quads) = (model.quads_each, model.needs_quads);
        system.extension = model.extension().and_then(|Extension { setup, needs, log, timing, .. }| {
            let mut own = self.extensions.pop()?;
            (own.setup, own.needs, own.log, own.timing) =
                (setup.clone(), *needs, Log::within(records, log.kinds), *timing);
            Some(own)
        });
        system.update_view();
        Some(Pooled { system, room: Room(room) })
    }

    /// Takes back the system alone.
    pub fn retire(&mut self, Pooled { mut system, room }: Pooled) -> Room {
        system.state.particles = Particles::none();
        if let Some(mut extension) = system.extension.take() {
            (extension.setup, extension.log) = (self.blank.clone(), Log::default());
            self.extensions.push(extension);
        }
        self.systems.push(system);
        room
    }

    pub fn end(&mut self, Room(units): Room) {
        self.arena.give_back(units);
        self.vacancies += 1;
    }
}

impl System {
    pub(crate) fn set_shared(&mut self, shared: Shared) {
        (self.state.rules.isa, self.state.rules.output) = (shared.isa, shared.output);
    }
}
