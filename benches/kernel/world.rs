//! A world that starts five explosions a frame, beside a packed batch of real effects, with cold caches:
//! `cargo bench --bench kernel -- world FOLDER`, where the folder holds plists. It goes through the C ABI.
#![allow(unsafe_code)]

use std::path::Path;

use quadspark::ffi::{Status, qs_batch_update_packed, qs_world_play, qs_world_update};
use quadspark::{Batch, Effect, Placement, Quad, System, World, WorldSettings, threads};

use crate::cold::in_turns;
use crate::support::*;

pub fn against_a_packed_batch(folder: &Path) {
    threads::set_count(1).unwrap();
    let mut paths: Vec<_> = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let effects =
        paths.iter().filter(|path| path.extension().is_some_and(|kind| kind == "plist")).flat_map(Effect::load);
    let mut mix: Vec<_> = effects.flat_map(|effect| System::from_effect(&effect)).collect();
    let mut batch = Batch::new(mix.len()).unwrap();
    let mut mix_quads = vec![Quad::default(); mix.iter().map(System::capacity).sum()];
    let systems: Vec<*mut System> = mix.iter_mut().map(std::ptr::from_mut).collect();

    let explosion =
        Effect::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/effects/showcase/explosion.plist")).unwrap();
    let prefab = explosion
        .prefab(&explosion.image_numbers().into_iter().map(|number| number as u64).collect::<Vec<_>>())
        .unwrap();
    let mut world = World::new(&WorldSettings::for_plays(&prefab, 1000)).unwrap();
    let mut world_quads = vec![Quad::default(); world.capacity()];

    let (mut counts, rng) = ([0; 2], &mut fastrand::Rng::with_seed(1));
    let mut frame = |way: usize| {
        let (count, quads) = (&mut counts[way], if way == 0 { &mut mix_quads } else { &mut world_quads });
        let (bytes, buffer) = (size_of_val(&quads[..]), quads.as_mut_ptr().cast());
        // SAFETY: the pointers come from references, and the systems are reached through no others meanwhile.
        let status = unsafe {
            if way == 0 {
                systems.iter().filter(|system| (***system).is_finished()).for_each(|system| (**system).reset());
                qs_batch_update_packed(&mut batch, DT, systems.as_ptr(), systems.len(), buffer, bytes, count)
            } else {
                for _ in 0..5 {
                    let placement = Placement::at(rng.f32() * 960.0, rng.f32() * 640.0);
                    assert_eq!(qs_world_play(&mut world, &prefab, &placement, std::ptr::null_mut()), Status::Ok);
                }
                qs_world_update(&mut world, DT, buffer, bytes, count)
            }
        };
        assert_eq!(status, Status::Ok);
    };
    (0..1200).for_each(|turn| frame(turn % 2));
    let times = in_turns::<2>(|_| {}, frame);
    let each = [0, 1].map(|way| times[way][0] * 1000.0 / counts[way] as f64);
    println!("{} effects in a batch: {} particles, {:.0?} µs, {:.1} ns each", mix.len(), counts[0], times[0], each[0]);
    println!(
        "{} explosions in a world: {} particles, {:.0?} µs, {:.1} ns each",
        world.plays(),
        counts[1],
        times[1],
        each[1]
    );
    println!("{:.2}× for each particle", each[1] / each[0]);
}
