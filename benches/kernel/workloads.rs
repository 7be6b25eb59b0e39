//! Whole updates at steady state.

use std::hint::black_box;

use criterion::Criterion;
use quadspark::{Behavior, Isa, Quad};

use crate::memory_pass::MemoryPass;
use crate::model::Model;
use crate::support::*;

pub fn beside_the_model_and_memset(criterion: &mut Criterion) {
    for name in ["plain", "swirl", "radius", "churn"] {
        for particles in [100, 1000, 10_000, 100_000] {
            let config = workload(name, particles);
            let mut emitter = Emitter::steady(&config);
            let (live, mut quads) = (emitter.system.count(), vec![Quad::default(); particles as usize]);
            let mut group = group(criterion, format!("{name}/{particles}"), live);
            for isa in Isa::all().into_iter().filter(|isa| isa.is_available()) {
                emitter.system.set_isa(isa).unwrap();
                group.bench_function(isa.name(), |bencher| bencher.iter(|| emitter.update()));
            }
            group.bench_function("rust api", |bencher| bencher.iter(|| emitter.system.update(DT, &mut quads)));
            let mut model = Model::new(config, Behavior::Standard, 1);
            model.particles = emitter.system.export().map(Into::into).collect();
            group.bench_function("scalar model", |bencher| bencher.iter(|| (model.step(DT), model.write(&mut quads))));
            let bytes = &mut emitter.buffer[..live * size_of::<Quad>()];
            group.bench_function("memset", |bencher| bencher.iter(|| black_box(&mut *bytes).fill(0x55)));
        }
    }
}

pub fn a_million_on_all_cores(criterion: &mut Criterion) {
    const PARTICLES: usize = 1_000_000;
    let mut emitter = Emitter::steady(&workload("plain", PARTICLES as u32));
    let mut group = group(criterion, "million".into(), PARTICLES);
    group.bench_function("quads", |bencher| bencher.iter(|| emitter.update()));
    emitter.system.use_instances();
    group.bench_function("instances", |bencher| bencher.iter(|| emitter.update()));

    let mut pass = MemoryPass::new(PARTICLES, [5, 7]);
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8));
    group.bench_function("memory pass", |bencher| bencher.iter(|| pass.run(threads)));
}
