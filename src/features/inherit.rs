//! Births that take a share of the emitter's velocity.

use super::feature::Feature;
use crate::config::{EmitterMode, Extras, FeatureSettings, MAX_MAGNITUDE, PositionType};
use crate::particles::column;
use crate::sim::{Births, Hooks};
use crate::simd::Register;
use crate::simd::geometry::{Matrix, plus};

#[derive(Clone, Default)]
pub(crate) struct Inherit {
    share: f32,
    /// Whether free particles move along the axes that they were born with.
    in_world_space: bool,
}

impl Feature for Inherit {
    fn is_active(&self) -> bool {
        self.share != 0.0
    }

    fn configure(&mut self, extras: &Extras, _: &FeatureSettings) {
        (self.share, self.in_world_space) = (extras.inherit_velocity, extras.world_space);
    }
}

impl Hooks for Inherit {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let rules = births.rules;
        if rules.config.emitter_mode != EmitterMode::Gravity {
            return;
        }
        let (share, limit) = (L::splat(self.share * rules.config.forwards()), MAX_MAGNITUDE as f32);
        let turning = births.spread.filter(|_| self.in_world_space && rules.config.position_type == PositionType::Free);
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                let to_own_axes = match turning {
                    Some(spread) => spread.axes(number).inverse(),
                    None => Matrix::splat(rules.view.movement_to_node),
                };
                let [x, y] = to_own_axes.apply(L::splat2(births.velocity));
                let gain = [(x * share).clamp(-limit, limit), (y * share).clamp(-limit, limit)];
                births.relaunch(slots, plus(slots.get(column::VELOCITY), gain));
            },
        );
    }
}
