//! Joins the plays of one layer into cohorts once they have emitted all, and ends them.

use super::ids::Ids;
use super::running::{Body, Running};
use super::settings::WorldSettings;
use crate::emitter::{Cohort, PlayId, Pool, Pooled, Room, System};
use crate::error::Result;
use crate::heap::{try_box, try_with_capacity};
use crate::sim::Placement;

/// With fewer, or with larger ones, moving their particles costs more than a cohort saves.
const FEWEST_MEMBERS: usize = 4;
const LARGEST_MEMBER: usize = 128;

pub(super) struct Joined {
    pub cohort: Cohort,
    /// One for each member.
    pub plays: Vec<Play>,
}

pub(super) struct Play {
    /// See `Key::play`.
    pub number: u64,
    id: PlayId,
    /// It is kept, so that what a world refuses does not depend on cohorts.
    room: Room,
    origin: [f32; 2],
}

impl Play {
    /// What is left of one when its system has gone back to the pool.
    fn retired(number: u64, id: PlayId, pooled: Pooled, pool: &mut Pool) -> Self {
        let origin = pooled.system.particles().shared_origin();
        Self { number, id, origin, room: pool.retire(pooled) }
    }

    fn end(self, pool: &mut Pool, ids: &mut Ids) {
        pool.end(self.room);
        ids.end_layers(self.id, 1);
    }
}

impl Joined {
    /// The placement must be valid.
    pub fn place(&mut self, member: usize, placement: &Placement) {
        self.cohort.place(member, self.plays[member].origin, placement);
    }

    pub fn end(&mut self, member: usize, pool: &mut Pool, ids: &mut Ids) {
        self.cohort.remove(member);
        self.plays.remove(member).end(pool, ids);
    }

    /// Ends the members that have no particles left.
    pub fn end_empty(&mut self, pool: &mut Pool, ids: &mut Ids) {
        for member in (0..self.plays.len()).rev() {
            if self.cohort.particles_of(member).is_empty() {
                self.end(member, pool, ids);
            }
        }
    }
}

/// The cohorts that are not in use.
#[allow(clippy::vec_box)]
pub(super) struct Cohorts(Vec<Box<Joined>>);

impl Cohorts {
    /// Enough for half the world's particles, since a layer seldom fills its capacity, and for a few layers in any case.
    pub fn new(settings: &WorldSettings, pool: &Pool) -> Result<Self> {
        let wanted = (settings.particles as usize / (2 * Cohort::PARTICLES)).max(16);
        let count = wanted.min(settings.layers as usize / FEWEST_MEMBERS);
        let mut idle = try_with_capacity(count)?;
        for _ in 0..count {
            idle.push(try_box(Joined { cohort: Cohort::new(pool)?, plays: try_with_capacity(Cohort::MEMBERS)? })?);
        }
        Ok(Self(idle))
    }

    pub fn would_take(system: &System) -> bool {
        system.count() <= LARGEST_MEMBER && system.can_join_cohort()
    }

    /// Puts `next` in one cohort with the layer that is drawn before it, or else gives it back.
    pub fn join(&mut self, before: &mut Running, next: Running, later: &[Running], pool: &mut Pool) -> Option<Running> {
        let is_akin = |other: &&Running| before.can_join && other.can_join && before.key.is_same_layer(other.key);
        let particles = (before.quads + next.quads) as usize;
        if !is_akin(&&next) || particles > Cohort::PARTICLES || before.members() + next.members() > Cohort::MEMBERS {
            return Some(next);
        }
        if let Body::Alone(_, pooled) = &before.body {
            let row = [before, &next].into_iter().chain(later.iter().take(FEWEST_MEMBERS).take_while(is_akin));
            let is_worth_it = row.map(Running::members).sum::<usize>() >= FEWEST_MEMBERS;
            let Some(mut joined) = self.0.pop_if(|_| is_worth_it) else { return Some(next) };
            joined.cohort.reset(Some(&pooled.system), pool);
            let alone = std::mem::replace(&mut before.body, Body::Joined(joined));
            self.add(before, before.key.play, alone, pool);
        }
        before.quads += next.quads;
        self.add(before, next.key.play, next.body, pool);
        None
    }

    fn add(&mut self, to: &mut Running, number: u64, body: Body, pool: &mut Pool) {
        let Body::Joined(joined) = &mut to.body else { unreachable!() };
        match body {
            Body::Alone(id, mut pooled) => {
                joined.cohort.admit(&mut pooled.system);
                joined.plays.push(Play::retired(number, id, pooled, pool));
            }
            Body::Joined(mut other) => {
                joined.cohort.append(&mut other.cohort);
                joined.plays.append(&mut other.plays);
                self.give_back(other, pool);
            }
        }
    }

    /// Ends every play of a layer.
    pub fn end(&mut self, running: Running, pool: &mut Pool, ids: &mut Ids) {
        match running.body {
            Body::Alone(id, pooled) => Play::retired(running.key.play, id, pooled, pool).end(pool, ids),
            Body::Joined(mut joined) => {
                joined.plays.drain(..).for_each(|play| play.end(pool, ids));
                self.give_back(joined, pool);
            }
        }
    }

    fn give_back(&mut self, mut joined: Box<Joined>, pool: &Pool) {
        joined.cohort.reset(None, pool);
        self.0.push(joined);
    }
}

#[cfg(test)]
mod tests {
    use crate::{Blend, Config, Layer, Placement, Prefab, World, WorldSettings};

    /// `tests/kernel/cohorts.rs` cannot see whether there are any.
    #[test]
    fn plays_fill_as_few_cohorts_as_hold_them_and_give_them_back() {
        for (total_particles, cohorts) in [(1, 3), (100, 30), (200, 300)] {
            let config = &Config { total_particles, emission_rate: f32::INFINITY, duration: 0.0, ..Config::default() };
            let (extras, features) = (&Default::default(), &Default::default());
            let layer = Layer { config, extras, features, spawn_points: &[], blend: Blend::NORMAL };
            let prefab = Prefab::new(&[layer], &[0]).unwrap();
            let mut world = World::new(&WorldSettings::for_plays(&prefab, 700)).unwrap();
            let idle = world.cohorts.0.len();
            for _ in 0..300 {
                world.play(&prefab, &Placement::default()).unwrap();
                world.advance(1e-4).unwrap();
            }
            assert_eq!((world.layers.running.len(), world.count()), (cohorts, 300 * total_particles as usize));
            world.advance(99.0).unwrap();
            assert_eq!((world.cohorts.0.len(), world.plays()), (idle, 0));
        }
    }
}
