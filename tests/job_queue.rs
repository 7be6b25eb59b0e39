//! The job queue's own source, under every interleaving that loom finds.
#![cfg(all(target_os = "linux", target_arch = "x86_64"))]
#![allow(unsafe_code)]

#[path = "../src/jobs/queue.rs"]
mod queue;

use loom::cell::UnsafeCell;
use loom::sync::Arc;
use queue::Queue;

const MOST_JOBS: usize = 2;

mod wait {
    use std::sync::atomic::Ordering;

    use loom::cell::UnsafeCell;
    pub use loom::sync::atomic::{AtomicPtr, AtomicUsize, fence};

    /// The flags are on the caller's stack. Dropping one counts as a write, so loom reports a helper that may use it later.
    pub struct AtomicBool(loom::sync::atomic::AtomicBool, UnsafeCell<()>);

    impl AtomicBool {
        pub fn new(value: bool) -> Self {
            Self(value.into(), UnsafeCell::new(()))
        }
    }

    impl std::ops::Deref for AtomicBool {
        type Target = loom::sync::atomic::AtomicBool;

        fn deref(&self) -> &Self::Target {
            self.1.with(|_| &self.0)
        }
    }

    impl Drop for AtomicBool {
        fn drop(&mut self) {
            if !std::thread::panicking() {
                self.1.with_mut(|_| self.0.store(true, Ordering::Relaxed));
            }
        }
    }

    pub fn wait_until(done: impl Fn() -> bool) {
        while !done() {
            loom::thread::yield_now();
        }
    }
}

/// How often each job has run, in memory that only the queue protects.
#[derive(Default)]
struct Runs([UnsafeCell<usize>; MOST_JOBS]);

// SAFETY: that is what loom checks.
unsafe impl Sync for Runs {}

impl Runs {
    fn add(&self, job: usize) -> usize {
        // SAFETY: as above.
        self.0[job].with_mut(|runs| unsafe { runs.replace(*runs + 1) })
    }
}

fn call(queue: &Queue, phases: usize) {
    let (Some(session), runs) = (queue.open(2), Runs::default()) else { return };
    assert_eq!(session.threads(), 2);
    for phase in 0..phases {
        session.run(MOST_JOBS, &|job| assert_eq!(runs.add(job), 2 * phase));
        (0..MOST_JOBS).for_each(|job| assert_eq!(runs.add(job), 2 * phase + 1));
    }
}

fn check(preemptions: usize, phases: usize, others: &'static [fn(&Queue)]) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(preemptions);
    model.check(move || {
        let queue = Arc::new(Queue::default());
        let start = |other: &'static fn(&Queue)| {
            let queue = queue.clone();
            loom::thread::spawn(move || other(&queue))
        };
        let threads: Vec<_> = others.iter().map(start).collect();
        call(&queue, phases);
        threads.into_iter().for_each(|thread| thread.join().unwrap());
    });
}

#[test]
fn each_job_runs_once_and_no_helper_outstays_its_work() {
    check(2, 2, &[|queue| queue.help(1)]);
}

#[test]
fn a_second_caller_never_disturbs_the_first() {
    check(1, 1, &[|queue| queue.help(1), |queue| call(queue, 1)]);
}
