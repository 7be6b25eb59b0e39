//! The stages between moving a tile and writing it. Each is one short loop that runs only if the effect needs it.
//!
//! They hold the work with long chains of dependent instructions, which would stall the writer's loop. The light work
//! is left to `Sprites`, where it hides behind the writer's stores.

use super::Rules;
use super::features::Features;
use super::outlook::Upcoming;
use super::sprite::{Look, Sprites, base_shade};
use super::store::{Span, column};
use super::view::{Matrix, minus, plus};
use crate::lanes::math;
use crate::lanes::{Lanes, Results, Scratch};
use crate::{Config, EmitterMode};

pub(super) struct StageSpace {
    centers: Scratch<2>,
    turns: Scratch<2>,
    shades: Scratch<2>,
}

impl StageSpace {
    #[inline(always)]
    pub fn new() -> Self {
        Self { centers: Scratch::new(), turns: Scratch::new(), shades: Scratch::new() }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Stages<'a, L> {
    pub tile: Span<'a, L>,
    /// The tile again, or nothing if its looks are not worth prefetching.
    pub looks: Upcoming,
    pub rules: &'a Rules,
    pub features: Features,
    /// The origin of every particle, unless there is a trail.
    pub shared_origin: [f32; 2],
    /// No step has come since particles were added or killed.
    pub may_hold_dead: bool,
}

#[inline(always)]
pub(crate) fn orbit_position<L: Lanes>([angle, radius]: [L; 2], config: &Config) -> [L; 2] {
    let [sine, cosine] = math::sin_cos(angle);
    [cosine * radius.negate(), sine * (radius * L::splat(0.0 - config.y_coord_flipped as f32))]
}

impl<'a, L: Lanes> Stages<'a, L> {
    #[inline(always)]
    pub fn run(self, space: &'a mut StageSpace, for_corners: bool) -> Sprites<'a, L> {
        let Self { tile, rules, features, .. } = self;
        let in_place = rules.config.emitter_mode == EmitterMode::Gravity && !features.trail;
        let centers = if in_place { None } else { Some(self.centers(&mut space.centers)) };
        let mut shift = if features.trail { [L::zero(); 2] } else { self.shift(L::splat2(self.shared_origin)) };
        if let Some(matrix) = rules.view.node_to_output {
            shift = Matrix::splat(matrix).apply(shift);
        }
        let [x, y] = plus(shift, L::splat2(rules.view.translation));
        Sprites {
            tile,
            rules,
            look: Look::of(rules),
            features,
            translation: [x.lanes()[0], y.lanes()[0]],
            centers,
            turns: if features.spin && for_corners { Some(self.turns(&mut space.turns)) } else { None },
            shades: if self.may_hold_dead { Some(self.shades_hiding_dead(&mut space.shades)) } else { None },
        }
    }

    /// From each particle's origin.
    #[inline(always)]
    pub fn position(self, vector: usize) -> [L; 2] {
        let (config, position) = (&self.rules.config, self.tile.pair(column::POSITION).get(vector));
        if config.emitter_mode == EmitterMode::Gravity { position } else { orbit_position(position, config) }
    }

    #[inline(always)]
    pub fn origin(self, vector: usize) -> [L; 2] {
        if self.features.trail { self.tile.pair(column::ORIGIN).get(vector) } else { L::splat2(self.shared_origin) }
    }

    /// Centres on orbits, or along a trail.
    #[inline(always)]
    fn centers(self, scratch: &mut Scratch<2>) -> Results<'_, 2> {
        scratch.fill(
            self.tile.vectors(),
            #[inline(always)]
            |vector| match self.features.trail {
                true => plus(self.position(vector), self.shift(self.origin(vector))),
                false => self.position(vector),
            },
        )
    }

    /// How far the emitter has left behind, in node space, a particle born at `origin`.
    #[inline(always)]
    pub fn shift(self, origin: [L; 2]) -> [L; 2] {
        let view = &self.rules.view;
        Matrix::splat(view.movement_to_node).apply(minus(origin, L::splat2(view.origin)))
    }

    /// The sine and cosine of each particle's spin.
    #[inline(always)]
    fn turns(self, scratch: &mut Scratch<2>) -> Results<'_, 2> {
        let spins = self.tile.column(column::SPIN[0]);
        scratch.fill(
            self.tile.vectors(),
            #[inline(always)]
            |vector| math::rough_sin_cos(spins.get(vector)),
        )
    }

    #[inline(always)]
    fn shades_hiding_dead(self, scratch: &mut Scratch<2>) -> Results<'_, 2> {
        scratch.fill(
            self.tile.vectors(),
            #[inline(always)]
            |vector| {
                base_shade(self.tile, vector, self.rules.config.opacity_modify_rgb)
                    .hiding_dead(self.tile, vector)
                    .to_words()
            },
        )
    }
}
