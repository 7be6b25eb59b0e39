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
    texture_name: CString,
    pub(super) warnings: OnceLock<Vec<CString>>,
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

unsafe fn load(out: *mut *mut EffectHandle, read: impl FnOnce() -> Result<(Effect, usize), Status>) -> Status {
    guard(|| {
        let out = unsafe { output(out, "out") }?.write(ptr::null_mut());
        let (effect, file_length) = read()?;
        let texture_name = c_string(&effect.texture_name);
        let (warnings, image_bytes) = Default::default();
        *out = into_handle(EffectHandle { effect, texture_name, warnings, image_bytes, file_length })?;
        Ok(())
    })
}

unsafe fn get<T>(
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

impl EffectHandle {
    fn warnings(&self) -> Result<&[CString], Status> {
        if self.warnings.get().is_none() {
            check_room_to_read(self.file_length)?;
        }
        Ok(self.warnings.get_or_init(|| self.effect.warnings().iter().map(|text| c_string(text)).collect()))
    }
}

/// Loads a cocos plist, Egret JSON, .pex or Particle Designer JSON file, told apart by content. `path` is UTF-8.
/// On failure `*out` is null. A missing or damaged image is no failure: see qs_effect_warning_count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_load(path: *const c_char, out: *mut *mut EffectHandle) -> Status {
    unsafe {
        load(out, || {
            shared(path, "path")?;
            let path = CStr::from_ptr(path);
            #[cfg(unix)]
            let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(path.to_bytes());
            #[cfg(not(unix))]
            let path = path.to_str().map_err(|_| Error::Invalid { field: "path", reason: "is not UTF-8" })?;
            check_room_to_read(0)?;
            let bytes = Effect::read_file(Path::new(path))?;
            check_room_to_read(bytes.len())?;
            Ok((Effect::from_file(Path::new(path), &bytes)?, bytes.len()))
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

/// Takes a .pex effect as Starling does: y down, and the image's shape kept. Other formats are left alone.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_read_as_starling(effect: *mut EffectHandle) -> Status {
    guard(|| {
        let handle = unsafe { exclusive(effect, "effect") }?;
        check_room_to_read(handle.file_length)?;
        handle.effect.read_as_starling();
        Ok(())
    })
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
/// further. `out` is written only on success.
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
