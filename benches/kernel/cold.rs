//! Frames that start with cold caches and sleeping workers, as a game's do: `cargo bench --bench kernel -- cold`.
//! Criterion cannot leave the other work out cheaply, and reports no slowest frame, so this keeps its own time.

use std::time::Instant;

use quadspark::{Batch, System, threads};

use crate::memory_pass::MemoryPass;
use crate::other_work::OtherWork;
use crate::support::*;

/// Times the frames of several ways in turns. Gives µs for each: the median, and the 99th percentile.
pub fn in_turns<const WAYS: usize>(mut prepare: impl FnMut(usize), mut frame: impl FnMut(usize)) -> [[f64; 2]; WAYS] {
    let (mut times, mut other_work) = ([(); WAYS].map(|()| Vec::new()), OtherWork::new());
    for way in (0..101 * WAYS).map(|turn| turn % WAYS) {
        prepare(way);
        other_work.run();
        let start = Instant::now();
        frame(way);
        times[way].push(start.elapsed().as_secs_f64() * 1e6);
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        [times[times.len() / 2], times[times.len() * 99 / 100]]
    })
}

fn scene(name: &str, emitters: usize, particles: u32, set_up: fn(&mut System)) -> Vec<Emitter> {
    (0..emitters).map(|_| Emitter::steady_after(&workload(name, particles), set_up)).collect()
}

pub fn each_way_to_update() {
    println!("µs a cold frame (median, 99th percentile): system by system, packed quads, packed instances");
    threads::set_count(1).unwrap();
    for (name, emitters, particles) in
        [("swirl", 50, 200), ("plain", 200, 30), ("plain", 2000, 30), ("swirl", 1, 10_000)]
    {
        let mut scenes = [|_: &mut _| {}, |_: &mut _| {}, System::use_instances]
            .map(|set_up| scene(name, emitters, particles, set_up));
        let (mut batch, mut packed) = (Batch::new(emitters).unwrap(), vec![[1_u32; 24]; emitters * particles as usize]);
        let frame = |way: usize| match way {
            0 => scenes[0].iter_mut().for_each(|emitter| _ = emitter.update()),
            _ => {
                _ = batch
                    .update_packed(DT, scenes[way].iter_mut().map(|emitter| &mut emitter.system), &mut packed)
                    .unwrap()
            }
        };
        println!("{name} {emitters} × {particles}: {:.0?}", in_turns::<3>(|_| {}, frame));
    }
}

pub fn one_thread_against_two() {
    println!("The same on one thread and on two, and the gain in the median");
    let compare = |name: &str, frame: &mut dyn FnMut(usize)| {
        let [one, two] = in_turns(|way| threads::set_count(way + 1).unwrap(), frame);
        println!("{name}: {one:.0?} {two:.0?} {:.2}×", one[0] / two[0]);
    };
    for (emitters, particles) in [(1, 100_000), (500, 200)] {
        let (mut scene, mut batch) = (scene("swirl", emitters, particles, |_| {}), Batch::new(emitters).unwrap());
        compare(&format!("swirl {emitters} × {particles}"), &mut |_| {
            batch.update(DT, scene.iter_mut().map(|emitter| (&mut emitter.system, &mut emitter.buffer))).unwrap();
        });
    }
    let mut pass = MemoryPass::new(100_000, [6, 10]);
    compare("memory pass 100000", &mut |way| pass.run(way + 1));
}
