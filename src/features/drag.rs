//! Speed that falls by a factor of e in 1 / drag seconds.

use super::feature::Feature;
use crate::config::{EmitterMode, Extras, FeatureSettings};
use crate::particles::column;
use crate::sim::{Hooks, Step, Tile};
use crate::simd::Lanes;

/// Points per second. Left to decay for ever, a speed would turn denormal and slow every frame.
pub(super) const SLOWEST: f32 = 1e-9;

/// The start of the series for e^x. Dividing by it gives the same slowing at any frame rate, and never a reversal.
#[inline(always)]
pub(super) fn rough_exp<L: Lanes>(x: L) -> L {
    L::splat(1.0) + x * (L::splat(1.0) + x * (L::splat(0.5) + x * L::splat(1.0 / 6.0)))
}

#[derive(Clone, Default)]
pub(crate) struct Drag {
    per_second: f32,
    /// Whether particles must not quite stop, since they face the way they go.
    keeps_heading: bool,
}

impl Feature for Drag {
    fn is_active(&self) -> bool {
        self.per_second != 0.0
    }

    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        (self.per_second, self.keeps_heading) = (extras.drag, extras.face_velocity || settings.sprite.stretch != 0.0);
    }
}

impl Hooks for Drag {
    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        if tile.rules.config.emitter_mode != EmitterMode::Gravity {
            return;
        }
        let (velocities, one) = (tile.span.pair(column::VELOCITY), L::splat(1.0));
        let negligible = L::splat(if self.keeps_heading { SLOWEST * SLOWEST } else { SLOWEST });
        for vector in 0..tile.vectors() {
            let mut divisor = rough_exp(step.seconds.of::<L>(vector) * L::splat(self.per_second));
            let mut velocity = velocities.get(vector);
            if self.keeps_heading {
                divisor = divisor.min((velocity[0].abs().max(velocity[1].abs()) * L::splat(1.0 / SLOWEST)).max(one));
            }
            let kept = one / divisor;
            for speed in &mut velocity {
                *speed = speed.abs().if_less(negligible, L::zero(), *speed * kept);
            }
            velocities.set(vector, velocity);
        }
    }
}
