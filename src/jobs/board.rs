//! Where one caller at a time publishes jobs for helpers to take.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use crate::lanes::DefaultFloatMode;

/// Odd while a caller has the board. It changes with each new piece of work, and when the session ends.
static STATE: AtomicUsize = AtomicUsize::new(0);
/// The work on the caller's stack, or null.
static WORK: AtomicPtr<Work> = AtomicPtr::new(null_mut());
/// Helpers that may be holding the pointer above.
static VISITORS: AtomicUsize = AtomicUsize::new(0);

struct Work<'a> {
    job: &'a (dyn Fn(usize) + Sync),
    jobs: usize,
    next: AtomicUsize,
    panicked: AtomicBool,
}

impl Work<'_> {
    fn take_jobs(&self) {
        let take = || {
            while let number = self.next.fetch_add(1, Relaxed)
                && number < self.jobs
            {
                (self.job)(number);
            }
        };
        if catch_unwind(AssertUnwindSafe(take)).is_err() {
            self.panicked.store(true, Relaxed);
        }
    }
}

/// One caller's hold on the board, for the few phases of one call. Helpers stay awake until it ends.
pub(super) struct Session(());

impl Session {
    /// None if another caller has the board.
    pub fn open() -> Option<Self> {
        (STATE.fetch_or(1, Acquire) & 1 == 0).then(|| Self(()))
    }

    /// Returns when `job` has run once for each number below `jobs`.
    pub fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        let work = Work { job, jobs, next: AtomicUsize::new(0), panicked: AtomicBool::new(false) };
        if jobs > 1 {
            WORK.store((&raw const work).cast_mut().cast(), SeqCst);
            STATE.fetch_add(2, Release);
        }
        work.take_jobs();
        WORK.store(null_mut(), SeqCst);
        wait_until(|| VISITORS.load(SeqCst) == 0);
        assert!(!work.panicked.into_inner(), "a job panicked");
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        STATE.fetch_add(1, Release);
    }
}

/// Takes jobs for as long as a session is open.
pub(super) fn help() {
    let _float_mode = DefaultFloatMode::enter();
    while let state = STATE.load(Acquire)
        && state & 1 == 1
    {
        VISITORS.fetch_add(1, SeqCst);
        // SAFETY: `Session::run` clears the pointer and then waits for visitors before its work goes out of scope.
        if let Some(work) = unsafe { WORK.load(SeqCst).as_ref() } {
            work.take_jobs();
        }
        VISITORS.fetch_sub(1, SeqCst);
        wait_until(|| STATE.load(Relaxed) != state);
    }
}

/// For waits of microseconds. Yielding now and then lets the awaited thread run if it shares this core.
fn wait_until(done: impl Fn() -> bool) {
    let mut spins = 0_u32;
    while !done() {
        spins = spins.wrapping_add(1);
        if spins.is_multiple_of(128) { std::thread::yield_now() } else { std::hint::spin_loop() }
    }
}
