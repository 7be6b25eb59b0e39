//! Where one caller at a time publishes jobs for helpers to take.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicUsize};

use crate::simd::DefaultFloatMode;

/// Odd while a caller has the queue. It changes with each new piece of work, and when the session ends.
static STATE: AtomicUsize = AtomicUsize::new(0);
/// The work on the caller's stack, or null.
static WORK: AtomicPtr<Work> = AtomicPtr::new(null_mut());
/// Helpers that may be holding the pointer above.
static VISITORS: AtomicUsize = AtomicUsize::new(0);

pub(super) const MOST_JOBS: usize = 128;

struct Work<'a> {
    job: &'a (dyn Fn(usize) + Sync),
    taken: &'a [AtomicBool],
    threads: usize,
    panicked: AtomicBool,
}

impl Work<'_> {
    /// Each seat starts on a share of its own, and then works backwards into the others'. So a thread gets much the
    /// same particles in every phase and frame, and finds them in its own cache.
    fn take_jobs(&self, seat: usize) {
        let jobs = self.taken.len();
        let home = jobs * (seat % self.threads) / self.threads..jobs * (seat % self.threads + 1) / self.threads;
        let order = home.clone().chain((0..home.start).rev()).chain((home.end..jobs).rev());
        let ours = order.filter(|&job| !self.taken[job].load(Relaxed) && !self.taken[job].swap(true, Relaxed));
        if catch_unwind(AssertUnwindSafe(|| ours.for_each(self.job))).is_err() {
            self.panicked.store(true, Relaxed);
        }
    }
}

/// One caller's hold on the queue, for the few phases of one call. Helpers stay awake until it ends.
pub(super) struct Session {
    /// Counting the caller, who has seat 0.
    pub threads: usize,
}

impl Session {
    /// None if another caller has the queue.
    pub fn open(threads: usize) -> Option<Self> {
        (STATE.fetch_or(1, Acquire) & 1 == 0).then(|| Self { threads })
    }

    /// Returns when `job` has run once for each number below `jobs`, which is at most `MOST_JOBS`.
    pub fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        let taken = [const { AtomicBool::new(false) }; MOST_JOBS];
        let work = Work { job, taken: &taken[..jobs], threads: self.threads, panicked: AtomicBool::new(false) };
        if jobs > 1 {
            WORK.store((&raw const work).cast_mut().cast(), SeqCst);
            STATE.fetch_add(2, Release);
        }
        work.take_jobs(0);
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
pub(super) fn help(seat: usize) {
    let _float_mode = DefaultFloatMode::enter();
    while let state = STATE.load(Acquire)
        && state & 1 == 1
    {
        VISITORS.fetch_add(1, SeqCst);
        // SAFETY: `Session::run` clears the pointer and then waits for visitors before its work goes out of scope.
        if let Some(work) = unsafe { WORK.load(SeqCst).as_ref() } {
            work.take_jobs(seat);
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
