//! Where an emitter is, and the space that its vertices are written in.

use bytemuck::NoUninit;

use crate::config::table::{LISTED, ranges};
use crate::config::{MAX_MAGNITUDE, PositionType};
use crate::simd::geometry::{self, Matrix, inverse, minus};
use crate::simd::{Lanes, Portable};

const IDENTITY: [f32; 6] = [1.0, 0.0, 0.0, 1.0, 0.0, 0.0];

/// Where an emitter is. A transform a, b, c, d, tx, ty maps (x, y) to (ax + cy + tx, bx + dy + ty).
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Placement {
    /// Set by the defaults.
    pub struct_size: u32,
    /// The emitter's node-to-world transform, which free particles follow.
    pub world: [f32; 6],
    /// The emitter's position in its parent, which relative particles follow.
    pub position: [f32; 2],
    /// Whether y points down in all three of these. The effect still looks upright.
    pub y_down: bool,
    /// Unused.
    pub reserved: [u8; 3],
    /// Applied to every vertex. The default leaves them in node space; a copy of `world` puts them in the world.
    pub output: [f32; 6],
}

const FAR: (f64, f64) = (-1e9, 1e9);
ranges! { Placement: world FAR, position FAR, y_down LISTED, output (-MAX_MAGNITUDE, MAX_MAGNITUDE) }

impl Default for Placement {
    fn default() -> Self {
        let struct_size = size_of::<Self>() as u32;
        Self { struct_size, world: IDENTITY, position: [0.0; 2], y_down: false, reserved: [0; 3], output: IDENTITY }
    }
}

impl Placement {
    /// An unturned, unscaled emitter at (x, y), with its vertices written in world space.
    pub fn at(x: f32, y: f32) -> Self {
        let world = [1.0, 0.0, 0.0, 1.0, x, y];
        Self { world, position: [x, y], output: world, ..Self::default() }
    }

    /// -1 if y points down.
    fn up(&self) -> f32 {
        if self.y_down { -1.0 } else { 1.0 }
    }

    /// The kernel's node space always has y up.
    fn upright(&self, [a, b, c, d, tx, ty]: [f32; 6]) -> [f32; 6] {
        [a, b, c * self.up(), d * self.up(), tx, ty]
    }

    /// From node space to the world, without the translation.
    #[inline(always)]
    pub(crate) fn axes(&self) -> [f32; 4] {
        let [a, b, c, d, ..] = self.upright(self.world);
        [a, b, c, d]
    }

    /// For an emitter at `offset` in node space. One whose births have `own_places` keeps them as origins, even if grouped.
    pub(crate) fn view(&self, position_type: PositionType, offset: [f32; 2], own_places: bool) -> View {
        let (origin, movement_to_node) = match position_type {
            PositionType::Free => (moved([self.world[4], self.world[5]], self.axes(), offset), inverse(self.axes())),
            PositionType::Relative => (self.position, [1.0, 0.0, 0.0, self.up()]),
            PositionType::Grouped => ([0.0; 2], if own_places { geometry::IDENTITY } else { [0.0; 4] }),
        };
        self.with_output(View { origin, movement_to_node, offset, y_down: self.y_down, ..View::default() })
    }

    #[inline(always)]
    pub(crate) fn with_output(&self, view: View) -> View {
        let [a, b, c, d, tx, ty] = self.upright(self.output);
        let node_to_output = Some([a, b, c, d]).filter(|matrix| *matrix != geometry::IDENTITY);
        View { node_to_output, translation: moved([tx, ty], [a, b, c, d], view.offset), ..view }
    }
}

#[inline(always)]
fn moved([x, y]: [f32; 2], [a, b, c, d]: [f32; 4], by: [f32; 2]) -> [f32; 2] {
    if by == [0.0; 2] { [x, y] } else { [x + (a * by[0] + c * by[1]), y + (b * by[0] + d * by[1])] }
}

/// Where the emitter is and where its vertices go, in the form that the kernel uses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    /// The origin that a particle born now remembers.
    pub origin: [f32; 2],
    /// Maps the emitter's movement since a birth into node space: a, b, c, d.
    pub movement_to_node: [f32; 4],
    /// Maps node space to the output, unless they differ only by the translation: a, b, c, d.
    pub node_to_output: Option<[f32; 4]>,
    pub translation: [f32; 2],
    /// The emitter's place in node space. `translation`, and a free particle's origin, include it.
    pub offset: [f32; 2],
    pub y_down: bool,
}

impl View {
    /// How far the emitter has left behind, in node space, particles born at `origin`.
    #[inline(always)]
    pub fn shifts<L: Lanes>(&self, origin: [L; 2]) -> [L; 2] {
        Matrix::splat(self.movement_to_node).apply(minus(origin, L::splat2(self.origin)))
    }

    /// The same for one.
    #[inline(always)]
    pub fn shift(&self, origin: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.shifts(Portable::splat2(origin));
        [x.lanes()[0], y.lanes()[0]]
    }

    /// What is added last to the centres of particles that all have this `shift`.
    #[inline(always)]
    pub fn translation_after(&self, shift: [f32; 2]) -> [f32; 2] {
        let [x, y] = self.node_to_output.map_or(shift, |matrix| geometry::apply(matrix, shift));
        [x + self.translation[0], y + self.translation[1]]
    }
}
