//! Turns a shaded tile into quads or instances, a vector at a time: inside the writer's loop, or ahead of it where that
//! has no registers to spare or features have a say.

use super::hooks::{HookSet, Hooks, Outline, Placed};
use super::shade::{Shaded, base_shade, base_spin, to_words};
use crate::config::DrawOrder;
use crate::output::{Source, TileSink};
use crate::particles::column;
use crate::simd::geometry::{IDENTITY, Matrix, left_of, minus, plus, times};
use crate::simd::{Bits, Filled, Lanes, Register, Results, Scratch, math};

#[repr(C)]
pub(super) struct SpriteSpace {
    /// Quads, or instances in the first five.
    sprites: Scratch<7>,
    rects: Scratch<4>,
}

impl SpriteSpace {
    #[inline(always)]
    pub fn new() -> Self {
        Self { sprites: Scratch::new(), rects: Scratch::new() }
    }
}

#[inline(always)]
pub(super) fn send<L: Register, H: HookSet>(shaded: Shaded<L::Wide, H>, space: &mut SpriteSpace, sink: TileSink) {
    let (wide, rect) = (Sprites::new(shaded), shaded.tile.rules.config.texture_rect);
    let sprites = wide.with_lanes::<L>();
    if !sink.takes_instances() {
        let prepared = match Quads::<L, H>::ARE_PREPARED {
            true => wide.in_order(wide.quads(&mut space.sprites)),
            false => space.sprites.empty(),
        };
        let rects = wide.rects(&mut space.rects);
        sink.send_quads(&Quads { sprites, prepared, rects, rect });
    } else if H::IS_EMPTY {
        let pose = sprites.pose();
        sink.send_instances(
            #[inline(always)]
            move |vector| sprites.instance(vector, pose),
        );
    } else {
        let pose = wide.pose();
        let prepared = wide.in_order(space.sprites.fill_mut(
            shaded.tile.vectors(),
            #[inline(always)]
            |vector| {
                let [x, y, size, rotation_and_frame, color] = wide.instance(vector, pose);
                [x, y, size, rotation_and_frame, color, x, x]
            },
        ));
        sink.send_instances::<L>(
            #[inline(always)]
            move |vector| {
                let [x, y, size, rotation_and_frame, color, ..] = prepared.get(vector);
                [x, y, size, rotation_and_frame, color]
            },
        );
    }
}

#[derive(Clone, Copy)]
struct Quads<'a, L, H> {
    sprites: Sprites<'a, L, H>,
    prepared: Results<'a, 7>,
    rects: Option<Results<'a, 4>>,
    rect: [f32; 4],
}

impl<L: Register, H: HookSet> Quads<'_, L, H> {
    const ARE_PREPARED: bool = !(L::HAS_SPARE_REGISTERS && H::IS_EMPTY);
}

impl<L: Register, H: HookSet> Source<L> for Quads<'_, L, H> {
    #[inline(always)]
    fn quad(&self, vector: usize) -> [L; 7] {
        if Self::ARE_PREPARED { self.prepared.get(vector) } else { self.sprites.quad(vector) }
    }

    #[inline(always)]
    fn rect(&self, vector: usize) -> [L; 4] {
        match self.rects {
            Some(rects) if !H::IS_EMPTY => rects.get(vector),
            _ => Matrix::splat(self.rect).0,
        }
    }

    #[inline(always)]
    fn has_rects(&self) -> bool {
        !H::IS_EMPTY && self.rects.is_some()
    }
}

/// A shaded tile, with what the loops read of the rules copied so that it can stay in registers.
#[derive(Clone, Copy)]
struct Sprites<'a, L, H> {
    shaded: Shaded<'a, L, H>,
    aspect_ratio: f32,
    premultiply: bool,
    transformed: bool,
}

impl<'a, L: Lanes, H: HookSet> Sprites<'a, L, H> {
    #[inline(always)]
    fn new(shaded: Shaded<'a, L, H>) -> Self {
        let (config, transformed) = (&shaded.tile.rules.config, shaded.tile.rules.view.node_to_output.is_some());
        Self { shaded, aspect_ratio: config.aspect_ratio, premultiply: config.opacity_modify_rgb, transformed }
    }

    /// As vectors that are no wider.
    #[inline(always)]
    fn with_lanes<N: Lanes>(self) -> Sprites<'a, N, H> {
        let Shaded { features, tile, translation, centers, turns, shades, spins, frames, placed } = self.shaded;
        let tile = tile.with_lanes();
        Sprites::new(Shaded { features, tile, translation, centers, turns, shades, spins, frames, placed })
    }

    #[inline(always)]
    fn in_order<'s, const N: usize>(self, mut filled: Filled<'s, N>) -> Results<'s, N> {
        if self.shaded.features.needs().order == DrawOrder::NewestFirst {
            filled.reverse(self.shaded.tile.count);
        }
        filled.results()
    }

    /// `quad` of the whole tile. The usual cases get loops of their own, in which the compiler drops the other branches.
    #[inline(always)]
    fn quads(self, scratch: &mut Scratch<7>) -> Filled<'_, 7> {
        if self.shaded.features.needs().outlines {
            return scratch.fill_mut(
                self.shaded.tile.vectors(),
                #[inline(always)]
                |vector| self.outlined_quad(vector),
            );
        }
        if !H::IS_EMPTY || self.transformed || self.shaded.shades.is_some() || self.aspect_ratio != 1.0 {
            return self.fill_quads(scratch);
        }
        let usual = |centers, turns| {
            let shaded = Shaded { centers, turns, shades: None, ..self.shaded };
            Self { shaded, transformed: false, aspect_ratio: 1.0, ..self }
        };
        match (self.shaded.centers, self.shaded.turns) {
            (None, None) => usual(None, None).fill_quads(scratch),
            (None, turns @ Some(_)) => usual(None, turns).fill_quads(scratch),
            (centers @ Some(_), None) => usual(centers, None).fill_quads(scratch),
            (centers @ Some(_), turns @ Some(_)) => usual(centers, turns).fill_quads(scratch),
        }
    }

    #[inline(always)]
    fn fill_quads(self, scratch: &mut Scratch<7>) -> Filled<'_, 7> {
        scratch.fill_mut(
            self.shaded.tile.vectors(),
            #[inline(always)]
            |vector| {
                self.shaded.tile.upcoming.while_looping::<L>(vector);
                self.quad(vector)
            },
        )
    }

    /// Each particle's part of the texture, where they differ.
    #[inline(always)]
    fn rects(self, scratch: &mut Scratch<4>) -> Option<Results<'_, 4>> {
        let (Shaded { features, tile, .. }, frames) = (self.shaded, self.shaded.frames?);
        let whole = Matrix::<L>::splat(tile.rules.config.texture_rect).0;
        Some(self.in_order(scratch.fill_mut(
            tile.vectors(),
            #[inline(always)]
            |vector| {
                let mut rect = whole;
                features.hooks().crop(frames.get(vector)[0], &mut rect);
                rect
            },
        )))
    }

    /// The centre, the diagonals to the top-left and top-right corners, and the colour bytes.
    #[inline(always)]
    fn quad(&self, vector: usize) -> [L; 7] {
        let [half_width, color] = self.shade(vector);
        let half_height = half_width * L::splat(self.aspect_ratio);
        let (left, right) = match self.shaded.turns {
            None => ([half_width.negate(), half_height], [half_width, half_height]),
            Some(turns) => {
                let [sine, cosine] = turns.get::<L>(vector);
                let (up, across, drop) =
                    ([half_height * sine, half_height * cosine], half_width * cosine, half_width * sine);
                ([up[0] - across, up[1] + drop], [up[0] + across, up[1] - drop])
            }
        };
        let ([x, y], left, right) = match self.placed(vector) {
            Some(Placed { center, axes }) => (center, axes.apply(left), axes.apply(right)),
            None => (self.center(vector), self.to_output(left), self.to_output(right)),
        };
        [x, y, left[0], left[1], right[0], right[1], color]
    }

    /// `quad`, where features have a say in its shape.
    #[inline(always)]
    fn outlined_quad(&self, vector: usize) -> [L; 7] {
        let (Shaded { features, tile, turns, .. }, [half_width, color]) = (self.shaded, self.shade(vector));
        tile.upcoming.while_looping::<L>(vector);
        let [sine, cosine] = match turns {
            Some(turns) => turns.get(vector),
            None => L::splat2([0.0, 1.0]),
        };
        let half_size = [half_width, half_width * L::splat(self.aspect_ratio)];
        let mut outline = Outline { half_size, direction: [cosine, sine.negate()], offset: [L::zero(); 2] };
        features.hooks().outline(tile, vector, &mut outline);
        let Outline { half_size: [half_width, half_height], direction, offset } = outline;
        let (across, up) = (times(direction, half_width), times(left_of(direction), half_height));
        let (left, right) = (minus(up, across), plus(up, across));
        let (center, offset, left, right) = match self.placed(vector) {
            Some(Placed { center, axes }) => (center, axes.apply(offset), axes.apply(left), axes.apply(right)),
            None => (self.center(vector), self.to_output(offset), self.to_output(left), self.to_output(right)),
        };
        [center[0] + offset[0], center[1] + offset[1], left[0], left[1], right[0], right[1], color]
    }

    /// The words of an `Instance`.
    #[inline(always)]
    fn instance(&self, vector: usize, shared_pose: Pose<L>) -> [L; 5] {
        let (Shaded { tile, spins, frames, .. }, [half_size, color]) = (self.shaded, self.shade(vector));
        let ([x, y], pose) = match self.placed(vector) {
            Some(Placed { center, axes }) => (center, Pose::of(axes, tile.rules.view.y_down)),
            None => (self.center(vector), shared_pose),
        };
        let rotation = pose.rotation(base_spin(tile, if H::IS_EMPTY { None } else { spins }, vector));
        let rotation_and_frame = match frames {
            Some(frames) if !H::IS_EMPTY => rotation.join_halves(math::round_to_bits(frames.get::<L>(vector)[0])),
            _ => rotation,
        };
        [x, y, half_size * pose.scale, L::from_bits(rotation_and_frame), color]
    }

    #[inline(always)]
    fn placed(&self, vector: usize) -> Option<Placed<L>> {
        let [x, y, a, b, c, d] = if H::IS_EMPTY { None } else { self.shaded.placed }?.get(vector);
        Some(Placed { center: [x, y], axes: Matrix([a, b, c, d]) })
    }

    #[inline(always)]
    fn to_output(self, node: [L; 2]) -> [L; 2] {
        match self.shaded.tile.rules.view.node_to_output {
            Some(matrix) if self.transformed => Matrix::splat(matrix).apply(node),
            _ => node,
        }
    }

    #[inline(always)]
    fn center(&self, vector: usize) -> [L; 2] {
        let center = match self.shaded.centers {
            Some(centers) => centers.get(vector),
            None => self.shaded.tile.span.pair(column::POSITION).get(vector),
        };
        plus(self.to_output(center), L::splat2(self.shaded.translation))
    }

    #[inline(always)]
    fn shade(&self, vector: usize) -> [L; 2] {
        match self.shaded.shades {
            Some(shades) => shades.get(vector),
            None => to_words(base_shade(self.shaded.tile.span, vector), self.premultiply),
        }
    }

    #[inline(always)]
    fn pose(&self) -> Pose<L> {
        let view = &self.shaded.tile.rules.view;
        match view.node_to_output {
            None if !view.y_down => Pose::untransformed(),
            axes => Pose::of(Matrix::splat(axes.unwrap_or(IDENTITY)), view.y_down),
        }
    }
}

/// The output transform as it acts on instances, which have no corners to apply it to.
#[derive(Clone, Copy)]
struct Pose<L> {
    /// From half a size to a whole one.
    scale: L,
    /// Turns on screen for each degree of spin, and for none.
    per_degree: L,
    unspun: L,
}

impl<L: Lanes> Pose<L> {
    #[inline(always)]
    fn of(axes @ Matrix([a, b, ..]): Matrix<L>, y_down: bool) -> Self {
        let up = L::splat(if y_down { -1.0 } else { 1.0 });
        Self {
            scale: (a * a + b * b).sqrt() * L::splat(2.0),
            per_degree: L::splat(1.0 / 360.0).flip_sign(axes.determinant() * up),
            unspun: math::atan2(b * up, a) * L::splat(-1.0 / std::f32::consts::TAU),
        }
    }

    /// What `of` gives for the identity, without its arctangent.
    #[inline(always)]
    fn untransformed() -> Self {
        Self { scale: L::splat(2.0), per_degree: L::splat(1.0 / 360.0), unspun: L::zero() }
    }

    /// In 65536ths of a turn, clockwise on screen.
    #[inline(always)]
    fn rotation(self, spin: L) -> L::Bits {
        let turns = self.unspun + spin * self.per_degree;
        math::round_to_bits((turns - math::round(turns)) * L::splat(65536.0)) & L::Bits::splat(0xffff)
    }
}
