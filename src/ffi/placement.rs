//! Where a system is.

use super::pointers::settings;
use super::status::Status;
use super::system::change;
use crate::{Placement, System};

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

/// As `qs_system_set_placement`, for a jump: no births are spread along the way, and none inherit its velocity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_teleport(system: *mut System, placement: *const Placement) -> Status {
    unsafe { change(system, |system| Ok(system.teleport(settings(placement, "placement")?)?)) }
}
