//! Effects of one layer, each a system with its own part of the buffer.
#![allow(unsafe_code)]

use anyhow::Result;
use quadspark::ffi::{BatchItem, qs_batch_update, qs_system_update};
use quadspark::{Batch, System};

use super::scene::{STEP, Scene, check, warm_up_steps};

pub struct Systems {
    systems: Vec<System>,
    /// The systems that can finish, and so need restarting.
    finite: Vec<usize>,
    /// Every system's buffer, one after another.
    vertices: Vec<u8>,
    items: Vec<BatchItem>,
    /// For more than one system.
    batch: Option<Batch>,
}

impl Systems {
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
}

impl Scene for Systems {
    fn emitters(&self) -> usize {
        self.systems.len()
    }

    fn capacity(&self) -> usize {
        self.systems.iter().map(System::capacity).sum()
    }

    fn warm_up(&mut self) -> Result<()> {
        for system in &mut self.systems {
            let own_time = system.features().layering.delay + 1.2 * system.config().longest_life();
            for seconds in warm_up_steps(own_time / system.extras().time_scale.max(1e-3)) {
                system.advance(seconds)?;
            }
        }
        self.update().map(drop)
    }

    fn update(&mut self) -> Result<usize> {
        for &index in &self.finite {
            // SAFETY: the items point into `systems` and `vertices`, which never move or overlap.
            let system = unsafe { &mut *self.items[index].system };
            if system.is_finished() {
                system.reset();
            }
        }
        let (mut count, first) = (0, self.items[0]);
        // SAFETY: as above.
        check(unsafe {
            match &mut self.batch {
                Some(batch) => qs_batch_update(batch, STEP, self.items.as_ptr(), self.items.len(), &mut count),
                None => qs_system_update(first.system, STEP, first.buffer, first.bytes, &mut count),
            }
        })?;
        Ok(count)
    }

    fn vertices(&mut self, particles: usize) -> &mut [u8] {
        &mut self.vertices[..particles * self.systems[0].bytes_per_particle()]
    }
}
