//! What `quadspark/cocos2dx.hpp` calls.

use std::ffi::c_int;

use super::pointers::{exclusive, free_handle, into_handle, output, output_array, settings, shared};
use super::status::{Status, fail, guard};
pub use crate::adapters::cocos::{Adapter, NodeState, QS_MIRROR_ARRAYS};
use crate::adapters::cocos::{Arrays, AxmolArrays, Quads};
use crate::{Quad, System};

/// The memory that a cocos2d-x node keeps its particles and quads in.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct NodeMemory {
    /// The `QS_MIRROR_ARRAYS` pointers of its `ParticleData`.
    pub arrays: *const *mut f32,
    /// The length of each of those arrays.
    pub slots: usize,
    /// Its own quads, or its part of a batch node's.
    pub quads: *mut Quad,
    /// How many there are.
    pub quad_count: usize,
    /// How many of them, from the first, have texture coordinates that must be kept.
    pub textured_quads: usize,
    /// Null in cocos2d-x.
    pub axmol: *const AxmolArrays,
}

#[inline(always)]
pub(super) unsafe fn array_mut<'a, T>(start: *mut T, length: usize, name: &'static str) -> Result<&'a mut [T], Status> {
    Ok(unsafe { std::slice::from_raw_parts_mut(output_array(start, length, name)?.as_mut_ptr().cast(), length) })
}

#[inline(always)]
unsafe fn open<'a>(memory: *const NodeMemory) -> Result<(Arrays<'a>, Quads<'a>), Status> {
    unsafe {
        let memory = shared(memory, "memory")?;
        let arrays = Arrays::new(shared(memory.arrays.cast(), "arrays")?, memory.axmol.as_ref(), memory.slots);
        let all = array_mut(memory.quads, memory.quad_count, "quads")?;
        Ok((arrays, Quads { textured: memory.textured_quads.max(1).min(all.len()), all }))
    }
}

#[inline(always)]
pub(super) unsafe fn open_node<'a>(node: *mut NodeState) -> Result<&'a mut NodeState, Status> {
    unsafe {
        output(node, "node")?;
        settings(&raw const (*node).config, "config")?;
        settings(&raw const (*node).clock, "clock")?;
        Ok(&mut *node)
    }
}

/// Runs the body of an entry point that follows a node.
#[inline(always)]
pub(super) unsafe fn follow(
    mirror: *mut Adapter,
    node: *mut NodeState,
    memory: *const NodeMemory,
    body: impl FnOnce(&mut Adapter, &mut NodeState, &mut Arrays, &mut Quads) -> Result<(), Status>,
) -> Status {
    guard(|| unsafe {
        let node = open_node(node)?;
        let (mirror, (mut arrays, mut quads)) = (exclusive(mirror, "mirror")?, open(memory)?);
        body(mirror, node, &mut arrays, &mut quads)?;
        mirror.take_complaint().map_or(Ok(()), |error| Err(error.into()))
    })
}

/// Creates the particles of a cocos2d-x node, for `quadspark/cocos2dx.hpp`. Call `qs_mirror_resize` next.
///
/// The calls that take a `node` first follow what the engine has done to it. They do their work even if it has a value
/// that cannot be used, with the nearest one that can, and report the first such value once, through their status.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_new(mirror: *mut *mut Adapter) -> Status {
    guard(|| unsafe {
        output(mirror, "mirror")?.write(into_handle(Adapter::new()?)?);
        Ok(())
    })
}

/// Frees a mirror and its system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_free(mirror: *mut Adapter) {
    unsafe { free_handle(mirror) }
}

/// The system that the mirror owns, until the next call on the mirror; null for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_system(mirror: *mut Adapter) -> *mut System {
    unsafe { mirror.as_mut() }.map_or(std::ptr::null_mut(), |mirror| mirror.system())
}

/// Keeps the system fit for a game to use at any time from now on, which costs a second pass over the particles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_expose(mirror: *mut Adapter) -> Status {
    guard(|| Ok(unsafe { exclusive(mirror, "mirror") }?.expose()?))
}

/// Starts fetching the mirror's own state, without reading it.
#[unsafe(no_mangle)]
pub extern "C" fn qs_mirror_prefetch_state(mirror: *const Adapter) {
    Adapter::prefetch_state(mirror);
}

/// Starts fetching the rest of what its next update reads, which is worth it once its state has arrived. Accepts null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_prefetch_particles(mirror: *const Adapter) {
    if let Some(mirror) = unsafe { mirror.as_ref() } {
        mirror.prefetch_particles();
    }
}

/// Follows a change of the node's capacity, and gives the texture rectangle that the last call saw to the quads from
/// number `first_new_quad` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_resize(
    mirror: *mut Adapter,
    memory: *const NodeMemory,
    first_new_quad: usize,
) -> Status {
    guard(|| unsafe {
        let (mirror, (mut arrays, mut quads)) = (exclusive(mirror, "mirror")?, open(memory)?);
        Ok(mirror.resize(&mut arrays, &mut quads, first_new_quad)?)
    })
}

/// Does the engine's update, calling `random`, which stands for `rand()`, exactly when the engine would.
///
/// `emptied` receives whether a death took the last particle, which is when the engine auto-removes a node.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_update(
    mirror: *mut Adapter,
    node: *mut NodeState,
    memory: *const NodeMemory,
    dt: f32,
    random: Option<unsafe extern "C" fn() -> c_int>,
    emptied: *mut bool,
) -> Status {
    unsafe {
        follow(mirror, node, memory, |mirror, node, arrays, quads| {
            let random = random.ok_or_else(|| fail(Status::NullPointer, &"random is null"))?;
            output(emptied, "emptied")?.write(mirror.update(node, arrays, quads, dt, || random())?);
            Ok(())
        })
    }
}

/// Writes the node's quads without stepping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_write(
    mirror: *mut Adapter,
    node: *mut NodeState,
    memory: *const NodeMemory,
) -> Status {
    unsafe { follow(mirror, node, memory, |mirror, node, arrays, quads| Ok(mirror.write(node, arrays, quads)?)) }
}

/// Puts the live particles into the node's arrays, where they may be read and changed until the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_lend(
    mirror: *mut Adapter,
    node: *mut NodeState,
    memory: *const NodeMemory,
) -> Status {
    unsafe { follow(mirror, node, memory, |mirror, node, arrays, _| Ok(mirror.lend(node, arrays)?)) }
}
