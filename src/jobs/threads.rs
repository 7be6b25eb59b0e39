//! Which threads help with large updates. The choice holds for the whole process and never changes a result.
//!
//! By default rayon workers start when the first large system or batch is created, and sleep between frames. If they
//! cannot be started, or are helping another caller, the calling thread does the work alone.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[cfg(feature = "threads")]
use super::pool::Pool;
use super::queue::{self, Session};
use crate::Result;
use crate::error::check_range;
use crate::heap::check_headroom;

const MOST_THREADS: f64 = 256.0;
/// Updates are bound by memory long before they could use more.
#[cfg(feature = "threads")]
const DEFAULT_MOST_THREADS: usize = 8;
/// More than it takes to start a thread, apart from its stack.
const BYTES_PER_THREAD: usize = 32 << 10;

enum Helpers {
    /// Nothing large exists yet.
    NotNeeded,
    None,
    #[cfg(feature = "threads")]
    Pool(Pool),
    Host(Box<dyn Fn(usize) + Send>),
}

struct Choice {
    /// Counting the caller; 0 until it is chosen or first needed.
    threads: usize,
    helpers: Helpers,
}

static CHOICE: Mutex<Choice> = Mutex::new(Choice { threads: 0, helpers: Helpers::NotNeeded });

/// A host's threads are seated as they arrive.
static NEXT_SEAT: AtomicUsize = AtomicUsize::new(1);

thread_local! {
    /// Whether this thread is inside the host's callback.
    static REQUESTING: Cell<bool> = const { Cell::new(false) };
}

fn choice() -> MutexGuard<'static, Choice> {
    CHOICE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Choice {
    fn start_workers(&mut self) {
        self.helpers = Helpers::None;
        #[cfg(feature = "threads")]
        if check_headroom(self.threads.max(DEFAULT_MOST_THREADS) * BYTES_PER_THREAD).is_ok() {
            if self.threads == 0 {
                self.threads =
                    std::thread::available_parallelism().map_or(1, |cores| cores.get().min(DEFAULT_MOST_THREADS));
            }
            if self.threads > 1 {
                self.helpers = Pool::start(self.threads - 1).map_or(Helpers::None, Helpers::Pool);
            }
        }
    }
}

/// Uses at most `threads` threads, counting the caller, in place of any host. 1 means no workers, and 0 the default:
/// one for each core, up to 8. Workers that were running have ended when this returns.
pub fn set_count(threads: usize) -> Result<()> {
    check_range("threads", threads as f64, 0.0, MOST_THREADS)?;
    let mut choice = choice();
    choice.threads = threads;
    if !matches!(choice.helpers, Helpers::NotNeeded) {
        choice.start_workers();
    }
    Ok(())
}

/// Ends and joins the workers and forgets any host, as a library must before it is unloaded. Updates go on working,
/// on the calling thread.
pub fn shut_down() {
    *choice() = Choice { threads: 1, helpers: Helpers::None };
}

/// Takes help from a host's job system, with at most `threads` threads counting the caller, so rayon never starts.
///
/// A large update calls `request(n)`, which should queue `n` jobs that each call [`help`], and return without waiting.
/// The update never waits for them to start; late ones return at once. `request` must call nothing else of quadspark.
pub fn use_host(threads: usize, request: impl Fn(usize) + Send + 'static) -> Result<()> {
    check_range("threads", threads as f64, 1.0, MOST_THREADS)?;
    check_headroom(BYTES_PER_THREAD)?;
    *choice() = Choice { threads, helpers: Helpers::Host(Box::new(request)) };
    Ok(())
}

/// Lends this thread to the update in progress, if there is one, until that ends. Safe to call at any time.
pub fn help() {
    // A job system with no free thread may run the job on the spot, where it would wait for its own caller.
    if !REQUESTING.get() {
        queue::help(NEXT_SEAT.fetch_add(1, Relaxed));
    }
}

/// Starts the workers ahead of the first frame that could use them.
pub(crate) fn prepare() {
    let mut choice = choice();
    if matches!(choice.helpers, Helpers::NotNeeded) {
        choice.start_workers();
    }
}

/// Opens a session for up to `most` threads, counting the caller.
pub(super) fn call_helpers(most: usize) -> Option<Session> {
    let choice = CHOICE.try_lock().ok()?;
    let threads = choice.threads.min(most);
    if threads < 2 || matches!(choice.helpers, Helpers::NotNeeded | Helpers::None) {
        return None;
    }
    let session = Session::open(threads)?;
    match &choice.helpers {
        Helpers::NotNeeded | Helpers::None => {}
        #[cfg(feature = "threads")]
        Helpers::Pool(pool) => pool.wake(threads - 1),
        Helpers::Host(request) => {
            NEXT_SEAT.store(1, Relaxed);
            REQUESTING.set(true);
            request(threads - 1);
            REQUESTING.set(false);
        }
    }
    Some(session)
}
