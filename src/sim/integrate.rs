//! One step of life, motion and spin. The arithmetic is the engine's, operation for operation, because orbits
//! magnify any difference in rounding.

use super::rules::Behavior;
use super::tile::{Seconds, Tile};
use crate::config::EmitterMode;
use crate::particles::Span;
use crate::particles::column::{self, ColumnSet};
use crate::simd::Lanes;

#[inline(always)]
pub(super) fn integrate<L: Lanes>(tile @ Tile { span, rules, columns, .. }: Tile<L>, seconds: Seconds) {
    let config = &rules.config;
    let (gravity, flip, dt) =
        (L::splat2(config.gravity), L::splat(config.y_coord_flipped as f32), L::splat(seconds.whole));
    let (velocities, positions) = (span.pair(column::VELOCITY), span.pair(column::POSITION));
    match config.emitter_mode {
        EmitterMode::Radius => {
            for vector in 0..span.vectors() {
                turn(span, columns, vector, seconds.of::<L>(vector));
                travel(tile, vector, velocities.get(vector), seconds.moving::<L>(vector), dt);
            }
        }
        EmitterMode::Gravity if columns.accel() => {
            // The engine finds no direction at a distance of exactly 1, as at 0.
            let hole = L::splat(if rules.behavior == Behavior::EngineExact { 1.0 } else { 0.0 });
            // Each vector's root and division start one turn early, so that the rest need not wait for them.
            let mut next_scale = unit_scale(positions.get(0), hole);
            for vector in 0..span.vectors() {
                let [x, y] = positions.get(vector);
                let scale = if L::IS_SCALAR {
                    unit_scale([x, y], hole)
                } else {
                    let following = positions.get((vector + 1).min(span.vectors() - 1));
                    std::mem::replace(&mut next_scale, unit_scale(following, hole))
                };
                let [x, y] = [x * scale, y * scale];
                let [radial, tangential] = span.pair(column::ACCEL).get(vector);
                let accel = [x * radial - y * tangential + gravity[0], y * radial + x * tangential + gravity[1]];
                turn(span, columns, vector, seconds.of::<L>(vector));
                travel(
                    tile,
                    vector,
                    accelerate(span, vector, accel, seconds.of::<L>(vector)),
                    seconds.moving::<L>(vector) * flip,
                    dt,
                );
            }
        }
        // Most effects fall straight down, if at all. Leaving the sideways speed alone saves writing its column back.
        EmitterMode::Gravity if config.gravity[0] == 0.0 => {
            for vector in 0..span.vectors() {
                turn(span, columns, vector, seconds.of::<L>(vector));
                let [sideways, upwards] = velocities.get(vector);
                let upwards = upwards + gravity[1] * seconds.of::<L>(vector);
                velocities.1.set(vector, upwards);
                travel(tile, vector, [sideways, upwards], seconds.moving::<L>(vector) * flip, dt);
            }
        }
        EmitterMode::Gravity => {
            for vector in 0..span.vectors() {
                turn(span, columns, vector, seconds.of::<L>(vector));
                travel(
                    tile,
                    vector,
                    accelerate(span, vector, gravity, seconds.of::<L>(vector)),
                    seconds.moving::<L>(vector) * flip,
                    dt,
                );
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
fn turn<L: Lanes>(span: Span<L>, columns: ColumnSet, vector: usize, step: L) {
    if columns.spin() {
        let [spin, rate] = span.pair(column::SPIN).get(vector);
        span.column(column::SPIN[0]).set(vector, spin + rate * step);
    }
}

#[inline(always)]
fn accelerate<L: Lanes>(span: Span<L>, vector: usize, accel: [L; 2], step: L) -> [L; 2] {
    let velocities = span.pair(column::VELOCITY);
    let velocity = gain(velocities.get(vector), accel, step);
    velocities.set(vector, velocity);
    velocity
}

#[inline(always)]
fn travel<L: Lanes>(Tile { span, upcoming, .. }: Tile<L>, vector: usize, velocity: [L; 2], signed_step: L, dt: L) {
    upcoming.while_looping::<L>(vector);
    let (positions, lives) = (span.pair(column::POSITION), span.column(column::LIFE));
    positions.set(vector, gain(positions.get(vector), velocity, signed_step));
    lives.set(vector, lives.get(vector) - dt);
}

#[inline(always)]
fn gain<L: Lanes>(value: [L; 2], rate: [L; 2], step: L) -> [L; 2] {
    [value[0] + rate[0] * step, value[1] + rate[1] * step]
}
