//! Speed that falls by a factor of e in 1 / drag seconds.

use super::feature::Feature;
use crate::config::{EmitterMode, Extras};
use crate::particles::column;
use crate::sim::{Hooks, Seconds, Tile};
use crate::simd::Lanes;

#[derive(Clone, Default)]
pub(crate) struct Drag {
    per_second: f32,
}

impl Feature for Drag {
    fn configure(&mut self, extras: &Extras) {
        self.per_second = extras.drag;
    }
}

impl Hooks for Drag {
    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, seconds: Seconds) {
        if self.per_second == 0.0 || tile.rules.config.emitter_mode != EmitterMode::Gravity {
            return;
        }
        let (velocities, one) = (tile.span.pair(column::VELOCITY), L::splat(1.0));
        for vector in 0..tile.vectors() {
            // The start of the series for e^x: the same slowing at any frame rate, and never a reversal.
            let x = seconds.of::<L>(vector) * L::splat(self.per_second);
            let kept = one / (one + x * (one + x * (L::splat(0.5) + x * L::splat(1.0 / 6.0))));
            let mut velocity = velocities.get(vector);
            for speed in &mut velocity {
                // Left to decay for ever, it would turn denormal and slow every frame.
                *speed = speed.abs().if_less(L::splat(1e-9), L::zero(), *speed * kept);
            }
            velocities.set(vector, velocity);
        }
    }
}
