//! The atomics and the waiting that the job queue is built from. Its model test puts loom's in their place.

pub(super) use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize, fence};

/// For waits of microseconds. Yielding now and then lets the awaited thread run if it shares this core.
pub(super) fn wait_until(done: impl Fn() -> bool) {
    let mut spins = 0_u32;
    while !done() {
        spins = spins.wrapping_add(1);
        if spins.is_multiple_of(128) { std::thread::yield_now() } else { std::hint::spin_loop() }
    }
}
