//! Turns each particle so that its image's right points along its velocity.

use super::feature::Feature;
use crate::config::{Extras, FeatureSettings};
use crate::sim::{Hooks, Needs, Rules, Tile, spin_towards};
use crate::simd::Lanes;

#[derive(Clone, Default)]
pub(crate) struct Facing {
    is_on: bool,
}

impl Feature for Facing {
    fn is_active(&self) -> bool {
        self.is_on
    }

    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        // Stretching turns them already.
        self.is_on = extras.face_velocity && settings.sprite.stretch == 0.0;
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.spins |= self.is_on;
    }
}

impl Hooks for Facing {
    #[inline(always)]
    fn spin<L: Lanes>(&self, tile: Tile<L>, vector: usize, spin: &mut L) {
        *spin = *spin + spin_towards(tile.velocity(vector));
    }
}
