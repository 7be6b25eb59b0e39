//! Where the node is.

use super::NodeState;
use crate::{Placement, PositionType, Result, System};

/// Passes on the node's place. If that is unusable, the system keeps the last one.
#[inline(always)]
pub(super) fn follow(system: &mut System, node: &NodeState) -> Result<()> {
    let mut placement = Placement::default();
    if node.batched {
        placement.output[4..].copy_from_slice(&node.position);
    }
    let m = &node.world;
    placement.world = [m[0], m[1], m[4], m[5], m[12], m[13]];
    if node.config.position_type == PositionType::Relative {
        placement.position = node.position;
    }
    system.set_placement(&placement)?;
    if node.config.position_type == PositionType::Free {
        system.set_movement_to_node(movement_to_node(m));
    }
    Ok(())
}

/// The top-left 2 × 2 of the matrix's inverse, or of the matrix itself if it has none. Under a parent turned in 3D
/// that differs from the inverse of the top-left 2 × 2.
#[inline(always)]
fn movement_to_node(m: &[f32; 16]) -> [f32; 4] {
    /// The engine's `MATH_TOLERANCE`.
    const SINGULAR: f32 = 2e-37;
    /// Beyond this, a trail would overflow.
    const STEEPEST: f32 = 1e15;
    let cofactors = [
        m[5] * m[10] - m[6] * m[9],
        m[2] * m[9] - m[1] * m[10],
        m[6] * m[8] - m[4] * m[10],
        m[0] * m[10] - m[2] * m[8],
    ];
    let determinant = m[0] * cofactors[0] + m[4] * cofactors[1] + m[8] * (m[1] * m[6] - m[2] * m[5]);
    let scale = 1.0 / determinant;
    let inverse = cofactors.map(|cofactor| (cofactor * scale).clamp(-STEEPEST, STEEPEST));
    if determinant.abs() > SINGULAR && !inverse.iter().any(|entry| entry.is_nan()) {
        inverse
    } else {
        [m[0], m[1], m[4], m[5]]
    }
}
