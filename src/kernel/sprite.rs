//! What a tile of particles looks like, worked out a vector at a time inside a writer's loop.

use super::Rules;
use super::color::Color;
use super::features::Features;
use super::store::{Span, column};
use super::view::{Matrix, View, minus, plus};
use crate::lanes::{Bits, Lanes, Results, Scratch, math};

/// A vector of particles' size and colour.
#[derive(Clone, Copy)]
pub(super) struct Shade<L: Lanes> {
    pub half_size: L,
    /// Red, green, blue and alpha bytes.
    pub color: L::Bits,
}

/// A tile, with the results of whichever stages have run on it.
#[derive(Clone, Copy)]
pub(super) struct Sprites<'a, L> {
    pub tile: Span<'a, L>,
    pub rules: &'a Rules,
    pub look: Look,
    pub features: Features,
    /// Added to every centre, last.
    pub translation: [f32; 2],
    /// In node space, where they are not simply the positions.
    pub centers: Option<Results<'a, 2>>,
    /// The sine and cosine of the spin.
    pub turns: Option<Results<'a, 2>>,
    /// Size and colour bytes, where they are not simply `base_shade`.
    pub shades: Option<Results<'a, 2>>,
}

/// What the writers' loops read of the rules, copied so that it can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct Look {
    aspect_ratio: f32,
    premultiply: bool,
    transformed: bool,
}

impl Look {
    #[inline(always)]
    pub fn of(Rules { config, view, .. }: &Rules) -> Self {
        Self {
            aspect_ratio: config.aspect_ratio,
            premultiply: config.opacity_modify_rgb,
            transformed: view.node_to_output.is_some(),
        }
    }
}

/// The output transform as it acts on instances, which have no corners to apply it to.
#[derive(Clone, Copy)]
pub(super) struct Pose<L> {
    /// From half a size to a whole one.
    pub scale: L,
    /// Turns on screen for each degree of spin, and for none.
    per_degree: L,
    unspun: L,
}

impl<L: Lanes> Pose<L> {
    #[inline(always)]
    pub fn of(Matrix([a, b, c, d]): Matrix<L>, y_down: bool) -> Self {
        let up = L::splat(if y_down { -1.0 } else { 1.0 });
        Self {
            scale: (a * a + b * b).sqrt() * L::splat(2.0),
            per_degree: L::splat(1.0 / 360.0).flip_sign((a * d - b * c) * up),
            unspun: math::atan2(b * up, a) * L::splat(-1.0 / std::f32::consts::TAU),
        }
    }

    /// In 65536ths of a turn, clockwise on screen.
    #[inline(always)]
    pub fn rotation(self, spin: L) -> L::Bits {
        let turns = self.unspun + spin * self.per_degree;
        math::round_to_bits((turns - math::round(turns)) * L::splat(65536.0)) & L::Bits::splat(0xffff)
    }
}

impl<L: Lanes> Shade<L> {
    #[inline(always)]
    pub fn new(half_size: L, color: Color<L>, premultiply: bool) -> Self {
        Self { half_size, color: if premultiply { color.premultiplied() } else { color }.to_bytes() }
    }

    /// Takes the size from particles that are dead, but that no step has removed yet.
    #[inline(always)]
    pub fn hiding_dead(self, tile: Span<L>, vector: usize) -> Self {
        let life = tile.column(column::LIFE).get(vector);
        Self { half_size: L::zero().if_less(life, self.half_size, L::zero()), ..self }
    }

    #[inline(always)]
    pub fn to_words(self) -> [L; 2] {
        [self.half_size, L::from_bits(self.color)]
    }
}

#[inline(always)]
pub(super) fn base_color<L: Lanes>(tile: Span<L>, vector: usize) -> Color<L> {
    let [life, ageing] = tile.get([column::LIFE, column::AGEING], vector);
    let change = Color::from_columns(tile.get(column::COLOR_CHANGE, vector));
    Color::from_columns(tile.get(column::COLOR, vector)).changed(change, life * ageing)
}

#[inline(always)]
pub(super) fn base_half_size<L: Lanes>(tile: Span<L>, vector: usize) -> L {
    let [last_size, shrinking] = tile.get(column::HALF_SIZE, vector);
    (last_size + shrinking * tile.column(column::LIFE).get(vector)).max(L::zero())
}

#[inline(always)]
pub(super) fn base_shade<L: Lanes>(tile: Span<L>, vector: usize, premultiply: bool) -> Shade<L> {
    Shade::new(base_half_size(tile, vector), base_color(tile, vector), premultiply)
}

/// From the centre to the top-left corner and to the top-right one. `turn` is the sine and cosine of any spin.
#[inline(always)]
pub(super) fn diagonals<L: Lanes>(half_width: L, aspect_ratio: f32, turn: Option<[L; 2]>) -> [[L; 2]; 2] {
    let half_height = half_width * L::splat(aspect_ratio);
    let Some([sine, cosine]) = turn else { return [[half_width.negate(), half_height], [half_width, half_height]] };
    let (up, across, drop) = ([half_height * sine, half_height * cosine], half_width * cosine, half_width * sine);
    [[up[0] - across, up[1] + drop], [up[0] + across, up[1] - drop]]
}

/// The corners of a `Source::quad`, in the order of `Corner`.
#[inline(always)]
pub(super) fn corners<L: Lanes>([x, y, left_x, left_y, right_x, right_y, _]: [L; 7]) -> [[L; 2]; 4] {
    let (center, left, right) = ([x, y], [left_x, left_y], [right_x, right_y]);
    [plus(center, left), minus(center, right), plus(center, right), minus(center, left)]
}

impl<'a, L: Lanes> Sprites<'a, L> {
    /// The first `count` particles, as vectors that are no wider.
    #[inline(always)]
    pub fn with_lanes<N: Lanes>(self, count: usize) -> Sprites<'a, N> {
        let Self { tile, rules, look, features, translation, centers, turns, shades } = self;
        Sprites { tile: tile.with_lanes(count), rules, look, features, translation, centers, turns, shades }
    }

    /// `quad` of the whole tile. The usual cases get loops of their own, in which the compiler drops the other branches.
    #[inline(always)]
    pub fn quads(self, scratch: &mut Scratch<7>) -> Results<'_, 7> {
        if self.look.transformed || self.shades.is_some() || self.look.aspect_ratio != 1.0 {
            self.fill_quads(scratch)
        } else {
            let usual =
                Self { shades: None, look: Look { transformed: false, aspect_ratio: 1.0, ..self.look }, ..self };
            match (self.centers, self.turns) {
                (None, None) => Self { centers: None, turns: None, ..usual }.fill_quads(scratch),
                (None, turns @ Some(_)) => Self { centers: None, turns, ..usual }.fill_quads(scratch),
                (centers @ Some(_), None) => Self { centers, turns: None, ..usual }.fill_quads(scratch),
                (centers @ Some(_), turns @ Some(_)) => Self { centers, turns, ..usual }.fill_quads(scratch),
            }
        }
    }

    #[inline(always)]
    fn fill_quads(self, scratch: &mut Scratch<7>) -> Results<'_, 7> {
        scratch.fill(
            self.vectors(),
            #[inline(always)]
            |vector| self.quad(vector),
        )
    }

    /// The centre, the diagonals and the colour bytes.
    #[inline(always)]
    pub fn quad(&self, vector: usize) -> [L; 7] {
        let shade = self.shade(vector);
        #[allow(clippy::manual_map, reason = "`map` would not be inlined into the instruction set's scope")]
        let turn = match self.turns {
            Some(turns) => Some(turns.get(vector)),
            None => None,
        };
        let [left, right] = diagonals(shade.half_size, self.look.aspect_ratio, turn);
        let ([x, y], left, right) = (self.center(vector), self.to_output(left), self.to_output(right));
        [x, y, left[0], left[1], right[0], right[1], L::from_bits(shade.color)]
    }

    #[inline(always)]
    pub fn vectors(&self) -> usize {
        self.tile.vectors()
    }

    #[inline(always)]
    fn to_output(self, node: [L; 2]) -> [L; 2] {
        match self.rules.view.node_to_output {
            Some(matrix) if self.look.transformed => Matrix::splat(matrix).apply(node),
            _ => node,
        }
    }

    #[inline(always)]
    pub fn center(&self, vector: usize) -> [L; 2] {
        let center = match self.centers {
            Some(centers) => centers.get(vector),
            None => self.tile.pair(column::POSITION).get(vector),
        };
        plus(self.to_output(center), L::splat2(self.translation))
    }

    #[inline(always)]
    pub fn shade(&self, vector: usize) -> Shade<L> {
        match self.shades {
            Some(shades) => {
                let [half_size, color] = shades.get::<L>(vector);
                Shade { half_size, color: color.to_bits() }
            }
            None => base_shade(self.tile, vector, self.look.premultiply),
        }
    }

    #[inline(always)]
    pub fn pose(&self) -> Pose<L> {
        let view = &self.rules.view;
        Pose::of(Matrix::splat(view.node_to_output.unwrap_or(View::UNTURNED)), view.y_down)
    }

    /// The words of an `Instance`.
    #[inline(always)]
    pub fn instance(&self, vector: usize, pose: Pose<L>) -> [L; 5] {
        let ([x, y], shade) = (self.center(vector), self.shade(vector));
        let spin = if self.features.spin { self.tile.column(column::SPIN[0]).get(vector) } else { L::zero() };
        [x, y, shade.half_size * pose.scale, L::from_bits(pose.rotation(spin)), L::from_bits(shade.color)]
    }
}
