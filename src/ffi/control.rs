//! Controlling emission, and asking about it.

use super::pointers::report;
use super::status::Status;
use super::system::{ask, command};
use crate::System;

/// Ends emission. Live particles play out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_stop(system: *mut System) -> Status {
    unsafe { command(system, System::stop) }
}

/// Starts emission afresh and removes the live particles, so that after the same seed it plays as a new system would. A
/// pause stays. The engine-exact behaviour keeps the saved-up births too, and its particles are only killed, and count
/// until the next step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_reset(system: *mut System) -> Status {
    unsafe { command(system, System::reset) }
}

/// Fires a one-shot again, bursts included, while its live particles play on. Where the capacity cannot hold both, those
/// nearest their end make way. While any live, there is no prewarm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_restart(system: *mut System) -> Status {
    unsafe { command(system, System::restart) }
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
    unsafe { ask(system, true, System::is_full) }
}

/// Whether nothing lives, and nothing more will be born: emission has stopped, or its rate is 0 and the last burst has
/// passed. True for null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_is_finished(system: *const System) -> bool {
    unsafe { ask(system, true, System::is_finished) }
}

