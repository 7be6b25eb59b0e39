//! Work that would stall the window, on a thread of its own.

use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

pub struct Task<T>(Option<JoinHandle<Result<T>>>);

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Send + 'static> Task<T> {
    pub fn start(work: impl FnOnce() -> Result<T> + Send + 'static) -> Self {
        Self(Some(thread::spawn(work)))
    }

    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    /// Gives the outcome once, when there is one.
    pub fn take(&mut self) -> Option<Result<T>> {
        let thread = self.0.take_if(|thread| thread.is_finished())?;
        Some(thread.join().unwrap_or_else(|_| Err(anyhow!("it stopped on a fault in quadspark"))))
    }
}
