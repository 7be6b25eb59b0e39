//! Runs the particles of a cocos2d-x node, following whatever the engine did to that node between calls.
//!
//! Most of the engine's methods are not virtual, so nothing tells us of a change. Settings and the clock are compared.
//! For particles, each slot of the engine's `timeToLive` that stands for one of ours holds a mark, which a reset or
//! `addParticles` overwrites.
//!
//! An update settles births and deaths, so that counts and `rand()` are the engine's. Unless something can see the
//! node's quads, motion waits until `drawing` writes the particles, or until the next update.

mod arrays;
mod axmol;
mod drawing;
mod extras;
mod gl;
mod layers;
mod output;
mod particles;
mod placement;
mod quads;
mod settings;

use std::mem::offset_of;

use bytemuck::bytes_of;

pub(crate) use arrays::Arrays;
pub use arrays::QS_MIRROR_ARRAYS;
pub(crate) use axmol::take_births;
pub use axmol::{AxmolAnimation, AxmolAnimationMode, AxmolArrays, AxmolCell, AxmolLooks, QS_MIRROR_MOST_BIRTHS};
pub(crate) use drawing::Items;
pub use drawing::{Draw, DrawItem};
pub(crate) use extras::{EntryFault, judge_entry, load_extras};
pub(crate) use gl::{GlAbilities, is_plain_shader};
pub(crate) use layers::KeyedLayer;
pub use layers::Part;
pub use output::{ParticleForm, SharedLook};
pub(crate) use quads::Quads;

use crate::config::MAX_SECONDS;
use crate::output::prefetch;
use crate::simd::memory;
use crate::{Behavior, Blend, Clock, Config, Result, System};
use layers::Layers;
use quads::{InBatch, Texturing};

/// The bytes at the start of a `Config` that a node has members for.
const NODE_SETTINGS: usize = offset_of!(Config, aspect_ratio);

/// The members of a `cocos2d::ParticleSystemQuad`, whatever values the game gave them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NodeState {
    /// Its settings. `aspect_ratio` and `texture_rect` are not read.
    pub config: Config,
    /// Its blend function. Only extras need it.
    pub blend: Blend,
    /// Its progress, which an update changes.
    pub clock: Clock,
    /// Its `_particleCount`, which any call may change.
    pub count: i32,
    /// Its position in its parent.
    pub position: [f32; 2],
    /// Its node-to-world matrix, column by column. Only free particles and extras need it.
    pub world: [f32; 16],
    /// Its displayed colour and opacity. Only a whole effect needs them.
    pub color: [u8; 4],
    /// Whether a `ParticleBatchNode` holds its quads.
    pub batched: bool,
    /// Whether that batch has left the quads as they were after the last call.
    pub batch_is_still: bool,
    /// Whether an update must write its quads, as it must for a subclass or a batch node.
    pub shows_quads: bool,
}

impl NodeState {
    #[inline(always)]
    fn usable_count(&self, arrays: &Arrays) -> usize {
        (self.count.max(0) as usize).min(arrays.len())
    }

    #[inline(always)]
    fn in_batch(&self) -> Option<InBatch> {
        self.batched.then_some(InBatch { position: self.position, is_still: self.batch_is_still })
    }
}

#[inline(always)]
fn usable_step(dt: f32) -> f32 {
    if dt > 0.0 { dt.min(MAX_SECONDS as f32) } else { 0.0 }
}

/// The particles of one cocos2d-x node.
#[derive(Debug)]
// What each frame reads comes first. The condition keeps the fields out of the C header.
#[cfg_attr(true, repr(C))]
pub struct Adapter {
    /// The node's count when the last call returned: of the system's particles, and of those of its other layers.
    known: usize,
    borrowed: usize,
    /// How many of the engine's slots, from the first, hold the mark.
    marked: usize,
    /// The address of the last mark, which each update looks at.
    last_mark: usize,
    /// Whether the engine's arrays hold every particle in full, for the game to change.
    lent: bool,
    /// Whether the game has the system, and so may read or write its particles at any time.
    is_exposed: bool,
    /// Whether a draw has done the latest update's motion, as the next one then probably will.
    was_drawn: bool,
    /// Whether the engine's arrays hold the colours, for Axmol's looks.
    has_looks: bool,
    /// Whether there has been a value that had to be changed, and whether it is yet to be reported.
    has_complained: bool,
    has_complaint: bool,
    /// What the system writes, unless that is quads without their texture coordinates.
    form: Option<ParticleForm>,
    texturing: Texturing,
    /// Only if it plays a whole effect.
    layers: Option<Box<Layers>>,
    system: System,
    /// The node's settings when they were last passed on, perhaps with changes to make them usable.
    settings: Config,
    /// How often the engine has added particles.
    additions: u32,
    complaint: Option<crate::Error>,
}

impl Adapter {
    pub(crate) fn new() -> Result<Self> {
        System::new(&Config::blank()).map(Self::around)
    }

    fn around(system: System) -> Self {
        Self {
            known: 0,
            borrowed: 0,
            marked: 0,
            last_mark: 0,
            lent: false,
            is_exposed: false,
            was_drawn: false,
            has_looks: false,
            has_complained: false,
            has_complaint: false,
            form: Some(ParticleForm::Quads),
            texturing: Texturing::default(),
            layers: None,
            settings: *system.config(),
            system,
            additions: 0,
            complaint: None,
        }
    }

    /// The system, for a call that keeps no pointer to it.
    pub(crate) fn system(&mut self) -> &mut System {
        self.system.finish_update();
        &mut self.system
    }

    /// From now on the system is left up to date between calls, writing the node's quads.
    pub(crate) fn expose(&mut self) -> Result<()> {
        self.system.finish_update();
        if std::mem::replace(&mut self.is_exposed, true) { Ok(()) } else { self.aim_at_quads([0.0; 2]) }
    }

    /// Starts fetching what `prefetch_particles` and the start of an update read. The pointer may be anything.
    #[inline(always)]
    pub(crate) fn prefetch_state(adapter: *const Self) {
        prefetch::bytes(adapter, offset_of!(Self, settings));
    }

    /// Starts fetching the rest of what the next update reads.
    #[inline(always)]
    pub(crate) fn prefetch_particles(&self) {
        memory::prefetch(std::ptr::without_provenance::<f32>(self.last_mark));
        if let Some(layers) = &self.layers {
            prefetch::bytes::<Layers>(&**layers, size_of::<Layers>());
        }
        if self.was_drawn { self.system.prefetch_births_and_deaths() } else { self.system.prefetch() }
    }

    /// The first unusable value that the node had, given once.
    #[inline]
    pub(crate) fn take_complaint(&mut self) -> Option<crate::Error> {
        if std::mem::take(&mut self.has_complaint) { self.complaint } else { None }
    }

    #[cold]
    fn complain(&mut self, error: crate::Error) {
        if !std::mem::replace(&mut self.has_complained, true) {
            (self.complaint, self.has_complaint) = (Some(error), true);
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
        mut rand: impl FnMut() -> i32,
    ) -> Result<bool> {
        if self.layers.is_some() {
            return self.update_layers(node, arrays, quads, dt, &mut rand);
        }
        self.follow(node, arrays)?;
        let dt = self.prepare_step(dt);
        let plan = self.system.plan(dt)?;
        // Only bursts have births without the engine wanting a seed, and they too should replay from `srand`.
        if plan.needs_seed || plan.births > 0 {
            self.system.set_seed((rand() as u32).into());
        }
        self.system.begin_update(dt)?;
        self.end_step(node, arrays, quads)?;

        let before = std::mem::replace(&mut node.clock, self.system.clock());
        if before.active && node.clock.active && node.config.emission_rate.is_nan() {
            // The infinite rate that stood in for it has the same births, but leaves a counter.
            node.clock.emit_counter = f32::NAN;
        }
        Ok(self.known == 0 && (plan.bound > 0 || self.awaits_burst(&before)) && !self.awaits_burst(&node.clock))
    }

    /// Returns the step to take.
    #[inline(always)]
    fn prepare_step(&mut self, dt: f32) -> f32 {
        let attractors = self.system.extras_ref().map_or(&[][..], |extras| extras.attractors());
        if attractors.iter().any(|attractor| attractor.absorb_radius > 0.0) {
            // A game counts what is absorbed, so it cannot have the engine's habit of losing live particles.
            self.system.set_behavior(Behavior::Standard);
        }
        usable_step(dt)
    }

    /// What follows a step's births and deaths.
    #[inline(always)]
    fn end_step(&mut self, node: &mut NodeState, arrays: &mut Arrays, quads: &mut Quads) -> Result<()> {
        self.was_drawn = false;
        if node.shows_quads {
            self.show(node, arrays, quads)?;
        } else if self.is_exposed {
            self.system.finish_update();
        }
        self.claim(node, arrays);
        self.last_mark = arrays.address_of_life(self.marked.saturating_sub(1));
        Ok(())
    }

    /// Writes the node's quads.
    fn show(&mut self, node: &NodeState, arrays: &mut Arrays, quads: &mut Quads) -> Result<()> {
        let room = if node.batched { quads.all.len() } else { quads.all.len().saturating_sub(self.room_of_others()) };
        let quads = &mut Quads { textured: quads.textured.min(room), all: &mut quads.all[..room] };
        self.write_quads(quads, node.in_batch())?;
        self.apply_looks(arrays, quads);
        Ok(())
    }

    /// An empty node is not done while a burst is still to come.
    fn awaits_burst(&self, clock: &Clock) -> bool {
        let Some(extras) = self.system.extras_ref() else { return false };
        clock.active && extras.bursts().iter().any(|burst| extras.burst_period > 0.0 || burst.time >= clock.elapsed)
    }

    /// The engine's `updateParticleQuads`.
    pub(crate) fn write(&mut self, node: &mut NodeState, arrays: &mut Arrays, quads: &mut Quads) -> Result<()> {
        // Arrays that hold every particle stay as they are: the game, or the engine's own update, is working on them.
        let stays_lent = self.lent || self.known + self.borrowed == 0;
        self.follow(node, arrays)?;
        self.show(node, arrays, quads)?;
        if stays_lent {
            self.publish_count(node, arrays);
            (self.lent, self.marked) = (node.count > 0, 0);
        } else {
            self.claim(node, arrays);
        }
        Ok(())
    }

    /// Puts every live particle into the engine's arrays. The next update takes them back, with any changes.
    pub(crate) fn lend(&mut self, node: &mut NodeState, arrays: &mut Arrays) -> Result<()> {
        self.follow(node, arrays)?;
        self.publish_count(node, arrays);
        self.export_particles(arrays);
        self.export_layers(arrays);
        (self.lent, self.marked) = (true, 0);
        Ok(())
    }

    /// Follows a change of capacity, which killed every particle and spoiled the quads from number `first_new` on.
    pub(crate) fn resize(&mut self, arrays: &mut Arrays, quads: &mut Quads, first_new: usize) -> Result<()> {
        // The capacity that was passed on depends on the arrays.
        self.settings.struct_size = 0;
        arrays.clear_mode_fields();
        self.texturing.extend(&self.system, quads, first_new);
        self.system.reserve(self.own_slots(arrays))
    }

    #[inline(always)]
    fn publish_count(&mut self, node: &mut NodeState, arrays: &Arrays) {
        self.known = self.system.count().min(arrays.len());
        self.borrowed = self.slots_to_borrow().min(arrays.len() - self.known);
        node.count = (self.known + self.borrowed) as i32;
    }

    /// Marks the slots of the live particles as ours.
    #[inline(always)]
    fn claim(&mut self, node: &mut NodeState, arrays: &mut Arrays) {
        self.publish_count(node, arrays);
        arrays.mark(self.marked..self.known + self.borrowed);
        (self.lent, self.marked) = (false, self.known + self.borrowed);
    }

    #[inline(always)]
    fn follow(&mut self, node: &NodeState, arrays: &mut Arrays) -> Result<()> {
        let (mut count, is_whole) = (node.usable_count(arrays), self.layers.is_some());
        self.system.set_behavior(if is_whole { Behavior::Standard } else { Behavior::EngineExact });
        if is_whole || self.borrowed > 0 {
            count = self.follow_whole(node, arrays)?;
        }
        self.follow_looks(arrays);
        // Comparing with the system's first leaves our copy out of the caches.
        let has_settings =
            |other| bytes_of(&node.config)[..NODE_SETTINGS] == bytes_of::<Config>(other)[..NODE_SETTINGS];
        if !has_settings(self.system.config()) && !has_settings(&self.settings) {
            self.follow_settings(&node.config, count, arrays)?;
        }
        if self.lent || count != self.known || (count > 0 && !arrays.is_marked(count - 1)) {
            self.follow_particles(count, arrays);
        }
        if is_whole || self.system.extras_ref().is_some() {
            self.system.set_blend(node.blend);
        }
        if !is_whole {
            let elapsed = if node.clock.elapsed.is_nan() { 0.0 } else { node.clock.elapsed };
            self.system.set_clock(&Clock { elapsed, ..node.clock })?;
        }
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
        let total_particles = settings.total_particles.min(self.reserve(arrays) as u32);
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

    /// How many particles of its own the node has the memory for.
    fn own_slots(&self, arrays: &Arrays) -> usize {
        arrays.len().saturating_sub(self.room_of_others()) / self.system.quads_per_particle()
    }

    /// Returns how many of those the system has room for, which is what it had if it cannot grow.
    fn reserve(&mut self, arrays: &Arrays) -> usize {
        let slots = self.own_slots(arrays);
        if let Err(error) = self.system.reserve(slots) {
            self.complain(error);
        }
        slots.min(self.system.slots())
    }
}
