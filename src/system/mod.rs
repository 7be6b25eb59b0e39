//! One running emitter: its settings, its clock and its particles.

mod batch;
mod cadence;
mod clock;
mod extras;
mod pace;
mod placement;
mod transfer;
mod update;

use std::hash::{BuildHasher, RandomState};

pub use batch::Batch;
pub use clock::{Clock, Plan};
pub use placement::Placement;

use crate::config::Settings;
use crate::error::check_range;
use crate::jobs::{self, threads};
use crate::kernel::{Output, Particles, Rules};
use crate::lanes::{AvailableIsa, DefaultFloatMode};
use crate::{Behavior, Config, Error, Isa, MAX_PARTICLES, Result, VertexLayout};
use cadence::Cadence;

/// One running emitter. It shares nothing with other systems, so each may be updated on a thread of its own.
///
/// Only creating it, raising its capacity and setting up extras allocate. A call that fails changes nothing.
pub struct System {
    clock: Clock,
    /// The seed of the next births.
    seed: u64,
    particles: Particles,
    rules: Rules,
    placement: Placement,
    cadence: Cadence,
    /// Set while a batch from C checks that it names no system twice.
    pub(crate) listed: bool,
}

impl System {
    /// An active emitter with no particles yet, at the origin, writing [`Quad`](crate::Quad)s in node space, with the
    /// standard behaviour and a seed of its own.
    pub fn new(config: &Config) -> Result<Self> {
        config.validate()?;
        let placement = Placement::default();
        let system = Self {
            clock: Clock::default(),
            seed: RandomState::new().hash_one(()),
            particles: Particles::new(config.total_particles as usize)?,
            rules: Rules {
                behavior: Behavior::Standard,
                isa: AvailableIsa::best(),
                output: Output::QUADS,
                extended: None,
                view: placement.view(config.position_type),
                config: config.without_specks(),
            },
            placement,
            cadence: Cadence::default(),
            listed: false,
        };
        system.prepare_threads();
        Ok(system)
    }

    fn prepare_threads(&self) {
        if jobs::is_large(self.capacity()) {
            threads::prepare();
        }
    }

    /// The settings. Values below 1e-18 have become 0.
    pub fn config(&self) -> &Config {
        &self.rules.config
    }

    /// Changes the settings. Live particles keep what they were born with, and survive a change of capacity; only a
    /// change of emitter mode removes them.
    pub fn set_config(&mut self, config: &Config) -> Result<()> {
        config.validate()?;
        self.reserve(config.total_particles as usize)?;
        if config.emitter_mode != self.config().emitter_mode {
            self.truncate(0);
        }
        let position_type_changed = config.position_type != self.config().position_type;
        self.rules.config = config.without_specks();
        if position_type_changed {
            self.forget_path();
            self.update_view();
        }
        Ok(())
    }

    /// Makes room to [`import`](Self::import) up to `capacity` particles, whatever `total_particles` is.
    pub fn reserve(&mut self, capacity: usize) -> Result<()> {
        if capacity > self.capacity() {
            check_range("capacity", capacity as f64, 0.0, MAX_PARTICLES.into())?;
            self.particles.reserve(&self.rules, capacity, 0)?;
            self.prepare_threads();
        }
        Ok(())
    }

    /// The particles that the storage holds, which never shrinks. A buffer for this many is always large enough.
    pub fn capacity(&self) -> usize {
        self.particles.capacity()
    }

    /// All the memory that the system takes.
    pub fn memory_bytes(&self) -> usize {
        let extras =
            self.rules.extended.as_deref().map(|extended| size_of_val(extended) + size_of_val(&extended.points[..]));
        size_of::<Self>() + self.particles.heap_bytes() + extras.unwrap_or(0)
    }

    /// Where the emitter is.
    pub fn placement(&self) -> &Placement {
        &self.placement
    }

    /// Moves the emitter, or changes the space that vertices are written in.
    #[inline]
    pub fn set_placement(&mut self, placement: &Placement) -> Result<()> {
        if bytemuck::bytes_of(placement) != bytemuck::bytes_of(&self.placement) {
            placement.check_ranges()?;
            self.placement = *placement;
            self.update_view();
        }
        Ok(())
    }

    fn update_view(&mut self) {
        let _float_mode = DefaultFloatMode::enter();
        self.rules.view = self.placement.view(self.rules.config.position_type);
        if self.rules.extended.is_some() {
            self.update_world_view();
        }
    }

    /// Overrides how a free emitter's movement maps into node space, until the placement or position type changes.
    /// Under a parent turned in 3D, the engine's matrix is the inverse of no 2D transform.
    #[cfg(feature = "cocos2dx")]
    pub(crate) fn set_movement_to_node(&mut self, matrix: [f32; 4]) {
        self.rules.view.movement_to_node = matrix;
        self.update_world_view();
    }

    /// Chooses between the standard behaviour and the engine's exact one.
    pub fn set_behavior(&mut self, behavior: Behavior) {
        self.rules.behavior = behavior;
    }

    /// Seeds the next births, and through them all later ones. To follow cocos2d-x, use the engine-exact behaviour
    /// and pass its `rand()` before each step whose plan needs a seed.
    #[inline]
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The instruction set in use.
    pub fn isa(&self) -> Isa {
        self.rules.isa.get()
    }

    /// Chooses an instruction set, for benchmarks and tests.
    pub fn set_isa(&mut self, isa: Isa) -> Result<()> {
        let missing = Error::Invalid { field: "isa", reason: "is not available on this processor" };
        self.rules.isa = AvailableIsa::new(isa).ok_or(missing)?;
        Ok(())
    }

    /// Writes four vertices of this layout for each particle.
    pub fn set_layout(&mut self, layout: &VertexLayout) -> Result<()> {
        self.rules.output = Output::vertices(layout)?;
        Ok(())
    }

    /// Writes one [`Instance`](crate::Instance) for each particle, until [`set_layout`](Self::set_layout) is called.
    pub fn use_instances(&mut self) {
        self.rules.output = Output::INSTANCES;
    }

    /// The bytes of buffer that each particle takes.
    #[inline]
    pub fn bytes_per_particle(&self) -> usize {
        self.rules.output.bytes()
    }

    /// Ends emission. Live particles play out.
    pub fn stop(&mut self) {
        self.clock.stop(&self.rules.config);
    }

    /// Starts emission afresh and removes the live particles. In the engine-exact behaviour they are only killed, and
    /// count until the next step.
    pub fn reset(&mut self) {
        (self.clock.active, self.clock.elapsed) = (true, 0.0);
        self.forget_path();
        match self.rules.behavior {
            Behavior::Standard => self.truncate(0),
            Behavior::EngineExact => self.particles.zero_lives(),
        }
    }

    /// Suspends births. Live particles and the duration run on.
    pub fn pause(&mut self) {
        self.clock.paused = true;
    }

    /// Undoes [`pause`](Self::pause).
    pub fn resume(&mut self) {
        self.clock.paused = false;
    }

    /// The emitter's progress.
    #[inline]
    pub fn clock(&self) -> Clock {
        self.clock
    }

    /// Replaces the emitter's progress.
    #[inline]
    pub fn set_clock(&mut self, clock: &Clock) -> Result<()> {
        clock.check_ranges()?;
        if clock.elapsed == 0.0 && self.clock.elapsed != 0.0 {
            self.forget_path();
        }
        self.clock = *clock;
        Ok(())
    }

    /// The live particles.
    #[inline]
    pub fn count(&self) -> usize {
        self.particles.count()
    }

    /// Whether emission has yet to stop.
    #[inline]
    pub fn is_active(&self) -> bool {
        self.clock.active
    }

    /// Whether there is no room for a birth.
    pub fn is_full(&self) -> bool {
        clock::room(self.config(), self.count()) <= 0
    }

    /// Whether emission has stopped and the last particle has died.
    #[inline]
    pub fn is_finished(&self) -> bool {
        !self.is_active() && self.count() == 0
    }

    /// Removes the particles from number `count` on.
    pub fn truncate(&mut self, count: usize) {
        self.particles.truncate(count);
    }
}

impl std::fmt::Debug for System {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("System").field("count", &self.count()).field("clock", &self.clock).finish_non_exhaustive()
    }
}
