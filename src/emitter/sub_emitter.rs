//! Births that another system's particles set off.

use super::extension::with_features;
use super::system::System;
use crate::config::{PositionType, SubEmitter, Trigger};
use crate::jobs::Crew;
use crate::particles::column;
use crate::sim::{Cause, EventKinds, Parent, Parents, Sample, Tile, free_slots, next_seed};
use crate::simd::geometry::{apply, inverse};
use crate::simd::{DefaultFloatMode, Lanes, Portable, math};

/// Parents are gathered on the stack, this many at a time.
const BATCH: usize = 64;

/// Gathers parents, and gives birth for them.
struct Litter<'a> {
    system: &'a mut System,
    settings: SubEmitter,
    world_to_node: [f32; 4],
    chance_seed: u64,
    /// The births that there is still room for.
    room: usize,
    parents: tinyvec::ArrayVec<[Parent; BATCH]>,
}

impl System {
    /// For a sub-emitter: gives birth for what the particles of `source` did in its latest update, and returns the births.
    /// Call it once after each update of both. The source must have been [prepared](Self::prepare_as_source).
    pub fn emit_from(&mut self, source: &mut Self) -> usize {
        let Some(extension) = self.extension().filter(|own| own.timing.is_sub_emitter && !own.timing.is_waiting(0.0))
        else {
            return 0;
        };
        let (settings, _float_mode) = (extension.setup.settings.sub_emitter, DefaultFloatMode::enter());
        source.finish_update();
        let has_cause = if settings.trigger == Trigger::Travel {
            source.count() > 0
        } else {
            source.extension().is_some_and(|its| !its.log.is_empty())
        };
        if !has_cause || self.state.progress.paused {
            return 0;
        }
        self.finish_update();
        let (before, room) = (self.count(), free_slots(self.config(), self.count()).max(0) as usize);
        let (world_to_node, chance_seed) = (inverse(self.placement().axes()), next_seed(self.state.seed ^ 0x5eed));
        self.state.seed = next_seed(self.state.seed);
        let mut litter =
            Litter { system: self, settings, world_to_node, chance_seed, room, parents: Default::default() };
        if settings.trigger == Trigger::Travel {
            source.travel(settings.rate, &mut |position, velocity, color| litter.add(position, velocity, color));
        } else {
            let mut causes = source.events().filter(|event| EventKinds::for_trigger(settings.trigger).has(event.kind));
            causes.all(|event| litter.add(event.position, event.velocity, event.color));
        }
        litter.give_birth();
        self.count() - before
    }

    /// Visits the places, `rate` for each second, that particles passed in the latest update, until `visit` says no more.
    fn travel(&mut self, rate: f32, visit: &mut dyn FnMut([f32; 2], [f32; 2], [u8; 4]) -> bool) {
        /// For one particle in one update, however long.
        const MOST: f32 = 1024.0;
        let (Some(extension), state) = (self.extension.as_deref(), &mut self.state) else { return };
        let (all, features) =
            (Tile::all(&mut state.particles, &state.rules, &extension.needs), &extension.setup.features);
        // Visits go by the system's clock, since a very long life does not count down finely enough.
        let visits = state.history.time * f64::from(rate);
        let phase = Portable::splat(((visits - visits as u64 as f64) as f32).min(1.0));
        for vector in 0..all.vectors() {
            let [life, ageing] = all.span.get([column::LIFE, column::AGEING], vector);
            // The slack is the rounding of a long life, which would otherwise hide that any of it has passed.
            let lived = all.seconds_lived(vector) + life * Portable::splat(1e-6);
            let seconds = Lanes::clamp(lived, 0.0, state.history.stepped);
            // Particles with different lives take turns.
            let turn: Portable = math::whole_from_bits((Lanes::to_bits(ageing) * 0x9e37_79b1_u32) >> 10_u32);
            let now = phase + turn * Portable::splat(1.0 / (1 << 22) as f32);
            let since = now - math::floor(now);
            let span = (seconds * Portable::splat(rate)).min(Portable::splat(MOST));
            let due = !span.at_most(since) & !life.at_most(Portable::zero()) & all.lanes_in_use(vector);
            if due == 0 {
                continue;
            }
            for (lane, sample) in
                Sample::four(&all, vector).into_iter().enumerate().filter(|(lane, _)| due >> lane & 1 == 1)
            {
                let Sample { position, velocity, color, age } = sample.in_world(all.rules);
                let ((velocity, color), mut visits_ago) = (features.at_age(velocity, color, age), since.lanes()[lane]);
                while visits_ago < span.lanes()[lane] {
                    if !visit([0, 1].map(|axis| position[axis] - velocity[axis] * (visits_ago / rate)), velocity, color)
                    {
                        return;
                    }
                    visits_ago += 1.0;
                }
            }
        }
    }

    /// Gives it what it needs as the source of a sub-emitter with this trigger.
    pub fn prepare_as_source(&mut self, trigger: Trigger) -> crate::Result<()> {
        // Only a system with an extension keeps the history that travel goes by.
        self.finish_update();
        self.extend(|_, _| Ok(()))?;
        self.record_events(self.recorded_events() | EventKinds::for_trigger(trigger))
    }
}

impl Litter<'_> {
    /// Takes a parent in the world, and tells whether there is room for more.
    fn add(&mut self, [x, y]: [f32; 2], velocity: [f32; 2], color: [u8; 4]) -> bool {
        self.chance_seed = next_seed(self.chance_seed);
        if self.room > 0 && ((self.chance_seed >> 40) as f32) < self.settings.chance * (1 << 24) as f32 {
            let (rules, bounded) =
                (&self.system.state.rules, |pair: [f32; 2]| pair.map(|value| value.clamp(-1e9, 1e9)));
            let from_emitter = bounded([x - rules.placement.world[4], y - rules.placement.world[5]]);
            let moved = match rules.config.position_type {
                PositionType::Free => from_emitter,
                // For these two the matrix is its own inverse.
                _ => bounded(apply(rules.view.movement_to_node, apply(self.world_to_node, from_emitter))),
            };
            let origin = bounded([0, 1].map(|axis| rules.view.origin[axis] + moved[axis]));
            self.parents.push(Parent { origin, velocity: apply(self.world_to_node, bounded(velocity)), color });
            if self.parents.len() == BATCH || self.parents.len() * self.settings.count as usize >= self.room {
                self.give_birth();
            }
        }
        self.room > 0
    }

    fn give_birth(&mut self) {
        let parents = &Parents { list: &self.parents, births_each: self.settings.count as usize };
        let births = (parents.list.len() * parents.births_each).min(self.room);
        let (state, crew) = (&mut self.system.state, &Crew::gather(births));
        with_features!(self.system, None, |features, timing| {
            state.spawn(features, timing.as_deref(), births, Cause::Parents(parents), crew)
        });
        self.room -= births;
        self.parents.clear();
    }
}
