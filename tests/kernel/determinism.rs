//! The same seed and steps give the same bytes, whatever runs them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use fastrand::Rng;
use quadspark::{Config, EventKinds, Instance, Isa, Quad, System, World, WorldSettings, threads};

use crate::support::*;
use crate::world::{frame, random_effect};

/// If a change is meant to alter the output, replace this and say so in the changelog.
const HASH: u64 = 0x3e20_357c_a45f_5da7;
const WORLD_HASH: u64 = 0xeaf6_6cb6_feb6_77d7;

/// FNV-1a over 32-bit words.
fn mix(hash: u64, words: &[u32]) -> u64 {
    words.iter().fold(hash, |hash, &word| (hash ^ u64::from(word)).wrapping_mul(0x100_0000_01b3))
}

fn hash_frames(mut hash: u64, system: &mut System, rng: &mut Rng, frames: usize) -> u64 {
    let mut quads = vec![Quad::default(); system.capacity()];
    for _ in 0..frames {
        if rng.bool() {
            system.set_placement(&random_placement(rng)).unwrap();
        }
        let count = system.update(DT, &mut quads).unwrap();
        hash = mix(hash, bytemuck::cast_slice(&quads[..count]));
    }
    let bounds = system.bounds().unwrap_or_default();
    let mut instances = vec![Instance::default(); system.count()];
    system.use_instances();
    system.write(&mut instances).unwrap();
    mix(mix(hash, bytemuck::cast_slice(&[bounds.min, bounds.max])), bytemuck::cast_slice(&instances))
}

fn hash_scene(isa: Isa) -> u64 {
    let rng = &mut Rng::with_seed(7);
    let mut hash = 0xcbf2_9ce4_8422_2325;
    for behavior in BEHAVIORS {
        let mut configs: Vec<_> = (1..40).map(|size| (random_config(rng, size * size), 20)).collect();
        configs.push((Config { emission_rate: 5e6, ..busy_config(220_000) }, 6));
        for ((config, frames), extras) in
            configs.iter().map(|entry| (entry, 0)).chain(configs.iter().map(|entry| (entry, 14)))
        {
            let mut system = seeded(config, rng.u64(..));
            system.set_extras(&random_extras(rng, extras)).unwrap();
            system.set_spawn_points(&POINTS[..extras.min(3)]).unwrap();
            system.set_behavior(behavior);
            system.set_isa(isa).unwrap();
            hash = hash_frames(hash, &mut system, rng, *frames);
        }
    }
    hash
}

/// Many small effects, and one large enough to be split, with their events.
fn hash_world(isa: Isa) -> u64 {
    let rng = &mut Rng::with_seed(9);
    let mut world =
        World::new(&WorldSettings { particles: 800_000, events: 200_000, ..WorldSettings::default() }).unwrap();
    world.set_isa(isa).unwrap();
    world.set_seed(9);
    world.set_colliders(&[random_collider(rng), random_collider(rng)]).unwrap();
    let play = |particles: u32| {
        let mut layers = random_effect(rng, particles);
        if particles > 1000 {
            layers[0].0 = Config { emission_rate: 5e6, ..busy_config(particles) };
            layers[0].2.colliders.push(quadspark::Collider::circle([9.0; 2], 20.0));
        }
        let mut prefab = prefab(&layers).unwrap();
        prefab.record_events(0, EventKinds { births: false, hits: true, deaths: true }).unwrap();
        world.play(&prefab, &random_placement(rng)).unwrap()
    };
    let (ids, mut hash): (Vec<_>, _) = ((1..60).map(|size| 7 * size).chain([70_001]).map(play).collect(), 0);
    for _ in 0..8 {
        ids.iter().step_by(3).for_each(|id| world.set_placement(*id, &random_placement(rng)).unwrap());
        hash = mix(hash, bytemuck::cast_slice(&frame(&mut world)));
        for event in world.events() {
            hash = mix(hash, bytemuck::cast_slice(&[event.position, event.velocity]));
            hash = mix(hash, &[event.kind as u32, event.collider, u32::from_le_bytes(event.color)]);
        }
    }
    hash
}

#[test]
fn one_hash_for_a_world_on_every_instruction_set_and_thread_count() {
    let _threads = own_the_threads();
    for count in [1, 3] {
        threads::set_count(count).unwrap();
        for isa in available_isas() {
            assert_eq!(hash_world(isa), WORLD_HASH, "{isa:?} on {count} threads");
        }
    }
}

#[test]
fn one_hash_for_every_instruction_set_and_thread_count() {
    let _threads = own_the_threads();
    for count in [1, 2, 3, 8] {
        threads::set_count(count).unwrap();
        for isa in available_isas() {
            assert_eq!(hash_scene(isa), HASH, "{isa:?} on {count} threads");
        }
    }
}

#[test]
fn the_same_hash_on_a_hosts_threads() {
    let _threads = own_the_threads();
    let requested = Arc::new(AtomicUsize::new(0));
    let most = Arc::clone(&requested);
    let on_new_threads = move |jobs| {
        most.fetch_max(jobs, Ordering::Relaxed);
        (0..jobs).for_each(|_| drop(thread::spawn(threads::help)));
    };
    threads::use_host(3, on_new_threads).unwrap();
    assert_eq!(hash_scene(Isa::best()), HASH);
    assert_eq!(requested.load(Ordering::Relaxed), 2);

    threads::use_host(4, |_| threads::help()).unwrap();
    assert_eq!(hash_scene(Isa::best()), HASH, "a host that runs its jobs on the spot");
    threads::use_host(4, |_| {}).unwrap();
    assert_eq!(hash_scene(Isa::best()), HASH, "a host that never gets round to them");
    threads::shut_down();
}

#[test]
fn the_same_hash_on_many_threads_at_once() {
    let _threads = own_the_threads();
    threads::set_count(3).unwrap();
    let callers: Vec<_> = (0..4).map(|_| thread::spawn(|| hash_scene(Isa::best()))).collect();
    callers.into_iter().for_each(|caller| assert_eq!(caller.join().unwrap(), HASH));
}

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[test]
#[allow(unsafe_code)]
fn a_host_that_flushes_denormals_gets_the_same_bytes_and_keeps_its_mode() {
    fn flush_denormals() {
        // SAFETY: only this test's own thread is affected, and it does no arithmetic that it relies on.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            std::arch::asm!("ldmxcsr [{}]", in(reg) &0x9fc0_u32);
            #[cfg(target_arch = "aarch64")]
            std::arch::asm!("msr fpcr, {}", in(reg) 1_u64 << 24);
        }
    }
    // Half a second of this is a denormal distance.
    let particle = quadspark::Particle { life: 1.0, velocity: [1.5e-38, 0.0], ..Default::default() };
    let run = move || {
        let mut system = seeded(&Config { emission_rate: 0.0, ..Config::default() }, 1);
        system.import(0, &[particle]).unwrap();
        update(&mut system, 0.5)
    };
    let flushed = thread::spawn(move || {
        flush_denormals();
        (run(), (std::hint::black_box(1e-20_f32) * 1e-20).to_bits())
    });
    let expected = run();
    assert!(expected[0].vertices[0].position[0].is_subnormal());
    assert_eq!(flushed.join().unwrap(), (expected, 0));
}
