//! An emitter's life cycle and capacity.

use quadspark::{Behavior, Config, EmitterMode, Particle, System};

use crate::support::*;

fn steady(total_particles: u32, emission_rate: f32, life: f32) -> Config {
    Config { total_particles, emission_rate, life, ..Config::default() }
}

fn with_lives(behavior: Behavior, lives: &[f32]) -> System {
    let mut system = seeded(&steady(10, 0.0, 1.0), 1);
    system.set_behavior(behavior);
    system.import(0, &lives.iter().map(|&life| Particle { life, ..Particle::default() }).collect::<Vec<_>>()).unwrap();
    system
}

#[test]
fn only_the_engine_loses_a_live_particle_when_the_last_one_expires() {
    assert_eq!(with_lives(Behavior::Standard, &[1.0, 1.0, 0.01]).advance(DT), Ok(2));
    assert_eq!(with_lives(Behavior::EngineExact, &[1.0, 1.0, 0.01]).advance(DT), Ok(1));
}

#[test]
fn only_the_engine_has_a_hole_at_distance_one() {
    for (behavior, speed) in BEHAVIORS.into_iter().zip([50.0, 0.0]) {
        let mut system = with_lives(behavior, &[]);
        system
            .import(0, &[Particle { life: 9.0, position: [1.0, 0.0], radial_accel: 100.0, ..Default::default() }])
            .unwrap();
        system.advance(0.5).unwrap();
        assert_eq!(system.export().next().unwrap().velocity, [speed, 0.0]);
    }
}

#[test]
fn growing_keeps_the_live_particles_and_fills_the_new_room() {
    let mut system = seeded(&Config { life: 5.0, ..busy_config(10) }, 1);
    play(&mut system, 10);
    let before = written(&mut system);
    system.set_config(&Config { total_particles: 2000, emission_rate: 1e6, ..*system.config() }).unwrap();
    assert_eq!(written(&mut system), before);
    let quads = update(&mut system, DT);
    assert_eq!(quads.len(), 2000);
    assert!(system.is_full() && quads.iter().all(|quad| quad.vertices[3].uv == [1.0, 1.0]));
}

#[test]
fn a_lowered_capacity_lets_the_excess_expire_unless_engine_exact() {
    for (behavior, count) in BEHAVIORS.into_iter().zip([100, 30]) {
        let mut system = seeded(&steady(100, f32::INFINITY, 1.0), 1);
        system.set_behavior(behavior);
        play(&mut system, 1);
        system.set_config(&steady(30, 30.0, 1.0)).unwrap();
        assert_eq!(system.advance(DT), Ok(count));
        play(&mut system, 120);
        assert!(system.count() <= 30 && system.capacity() == 100);
    }
}

#[test]
fn rate_and_capacity_are_set_separately() {
    let mut system = seeded(&steady(1000, 50.0, 10.0), 1);
    play(&mut system, 900);
    assert!(system.count().abs_diff(500) <= 1);
    system.set_config(&Config { emission_rate: 200.0, capacity_factor: 0.8, ..*system.config() }).unwrap();
    play(&mut system, 200);
    assert!(system.count().abs_diff(800) <= 1);
}

#[test]
fn an_endless_one_particle_emitter_keeps_firing_and_is_never_finished() {
    let mut system = seeded(&steady(1, 1.0, 0.5), 1);
    let mut births = 0;
    for _ in 0..540 {
        assert!(!system.is_finished());
        births += system.plan(DT).unwrap().births;
        play(&mut system, 1);
    }
    assert_eq!(births, 6, "one for each second of waiting and half second of life");
}

#[test]
fn a_stopped_effect_plays_out_and_a_reset_restarts_it() {
    let mut system = seeded(&Config::default(), 1);
    play(&mut system, 30);
    system.stop();
    assert!(!system.is_active() && !system.is_finished());
    play(&mut system, 61);
    assert!(system.is_finished() && update(&mut system, DT).is_empty() && system.bounds().is_none());
    system.reset();
    assert!(!update(&mut system, DT).is_empty());
}

#[test]
fn no_emission_time_builds_up_while_full() {
    let mut system = seeded(&steady(100, 600.0, 60.0), 1);
    play(&mut system, 600);
    system.truncate(0);
    assert!(system.plan(DT).unwrap().births <= 20);
}

#[test]
fn emit_fills_the_room_even_after_a_stop_but_not_while_paused() {
    let mut system = seeded(&steady(50, 1.0, 1.0), 1);
    system.stop();
    assert_eq!(system.emit(30), 30);
    system.pause();
    assert_eq!(system.emit(5), 0);
    system.resume();
    assert_eq!((system.emit(usize::MAX), system.count()), (20, 50));
}

#[test]
fn a_rate_of_zero_over_zero_emits_nothing() {
    for behavior in BEHAVIORS {
        let mut system = seeded(&Config { duration: 0.1, ..steady(0, f32::NAN, 0.0) }, 1);
        system.set_behavior(behavior);
        assert!(system.plan(DT).unwrap().needs_seed);
        play(&mut system, 10);
        assert!(system.is_finished());
    }
}

#[test]
fn changing_the_mode_clears_the_particles() {
    let mut system = seeded(&Config::default(), 1);
    play(&mut system, 10);
    system.set_config(&Config { emitter_mode: EmitterMode::Radius, ..Config::default() }).unwrap();
    assert_eq!(system.count(), 0);
}

#[test]
fn advancing_and_then_writing_is_an_update() {
    let [mut together, mut apart] = [1, 1].map(|seed| seeded(&busy_config(700), seed));
    for _ in 0..20 {
        apart.advance(DT).unwrap();
        assert_eq!(written(&mut apart), update(&mut together, DT));
    }
}

#[test]
fn particles_that_are_dead_but_still_count_are_invisible() {
    let mut system = seeded(&Config::default(), 1);
    system.set_behavior(Behavior::EngineExact);
    play(&mut system, 10);
    system.reset();
    let quads = written(&mut system);
    assert!(!quads.is_empty() && quads.iter().all(|quad| quad.vertices[0].position == quad.vertices[3].position));
}

#[test]
fn state_takes_at_most_88_bytes_a_particle() {
    assert!(seeded(&busy_config(1000), 1).memory_bytes() <= 88 * 1000);
}
