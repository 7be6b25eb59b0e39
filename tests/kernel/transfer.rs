//! Import and export.

use quadspark::{Config, EmitterMode, Error, Particle, Placement};

use crate::support::*;

const MODES: [EmitterMode; 2] = [EmitterMode::Gravity, EmitterMode::Radius];

#[test]
fn exported_particles_and_clock_carry_on_in_another_system() {
    for emitter_mode in MODES {
        let config =
            Config { emitter_mode, start_radius: 90.0, rotate_per_second: 200.0, life: 0.5, ..busy_config(300) };
        let [mut first, mut second] = [1, 2].map(|seed| seeded(&config, seed));
        for frame in 0..20 {
            first.set_placement(&Placement::at(frame as f32, 0.0)).unwrap();
            play(&mut first, 1);
        }
        second.import(0, &first.export().collect::<Vec<_>>()).unwrap();
        second.set_clock(&first.clock()).unwrap();
        second.set_placement(first.placement()).unwrap();
        first.set_seed(3);
        second.set_seed(3);
        for _ in 0..60 {
            // A host that steers particles does this on every frame, which must not wear them down.
            second.import(0, &second.export().collect::<Vec<_>>()).unwrap();
            assert_same_picture(&update(&mut second, DT), &update(&mut first, DT), "after import");
        }
    }
}

#[test]
fn an_imported_colour_shows_at_once_and_a_dead_particle_may_hold_anything() {
    let mut system = seeded(&Config { emission_rate: 0.0, ..Config::default() }, 1);
    let fading = Particle { life: 1.0, lifetime: 5.0, color: [1.0; 4], color_rate: [-0.5; 4], ..Particle::default() };
    let dead = Particle { size_rate: f32::INFINITY, color_rate: [f32::NAN; 4], ..Particle::default() };
    system.import(0, &[dead, fading]).unwrap();
    assert_eq!(update(&mut system, 0.0)[0].vertices[0].color, [255; 4]);
    assert_eq!(update(&mut system, 0.5)[0].vertices[0].color, [191; 4]);
}

/// Every field that the mode uses has a value of its own.
fn distinct(number: usize, mode: EmitterMode) -> Particle {
    let n = number as f32;
    let common = Particle {
        life: 2.0 + n / 16.0,
        lifetime: 4.0 + n / 8.0,
        origin: [n, -n],
        color: [0.3, 0.4, 0.5, 0.6].map(|channel| channel + n / 400.0),
        color_rate: [0.01, -0.02, 0.03, -0.04],
        size: 30.0 + n,
        size_rate: -1.0,
        spin: 40.0 + n,
        spin_rate: 50.0 + n,
        ..Particle::default()
    };
    let [a, b, c, d, e, f] = [60.0, 70.0, 80.0, 90.0, 100.0, 110.0].map(|value| value + n);
    match mode {
        EmitterMode::Gravity => {
            Particle { position: [a, b], velocity: [c, d], radial_accel: e, tangential_accel: f, ..common }
        }
        EmitterMode::Radius => Particle { angle: a, angle_rate: b, radius: c, radius_rate: d, ..common },
    }
}

fn fields(particles: &[Particle]) -> &[f32] {
    bytemuck::cast_slice(particles)
}

#[test]
fn any_run_of_particles_is_overwritten_or_added_and_its_neighbours_are_kept() {
    for (emitter_mode, live) in MODES.into_iter().flat_map(|mode| (0..=9).map(move |live| (mode, live))) {
        for (first, end) in (0..=live).flat_map(|first| (first..=9).map(move |end| (first, end))) {
            let mut system = seeded(&Config { emitter_mode, total_particles: 9, ..Config::default() }, 1);
            system.emit(live);
            let mut expected: Vec<_> = system.export().collect();
            let run: Vec<_> = (first..end).map(|number| distinct(number, emitter_mode)).collect();
            system.import(first, &run).unwrap();
            expected.splice(first..end.min(live), run);

            let exported: Vec<_> = system.export().collect();
            assert_eq!(exported.len(), expected.len());
            let is_same = fields(&exported).iter().zip(fields(&expected)).all(|(a, b)| (a - b).abs() < 1e-4);
            assert!(is_same, "{first}..{end} of {live} gave\n{exported:?}, not\n{expected:?}");
            assert!(system.export_from(first).eq(exported[first..].iter().copied()));
        }
    }
}

#[test]
fn an_unusable_value_anywhere_is_named_and_nothing_is_imported() {
    let common = [("life", 1), ("lifetime", 1), ("origin", 2), ("color", 4), ("color_rate", 4)].into_iter();
    let common = common.chain(["size", "size_rate", "spin", "spin_rate"].map(|name| (name, 1)));
    let common = common.map(|(name, length)| (name, length, None));
    let gravity = [("position", 2), ("velocity", 2), ("radial_accel", 1), ("tangential_accel", 1)];
    let gravity = gravity.map(|(name, length)| (name, length, Some(EmitterMode::Gravity)));
    let radius = ["angle", "angle_rate", "radius", "radius_rate"].map(|name| (name, 1, Some(EmitterMode::Radius)));
    let words = common.chain(gravity).chain(radius).flat_map(|(name, length, mode)| vec![(name, mode); length]);
    for (word, (name, used_by)) in words.enumerate() {
        for (number, value) in (0..6).zip([f32::NAN, f32::INFINITY, 1e30].into_iter().cycle()) {
            for emitter_mode in MODES {
                let mut system = seeded(&Config { emitter_mode, ..Config::default() }, 1);
                let mut run: Vec<_> = (0..6).map(|number| distinct(number, emitter_mode)).collect();
                bytemuck::cast_slice_mut(&mut run[number..])[word] = value;
                let result = system.import(0, &run);
                if used_by.is_none_or(|mode| mode == emitter_mode) {
                    assert!(
                        matches!(result, Err(Error::OutOfRange { field, .. }) if field == name),
                        "{name}: {result:?}"
                    );
                    assert_eq!(system.count(), 0);
                } else {
                    assert!(result.is_ok() && system.export().all(|particle| fields(&[particle])[word] == 0.0));
                }
            }
        }
    }
}
