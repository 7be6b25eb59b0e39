//! Many plays of one effect share systems in a world. Nothing may show it.

use fastrand::Rng;
use quadspark::{Buffer, Config, EventKinds, Extras, Placement, PlayId, Prefab, World, WorldSettings, threads};

use crate::support::*;
use crate::world::random_effect;

/// Short emissions of up to `particles`, which outlive them by some frames. Few layers have a feature that keeps them apart.
fn one_shot(rng: &mut Rng, particles: u32) -> Prefab {
    let mut layers = random_effect(rng, particles);
    for (config, extras, features) in &mut layers {
        let (life, duration, emission_rate) =
            (between(rng, 0.05, 0.5), maybe(rng, 0.06).abs(), 60.0 * particles as f32);
        *config = Config { life, life_var: maybe(rng, life), duration, emission_rate, capacity_factor: 1.0, ..*config };
        match rng.u8(..9) {
            0 => {}
            1 => (*extras, *features) = (Extras::default(), Default::default()),
            2 => *features = crate::support::features(|f| f.colliders = features.colliders),
            3 => *features = crate::support::features(|f| f.ribbon = features.ribbon),
            4 => *features = crate::support::features(|f| f.sub_emitter = features.sub_emitter),
            _ => *features = random_features(rng, 3),
        }
    }
    let mut prefab = prefab(&layers).unwrap();
    prefab.record_events(0, EventKinds { deaths: rng.u8(..8) == 0, ..EventKinds::default() }).unwrap();
    prefab
}

fn placement(rng: &mut Rng) -> Placement {
    let placement =
        if rng.bool() { random_placement(rng) } else { Placement::at(rng.f32() * 900.0, rng.f32() * 600.0) };
    Placement { y_down: rng.u8(..4) == 0, ..placement }
}

/// Updates a world, and adds each layer's bytes to its list.
fn draw(world: &mut World, dt: f32, buffer: &mut [u32], layers: &mut [Vec<u32>; 5]) {
    world.update(dt, Buffer::from(&mut *buffer)).unwrap();
    let words = world.bytes_per_particle() / 4;
    for range in world.ranges() {
        layers[range.image as usize].extend(&buffer[range.first * words..][..range.count * words]);
    }
}

/// Returns the particles compared.
fn compare(seed: u64, particles: u32, plays_a_frame: u8) -> usize {
    let rng = &mut Rng::with_seed(seed);
    let (prefab, isas) = (one_shot(rng, particles), available_isas().collect::<Vec<_>>());
    let world_for = |plays| {
        let mut world =
            World::new(&WorldSettings { events: 99_999, ..WorldSettings::for_plays(&prefab, plays) }).unwrap();
        if seed % 3 == 2 && !prefab.needs_quads() {
            world.use_instances().unwrap();
        }
        world
    };
    let (mut crowd, mut compared) = (world_for(30 * usize::from(plays_a_frame)), 0);
    let mut buffer = vec![0; 24 * crowd.capacity()];
    // Each play's id in the crowd, and a world with that play alone.
    let mut plays: Vec<(PlayId, World, PlayId)> = Vec::new();
    for frame in 0..50 {
        for _ in 0..if frame < 30 { rng.u8(..=plays_a_frame) } else { 0 } {
            let (mut alone, seed, placement) = (world_for(1), rng.u64(..), placement(rng));
            let [id, own_id] = [&mut crowd, &mut alone].map(|world| {
                world.set_seed(seed);
                world.play(&prefab, &placement).unwrap()
            });
            plays.push((id, alone, own_id));
        }
        for (id, alone, own_id) in &mut plays {
            let all_stop = frame == 3 && seed % 2 == 1;
            let (call, placement) = (if all_stop { 1 } else { rng.u8(..80) }, placement(rng));
            for (world, id) in [(&mut crowd, *id), (alone, *own_id)] {
                match call {
                    0 => world.remove(id),
                    1 => world.stop(id),
                    2 => world.teleport(id, &placement).unwrap(),
                    3..8 => world.set_placement(id, &placement).unwrap(),
                    _ => {}
                }
            }
        }
        crowd.set_isa(isas[frame % isas.len()]).unwrap();
        let (dt, [mut ours, mut expected]) =
            ([DT, DT, 0.0, rng.f32() * 0.04][rng.usize(..4)], [(); 2].map(|()| Default::default()));
        if rng.u8(..8) == 0 {
            let counts = plays.iter_mut().map(|(_, alone, _)| alone.advance(dt).unwrap());
            assert_eq!(crowd.advance(dt).unwrap(), counts.sum::<usize>());
        } else {
            draw(&mut crowd, dt, &mut buffer, &mut ours);
            plays.iter_mut().for_each(|(_, alone, _)| draw(alone, dt, &mut buffer, &mut expected));
            assert!(ours == expected, "seed {seed}, frame {frame}");
        }
        assert_eq!(crowd.events().len(), plays.iter().map(|(_, alone, _)| alone.events().len()).sum::<usize>());
        for (id, alone, own_id) in &plays {
            assert!(crowd.layer_counts(*id).eq(alone.layer_counts(*own_id)), "seed {seed}, frame {frame}");
        }
        plays.retain(|(_, alone, own_id)| alone.is_playing(*own_id));
        assert_eq!(crowd.plays(), plays.len());
        compared += crowd.count();
    }
    compared
}

#[test]
fn a_crowd_of_plays_writes_what_each_would_alone() {
    let compared: usize =
        (0..450).map(|seed| compare(seed, [1, 7, 33, 64, 150][seed as usize % 5] + seed as u32 / 50 % 3, 4)).sum();
    assert!(compared > 2_000_000, "only {compared} particles were compared");
}

#[test]
fn so_does_one_that_fills_cohorts_and_is_shared_among_threads() {
    let _threads = own_the_threads();
    threads::set_count(3).unwrap();
    let compared: usize = (0..12).map(|seed| compare(seed, [1, 120, 122][seed as usize / 4], 30)).sum();
    assert!(compared > 2_000_000, "only {compared} particles were compared");
}
