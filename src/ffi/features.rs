//! A getter and a setter for each feature's struct, and a setter for each list.

use super::pointers::{settings, settings_array, sized};
use super::status::Status;
use super::system::{change, read};
use crate::config::ShortList;
use crate::error::check_range;
use crate::{Collider, Collisions, ColorStop, CurveStop, FeatureSettings, Layering, Ribbon, Sprite, SubEmitter};
use crate::{System, Turbulence, Wind};

unsafe fn get<T>(system: *const System, to: *mut T, name: &'static str, pick: fn(&FeatureSettings) -> T) -> Status {
    match unsafe { sized(to, name) } {
        Ok(_) => unsafe { read(system, to, name, |system| pick(&system.features())) },
        Err(status) => status,
    }
}

unsafe fn edit(system: *mut System, edit: &dyn Fn(&mut FeatureSettings) -> Result<(), Status>) -> Status {
    unsafe {
        change(system, |system| {
            let mut features = system.features();
            edit(&mut features)?;
            Ok(system.set_features(&features)?)
        })
    }
}

unsafe fn set<T: crate::config::Settings>(
    system: *mut System,
    from: *const T,
    name: &'static str,
    pick: fn(&mut FeatureSettings) -> &mut T,
) -> Status {
    unsafe { edit(system, &|features| settings(from, name).map(|from| *pick(features) = *from)) }
}

unsafe fn set_list<T: crate::config::Settings + Default, const N: usize>(
    system: *mut System,
    (items, count, name): (*const T, usize, &'static str),
    pick: fn(&mut FeatureSettings) -> &mut ShortList<T, N>,
) -> Status {
    unsafe {
        edit(system, &|features| {
            check_range("count", count as f64, 0.0, N as f64)?;
            *pick(features) = settings_array(items, count, name)?.iter().copied().collect();
            Ok(())
        })
    }
}

/// No offset and no delay.
#[unsafe(no_mangle)]
pub extern "C" fn qs_layering_default() -> Layering {
    Layering::default()
}

/// Copies out the settings. `layering` must have its `struct_size` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_layering(system: *const System, layering: *mut Layering) -> Status {
    unsafe { get(system, layering, "layering", |features| features.layering) }
}

/// Sets where and when the emitter starts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_layering(system: *mut System, layering: *const Layering) -> Status {
    unsafe { set(system, layering, "layering", |features| &mut features.layering) }
}

/// No sub-emitter.
#[unsafe(no_mangle)]
pub extern "C" fn qs_sub_emitter_default() -> SubEmitter {
    SubEmitter::default()
}

/// Copies out the settings. `sub_emitter` must have its `struct_size` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_sub_emitter(system: *const System, sub_emitter: *mut SubEmitter) -> Status {
    unsafe { get(system, sub_emitter, "sub_emitter", |features| features.sub_emitter) }
}

/// Sets whether and how it is born from another system, through `qs_system_emit_from`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_sub_emitter(system: *mut System, sub_emitter: *const SubEmitter) -> Status {
    unsafe { set(system, sub_emitter, "sub_emitter", |features| &mut features.sub_emitter) }
}

/// No turbulence.
#[unsafe(no_mangle)]
pub extern "C" fn qs_turbulence_default() -> Turbulence {
    Turbulence::default()
}

/// Copies out the settings. `turbulence` must have its `struct_size` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_turbulence(system: *const System, turbulence: *mut Turbulence) -> Status {
    unsafe { get(system, turbulence, "turbulence", |features| features.turbulence) }
}

/// Sets the turbulence.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_turbulence(system: *mut System, turbulence: *const Turbulence) -> Status {
    unsafe { set(system, turbulence, "turbulence", |features| &mut features.turbulence) }
}

/// No wind.
#[unsafe(no_mangle)]
pub extern "C" fn qs_wind_default() -> Wind {
    Wind::default()
}

/// Copies out the settings. `wind` must have its `struct_size` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_wind(system: *const System, wind: *mut Wind) -> Status {
    unsafe { get(system, wind, "wind", |features| features.wind) }
}

/// Sets the wind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_wind(system: *mut System, wind: *const Wind) -> Status {
    unsafe { set(system, wind, "wind", |features| &mut features.wind) }
}

/// Copies the curve, of up to `QS_MAX_STOPS`, that multiplies a particle's speed over its life.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_speed_stops(system: *mut System, stops: *const CurveStop, count: usize) -> Status {
    unsafe { set_list(system, (stops, count, "stops"), |features| &mut features.speed_stops) }
}

/// Particles that bounce off their own colliders.
#[unsafe(no_mangle)]
pub extern "C" fn qs_collisions_default() -> Collisions {
    Collisions::default()
}

/// Copies out the settings. `collisions` must have its `struct_size` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_collisions(system: *const System, collisions: *mut Collisions) -> Status {
    unsafe { get(system, collisions, "collisions", |features| features.collisions) }
}

/// Sets what particles do when they hit something.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_collisions(system: *mut System, collisions: *const Collisions) -> Status {
    unsafe { set(system, collisions, "collisions", |features| &mut features.collisions) }
}

/// Copies the system's own colliders, up to `QS_MAX_COLLIDERS`, placed from its node with y up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_colliders(system: *mut System, colliders: *const Collider, count: usize) -> Status {
    unsafe { set_list(system, (colliders, count, "colliders"), |features| &mut features.colliders) }
}

/// Plain quads.
#[unsafe(no_mangle)]
pub extern "C" fn qs_sprite_default() -> Sprite {
    Sprite::default()
}

/// Copies out the settings. `sprite` must have its `struct_size` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_sprite(system: *const System, sprite: *mut Sprite) -> Status {
    unsafe { get(system, sprite, "sprite", |features| features.sprite) }
}

/// Sets the quads' stretch, pivot and image rotation.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_sprite(system: *mut System, sprite: *const Sprite) -> Status {
    unsafe { set(system, sprite, "sprite", |features| &mut features.sprite) }
}

/// Copies the curve that multiplies a quad's width over its life.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_width_stops(system: *mut System, stops: *const CurveStop, count: usize) -> Status {
    unsafe { set_list(system, (stops, count, "stops"), |features| &mut features.width_stops) }
}

/// Copies the curve that multiplies a quad's height over its life.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_height_stops(system: *mut System, stops: *const CurveStop, count: usize) -> Status {
    unsafe { set_list(system, (stops, count, "stops"), |features| &mut features.height_stops) }
}

/// No ribbon.
#[unsafe(no_mangle)]
pub extern "C" fn qs_ribbon_default() -> Ribbon {
    Ribbon::default()
}

/// Copies out the settings. `ribbon` must have its `struct_size` set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_ribbon(system: *const System, ribbon: *mut Ribbon) -> Status {
    unsafe { get(system, ribbon, "ribbon", |features| features.ribbon) }
}

/// Sets the ribbon.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_ribbon(system: *mut System, ribbon: *const Ribbon) -> Status {
    unsafe { set(system, ribbon, "ribbon", |features| &mut features.ribbon) }
}

/// Copies the curve that multiplies a ribbon's width, from its head to its tail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_ribbon_width_stops(system: *mut System, stops: *const CurveStop, count: usize) -> Status {
    unsafe { set_list(system, (stops, count, "stops"), |features| &mut features.ribbon_width_stops) }
}

/// Copies the gradient that multiplies a ribbon's colour, from its head to its tail.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_ribbon_color_stops(system: *mut System, stops: *const ColorStop, count: usize) -> Status {
    unsafe { set_list(system, (stops, count, "stops"), |features| &mut features.ribbon_color_stops) }
}

/// Makes births take this many evenly spaced places in turn: along the shape, or without one across the launch angles.
/// 0 leaves them at random.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_even_places(system: *mut System, places: u32) -> Status {
    unsafe {
        edit(system, &|features| {
            features.spacing.places = places;
            Ok(())
        })
    }
}

/// Chooses whether particles with a fixed step are drawn between their last two steps, which shows them one step late.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_interpolation(system: *mut System, is_on: bool) -> Status {
    unsafe {
        edit(system, &|features| {
            features.interpolation.is_on = is_on;
            Ok(())
        })
    }
}

/// Copies the game's colliders, up to `QS_MAX_WORLD_COLLIDERS`, which are in the space of the placement's `world`.
/// Particles meet them if `with_world` is set. It allocates only for more than there have ever been.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_world_colliders(system: *mut System, colliders: *const Collider, count: usize) -> Status {
    unsafe { change(system, |system| Ok(system.set_world_colliders(world_colliders(colliders, count)?)?)) }
}

/// Refuses too many before it reads any.
pub(super) unsafe fn world_colliders<'a>(colliders: *const Collider, count: usize) -> Result<&'a [Collider], Status> {
    check_range("count", count as f64, 0.0, crate::config::MAX_WORLD_COLLIDERS as f64)?;
    unsafe { settings_array(colliders, count, "colliders") }
}

/// The quads that a write gives: the live particles, times the segments of the ribbon behind each; 0 for null. Each
/// segment counts as a particle in what updates and writes report, in a plan's bound and in the capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_quad_count(system: *const System) -> usize {
    unsafe { system.as_ref() }.map_or(0, System::quad_count)
}

/// Whether it draws in a way that instances cannot show, so that writing them is refused; false for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_needs_quads(system: *const System) -> bool {
    unsafe { system.as_ref() }.is_some_and(System::needs_quads)
}
