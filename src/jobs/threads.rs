//! Which threads help with large updates. The choice holds for the whole process and never changes a result.
//!
//! By default rayon workers start when the first large system or batch is created, and sleep between frames. If they
//! cannot be started, or are helping another caller, the calling thread does the work alone. So it does in the child
//! of a `fork`, until that chooses its threads or creates a large system or a batch.

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "threads")]
use super::cores::FastCores;
#[cfg(feature = "threads")]
use super::pool::Pool;
use super::process::PerProcess;
use super::queue::{Queue, Session};
use crate::error::{Error, Result, check_range};
use crate::heap::check_headroom;
use crate::simd::DefaultFloatMode;

const MOST_THREADS: f64 = 256.0;
/// Updates are bound by memory long before they could use more.
#[cfg(feature = "threads")]
const DEFAULT_MOST_THREADS: usize = 8;
/// More than it takes to start a thread, apart from its stack.
const BYTES_PER_THREAD: usize = 32 << 10;

/// The count that was chosen for workers, with the caller. 0 is the default.
static COUNT: AtomicUsize = AtomicUsize::new(0);
/// Whether anything has been created that could use workers.
static NEEDED: AtomicBool = AtomicBool::new(false);
static THREADS: PerProcess<Threads> = PerProcess::new();

thread_local! {
    /// Whether this thread is inside the host's callback.
    static REQUESTING: Cell<bool> = const { Cell::new(false) };
}

#[derive(Default)]
struct Threads {
    helpers: Mutex<Helpers>,
    queue: Queue,
    /// A host's threads are seated as they arrive.
    next_seat: AtomicUsize,
}

#[derive(Default)]
enum Helpers {
    #[default]
    NotStarted,
    None,
    #[cfg(feature = "threads")]
    Pool(Pool),
    Host {
        threads: usize,
        request: Box<dyn Fn(usize) + Send>,
    },
}

impl Threads {
    fn helpers(&self) -> MutexGuard<'_, Helpers> {
        self.helpers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn start_workers(&'static self) -> Helpers {
        #[cfg(feature = "threads")]
        if check_headroom(COUNT.load(Relaxed).max(DEFAULT_MOST_THREADS) * BYTES_PER_THREAD).is_ok() {
            let chosen = COUNT.load(Relaxed);
            let cores = (chosen == 0).then(FastCores::find);
            let threads = cores.as_ref().map_or(chosen, |cores| cores.count().min(DEFAULT_MOST_THREADS));
            if threads > 1 {
                return Pool::start(threads - 1, cores, &self.queue).map_or(Helpers::None, Helpers::Pool);
            }
        }
        Helpers::None
    }
}

/// Replaces the choice. Any workers have ended when this returns.
fn choose(count: usize, new: Helpers) {
    let helpers = THREADS.get().map(Threads::helpers);
    COUNT.store(count, Relaxed);
    if let Some(mut helpers) = helpers {
        *helpers = new;
    }
}

/// Uses at most `threads` threads, counting the caller, in place of any host. 1 means no workers, and 0 the default:
/// one for each fast core, up to 8. Workers that were running have ended when this returns.
pub fn set_count(threads: usize) -> Result<()> {
    check_range("threads", threads as f64, 0.0, MOST_THREADS)?;
    choose(threads, Helpers::NotStarted);
    if NEEDED.load(Relaxed) {
        prepare();
    }
    Ok(())
}

/// Ends and joins the workers and forgets any host or count, as a library must before it is unloaded. Updates go on
/// working, on the calling thread. Creating a large system or a batch starts workers again, as after loading.
pub fn shut_down() {
    choose(0, Helpers::NotStarted);
}

/// Takes help from a host's job system, with at most `threads` threads counting the caller, so rayon never starts.
///
/// A large update calls `request(n)`, which should queue `n` jobs that each call [`help`], and return without waiting.
/// The update never waits for them to start; late ones return at once. `request` must call nothing else of quadspark.
pub fn use_host(threads: usize, request: impl Fn(usize) + Send + 'static) -> Result<()> {
    check_range("threads", threads as f64, 1.0, MOST_THREADS)?;
    check_headroom(BYTES_PER_THREAD)?;
    THREADS.get_or_make().ok_or(Error::OutOfMemory)?;
    // The child of a fork has no host, and must start no workers in its place.
    choose(1, Helpers::Host { threads, request: Box::new(request) });
    Ok(())
}

/// Lends this thread to the update in progress, if there is one, until that ends. Safe to call at any time.
pub fn help() {
    // A job system with no free thread may run the job on the spot, where it would wait for its own caller.
    if let Some(threads) = THREADS.get().filter(|_| !REQUESTING.get()) {
        let _float_mode = DefaultFloatMode::enter();
        threads.queue.help(threads.next_seat.fetch_add(1, Relaxed));
    }
}

/// Starts the workers ahead of the first frame that could use them.
pub(crate) fn prepare() {
    NEEDED.store(true, Relaxed);
    let Some(threads) = THREADS.get_or_make() else { return };
    let mut helpers = threads.helpers();
    if matches!(*helpers, Helpers::NotStarted) {
        *helpers = threads.start_workers();
    }
}

/// Opens a session for up to `most` threads, counting the caller.
pub(super) fn call_helpers(most: usize) -> Option<Session<'static>> {
    let Threads { helpers, queue, next_seat } = THREADS.get()?;
    let open = |threads: usize| (threads > 1).then(|| queue.open(threads.min(most)))?;
    match &*helpers.try_lock().ok()? {
        Helpers::NotStarted | Helpers::None => None,
        #[cfg(feature = "threads")]
        Helpers::Pool(pool) => open(pool.workers() + 1).inspect(|session| pool.wake(session.threads() - 1)),
        Helpers::Host { threads, request } => open(*threads).inspect(|session| {
            next_seat.store(1, Relaxed);
            REQUESTING.set(true);
            request(session.threads() - 1);
            REQUESTING.set(false);
        }),
    }
}
