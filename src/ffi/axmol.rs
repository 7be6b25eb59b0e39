//! What `quadspark/axmol.hpp` calls besides.

use super::cocos::{NodeMemory, follow, open_node};
use super::pointers::{exclusive, output};
use super::status::{Status, guard};
use crate::adapters::cocos::{Adapter, NodeState, take_births};
pub use crate::adapters::cocos::{
    AxmolAnimation, AxmolAnimationMode, AxmolArrays, AxmolCell, AxmolLooks, QS_MIRROR_MOST_BIRTHS,
};

/// Starts Axmol's update: runs the node's clock, and gives the count that it calls `addParticles` with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_take_births(node: *mut NodeState, dt: f32, births: *mut i32) -> Status {
    guard(|| unsafe {
        output(births, "births")?.write(take_births(open_node(node)?, dt));
        Ok(())
    })
}

/// Does the rest of that update. It makes the `births` that the engine has not, as the engine would for a node with
/// none of Axmol's own features and no extras.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_update_axmol(
    mirror: *mut Adapter,
    node: *mut NodeState,
    memory: *const NodeMemory,
    births: usize,
    dt: f32,
    animation_dt: f32,
    emptied: *mut bool,
) -> Status {
    unsafe {
        follow(mirror, node, memory, |mirror, node, arrays, quads| {
            let emptied = output(emptied, "emptied")?;
            emptied.write(mirror.update_axmol(node, arrays, quads, births, [dt, animation_dt])?);
            Ok(())
        })
    }
}

/// Does an update that takes no step, as Axmol does between those of a fixed frame rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_hold(
    mirror: *mut Adapter,
    node: *mut NodeState,
    memory: *const NodeMemory,
) -> Status {
    unsafe { follow(mirror, node, memory, |mirror, node, arrays, quads| Ok(mirror.hold(node, arrays, quads)?)) }
}

/// Puts the particles into the node's arrays for Axmol's own code. The next call that follows the node takes them back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_hand_over(
    mirror: *mut Adapter,
    node: *mut NodeState,
    memory: *const NodeMemory,
) -> Status {
    unsafe {
        follow(mirror, node, memory, |mirror, _, arrays, _| {
            mirror.hand_over(arrays);
            Ok(())
        })
    }
}

/// Whether the mirror's system has had any extras. Accepts null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_is_extended(mirror: *const Adapter) -> bool {
    unsafe { mirror.as_ref() }.is_some_and(Adapter::is_extended)
}

/// For a node whose births must be Axmol's: removes the extras, and fails, if they need births of their own. If it
/// `has_looks`, which are HSV, fade-in, scale-in and animation, that goes for any extras.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_make_way_for_axmol(mirror: *mut Adapter, has_looks: bool) -> Status {
    guard(|| Ok(unsafe { exclusive(mirror, "mirror") }?.make_way_for_axmol(has_looks)?))
}
