//! Where an emitter is, and the space that its vertices are written in.

use bytemuck::NoUninit;

use crate::PositionType;
use crate::config::MAX_MAGNITUDE;
use crate::config::table::{LISTED, ranges};
use crate::kernel::View;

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

    pub(super) fn view(&self, position_type: PositionType) -> View {
        // The kernel's node space always has y up.
        let up = if self.y_down { -1.0 } else { 1.0 };
        let upright = |[a, b, c, d, tx, ty]: [f32; 6]| [a, b, c * up, d * up, tx, ty];
        let (origin, movement_to_node) = match position_type {
            PositionType::Free => {
                let [a, b, c, d, tx, ty] = upright(self.world);
                ([tx, ty], inverse([a, b, c, d]))
            }
            PositionType::Relative => (self.position, [1.0, 0.0, 0.0, up]),
            PositionType::Grouped => ([0.0; 2], [0.0; 4]),
        };
        let [a, b, c, d, tx, ty] = upright(self.output);
        let node_to_output = Some([a, b, c, d]).filter(|matrix| *matrix != IDENTITY[..4]);
        View { origin, movement_to_node, node_to_output, translation: [tx, ty], y_down: self.y_down }
    }
}

/// Like the engine, gives back the matrix itself if it has no inverse.
fn inverse(matrix @ [a, b, c, d]: [f32; 4]) -> [f32; 4] {
    const SINGULAR: f32 = 2e-37;
    // Beyond this, a trail would overflow.
    const STEEPEST: f32 = 1e15;
    let determinant = a * d - b * c;
    if determinant.abs() <= SINGULAR {
        return matrix;
    }
    let scale = 1.0 / determinant;
    [d, -b, -c, a].map(|entry| (entry * scale).clamp(-STEEPEST, STEEPEST))
}
