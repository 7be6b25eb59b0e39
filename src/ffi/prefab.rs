//! Effects that are ready for a world to play.

use super::events::event_kinds;
use super::pointers::{array, exclusive, free_handle, into_handle, output, shared};
use super::status::{Status, fail, guard};
use crate::config::MAX_LAYERS;
use crate::error::check_range;
use crate::heap::try_with_capacity;
use crate::{Blend, Error, Layer, LayerError, Prefab, System};

/// One layer of an effect that is made in code.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct PrefabLayer {
    /// Its config, extras, spawn points and features are copied.
    pub system: *const System,
    /// The factors to draw it with.
    pub blend: Blend,
    /// A number of your own for its texture, such as its handle, which each range hands back.
    pub image: u64,
}

impl From<LayerError> for Status {
    #[cold]
    fn from(error: LayerError) -> Self {
        fail(if error.error == Error::OutOfMemory { Self::OutOfMemory } else { Self::InvalidValue }, &error)
    }
}

/// Makes a prefab of 1 to `QS_MAX_LAYERS` layers. `prefab` is written only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_prefab_new(layers: *const PrefabLayer, count: usize, prefab: *mut *mut Prefab) -> Status {
    guard(|| unsafe {
        check_range("count", count as f64, 1.0, MAX_LAYERS as f64)?;
        let (layers, prefab) = (array(layers, count, "layers")?, output(prefab, "prefab")?);
        let (mut copies, mut described, mut images) = (try_with_capacity(count)?, try_with_capacity(count)?, [0; MAX_LAYERS]);
        for layer in layers {
            let system = shared(layer.system, "system")?;
            copies.push((system, system.extras(), system.features()));
        }
        for (((system, extras, features), layer), image) in copies.iter().zip(layers).zip(&mut images) {
            let (config, spawn_points) = (system.config(), system.spawn_points());
            described.push(Layer { config, extras, features, spawn_points, blend: layer.blend });
            *image = layer.image;
        }
        prefab.write(into_handle(Prefab::new(&described, &images[..count])?)?);
        Ok(())
    })
}

/// Frees a prefab. Its plays go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_prefab_free(prefab: *mut Prefab) {
    unsafe { free_handle(prefab) }
}

/// Makes later plays report these `QS_RECORD_` kinds of event of a layer, and no others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_prefab_record_events(prefab: *mut Prefab, layer: usize, kinds: u32) -> Status {
    guard(|| Ok(unsafe { exclusive(prefab, "prefab") }?.record_events(layer, event_kinds(kinds)?)?))
}

/// How many layers it has; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_prefab_layers(prefab: *const Prefab) -> usize {
    unsafe { prefab.as_ref() }.map_or(0, Prefab::layers)
}

/// How much of a world's `particles` one play takes; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_prefab_capacity(prefab: *const Prefab) -> usize {
    unsafe { prefab.as_ref() }.map_or(0, Prefab::capacity)
}
