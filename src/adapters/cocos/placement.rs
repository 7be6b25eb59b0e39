//! Where the node is.

use super::NodeState;
use crate::simd::Portable;
use crate::simd::geometry::Matrix;
use crate::{Placement, PositionType, Result, System};

/// The transform that changes nothing.
pub(super) const NODE_SPACE: [f32; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];

/// Passes on the node's place. If that is unusable, the system keeps the last one.
#[inline(always)]
pub(super) fn follow(system: &mut System, node: &NodeState) -> Result<()> {
    let position = if node.config.position_type == PositionType::Relative { node.position } else { [0.0; 2] };
    let output = system.placement().output;
    system.set_placement(&Placement { world: affine(&node.world), position, output, ..Placement::default() })?;
    if node.config.position_type == PositionType::Free {
        system.set_movement_to_node(movement_to_node(&node.world));
    }
    Ok(())
}

/// What a 4 × 4 matrix does to x and y.
#[inline(always)]
pub(super) fn affine(m: &[f32; 16]) -> [f32; 6] {
    [m[0], m[1], m[4], m[5], m[12], m[13]]
}

/// Whether points with a z of 0 keep it.
#[inline(always)]
pub(super) fn is_flat(m: &[f32; 16]) -> bool {
    [m[2], m[6], m[14]] == [0.0; 3]
}

/// Whether it only moves, turns and scales evenly in the plane, which is all that an instance can follow.
#[inline(always)]
pub(super) fn keeps_shapes(m: &[f32; 16]) -> bool {
    /// Above the rounding of a chain of parents, and a hundredth of a point on a particle of 1,000.
    const TOLERANCE: f32 = 1e-5;
    let [a, b, c, d, ..] = affine(m);
    is_flat(m) && (a - d).abs() + (b + c).abs() <= TOLERANCE * (a.abs() + b.abs())
}

/// The top-left 2 × 2 of the matrix's inverse, or of the matrix itself if it has none. Under a parent turned in 3D
/// that differs from the inverse of the top-left 2 × 2.
#[inline(always)]
fn movement_to_node(m: &[f32; 16]) -> [f32; 4] {
    let cofactors = [
        m[5] * m[10] - m[6] * m[9],
        m[2] * m[9] - m[1] * m[10],
        m[6] * m[8] - m[4] * m[10],
        m[0] * m[10] - m[2] * m[8],
    ];
    let determinant = m[0] * cofactors[0] + m[4] * cofactors[1] + m[8] * (m[1] * m[6] - m[2] * m[5]);
    // The depth entries are unchecked, and instruction sets disagree about clamping a NaN.
    let is_usable = determinant.is_finite() && cofactors.iter().all(|cofactor| cofactor.is_finite());
    let determinant = if is_usable { determinant } else { 0.0 };
    let corner = Matrix::<Portable>::splat([m[0], m[1], m[4], m[5]]);
    corner.inverse_from(cofactors.map(Portable::splat), Portable::splat(determinant)).first_lane()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_with_an_unusable_depth_counts_as_singular() {
        for (entry, value) in [2, 6, 8, 9, 10].into_iter().flat_map(|entry| [(entry, f32::NAN), (entry, f32::INFINITY)])
        {
            let mut matrix = NODE_SPACE;
            (matrix[0], matrix[entry]) = (2.0, value);
            assert_eq!(movement_to_node(&matrix), [2.0, 0.0, 0.0, 1.0], "{value} at {entry}");
        }
    }
}
