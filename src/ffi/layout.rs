//! What is written for each particle, and the indices to draw it with.

use super::pointers::{output_array, settings};
use super::status::{Status, guard};
use super::system::{change, command};
use crate::{System, VertexLayout};

/// cocos2d-x's and Axmol 2's `V3F_C4B_T2F`, as in `qs_quad`: x, y, z, colour bytes, u, v. To describe another vertex,
/// change this layout or any of those below.
#[unsafe(no_mangle)]
pub extern "C" fn qs_vertex_layout_default() -> VertexLayout {
    VertexLayout::cocos2dx()
}

/// Axmol 3's `V3F_T2F_C4B`: x, y, z, u, v, colour bytes. Not for Axmol 2, which takes qs_vertex_layout_default.
#[unsafe(no_mangle)]
pub extern "C" fn qs_vertex_layout_axmol() -> VertexLayout {
    VertexLayout::axmol()
}

/// SDL2's `SDL_Vertex`: x, y, colour bytes, u, v. Not for SDL3.
#[unsafe(no_mangle)]
pub extern "C" fn qs_vertex_layout_sdl() -> VertexLayout {
    VertexLayout::sdl()
}

/// SDL3's `SDL_Vertex`: x, y, colour floats, u, v.
#[unsafe(no_mangle)]
pub extern "C" fn qs_vertex_layout_sdl3() -> VertexLayout {
    VertexLayout::sdl3()
}

/// The default vertex of a `Mesh` in LOVE 11: x, y, u, v, colour bytes.
#[unsafe(no_mangle)]
pub extern "C" fn qs_vertex_layout_love() -> VertexLayout {
    VertexLayout::love()
}

/// Writes four vertices of this layout for each particle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_layout(system: *mut System, layout: *const VertexLayout) -> Status {
    unsafe { change(system, |system| Ok(system.set_layout(settings(layout, "layout")?)?)) }
}

/// Writes one `qs_instance` for each particle, until `qs_system_set_layout` is called.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_use_instances(system: *mut System) -> Status {
    unsafe { command(system, System::use_instances) }
}

/// The bytes of buffer that each particle takes; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_bytes_per_particle(system: *const System) -> usize {
    unsafe { system.as_ref() }.map_or(0, System::bytes_per_particle)
}

unsafe fn fill_indices<I: TryFrom<usize>>(layout: *const VertexLayout, indices: *mut I, particles: usize) -> Status {
    guard(|| unsafe {
        let layout = if layout.is_null() { &VertexLayout::cocos2dx() } else { settings(layout, "layout")? };
        let places = output_array(indices, particles.saturating_mul(6), "indices")?;
        for (place, index) in places.iter_mut().zip(layout.indices(particles)?) {
            place.write(index);
        }
        Ok(())
    })
}

/// Writes six indices, two triangles, for each of `particles`. `layout` may be null for the default. 16-bit indices
/// reach 16,384 particles; draw more in runs of that many, moving the vertex pointer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_fill_indices_16(
    layout: *const VertexLayout,
    indices: *mut u16,
    particles: usize,
) -> Status {
    unsafe { fill_indices(layout, indices, particles) }
}

/// As `qs_fill_indices_16`, for any number of particles.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_fill_indices_32(
    layout: *const VertexLayout,
    indices: *mut u32,
    particles: usize,
) -> Status {
    unsafe { fill_indices(layout, indices, particles) }
}
