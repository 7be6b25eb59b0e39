//! What an Axmol node needs beyond a cocos2d-x one.
//!
//! Births come from the node's own random stream, and Axmol's code makes those that use its features. So an update is
//! two calls: `take_births` says how many are due, and `update_axmol` makes any that Axmol has not and does the rest.

mod animation;
mod looks;
mod memory;

pub(super) use looks::Looks;
pub(super) use memory::Stream;
pub use memory::{AxmolAnimation, AxmolAnimationMode, AxmolArrays, AxmolCell, AxmolLooks};

use std::mem::MaybeUninit;

use super::{Adapter, Arrays, NodeState, Quads, load_extras, usable_step};
use crate::config::extra_keys::KeyedExtras;
use crate::error::check_range;
use crate::particles::FourParticles;
use crate::sim::{Drawn, Progress, free_slots};
use crate::simd::{DefaultFloatMode, Lanes};
use crate::{Behavior, Clock, Config, Error, Extras, Result};

/// The most births that one update of an Axmol node can make.
pub const QS_MIRROR_MOST_BIRTHS: usize = 128;

/// Runs the node's clock for a step, and returns the births that are due. A lowered capacity makes that negative.
pub(crate) fn take_births(node: &mut NodeState, dt: f32) -> i32 {
    node.config.capacity_factor = node.config.capacity_factor.clamp(0.0, 1.0);
    let (Clock { active, paused, elapsed, emit_counter, .. }, config) = (node.clock, &node.config);
    // Axmol brings such a counter back to 0, as it does a negative one.
    let emit_counter = if emit_counter.is_nan() { f32::NEG_INFINITY } else { emit_counter };
    let (mut progress, dt) = (Progress { active, paused, elapsed, emit_counter }, usable_step(dt));
    if !progress.is_running(config) {
        return 0;
    }
    let free = free_slots(config, node.count.max(0) as usize);
    let births = progress.take_births(config, Behavior::EngineExact, free, dt);
    progress.pass(config, dt);
    let Progress { active, elapsed, emit_counter, .. } = progress;
    node.clock = Clock { active, elapsed, emit_counter, ..node.clock };
    births
}

impl Adapter {
    /// The update after `take_births`, with the `births` that the engine has left to us. Says whether a death took the
    /// last particle.
    #[inline]
    pub(crate) fn update_axmol(
        &mut self,
        node: &mut NodeState,
        arrays: &mut Arrays,
        quads: &mut Quads,
        births: usize,
        [dt, animation_dt]: [f32; 2],
    ) -> Result<bool> {
        // The system must not emit as well.
        let active = std::mem::take(&mut node.clock.active);
        let followed = self.follow(node, arrays);
        node.clock.active = active;
        followed?;
        if births > 0 {
            self.give_birth(arrays, births)?;
        }
        let (dt, before) = (self.prepare_step(dt), self.system.count());
        self.system.begin_update(dt)?;
        if let Some(mut looks) = arrays.looks() {
            looks.run_timers(before, dt, usable_step(animation_dt));
            self.system.particles().for_each_filled_gap(|from, to| looks.copy(from, to));
            self.system.finish_update();
            looks.age(self.system.lives(), dt);
        }
        self.end_step(node, arrays, quads)?;
        if self.is_exposed {
            self.system.set_clock(&Clock { active, ..self.system.clock() })?;
        }
        Ok(self.known == 0 && before > 0)
    }

    #[inline(always)]
    fn give_birth(&mut self, arrays: &Arrays, births: usize) -> Result<()> {
        check_range("births", births as f64, 0.0, QS_MIRROR_MOST_BIRTHS as f64)?;
        let stream =
            arrays.stream().ok_or(Error::Invalid { field: "memory", reason: "is not that of an Axmol node" })?;
        let mut values = [MaybeUninit::uninit(); QS_MIRROR_MOST_BIRTHS * Drawn::MOST_FOR_EACH + Drawn::PADDING];
        let count = births * Drawn::layout(self.system.config()).0;
        self.system.emit_drawn(births, stream.fill(&mut values[..count + Drawn::PADDING], count));
        Ok(())
    }

    /// An update that takes no step, as between those of a fixed frame rate.
    pub(crate) fn hold(&mut self, node: &mut NodeState, arrays: &mut Arrays, quads: &mut Quads) -> Result<()> {
        if node.shows_quads {
            return self.write(node, arrays, quads);
        }
        self.follow(node, arrays)?;
        self.claim(node, arrays);
        Ok(())
    }

    /// Leaves the engine's arrays as its own code would have. Unlike lending, that keeps the particles that a reset has
    /// killed and the birthplaces of orbits, which Axmol shows until its next step.
    pub(crate) fn hand_over(&mut self, arrays: &mut Arrays) {
        self.follow_looks(arrays);
        self.export_ours(arrays, |arrays, first, lanes, group, config| arrays.store_lanes(first, lanes, group, config));
        (self.lent, self.marked) = (true, 0);
    }

    /// Once a node has looks, the engine's arrays must hold the colours and lifetimes of the particles that we have.
    #[inline(always)]
    pub(super) fn follow_looks(&mut self, arrays: &mut Arrays) {
        if std::mem::replace(&mut self.has_looks, arrays.has_looks()) != self.has_looks && self.has_looks {
            self.export_ours(arrays, |arrays, first, lanes, group, _| arrays.store_looks(first, lanes, group));
        }
    }

    /// Calls `store` with each group's first slot, and the lanes where the engine has put no new particle.
    #[cold]
    fn export_ours(&mut self, arrays: &mut Arrays, store: fn(&mut Arrays, usize, u32, &FourParticles, &Config)) {
        self.system.finish_update();
        let _float_mode = DefaultFloatMode::enter();
        for slots in FourParticles::ranges(0..self.marked.min(self.system.count()).min(arrays.len())) {
            let (mut group, mut lanes) = (self.system.export_group(slots.start), 0);
            for (lane, slot) in slots.clone().enumerate() {
                let is_killed = arrays.life(slot) == 0.0;
                lanes |= u32::from(is_killed || arrays.is_marked(slot)) << lane;
                if is_killed {
                    group.life.lanes_mut()[lane] = 0.0;
                }
            }
            store(arrays, slots.start, lanes, &group, self.system.config());
        }
    }

    /// Gives the quads that have just been written the node's looks.
    #[inline(always)]
    pub(super) fn apply_looks(&mut self, arrays: &mut Arrays, quads: &mut Quads) {
        if let Some(looks) = arrays.looks() {
            looks.apply(&mut quads.all[..self.system.count()], self.system.config().opacity_modify_rgb);
            self.texturing.finish(&self.system, quads, None);
        }
    }

    /// Whether the system has had any extras.
    pub(crate) fn is_extended(&self) -> bool {
        self.layers.is_some() || self.system.extras_ref().is_some()
    }

    /// Removes extras that cannot work on the engine's births, or any if the node has looks, and then says so.
    pub(crate) fn make_way_for_axmol(&mut self, has_looks: bool) -> Result<()> {
        let clashes = |extras: &Extras| if has_looks { *extras != Extras::default() } else { times_births(extras) };
        if self.layers.is_none() && !self.system.extras_ref().is_some_and(clashes) {
            return Ok(());
        }
        load_extras(self.system(), &KeyedExtras::default())?;
        self.layers = None;
        let reason = match has_looks {
            true => "were removed: none work with Axmol's HSV, fade-in, scale-in or animation",
            false => "were removed: those that time births do not work with Axmol's shapes or spawn angle",
        };
        Err(Error::Invalid { field: "the node's extras", reason })
    }
}

fn times_births(extras: &Extras) -> bool {
    let &Extras { prewarm, fixed_step, inherit_velocity, time_scale, smooth_births, .. } = extras;
    [prewarm, fixed_step, inherit_velocity] != [0.0; 3]
        || time_scale != 1.0
        || smooth_births
        || !extras.bursts().is_empty()
}
