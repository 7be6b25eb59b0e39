//! One step of life, motion and spin. The arithmetic is the engine's, operation for operation, because orbits
//! magnify any difference in rounding.

use super::Behavior;
use super::features::Features;
use super::stage::Stages;
use super::store::{Span, column};
use crate::EmitterMode;
use crate::lanes::Lanes;

/// Lives lose `dt`. `seconds` gives how long a vector of particles moves for, which is less if they are born late.
#[inline(always)]
pub(super) fn step<L: Lanes>(stages: Stages<L>, dt: f32, seconds: impl Fn(usize) -> L) {
    let Stages { tile, rules, features, .. } = stages;
    let config = &rules.config;
    let (gravity, flip, dt) = (L::splat2(config.gravity), L::splat(config.y_coord_flipped as f32), L::splat(dt));
    let (velocities, positions) = (tile.pair(column::VELOCITY), tile.pair(column::POSITION));
    match config.emitter_mode {
        EmitterMode::Radius => {
            for vector in 0..tile.vectors() {
                turn(tile, features, vector, seconds(vector));
                travel(stages, vector, velocities.get(vector), seconds(vector), dt);
            }
        }
        EmitterMode::Gravity if features.accel => {
            // The engine finds no direction at a distance of exactly 1, as at 0.
            let hole = L::splat(if rules.behavior == Behavior::EngineExact { 1.0 } else { 0.0 });
            // Each vector's root and division start one turn early, so that the rest need not wait for them.
            let mut next_scale = unit_scale(positions.get(0), hole);
            for vector in 0..tile.vectors() {
                let following = positions.get((vector + 1).min(tile.vectors() - 1));
                let scale = std::mem::replace(&mut next_scale, unit_scale(following, hole));
                let [x, y] = positions.get(vector);
                let [x, y] = [x * scale, y * scale];
                let [radial, tangential] = tile.pair(column::ACCEL).get(vector);
                let accel = [x * radial - y * tangential + gravity[0], y * radial + x * tangential + gravity[1]];
                turn(tile, features, vector, seconds(vector));
                travel(stages, vector, accelerate(tile, vector, accel, seconds(vector)), seconds(vector) * flip, dt);
            }
        }
        // Most effects fall straight down, if at all. Leaving the sideways speed alone saves writing its column back.
        EmitterMode::Gravity if config.gravity[0] == 0.0 => {
            for vector in 0..tile.vectors() {
                turn(tile, features, vector, seconds(vector));
                let [sideways, upwards] = velocities.get(vector);
                let upwards = upwards + gravity[1] * seconds(vector);
                velocities.1.set(vector, upwards);
                travel(stages, vector, [sideways, upwards], seconds(vector) * flip, dt);
            }
        }
        EmitterMode::Gravity => {
            for vector in 0..tile.vectors() {
                turn(tile, features, vector, seconds(vector));
                travel(stages, vector, accelerate(tile, vector, gravity, seconds(vector)), seconds(vector) * flip, dt);
            }
        }
    }
}

/// What makes (x, y) a unit vector, or zero where its squared length is 0 or `hole`.
#[inline(always)]
fn unit_scale<L: Lanes>([x, y]: [L; 2], hole: L) -> L {
    let square = (x * x + y * y).max(L::splat(f32::MIN_POSITIVE));
    square.if_equal(hole, L::zero(), L::splat(1.0) / square.sqrt())
}

#[inline(always)]
fn turn<L: Lanes>(tile: Span<L>, features: Features, vector: usize, step: L) {
    if features.spin {
        let [spin, rate] = tile.pair(column::SPIN).get(vector);
        tile.column(column::SPIN[0]).set(vector, spin + rate * step);
    }
}

#[inline(always)]
fn accelerate<L: Lanes>(tile: Span<L>, vector: usize, accel: [L; 2], step: L) -> [L; 2] {
    let velocities = tile.pair(column::VELOCITY);
    let velocity = gain(velocities.get(vector), accel, step);
    velocities.set(vector, velocity);
    velocity
}

#[inline(always)]
fn travel<L: Lanes>(Stages { tile, looks, .. }: Stages<L>, vector: usize, velocity: [L; 2], signed_step: L, dt: L) {
    looks.prefetch_looks::<L>(vector);
    let (positions, lives) = (tile.pair(column::POSITION), tile.column(column::LIFE));
    positions.set(vector, gain(positions.get(vector), velocity, signed_step));
    lives.set(vector, lives.get(vector) - dt);
}

#[inline(always)]
fn gain<L: Lanes>(value: [L; 2], rate: [L; 2], step: L) -> [L; 2] {
    [value[0] + rate[0] * step, value[1] + rate[1] * step]
}
