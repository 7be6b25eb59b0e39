//! Points that pull particles towards them, and absorb those that come close.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use super::feature::Feature;
use crate::config::{Attractor, EmitterMode, Extras, MAX_ATTRACTORS};
use crate::particles::column;
use crate::sim::{Hooks, Needs, Rules, Seconds, Tile};
use crate::simd::Lanes;
use crate::simd::geometry::{Matrix, apply, inverse, minus, plus};

#[derive(Clone, Default)]
pub(crate) struct Attractors {
    count: usize,
    in_world: bool,
    list: [Attractor; MAX_ATTRACTORS],
    /// By each one, in the latest update.
    absorbed: [Counter; MAX_ATTRACTORS],
}

/// Jobs on several threads add to it.
#[derive(Default)]
struct Counter(AtomicU32);

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self(self.0.load(Relaxed).into())
    }
}

impl Feature for Attractors {
    fn configure(&mut self, extras: &Extras) {
        (self.count, self.in_world, self.list) =
            (extras.attractors().len(), extras.attractors_in_world, extras.attractors);
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.kills |= self.list[..self.count].iter().any(|attractor| attractor.absorb_radius > 0.0);
    }
}

impl Hooks for Attractors {
    #[inline(always)]
    fn begin_update(&self) {
        self.absorbed.iter().for_each(|counter| counter.0.store(0, Relaxed));
    }

    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, seconds: Seconds) {
        let velocities = tile.span.pair(column::VELOCITY);
        for attractor in self.acting(tile.rules) {
            let target = self.target(attractor, tile);
            let strength = L::splat(attractor.strength * tile.rules.config.forwards());
            let fading = L::splat(if attractor.range > 0.0 { 1.0 / attractor.range.max(1e-9) } else { 0.0 });
            for vector in 0..tile.vectors() {
                let [x, y] = target.way_from(tile, vector);
                // (1 - distance / range) / distance, which fades the pull and makes (x, y) a unit vector.
                let scale = (L::splat(1.0) / (x * x + y * y).max(L::splat(1e-12)).sqrt() - fading).max(L::zero());
                let gain = scale * strength * seconds.of(vector);
                velocities.set(vector, plus(velocities.get(vector), [x * gain, y * gain]));
            }
        }
    }

    #[inline(always)]
    fn collide<L: Lanes>(&self, tile: Tile<L>, seconds: Seconds) {
        for (attractor, counter) in self.acting(tile.rules).iter().zip(&self.absorbed) {
            if attractor.absorb_radius > 0.0 {
                let absorbed = absorb(tile, seconds, self.target(attractor, tile), attractor.absorb_radius);
                if absorbed > 0 {
                    counter.0.fetch_add(absorbed, Relaxed);
                }
            }
        }
    }
}

impl Attractors {
    pub fn absorbed(&self, attractor: usize) -> usize {
        self.absorbed.get(attractor).map_or(0, |counter| counter.0.load(Relaxed) as usize)
    }

    #[inline(always)]
    fn acting(&self, rules: &Rules) -> &[Attractor] {
        if rules.config.emitter_mode == EmitterMode::Gravity { &self.list[..self.count] } else { &[] }
    }

    #[inline(always)]
    fn target<L: Lanes>(&self, &Attractor { position: [x, y], .. }: &Attractor, tile: Tile<L>) -> Target<L> {
        let (axes, [.., tx, ty]) = (tile.rules.placement.axes(), tile.rules.placement.world);
        let (in_node, in_world) = if self.in_world {
            (apply(inverse(axes), [x - tx, y - ty]), [x, y])
        } else {
            let turned = apply(axes, [x, y]);
            ([x, y], [turned[0] + tx, turned[1] + ty])
        };
        let (in_node, in_world) = (L::splat2(in_node), L::splat2(in_world));
        Target { in_node, in_world, from_shared_origin: minus(in_node, tile.shift(L::splat2(tile.shared_origin))) }
    }
}

/// Where an attractor is.
#[derive(Clone, Copy)]
struct Target<L> {
    in_node: [L; 2],
    in_world: [L; 2],
    from_shared_origin: [L; 2],
}

impl<L: Lanes> Target<L> {
    /// The way from a vector of particles to it, along the axes that they move in.
    #[inline(always)]
    fn way_from(self, tile: Tile<L>, vector: usize) -> [L; 2] {
        let target = match tile.own_axes {
            Some(axes) => {
                Matrix(tile.span.get(axes, vector)).inverse().apply(minus(self.in_world, tile.origin(vector)))
            }
            None if tile.columns.per_particle_origin() => minus(self.in_node, tile.shift(tile.origin(vector))),
            None => self.from_shared_origin,
        };
        // Far enough for any direction, and near enough to square.
        let [x, y] = minus(target, tile.span.pair(column::POSITION).get(vector));
        [x.clamp(-1e18, 1e18), y.clamp(-1e18, 1e18)]
    }
}

/// Tests the whole of the last move, so that a fast particle cannot jump over the attractor. Returns how many it killed.
#[inline(always)]
fn absorb<L: Lanes>(tile: Tile<L>, seconds: Seconds, target: Target<L>, radius: f32) -> u32 {
    let (backwards, lives) = (L::splat(-tile.rules.config.y_coord_flipped as f32), tile.span.column(column::LIFE));
    let mut absorbed = 0;
    for vector in 0..tile.vectors() {
        let ([x, y], [vx, vy]) = (target.way_from(tile, vector), tile.span.pair(column::VELOCITY).get(vector));
        let time = seconds.of::<L>(vector) * backwards;
        let (back_x, back_y) = ((vx * time).clamp(-1e18, 1e18), (vy * time).clamp(-1e18, 1e18));
        let length = (back_x * back_x + back_y * back_y).max(L::splat(1e-12));
        let nearest = ((x * back_x + y * back_y) / length).clamp(0.0, 1.0);
        let (x, y) = (x - back_x * nearest, y - back_y * nearest);
        let before = lives.get(vector);
        let after = (x * x + y * y).if_less(L::splat(radius * radius), L::zero(), before);
        lives.set(vector, after);
        let live_lanes = (1 << (tile.count - vector * L::WIDTH).min(L::WIDTH)) - 1;
        absorbed += (after.at_most(L::zero()) & !before.at_most(L::zero()) & live_lanes).count_ones();
    }
    absorbed
}
