//! What births take from a moving emitter, and which way particles face.

use std::f32::consts::TAU;

use quadspark::{Config, Extras, Instance, Placement, Shape, System};

use crate::support::*;

/// Moves at 100 points a second for some frames, and gives every live particle's speed.
fn travel(system: &mut System, frames: usize, dt: f32) -> Vec<f32> {
    for _ in 0..frames {
        system.set_placement(&Placement::at(system.placement().position[0] + 100.0 * dt, 0.0)).unwrap();
        system.advance(dt).unwrap();
    }
    system.export().map(|particle| particle.velocity[0]).collect()
}

fn inheriting(extras: Extras) -> System {
    let mut system = with(still(5000, 600.0), Extras { inherit_velocity: 1.0, ..extras });
    system.advance(0.0).unwrap();
    system
}

#[track_caller]
fn assert_all_100(speeds: &[f32]) {
    assert!(speeds.len() > 20 && speeds.iter().all(|speed| (speed - 100.0).abs() < 0.1), "{speeds:?}");
}

#[test]
fn a_move_while_time_stood_still_passes_on_no_velocity() {
    let mut system = inheriting(Extras { time_scale: 0.0, ..Extras::default() });
    travel(&mut system, 120, DT);
    system.set_extras(&Extras { time_scale: 1.0, ..system.extras() }).unwrap();
    travel(&mut system, 5, DT);
    system.set_placement(&Placement::at(900.0, 0.0)).unwrap();
    system.advance(0.0).unwrap();
    assert_all_100(&travel(&mut system, 5, DT));
}

#[test]
fn fixed_steps_pass_on_the_emitters_velocity_at_any_frame_rate() {
    for frames_a_second in [7.0, 25.0, 50.0, 90.0, 144.0] {
        let mut system = inheriting(Extras { fixed_step: DT, ..Extras::default() });
        assert_all_100(&travel(&mut system, 40, 1.0 / frames_a_second));
    }
}

#[test]
fn fixed_steps_leave_an_even_trail_at_any_frame_rate() {
    for frames_a_second in [25.0, 90.0, 144.0] {
        let mut system = with(still(5000, 500.0), Extras { fixed_step: DT, smooth_births: true, ..Extras::default() });
        system.advance(0.0).unwrap();
        travel(&mut system, 40, 1.0 / frames_a_second);
        let places: Vec<_> = system.export().map(|particle| particle.origin[0]).collect();
        assert!(
            places.len() > 100 && places.windows(2).all(|pair| (pair[1] - pair[0] - 0.2).abs() < 0.01),
            "{places:?}"
        );
    }
}

#[test]
fn a_teleport_leaves_no_trail_and_passes_on_no_velocity() {
    let mut system = inheriting(Extras { smooth_births: true, ..Extras::default() });
    play(&mut system, 3);
    system.teleport(&Placement::at(500.0, 0.0)).unwrap();
    play(&mut system, 3);
    let at =
        |x: f32| system.export().filter(|particle| particle.origin[0] == x && particle.velocity == [0.0; 2]).count();
    assert!(at(0.0) >= 29 && at(500.0) >= 29 && at(0.0) + at(500.0) == system.count());
}

#[test]
fn a_turning_emitter_fills_its_sweep() {
    let extras = Extras { shape: Shape::Points, smooth_births: true, world_space: true, ..Extras::default() };
    let mut system = with(still(5000, 3000.0), extras);
    system.set_spawn_points(&[[100.0, 0.0]]).unwrap();
    // A fifth of a turn in each frame, where a blend of matrices would cut the corner by 19 points.
    for frame in 0..=5 {
        let (sine, cosine) = (frame as f32 * TAU / 5.0).sin_cos();
        let world = [cosine, sine, -sine, cosine, 0.0, 0.0];
        system.set_placement(&Placement { world, output: world, ..Placement::default() }).unwrap();
        system.advance(if frame == 0 { 0.0 } else { DT }).unwrap();
    }
    let quads = written(&mut system);
    assert!(quads.len() >= 249);
    for (number, quad) in (1..).zip(&quads) {
        let (sine, cosine) = (number as f32 * TAU / 250.0).sin_cos();
        assert!(is_near(center(quad), [100.0 * cosine, 100.0 * sine]), "{number}: {:?}", center(quad));
    }
}

#[test]
fn a_turning_emitter_passes_on_its_velocity_in_the_world() {
    let mut system = inheriting(Extras { smooth_births: true, world_space: true, ..Extras::default() });
    for frame in 1..6 {
        let (sine, cosine) = (frame as f32 * 0.5).sin_cos();
        let world = [cosine, sine, -sine, cosine, 100.0 * DT * frame as f32, 0.0];
        system.set_placement(&Placement { world, output: world, ..Placement::default() }).unwrap();
        system.advance(DT).unwrap();
    }
    let emitter = [100.0 * DT * 5.0, 0.0];
    assert!(system.count() > 45 && written(&mut system).iter().all(|quad| is_near(center(quad), emitter)));
}

#[test]
fn a_pooled_one_shot_does_not_fly_from_its_last_place() {
    let mut system = inheriting(Extras::default());
    system.stop();
    system.set_placement(&Placement::at(500.0, 0.0)).unwrap();
    system.restart();
    assert!(system.advance(DT).unwrap() > 0 && system.export().all(|particle| particle.velocity == [0.0; 2]));
}

#[test]
fn drag_never_takes_the_heading_away() {
    for (drag, dt) in [(10.0, DT), (1000.0, DT), (1000.0, 1e3)] {
        let config = Config { speed: 300.0, life: 1e7, ..still(200, 0.0) };
        let mut system = with(config, Extras { drag, face_velocity: true, ..Extras::default() });
        system.use_instances();
        system.emit(200);
        let [mut at_birth, mut at_rest] = [[Instance::default(); 200]; 2];
        system.write(&mut at_birth).unwrap();
        (0..900).for_each(|_| _ = system.update(dt, &mut at_rest).unwrap());
        let turned = |(a, b): (&Instance, &Instance)| (a.rotation.wrapping_sub(b.rotation) as i16).abs();
        assert!(at_birth.iter().zip(&at_rest).map(turned).max() <= Some(1));
        assert!(
            system
                .export()
                .flat_map(|particle| particle.velocity)
                .all(|speed| !speed.is_subnormal() && speed.abs() < 1e-8)
        );
    }
}
