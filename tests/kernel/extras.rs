//! What each extra is for, as a user would check it.

use fastrand::Rng;
use quadspark::{AtlasMode, Attractor, Batch, Burst, ColorStop, Config, DrawOrder, Extras, Instance, Placement, Quad};
use quadspark::{Shape, VertexLayout};

use crate::support::*;

#[test]
fn default_extras_take_no_memory_and_neutral_ones_change_no_byte() {
    let (mut plain, defaults) = (seeded(&busy_config(300), 1), with(busy_config(300), Extras::default()));
    assert_eq!(defaults.memory_bytes(), plain.memory_bytes());
    let mut neutral = with(busy_config(300), Extras { max_steps: 9, ..Extras::default() });
    (0..20).for_each(|_| assert_eq!(update(&mut neutral, DT), update(&mut plain, DT)));
}

#[test]
fn a_prewarm_is_the_same_as_having_played_and_comes_again_after_a_reset() {
    let (mut played, mut prewarmed) =
        (seeded(&Config::default(), 1), with(Config::default(), Extras { prewarm: 2.0, ..Default::default() }));
    play(&mut played, 120);
    assert_same_picture(&update(&mut prewarmed, DT), &update(&mut played, DT), "prewarmed");
    prewarmed.reset();
    assert!(update(&mut prewarmed, 0.0).len() > 140);
}

#[test]
fn fixed_steps_give_one_picture_at_any_frame_rate_and_cap_a_long_frame() {
    let extras = Extras { fixed_step: DT, ..Extras::default() };
    let pictures = [(30, 2.0), (60, 1.0), (120, 0.5)].map(|(frames, length)| {
        let mut system = with(busy_config(200), extras);
        (0..frames).map(|_| update(&mut system, DT * length)).last().unwrap()
    });
    assert!(!pictures[0].is_empty() && pictures[0] == pictures[1] && pictures[1] == pictures[2]);
    let [mut stalled, mut steady] = [(); 2].map(|()| with(busy_config(200), extras));
    play(&mut steady, 3);
    assert_eq!(update(&mut stalled, 0.5), update(&mut steady, DT));
    assert_eq!(update(&mut stalled, DT), update(&mut steady, DT));
}

#[test]
fn a_time_scale_of_zero_freezes_the_picture() {
    let mut system = seeded(&Config::default(), 1);
    let before = update(&mut system, 0.3);
    system.set_extras(&Extras { time_scale: 0.0, ..Extras::default() }).unwrap();
    assert_eq!(update(&mut system, 1.0), before);
}

#[test]
fn a_fast_emitter_leaves_an_even_trail_at_30_hz() {
    let widest_gap = |smooth_births| {
        let mut system = with(still(1000, 310.0), Extras { smooth_births, ..Extras::default() });
        update(&mut system, 1.0 / 30.0);
        for frame in 1..20 {
            system.set_placement(&Placement::at(103.333_336 * frame as f32, 0.0)).unwrap();
            system.advance(1.0 / 30.0).unwrap();
        }
        let places: Vec<_> = written(&mut system).iter().map(|quad| center(quad)[0]).collect();
        places.windows(2).map(|pair| pair[1] - pair[0]).fold(0.0, f32::max)
    };
    assert!(widest_gap(false) > 100.0);
    assert!((widest_gap(true) - 10.0).abs() < 0.01);
}

#[test]
fn shapes_are_filled_evenly_and_launch_outward() {
    let ring = Extras {
        shape_radius: 100.0,
        shape_inner_radius: 60.0,
        shape_angle: 90.0,
        shape_arc: 180.0,
        ..Default::default()
    };
    let config = Config { speed: 10.0, angle_var: 0.0, ..still(10_000, 0.0) };
    let mut system = with(config, Extras { shape: Shape::Circle, outward: true, ..ring });
    system.emit(10_000);
    let radius = |[x, y]: [f32; 2]| x.hypot(y);
    for particle in system.export() {
        assert!((59.99..100.01).contains(&radius(particle.position)) && particle.position[1] > -0.01);
        assert!(is_near(particle.velocity, particle.position.map(|value| 10.0 * value / radius(particle.position))));
    }
    let inner_half = system.export().filter(|particle| radius(particle.position).powi(2) < 6800.0).count();
    assert!(inner_half.abs_diff(5000) < 200);

    let mut system = with(config, Extras { shape: Shape::RectangleOutline, shape_size: [300.0, 100.0], ..ring });
    system.emit(8000);
    let on = |axis: usize, at: f32| system.export().filter(|particle| particle.position[axis] == at).count();
    for (side, expected) in
        [on(1, 50.0), on(1, -50.0), on(0, 150.0), on(0, -150.0)].into_iter().zip([3000, 3000, 1000, 1000])
    {
        assert!(side.abs_diff(expected) < 200, "{side} on a side, not about {expected}");
    }
}

#[test]
fn repeating_bursts_keep_time_for_a_day_without_any_emission_rate() {
    let mut extras = Extras { burst_period: 0.7, ..Extras::default() };
    extras.set_bursts(&[Burst { time: 0.0, count: 2 }, Burst { time: 0.25, count: 1 }]).unwrap();
    let mut system = with(Config { life: 0.1, ..still(10, 0.0) }, extras);
    let (seconds, mut births) = (24 * 60 * 60, 0);
    for _ in 0..seconds * 10 {
        births += system.plan(0.1).unwrap().births;
        system.advance(0.1).unwrap();
    }
    assert!(births.abs_diff(3 * seconds * 10 / 7) <= 3, "{births}");
}

#[test]
fn every_coin_reaches_a_moving_counter_and_is_counted_once() {
    let mut extras = Extras { drag: 3.0, attractors_in_world: true, attractor_count: 1, ..Extras::default() };
    let mut system = with(Config { speed: 400.0, ..still(37, 0.0) }, extras);
    system.set_placement(&Placement::at(100.0, 100.0)).unwrap();
    system.emit(37);
    let mut collected = 0;
    for frame in 0..240 {
        let position = [800.0 - frame as f32, 600.0];
        // Far smaller than a coin's move in one frame.
        extras.attractors[0] = Attractor { position, strength: 9000.0, range: 0.0, absorb_radius: 8.0 };
        system.set_extras(&extras).unwrap();
        let hidden = update(&mut system, DT)
            .iter()
            .filter(|quad| quad.vertices[0].position == quad.vertices[3].position)
            .count();
        assert_eq!(system.absorbed(0), hidden);
        collected += hidden;
    }
    assert_eq!((collected, system.count()), (37, 0));
}

#[test]
fn drag_leaves_no_denormal_behind() {
    let mut system = with(Config { speed: 100.0, ..still(20, 0.0) }, Extras { drag: 20.0, ..Extras::default() });
    system.emit(20);
    for _ in 0..600 {
        play(&mut system, 1);
        assert!(system.export().flat_map(|particle| particle.velocity).all(|speed| !speed.is_subnormal()));
    }
    assert!(system.export().all(|particle| particle.velocity == [0.0; 2]));
}

#[test]
fn opacity_fades_live_particles_and_their_premultiplied_colour() {
    let mut system = seeded(&Config { opacity_modify_rgb: true, ..still(5, 1000.0) }, 1);
    assert_eq!(update(&mut system, DT)[0].vertices[0].color, [255; 4]);
    for (opacity, byte) in [(0.5, 127), (0.0, 0), (1.0, 255)] {
        system.set_extras(&Extras { opacity, ..Extras::default() }).unwrap();
        assert_eq!(written(&mut system)[0].vertices[0].color, [byte; 4]);
    }
}

#[test]
fn in_world_space_live_particles_ignore_the_emitters_turns() {
    let turned = |degrees: f32, scale: f32, x: f32| {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let world = [cosine * scale, sine * scale, -sine * scale, cosine * scale, x, 0.0];
        Placement { world, output: world, ..Placement::default() }
    };
    let [mut free, mut in_world] =
        [false, true].map(|world_space| with(Config::default(), Extras { world_space, ..Default::default() }));
    let pictures = [&mut free, &mut in_world].map(|system| {
        system.set_placement(&turned(30.0, 1.5, 0.0)).unwrap();
        update(system, 0.3)
    });
    assert_same_picture(&pictures[1], &pictures[0], "while the emitter keeps still");
    for placement in [turned(100.0, 0.4, 250.0), turned(0.0, 0.0, 9.0)] {
        in_world.set_placement(&placement).unwrap();
        assert_same_picture(&written(&mut in_world), &pictures[0], "after it has turned");
    }
}

#[test]
fn an_ordered_system_is_always_drawn_by_age() {
    for (draw_order, sign) in [(DrawOrder::OldestFirst, -1.0), (DrawOrder::NewestFirst, 1.0)] {
        // Distance from the emitter stands for age.
        let config =
            Config { total_particles: 900, emission_rate: 900.0, life_var: 0.9, angle_var: 0.0, ..Config::default() };
        let mut system = with(config, Extras { draw_order, ..Extras::default() });
        for _ in 0..200 {
            assert!(
                update(&mut system, DT)
                    .windows(2)
                    .all(|pair| sign * (center(&pair[1])[1] - center(&pair[0])[1]) > -0.01)
            );
        }
    }
}

#[test]
fn an_atlas_plays_each_frame_for_the_same_time() {
    let atlas =
        Extras { atlas_columns: 3, atlas_rows: 2, atlas_frames: 5, atlas_mode: AtlasMode::Loop, ..Extras::default() };
    let mut system = with(Config { life: 3.0, ..still(1, 0.0) }, atlas);
    system.emit(1);
    system.use_instances();
    for step in 1..150 {
        let mut instance = [Instance::default()];
        system.update(DT, &mut instance).unwrap();
        assert_eq!(instance[0].frame, step / 2 % 5);
    }
}

#[test]
fn other_outputs_and_batches_agree_with_the_quads() {
    for seed in 0..60 {
        let [mut alone, mut batched] =
            [(); 2].map(|()| with(busy_config(280), random_extras(&mut Rng::with_seed(seed), 10)));
        let (mut batch, mut packed) = (Batch::new(1).unwrap(), vec![Quad::default(); 280]);
        for _ in 0..6 {
            let count = batch.update_packed(DT, [&mut batched], &mut packed).unwrap();
            assert_eq!(packed[..count], update(&mut alone, DT));
        }
        let quads = written(&mut alone);
        let vertices = || quads.iter().flat_map(|quad| quad.vertices);
        assert_eq!(
            alone.bounds().map(|bounds| bounds.max[0]),
            vertices().map(|vertex| vertex.position[0]).reduce(f32::max)
        );

        let mut padded = vec![[0_u32; 7]; 4 * quads.len()];
        alone.set_layout(&VertexLayout { stride: 28, ..VertexLayout::default() }).unwrap();
        alone.write(&mut padded).unwrap();
        assert!(
            padded.iter().zip(vertices()).all(|(words, vertex)| words[..6] == bytemuck::cast::<_, [u32; 6]>(vertex))
        );

        let mut instances = vec![Instance::default(); quads.len()];
        alone.use_instances();
        alone.write(&mut instances).unwrap();
        for (instance, quad @ Quad { vertices: [left, _, right, _] }) in instances.iter().zip(&quads) {
            let (sine, cosine) = (f32::from(instance.rotation) / 65536.0 * std::f32::consts::TAU).sin_cos();
            let top_edge = [0, 1].map(|axis| right.position[axis] - left.position[axis]);
            assert!(is_near(top_edge, [instance.size * cosine, -instance.size * sine]));
            assert!(is_near(instance.center, center(quad)) && instance.color == left.color);
        }
    }
}

#[test]
fn extras_can_be_switched_on_and_resized_with_particles_alive() {
    let mut system = seeded(&Config { life: 5.0, ..busy_config(100) }, 1);
    system.set_placement(&random_placement(&mut Rng::with_seed(1))).unwrap();
    play(&mut system, 180);
    let before = written(&mut system);
    system.set_extras(&Extras { world_space: true, smooth_births: true, ..Extras::default() }).unwrap();
    system.set_config(&Config { total_particles: 2000, ..*system.config() }).unwrap();
    assert_same_picture(&written(&mut system), &before, "after resizing");
}

#[test]
fn bad_extras_are_refused_by_name() {
    let (mut system, defaults) = (seeded(&Config::default(), 1), Extras::default());
    let mut unordered = defaults;
    unordered.set_color_stops(&[0.6, 0.5].map(|at| ColorStop { at, ..ColorStop::default() })).unwrap();
    let attractors = [Attractor { strength: f32::NAN, ..Attractor::default() }; 4];
    for (field, extras) in [
        ("color_stops", unordered),
        ("drag", Extras { drag: -1.0, ..defaults }),
        ("burst_count", Extras { burst_count: 9, ..defaults }),
        ("atlas_frames", Extras { atlas_frames: 2, ..defaults }),
        ("shape_inner_radius", Extras { shape_inner_radius: 1.0, ..defaults }),
        ("strength", Extras { attractor_count: 1, attractors, ..defaults }),
    ] {
        assert!(system.set_extras(&extras).unwrap_err().to_string().starts_with(field));
    }
    assert!(system.set_spawn_points(&[[f32::NAN; 2]]).is_err());
    assert_eq!(system.extras(), defaults);
}
