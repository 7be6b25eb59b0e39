//! Creating, setting up, controlling and asking about a system.

use super::pointers::{
    array, choose, exclusive, free_handle, into_handle, output, output_array, report, settings, shared,
};
use super::status::{Status, guard};
use crate::{Behavior, Clock, Config, Isa, Particle, Placement, System};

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

/// An emitter at the origin, with its vertices written in node space.
#[unsafe(no_mangle)]
pub extern "C" fn qs_placement_default() -> Placement {
    Placement::default()
}

/// An unturned, unscaled emitter at (x, y), with its vertices written in world space.
#[unsafe(no_mangle)]
pub extern "C" fn qs_placement_at(x: f32, y: f32) -> Placement {
    Placement::at(x, y)
}

/// Moves the emitter, or changes the space that vertices are written in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_placement(system: *mut System, placement: *const Placement) -> Status {
    unsafe { change(system, |system| Ok(system.set_placement(settings(placement, "placement")?)?)) }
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

/// Ends emission. Live particles play out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_stop(system: *mut System) -> Status {
    unsafe { command(system, System::stop) }
}

/// Starts emission afresh and removes the live particles. In the engine-exact behaviour they are only killed, and
/// count until the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_reset(system: *mut System) -> Status {
    unsafe { command(system, System::reset) }
}

/// Suspends births. Live particles and the duration run on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_pause(system: *mut System) -> Status {
    unsafe { command(system, System::pause) }
}

/// Undoes `qs_system_pause`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_resume(system: *mut System) -> Status {
    unsafe { command(system, System::resume) }
}

/// Adds `count` particles now, or as many as there is room for. It works after a stop too, but not while paused.
/// `emitted` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_emit(system: *mut System, count: usize, emitted: *mut usize) -> Status {
    unsafe { command(system, |system| report(emitted, system.emit(count))) }
}

/// The live particles; 0 for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_count(system: *const System) -> usize {
    unsafe { system.as_ref() }.map_or(0, System::count)
}

/// The particles that the storage holds, which never shrinks; 0 for null. A buffer for this many always suffices.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_capacity(system: *const System) -> usize {
    unsafe { system.as_ref() }.map_or(0, System::capacity)
}

/// Whether emission has yet to stop; false for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_is_active(system: *const System) -> bool {
    unsafe { system.as_ref() }.is_some_and(System::is_active)
}

/// Whether there is no room for a birth; true for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_is_full(system: *const System) -> bool {
    unsafe { system.as_ref() }.is_none_or(System::is_full)
}

/// Whether emission has stopped and the last particle has died; true for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_is_finished(system: *const System) -> bool {
    unsafe { system.as_ref() }.is_none_or(System::is_finished)
}

/// The clock of an emitter that has just started.
#[unsafe(no_mangle)]
pub extern "C" fn qs_clock_default() -> Clock {
    Clock::default()
}

/// Copies out the emitter's progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_clock(system: *const System, clock: *mut Clock) -> Status {
    unsafe { read(system, clock, "clock", System::clock) }
}

/// Replaces the emitter's progress.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_set_clock(system: *mut System, clock: *const Clock) -> Status {
    unsafe { change(system, |system| Ok(system.set_clock(settings(clock, "clock")?)?)) }
}

/// Copies out up to `room` live particles, in drawing order, from number `first` on. `exported` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_export(
    system: *const System,
    first: usize,
    particles: *mut Particle,
    room: usize,
    exported: *mut usize,
) -> Status {
    guard(|| unsafe {
        let live = shared(system, "system")?.export_from(first);
        let places = output_array(particles, room, "particles")?;
        report(exported, room.min(live.len()));
        places.iter_mut().zip(live).for_each(|(place, particle)| _ = place.write(particle));
        Ok(())
    })
}

/// Overwrites `count` particles from number `first` on, adding any that go past the live ones, up to the capacity.
/// Pass the live count as `first` to append.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_import(
    system: *mut System,
    first: usize,
    particles: *const Particle,
    count: usize,
) -> Status {
    unsafe { change(system, |system| Ok(system.import(first, array(particles, count, "particles")?)?)) }
}

/// Removes the particles from number `count` on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_truncate(system: *mut System, count: usize) -> Status {
    unsafe { command(system, |system| system.truncate(count)) }
}
