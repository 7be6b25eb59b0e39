//! An update's memory traffic, in straight runs and with none of its work.

use std::sync::Mutex;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub struct MemoryPass {
    particles: usize,
    moving: Vec<u32>,
    fixed: Vec<u32>,
    vertices: Vec<u8>,
}

impl MemoryPass {
    /// Each particle has `moving` words that are read and written back, `fixed` ones that are read, and a quad.
    pub fn new(particles: usize, [moving, fixed]: [usize; 2]) -> Self {
        let vertices = vec![1; particles * size_of::<quadspark::Quad>()];
        Self { particles, moving: vec![1; moving * particles], fixed: vec![1; fixed * particles], vertices }
    }

    /// The caller takes jobs too, beside workers that have slept since the last run, as in an update.
    pub fn run(&mut self, threads: usize) {
        const PARTICLES_PER_JOB: usize = 3000;
        let share = |length: usize| length / self.particles * PARTICLES_PER_JOB;
        let lengths = [self.moving.len(), self.fixed.len(), self.vertices.len()].map(share);
        let jobs = self.moving.chunks_mut(lengths[0]).zip(self.fixed.chunks(lengths[1]));
        let jobs = Mutex::new(jobs.zip(self.vertices.chunks_mut(lengths[2])));
        let next_job = || jobs.lock().unwrap().next();
        let work = || {
            while let Some(((moving, fixed), vertices)) = next_job() {
                let sum = fixed.iter().fold(0_u32, |sum, word| sum.wrapping_add(*word));
                moving.iter_mut().for_each(|word| *word ^= sum);
                vertices.fill(sum as u8);
            }
        };
        let finished = AtomicUsize::new(1);
        rayon::in_place_scope(|scope| {
            (1..threads).for_each(|_| scope.spawn(|_| _ = (work(), finished.fetch_add(1, Relaxed))));
            work();
            // The scope would wait by sleeping, and waking from that is slow.
            while finished.load(Relaxed) < threads {
                std::hint::spin_loop();
            }
        });
    }
}
