//! Playing the same again: after a reset, from a copy, and from exported particles.

use fastrand::Rng;
use quadspark::{Config, DrawOrder, Extras, Placement, Quad, System};

use crate::against_model::random_step;
use crate::support::*;

fn random_system(rng: &mut Rng, extras: usize) -> System {
    let size = rng.u32(1..400);
    let mut system = seeded(&random_config(rng, size), rng.u64(..));
    system.set_extras(&random_extras(rng, extras)).unwrap();
    system.set_spawn_points(&POINTS[..extras.min(3)]).unwrap();
    system
}

/// Everything that some frames of a moving emitter give.
fn film(system: &mut System, seed: u64) -> Vec<(Vec<Quad>, usize)> {
    let rng = &mut Rng::with_seed(seed);
    let frame = |_| {
        system.set_placement(&random_placement(rng)).unwrap();
        let absorbed = system.absorbed(0);
        (update(system, random_step(rng)), absorbed)
    };
    (0..12).map(frame).collect()
}

#[test]
fn a_reset_with_the_same_seed_is_a_new_system() {
    for seed in 0..300 {
        let [mut used, mut new] = [(); 2].map(|()| random_system(&mut Rng::with_seed(seed), seed as usize % 9));
        film(&mut used, 1);
        used.reset();
        used.set_seed(seed);
        new.set_seed(seed);
        assert!(film(&mut used, 2) == film(&mut new, 2), "seed {seed}");
    }
}

#[test]
fn a_copy_carries_on_with_the_same_bytes_whatever_it_was_before() {
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let [mut original, mut copy] = [seed % 4, seed / 4 % 4].map(|extras| random_system(rng, 5 * extras as usize));
        original.set_behavior(BEHAVIORS[rng.usize(..2)]);
        film(&mut original, 1);
        film(&mut copy, 2);
        copy.copy_from(&original).unwrap();
        let expected = film(&mut original, 3);
        assert_eq!((copy.extras(), copy.spawn_points()), (original.extras(), original.spawn_points()));
        assert!(film(&mut copy, 3) == expected, "seed {seed}");
        let [after_original, after_copy] = [original, copy].map(|mut system| {
            system.set_extras(&Extras { inherit_velocity: 1.0, smooth_births: true, ..Extras::default() }).unwrap();
            film(&mut system, 4)
        });
        assert!(after_original == after_copy, "seed {seed}, with new extras");
    }
}

#[test]
fn exported_particles_and_the_clock_carry_on_with_the_same_bytes() {
    let mut compared = 0;
    for seed in 0..300 {
        let rng = &mut Rng::with_seed(seed);
        let config = Config { life: 0.4, ..random_config(rng, 200) };
        let draw_order = [DrawOrder::Engine, DrawOrder::OldestFirst, DrawOrder::NewestFirst][rng.usize(..3)];
        let extras = Extras { draw_order, fixed_step: maybe(rng, 1.0).abs().ceil() / 70.0, ..Extras::default() };
        let [mut first, mut second] = [(); 2].map(|()| with(config, extras));
        first.set_seed(seed);
        first.set_placement(&Placement::at(30.0, 40.0)).unwrap();
        play(&mut first, 15);
        second.import(0, &first.export().collect::<Vec<_>>()).unwrap();
        second.set_clock(&first.clock()).unwrap();
        second.set_placement(first.placement()).unwrap();
        for _ in 0..30 {
            let quads = update(&mut first, DT);
            assert!(update(&mut second, DT) == quads, "seed {seed}");
            compared += quads.len();
        }
    }
    assert!(compared > 500_000, "only {compared} particles were compared");
}

#[test]
fn a_default_clock_leaves_the_random_values_alone() {
    let [mut set, mut left] = [7, 7].map(|seed| seeded(&Config::default(), seed));
    set.set_clock(&quadspark::Clock::default()).unwrap();
    assert_eq!(update(&mut set, 0.1), update(&mut left, 0.1));
}

#[cfg(feature = "formats")]
#[test]
fn systems_share_their_effects_spawn_points_but_not_later_changes() {
    let mut effect = quadspark::Effect::from(quadspark::Preset::Fire);
    effect.spawn_points = POINTS.to_vec();
    let [mut first, second] = [(); 2].map(|()| System::from_effect(&effect).unwrap());
    assert!(std::ptr::eq(first.spawn_points(), second.spawn_points()));
    first.set_spawn_points(&POINTS[..1]).unwrap();
    effect.spawn_points.pop();
    let third = System::from_effect(&effect).unwrap();
    assert_eq!([&first, &second, &third].map(|system| system.spawn_points().len()), [1, 3, 2]);
}
