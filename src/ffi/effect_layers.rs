use std::ffi::c_char;

use super::effect::{EffectHandle, check_room_to_read, get, load};
use super::pointers::{array, into_handle, shared};
use super::status::Status;
use crate::formats::LayerImage;
use crate::{Error, Prefab};

const NO_SUCH_LAYER: Error = Error::Invalid { field: "layer", reason: "is not below the layer count" };

/// Counts the effect's layers: 1, unless it is a plist with qsLayers. The calls that give settings or an image give
/// those of layer 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_layer_count(effect: *const EffectHandle, out: *mut usize) -> Status {
    unsafe { get(effect, out, |handle| Ok(1 + handle.effect.layers.len())) }
}

/// Makes an effect of one layer alone, from which to take its image and settings. Free it with qs_effect_free.
/// On failure `*out` is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_copy_layer(
    effect: *const EffectHandle,
    layer: usize,
    out: *mut *mut EffectHandle,
) -> Status {
    unsafe {
        load(out, || {
            let handle = shared(effect, "effect")?;
            check_room_to_read(handle.file_length)?;
            Ok((handle.effect.layer_alone(layer).ok_or(NO_SUCH_LAYER)?, handle.file_length))
        })
    }
}

/// Gives what people call the effect's first layer, in UTF-8, or "". The effect owns the string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_name(effect: *const EffectHandle, out: *mut *const c_char) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.name.as_ptr())) }
}

/// Gives the number of the first layer that has the same image as `layer`. One texture serves both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_effect_image_number(effect: *const EffectHandle, layer: usize, out: *mut usize) -> Status {
    unsafe { get(effect, out, |handle| Ok(handle.effect.image_number(layer).ok_or(NO_SUCH_LAYER)?)) }
}

/// Makes a prefab of every layer, for a world to play. It needs the effect no further. `images` has an item for each
/// layer. If `count` is 0, the ids are those of qs_effect_image_number, and the blend factors those of qs_effect_blend.
/// `out` is written only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_prefab_from_effect(
    effect: *const EffectHandle,
    images: *const LayerImage,
    count: usize,
    out: *mut *mut Prefab,
) -> Status {
    unsafe {
        get(effect, out, |handle| {
            check_room_to_read(0)?;
            let unchecked = array(images.cast::<std::mem::MaybeUninit<LayerImage>>(), count, "images")?;
            // A flag must be looked at while it is still a byte.
            if unchecked.iter().any(|image| (&raw const (*image.as_ptr()).opacity_modify_rgb).cast::<u8>().read() > 1) {
                return Err(Error::Invalid { field: "opacity_modify_rgb", reason: "is neither true nor false" }.into());
            }
            let prefab = match array(images, count, "images")? {
                [] => handle.effect.prefab(&handle.effect.image_numbers().iter().map(|&n| n as u64).collect::<Vec<_>>()),
                images => handle.effect.prefab_for(images),
            };
            into_handle(prefab?)
        })
    }
}
