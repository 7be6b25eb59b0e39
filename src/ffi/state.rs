//! Saving, restoring and editing a running system.

use super::pointers::{array, output_array, report, settings, shared};
use super::status::{Status, guard};
use super::system::{change, command, read};
use crate::{Clock, Particle, System};

/// Makes `to` a copy of `from` in every way, so that the same calls give the same bytes, as rollback needs. It allocates
/// only to grow, so never between systems that were set up alike.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_copy(to: *mut System, from: *const System) -> Status {
    if !to.is_null() && std::ptr::eq(to, from) {
        return Status::Ok;
    }
    unsafe { change(to, |to| Ok(to.copy_from(shared(from, "from")?)?)) }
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

/// Overwrites `count` particles from number `first` on, in drawing order, adding any that go past the live ones, up to
/// the capacity. Pass the live count as `first` to append.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_import(
    system: *mut System,
    first: usize,
    particles: *const Particle,
    count: usize,
) -> Status {
    unsafe { change(system, |system| Ok(system.import(first, array(particles, count, "particles")?)?)) }
}

/// Removes the particles from number `count` on, in drawing order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_truncate(system: *mut System, count: usize) -> Status {
    unsafe { command(system, |system| system.truncate(count)) }
}
