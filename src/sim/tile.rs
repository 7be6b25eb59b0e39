//! A run of particles short enough to stay in the nearest cache through every stage of a step.

use std::ops::Range;

use super::hooks::Needs;
use super::rules::Rules;
use crate::config::{Config, EmitterMode, MAX_MAGNITUDE};
use crate::output::prefetch::Upcoming;
use crate::particles::color::STEPS;
use crate::particles::column::{self, ColumnSet};
use crate::particles::{Particles, Span};
use crate::simd::geometry::{Matrix, bounded, plus};
use crate::simd::{Lanes, Portable, Results, math};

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
    /// Those seconds times the pace, where that is not 1.
    pub paced: Option<Results<'a, 1>>,
}

impl Seconds<'_> {
    #[inline(always)]
    pub fn of<L: Lanes>(self, vector: usize) -> L {
        match self.each {
            Some(each) => each.get(vector)[0],
            None => L::splat(self.whole),
        }
    }

    /// What a velocity is multiplied by to give the move.
    #[inline(always)]
    pub fn moving<L: Lanes>(self, vector: usize) -> L {
        match self.paced {
            Some(paced) => paced.get(vector)[0],
            None => self.of(vector),
        }
    }
}

/// From the space that a vector of particles moves in to the effect's node space. Its arguments and results are `bounded`.
#[derive(Clone, Copy)]
pub(crate) struct NodeFrame<L> {
    origin: [L; 2],
    /// None where they are the node's.
    pub axes: Option<Matrix<L>>,
}

impl<L: Lanes> NodeFrame<L> {
    #[inline(always)]
    pub fn vector(self, vector: [L; 2]) -> [L; 2] {
        match self.axes {
            Some(axes) => bounded(axes.apply(vector)),
            None => vector,
        }
    }

    #[inline(always)]
    pub fn point(self, point: [L; 2]) -> [L; 2] {
        bounded(plus(self.vector(point), self.origin))
    }
}

#[inline(always)]
pub(crate) fn orbit_position<L: Lanes>([angle, radius]: [L; 2], config: &Config) -> [L; 2] {
    let [sine, cosine] = math::sin_cos(angle);
    [cosine * radius.negate(), sine * (radius * L::splat(0.0 - config.y_coord_flipped as f32))]
}

impl<'a> Tile<'a, Portable> {
    /// Every live particle. It may be too long for a scratch.
    pub fn all(particles: &'a mut Particles, rules: &'a Rules, needs: &Needs) -> Self {
        let (count, columns, origin) = (particles.count(), particles.columns(), particles.shared_origin());
        Self::new(particles.span(), count, rules, columns, origin, needs)
    }
}

impl<'a, L: Lanes> Tile<'a, L> {
    /// One that fetches nothing ahead.
    #[inline(always)]
    pub fn new(
        span: Span<'a, L>,
        count: usize,
        rules: &'a Rules,
        columns: ColumnSet,
        shared_origin: [f32; 2],
        needs: &Needs,
    ) -> Self {
        let upcoming = Upcoming { particles: Default::default(), system: None, vertices: None };
        Self { span, count, rules, columns, shared_origin, own_axes: needs.own_axes, upcoming }
    }

    /// Some of its particles, starting on a vector.
    pub fn part(self, particles: Range<usize>) -> Self {
        Self { count: particles.len(), span: self.span.part(particles), ..self }
    }

    /// As vectors that are no wider.
    #[inline(always)]
    pub fn with_lanes<N: Lanes>(self) -> Tile<'a, N> {
        let Self { span, count, rules, columns, shared_origin, own_axes, upcoming } = self;
        Tile { span: span.with_lanes(count), count, rules, columns, shared_origin, own_axes, upcoming }
    }

    /// A bit for each lane that holds a particle.
    #[inline(always)]
    pub fn lanes_in_use(self, vector: usize) -> u32 {
        (1 << self.count.saturating_sub(vector * L::WIDTH).min(L::WIDTH)) - 1
    }

    #[inline(always)]
    pub fn vectors(self) -> usize {
        self.span.vectors()
    }

    /// From each particle's origin.
    #[inline(always)]
    pub fn position(self, vector: usize) -> [L; 2] {
        self.position_from(self.span.pair(column::POSITION).get(vector))
    }

    /// The same for what the position's columns once held.
    #[inline(always)]
    pub fn position_from(self, columns: [L; 2]) -> [L; 2] {
        let config = &self.rules.config;
        if config.emitter_mode == EmitterMode::Gravity { columns } else { orbit_position(columns, config) }
    }

    #[inline(always)]
    pub fn copy_positions(self, to: [usize; 2]) {
        for vector in 0..self.vectors() {
            self.span.pair(to).set(vector, self.span.pair(column::POSITION).get(vector));
        }
    }

    /// How fast `position` changes, at a pace of 1.
    #[inline(always)]
    pub fn velocity(self, vector: usize) -> [L; 2] {
        let flip = L::splat(self.rules.config.y_coord_flipped as f32);
        match (self.rules.config.emitter_mode, self.span.pair(column::VELOCITY).get(vector)) {
            (EmitterMode::Gravity, [x, y]) => [x * flip, y * flip],
            (EmitterMode::Radius, [turning, widening]) => {
                let [angle, radius] = self.span.pair(column::POSITION).get(vector);
                let [sine, cosine] = math::sin_cos(angle);
                let sideways = (turning * radius).clamp(-1e30, 1e30);
                [sine * sideways - cosine * widening, (cosine * sideways + sine * widening) * flip.negate()]
            }
        }
    }

    #[inline(always)]
    pub fn node_frame(self, vector: usize) -> NodeFrame<L> {
        let view = &self.rules.view;
        let axes = match self.own_axes {
            Some(own) => {
                let axes = Matrix::splat(view.movement_to_node).after(Matrix(self.span.get(own, vector)));
                Some(axes.within(MAX_MAGNITUDE as f32))
            }
            None => None,
        };
        NodeFrame { origin: plus(self.shift(vector), L::splat2(view.offset)), axes }
    }

    #[inline(always)]
    pub fn origin(self, vector: usize) -> [L; 2] {
        match self.columns.per_particle_origin() {
            true => self.span.pair(column::ORIGIN).get(vector),
            false => L::splat2(self.shared_origin),
        }
    }

    /// How far the emitter has left each particle behind, in node space.
    #[inline(always)]
    pub fn shift(self, vector: usize) -> [L; 2] {
        self.rules.view.shifts(self.origin(vector))
    }

    /// The same for all of them, or nothing if each has an origin of its own.
    #[inline(always)]
    pub fn shared_shift(self) -> [f32; 2] {
        if self.columns.per_particle_origin() { [0.0; 2] } else { self.rules.view.shift(self.shared_origin) }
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
