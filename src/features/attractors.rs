//! Points that pull particles towards them, and absorb those that come close.

use super::feature::Feature;
use crate::config::{Attractor, EmitterMode, Extras, FeatureSettings, MAX_ATTRACTORS};
use crate::particles::column;
use crate::sim::{EventKind, Hooks, Needs, Record, Rules, Sample, Step, Tile};
use crate::simd::geometry::{Matrix, apply, inverse, minus, plus};
use crate::simd::{Lanes, Portable};

#[derive(Clone, Default)]
pub(crate) struct Attractors {
    count: usize,
    in_world: bool,
    list: [Attractor; MAX_ATTRACTORS],
}

impl Feature for Attractors {
    fn is_active(&self) -> bool {
        self.count > 0
    }

    fn configure(&mut self, extras: &Extras, _: &FeatureSettings) {
        (self.count, self.in_world, self.list) =
            (extras.attractors().len(), extras.attractors_in_world, extras.attractors);
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.one_emitter |= self.is_active();
        needs.kills |= self.list[..self.count].iter().any(|attractor| attractor.absorb_radius > 0.0);
    }
}

impl Hooks for Attractors {
    #[inline(always)]
    fn force<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        let velocities = tile.span.pair(column::VELOCITY);
        for attractor in self.acting(tile.rules) {
            let target = self.target(attractor, tile);
            let strength = L::splat(attractor.strength * tile.rules.config.forwards());
            let fading = L::splat(if attractor.range > 0.0 { 1.0 / attractor.range.max(1e-9) } else { 0.0 });
            for vector in 0..tile.vectors() {
                let [x, y] = target.way_from(tile, vector);
                // (1 - distance / range) / distance, which fades the pull and makes (x, y) a unit vector.
                let scale = (L::splat(1.0) / (x * x + y * y).max(L::splat(1e-12)).sqrt() - fading).max(L::zero());
                let gain = scale * strength * step.seconds.of(vector);
                velocities.set(vector, plus(velocities.get(vector), [x * gain, y * gain]));
            }
        }
    }

    #[inline(always)]
    fn collide<L: Lanes>(&self, tile: Tile<L>, step: Step) {
        for (number, attractor) in self.acting(tile.rules).iter().enumerate() {
            if attractor.absorb_radius > 0.0 {
                let absorbed = absorb(tile, step, self.target(attractor, tile), attractor.absorb_radius);
                if absorbed > 0 {
                    step.surroundings.log.count_absorbed(number, absorbed);
                }
            }
        }
    }
}

impl Attractors {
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
        let (in_node, in_world) = (minus(L::splat2(in_node), L::splat2(tile.rules.view.offset)), L::splat2(in_world));
        Target { in_node, in_world, from_shared_origin: minus(in_node, L::splat2(tile.shared_shift())) }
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
            None if tile.columns.per_particle_origin() => minus(self.in_node, tile.shift(vector)),
            None => self.from_shared_origin,
        };
        // Far enough for any direction, and near enough to square.
        let [x, y] = minus(target, tile.span.pair(column::POSITION).get(vector));
        [x.clamp(-1e18, 1e18), y.clamp(-1e18, 1e18)]
    }
}

/// Tests the whole of the last move, so that a fast particle cannot jump over the attractor. Returns how many it killed.
#[inline(always)]
fn absorb<L: Lanes>(tile: Tile<L>, step: Step, target: Target<L>, radius: f32) -> u32 {
    let (backwards, lives) = (L::splat(-tile.rules.config.y_coord_flipped as f32), tile.span.column(column::LIFE));
    let mut absorbed = 0;
    for vector in 0..tile.vectors() {
        let ([x, y], [vx, vy]) = (target.way_from(tile, vector), tile.span.pair(column::VELOCITY).get(vector));
        let time = step.seconds.moving::<L>(vector) * backwards;
        let (back_x, back_y) = ((vx * time).clamp(-1e18, 1e18), (vy * time).clamp(-1e18, 1e18));
        let length = (back_x * back_x + back_y * back_y).max(L::splat(1e-12));
        let nearest = ((x * back_x + y * back_y) / length).clamp(0.0, 1.0);
        let (x, y) = (x - back_x * nearest, y - back_y * nearest);
        let before = lives.get(vector);
        let after = (x * x + y * y).if_less(L::splat(radius * radius), L::zero(), before);
        let killed = after.at_most(L::zero()) & !before.at_most(L::zero()) & tile.lanes_in_use(vector);
        if killed != 0 && step.surroundings.log.kinds.deaths {
            record_deaths(&tile.with_lanes(), &step, vector * L::WIDTH, killed);
        }
        lives.set(vector, after);
        absorbed += killed.count_ones();
    }
    absorbed
}

/// `lanes` has a bit for each particle from the tile's number `first` on.
#[inline(never)]
fn record_deaths(tile: &Tile<Portable>, step: &Step, first: usize, lanes: u32) {
    for particle in (0..u32::BITS).filter(|lane| lanes >> lane & 1 == 1).map(|lane| first + lane as usize) {
        let sample = Sample::of(tile, particle).in_world(tile.rules);
        step.surroundings.log.push(step.first + particle, EventKind::Death, Record::NO_COLLIDER, sample);
    }
}
