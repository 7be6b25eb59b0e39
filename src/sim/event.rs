//! The things that happen to a particle, and how a step notices them.

use std::ops::BitOr;

use super::log::{Log, Record};
use super::rules::Rules;
use super::shade::base_shade;
use super::tile::Tile;
use crate::config::Trigger;
use crate::particles::column;
use crate::simd::geometry::{apply, bounded};
use crate::simd::{Lanes, Portable};

/// What happened to a particle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum EventKind {
    /// It was born.
    Birth,
    /// It hit a solid or a container. Only its first hit in a step counts.
    Hit,
    /// Its life ran out, or a collider or an attractor ended it.
    Death,
}

/// Which events are recorded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct EventKinds {
    pub births: bool,
    pub hits: bool,
    pub deaths: bool,
}

impl EventKinds {
    /// What a sub-emitter with this trigger needs its source to record.
    pub fn for_trigger(trigger: Trigger) -> Self {
        Self { births: trigger == Trigger::Birth, hits: trigger == Trigger::Hit, deaths: trigger == Trigger::Death }
    }

    /// Whether `kind` is among them.
    pub fn has(self, kind: EventKind) -> bool {
        [self.births, self.hits, self.deaths][kind as usize]
    }
}

impl BitOr for EventKinds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self { births: self.births | other.births, hits: self.hits | other.hits, deaths: self.deaths | other.deaths }
    }
}

/// One particle, before any curve over its life.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub position: [f32; 2],
    pub velocity: [f32; 2],
    pub color: u32,
    pub age: f32,
}

impl Sample {
    /// A vector of particles, in node space.
    #[inline(never)]
    pub fn four(tile: &Tile<Portable>, vector: usize) -> [Self; 4] {
        let frame = tile.node_frame(vector);
        let [x, y] = frame.point(bounded(tile.position(vector)));
        let [vx, vy] = frame.vector(bounded(tile.velocity(vector)));
        let (colors, ages) = (base_shade(tile.span, vector).color.to_bytes().to_array(), tile.age(vector));
        [0, 1, 2, 3].map(|lane| Self {
            position: [x.lanes()[lane], y.lanes()[lane]],
            velocity: [vx.lanes()[lane], vy.lanes()[lane]],
            color: colors[lane],
            age: ages.lanes()[lane].clamp(0.0, 1.0),
        })
    }

    pub fn of(tile: &Tile<Portable>, particle: usize) -> Self {
        Self::four(tile, particle / 4)[particle % 4]
    }

    pub fn in_world(self, rules: &Rules) -> Self {
        let (axes, [.., tx, ty]) = (rules.placement.axes(), rules.placement.world);
        let [x, y] = apply(axes, self.position);
        Self { position: [x + tx, y + ty], velocity: apply(axes, self.velocity), ..self }
    }
}

/// Records the births of the last `newborn` of all the particles, and the deaths of those that a step of `dt` outlasts.
#[inline(never)]
pub(super) fn record_births_and_deaths(all: &Tile<Portable>, newborn: usize, dt: f32, log: &Log) {
    let record = |vector: usize, lanes: u32, kind| {
        for (lane, sample) in Sample::four(all, vector).into_iter().enumerate() {
            if lanes >> lane & 1 == 1 {
                log.push(4 * vector + lane, kind, Record::NO_COLLIDER, sample.in_world(all.rules));
            }
        }
    };
    let (lives, first_born) = (all.span.column(column::LIFE), all.count.saturating_sub(newborn));
    let born = |vector: usize| all.lanes_in_use(vector) & !0 << first_born.saturating_sub(4 * vector).min(4);
    if log.kinds.births {
        for vector in first_born / 4..all.vectors() {
            record(vector, born(vector), EventKind::Birth);
        }
        log.end_pass();
    }
    if log.kinds.deaths {
        for vector in 0..all.vectors() {
            let ending = lives.get(vector).at_most(Portable::splat(dt));
            if ending != 0 {
                // One with no life left has been killed and reported, unless it was born so.
                let living = !lives.get(vector).at_most(Portable::zero()) & all.lanes_in_use(vector);
                record(vector, ending & (living | born(vector)), EventKind::Death);
            }
        }
        log.end_pass();
    }
}
