//! Turns each particle so that its image's right points along its velocity.

use super::feature::Feature;
use crate::config::{EmitterMode, Extras};
use crate::particles::column;
use crate::sim::{Hooks, Needs, Rules, Tile, spin_towards};
use crate::simd::{Lanes, math};

#[derive(Clone, Default)]
pub(crate) struct Facing {
    is_on: bool,
}

impl Feature for Facing {
    fn configure(&mut self, extras: &Extras) {
        self.is_on = extras.face_velocity;
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.spins |= self.is_on;
    }
}

impl Hooks for Facing {
    #[inline(always)]
    fn spin<L: Lanes>(&self, Tile { span, rules, .. }: Tile<L>, vector: usize, spin: &mut L) {
        if !self.is_on {
            return;
        }
        let flip = L::splat(rules.config.y_coord_flipped as f32);
        let velocity = match (rules.config.emitter_mode, span.pair(column::VELOCITY).get(vector)) {
            (EmitterMode::Gravity, [x, y]) => [x * flip, y * flip],
            (EmitterMode::Radius, [turning, widening]) => {
                let [angle, radius] = span.pair(column::POSITION).get(vector);
                let [sine, cosine] = math::sin_cos(angle);
                let sideways = (turning * radius).clamp(-1e30, 1e30);
                [sine * sideways - cosine * widening, (cosine * sideways + sine * widening) * flip.negate()]
            }
        };
        *spin = *spin + spin_towards(velocity);
    }
}
