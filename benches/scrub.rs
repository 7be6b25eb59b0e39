//! The editor's scrubber at its worst: going back a step at 10 s, which plays each showcase effect again from its start.

#[allow(dead_code)]
#[path = "../src/bin/quadspark/edit/timeline.rs"]
mod timeline;

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use quadspark::Effect;
use timeline::Timeline;

const LAST_STEP: u32 = 600;

fn scrub(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("scrub to 10 s");
    for file in std::fs::read_dir("examples/effects/showcase").unwrap() {
        let path = file.unwrap().path();
        let mut timeline = Timeline::new(&Effect::load(&path).unwrap(), 1, [0.0; 2]).unwrap();
        group.bench_function(path.file_stem().unwrap().to_string_lossy(), |bencher| {
            bencher.iter(|| {
                timeline.seek(LAST_STEP + 1, None).unwrap();
                timeline.seek(LAST_STEP, None).unwrap();
                black_box(timeline.quads().len())
            })
        });
    }
}

criterion_group!(benches, scrub);
criterion_main!(benches);
