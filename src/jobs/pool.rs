//! Rayon's workers, each running one resident job that sleeps between frames. Handing rayon new work every frame
//! would allocate now and then.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicUsize};
use std::sync::{Arc, Barrier};
use std::thread::{self, JoinHandle, Thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::cores::FastCores;
use super::priority;
use super::queue::Queue;
use crate::simd::DefaultFloatMode;

struct Shared {
    workers: Vec<Thread>,
    /// How many workers the latest caller asked for.
    wanted: AtomicUsize,
    /// The latest caller's. The thread that started the pool may have been a loader, far below it.
    priority: AtomicI32,
    /// None if workers may run anywhere.
    cores: Option<FastCores>,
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
        self.cores.iter().for_each(FastCores::confine_this_thread);
        let mut adopted = None;
        self.started.wait();
        while !self.stopping.load(Acquire) {
            thread::park();
            let wanted = self.priority.load(Relaxed);
            if adopted.replace(wanted) != Some(wanted) {
                priority::set_for_this_thread(wanted);
            }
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
    pub fn start(workers: usize, cores: Option<FastCores>, queue: &'static Queue) -> Option<Self> {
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
            priority: AtomicI32::new(priority::of_this_thread()),
            cores,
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
        self.shared.priority.store(priority::of_this_thread(), Relaxed);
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use std::sync::Mutex;

    use super::*;

    /// The niceness of both threads as they work for this one.
    fn priorities(pool: &Pool, queue: &Queue) -> Vec<i32> {
        let (both, seen) = (Barrier::new(2), Mutex::new(Vec::new()));
        let session = queue.open(2).unwrap();
        pool.wake(1);
        session.run(2, &|_| {
            both.wait();
            seen.lock().unwrap().push(priority::of_this_thread());
        });
        seen.into_inner().unwrap()
    }

    #[test]
    #[allow(unsafe_code)]
    fn workers_that_a_loader_started_rise_to_the_caller() {
        let queue = &*Box::leak(Box::default());
        let game = priority::of_this_thread();
        let loader = thread::spawn(move || {
            // SAFETY: takes no pointers.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, 19) };
            let pool = Pool::start(1, None, queue).unwrap();
            assert_eq!(priorities(&pool, queue), [19, 19]);
            // SAFETY: as above. It fails unless the process is privileged.
            unsafe { libc::setpriority(libc::PRIO_PROCESS, 0, game) };
            (pool, priority::of_this_thread())
        });
        let (pool, reachable) = loader.join().unwrap();
        // A worker that is still leaving one update may join the next before it has looked at the priority again.
        let has_risen = |_| {
            thread::sleep(std::time::Duration::from_millis(10));
            let mut seen = priorities(&pool, queue);
            seen.sort_unstable();
            seen == [game, reachable]
        };
        assert!((0..500).any(has_risen));
    }
}
