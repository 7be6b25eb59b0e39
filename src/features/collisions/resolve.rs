//! Follows the moves that might touch something: to the first contact, off it, and on to a second, where they stop.

use super::{move_of, to_world};
use crate::config::{Collisions, MAX_COLLIDERS, Response};
use crate::particles::column;
use crate::sim::{Contact, EventKind, Move, Obstacle, Sample, Step, Tile};
use crate::simd::geometry::{Matrix, bounded, direction, dot, inverse, minus, pair_if_less, plus, times};
use crate::simd::{Lanes, Portable, Results, TILE};

type Four = Portable;

/// How near, as a share of the skin, each of the two legs may come to a surface. The second starts at one.
const MARGINS: [f32; 2] = [0.6, 0.4];

pub(super) struct Resolver<'a> {
    pub tile: Tile<'a, Four>,
    pub step: Step<'a>,
    pub settings: &'a Collisions,
    pub own: &'a [Obstacle],
    pub world: &'a [Obstacle],
    pub nearby: &'a [u8],
    /// In node space: each particle's start, velocity and seconds.
    pub motions: Results<'a, 5>,
}

/// The first contacts of four moves, in node space.
#[derive(Clone, Copy)]
struct First {
    contact: Contact<Four>,
    /// As a log's record has it.
    collider: Four,
    /// 1 where that is a zone that kills.
    kills: Four,
}

impl First {
    fn none() -> Self {
        Self { contact: Contact::none(), collider: Four::zero(), kills: Four::zero() }
    }

    #[inline(always)]
    fn or_sooner(self, other: Self) -> Self {
        let pick = |theirs, ours| other.contact.time.if_less(self.contact.time, theirs, ours);
        let (collider, kills) = (pick(other.collider, self.collider), pick(other.kills, self.kills));
        Self { contact: self.contact.or_sooner(other.contact), collider, kills }
    }

    #[inline(always)]
    fn among<'a>(obstacles: impl Iterator<Item = (usize, &'a Obstacle)>, moves: Move<Four>, margin: f32) -> Self {
        let (mut first, disc) = (Self::none(), moves.disc());
        for (number, obstacle) in obstacles {
            let gap = obstacle.gap(disc);
            if gap.at_most(Four::zero()) != 0 {
                // No lane's result may depend on its neighbours, which differ with the number of threads.
                let contact = obstacle.contact(moves, margin).if_less(gap, Four::splat(f32::MIN_POSITIVE));
                let [collider, kills] = Four::splat2([number as f32, f32::from(obstacle.kills)]);
                first = first.or_sooner(Self { contact, collider, kills });
            }
        }
        first
    }
}

impl Resolver<'_> {
    /// `touching` has a bit for each lane of the tile.
    #[inline(never)]
    pub fn resolve(&self, touching: [u64; TILE / 64]) {
        let (mut four, mut count) = ([0; 4], 0);
        for (word, mut bits) in touching.into_iter().enumerate() {
            while bits != 0 && 64 * word + (bits.trailing_zeros() as usize) < self.tile.count {
                four[count % 4] = 64 * word + bits.trailing_zeros() as usize;
                (bits, count) = (bits & (bits - 1), count + 1);
                if count % 4 == 0 {
                    self.follow(four, 0b1111);
                }
            }
        }
        if count % 4 > 0 {
            self.follow(four, (1 << (count % 4)) - 1);
        }
    }

    #[inline(always)]
    fn first_contact(&self, moves: Move<Four>, margin: f32) -> First {
        let first = First::among(self.own.iter().enumerate(), moves, margin);
        if self.nearby.is_empty() { first } else { first.or_sooner(self.first_in_world(moves, margin)) }
    }

    fn first_in_world(&self, moves: Move<Four>, margin: f32) -> First {
        let nearby =
            self.nearby.iter().map(|&number| (MAX_COLLIDERS + usize::from(number), &self.world[usize::from(number)]));
        let first = First::among(nearby, to_world(moves, self.tile.rules), margin);
        // A normal goes back through the transpose, and a step along it is then `scale` times as long in the world.
        let [a, b, c, d] = self.tile.rules.placement.axes();
        let Contact { time, normal, depth } = first.contact;
        let (normal, scale) = direction(Matrix::splat([a, c, b, d]).apply(normal), 1e-30, [Four::zero(); 2]);
        let depth = (depth / scale.max(Four::splat(1e-15))).min(Four::splat(1e9));
        First { contact: Contact { time, normal, depth }, ..first }
    }

    /// `going` has a bit for each of the `particles` that counts.
    #[inline(never)]
    fn follow(&self, particles: [usize; 4], mut going: u32) {
        let rows = particles.map(|particle| self.motions.one(particle));
        let motion @ [x, y, vx, vy, seconds] = [0, 1, 2, 3, 4].map(|word| Four::from_array(rows.map(|row| row[word])));
        // A speed curve below zero runs a particle against its velocity.
        let (sense, zero, one) = (Four::splat(1.0).flip_sign(seconds), Four::zero(), Four::splat(1.0));
        let (mut position, mut velocity, mut seconds) = ([x, y], times([vx, vy], sense), seconds.abs());
        let (mut touched, mut reported, always_dies) = (0, 0, self.settings.response == Response::Die);
        for margin in MARGINS {
            let moves = move_of([position[0], position[1], velocity[0], velocity[1], seconds]);
            let First { contact: Contact { time, normal, depth }, collider, kills } = self.first_contact(moves, margin);
            // A lane that has stopped has no seconds left, and must touch nothing more.
            let time = zero.if_less(seconds, time, one + one);
            let hit = time.at_most(one) & going;
            position =
                plus(plus(position, times(moves.way, time.min(one))), times(normal, one.if_less(time, zero, depth)));
            if hit == 0 {
                break;
            }
            let (is_hard, change) = self.response(velocity, normal);
            let is_fatal = if always_dies { one } else { kills };
            let dies = hit & one.at_most(is_fatal);
            let strikes = hit & (is_hard | dies) & kills.at_most(zero) & !reported;
            if dies != 0 || (strikes != 0 && self.step.surroundings.log.kinds.hits) {
                self.report(particles, [strikes, dies], collider, position, times(velocity, sense));
            }
            velocity = pair_if_less(one, time, velocity, plus(velocity, change));
            seconds = seconds * (one - time.min(one)) * (one - is_fatal);
            (touched, reported, going) = (touched | hit, reported | strikes, hit & !dies);
            if going == 0 {
                break;
            }
        }
        let Move { start, way } = move_of(motion);
        self.write_back(particles, touched, minus(position, plus(start, way)), times(velocity, sense));
    }

    /// Which lanes hit hard enough to bounce, and the change of velocity.
    #[inline(always)]
    fn response(&self, velocity: [Four; 2], normal: [Four; 2]) -> (u32, [Four; 2]) {
        let approach = dot(velocity, normal).negate().max(Four::zero());
        let (config, &Collisions { bounce, friction, rest_speed, .. }) = (&self.tile.rules.config, self.settings);
        let two_steps = 2.0 * self.step.seconds.whole * config.y_coord_flipped as f32;
        let resting =
            Four::splat(rest_speed) + (dot(Four::splat2(config.gravity), normal) * Four::splat(two_steps)).abs();
        let impulse = resting.if_less(approach, approach * Four::splat(1.0 + bounce), approach);
        let along = minus(velocity, times(normal, dot(velocity, normal)));
        let (heading, speed) = direction(along, 1e-20, [Four::zero(); 2]);
        let braking = (impulse * Four::splat(friction)).min(speed);
        (!approach.at_most(resting), minus(times(normal, impulse), times(heading, braking)))
    }

    /// Records the lanes' hits and deaths, and ends those lives.
    #[inline(never)]
    fn report(
        &self,
        particles: [usize; 4],
        lanes: [u32; 2],
        colliders: Four,
        position: [Four; 2],
        velocity: [Four; 2],
    ) {
        let log = self.step.surroundings.log;
        for (lane, particle) in particles.into_iter().enumerate() {
            for (kind, lanes) in [EventKind::Hit, EventKind::Death].into_iter().zip(lanes) {
                if lanes >> lane & 1 == 1 && log.kinds.has(kind) {
                    let [position, velocity] = [position, velocity].map(|pair| pair.map(|axis| axis.lanes()[lane]));
                    let sample = Sample { position, velocity, ..Sample::of(&self.tile, particle) };
                    let collider = colliders.lanes()[lane] as u16;
                    log.push(self.step.first + particle, kind, collider, sample.in_world(self.tile.rules));
                }
            }
            if lanes[1] >> lane & 1 == 1 {
                self.tile.span.floats(column::LIFE)[particle].set(0.0);
            }
        }
    }

    /// Moves the `touched` lanes by `shift`, and gives them `velocity`. Both are in node space.
    #[inline(always)]
    fn write_back(&self, particles: [usize; 4], touched: u32, mut shift: [Four; 2], mut velocity: [Four; 2]) {
        let Tile { span, rules, own_axes, .. } = self.tile;
        if let Some(columns) = own_axes {
            let own = Matrix(
                columns.map(|column| Four::from_array(particles.map(|particle| span.floats(column)[particle].get()))),
            );
            let to_own = own.inverse().after(Matrix::splat(inverse(rules.view.movement_to_node))).within(1e15);
            (shift, velocity) = (bounded(to_own.apply(shift)), bounded(to_own.apply(velocity)));
        }
        let velocity = times(velocity, Four::splat(1.0 / rules.config.y_coord_flipped as f32));
        for axis in 0..2 {
            let (positions, velocities) = (span.floats(column::POSITION[axis]), span.floats(column::VELOCITY[axis]));
            for (lane, particle) in particles.into_iter().enumerate().filter(|(lane, _)| touched >> lane & 1 == 1) {
                positions[particle].set(positions[particle].get() + shift[axis].lanes()[lane]);
                velocities[particle].set(velocity[axis].lanes()[lane]);
            }
        }
    }
}
