//! A run of particles short enough to stay in the nearest cache through every stage of a step.

use super::rules::Rules;
use crate::config::{Config, EmitterMode};
use crate::output::prefetch::Upcoming;
use crate::particles::Span;
use crate::particles::color::STEPS;
use crate::particles::column::{self, ColumnSet};
use crate::simd::geometry::{Matrix, minus};
use crate::simd::{Lanes, Results, math};

#[derive(Clone, Copy)]
pub(crate) struct Tile<'a, L> {
    pub span: Span<'a, L>,
    /// The last vector may have lanes beyond these.
    pub count: usize,
    pub rules: &'a Rules,
    pub columns: ColumnSet,
    /// The origin of every particle, unless each has its own.
    pub shared_origin: [f32; 2],
    /// See `Needs::own_axes`.
    pub own_axes: Option<[usize; 4]>,
    pub upcoming: Upcoming<'a>,
}

/// How long a tile's particles move for in a step.
#[derive(Clone, Copy)]
pub(crate) struct Seconds<'a> {
    /// The step's length, which every life loses.
    pub whole: f32,
    /// Less for particles that are born part-way through it.
    pub each: Option<Results<'a, 1>>,
}

impl Seconds<'_> {
    #[inline(always)]
    pub fn of<L: Lanes>(self, vector: usize) -> L {
        match self.each {
            Some(each) => each.get(vector)[0],
            None => L::splat(self.whole),
        }
    }
}

#[inline(always)]
pub(crate) fn orbit_position<L: Lanes>([angle, radius]: [L; 2], config: &Config) -> [L; 2] {
    let [sine, cosine] = math::sin_cos(angle);
    [cosine * radius.negate(), sine * (radius * L::splat(0.0 - config.y_coord_flipped as f32))]
}

impl<L: Lanes> Tile<'_, L> {
    #[inline(always)]
    pub fn vectors(self) -> usize {
        self.span.vectors()
    }

    /// From each particle's origin.
    #[inline(always)]
    pub fn position(self, vector: usize) -> [L; 2] {
        let (config, position) = (&self.rules.config, self.span.pair(column::POSITION).get(vector));
        if config.emitter_mode == EmitterMode::Gravity { position } else { orbit_position(position, config) }
    }

    #[inline(always)]
    pub fn origin(self, vector: usize) -> [L; 2] {
        match self.columns.per_particle_origin() {
            true => self.span.pair(column::ORIGIN).get(vector),
            false => L::splat2(self.shared_origin),
        }
    }

    /// How far the emitter has left behind, in node space, a particle born at `origin`.
    #[inline(always)]
    pub fn shift(self, origin: [L; 2]) -> [L; 2] {
        let view = &self.rules.view;
        Matrix::splat(view.movement_to_node).apply(minus(origin, L::splat2(view.origin)))
    }

    /// The share of the life that has passed.
    #[inline(always)]
    pub fn age(self, vector: usize) -> L {
        let [life, ageing] = self.span.get([column::LIFE, column::AGEING], vector);
        L::splat(1.0) - life * ageing * L::splat(1.0 / STEPS)
    }

    #[inline(always)]
    pub fn seconds_lived(self, vector: usize) -> L {
        let [life, ageing] = self.span.get([column::LIFE, column::AGEING], vector);
        L::splat(STEPS) / ageing - life
    }
}
