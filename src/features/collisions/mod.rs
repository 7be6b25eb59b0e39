//! Particles against lines, circles and boxes.
//!
//! Few particles are near anything. So this file only picks out the moves that might touch, at the full lane width, and
//! `resolve` follows those exactly, four at a time.

mod resolve;

use tinyvec::ArrayVec;

use super::feature::Feature;
use crate::config::{self, EmitterMode, Extras, FeatureSettings, MAX_COLLIDERS, MAX_WORLD_COLLIDERS, Response};
use crate::particles::column;
use crate::sim::{Hooks, Move, Needs, Obstacle, Rules, Step, Tile};
use crate::simd::geometry::{Matrix, bounded, minus, plus, times};
use crate::simd::{Lanes, Portable, Results, Scratch, TILE};
use resolve::Resolver;

/// The numbers of the world's colliders that a tile might reach.
type Nearby = ArrayVec<[u8; MAX_WORLD_COLLIDERS]>;

#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct Collisions {
    settings: config::Collisions,
    /// In node space.
    own: ArrayVec<[Obstacle; MAX_COLLIDERS]>,
}

impl Feature for Collisions {
    fn is_active(&self) -> bool {
        self.settings.with_world || !self.own.is_empty()
    }

    fn configure(&mut self, _: &Extras, settings: &FeatureSettings) {
        *self = Self { settings: settings.collisions, own: settings.colliders.iter().map(Obstacle::of).collect() };
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        let hits_kill = self.settings.response == Response::Die && !self.own.is_empty();
        needs.one_emitter |= self.is_active();
        needs.kills |= hits_kill || self.settings.with_world || self.own.iter().any(|obstacle| obstacle.kills);
    }
}

impl Hooks for Collisions {
    #[inline(always)]
    fn collide<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        let (config, world) =
            (&tile.rules.config, if self.settings.with_world { step.surroundings.obstacles } else { &[] });
        let is_still = config.y_coord_flipped == 0 || step.seconds.whole == 0.0;
        if config.emitter_mode != EmitterMode::Gravity || is_still || (self.own.is_empty() && world.is_empty()) {
            return;
        }
        let (mut for_motions, mut for_discs, flip) =
            (Scratch::new(), Scratch::new(), L::splat(config.y_coord_flipped as f32));
        let (first_frame, is_shared) =
            (tile.node_frame(0), tile.own_axes.is_none() && !tile.columns.per_particle_origin());
        let motions = for_motions.fill(
            tile.vectors(),
            #[inline(always)]
            |vector| {
                tile.upcoming.while_looping::<L>(vector);
                let frame = if is_shared { first_frame } else { tile.node_frame(vector) };
                let velocity = frame.vector(bounded(times(tile.span.pair(column::VELOCITY).get(vector), flip)));
                let seconds = step.seconds.moving::<L>(vector);
                let end = frame.point(bounded(tile.span.pair(column::POSITION).get(vector)));
                let [x, y] = minus(end, bounded(times(velocity, seconds)));
                [x, y, velocity[0], velocity[1], seconds]
            },
        );
        let (mut nearby, mut touching) = (Nearby::new(), [0; TILE / 64]);
        if !world.is_empty() {
            find_nearby(motions, tile.count, tile.rules, world, &mut nearby);
        }
        for (in_world, obstacles) in [(false, self.own.len()), (true, nearby.len())] {
            let discs = for_discs.fill(
                if obstacles > 0 { tile.vectors() } else { 0 },
                #[inline(always)]
                |vector| {
                    let moves = move_of::<L>(motions.get(vector));
                    let ([x, y], radius) = if in_world { to_world(moves, tile.rules) } else { moves }.disc();
                    [x, y, radius]
                },
            );
            for number in 0..obstacles {
                let obstacle = if in_world { world[usize::from(nearby[number])] } else { self.own[number] };
                for vector in 0..tile.vectors() {
                    let ([x, y, radius], first) = (discs.get::<L>(vector), vector * L::WIDTH);
                    touching[first / 64 % 4] |=
                        u64::from(obstacle.gap(([x, y], radius)).at_most(L::zero())) << (first % 64);
                }
            }
        }
        if touching != [0; TILE / 64] {
            let (tile, settings, own) = (tile.with_lanes(), &self.settings, &self.own);
            Resolver { tile, step, settings, own, world, nearby: &nearby, motions }.resolve(touching);
        }
    }
}

/// From a particle's start, velocity and seconds.
#[inline(always)]
fn move_of<L: Lanes>([x, y, vx, vy, seconds]: [L; 5]) -> Move<L> {
    Move { start: [x, y], way: bounded(times([vx, vy], seconds)) }
}

#[inline(always)]
fn to_world<L: Lanes>(Move { start, way }: Move<L>, rules: &Rules) -> Move<L> {
    let (axes, [.., tx, ty]) = (Matrix::splat(rules.placement.axes()), rules.placement.world);
    Move { start: bounded(plus(axes.apply(start), L::splat2([tx, ty]))), way: bounded(axes.apply(way)) }
}

/// A level has many colliders, and an effect is near few of them.
#[inline(never)]
fn find_nearby(motions: Results<5>, count: usize, rules: &Rules, world: &[Obstacle], nearby: &mut Nearby) {
    let (mut low, mut high) = (Portable::splat2([f32::INFINITY; 2]), Portable::splat2([f32::NEG_INFINITY; 2]));
    let whole = (0..count / 4).map(|vector| motions.get(vector));
    for motion in whole.chain((count / 4 * 4..count).map(|particle| motions.one(particle).map(Portable::splat))) {
        // A bounce may send it the same way in any direction.
        let Move { start, way } = move_of::<Portable>(motion);
        let reach = (way[0].abs() + way[1].abs()) * Portable::splat(1.5);
        for axis in 0..2 {
            (low[axis], high[axis]) = (low[axis].min(start[axis] - reach), high[axis].max(start[axis] + reach));
        }
    }
    let [left, bottom] = low.map(|lanes| lanes.to_array().into_iter().fold(f32::INFINITY, f32::min));
    let [right, top] = high.map(|lanes| lanes.to_array().into_iter().fold(f32::NEG_INFINITY, f32::max));
    // Each of the box's corners, with the skin of a move across the whole of it.
    let start = [[left, left, right, right], [bottom, top, bottom, top]].map(Portable::from_array);
    let corners = to_world(Move { start, way: Portable::splat2([right - left, top - bottom]) }, rules);
    let ([x, y], skin) = (corners.start, corners.skin());
    let extent =
        [x, y, x.negate(), y.negate()].map(|side| (side + skin).to_array().into_iter().fold(f32::MIN, f32::max));
    let is_near = |obstacle: &Obstacle| obstacle.reaches(Portable::from_array(extent));
    nearby.extend(world.iter().zip(0..=u8::MAX).filter(|(obstacle, _)| is_near(obstacle)).map(|(_, number)| number));
}
