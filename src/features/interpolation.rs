//! Keeps each particle's position from before the latest fixed step, so that it can be drawn between the two.

use super::feature::{Feature, OwnColumns};
use crate::config::{Extras, FeatureSettings};
use crate::particles::column;
use crate::sim::{Births, Hooks, Needs, Rules, Step, Tile};
use crate::simd::{Lanes, Register};

#[derive(Clone, Default)]
pub(crate) struct Interpolation {
    is_on: bool,
    previous: OwnColumns<2>,
}

impl Feature for Interpolation {
    fn is_active(&self) -> bool {
        self.previous.get().is_some()
    }

    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        self.is_on = settings.interpolation.is_on && extras.fixed_step > 0.0;
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.previous_positions = self.previous.get().filter(|_| self.is_on);
    }

    fn claim_columns(&mut self, added: &mut u8) {
        self.previous.claim(self.is_on, added);
    }

    fn original_of(&self, column: usize) -> Option<usize> {
        Some(column::POSITION[self.previous.position(column)?])
    }
}

impl Hooks for Interpolation {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let Some(previous) = self.previous.get() else { return };
        births.for_each::<L>(
            #[inline(always)]
            |_, slots| slots.set(previous, slots.get(column::POSITION)),
        );
    }

    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, _: Step) {
        if let Some(previous) = self.previous.get() {
            tile.copy_positions(previous);
        }
    }
}
