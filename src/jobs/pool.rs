//! Rayon's workers, each running one resident job that sleeps between frames. Handing rayon new work every frame
//! would allocate now and then.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Barrier};
use std::thread::{self, JoinHandle, Thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::queue::Queue;
use crate::simd::DefaultFloatMode;

struct Shared {
    workers: Vec<Thread>,
    /// How many workers the latest caller asked for.
    wanted: AtomicUsize,
    stopping: AtomicBool,
    started: Barrier,
}

impl Shared {
    fn wake(&self, index: usize) {
        if let Some(worker) = self.workers.get(index)
            && index < self.wanted.load(Relaxed)
        {
            worker.unpark();
        }
    }

    fn reside(&self, index: usize, queue: &Queue) {
        let _float_mode = DefaultFloatMode::enter();
        self.started.wait();
        while !self.stopping.load(Acquire) {
            thread::park();
            // Waking is a system call, so the workers share that cost rather than leave it to the caller.
            self.wake(2 * index + 1);
            self.wake(2 * index + 2);
            queue.help(index + 1);
        }
    }
}

/// Joins its threads when dropped, which a rayon pool does not.
struct Threads(Vec<JoinHandle<()>>);

impl Drop for Threads {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|thread| _ = thread.join());
    }
}

pub(super) struct Pool {
    shared: Arc<Shared>,
    // Dropped in this order: rayon tells its threads to end, and then they are joined.
    _rayon: ThreadPool,
    threads: Threads,
}

impl Pool {
    /// None if the system gives us no threads.
    pub fn start(workers: usize, queue: &'static Queue) -> Option<Self> {
        let mut threads = Threads(Vec::new());
        let rayon = ThreadPoolBuilder::new()
            .num_threads(workers)
            .spawn_handler(|worker| {
                threads.0.push(thread::Builder::new().name("quadspark".into()).spawn(|| worker.run())?);
                Ok(())
            })
            .build()
            .ok()?;
        let shared = Arc::new(Shared {
            workers: threads.0.iter().map(|handle| handle.thread().clone()).collect(),
            wanted: AtomicUsize::new(0),
            stopping: AtomicBool::new(false),
            started: Barrier::new(threads.0.len() + 1),
        });
        let resident = Arc::clone(&shared);
        rayon.spawn_broadcast(move |worker| resident.reside(worker.index(), queue));
        // A thread allocates as it starts, which must be over before the first frame.
        shared.started.wait();
        Some(Self { shared, _rayon: rayon, threads })
    }

    pub fn workers(&self) -> usize {
        self.shared.workers.len()
    }

    pub fn wake(&self, workers: usize) {
        self.shared.wanted.store(workers, Relaxed);
        self.shared.wake(0);
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.shared.stopping.store(true, Release);
        self.threads.0.iter().for_each(|handle| handle.thread().unpark());
    }
}
