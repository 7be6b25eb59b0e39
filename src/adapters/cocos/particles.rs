//! Moves particles between the system and the engine's arrays.

use std::ops::Range;

use super::{Adapter, Arrays};
use crate::config::MAX_SECONDS;
use crate::particles::{FourParticles, Mask};
use crate::simd::DefaultFloatMode;
use crate::{Config, Error, Particle};

impl Adapter {
    pub(super) fn export_particles(&mut self, arrays: &mut Arrays) {
        self.system.prefetch();
        self.system.finish_update();
        let _float_mode = DefaultFloatMode::enter();
        for slots in FourParticles::ranges(0..self.known) {
            arrays.prefetch_ahead(slots.start);
            arrays.store(slots.clone(), &self.system.export_group(slots.start), self.system.config());
        }
    }

    /// For particles that the system is about to drop. They come back unseen, so that counts stay the engine's.
    pub(super) fn hand_back_unseen(&mut self, count: usize, arrays: &mut Arrays, settings: &Config) {
        self.system.finish_update();
        for slot in 0..self.marked.min(count).min(self.system.count()) {
            if arrays.is_marked(slot) {
                let life = self.system.export_group(slot).life.to_array()[0];
                arrays.store(slot..slot + 1, &FourParticles::of(&[unseen(life)]), settings);
            }
        }
        (self.known, self.marked) = (0, 0);
    }

    /// Takes in what the engine or the game has killed, changed or added.
    pub(super) fn follow_particles(&mut self, count: usize, arrays: &Arrays) {
        self.system.finish_update();
        let _float_mode = DefaultFloatMode::enter();
        self.reserve(arrays);
        let mode = self.system.config().emitter_mode;
        let mut kept = count.min(self.known).min(self.system.count());
        if self.lent {
            for slots in FourParticles::ranges(0..kept) {
                arrays.prefetch_ahead(slots.start);
                let (before, mut after) = (self.system.export_group(slots.start), arrays.load(slots.clone()));
                after.clear_unused(mode);
                after.lifetime = before.lifetime & after.alive();
                let changed = after.differs_from(&before) & FourParticles::first_lanes(slots.len());
                if changed.any() {
                    self.import(slots, after, changed);
                }
            }
        } else if kept > 0 && arrays.life(0) == 0.0 {
            self.system.reset();
            kept = (0..kept).take_while(|&slot| arrays.life(slot) == 0.0).count();
            self.marked = 0;
        } else {
            kept = (0..kept).rfind(|&slot| arrays.is_marked(slot)).map_or(0, |last| last + 1);
            self.marked = kept;
        }
        if kept < self.known {
            self.system.truncate_slots(kept);
        }
        self.take_in(arrays, kept..count);
    }

    /// Appends the newborn particles in these `slots`, as far as there is room.
    fn take_in(&mut self, arrays: &Arrays, slots: Range<usize>) {
        self.system.finish_update();
        let _float_mode = DefaultFloatMode::enter();
        let (first_slot, first_added) = (slots.start, self.system.count());
        let room = self.system.slots() - first_added;
        for slots in FourParticles::ranges(first_slot..slots.end.min(first_slot + room)) {
            let (first, added) = (self.system.count(), slots.len());
            self.import(first..first + added, arrays.load(slots), FourParticles::first_lanes(added));
        }
        if self.system.count() > first_added && self.system.extras_ref().is_some() {
            // The engine knows no shapes. It has called `rand()` for these, so their values serve as a seed.
            self.additions = self.additions.wrapping_add(1);
            self.system.finish_births(first_added, arrays.fingerprint(first_slot) ^ u64::from(self.additions) << 32);
        }
    }

    #[inline(never)]
    fn import(&mut self, particles: Range<usize>, mut group: FourParticles, lanes: Mask) {
        while let Err((lane, error)) = group.find_fault(lanes, self.system.config().emitter_mode) {
            self.hide(&mut group, lane, error);
        }
        self.system.import_group(particles, group, lanes);
    }

    #[cold]
    fn hide(&mut self, group: &mut FourParticles, lane: usize, error: Error) {
        self.complain(error);
        let mut each = [Particle::default(); FourParticles::LANES];
        group.copy_to(&mut each);
        each[lane] = unseen(each[lane].life);
        *group = FourParticles::of(&each);
    }
}

/// A particle that only takes up a place until it dies.
fn unseen(life: f32) -> Particle {
    Particle { life: life.max(0.0).min(MAX_SECONDS as f32), ..Particle::default() }
}
