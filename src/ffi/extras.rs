use super::pointers::{array, settings};
use super::status::{Status, guard};
use super::system::{change, read};
use crate::{Extras, System};

/// Extras that change nothing.
#[unsafe(no_mangle)]
pub extern "C" fn qs_extras_default() -> Extras {
    Extras::default()
}

/// Checks every extra against its range, and against the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_extras_validate(extras: *const Extras) -> Status {
    guard(|| Ok(unsafe { settings(extras, "extras") }?.validate()?))
}

/// Copies out the extras.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_extras(system: *const System, extras: *mut Extras) -> Status {
    unsafe { read(system, extras, "extras", System::extras) }
}

/// Changes the extras, which is cheap enough to do on every frame. What happens at a birth leaves live particles alone;
/// everything else acts on them at once.
///
/// It allocates the first time that the extras are not the defaults, and the first time that they need random atlas
/// frames, smooth births or world space.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_extras(system: *mut System, extras: *const Extras) -> Status {
    unsafe { change(system, |system| Ok(system.set_extras(settings(extras, "extras")?)?)) }
}

/// Copies `count` points, each an x and a y relative to `source_position`, for `QS_SHAPE_POINTS` to pick from. It
/// allocates only for more than there have ever been, or to stop sharing an effect's or another system's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_spawn_points(system: *mut System, points: *const f32, count: usize) -> Status {
    unsafe { change(system, |system| Ok(system.set_spawn_points(array(points.cast(), count, "points")?)?)) }
}

/// How many particles an attractor absorbed in the latest update; 0 for null. They are invisible, and count until the
/// next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_absorbed(system: *const System, attractor: usize) -> usize {
    unsafe { system.as_ref() }.map_or(0, |system| system.absorbed(attractor))
}
