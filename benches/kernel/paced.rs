//! Frames paced at 60 Hz, so that caches cool and workers sleep. Criterion cannot leave a sleep out cheaply, and reports
//! no slowest frame, so this keeps its own time: `cargo bench --bench kernel -- paced`.

use std::time::{Duration, Instant};

use quadspark::{Batch, threads};

use crate::memory_pass::MemoryPass;
use crate::support::*;

pub fn one_thread_against_two() {
    println!("paced, µs a frame (median, 99th percentile) on one thread and on two, and the gain in the median");
    for (emitters, particles) in [(1, 66_000), (1, 100_000), (500, 200)] {
        let config = workload("swirl", particles);
        let mut scene: Vec<_> = (0..emitters).map(|_| Emitter::steady(&config)).collect();
        let mut batch = Batch::new(emitters).unwrap();
        compare(&format!("swirl {emitters} × {particles}"), |_| {
            batch.update(DT, scene.iter_mut().map(|emitter| (&mut emitter.system, &mut emitter.buffer))).unwrap();
        });
    }
    let mut pass = MemoryPass::new(100_000, [6, 10]);
    compare("memory pass 100000", |threads| pass.run(threads));
}

/// Gives `frame` the number of threads.
fn compare(name: &str, mut frame: impl FnMut(usize)) {
    let mut frames = [Vec::new(), Vec::new()];
    for count in [1, 2].repeat(30) {
        threads::set_count(count).unwrap();
        for _ in 0..10 {
            std::thread::sleep(Duration::from_secs_f32(DT));
            let start = Instant::now();
            frame(count);
            frames[count - 1].push(start.elapsed().as_secs_f64() * 1e6);
        }
    }
    let [one, two] = frames.map(|mut times| {
        times.sort_by(f64::total_cmp);
        [times[times.len() / 2], times[times.len() * 99 / 100]]
    });
    println!("{name}: {one:.0?} {two:.0?} {:.2}×", one[0] / two[0]);
}
