//! What is timed: effects with their buffer, updated through the C ABI as a game would update them.

use std::ffi::CStr;
use std::hint::black_box;

use anyhow::{Result, bail};
use quadspark::ffi::{Status, qs_last_error};

pub const STEP: f32 = 1.0 / 60.0;

pub trait Scene {
    /// Counting each layer.
    fn emitters(&self) -> usize;

    fn capacity(&self) -> usize;

    /// Plays on until the first particles have died.
    fn warm_up(&mut self) -> Result<()>;

    /// One frame. Returns the particles written, of which a ribbon has one for each segment.
    fn update(&mut self) -> Result<usize>;

    /// As much of the buffer as `particles` take.
    fn vertices(&mut self, particles: usize) -> &mut [u8];

    fn fill(&mut self, particles: usize) {
        black_box(self.vertices(particles)).fill(0x55);
    }
}

/// Steps that cover `seconds`, and are longer than a frame if that is long.
pub fn warm_up_steps(seconds: f32) -> impl Iterator<Item = f32> {
    let seconds = seconds.min(1e9);
    let steps = (seconds / STEP).clamp(1.0, 240.0);
    std::iter::repeat_n((seconds / steps).max(STEP), steps as usize)
}

#[allow(unsafe_code)]
pub fn check(status: Status) -> Result<()> {
    if status != Status::Ok {
        // SAFETY: the message is a C string that lasts until the thread's next failure.
        bail!("{}", unsafe { CStr::from_ptr(qs_last_error()) }.to_string_lossy());
    }
    Ok(())
}
