use std::ffi::c_void;
use std::sync::atomic::{AtomicPtr, Ordering};

use super::status::{Status, fail, guard};
use crate::threads;

/// Uses at most `count` threads for large updates, counting the caller, in place of any host. 1 means no workers, and
/// 0 the default: one for each fast core, up to 8. The choice holds for the whole process and never changes a result.
///
/// Workers start when the first large system or batch is created, and sleep between frames. If they cannot be started,
/// or are helping another caller, the calling thread does the work alone. So it does in the child of a `fork`, until
/// that chooses its threads or creates a large system or a batch.
#[unsafe(no_mangle)]
pub extern "C" fn qs_threads_set_count(count: usize) -> Status {
    guard(|| Ok(threads::set_count(count)?))
}

/// Ends and joins the workers and forgets any host or count. Call it before unloading the library. Updates go on
/// working, on the calling thread. Creating a large system or a batch starts workers again, as after loading.
#[unsafe(no_mangle)]
pub extern "C" fn qs_threads_shut_down() -> Status {
    guard(|| {
        threads::shut_down();
        Ok(())
    })
}

/// Takes help from your job system, with at most `count` threads counting the caller, and starts none of our own.
///
/// A large update calls `request(user, jobs)`, which should queue that many jobs that each call `qs_threads_help`, and
/// return without waiting. The update never waits for them to start. `request` runs on the updating thread, must not
/// throw, and must call nothing else of quadspark. `user` may be null, and must stay valid until the next choice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn qs_threads_use_host(
    count: usize,
    request: Option<unsafe extern "C" fn(user: *mut c_void, jobs: usize)>,
    user: *mut c_void,
) -> Status {
    guard(|| {
        let request = request.ok_or_else(|| fail(Status::NullPointer, &"request is null"))?;
        // Only to carry the pointer between threads.
        let user = AtomicPtr::new(user);
        Ok(threads::use_host(count, move |jobs| unsafe { request(user.load(Ordering::Relaxed), jobs) })?)
    })
}

/// Lends this thread to the update in progress until that ends. With none in progress it returns at once.
#[unsafe(no_mangle)]
pub extern "C" fn qs_threads_help() {
    threads::help();
}
