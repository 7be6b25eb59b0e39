use std::ffi::c_void;

use super::pointers::{array, exclusive, free_handle, into_handle, output};
use super::status::{Status, guard};
use super::update::{report_count, vertex_buffer};
use crate::{Batch, Error, System};

/// A system and its buffer.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct BatchItem {
    /// No system may occur twice in a call.
    pub system: *mut System,
    /// Null to step the system without writing it. Buffers must not overlap.
    pub buffer: *mut c_void,
    /// The buffer's length.
    pub bytes: usize,
}

/// Creates what it takes to update up to `systems` systems in one call, and starts the workers if they are not running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_batch_new(systems: usize, batch: *mut *mut Batch) -> Status {
    guard(|| unsafe {
        output(batch, "batch")?.write(into_handle(Batch::new(systems)?)?);
        Ok(())
    })
}

/// Frees a batch, but no system.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_batch_free(batch: *mut Batch) {
    unsafe { free_handle(batch) }
}

/// Refuses a null or a repeat, either of which would be undefined behaviour as a `&mut`.
unsafe fn check_distinct(systems: impl Iterator<Item = *mut System> + Clone) -> Result<(), Status> {
    let mut listed = 0;
    let result = systems.clone().try_for_each(|system| {
        if std::mem::replace(&mut unsafe { exclusive(system, "system") }?.listed, true) {
            return Err(Error::Invalid { field: "system", reason: "occurs twice in the batch" }.into());
        }
        listed += 1;
        Ok(())
    });
    systems.take(listed).for_each(|system| unsafe { (*system).listed = false });
    result
}

/// Updates each of `item_count` systems into its own buffer, shared among the threads by particle count. The results
/// are those of updating each by itself; `qs_system_count` gives each one's count.
///
/// `count`, unless null, receives the live particles in all, or the bound of the first buffer that is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_batch_update(
    batch: *mut Batch,
    dt: f32,
    items: *const BatchItem,
    item_count: usize,
    count: *mut usize,
) -> Status {
    guard(|| unsafe {
        let (batch, items) = (exclusive(batch, "batch")?, array(items, item_count, "items")?);
        check_distinct(items.iter().map(|item| item.system))?;
        let buffer = |item: &BatchItem| (!item.buffer.is_null()).then(|| vertex_buffer(item.buffer, item.bytes));
        items.iter().try_for_each(|item| buffer(item).transpose().map(drop))?;
        let mut systems = items.iter().map(|item| (&mut *item.system, buffer(item).and_then(Result::ok)));
        report_count(batch.run(dt, &mut systems, None), count)
    })
}

/// Updates `system_count` different systems into one buffer, in order and without gaps, for a single draw call. They
/// must share a layout; give each a placement whose output is a common space.
///
/// `count`, unless null, receives the live particles in all, or the room needed if the buffer is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_batch_update_packed(
    batch: *mut Batch,
    dt: f32,
    systems: *const *mut System,
    system_count: usize,
    buffer: *mut c_void,
    bytes: usize,
    count: *mut usize,
) -> Status {
    guard(|| unsafe {
        let (batch, systems) = (exclusive(batch, "batch")?, array(systems, system_count, "systems")?);
        check_distinct(systems.iter().copied())?;
        let systems = systems.iter().map(|&system| &mut *system);
        report_count(batch.update_packed(dt, systems, vertex_buffer(buffer, bytes)?), count)
    })
}
