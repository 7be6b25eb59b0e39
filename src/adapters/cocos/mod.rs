//! Runs the particles of a cocos2d-x node, following whatever the engine did to that node between calls.
//!
//! Most of the engine's methods are not virtual, so nothing tells us of a change. Settings and the clock are compared.
//! For particles, each slot of the engine's `timeToLive` that stands for one of ours holds a mark, which a reset or
//! `addParticles` overwrites.

mod arrays;
mod extras;
mod particles;
mod placement;
mod quads;
mod settings;

use bytemuck::bytes_of;

pub(crate) use arrays::Arrays;
pub use arrays::QS_MIRROR_ARRAYS;
pub(crate) use extras::load_extras;
pub(crate) use quads::{Quads, transform_quads};

use crate::config::MAX_SECONDS;
use crate::{Behavior, Clock, Config, Result, System};
use quads::Texturing;

/// The members of a `cocos2d::ParticleSystemQuad`, whatever values the game gave them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NodeState {
    /// Its settings. `texture_rect` is read from the quads instead.
    pub config: Config,
    /// Its progress, which an update changes.
    pub clock: Clock,
    /// Its `_particleCount`, which any call may change.
    pub count: i32,
    /// Its position in its parent.
    pub position: [f32; 2],
    /// Its node-to-world matrix, column by column. Only free particles and extras need it.
    pub world: [f32; 16],
    /// Whether a `ParticleBatchNode` holds its quads.
    pub batched: bool,
    /// Whether its system may have extras.
    pub extended: bool,
}

/// The particles of one cocos2d-x node.
#[derive(Debug)]
pub struct Adapter {
    system: System,
    /// The node's settings when they were last passed on.
    settings: Config,
    /// The node's count when the last call returned.
    known: usize,
    /// How many of the engine's slots, from the first, hold the mark.
    marked: usize,
    /// Whether the engine's arrays hold every particle in full, for the game to change.
    lent: bool,
    texturing: Texturing,
    /// A value that had to be changed, not yet reported.
    complaint: Option<crate::Error>,
    has_complained: bool,
}

impl Adapter {
    pub(crate) fn new() -> Result<Self> {
        let settings = Config::blank();
        let system = System::new(&settings)?;
        let texturing = Texturing::default();
        Ok(Self {
            system,
            settings,
            known: 0,
            marked: 0,
            lent: false,
            texturing,
            complaint: None,
            has_complained: false,
        })
    }

    pub(crate) fn system(&mut self) -> &mut System {
        &mut self.system
    }

    /// The first unusable value that the node had, given once.
    #[inline]
    pub(crate) fn take_complaint(&mut self) -> Option<crate::Error> {
        self.complaint.take()
    }

    #[cold]
    fn complain(&mut self, error: crate::Error) {
        if !std::mem::replace(&mut self.has_complained, true) {
            self.complaint = Some(error);
        }
    }

    /// The engine's update. Calls `rand` exactly when the engine would, and says whether a death took the last particle.
    #[inline]
    pub(crate) fn update(
        &mut self,
        node: &mut NodeState,
        arrays: &mut Arrays,
        quads: &mut Quads,
        dt: f32,
        rand: impl FnOnce() -> i32,
    ) -> Result<bool> {
        self.follow(node, arrays, quads)?;
        let dt = if dt > 0.0 { dt.min(MAX_SECONDS as f32) } else { 0.0 };
        if node.extended && self.system.extras().attractors().iter().any(|attractor| attractor.absorb_radius > 0.0) {
            // A game counts what is absorbed, so it cannot have the engine's habit of losing live particles.
            self.system.set_behavior(Behavior::Standard);
        }
        let plan = self.system.plan(dt)?;
        // Only bursts have births without the engine wanting a seed, and they too should replay from `srand`.
        if plan.needs_seed || plan.births > 0 {
            self.system.set_seed((rand() as u32).into());
        }
        if plan.bound <= quads.all.len() {
            self.system.update(dt, &mut *quads.all)?;
        } else {
            // A batch has no quads for the particles that a lowered capacity is about to drop.
            self.system.advance(dt)?;
            self.write_quads(quads)?;
        }
        self.texturing.finish(&self.system, quads, node.batched);

        let before = std::mem::replace(&mut node.clock, self.system.clock());
        if before.active && node.clock.active && node.config.emission_rate.is_nan() {
            // The infinite rate that stood in for it has the same births, but leaves a counter.
            node.clock.emit_counter = f32::NAN;
        }
        self.claim(node, arrays);
        Ok(self.known == 0 && (plan.bound > 0 || self.awaits_burst(&before)) && !self.awaits_burst(&node.clock))
    }

    /// An empty node is not done while a burst is still to come.
    fn awaits_burst(&self, clock: &Clock) -> bool {
        let extras = self.system.extras();
        clock.active && extras.bursts().iter().any(|burst| extras.burst_period > 0.0 || burst.time >= clock.elapsed)
    }

    /// The engine's `updateParticleQuads`.
    pub(crate) fn write(&mut self, node: &mut NodeState, arrays: &mut Arrays, quads: &mut Quads) -> Result<()> {
        // Arrays that hold every particle stay as they are: the game, or the engine's own update, is working on them.
        let stays_lent = self.lent || self.known == 0;
        self.follow(node, arrays, quads)?;
        self.write_quads(quads)?;
        self.texturing.finish(&self.system, quads, node.batched);
        if stays_lent {
            self.publish_count(node, arrays);
            (self.lent, self.marked) = (self.known > 0, 0);
        } else {
            self.claim(node, arrays);
        }
        Ok(())
    }

    /// Puts every live particle into the engine's arrays. The next update takes them back, with any changes.
    pub(crate) fn lend(&mut self, node: &mut NodeState, arrays: &mut Arrays, quads: &mut Quads) -> Result<()> {
        self.follow(node, arrays, quads)?;
        self.publish_count(node, arrays);
        self.export_particles(arrays);
        (self.lent, self.marked) = (true, 0);
        Ok(())
    }

    /// Follows a change of capacity, which killed every particle and spoiled the quads from number `first_new` on.
    pub(crate) fn resize(&mut self, arrays: &mut Arrays, quads: &mut Quads, first_new: usize) -> Result<()> {
        // The capacity that was passed on depends on the arrays.
        self.settings.struct_size = 0;
        arrays.clear_mode_fields();
        self.texturing.extend(&self.system, quads, first_new);
        self.system.reserve(arrays.len())
    }

    fn write_quads(&mut self, quads: &mut Quads) -> Result<()> {
        self.system.truncate_slots(quads.all.len());
        self.system.write(&mut *quads.all).map(drop)
    }

    #[inline(always)]
    fn publish_count(&mut self, node: &mut NodeState, arrays: &Arrays) {
        self.known = self.system.count().min(arrays.len());
        node.count = self.known as i32;
    }

    /// Marks the slots of the live particles as ours.
    #[inline(always)]
    fn claim(&mut self, node: &mut NodeState, arrays: &mut Arrays) {
        self.publish_count(node, arrays);
        arrays.mark(self.marked..self.known);
        (self.lent, self.marked) = (false, self.known);
    }

    #[inline(always)]
    fn follow(&mut self, node: &NodeState, arrays: &mut Arrays, quads: &Quads) -> Result<()> {
        let count = (node.count.max(0) as usize).min(arrays.len());
        self.system.set_behavior(Behavior::EngineExact);
        self.texturing.follow(&mut self.system, quads, node.batched)?;
        if bytes_of(&node.config) != bytes_of(&self.settings) {
            self.follow_settings(&node.config, count, arrays)?;
        }
        if self.lent || count != self.known || (count > 0 && !arrays.is_marked(count - 1)) {
            self.follow_particles(count, arrays);
        }
        let elapsed = if node.clock.elapsed.is_nan() { 0.0 } else { node.clock.elapsed };
        self.system.set_clock(&Clock { elapsed, ..node.clock })?;
        if let Err(error) = placement::follow(&mut self.system, node) {
            self.complain(error);
        }
        Ok(())
    }

    fn follow_settings(&mut self, settings: &Config, count: usize, arrays: &mut Arrays) -> Result<()> {
        if settings.emitter_mode != self.system.config().emitter_mode && !self.lent {
            self.hand_back_unseen(count, arrays, settings);
        }
        let Config { aspect_ratio, texture_rect, .. } = *self.system.config();
        let total_particles = settings.total_particles.min(arrays.len().min(self.reserve(arrays.len())) as u32);
        let wanted = Config { total_particles, aspect_ratio, texture_rect, ..*settings };
        if let Err(error) = self.system.set_config(&settings::with_usable_rate(wanted)) {
            self.complain(error);
            self.system.set_config(&settings::nearest_usable(wanted))?;
        }
        if settings.emission_rate < 0.0 {
            self.complain(crate::Error::Invalid { field: "emission_rate", reason: "is negative" });
        }
        self.settings = *settings;
        Ok(())
    }

    /// Returns the capacity, which stays as it was if it cannot grow.
    fn reserve(&mut self, capacity: usize) -> usize {
        if let Err(error) = self.system.reserve(capacity) {
            self.complain(error);
        }
        self.system.capacity()
    }
}
