//! A world's update: one batch, and then what the step leaves for the game and for sub-emitters.

use super::cohorts::Cohorts;
use super::ids::Key;
use super::plays::World;
use super::prefab::Role;
use super::running::{Body, Running};
use crate::config::Blend;
use crate::emitter::Event;
use crate::error::{Error, Result};
use crate::output::Buffer;
use crate::output::prefetch::{CacheMode, footprint};
use crate::sim::{EventKinds, checked_step};
use crate::simd::DefaultFloatMode;

/// A run of the buffer to draw with one call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct DrawRange {
    /// The number that you gave the texture.
    pub image: u64,
    /// The factors to draw with.
    pub blend: Blend,
    /// In particles from the start of the buffer.
    pub first: usize,
    /// In particles. Never 0.
    pub count: usize,
}

/// What a world has had no room for, since it was made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Dropped {
    /// Effects that it refused to play.
    pub plays: u64,
    /// Events that it left out. The first of an update are kept.
    pub events: u64,
}

impl World {
    /// Steps every effect by `dt` seconds, writes them to the start of `buffer`, and returns the particles written. Each
    /// segment of a ribbon counts as one. A buffer that might be too small is refused, and nothing changes.
    pub fn update<'a>(&mut self, dt: f32, buffer: impl Into<Buffer<'a>>) -> Result<usize> {
        self.step(dt, Some(buffer.into()))
    }

    /// Steps without writing anything, and leaves no ranges. Returns the particles that it would have written.
    pub fn advance(&mut self, dt: f32) -> Result<usize> {
        self.step(dt, None)
    }

    /// What the latest update wrote, in the order to draw it: prefabs in the order that they were made, each layer by
    /// layer, and each layer's plays from the oldest. So any number of plays of one effect take one range a layer.
    pub fn ranges(&self) -> &[DrawRange] {
        &self.ranges
    }

    /// The latest update's events, of the layers that [record](super::Prefab::record_events) them.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// What it has had no room for.
    pub fn dropped(&self) -> Dropped {
        self.dropped
    }

    fn step(&mut self, dt: f32, buffer: Option<Buffer>) -> Result<usize> {
        let (_float_mode, is_drawn, each) = (DefaultFloatMode::enter(), buffer.is_some(), self.bytes_per_particle());
        let dt = checked_step(dt)?;
        self.layers.settle();
        let running = &mut self.layers.running;
        // The capacities are bounds too. Planning would be one more pass over every system.
        let room = buffer.as_ref().map_or(usize::MAX, |buffer| buffer.bytes() / each);
        if room < running.iter().map(Running::room).sum() {
            let bound = running.iter().map(|running| running.system().plan_checked(dt).bound).sum();
            if room < bound {
                return Err(Error::BufferTooSmall { bound, room });
            }
        }
        let expected = running.iter().map(|running| running.quads as usize).sum();
        let mode = if is_drawn { CacheMode::of(footprint(expected, each)) } else { CacheMode::Cached };
        // Even an empty one may have births to come.
        let systems = running.iter_mut().map(|running| (running.quads as usize + 1, running.system_mut()));
        self.batch.run_checked(dt, systems, &self.obstacles, buffer, mode);
        let written = self.report(is_drawn);
        self.feed_sub_emitters();
        self.free_and_join();
        Ok(written)
    }

    /// Lists the ranges and the events, ends cohorts' empty members, and notes which layers have finished by themselves or
    /// can join a cohort. Returns the quads.
    fn report(&mut self, is_drawn: bool) -> usize {
        self.ranges.clear();
        self.events.clear();
        let mut first = 0;
        for running in &mut self.layers.running {
            let (role @ Role { image, blend, .. }, count) = (running.role, running.system().quad_count());
            match self.ranges.last_mut() {
                Some(last) if (last.image, last.blend) == (image, blend) => last.count += count,
                _ if count > 0 && is_drawn => self.ranges.push(DrawRange { image, blend, first, count }),
                _ => {}
            }
            let had = std::mem::replace(&mut running.quads, count as u32) as usize;
            (first, running.is_finished) = (first + count, role.source.is_none() && running.system().is_finished());
            let (effect, system) = match &mut running.body {
                Body::Alone(id, pooled) => (*id, &mut pooled.system),
                Body::Joined(joined) => {
                    if count < had {
                        joined.end_empty(&mut self.pool, &mut self.ids);
                    }
                    continue;
                }
            };
            running.can_join = running.can_join || (!role.is_source && Cohorts::would_take(system));
            if role.reports != EventKinds::default() {
                self.dropped.events += system.dropped_events() as u64;
                for event in system.events().filter(|event| role.reports.has(event.kind)) {
                    match self.events.len() < self.settings.events as usize {
                        true => self.events.push(Event { effect, layer: running.key.layer.into(), ..event }),
                        false => self.dropped.events += 1,
                    }
                }
            }
        }
        first
    }

    /// These births are written first by the next update, whose plan counts them as live.
    fn feed_sub_emitters(&mut self) {
        let mut hint = 0;
        for place in 0..self.layers.running.len() {
            let Running { key, role, .. } = self.layers.running[place];
            let Some(wanted) = role.source.map(|layer| Key { layer, ..key }) else { continue };
            // Plays of one effect come in the same order in each layer.
            let is_next = self.layers.running.get(hint).is_some_and(|next| next.key == wanted);
            let source = if is_next { Some(hint) } else { self.layers.place(wanted) };
            hint = source.map_or(hint, |source| source + 1);
            match source.and_then(|source| self.layers.running.get_disjoint_mut([place, source]).ok()) {
                Some([own, source]) => _ = own.system_mut().emit_from(source.system_mut()),
                None => self.layers.running[place].is_finished = self.layers.running[place].system().is_finished(),
            }
        }
    }

    /// Frees the layers that have finished, and joins neighbours into cohorts.
    pub(super) fn free_and_join(&mut self) {
        self.layers.sift(|before, running, later| match before {
            _ if running.is_finished => {
                self.cohorts.end(running, &mut self.pool, &mut self.ids);
                None
            }
            Some(before) => self.cohorts.join(before, running, later, &mut self.pool),
            None => Some(running),
        });
    }
}
