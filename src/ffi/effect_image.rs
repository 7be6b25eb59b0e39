use std::ffi::c_void;
use std::ptr;

use super::effect::{EffectHandle, check_room_to_read};
use super::pointers::{array, exclusive, sized};
use super::status::{Status, guard};
use crate::formats::TextureSource;
use crate::{Blend, Effect};

/// An effect's image and the way to draw it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Image {
    /// Set by the defaults.
    pub struct_size: u32,
    /// Where it came from.
    pub source: TextureSource,
    /// Pixels.
    pub width: u32,
    /// Pixels.
    pub height: u32,
    /// The effect owns these, until it gives another image or is freed.
    pub bytes: *const u8,
    /// The number of bytes.
    pub length: usize,
    /// The factors to draw with.
    pub blend: Blend,
    /// Copy this into the config, so that vertex colours suit the image.
    pub opacity_modify_rgb: bool,
    /// Whether `bytes` are pixels whose colours are multiplied by alpha.
    pub premultiplied: bool,
}

/// An empty image, for qs_effect_texture or qs_effect_pixels to fill in.
#[unsafe(no_mangle)]
pub extern "C" fn qs_image_default() -> Image {
    Image {
        struct_size: size_of::<Image>() as u32,
        source: TextureSource::File,
        width: 0,
        height: 0,
        bytes: ptr::null(),
        length: 0,
        blend: Blend { source: 0, destination: 0 },
        opacity_modify_rgb: false,
        premultiplied: false,
    }
}

unsafe fn give_image(
    effect: *mut EffectHandle,
    image: *mut Image,
    read: impl FnOnce(&Effect) -> Result<(Vec<u8>, Image), Status>,
) -> Status {
    guard(|| unsafe {
        let handle = exclusive(effect, "effect")?;
        sized(image, "image")?;
        check_room_to_read(handle.file_length)?;
        let (bytes, facts) = read(&handle.effect)?;
        handle.image_bytes = bytes;
        image.write(Image { bytes: handle.image_bytes.as_ptr(), length: handle.image_bytes.len(), ..facts });
        Ok(())
    })
}

/// Gives the effect a copy of a PNG, JPEG, TIFF, TGA or WebP file, in place of the one that it names. Call it before
/// qs_effect_config: an Egret, Starling or Creator effect takes its aspect ratio from the image.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_supply_texture(
    effect: *mut EffectHandle,
    bytes: *const c_void,
    length: usize,
) -> Status {
    guard(|| unsafe {
        let handle = exclusive(effect, "effect")?;
        let bytes = array(bytes.cast::<u8>(), length, "bytes")?;
        check_room_to_read(length)?;
        let mut copy = Vec::new();
        copy.try_reserve_exact(length).map_err(|_| crate::Error::OutOfMemory)?;
        copy.extend_from_slice(bytes);
        handle.effect.supply_texture(copy)?;
        handle.file_length = handle.file_length.max(length);
        handle.warnings = Default::default();
        Ok(())
    })
}

/// Gives the image as a PNG, JPEG, TIFF, TGA or WebP file for you to decode and premultiply: the one supplied, else
/// the file that the effect names, else the embedded one. With no image at all the status is QS_STATUS_IO.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_texture(effect: *mut EffectHandle, image: *mut Image) -> Status {
    unsafe {
        give_image(effect, image, |effect| {
            let crate::formats::Texture { bytes, size: [width, height], source, .. } = effect.texture()?;
            let (blend, opacity_modify_rgb) = (effect.blend, effect.config.opacity_modify_rgb);
            Ok((bytes, Image { source, width, height, blend, opacity_modify_rgb, ..qs_image_default() }))
        })
    }
}

/// Gives the image as red, green, blue and alpha bytes, in rows from the top. `alpha` is a `qs_alpha`.
/// It needs the Cargo feature `images`.
#[cfg(feature = "images")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_pixels(effect: *mut EffectHandle, alpha: u32, image: *mut Image) -> Status {
    use crate::formats::{Alpha, Pixels};
    unsafe {
        give_image(effect, image, |effect| {
            let alpha =
                super::pointers::choose(alpha, &[Alpha::Straight, Alpha::Premultiplied, Alpha::AsCocos], "alpha")?;
            let Pixels { rgba, size: [width, height], source, premultiplied, blend, opacity_modify_rgb, .. } =
                effect.pixels(alpha)?;
            Ok((rgba, Image { source, width, height, blend, opacity_modify_rgb, premultiplied, ..qs_image_default() }))
        })
    }
}
