//! Each particle is born at its own moment in the step, where the emitter then was, and sits out the part before it.

use super::feature::{Feature, OwnColumns};
use crate::config::{Extras, FeatureSettings};
use crate::particles::{color, column};
use crate::sim::{Births, Hooks, Needs, Rules, Tile};
use crate::simd::{Lanes, Register};

#[derive(Clone, Default)]
pub(crate) struct SmoothBirths {
    is_on: bool,
    /// The seconds of the coming step that pass before the birth.
    delay: OwnColumns<1>,
}

impl Feature for SmoothBirths {
    fn is_active(&self) -> bool {
        self.delay.get().is_some()
    }

    fn configure(&mut self, extras: &Extras, _: &FeatureSettings) {
        self.is_on = extras.smooth_births;
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.delays |= self.is_on;
    }

    fn claim_columns(&mut self, added: &mut u8) {
        self.delay.claim(self.is_on, added);
    }

    fn adopt(&self, column: usize, _: usize, values: &mut [f32], _: &Rules) {
        if self.delay.position(column).is_some() {
            values.fill(0.0);
        }
    }
}

impl Hooks for SmoothBirths {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let Some([delays]) = self.delay.get() else { return };
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                let Some(spread) = births.spread else { return slots.set([delays], [L::zero()]) };
                let (share, dt): (L, L) = (spread.shares(number), L::splat(spread.dt));
                let [life, ageing] = slots.get([column::LIFE, column::AGEING]);
                let life = life + share * dt;
                // Rounding may leave a very short life longer than it began, which must not run its colour backwards.
                let ageing = ageing.min(color::ageing(life - dt));
                slots.set([column::LIFE, column::AGEING, delays], [life, ageing, share * dt]);
                if births.columns.per_particle_origin() {
                    slots.set(column::ORIGIN, spread.from.origin_towards(&spread.to, share));
                }
            },
        );
    }

    #[inline(always)]
    fn delay<L: Lanes>(&self, tile: Tile<L>, vector: usize, seconds: &mut L) {
        if let Some([delays]) = self.delay.get() {
            *seconds = *seconds - tile.span.column(delays).get(vector);
            tile.span.column(delays).set(vector, L::zero());
        }
    }
}
