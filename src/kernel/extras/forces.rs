//! A step with extras: attractors and drag act on the velocity, the base kernel moves, and then attractors absorb.

use std::sync::atomic::Ordering;

use super::Extended;
use crate::kernel::motion;
use crate::kernel::stage::Stages;
use crate::kernel::store::column;
use crate::kernel::view::{Matrix, minus, plus};
use crate::lanes::{Lanes, Results, Scratch};
use crate::{Attractor, EmitterMode};

#[derive(Clone, Copy)]
struct Forces<'a, L> {
    stages: Stages<'a, L>,
    extended: &'a Extended,
    /// Each particle's share of the step, in seconds.
    steps: Results<'a, 1>,
}

/// Steps a tile of `count` particles.
#[inline(always)]
pub(in crate::kernel) fn step<L: Lanes>(stages: Stages<L>, extended: &Extended, dt: f32, count: usize) {
    let (tile, extras, mut steps) = (stages.tile, &extended.settings, Scratch::new());
    let steps = steps.fill(
        tile.vectors(),
        #[inline(always)]
        |vector| {
            if !extras.smooth_births {
                return [L::splat(dt)];
            }
            let delay = tile.column(column::DELAY).get(vector);
            tile.column(column::DELAY).set(vector, L::zero());
            [L::splat(dt) - delay]
        },
    );
    let forces = Forces { stages, extended, steps };
    let launched = stages.rules.config.emitter_mode == EmitterMode::Gravity;
    let attractors = extras.attractors().iter().enumerate().filter(|_| launched);
    for (index, attractor) in attractors.clone() {
        forces.attract(index, attractor);
    }
    if launched && extras.drag > 0.0 {
        forces.drag();
    }
    motion::step(
        stages,
        dt,
        #[inline(always)]
        |vector| steps.get::<L>(vector)[0],
    );
    for (index, attractor) in attractors.filter(|(_, attractor)| attractor.absorb_radius > 0.0) {
        forces.absorb(index, attractor, count);
    }
}

impl<L: Lanes> Forces<'_, L> {
    /// Gives the way from a vector of particles to an attractor, along the axes that they move in.
    #[inline(always)]
    fn towards(self, attractor: usize) -> impl Fn(usize) -> [L; 2] {
        let (stages, world) = (self.stages, &self.extended.world);
        let (in_node, in_world) =
            (L::splat2(world.attractors_in_node[attractor]), L::splat2(world.attractors_in_world[attractor]));
        let (shared, keeps_orientation) =
            (minus(in_node, stages.shift(L::splat2(stages.shared_origin))), world.keeps_orientation);
        std::convert::identity(
            #[inline(always)]
            move |vector| {
                let target = if keeps_orientation {
                    Matrix(stages.tile.get(column::ORIENTATION, vector))
                        .inverse()
                        .apply(minus(in_world, stages.origin(vector)))
                } else if stages.features.trail {
                    minus(in_node, stages.shift(stages.origin(vector)))
                } else {
                    shared
                };
                // Far enough for any direction, and near enough to square.
                let [x, y] = minus(target, stages.tile.pair(column::POSITION).get(vector));
                [x.clamp(-1e18, 1e18), y.clamp(-1e18, 1e18)]
            },
        )
    }

    #[inline(always)]
    fn attract(self, index: usize, attractor: &Attractor) {
        let velocities = self.stages.tile.pair(column::VELOCITY);
        let towards = self.towards(index);
        let strength = L::splat(attractor.strength * self.stages.rules.config.y_coord_flipped.signum() as f32);
        let fading = L::splat(if attractor.range > 0.0 { 1.0 / attractor.range.max(1e-9) } else { 0.0 });
        for vector in 0..self.stages.tile.vectors() {
            let [x, y] = towards(vector);
            // (1 - distance / range) / distance, which fades the pull and makes (x, y) a unit vector.
            let scale = (L::splat(1.0) / (x * x + y * y).max(L::splat(1e-12)).sqrt() - fading).max(L::zero());
            let gain = scale * strength * self.steps.get::<L>(vector)[0];
            velocities.set(vector, plus(velocities.get(vector), [x * gain, y * gain]));
        }
    }

    #[inline(always)]
    fn drag(self) {
        let drag = L::splat(self.extended.settings.drag);
        let velocities = self.stages.tile.pair(column::VELOCITY);
        for vector in 0..self.stages.tile.vectors() {
            // The start of the series for e^x: the same slowing at any frame rate, and never a reversal.
            let x = self.steps.get::<L>(vector)[0] * drag;
            let one = L::splat(1.0);
            let kept = one / (one + x * (one + x * (L::splat(0.5) + x * L::splat(1.0 / 6.0))));
            let mut velocity = velocities.get(vector);
            for speed in &mut velocity {
                // Left to decay for ever, it would turn denormal and slow every frame.
                *speed = speed.abs().if_less(L::splat(1e-9), L::zero(), *speed * kept);
            }
            velocities.set(vector, velocity);
        }
    }

    /// Tests the whole of the last move, so that a fast particle cannot jump over the attractor.
    #[inline(always)]
    fn absorb(self, index: usize, attractor: &Attractor, count: usize) {
        let (tile, towards) = (self.stages.tile, self.towards(index));
        let backwards = L::splat(-self.stages.rules.config.y_coord_flipped as f32);
        let reach = L::splat(attractor.absorb_radius * attractor.absorb_radius);
        let mut absorbed = 0;
        for vector in 0..tile.vectors() {
            let ([x, y], [vx, vy]) = (towards(vector), tile.pair(column::VELOCITY).get(vector));
            let time = self.steps.get::<L>(vector)[0] * backwards;
            let (back_x, back_y) = ((vx * time).clamp(-1e18, 1e18), (vy * time).clamp(-1e18, 1e18));
            let length = (back_x * back_x + back_y * back_y).max(L::splat(1e-12));
            let nearest = ((x * back_x + y * back_y) / length).clamp(0.0, 1.0);
            let (x, y) = (x - back_x * nearest, y - back_y * nearest);
            let before = tile.column(column::LIFE).get(vector);
            let after = (x * x + y * y).if_less(reach, L::zero(), before);
            tile.column(column::LIFE).set(vector, after);
            let live_lanes = (1 << (count - vector * L::WIDTH).min(L::WIDTH)) - 1;
            absorbed += (after.at_most(L::zero()) & !before.at_most(L::zero()) & live_lanes).count_ones();
        }
        if absorbed > 0 {
            self.extended.absorbed[index].fetch_add(absorbed, Ordering::Relaxed);
        }
    }
}
