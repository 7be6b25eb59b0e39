//! Emitters with their buffers, updated through the C ABI as a game would update them.
#![allow(unsafe_code)]

use std::ffi::CStr;
use std::hint::black_box;

use anyhow::{Result, bail};
use quadspark::ffi::{BatchItem, Status, qs_batch_update, qs_last_error, qs_system_update};
use quadspark::{Batch, System};

pub const STEP: f32 = 1.0 / 60.0;

pub struct Scene {
    systems: Vec<System>,
    /// The systems that can finish, and so need restarting.
    finite: Vec<usize>,
    /// Every system's buffer, one after another.
    vertices: Vec<u8>,
    items: Vec<BatchItem>,
    /// For more than one system.
    batch: Option<Batch>,
}

impl Scene {
    pub fn new(mut systems: Vec<System>, writes: bool) -> Result<Self> {
        let room = |system: &System| system.capacity() * system.bytes_per_particle();
        let mut vertices = vec![0; systems.iter().map(room).sum()];
        let (first, mut buffer) = (systems.as_mut_ptr(), vertices.as_mut_ptr());
        let items = systems.iter().enumerate().map(|(index, system)| {
            let start = if writes { buffer.cast() } else { std::ptr::null_mut() };
            buffer = buffer.wrapping_add(room(system));
            BatchItem { system: first.wrapping_add(index), buffer: start, bytes: room(system) }
        });
        let items = items.collect();
        let can_finish = |system: &System| system.config().duration != -1.0 || system.extras().burst_count > 0;
        let finite = (0..systems.len()).filter(|&index| can_finish(&systems[index])).collect();
        let batch = (systems.len() > 1 || !writes).then(|| Batch::new(systems.len())).transpose()?;
        Ok(Self { systems, finite, vertices, items, batch })
    }

    pub fn emitters(&self) -> usize {
        self.systems.len()
    }

    pub fn capacity(&self) -> usize {
        self.systems.iter().map(System::capacity).sum()
    }

    /// Plays on until the first particles have died, in longer steps if they live long.
    pub fn warm_up(&mut self) -> Result<()> {
        for system in &mut self.systems {
            let seconds = (1.2 * system.config().longest_life() / system.extras().time_scale.max(1e-3)).min(1e9);
            let steps = (seconds / STEP).clamp(1.0, 240.0);
            for _ in 0..steps as usize {
                system.advance((seconds / steps).max(STEP))?;
            }
        }
        self.update().map(drop)
    }

    /// One frame. Returns the live particles.
    pub fn update(&mut self) -> Result<usize> {
        for &index in &self.finite {
            // SAFETY: the items point into `systems` and `vertices`, which never move or overlap.
            let system = unsafe { &mut *self.items[index].system };
            if system.is_finished() {
                system.reset();
            }
        }
        let (mut count, first) = (0, self.items[0]);
        // SAFETY: as above.
        unsafe {
            let status = match &mut self.batch {
                Some(batch) => qs_batch_update(batch, STEP, self.items.as_ptr(), self.items.len(), &mut count),
                None => qs_system_update(first.system, STEP, first.buffer, first.bytes, &mut count),
            };
            if status != Status::Ok {
                bail!("{}", CStr::from_ptr(qs_last_error()).to_string_lossy());
            }
        }
        Ok(count)
    }

    /// Sets as many bytes as `particles` take.
    pub fn fill(&mut self, particles: usize) {
        let bytes = particles * self.systems[0].bytes_per_particle();
        black_box(&mut self.vertices[..bytes]).fill(0x55);
    }
}
