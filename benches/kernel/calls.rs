//! Everything else that a game does to a system.

use std::time::{Duration, Instant};

use criterion::Criterion;
use quadspark::{Behavior, Config, Placement, System};

use crate::support::*;

type Frame = fn(&mut Emitter, f32);

pub fn each_frame(criterion: &mut Criterion) {
    let mut idle = Emitter::steady(&Config { duration: 0.0, ..Config::default() });
    criterion.bench_function("idle", |bencher| bencher.iter(|| idle.update()));

    let frames: [(&str, Frame); 10] = [
        ("update", |emitter, _| _ = emitter.update()),
        ("engine-exact", |emitter, _| {
            emitter.system.set_behavior(Behavior::EngineExact);
            emitter.update();
        }),
        ("moving", |emitter, time| {
            emitter.system.set_placement(&Placement::at(time, 0.0)).unwrap();
            emitter.update();
        }),
        ("moving, y down", |emitter, time| {
            emitter.system.set_placement(&Placement { y_down: true, ..Placement::at(time, 0.0) }).unwrap();
            emitter.update();
        }),
        ("changing settings", |emitter, time| {
            emitter.system.set_config(&Config { angle: time, ..*emitter.system.config() }).unwrap();
            emitter.update();
        }),
        ("denormal settings", |emitter, _| {
            let tiny = Config { speed: 1e-40, speed_var: 1e-41, gravity: [1e-39; 2], ..*emitter.system.config() };
            emitter.system.set_config(&Config { pos_var: [1e-40; 2], end_spin: 1e-40, ..tiny }).unwrap();
            emitter.update();
        }),
        ("advance only", |emitter, _| _ = emitter.system.advance(DT).unwrap()),
        ("write only", |emitter, _| _ = emitter.system.write(&mut emitter.buffer).unwrap()),
        ("bounds only", |emitter, _| _ = std::hint::black_box(emitter.system.bounds())),
        ("export and import", |emitter, _| {
            let particles: Vec<_> = emitter.system.export().collect();
            emitter.system.import(0, &particles).unwrap();
        }),
    ];
    for particles in [200, 10_000] {
        let mut group = group(criterion, format!("calls/{particles}"), particles as usize);
        for (name, frame) in frames {
            let (mut emitter, mut time) = (Emitter::steady(&workload("swirl", particles)), 0.0);
            group.bench_function(name, |bencher| {
                bencher.iter(|| {
                    time = (time + 1.0) % 360.0;
                    frame(&mut emitter, time);
                })
            });
        }
    }
}

/// The slowest frames.
pub fn now_and_then(criterion: &mut Criterion) {
    for particles in [150, 10_000, 1_000_000] {
        let config = Config { emission_rate: 0.0, life: DT, life_var: 0.9 * DT, ..workload("swirl", particles) };
        let mut group = group(criterion, format!("spikes/{particles}"), particles as usize);
        group.bench_function("create and destroy", |bencher| bencher.iter(|| System::new(&config).unwrap()));
        let mut emitter = Emitter::steady(&config);
        let burst = |emitter: &mut Emitter| {
            emitter.system.reset();
            emitter.system.emit(usize::MAX)
        };
        group.bench_function("burst", |bencher| bencher.iter(|| burst(&mut emitter)));
        let mut half_die = || {
            burst(&mut emitter);
            let start = Instant::now();
            emitter.update();
            start.elapsed()
        };
        group.bench_function("half die", |bencher| {
            bencher.iter_custom(|runs| (0..runs).map(|_| half_die()).sum::<Duration>())
        });
    }
}
