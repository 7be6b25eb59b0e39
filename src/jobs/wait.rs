//! The atomics and the waiting that the job queue is built from. Its model test puts loom's in their place.

pub(super) use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, fence};
use std::time::Duration;
use std::{hint, thread};

/// Darwin's `sched_yield` drops the thread to the lowest priority for a whole time slice, so there it sleeps instead.
const YIELD_LOWERS_PRIORITY: bool = cfg!(target_vendor = "apple");
/// Even the shortest sleep is longer than most waits.
const SPINS: u32 = if YIELD_LOWERS_PRIORITY { 8192 } else { 128 };

/// For waits of microseconds. Stepping aside now and then lets the awaited thread run if it shares this core.
pub(super) fn wait_until(done: impl Fn() -> bool) {
    let mut spins = 0_u32;
    while !done() {
        spins = spins.wrapping_add(1);
        if !spins.is_multiple_of(SPINS) {
            hint::spin_loop();
        } else if YIELD_LOWERS_PRIORITY {
            thread::sleep(Duration::from_micros(10));
        } else {
            thread::yield_now();
        }
    }
}
