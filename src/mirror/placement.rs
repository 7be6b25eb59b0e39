//! Where the node is.

use super::MirrorNode;
use crate::{Placement, PositionType, Result, System};

/// Passes on the node's place. If that is unusable, the system keeps the last one.
#[inline(always)]
pub(super) fn follow(system: &mut System, node: &MirrorNode) -> Result<()> {
    let mut placement = Placement::default();
    if node.batched {
        placement.output[4..].copy_from_slice(&node.position);
    }
    match node.config.position_type {
        PositionType::Free => placement.world = flattened(&node.world),
        PositionType::Relative => placement.position = node.position,
        PositionType::Grouped => {}
    }
    system.set_placement(&placement)
}

/// The engine maps a trail through the top-left 2 × 2 of the matrix's inverse. This is the 2D transform that has that
/// inverse, which under a parent turned in 3D is not the top-left 2 × 2 of the matrix.
#[inline(always)]
fn flattened(m: &[f32; 16]) -> [f32; 6] {
    let entry = |row: usize, column: usize| {
        let through_depth = m[8 + row] * m[4 * column + 2];
        m[4 * column + row] - if through_depth == 0.0 { 0.0 } else { (through_depth / m[10]).clamp(-1e8, 1e8) }
    };
    [entry(0, 0), entry(1, 0), entry(0, 1), entry(1, 1), m[12], m[13]]
}
