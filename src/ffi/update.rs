//! Planning, stepping and writing one system.

use std::ffi::c_void;

use super::pointers::{output, output_array, report, shared};
use super::status::{Status, guard};
use super::system::change;
use crate::{Bounds, Buffer, Error, Plan, System};

#[inline(always)]
pub(super) unsafe fn vertex_buffer<'a>(buffer: *mut c_void, bytes: usize) -> Result<Buffer<'a>, Status> {
    Ok(Buffer::uninit(unsafe { output_array(buffer.cast::<u8>(), bytes, "buffer") }?))
}

/// Reports the live count, or the bound that a buffer fell short of.
#[inline(always)]
pub(super) unsafe fn report_count(result: crate::Result<usize>, count: *mut usize) -> Result<(), Status> {
    if let Ok(particles) | Err(Error::BufferTooSmall { bound: particles, .. }) = result {
        unsafe { report(count, particles) };
    }
    Ok(result.map(drop)?)
}

/// Says what a step of `dt` seconds would do. It changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_plan(system: *const System, dt: f32, plan: *mut Plan) -> Status {
    guard(|| unsafe {
        let planned = shared(system, "system")?.plan(dt)?;
        output(plan, "plan")?.write(planned);
        Ok(())
    })
}

/// Steps `dt` seconds and writes the live particles to the start of `buffer`, which is `bytes` long and needs no
/// alignment. A step of 0 is an ordinary one, and a negative one counts as 0.
///
/// `count`, unless null, receives the live particles. If the buffer has no room for the live particles plus the births
/// that are due, the status is `QS_STATUS_BUFFER_TOO_SMALL` and `count` receives that number instead.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_update(
    system: *mut System,
    dt: f32,
    buffer: *mut c_void,
    bytes: usize,
    count: *mut usize,
) -> Status {
    unsafe { change(system, |system| report_count(system.update(dt, vertex_buffer(buffer, bytes)?), count)) }
}

/// Steps without writing anything, as for an effect that is off screen. `count` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_advance(system: *mut System, dt: f32, count: *mut usize) -> Status {
    unsafe { change(system, |system| report_count(system.advance(dt), count)) }
}

/// Writes the live particles without stepping. The arguments are as for `qs_system_update`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_write(
    system: *mut System,
    buffer: *mut c_void,
    bytes: usize,
    count: *mut usize,
) -> Status {
    unsafe { change(system, |system| report_count(system.write(vertex_buffer(buffer, bytes)?), count)) }
}

/// Gives the box around the quads that `qs_system_write` would write, or zeros if there are none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_system_bounds(system: *mut System, bounds: *mut Bounds) -> Status {
    unsafe {
        change(system, |system| {
            output(bounds, "bounds")?.write(system.bounds().unwrap_or_default());
            Ok(())
        })
    }
}
