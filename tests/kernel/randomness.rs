//! The standard behaviour's random values neither repeat nor line up, where the engine's do both.

use std::collections::HashSet;

use quadspark::{Behavior, Config, Particle, System};

use crate::support::*;

/// Every property varies over -1..1 about its base.
fn burst(behavior: Behavior, count: u32, seed: u64) -> Vec<Particle> {
    let config = Config {
        total_particles: count,
        life: 2.0,
        life_var: 1.0,
        pos_var: [1.0; 2],
        start_color: [0.5; 4],
        start_color_var: [0.5; 4],
        start_size_var: 1.0,
        start_spin_var: 1.0,
        radial_accel_var: 1.0,
        tangential_accel_var: 1.0,
        angle: 0.0,
        angle_var: 0.0,
        speed: 0.0,
        speed_var: 1.0,
        ..Config::default()
    };
    let mut system = seeded(&config, seed);
    system.set_behavior(behavior);
    system.emit(count as usize);
    system.export().collect()
}

fn draws(p: &Particle) -> [f32; 12] {
    let [r, g, b, a] = p.color.map(|channel| 2.0 * channel - 1.0);
    let [x, y] = p.position;
    [p.life - 2.0, x, y, r, g, b, a, p.size - 16.0, p.spin, p.radial_accel, p.tangential_accel, p.velocity[0]]
}

/// Whether points in -1..1 fill a 16 × 16 grid evenly: χ² within five standard deviations of its mean, 255.
fn is_even(points: impl Iterator<Item = (f32, f32)>) -> bool {
    let cell = |value: f32| (((value + 1.0) * 8.0) as usize).min(15);
    let mut grid = [0.0_f64; 256];
    points.for_each(|(x, y)| grid[cell(x) * 16 + cell(y)] += 1.0);
    let expected = grid.iter().sum::<f64>() / 256.0;
    (grid.iter().map(|count| (count - expected).powi(2) / expected).sum::<f64>() - 255.0).abs() < 5.0 * 22.6
}

#[test]
fn a_large_burst_repeats_only_in_the_engine() {
    let distinct =
        |behavior| burst(behavior, 100_000, 1).iter().map(|p| draws(p).map(f32::to_bits)).collect::<HashSet<_>>().len();
    assert_eq!((distinct(Behavior::Standard), distinct(Behavior::EngineExact)), (100_000, 32_768));
}

#[test]
fn no_two_properties_lanes_or_seeds_line_up() {
    let table = |behavior, count, seed| burst(behavior, count, seed).iter().map(draws).collect::<Vec<_>>();
    assert!(
        !is_even(table(Behavior::EngineExact, 4096, 0).iter().map(|p| (p[1], p[2]))),
        "the check must be able to fail"
    );
    let (ours, next_seed) = (table(Behavior::Standard, 40_000, 0), table(Behavior::Standard, 40_000, 1));
    for first in 0..12 {
        for second in 0..first {
            assert!(is_even(ours.iter().map(|p| (p[first], p[second]))), "properties {first} and {second}");
        }
        for lag in [1, 2, 4, 8, 16] {
            assert!(is_even(ours.windows(lag + 1).map(|run| (run[0][first], run[lag][first]))), "{first} at lag {lag}");
        }
        assert!(is_even(ours.iter().zip(&next_seed).map(|(a, b)| (a[first], b[first]))), "{first} across seeds");
    }
}

#[test]
fn births_one_at_a_time_do_not_line_up_either() {
    let mut system = seeded(&Config { total_particles: 20_000, pos_var: [1.0; 2], ..Config::default() }, 0);
    (0..20_000).for_each(|_| _ = system.emit(1));
    assert!(is_even(system.export().map(|particle| particle.position.into())));
}

#[test]
fn unseeded_systems_differ_and_seeded_ones_do_not() {
    let [first, second] = [(); 2].map(|()| update(&mut System::new(&Config::default()).unwrap(), 0.2));
    assert_ne!(first, second);
    let [first, second] = [9, 9].map(|seed| update(&mut seeded(&Config::default(), seed), 0.2));
    assert_eq!(first, second);
}
