//! The engine's one count and one set of arrays, shared among the layers.
//!
//! Games read the count directly, so it is that of all the layers. The first layer has the first slots, and the others
//! borrow those that follow.

use bytemuck::Zeroable;

use super::{Adapter, Arrays};
use crate::particles::FourParticles;
use crate::simd::DefaultFloatMode;

impl Adapter {
    /// Whether the engine has killed or dropped all the particles that it was shown.
    pub(super) fn has_lost_particles(&self, count: usize, arrays: &Arrays) -> bool {
        self.system.count() + self.slots_to_borrow() > 0
            && self.known + self.borrowed > 0
            && (count == 0 || !(self.lent || self.is_undisturbed(count, arrays)) && arrays.life(0) == 0.0)
    }

    fn is_undisturbed(&self, count: usize, arrays: &Arrays) -> bool {
        !self.lent && count == self.known + self.borrowed && count > 0 && arrays.is_marked(count - 1)
    }

    /// Moves what the engine has added into the borrowed slots, and returns the count without the other layers.
    pub(super) fn reclaim_slots(&mut self, count: usize, arrays: &mut Arrays) -> usize {
        if self.is_undisturbed(count, arrays) {
            return self.known;
        }
        let shown = count.min(self.known + self.borrowed);
        let is_old = |slot: &usize| arrays.is_marked(*slot) || arrays.life(*slot) == 0.0;
        let first_added = if self.lent {
            shown
        } else {
            // A reset has also killed those that were added before it.
            let after_old = (0..shown).rfind(is_old).map_or(0, |last| last + 1);
            (after_old..count).find(|&slot| arrays.life(slot) != 0.0).unwrap_or(count)
        };
        let own = self.known.min(first_added);
        for from in FourParticles::ranges(first_added..count) {
            let to = from.start - (first_added - own);
            arrays.store(to..to + from.len(), &arrays.load(from), self.system.config());
        }
        self.marked = self.marked.min(own);
        own + count - first_added
    }

    /// The slots that the other layers need.
    #[inline(always)]
    pub(in crate::adapters::cocos) fn slots_to_borrow(&self) -> usize {
        self.layers.as_ref().map_or(0, |layers| layers.count)
    }

    /// Fills the borrowed slots, for the game to read.
    pub(in crate::adapters::cocos) fn export_layers(&mut self, arrays: &mut Arrays) {
        let Some(layers) = &mut self.layers else { return };
        let (mut start, end) = (self.known, self.known + self.borrowed);
        for system in layers.further.iter_mut().map(|layer| &mut layer.system) {
            system.finish_update();
            let (_float_mode, count) = (DefaultFloatMode::enter(), system.count().min(end - start));
            for slots in FourParticles::ranges(0..count) {
                arrays.store(
                    start + slots.start..start + slots.end,
                    &system.export_group(slots.start),
                    system.config(),
                );
            }
            start += count;
        }
        for slots in FourParticles::ranges(start..end) {
            arrays.store(slots, &FourParticles::zeroed(), self.system.config());
        }
    }
}
