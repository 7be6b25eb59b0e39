//! Births that take a share of the emitter's velocity.

use super::feature::Feature;
use crate::config::{EmitterMode, Extras, MAX_MAGNITUDE};
use crate::particles::column;
use crate::sim::{Births, Hooks};
use crate::simd::Register;
use crate::simd::geometry::{Matrix, plus};

#[derive(Clone, Default)]
pub(crate) struct Inherit {
    share: f32,
}

impl Feature for Inherit {
    fn configure(&mut self, extras: &Extras) {
        self.share = extras.inherit_velocity;
    }
}

impl Hooks for Inherit {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let rules = births.rules;
        if self.share == 0.0 || rules.config.emitter_mode != EmitterMode::Gravity {
            return;
        }
        let (share, limit) = (L::splat(self.share * rules.config.forwards()), MAX_MAGNITUDE as f32);
        let [x, y] = Matrix::<L>::splat(rules.view.movement_to_node).apply(L::splat2(births.velocity));
        let gain = [(x * share).clamp(-limit, limit), (y * share).clamp(-limit, limit)];
        births.for_each::<L>(
            #[inline(always)]
            |_, slots| births.relaunch(slots, plus(slots.get(column::VELOCITY), gain)),
        );
    }
}
