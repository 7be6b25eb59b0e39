//! Creating a system and setting it up.

use super::pointers::{choose, exclusive, free_handle, into_handle, output, settings, shared};
use super::status::{Status, guard};
use crate::simd::DefaultFloatMode;
use crate::{Behavior, Blend, Config, Isa, System};

/// Runs the body of an entry point that changes a system.
#[inline(always)]
pub(super) unsafe fn change(system: *mut System, body: impl FnOnce(&mut System) -> Result<(), Status>) -> Status {
    guard(|| body(unsafe { exclusive(system, "system") }?))
}

/// For a change that cannot fail.
#[inline(always)]
pub(super) unsafe fn command(system: *mut System, body: impl FnOnce(&mut System)) -> Status {
    unsafe {
        change(system, |system| {
            body(system);
            Ok(())
        })
    }
}

/// Runs an entry point that copies something out of a system.
pub(super) unsafe fn read<T>(system: *const System, to: *mut T, name: &str, get: impl FnOnce(&System) -> T) -> Status {
    guard(|| unsafe {
        let value = get(shared(system, "system")?);
        output(to, name)?.write(value);
        Ok(())
    })
}

/// Runs an entry point that answers a question which takes arithmetic, and has `for_null` in place of a status.
pub(super) unsafe fn ask<T>(system: *const System, for_null: T, question: impl FnOnce(&System) -> T) -> T {
    let _float_mode = DefaultFloatMode::enter();
    unsafe { system.as_ref() }.map_or(for_null, question)
}

/// Creates an active emitter with no particles yet, at the origin, writing `qs_quad`s in node space, with the standard
/// behaviour and a seed of its own. `system` is written only on success.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_new(config: *const Config, system: *mut *mut System) -> Status {
    guard(|| unsafe {
        let (config, system) = (settings(config, "config")?, output(system, "system")?);
        system.write(into_handle(System::new(config)?)?);
        Ok(())
    })
}

/// Frees a system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_free(system: *mut System) {
    unsafe { free_handle(system) }
}

/// Copies out the settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_config(system: *const System, config: *mut Config) -> Status {
    unsafe { read(system, config, "config", |system| *system.config()) }
}

/// Changes the settings. Live particles keep what they were born with, and survive a change of capacity; only a change
/// of emitter mode removes them. The emission rate does not follow the capacity. Allocates only to grow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_config(system: *mut System, config: *const Config) -> Status {
    unsafe { change(system, |system| Ok(system.set_config(settings(config, "config")?)?)) }
}

/// Makes room to import up to `capacity` particles, whatever `total_particles` is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_reserve(system: *mut System, capacity: usize) -> Status {
    unsafe { change(system, |system| Ok(system.reserve(capacity)?)) }
}

/// Tells it the factors that its particles are drawn with, so that opacity and fades work under them. A system from an
/// effect has that effect's. Any other takes alpha alone to be enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_blend(system: *mut System, blend: Blend) -> Status {
    unsafe { command(system, |system| system.set_blend(blend)) }
}

/// Chooses a `qs_behavior`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_behavior(system: *mut System, behavior: u32) -> Status {
    match choose(behavior, &[Behavior::Standard, Behavior::EngineExact], "behavior") {
        Ok(behavior) => unsafe { command(system, |system| system.set_behavior(behavior)) },
        Err(status) => status,
    }
}

/// Seeds the next births, and through them all later ones. To follow cocos2d-x, use the engine-exact behaviour and
/// pass its `rand()` before each step whose plan needs a seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_seed(system: *mut System, seed: u64) -> Status {
    unsafe { command(system, |system| system.set_seed(seed)) }
}

/// Chooses a `qs_isa` in place of the fastest, for benchmarks and tests. Fails if the processor lacks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_isa(system: *mut System, isa: u32) -> Status {
    unsafe { change(system, |system| Ok(system.set_isa(choose(isa, &Isa::all(), "isa")?)?)) }
}

