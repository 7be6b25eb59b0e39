//! The stages between moving a tile and writing it. Each is one short loop that runs only if the effect needs it.
//!
//! They hold the work with long chains of dependent instructions, which would stall the writer's loop. The light work
//! is left to `sprite`, where it hides behind the writer's stores.

use super::hooks::{HookSet, Hooks, Placed, Shade};
use super::members::{ByMember, Member};
use super::tile::Tile;
use crate::config::EmitterMode;
use crate::particles::color::Color;
use crate::particles::{Span, column, size};
use crate::simd::geometry::{IDENTITY, Matrix, plus};
use crate::simd::{Lanes, Results, Scratch, math};

#[repr(C)]
pub(super) struct ShadeSpace {
    centers: Scratch<2>,
    turns: Scratch<2>,
    shades: Scratch<2>,
    spins: Scratch<1>,
    frames: Scratch<1>,
    placed: Scratch<6>,
}

impl ShadeSpace {
    #[inline(always)]
    pub fn new() -> Self {
        let (centers, turns, shades) = (Scratch::new(), Scratch::new(), Scratch::new());
        Self { centers, turns, shades, spins: Scratch::new(), frames: Scratch::new(), placed: Scratch::new() }
    }
}

/// A tile, with the results of whichever stages have run on it.
#[derive(Clone, Copy)]
pub(super) struct Shaded<'a, L, H> {
    pub features: H,
    pub tile: Tile<'a, L>,
    /// Added to every centre, last.
    pub translation: [f32; 2],
    /// In node space, where they are not simply the positions.
    pub centers: Option<Results<'a, 2>>,
    /// The sine and cosine of the spin.
    pub turns: Option<Results<'a, 2>>,
    /// Half the size, and the colour bytes, where they are not simply `base_shade`.
    pub shades: Option<Results<'a, 2>>,
    /// Only features give these last three.
    pub spins: Option<Results<'a, 1>>,
    pub frames: Option<Results<'a, 1>>,
    /// The centre and the axes, in the output's space.
    pub placed: Option<Results<'a, 6>>,
}

/// Runs a stage, if it is `needed`.
macro_rules! stage {
    ($needed:expr, $scratch:expr, $tile:expr, |$vector:ident| $results:expr) => {
        match $needed {
            true => Some($scratch.fill(
                $tile.vectors(),
                #[inline(always)]
                |$vector| {
                    $tile.upcoming.while_looping::<L>($vector);
                    $results
                },
            )),
            false => None,
        }
    };
}

/// The tile starts at particle `first`. `may_hold_dead` says that particles may have been killed since the last were removed.
#[inline(always)]
pub(super) fn shade<'a, L: Lanes, H: HookSet>(
    features: H,
    tile: Tile<'a, L>,
    first: usize,
    may_hold_dead: bool,
    for_corners: bool,
    space: &'a mut ShadeSpace,
) -> Shaded<'a, L, H> {
    let (hooks, needs, Tile { span, rules, columns, .. }) = (features.hooks(), features.needs(), tile);

    let placed = match features.members() {
        [] => stage!(needs.own_axes.is_some(), space.placed, tile, |vector| {
            let mut placed = Placed { center: tile.position(vector), axes: Matrix::splat(IDENTITY) };
            hooks.place(tile, vector, &mut placed);
            let Placed { center: [x, y], axes: Matrix([a, b, c, d]) } = placed;
            [x, y, a, b, c, d]
        }),
        members => Some(place_members(members, first, tile, for_corners, &mut space.placed)),
    };

    let in_place = rules.config.emitter_mode == EmitterMode::Gravity && !columns.per_particle_origin();
    let centers =
        stage!(!in_place && placed.is_none(), space.centers, tile, |vector| match columns.per_particle_origin() {
            true => plus(tile.position(vector), tile.shift(vector)),
            false => tile.position(vector),
        });

    let spins = stage!(needs.spins, space.spins, tile, |vector| {
        let mut spin = base_spin(tile, None, vector);
        hooks.spin(tile, vector, &mut spin);
        [spin]
    });
    let turns = stage!(for_corners && (columns.spin() || needs.spins), space.turns, tile, |vector| {
        math::rough_sin_cos(base_spin(tile, spins, vector))
    });

    let shades = stage!(may_hold_dead || needs.shades, space.shades, tile, |vector| {
        let mut shade = base_shade(span, vector);
        if needs.shades {
            hooks.shade(tile, vector, &mut shade);
        }
        shade.half_size = L::zero().if_less(span.column(column::LIFE).get(vector), shade.half_size, L::zero());
        to_words(shade, rules.config.opacity_modify_rgb)
    });

    let frames = stage!(needs.frames, space.frames, tile, |vector| {
        let mut frame = L::zero();
        hooks.frame(tile, vector, &mut frame);
        [frame]
    });

    let translation = rules.view.translation_after(tile.shared_shift());
    Shaded { features, tile, translation, centers, turns, shades, spins, frames, placed }
}

/// Where each member's own output transform puts its particles.
#[inline(always)]
fn place_members<'a, L: Lanes>(
    members: &[Member],
    first: usize,
    tile: Tile<L>,
    for_corners: bool,
    scratch: &'a mut Scratch<6>,
) -> Results<'a, 6> {
    let mut transforms = ByMember::new(
        members,
        first,
        [0.0; 7],
        #[inline(always)]
        |&Member { axes: [a, b, c, d], translation: [x, y], up, .. }| [a, b, c, d, x, y, up],
    );
    scratch.fill(
        tile.vectors(),
        #[inline(always)]
        |vector| {
            tile.upcoming.while_looping::<L>(vector);
            let [a, b, c, d, x, y, up] = transforms.next::<L>();
            let [x, y] = plus(Matrix([a, b, c, d]).apply(tile.position(vector)), [x, y]);
            // An instance's rotation is that on screen.
            if for_corners { [x, y, a, b, c, d] } else { [x, y, a, b * up, c, d * up] }
        },
    )
}

/// Degrees clockwise: `spins` if that stage has run, or else the particles' own.
#[inline(always)]
pub(super) fn base_spin<L: Lanes>(tile: Tile<L>, spins: Option<Results<1>>, vector: usize) -> L {
    match spins {
        Some(spins) => spins.get(vector)[0],
        None if tile.columns.spin() => tile.span.column(column::SPIN[0]).get(vector),
        None => L::zero(),
    }
}

#[inline(always)]
pub(super) fn base_shade<L: Lanes>(span: Span<L>, vector: usize) -> Shade<L> {
    let [life, ageing] = span.get([column::LIFE, column::AGEING], vector);
    let change = Color::from_columns(span.get(column::COLOR_CHANGE, vector));
    Shade {
        half_size: size::half(span.get(column::HALF_SIZE, vector), life),
        color: Color::from_columns(span.get(column::COLOR, vector)).changed(change, life * ageing),
    }
}

/// Half the size, and the red, green, blue and alpha bytes.
#[inline(always)]
pub(crate) fn to_words<L: Lanes>(Shade { half_size, color }: Shade<L>, premultiply: bool) -> [L; 2] {
    [half_size, L::from_bits(if premultiply { color.premultiplied() } else { color }.to_bytes())]
}
