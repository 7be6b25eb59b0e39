//! Drag against air that moves.

use super::drag::{SLOWEST, rough_exp};
use super::feature::Feature;
use crate::config::{self, EmitterMode, Extras, FeatureSettings};
use crate::particles::column;
use crate::sim::{Hooks, Step, Tile};
use crate::simd::Lanes;
use crate::simd::geometry::{minus, times};

#[derive(Clone, Default)]
pub(crate) struct Wind(config::Wind);

impl Feature for Wind {
    fn is_active(&self) -> bool {
        self.0.velocity != [0.0; 2] && self.0.grip > 0.0
    }

    fn configure(&mut self, _: &Extras, settings: &FeatureSettings) {
        self.0 = settings.wind;
    }
}

impl Hooks for Wind {
    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        let (config, velocities) = (&tile.rules.config, tile.span.pair(column::VELOCITY));
        if config.emitter_mode != EmitterMode::Gravity {
            return;
        }
        let air = times(L::splat2(self.0.velocity), L::splat(config.forwards()));
        for vector in 0..tile.vectors() {
            let kept = L::splat(1.0) / rough_exp(step.seconds.of::<L>(vector) * L::splat(self.0.grip));
            let mut velocity = minus(velocities.get(vector), air);
            for (speed, air) in velocity.iter_mut().zip(air) {
                *speed = air + speed.abs().if_less(L::splat(SLOWEST), L::zero(), *speed * kept);
            }
            velocities.set(vector, velocity);
        }
    }
}
