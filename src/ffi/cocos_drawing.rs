//! What `quadspark/cocos2dx.hpp` calls as it draws.

use std::ffi::{CStr, c_char, c_void};

use super::cocos::array_mut;
use super::pointers::{array, choose, exclusive, output};
use super::status::{Status, guard};
pub use crate::adapters::cocos::{Draw, DrawItem, ParticleForm, SharedLook};
use crate::adapters::cocos::{GlAbilities, Items, is_plain_shader};

/// The suffixes of an OpenGL context's functions: empty for core ones, and null for those that it lacks.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct GlSuffixes {
    /// Of `glDrawArraysInstanced` and `glVertexAttribDivisor`.
    pub instancing: *const c_char,
    /// Of `glMapBufferRange`.
    pub map: *const c_char,
    /// Of `glUnmapBuffer`.
    pub unmap: *const c_char,
}

/// Null, or what is not UTF-8, says nothing.
unsafe fn text<'a>(start: *const c_char) -> &'a str {
    if start.is_null() { "" } else { unsafe { CStr::from_ptr(start) }.to_str().unwrap_or_default() }
}

/// Whether the source of a shader is that of a stage of the engine's plain program, as it was released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_is_plain_shader(source: *const c_char) -> bool {
    is_plain_shader(unsafe { text(source) })
}

/// Finds what a context can do from its `GL_VERSION` and `GL_EXTENSIONS`, either of which may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_gl_suffixes(version: *const c_char, extensions: *const c_char) -> GlSuffixes {
    let abilities = unsafe { GlAbilities::of(text(version), text(extensions)) };
    let [map, unmap] = abilities.mapping.map_or([std::ptr::null(); 2], |suffixes| suffixes.map(CStr::as_ptr));
    GlSuffixes { instancing: abilities.instancing.map_or(std::ptr::null(), CStr::as_ptr), map, unmap }
}

/// Groups `count` items, in the order that they are drawn, into draw calls, with no form smaller than `smallest`.
///
/// `draws` needs one for the first item and for each that does not join. `draw_count` says how many it holds, and
/// receives how many were filled in. They follow one another in the buffer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_plan(
    items: *const DrawItem,
    count: usize,
    smallest: u32,
    draws: *mut Draw,
    draw_count: *mut usize,
) -> Status {
    guard(|| unsafe {
        let (items, smallest) =
            (Items::new(array(items, count, "items")?)?, choose(smallest, &ParticleForm::ALL, "smallest")?);
        let draw_count = exclusive(draw_count, "draw_count")?;
        *draw_count = items.plan(smallest, array_mut(draws, *draw_count, "draws")?)?;
        Ok(())
    })
}

/// Writes the particles of the `draws` just planned for these items into `buffer`, which is aligned to 4 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_fill(
    items: *const DrawItem,
    count: usize,
    draws: *const Draw,
    draw_count: usize,
    buffer: *mut c_void,
    bytes: usize,
) -> Status {
    guard(|| unsafe {
        let (items, buffer) = (Items::new(array(items, count, "items")?)?, array_mut(buffer.cast(), bytes, "buffer")?);
        for draw in array(draws, draw_count, "draws")? {
            items.fill(draw, choose(draw.form, &ParticleForm::ALL, "form")?, buffer)?;
        }
        Ok(())
    })
}

/// Writes an item's particles into its own quads, in node space. `count` receives how many there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_mirror_fill_own_quads(item: *const DrawItem, count: *mut usize) -> Status {
    guard(|| unsafe {
        output(count, "count")?.write(Items::new(array(item, 1, "item")?)?.fill_own_quads(0)?);
        Ok(())
    })
}
