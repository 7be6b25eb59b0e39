//! A node that plays a whole effect: several layers, or one with features that the engine has nothing like.
//!
//! The node's own system is the first layer, and each further one has an adapter that only draws. No artist tuned such
//! an effect on the engine's quirks, so it plays as a world would play it: in the standard behaviour, from one seed. The
//! node's clock and count stand for all the layers.

mod events;
mod fading;
mod loading;
mod parts;
mod slots;

pub(crate) use loading::KeyedLayer;
pub use parts::Part;

use super::{Adapter, Arrays, NodeState, Quads, placement, usable_step};
use crate::output::prefetch;
use crate::{Clock, Config, EventKinds, PositionType, Result, System, layer_seed};
use fading::{Fading, Look};

#[derive(Debug)]
pub(super) struct Layers {
    /// The layers after the first.
    further: Vec<Adapter>,
    /// One for every layer.
    roles: Vec<Role>,
    /// Whether the node was active, and its elapsed time, when last seen.
    seen: Option<(bool, f32)>,
    shared: Option<Shared>,
    /// The particles of the further layers, and the quads that they need room for.
    count: usize,
    room: usize,
    is_paused: bool,
    needs_seed: bool,
    /// Whether sub-emitters have yet to follow the latest update.
    has_stepped: bool,
    /// Whether the game's colliders act on every layer, since none asked for them.
    all_collide: bool,
    fading: Fading,
}

/// What a layer is to its effect.
#[derive(Clone, Copy, Debug, Default)]
struct Role {
    /// The layer that it is a sub-emitter of.
    source: Option<usize>,
    room: usize,
    /// Whether it has nothing more to do until a restart.
    is_idle: bool,
    /// The events that the game reads.
    reported: EventKinds,
    /// As they were loaded.
    duration: f32,
    look: Look,
}

/// The node's settings that hold for every layer.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Shared {
    position_type: PositionType,
    source_position: [f32; 2],
    capacity_factor: f32,
    duration: f32,
}

impl Layers {
    #[inline(always)]
    fn systems<'a>(&'a mut self, first: &'a mut System) -> impl Iterator<Item = (&'a mut System, &'a mut Role)> {
        std::iter::once(first).chain(self.further.iter_mut().map(|layer| &mut layer.system)).zip(&mut self.roles)
    }

    /// Passes on a reset, a stop or a pause, and says whether there was a reset.
    fn follow_clock(&mut self, first: &mut System, clock: &Clock, lost_particles: bool) -> Result<bool> {
        let now = (clock.active, clock.elapsed);
        let Some(before) = self.seen.replace(now) else {
            // The first layer may be well under way.
            first.set_clock(&Clock { elapsed: clock.elapsed.max(0.0), ..*clock })?;
            self.seen = Some((true, clock.elapsed));
            return self.follow_clock(first, clock, false);
        };
        let is_reset = lost_particles || (now == (true, 0.0) && before != now);
        let is_stopped = !clock.active && (before.0 || is_reset);
        if is_reset || is_stopped || clock.paused != self.is_paused {
            for (system, role) in self.systems(first) {
                if is_reset {
                    system.reset();
                    role.is_idle = false;
                }
                if is_stopped {
                    system.stop();
                }
                if clock.paused { system.pause() } else { system.resume() }
            }
            self.is_paused = clock.paused;
        }
        if is_reset {
            (self.count, self.needs_seed, self.has_stepped) = (0, true, false);
        }
        Ok(is_reset)
    }

    /// `config` is the first layer's.
    fn share_settings(&mut self, config: &Config) -> Result<()> {
        let &Config { position_type, source_position, capacity_factor, duration, .. } = config;
        let shared = Some(Shared { position_type, source_position, capacity_factor, duration });
        if std::mem::replace(&mut self.shared, shared) == shared {
            return Ok(());
        }
        let has_own_duration = duration == self.roles[0].duration;
        for (layer, role) in self.further.iter_mut().zip(&mut self.roles[1..]) {
            let duration = if has_own_duration { role.duration } else { duration };
            let wanted = Config { position_type, source_position, capacity_factor, duration, ..*layer.system.config() };
            if wanted != *layer.system.config() {
                layer.system.set_config(&wanted)?;
            }
        }
        Ok(())
    }

    /// Gives sub-emitters the births of the update before, which a draw has usually finished by now.
    fn emit_from_sources(&mut self, first: &mut System) {
        for (number, role) in self.roles.iter().enumerate() {
            let Some(source) = role.source else { continue };
            match (number.checked_sub(1), source.checked_sub(1)) {
                (None, Some(source)) => first.emit_from(&mut self.further[source].system),
                (Some(layer), None) => self.further[layer].system.emit_from(first),
                (Some(layer), Some(source)) => match self.further.get_disjoint_mut([layer, source]) {
                    Ok([layer, source]) => layer.system.emit_from(&mut source.system),
                    Err(_) => 0,
                },
                (None, None) => 0,
            };
        }
    }

    /// Steps the further layers, and says whether any of them has yet to stop emitting by itself.
    fn step(&mut self, node: &NodeState, dt: f32) -> Result<bool> {
        let mut is_active = false;
        (self.count, self.room) = (0, 0);
        for number in 0..self.further.len() {
            if self.roles.get(number + 2).is_some_and(|next| !next.is_idle) {
                self.further[number + 1].system.prefetch_extension();
                self.further[number + 1].system.prefetch_births_and_deaths();
            }
            let (layer, role) = (&mut self.further[number], &mut self.roles[number + 1]);
            if !role.is_idle || layer.is_exposed {
                // This step, which finds it finished, clears its last events.
                role.is_idle = role.source.is_none() && layer.system.is_finished();
                // The first layer has reported an unusable place.
                _ = placement::follow(&mut layer.system, node);
                self.count += layer.system.begin_update(dt)?;
                if layer.is_exposed {
                    layer.system.finish_update();
                }
                role.room = layer.system.capacity();
                is_active |= role.emits(&layer.system);
            }
            self.room += role.room;
        }
        Ok(is_active)
    }

    /// Whether particles that have just died may yet set off births.
    fn awaits_births(&mut self, first: &mut System) -> bool {
        let sources = self.roles.iter().filter_map(|role| role.source).fold(0_u32, |all, source| all | 1 << source);
        self.systems(first)
            .enumerate()
            .any(|(number, (system, _))| sources >> number & 1 == 1 && system.events().len() > 0)
    }

    /// Starts fetching the layers' state.
    #[inline]
    pub(super) fn prefetch(&self) {
        prefetch::bytes(self.roles.as_ptr(), size_of_val(&self.roles[..]));
        self.further.iter().for_each(|layer| Adapter::prefetch_state(layer));
    }
}

impl Role {
    fn emits(&self, system: &System) -> bool {
        self.source.is_none() && system.is_active() && !system.is_finished()
    }
}

impl Adapter {
    /// The first layer is this adapter itself.
    pub(crate) fn layer(&mut self, number: usize) -> Option<&mut Self> {
        match number.checked_sub(1) {
            None => Some(self),
            Some(further) => self.layers.as_mut()?.further.get_mut(further),
        }
    }

    /// Passes on what the game has done to the node's clock, and returns its count without the other layers.
    #[inline(never)]
    pub(super) fn follow_whole(&mut self, node: &NodeState, arrays: &mut Arrays) -> Result<usize> {
        let count = node.usable_count(arrays);
        let lost_particles = self.has_lost_particles(count, arrays);
        if let Some(layers) = &mut self.layers
            && layers.follow_clock(&mut self.system, &node.clock, lost_particles)?
        {
            // After a reset, no slot stands for a particle of the system's.
            (self.known, self.borrowed, self.lent) = (0, self.known + self.borrowed, false);
        }
        Ok(self.reclaim_slots(count, arrays))
    }

    /// The update of a whole effect. Says whether it is over.
    #[inline(never)]
    pub(super) fn update_layers(
        &mut self,
        node: &mut NodeState,
        arrays: &mut Arrays,
        quads: &mut Quads,
        dt: f32,
        rand: &mut dyn FnMut() -> i32,
    ) -> Result<bool> {
        let dt = usable_step(dt);
        if let Some(layers) = &mut self.layers {
            layers.prefetch();
            // Before the node's new place is known, so that a grouped effect's births move with it.
            if std::mem::take(&mut layers.has_stepped) && !node.clock.paused {
                layers.emit_from_sources(&mut self.system);
            }
        }
        self.follow(node, arrays)?;
        let Some(layers) = &mut self.layers else { return Ok(false) };
        layers.share_settings(self.system.config())?;
        layers.follow_fading(&mut self.system, node.color)?;
        if std::mem::take(&mut layers.needs_seed) {
            let seed = (rand() as u32).into();
            let systems = layers.systems(&mut self.system).enumerate();
            systems.for_each(|(number, (system, _))| system.set_seed(layer_seed(seed, number)));
        }
        let own_count = self.system.begin_update(dt)?;
        let active = layers.step(node, dt)? | layers.roles[0].emits(&self.system);
        layers.has_stepped = true;
        if own_count + layers.count == 0 && layers.awaits_births(&mut self.system) {
            // Games take an inactive node with no particles to be finished.
            layers.count = 1;
        }
        let is_over = own_count + layers.count == 0 && !active;
        // An elapsed time of 0 is the sign of a reset.
        let elapsed = self.system.clock().elapsed.max(f32::MIN_POSITIVE);
        node.clock = Clock { active, elapsed, paused: node.clock.paused, ..self.system.clock() };
        layers.seen = Some((active, elapsed));
        self.end_step(node, arrays, quads)?;
        Ok(is_over)
    }
}
