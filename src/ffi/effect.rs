use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::ptr;
use std::sync::OnceLock;

use super::pointers::{array, exclusive, free_handle, into_handle, output, shared};
use super::status::{Status, fail, guard};
use crate::formats::{FileError, FileErrorKind, Format};
use crate::heap::check_headroom;
use crate::{Blend, Config, Effect, Error, Extras, System};

/// A loaded effect file: settings, blend factors and an image. Any number of threads may use one at once through the
/// functions that take it as const.
pub struct EffectHandle {
    pub(super) effect: Effect,
    pub(super) name: CString,
    texture_name: CString,
    texture_path: CString,
    pub(super) warnings: Warnings,
    /// What the latest `qs_image` points to.
    pub(super) image_bytes: Vec<u8>,
    /// The length of the effect's file or of the supplied image, whichever is longer.
    pub(super) file_length: usize,
}

// The header promises that threads can share an effect.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<EffectHandle>();
};

impl From<FileError> for Status {
    #[cold]
    fn from(error: FileError) -> Self {
        let status = match error.kind {
            FileErrorKind::Io => Self::Io,
            FileErrorKind::OutOfMemory => Self::OutOfMemory,
            FileErrorKind::NotAnEffect | FileErrorKind::Invalid | FileErrorKind::TooLarge => Self::BadFile,
        };
        fail(status, &error)
    }
}

/// The readers abort if an allocation fails, so see first that there is room for them to work on a file of `length`.
pub(super) fn check_room_to_read(length: usize) -> Result<(), Status> {
    const DECODER_BYTES: usize = 512 << 10;
    const COPIES: usize = 4;
    // A longer file is refused unread.
    const LONGEST: usize = 64 << 20;
    Ok(check_headroom(DECODER_BYTES + COPIES * if length > LONGEST { 0 } else { length })?)
}

fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default()
}

pub(super) unsafe fn load(out: *mut *mut EffectHandle, read: impl FnOnce() -> Result<(Effect, usize), Status>) -> Status {
    guard(|| {
        let out = unsafe { output(out, "out") }?.write(ptr::null_mut());
        let (effect, file_length) = read()?;
        let [name, texture_name, texture_path] = [&effect.name, &effect.texture_name, effect.texture_path()].map(c_string);
        let (warnings, image_bytes) = Default::default();
        *out = into_handle(EffectHandle { effect, name, texture_name, texture_path, warnings, image_bytes, file_length })?;
        Ok(())
    })
}

pub(super) unsafe fn get<T>(
    effect: *const EffectHandle,
    out: *mut T,
    value: impl FnOnce(&EffectHandle) -> Result<T, Status>,
) -> Status {
    guard(|| unsafe {
        let (effect, out) = (shared(effect, "effect")?, output(out, "out")?);
        out.write(value(effect)?);
        Ok(())
    })
}

/// An effect's warnings, found when they are first asked for.
#[derive(Default)]
pub(super) struct Warnings {
    current: OnceLock<Vec<CString>>,
    /// Those from before the effect changed, which the caller may still point to.
    retired: Vec<CString>,
}

impl Warnings {
    fn retire(&mut self) {
        self.retired.extend(self.current.take().unwrap_or_default());
    }
}

impl EffectHandle {
    fn warnings(&self) -> Result<&[CString], Status> {
        let current = &self.warnings.current;
        if current.get().is_none() {
            check_room_to_read(self.file_length)?;
        }
        Ok(current.get_or_init(|| self.effect.warnings().iter().map(|text| c_string(text)).collect()))
    }
}

unsafe fn c_path<'a>(path: *const c_char) -> Result<&'a Path, Status> {
    unsafe { shared(path, "path") }?;
    let path = unsafe { CStr::from_ptr(path) };
    #[cfg(unix)]
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path.to_bytes());
    #[cfg(not(unix))]
    let path = path.to_str().map_err(|_| Error::Invalid { field: "path", reason: "is not UTF-8" })?;
    Ok(Path::new(path))
}

/// Loads a cocos plist, Egret JSON, .pex or Particle Designer JSON file, told apart by content. `path` is UTF-8.
/// On failure `*out` is null. A missing or damaged image is no failure: see qs_effect_warning_count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_load(path: *const c_char, out: *mut *mut EffectHandle) -> Status {
    unsafe {
        load(out, || {
            let path = c_path(path)?;
            check_room_to_read(0)?;
            let bytes = Effect::read_file(path)?;
            check_room_to_read(bytes.len())?;
            Ok((Effect::from_file(path, &bytes)?, bytes.len()))
        })
    }
}

/// Loads an effect from a file's contents, which it does not keep. If you have the image that
/// qs_effect_texture_name names, pass it to qs_effect_supply_texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_load_bytes(
    bytes: *const c_void,
    length: usize,
    out: *mut *mut EffectHandle,
) -> Status {
    unsafe {
        load(out, || {
            let bytes = array(bytes.cast(), length, "bytes")?;
            check_room_to_read(length)?;
            Ok((Effect::from_bytes(bytes)?, length))
        })
    }
}

/// Frees an effect, and every string and image that it handed out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_free(effect: *mut EffectHandle) {
    unsafe { free_handle(effect) }
}

/// Changes an effect, whose warnings are then to be found again.
unsafe fn change(effect: *mut EffectHandle, edit: impl FnOnce(&mut Effect) -> Result<(), Status>) -> Status {
    guard(|| {
        let handle = unsafe { exclusive(effect, "effect") }?;
        check_room_to_read(handle.file_length)?;
        edit(&mut handle.effect)?;
        handle.warnings.retire();
        Ok(())
    })
}

unsafe fn read_as(effect: *mut EffectHandle, reading: fn(&mut Effect)) -> Status {
    unsafe {
        change(effect, |effect| {
            reading(effect);
            Ok(())
        })
    }
}

/// Takes a .pex effect as Starling does: y down, and the image's shape kept. Other formats are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_read_as_starling(effect: *mut EffectHandle) -> Status {
    unsafe { read_as(effect, Effect::read_as_starling) }
}

/// Takes a plist as Cocos Creator does: with its emissionRate and positionType, and the image's shape kept. Other
/// formats are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_read_as_creator(effect: *mut EffectHandle) -> Status {
    unsafe { read_as(effect, Effect::read_as_creator) }
}

/// Takes JSON that may not be Solar2D's as cocos2d-x takes the same keys, with y up. A file with yCoordFlipped -1 is
/// surely Solar2D's, and is left alone, as other formats are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_read_as_y_up(effect: *mut EffectHandle) -> Status {
    unsafe { read_as(effect, Effect::read_as_y_up) }
}

/// Names the folder, in UTF-8, that the image's name is relative to: a search path of cocos2d-x, or a Solar2D project.
/// No image is read from outside this folder and the effect's own. Call it before qs_effect_config.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_set_search_root(effect: *mut EffectHandle, path: *const c_char) -> Status {
    unsafe { change(effect, |effect| Ok(effect.set_search_root(c_path(path)?)?)) }
}

/// Gives the emitter's settings. `*out` need not be initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_config(effect: *const EffectHandle, out: *mut Config) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.effect.config)) }
}

/// Gives the settings beyond cocos2d-x's: the defaults, unless the file has some. `*out` need not be initialised.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_extras(effect: *const EffectHandle, out: *mut Extras) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.effect.extras)) }
}

/// Gives `*count` spawn points, each an x and a y, or null if there are none. The effect owns them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_spawn_points(
    effect: *const EffectHandle,
    points: *mut *const f32,
    count: *mut usize,
) -> Status {
    guard(|| unsafe {
        let owned = &shared(effect, "effect")?.effect.spawn_points;
        let (points, count) = (output(points, "points")?, output(count, "count")?);
        points.write(if owned.is_empty() { ptr::null() } else { owned.as_ptr().cast() });
        count.write(owned.len());
        Ok(())
    })
}

/// Creates a system as qs_system_new does, with the effect's settings, extras and spawn points. It needs the effect no
/// further. `out` is written only on success. An effect with several layers is refused: see qs_prefab_from_effect.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_from_effect(effect: *const EffectHandle, out: *mut *mut System) -> Status {
    unsafe { get(effect, out, |handle| into_handle(System::from_effect(&handle.effect)?)) }
}

/// Gives the factors to draw the effect with, on a premultiplied texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_blend(effect: *const EffectHandle, out: *mut Blend) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.effect.blend)) }
}

/// Writes two floats: the x and y at which the editor had the emitter. cocos2d-x puts the node there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_node_position(effect: *const EffectHandle, out: *mut f32) -> Status {
    unsafe { get(effect, out.cast::<[f32; 2]>(), |handle| Ok(handle.effect.node_position)) }
}

/// Gives the kind of file that the effect came from.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_format(effect: *const EffectHandle, out: *mut Format) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.effect.format)) }
}

/// Gives the image's file name in UTF-8, without any folder, or "". The effect owns the string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_texture_name(effect: *const EffectHandle, out: *mut *const c_char) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.texture_name.as_ptr())) }
}

/// Gives the image's name as the file has it, folders included. The effect owns the string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_texture_path(effect: *const EffectHandle, out: *mut *const c_char) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.texture_path.as_ptr())) }
}

/// Counts the things wrong with the file: odd values, an invalid blend factor, a missing or damaged image.
/// The first call decodes the image, to check it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_warning_count(effect: *const EffectHandle, out: *mut usize) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.warnings()?.len())) }
}

/// Gives one warning in UTF-8. The string lasts until the effect is freed or is supplied with a texture.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_warning(
    effect: *const EffectHandle,
    index: usize,
    out: *mut *const c_char,
) -> Status {
    let past_the_end = Error::Invalid { field: "index", reason: "is not below the warning count" };
    unsafe { get(effect, out, |handle| Ok(handle.warnings()?.get(index).ok_or(past_the_end)?.as_ptr())) }
}
