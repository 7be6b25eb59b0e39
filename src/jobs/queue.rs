//! Where one caller at a time publishes jobs for helpers to take. `tests/job_queue.rs` checks it with loom.
#![allow(unsafe_code)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};

use super::MOST_JOBS;
use super::wait::{AtomicBool, AtomicPtr, AtomicUsize, fence, wait_until};

#[derive(Default)]
pub(super) struct Queue {
    /// Odd while a caller has the queue. It changes with each new piece of work, and when the session ends.
    state: AtomicUsize,
    /// The `Work` on the caller's stack, or null.
    work: AtomicPtr<()>,
    /// Helpers that may be holding that pointer.
    visitors: AtomicUsize,
}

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
pub(super) struct Session<'a> {
    queue: &'a Queue,
    threads: usize,
    /// Two runs at once would take each other's pointer.
    one_thread: std::marker::PhantomData<std::cell::Cell<()>>,
}

impl Queue {
    /// For `threads` threads, counting the caller, who has seat 0. None if another caller has the queue.
    pub fn open(&self, threads: usize) -> Option<Session<'_>> {
        (self.state.fetch_or(1, Acquire) & 1 == 0).then(|| Session {
            queue: self,
            threads,
            one_thread: Default::default(),
        })
    }

    /// Takes jobs for as long as a session is open.
    pub fn help(&self, seat: usize) {
        while let state = self.state.load(Acquire)
            && state & 1 == 1
        {
            self.visitors.fetch_add(1, Relaxed);
            // With the fence in `run`: either the caller sees this visitor, or this sees the pointer cleared.
            fence(SeqCst);
            // SAFETY: `Session::run` clears the pointer and then waits for visitors before its work goes out of scope.
            if let Some(work) = unsafe { self.work.load(Acquire).cast::<Work>().as_ref() } {
                work.take_jobs(seat);
            }
            self.visitors.fetch_sub(1, Release);
            wait_until(|| self.state.load(Relaxed) != state);
        }
    }
}

impl Session<'_> {
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Returns when `job` has run once for each number below `jobs`, which is at most `MOST_JOBS`.
    pub fn run(&self, jobs: usize, job: &(dyn Fn(usize) + Sync)) {
        let taken: [_; MOST_JOBS] = std::array::from_fn(|_| AtomicBool::new(false));
        let work = Work { job, taken: &taken[..jobs], threads: self.threads, panicked: AtomicBool::new(false) };
        if jobs > 1 {
            self.queue.work.store((&raw const work).cast_mut().cast(), Release);
            self.queue.state.fetch_add(2, Release);
        }
        work.take_jobs(0);
        self.queue.work.store(null_mut(), Relaxed);
        fence(SeqCst);
        wait_until(|| self.queue.visitors.load(Acquire) == 0);
        assert!(!work.panicked.load(Relaxed), "a job panicked");
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        self.queue.state.fetch_add(1, Release);
    }
}
