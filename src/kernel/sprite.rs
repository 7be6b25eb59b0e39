//! What a tile of particles looks like: each stage is one short loop that hands its results to the next.

use super::Rules;
use super::color::Color;
use super::features::Features;
use super::store::{Span, column};
use super::view::{Matrix, minus, plus};
use crate::EmitterMode;
use crate::lanes::math::{self, RADIANS_PER_DEGREE};
use crate::lanes::{Bits, Lanes, Scratch};

/// A vector of particles' size and colour.
#[derive(Clone, Copy)]
pub(super) struct Shade<L: Lanes> {
    pub size: L,
    /// Red, green, blue and alpha bytes.
    pub color: L::Bits,
}

/// From a quad's centre to its top-left corner and to its top-right one. The bottom corners lie opposite.
pub(super) type Diagonals<L> = [[L; 2]; 2];

/// The stages of one tile.
#[derive(Clone, Copy)]
pub(super) struct Sprites<'a, L> {
    pub tile: Span<'a, L>,
    pub rules: &'a Rules,
    pub features: Features,
    /// The origin of every particle, unless there is a trail.
    pub shared_origin: [f32; 2],
}

impl<L: Lanes> Sprites<'_, L> {
    /// Each particle's centre, in the output's space.
    #[inline(always)]
    pub fn centers(self, scratch: &mut Scratch<[L; 2]>) -> &mut [[L; 2]] {
        let Self { tile, rules, .. } = self;
        let positions = tile.pair(column::POSITION);
        // With a trail, the loop further down does the shifting.
        let shift = if self.features.trail { [L::zero(); 2] } else { self.shift(L::splat2(self.shared_origin)) };
        let centers = match rules.config.emitter_mode {
            EmitterMode::Gravity => scratch.fill(
                tile.vectors(),
                #[inline(always)]
                |vector| plus(shift, positions.get(vector)),
            ),
            EmitterMode::Radius => {
                let flip = L::splat(rules.config.y_coord_flipped as f32);
                scratch.fill(
                    tile.vectors(),
                    #[inline(always)]
                    |vector| {
                        let [angle, radius] = positions.get(vector);
                        let (sine, cosine) = math::sin_cos(angle, math::FOR_POSITIONS);
                        minus(shift, [cosine * radius, sine * radius * flip])
                    },
                )
            }
        };
        if self.features.trail {
            let origins = tile.pair(column::ORIGIN);
            for (vector, center) in centers.iter_mut().enumerate() {
                *center = plus(*center, self.shift(origins.get(vector)));
            }
        }
        if let Some([a, b, c, d, tx, ty]) = rules.view.output {
            let (matrix, translation) = (Matrix::splat([a, b, c, d]), L::splat2([tx, ty]));
            for center in centers.iter_mut() {
                *center = plus(matrix.apply(*center), translation);
            }
        }
        centers
    }

    /// How far the emitter has left behind, in node space, a particle born at `origin`.
    #[inline(always)]
    fn shift(self, origin: [L; 2]) -> [L; 2] {
        let view = &self.rules.view;
        Matrix::splat(view.movement_to_node).apply(minus(origin, L::splat2(view.origin)))
    }

    #[inline(always)]
    pub fn shades(self, scratch: &mut Scratch<Shade<L>>) -> &mut [Shade<L>] {
        let tile = self.tile;
        let premultiply = self.rules.config.opacity_modify_rgb;
        scratch.fill(
            tile.vectors(),
            #[inline(always)]
            |vector| {
                let left = tile.column(column::LIFE).get(vector) * tile.column(column::AGEING).get(vector);
                let age = L::splat(1.0) - left;
                let [size, growth] = tile.pair(column::SIZE).get(vector);
                let change = Color::from_columns(tile.pair(column::COLOR_CHANGE).get(vector));
                let color = Color::from_columns(tile.pair(column::COLOR).get(vector)).after(change, age);
                let color = if premultiply { color.premultiplied() } else { color };
                Shade { size: (size + growth * age).max(L::zero()), color: color.to_bytes() }
            },
        )
    }

    /// Makes particles that are dead, but that no step has removed yet, invisible.
    #[inline(always)]
    pub fn hide_dead(self, shades: &mut [Shade<L>]) {
        for (vector, shade) in shades.iter_mut().enumerate() {
            let life = self.tile.column(column::LIFE).get(vector);
            shade.size = L::zero().if_less(life, shade.size, L::zero());
        }
    }

    #[inline(always)]
    pub fn diagonals<'s>(self, shades: &[Shade<L>], scratch: &'s mut Scratch<Diagonals<L>>) -> &'s [Diagonals<L>] {
        let vectors = self.tile.vectors();
        let shades = &shades[..vectors];
        let [half, half_aspect] = L::splat2([0.5, 0.5 * self.rules.config.aspect_ratio]);
        let diagonals = if self.features.spin {
            let spins = self.tile.column(column::SPIN[0]);
            scratch.fill(
                vectors,
                #[inline(always)]
                |vector| {
                    let radians = spins.get(vector) * L::splat(RADIANS_PER_DEGREE);
                    let (sine, cosine) = math::sin_cos(radians, math::FOR_CORNERS);
                    let (width, height) = (shades[vector].size * half, shades[vector].size * half_aspect);
                    let (up, across, drop) = ([height * sine, height * cosine], width * cosine, width * sine);
                    [[up[0] - across, up[1] + drop], [up[0] + across, up[1] - drop]]
                },
            )
        } else {
            scratch.fill(
                vectors,
                #[inline(always)]
                |vector| {
                    let (width, height) = (shades[vector].size * half, shades[vector].size * half_aspect);
                    [[width.negate(), height], [width, height]]
                },
            )
        };
        if let Some([a, b, c, d, ..]) = self.rules.view.output {
            let matrix = Matrix::splat([a, b, c, d]);
            for [left, right] in diagonals.iter_mut() {
                (*left, *right) = (matrix.apply(*left), matrix.apply(*right));
            }
        }
        diagonals
    }

    /// For instances, which have no corners to transform: each particle's rotation in 65536ths of a turn, clockwise
    /// on screen. The output transform's scale goes into `shades`.
    #[inline(always)]
    pub fn rotations<'s>(self, shades: &mut [Shade<L>], scratch: &'s mut Scratch<L::Bits>) -> &'s [L::Bits] {
        let view = &self.rules.view;
        // Turns of the result for each degree of spin, and for none.
        let (mut per_degree, mut unspun) = (L::splat(1.0 / 360.0), L::zero());
        if let Some([a, b, c, d, ..]) = view.output {
            let up = if view.y_down { -1.0 } else { 1.0 };
            per_degree = per_degree.flip_sign(L::splat((a * d - b * c) * up));
            unspun = math::atan2(L::splat(b * up), L::splat(a)) * L::splat(-1.0 / std::f32::consts::TAU);
            let scale = L::splat(a * a + b * b).sqrt();
            for shade in shades {
                shade.size = shade.size * scale;
            }
        }
        let spins = self.tile.column(column::SPIN[0]);
        let spinning = self.features.spin;
        scratch.fill(
            self.tile.vectors(),
            #[inline(always)]
            |vector| {
                let turns = if spinning { unspun + spins.get(vector) * per_degree } else { unspun };
                math::round_to_bits((turns - math::round(turns)) * L::splat(65536.0)) & L::Bits::splat(0xffff)
            },
        )
    }
}
