//! The one way to run jobs. Behind it sit the calling thread, rayon's workers and a host's threads.
//!
//! The caller puts its work on a queue, asks for helpers, and starts on the jobs itself. Helpers that arrive in time
//! take some. So the caller never waits for a thread to wake, and nothing is allocated.

#[cfg(feature = "threads")]
mod cores;
#[cfg(feature = "threads")]
mod pool;
#[cfg(feature = "threads")]
mod priority;
mod process;
mod queue;
pub mod threads;
mod wait;

use std::ops::Range;
use std::sync::Mutex;

use queue::Session;

const MOST_JOBS: usize = 128;

/// The particles that make one more thread worth waking, with frames paced at 60 Hz.
const PARTICLES_PER_THREAD: usize = 32_000;

/// Whether updating this many particles asks for help.
#[inline(always)]
pub(crate) fn is_large(particles: usize) -> bool {
    particles >= 2 * PARTICLES_PER_THREAD
}

/// The threads at work on one call.
pub(crate) struct Crew {
    session: Option<Session<'static>>,
}

impl Crew {
    pub const MOST_JOBS: usize = MOST_JOBS;
    /// A helper that wakes late still finds its share, and the last job keeps the others waiting only briefly.
    const JOBS_PER_THREAD: usize = 16;
    /// Fewer items than this are not worth a job of their own.
    const SMALLEST_JOB: usize = 256;

    #[inline(always)]
    pub fn alone() -> Self {
        Self { session: None }
    }

    /// Asks for as many helpers as `particles` can keep busy. Alone if they are helping another caller.
    #[inline(always)]
    pub fn gather(particles: usize) -> Self {
        Self {
            session: if is_large(particles) { threads::call_helpers(particles / PARTICLES_PER_THREAD) } else { None },
        }
    }

    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        self.session.is_none()
    }

    /// Counting the caller.
    pub fn threads(&self) -> usize {
        self.session.as_ref().map_or(1, |session| session.threads())
    }

    /// How many of `items` make one job.
    pub fn job_length(&self, items: usize, granule: usize) -> usize {
        let jobs = (self.threads() * Self::JOBS_PER_THREAD).min(Self::MOST_JOBS - 1);
        items.div_ceil(jobs).max(Self::SMALLEST_JOB).next_multiple_of(granule)
    }

    /// The ranges that `split` gives its jobs, in order.
    pub fn ranges(&self, items: usize, granule: usize) -> impl Iterator<Item = Range<usize>> {
        let length = self.job_length(items, granule);
        (0..items).step_by(length).map(move |start| start..items.min(start + length))
    }

    /// Calls `job(number, range)` over `0..items`. Each range but the last is a multiple of `granule` long.
    #[inline(always)]
    pub fn split(&self, items: usize, granule: usize, job: impl Fn(usize, Range<usize>) + Sync) {
        let Some(session) = &self.session else { return job(0, 0..items) };
        let length = self.job_length(items, granule);
        session.run(items.div_ceil(length), &|number| job(number, number * length..items.min((number + 1) * length)));
    }

    /// Calls `job(start, part)` over the parts of a slice.
    pub fn split_slice<T: Send>(&self, items: &mut [T], job: impl Fn(usize, &mut [T]) + Sync) {
        let length = self.job_length(items.len(), 1);
        self.share(items.chunks_mut(length).enumerate(), |(number, part)| job(number * length, part));
    }

    /// Calls `job` on each of `parts`, of which there are at most `MOST_JOBS` unless the caller is alone.
    pub fn share<P: Send>(&self, parts: impl Iterator<Item = P>, job: impl Fn(P) + Sync) {
        let Some(session) = &self.session else { return parts.for_each(job) };
        let mut slots = [const { Mutex::new(None) }; Self::MOST_JOBS];
        let jobs = parts.enumerate().map(|(number, part)| slots[number] = Mutex::new(Some(part))).count();
        session
            .run(jobs, &|number| slots[number].lock().ok().and_then(|mut slot| slot.take()).into_iter().for_each(&job));
    }
}
