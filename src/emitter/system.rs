//! Creating a system, and its settings and controls.

use std::hash::{BuildHasher, RandomState};

use super::extension::Extension;
use crate::config::{Config, MAX_PARTICLES, Settings, VertexLayout};
use crate::error::{Error, Result, check_range};
use crate::jobs::{self, threads};
use crate::output::Output;
use crate::particles::{Particles, column};
use crate::sim::{Behavior, Clock, Placement, Rules, State, free_slots};
use crate::simd::{AvailableIsa, DefaultFloatMode, Isa};

/// One running emitter. It shares nothing that changes with other systems, so each may be updated on a thread of its own.
///
/// Only creating it, raising its capacity and setting up extras allocate. A call that fails changes nothing.
// The condition keeps the fields out of the C header.
#[cfg_attr(true, repr(C))]
pub struct System {
    pub(super) extension: Option<Box<Extension>>,
    /// Set while a batch from C checks that it names no system twice.
    pub(crate) listed: bool,
    pub(super) state: State,
}

impl System {
    /// An active emitter with no particles yet, at the origin, writing [`Quad`](crate::Quad)s in node space, with the
    /// standard behaviour and a seed of its own.
    pub fn new(config: &Config) -> Result<Self> {
        config.validate()?;
        let placement = Placement::default();
        let rules = Rules {
            behavior: Behavior::Standard,
            isa: AvailableIsa::best(),
            view: placement.view(config.position_type),
            config: config.without_specks(),
            output: Output::QUADS,
            placement,
        };
        let (particles, seed) = (Particles::new(config.total_particles as usize)?, RandomState::new().hash_one(()));
        let state = State { particles, clock: Clock::default(), seed, pending: None, rules };
        let system = Self { extension: None, listed: false, state };
        system.prepare_threads();
        Ok(system)
    }

    pub(super) fn prepare_threads(&self) {
        if jobs::is_large(self.capacity()) {
            threads::prepare();
        }
    }

    /// The settings. Values below 1e-18 have become 0.
    #[inline]
    pub fn config(&self) -> &Config {
        &self.state.rules.config
    }

    /// Changes the settings. Live particles keep what they were born with, and survive a change of capacity; only a
    /// change of emitter mode removes them.
    pub fn set_config(&mut self, config: &Config) -> Result<()> {
        config.validate()?;
        self.reserve(config.total_particles as usize)?;
        self.finish_update();
        let before = std::mem::replace(&mut self.state.rules.config, config.without_specks());
        if config.emitter_mode != before.emitter_mode {
            self.state.particles.truncate(0);
        }
        if config.position_type != before.position_type {
            self.forget_path();
            self.update_view();
        }
        if let Some(extension) = &mut self.extension {
            extension.features.gather_needs(&self.state.rules);
        }
        Ok(())
    }

    /// Makes room to [`import`](Self::import) up to `capacity` particles, whatever `total_particles` is.
    pub fn reserve(&mut self, capacity: usize) -> Result<()> {
        if capacity > self.capacity() {
            check_range("capacity", capacity as f64, 0.0, MAX_PARTICLES.into())?;
            self.state.particles.reserve(capacity, 0)?;
            self.prepare_threads();
        }
        Ok(())
    }

    /// The particles that the storage holds, which never shrinks. A buffer for this many is always large enough.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.state.particles.capacity()
    }

    /// All the memory that the system takes.
    pub fn memory_bytes(&self) -> usize {
        let extension =
            self.extension.as_ref().map_or(0, |_| size_of::<Extension>() + size_of_val(self.spawn_points()));
        size_of::<Self>() + self.state.particles.heap_bytes() + extension
    }

    /// Where the emitter is.
    pub fn placement(&self) -> &Placement {
        &self.state.rules.placement
    }

    /// Moves the emitter, or changes the space that vertices are written in.
    #[inline]
    pub fn set_placement(&mut self, placement: &Placement) -> Result<()> {
        if bytemuck::bytes_of(placement) != bytemuck::bytes_of(&self.state.rules.placement) {
            placement.check_ranges()?;
            self.state.rules.placement = *placement;
            self.update_view();
        }
        Ok(())
    }

    fn update_view(&mut self) {
        let _float_mode = DefaultFloatMode::enter();
        let rules = &mut self.state.rules;
        rules.view = rules.placement.view(rules.config.position_type);
    }

    /// Changes the placement's `output` alone, which leaves `set_movement_to_node` in force.
    #[cfg(feature = "cocos2dx")]
    #[inline]
    #[allow(dead_code)]
    pub(crate) fn set_output_transform(&mut self, output: [f32; 6]) -> Result<()> {
        let rules = &mut self.state.rules;
        let placement = Placement { output, ..rules.placement };
        placement.check_ranges()?;
        (rules.placement, rules.view) = (placement, placement.with_output(rules.view));
        Ok(())
    }

    /// Overrides how a free emitter's movement maps into node space, until the placement or position type changes.
    /// Under a parent turned in 3D, the engine's matrix is the inverse of no 2D transform.
    #[cfg(feature = "cocos2dx")]
    pub(crate) fn set_movement_to_node(&mut self, matrix: [f32; 4]) {
        self.state.rules.view.movement_to_node = matrix;
    }

    /// Chooses between the standard behaviour and the engine's exact one.
    #[inline]
    pub fn set_behavior(&mut self, behavior: Behavior) {
        if behavior != self.state.rules.behavior {
            self.finish_update();
            self.state.rules.behavior = behavior;
        }
    }

    /// Seeds the next births, and through them all later ones. To follow cocos2d-x, use the engine-exact behaviour
    /// and pass its `rand()` before each step whose plan needs a seed.
    #[inline]
    pub fn set_seed(&mut self, seed: u64) {
        self.state.seed = seed;
    }

    /// The instruction set in use.
    pub fn isa(&self) -> Isa {
        self.state.rules.isa.get()
    }

    /// Chooses an instruction set, for benchmarks and tests.
    pub fn set_isa(&mut self, isa: Isa) -> Result<()> {
        let missing = Error::Invalid { field: "isa", reason: "is not available on this processor" };
        self.state.rules.isa = AvailableIsa::new(isa).ok_or(missing)?;
        Ok(())
    }

    /// Writes four vertices of this layout for each particle.
    pub fn set_layout(&mut self, layout: &VertexLayout) -> Result<()> {
        self.state.rules.output = Output::vertices(layout)?;
        Ok(())
    }

    /// Writes one [`Instance`](crate::Instance) for each particle, until [`set_layout`](Self::set_layout) is called.
    pub fn use_instances(&mut self) {
        self.state.rules.output = Output::INSTANCES;
    }

    /// The bytes of buffer that each particle takes.
    #[inline]
    pub fn bytes_per_particle(&self) -> usize {
        self.state.rules.output.bytes()
    }

    /// Ends emission. Live particles play out.
    pub fn stop(&mut self) {
        self.state.clock.stop(&self.state.rules.config);
    }

    /// Starts emission afresh and removes the live particles. In the engine-exact behaviour they are only killed, and
    /// count until the next step.
    pub fn reset(&mut self) {
        self.finish_update();
        (self.state.clock.active, self.state.clock.elapsed) = (true, 0.0);
        self.forget_path();
        match self.state.rules.behavior {
            Behavior::Standard => self.state.particles.truncate(0),
            Behavior::EngineExact => self.state.particles.column_mut(column::LIFE).fill(0.0),
        }
    }

    /// Suspends births. Live particles and the duration run on.
    pub fn pause(&mut self) {
        self.state.clock.paused = true;
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.state.clock.paused = false;
    }

    /// The emitter's progress.
    #[inline]
    pub fn clock(&self) -> Clock {
        self.state.clock
    }

    /// Replaces the emitter's progress.
    #[inline]
    pub fn set_clock(&mut self, clock: &Clock) -> Result<()> {
        clock.check_ranges()?;
        if clock.elapsed == 0.0 && self.state.clock.elapsed != 0.0 {
            self.forget_path();
        }
        self.state.clock = *clock;
        Ok(())
    }

    /// The live particles.
    #[inline]
    pub fn count(&self) -> usize {
        self.state.particles.count()
    }

    /// Whether emission has yet to stop.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.state.clock.active
    }

    /// Whether there is no room for a birth.
    pub fn is_full(&self) -> bool {
        free_slots(self.config(), self.count()) <= 0
    }

    /// Whether emission has stopped and the last particle has died.
    #[inline]
    pub fn is_finished(&self) -> bool {
        !self.is_active() && self.count() == 0
    }
}

impl std::fmt::Debug for System {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("System").field("count", &self.count()).field("clock", &self.state.clock).finish_non_exhaustive()
    }
}
