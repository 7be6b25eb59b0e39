//! Where an emitter is, and the space that its vertices are written in.

use bytemuck::NoUninit;

use crate::config::MAX_MAGNITUDE;
use crate::config::table::{LISTED, ranges};
use crate::kernel::{View, WorldView, apply, inverse};
use crate::{Attractor, Extras, PositionType};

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

    pub(super) fn world_view(&self, view: &View, position_type: PositionType, extras: &Extras) -> WorldView {
        let [a, b, c, d, tx, ty] = self.upright(self.world);
        let (node_to_world, is_free) = ([a, b, c, d], position_type == PositionType::Free);
        let movement_to_output = match view.node_to_output {
            // Exact, and right even while the emitter is scaled to nothing.
            output if is_free && output.unwrap_or(View::UNTURNED) == node_to_world => View::UNTURNED,
            Some(output) => {
                let [a, b, c, d] = view.movement_to_node;
                bytemuck::cast([apply(output, [a, b]), apply(output, [c, d])])
            }
            None => view.movement_to_node,
        };
        let keeps_orientation = is_free && extras.world_space;
        let mut world = WorldView { node_to_world, movement_to_output, keeps_orientation, ..WorldView::default() };
        let world_to_node = extras.attractors_in_world.then(|| inverse(node_to_world));
        for (index, &Attractor { position: [x, y], .. }) in extras.attractors().iter().enumerate() {
            (world.attractors_in_node[index], world.attractors_in_world[index]) =
                if let Some(world_to_node) = world_to_node {
                    (apply(world_to_node, [x - tx, y - ty]), [x, y])
                } else {
                    let turned = apply(node_to_world, [x, y]);
                    ([x, y], [turned[0] + tx, turned[1] + ty])
                };
        }
        world
    }

    pub(super) fn view(&self, position_type: PositionType) -> View {
        let (origin, movement_to_node) = match position_type {
            PositionType::Free => {
                let [a, b, c, d, tx, ty] = self.upright(self.world);
                ([tx, ty], inverse([a, b, c, d]))
            }
            PositionType::Relative => (self.position, [1.0, 0.0, 0.0, self.up()]),
            PositionType::Grouped => ([0.0; 2], [0.0; 4]),
        };
        let [a, b, c, d, tx, ty] = self.upright(self.output);
        let node_to_output = Some([a, b, c, d]).filter(|matrix| *matrix != View::UNTURNED);
        View { origin, movement_to_node, node_to_output, translation: [tx, ty], y_down: self.y_down }
    }
}
