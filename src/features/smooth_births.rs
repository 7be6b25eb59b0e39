//! Each particle is born at its own moment in the step, where the emitter then was, and sits out the part before it.

use super::feature::{Feature, OwnColumns};
use crate::config::{Extras, SHORTEST_TIME};
use crate::particles::color::STEPS;
use crate::particles::column;
use crate::sim::{Births, Hooks, Needs, Rules, Tile};
use crate::simd::geometry::plus;
use crate::simd::{Lanes, Register};

#[derive(Clone, Default)]
pub(crate) struct SmoothBirths {
    is_on: bool,
    ws: bool,
    /// The seconds of the coming step that pass before the birth.
    delay: OwnColumns<1>,
}

impl Feature for SmoothBirths {
    fn configure(&mut self, extras: &Extras) {
        self.is_on = extras.smooth_births;
        self.ws = extras.world_space;
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.delays |= self.is_on;
    }

    fn claim_columns(&mut self, added: &mut u8) {
        self.delay.claim(self.is_on || self.ws, added);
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
                let (share, dt): (L, _) = births.spread.map_or(
                    (L::zero(), 0.0),
                    #[inline(always)]
                    |spread| (spread.shares(number), spread.dt),
                );
                let delay = share * L::splat(dt);
                let [life, ageing] = slots.get([column::LIFE, column::AGEING]);
                let life = life + delay;
                // Rounding may leave a very short life longer than it began, which must not run its colour backwards.
                let ageing = ageing.min(L::splat(STEPS) / (life - L::splat(dt)).max(L::splat(SHORTEST_TIME)));
                slots.set([column::LIFE, column::AGEING, delays], [life, ageing, delay]);
                if let Some(spread) = births.spread
                    && births.columns.per_particle_origin
                {
                    let (from, to) = (spread.from.origin, spread.to.origin);
                    let [x, y] = L::splat2([to[0] - from[0], to[1] - from[1]]);
                    slots.set(column::ORIGIN, plus(L::splat2(from), [x * share, y * share]));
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
