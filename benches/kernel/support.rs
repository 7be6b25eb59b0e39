use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, Criterion, Throughput};
use quadspark::ffi::{Status, qs_system_update};
use quadspark::{Config, Effect, System};

pub const DT: f32 = 1.0 / 60.0;
/// Longer than any workload's life.
pub const WARM_UP_FRAMES: usize = 180;

pub fn effect(name: &str) -> Effect {
    Effect::load(format!("{}/benches/workloads/{name}.plist", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn workload(name: &str, particles: u32) -> Config {
    let mut config = effect(name).config;
    config.set_capacity_and_rate(particles);
    config
}

/// A system and a buffer for it.
pub struct Emitter {
    pub system: System,
    pub buffer: Vec<u8>,
}

impl Emitter {
    pub fn steady(config: &Config) -> Self {
        Self::steady_after(config, |_| {})
    }

    pub fn steady_after(config: &Config, set_up: impl FnOnce(&mut System)) -> Self {
        let mut system = System::new(config).unwrap();
        system.set_seed(1);
        set_up(&mut system);
        (0..WARM_UP_FRAMES).for_each(|_| _ = system.advance(DT).unwrap());
        Self { buffer: vec![1; system.capacity() * system.bytes_per_particle()], system }
    }

    /// A whole update, through the C ABI.
    #[allow(unsafe_code)]
    pub fn update(&mut self) -> usize {
        let (mut count, buffer) = (0, self.buffer.as_mut_ptr().cast());
        // SAFETY: the pointers come from references.
        let status = unsafe { qs_system_update(&mut self.system, DT, buffer, self.buffer.len(), &mut count) };
        assert_eq!(status, Status::Ok);
        count
    }
}

pub fn group(criterion: &mut Criterion, name: String, particles: usize) -> BenchmarkGroup<'_, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.throughput(Throughput::Elements(particles as u64));
    group
}
