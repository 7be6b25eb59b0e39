//! When particles are born, and when an effect is over.

use quadspark::{Behavior, Burst, Config, Extras, Preset, System};

use crate::support::*;

fn with_bursts(config: Config, burst_period: f32, bursts: &[(f32, u32)]) -> System {
    let mut extras = Extras { burst_period, ..Extras::default() };
    extras.set_bursts(&bursts.iter().map(|&(time, count)| Burst { time, count }).collect::<Vec<_>>()).unwrap();
    with(config, extras)
}

fn set_rate(system: &mut System, emission_rate: f32) {
    system.set_config(&Config { emission_rate, ..*system.config() }).unwrap();
}

#[test]
fn a_raised_rate_owes_nothing_unless_engine_exact() {
    for (behavior, births) in BEHAVIORS.into_iter().zip([10..=10, 2900..=2910]) {
        let mut system = seeded(&still(5000, 0.2), 1);
        system.set_behavior(behavior);
        play(&mut system, 290);
        set_rate(&mut system, 600.0);
        assert!(births.contains(&system.advance(DT).unwrap()), "{}", system.count());
    }
}

#[test]
fn a_rate_that_keeps_changing_gives_its_average() {
    let mut system = seeded(&still(5000, 0.0), 1);
    for frame in 0..3600 {
        set_rate(&mut system, [1.0, 9.0, 0.5, 1.5][frame % 4]);
        play(&mut system, 1);
    }
    assert!(system.count().abs_diff(180) <= 1, "{}", system.count());
}

#[test]
fn births_that_found_no_slot_are_not_owed_when_the_capacity_grows() {
    let mut system = seeded(&Config { life: 0.5, life_var: 0.4, ..still(100, 600.0) }, 1);
    play(&mut system, 3600);
    system.set_config(&Config { total_particles: 50_000, ..*system.config() }).unwrap();
    assert!(system.plan(DT).unwrap().births <= 11);
}

#[test]
fn every_preset_is_normal_within_one_life_of_a_very_long_step() {
    for config in Preset::all().map(Preset::config).into_iter().filter(|config| config.duration == -1.0) {
        let [mut steady, mut stalled] = [1, 1].map(|seed| seeded(&config, seed));
        stalled.advance(600.0).unwrap();
        for _ in 0..(config.longest_life() / DT) as usize + 2 {
            assert!(stalled.plan(DT).unwrap().births as f32 <= config.emission_rate * DT + 2.0);
            play(&mut stalled, 1);
            play(&mut steady, 1);
        }
        assert!(
            stalled.count().abs_diff(steady.count()) <= 2 + steady.count() / 100,
            "{} and {}",
            stalled.count(),
            steady.count()
        );
    }
}

#[test]
fn the_duration_runs_out_at_a_rate_of_zero_unless_engine_exact() {
    for (behavior, finishes) in BEHAVIORS.into_iter().zip([true, false]) {
        let mut system = seeded(&Config { duration: 1.0, life: 0.5, ..still(50, 0.0) }, 1);
        system.set_behavior(behavior);
        system.emit(50);
        play(&mut system, 55);
        assert!(system.count() == 0 && !system.is_finished());
        play(&mut system, 10);
        assert_eq!(system.is_finished(), finishes);
    }
}

#[test]
fn bursts_at_a_rate_of_zero_finish_when_the_last_has_died() {
    for (behavior, duration) in BEHAVIORS.into_iter().flat_map(|behavior| [(behavior, -1.0), (behavior, 60.0)]) {
        let mut system = with_bursts(Config { duration, life: 0.25, ..still(50, 0.0) }, 0.0, &[(1.0, 5), (0.0, 9)]);
        system.set_behavior(behavior);
        let frames = (0..600).take_while(|_| !system.is_finished() && system.advance(DT).is_ok()).count();
        assert!((74..=77).contains(&frames), "{frames}");
    }
    let life = 0.1;
    for mut endless in [with_bursts(Config { life, ..still(9, 0.0) }, 2.0, &[(0.0, 5)]), seeded(&still(9, 0.0), 1)] {
        play(&mut endless, 60);
        assert!(endless.count() == 0 && !endless.is_finished());
    }
}

#[test]
fn a_restart_fires_a_one_shot_again_and_leaves_its_particles() {
    let by_rate = seeded(&Config { duration: 0.09, ..still(100, 100.0) }, 1);
    for mut system in [by_rate, with_bursts(still(100, 0.0), 0.0, &[(0.0, 10)])] {
        play(&mut system, 30);
        let before = written(&mut system);
        system.restart();
        assert!(before.len() >= 9 && written(&mut system) == before);
        play(&mut system, 30);
        assert_eq!(system.count(), 2 * before.len());
    }
}

#[test]
fn a_restart_without_room_takes_the_slots_of_those_nearest_their_end() {
    for life_var in [0.0, 30.0] {
        let mut system = with_bursts(Config { life_var, ..still(150, 0.0) }, 0.0, &[(0.0, 100)]);
        play(&mut system, 30);
        let lives = |system: &System| {
            let mut lives: Vec<_> = system.export().map(|particle| particle.life).collect();
            lives.sort_by(f32::total_cmp);
            lives
        };
        let before = lives(&system);
        system.restart();
        assert_eq!(lives(&system), before[50..]);
        assert_eq!(system.advance(DT), Ok(150));
    }
    let mut explosion = seeded(&Preset::Explosion.config(), 1);
    play(&mut explosion, 30);
    explosion.restart();
    play(&mut explosion, 10);
    assert!(explosion.export().filter(|particle| particle.lifetime - particle.life < 0.2).count() > 690);

    // A stream's particles die as fast as the next are born.
    let mut stream = seeded(&Config { duration: 3.0, ..Config::default() }, 1);
    play(&mut stream, 120);
    let before = written(&mut stream);
    stream.restart();
    assert_eq!(written(&mut stream), before);
}

#[test]
fn a_restart_prewarms_only_when_nothing_lives() {
    let mut system = with(Config { duration: 1.5, ..Config::default() }, Extras { prewarm: 1.0, ..Extras::default() });
    play(&mut system, 60);
    let before = written(&mut system);
    system.restart();
    assert!(!before.is_empty() && update(&mut system, 0.0) == before);
    play(&mut system, 200);
    system.restart();
    assert!(update(&mut system, 0.0).len() > 140);
}

#[test]
fn a_long_prewarm_plays_one_life_and_keeps_the_time() {
    let config = Config { life: 2.0, ..still(10_000, 600.0) };
    let mut system = with(config, Extras { prewarm: 600.0, ..Extras::default() });
    let births = system.plan(0.0).unwrap().births;
    assert!((1200..1230).contains(&births), "{births}");
    assert!(system.advance(0.0).unwrap().abs_diff(1200) <= 10 && (system.clock().elapsed - 600.0).abs() < 0.01);

    // The latest of the births that come every 7 s, and of the bursts every 11 s, were at 595 s and at 594 s.
    for behavior in [Behavior::Standard, Behavior::EngineExact] {
        let mut system = with_bursts(Config { life: 6.5, ..still(10, 1.0 / 7.0) }, 11.0, &[(0.0, 1)]);
        system.set_behavior(behavior);
        system.set_extras(&Extras { prewarm: 600.0, ..system.extras() }).unwrap();
        play(&mut system, 1);
        let lives: Vec<_> = system.export().map(|particle| (particle.life * 10.0).round()).collect();
        assert_eq!(lives, [5.0, 15.0]);
    }
}
