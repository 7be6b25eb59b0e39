//! Creating a system, and its settings and controls.

use std::hash::{BuildHasher, RandomState};

use super::extension::{Extension, Setup};
use crate::config::{Blend, Config, Fade, MAX_PARTICLES, Settings, VertexLayout};
use crate::error::{Result, check_range};
use crate::jobs::{self, threads};
use crate::output::Output;
use crate::particles::{Line, Particles};
use crate::sim::{Behavior, Log, Placement, Rules, State, View};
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
    /// The quads that each particle is drawn with.
    pub(super) quads_each: u8,
    pub(super) needs_quads: bool,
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
            fade: Fade::Alpha,
            view: placement.view(config.position_type, [0.0; 2], false),
            config: config.without_specks(),
            output: Output::QUADS,
            placement,
        };
        let (particles, seed) = (Particles::new(config.total_particles as usize)?, RandomState::new().hash_one(()));
        let system = Self::plain(State::new(particles, rules, seed));
        system.prepare_threads();
        Ok(system)
    }

    #[inline]
    pub(super) fn plain(state: State) -> Self {
        Self { extension: None, listed: false, quads_each: 1, needs_quads: false, state }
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
        let rate = self.config().emission_rate;
        if self.state.rules.behavior == Behavior::Standard && rate != before.emission_rate {
            self.state.progress.change_rate(before.emission_rate, rate);
        }
        if config.position_type != before.position_type {
            self.forget_path();
            self.update_view();
        }
        if let Some(extension) = self.extension.as_mut().filter(|_| cfg!(feature = "extras")) {
            extension.needs = extension.setup.features.needs(&self.state.rules);
        }
        Ok(())
    }

    /// Makes room to [`import`](Self::import) up to `capacity` particles, whatever `total_particles` is.
    pub fn reserve(&mut self, capacity: usize) -> Result<()> {
        if capacity > self.slots() {
            check_range("capacity", capacity as f64, 0.0, MAX_PARTICLES.into())?;
            if let Some(extension) = self.extension.as_mut().filter(|_| cfg!(feature = "extras")) {
                extension.log.reserve(Log::lines(extension.log.kinds, capacity))?;
            }
            self.state.particles.reserve(capacity, 0)?;
            self.prepare_threads();
        }
        Ok(())
    }

    /// The particles that the storage holds, which never shrinks, times the segments of the ribbon behind each. A buffer
    /// for this many is always large enough.
    #[inline]
    pub fn capacity(&self) -> usize {
        self.in_quads(self.slots())
    }

    #[inline(always)]
    pub(crate) fn slots(&self) -> usize {
        self.state.particles.capacity()
    }

    #[inline(always)]
    pub(super) fn in_quads(&self, particles: usize) -> usize {
        if cfg!(feature = "extras") { particles * usize::from(self.quads_each) } else { particles }
    }

    /// All the memory that the system takes.
    pub fn memory_bytes(&self) -> usize {
        let extension = self.extension().map_or(0, |Extension { log, obstacles, .. }| {
            let lists = size_of_val(self.spawn_points()) + size_of_val(&obstacles[..]) + log.room() * size_of::<Line>();
            size_of::<Extension>() + size_of::<Setup>() + lists
        });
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
            if self.extension.is_some() {
                // Forces may depend on where the emitter was.
                self.finish_update();
            }
            self.state.rules.placement = *placement;
            self.update_view();
        }
        Ok(())
    }

    /// As [`set_placement`](Self::set_placement), for a jump: no births are spread along the way, and none inherit its
    /// velocity.
    pub fn teleport(&mut self, placement: &Placement) -> Result<()> {
        self.set_placement(placement)?;
        self.forget_path();
        Ok(())
    }

    pub(super) fn update_view(&mut self) {
        let _float_mode = DefaultFloatMode::enter();
        self.state.rules.view = self.view_from(self.placement());
    }

    #[inline(always)]
    pub(super) fn view_from(&self, placement: &Placement) -> View {
        let (offset, own_places) = self.anchoring();
        placement.view(self.config().position_type, offset, own_places)
    }

    /// Changes the placement's `output` alone, which leaves `set_movement_to_node` in force.
    #[cfg(feature = "cocos2dx")]
    #[inline]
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
        self.state.rules.isa = AvailableIsa::new(isa)?;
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

    /// The live particles.
    #[inline]
    pub fn count(&self) -> usize {
        self.state.particles.count()
    }

    /// The quads that a write gives: the live particles, times the segments of the ribbon behind each.
    #[inline]
    pub fn quad_count(&self) -> usize {
        self.in_quads(self.count())
    }

    /// Tells it the factors that its particles are drawn with, so that opacity and fades work under them. A system from
    /// an effect has that effect's. Any other takes alpha alone to be enough.
    #[inline]
    pub fn set_blend(&mut self, blend: Blend) {
        self.state.rules.fade = Fade::under(blend.source, blend.destination);
    }

    /// Becomes a copy of `other` in every way, so that the same calls give the same bytes, as rollback needs. It
    /// allocates only to grow, so never between systems that were set up alike.
    pub fn copy_from(&mut self, other: &Self) -> Result<()> {
        if self.extension().is_some() || other.extension().is_some() {
            self.extend(|system, own| {
                let slots = system.slots().max(other.slots());
                own.copy_from(other.extension(), slots, || system.state.particles.copy_from(&other.state.particles))
            })?;
        } else {
            self.state.particles.copy_from(&other.state.particles)?;
        }
        let (state, State { particles: _, progress, seed, pending, rules, history }) = (&mut self.state, &other.state);
        (state.progress, state.seed, state.pending, state.rules, state.history) =
            (*progress, *seed, *pending, *rules, *history);
        (self.quads_each, self.needs_quads) = (other.quads_each, other.needs_quads);
        Ok(())
    }
}

impl std::fmt::Debug for System {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("System")
            .field("count", &self.count())
            .field("progress", &self.state.progress)
            .finish_non_exhaustive()
    }
}
