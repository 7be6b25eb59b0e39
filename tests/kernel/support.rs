use std::sync::{Mutex, MutexGuard, PoisonError};

use fastrand::Rng;
use quadspark::{AtlasMode, Attractor, Burst, ColorStop, DrawOrder, Extras, Shape, SizeStop};
use quadspark::{Behavior, Config, EmitterMode, Isa, Placement, PositionType, Quad, System};
use quadspark::{Collider, ColliderRole, CurveStop, FeatureSettings, ImageRotation, Layer, Particle, Prefab};

pub const DT: f32 = 1.0 / 60.0;
pub const BEHAVIORS: [Behavior; 2] = [Behavior::Standard, Behavior::EngineExact];

pub fn available_isas() -> impl Iterator<Item = Isa> + Clone {
    Isa::all().into_iter().filter(|isa| isa.is_available())
}

/// Held by tests that choose the process's threads, or need a large update to get their help.
pub fn own_the_threads() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    LOCK.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn seeded(config: &Config, seed: u64) -> System {
    let mut system = System::new(config).unwrap();
    system.set_seed(seed);
    system
}

/// The quads of one more step.
pub fn update(system: &mut System, dt: f32) -> Vec<Quad> {
    let mut quads = vec![Quad::default(); system.plan(dt).unwrap().bound];
    let count = system.update(dt, &mut quads).unwrap();
    quads.truncate(count);
    quads
}

pub fn play(system: &mut System, frames: usize) {
    for _ in 0..frames {
        system.advance(DT).unwrap();
    }
}

pub fn written(system: &mut System) -> Vec<Quad> {
    let mut quads = vec![Quad::default(); system.quad_count()];
    assert_eq!(system.write(&mut quads), Ok(quads.len()));
    quads
}

pub fn center(quad: &Quad) -> [f32; 2] {
    [0, 1].map(|axis| (quad.vertices[0].position[axis] + quad.vertices[3].position[axis]) / 2.0)
}

pub fn is_near(a: [f32; 2], b: [f32; 2]) -> bool {
    (a[0] - b[0]).abs() <= 0.05 && (a[1] - b[1]).abs() <= 0.05
}

/// The tolerances that the engine's recordings are judged by: 0.05 points and one level of colour.
#[track_caller]
pub fn assert_same_picture(ours: &[Quad], expected: &[Quad], context: &str) {
    assert_eq!(ours.len(), expected.len(), "{context}: count");
    for (index, (ours, expected)) in ours.iter().zip(expected).enumerate() {
        let same = ours.vertices.iter().zip(&expected.vertices).all(|(a, b)| {
            (0..3).all(|axis| (a.position[axis] - b.position[axis]).abs() <= 0.05)
                && (0..4).all(|channel| a.color[channel].abs_diff(b.color[channel]) <= 1)
                && a.uv == b.uv
        });
        assert!(same, "{context}: quad {index} is\n{ours:?}, not\n{expected:?}");
    }
}

/// Spins, swirls and turns over its particles within a few frames.
pub fn busy_config(particles: u32) -> Config {
    Config {
        total_particles: particles,
        emission_rate: particles as f32 * 20.0,
        life: 0.1,
        life_var: 0.12,
        pos_var: [30.0, 20.0],
        speed_var: 50.0,
        gravity: [10.0, -90.0],
        radial_accel: -40.0,
        tangential_accel_var: 60.0,
        start_spin_var: 180.0,
        end_spin: 700.0,
        end_size: 3.0,
        start_color_var: [0.6; 4],
        end_color_var: [0.6; 4],
        ..Config::default()
    }
}

pub fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Zero half the time, so that each optional stage comes and goes.
pub fn maybe(rng: &mut Rng, reach: f32) -> f32 {
    if rng.bool() { between(rng, -reach, reach) } else { 0.0 }
}

pub fn random_config(rng: &mut Rng, particles: u32) -> Config {
    let (spin, accel) = (maybe(rng, 2000.0), maybe(rng, 200.0));
    let mut color = || [(); 4].map(|()| between(rng, -0.2, 1.2));
    let (start_color, start_color_var, end_color, end_color_var) = (color(), color(), color(), color());
    Config {
        total_particles: particles,
        capacity_factor: if rng.u8(..8) == 0 { rng.f32() } else { 1.0 },
        emitter_mode: if rng.u8(..3) == 0 { EmitterMode::Radius } else { EmitterMode::Gravity },
        position_type: [PositionType::Free, PositionType::Relative, PositionType::Grouped][usize::from(rng.u8(..3))],
        duration: if rng.u8(..5) == 0 { rng.f32() * 0.3 } else { -1.0 },
        emission_rate: if rng.bool() { f32::INFINITY } else { particles as f32 * between(rng, 2.0, 40.0) },
        life: maybe(rng, 0.4).abs(),
        life_var: between(rng, -0.4, 0.4),
        angle: maybe(rng, 720.0),
        angle_var: maybe(rng, 360.0),
        start_size: between(rng, 0.0, 80.0),
        start_size_var: maybe(rng, 60.0),
        end_size: if rng.bool() { -1.0 } else { between(rng, 0.0, 80.0) },
        end_size_var: maybe(rng, 60.0),
        start_spin: spin * maybe(rng, 1.0),
        start_spin_var: spin * maybe(rng, 1.0),
        end_spin: spin * maybe(rng, 1.0),
        end_spin_var: spin * maybe(rng, 1.0),
        speed: maybe(rng, 300.0),
        speed_var: maybe(rng, 200.0),
        radial_accel: accel * maybe(rng, 1.0),
        radial_accel_var: accel * maybe(rng, 1.0),
        tangential_accel: accel * maybe(rng, 1.0),
        tangential_accel_var: accel * maybe(rng, 1.0),
        start_radius: maybe(rng, 300.0),
        start_radius_var: maybe(rng, 100.0),
        end_radius: if rng.bool() { -1.0 } else { between(rng, 0.0, 300.0) },
        end_radius_var: maybe(rng, 100.0),
        rotate_per_second: maybe(rng, 720.0),
        rotate_per_second_var: maybe(rng, 360.0),
        gravity: [maybe(rng, 500.0), maybe(rng, 500.0)],
        source_position: [maybe(rng, 100.0), maybe(rng, 100.0)],
        pos_var: [maybe(rng, 100.0), maybe(rng, 100.0)],
        start_color,
        start_color_var,
        end_color,
        end_color_var,
        y_coord_flipped: [1, 1, -1, 0][usize::from(rng.u8(..4))],
        rotation_is_dir: rng.u8(..4) == 0,
        opacity_modify_rgb: rng.bool(),
        aspect_ratio: 1.0 + maybe(rng, 0.8),
        texture_rect: [(); 4].map(|()| rng.f32()),
        ..Config::default()
    }
}

/// Made without a sine, which would differ between platforms.
pub fn random_placement(rng: &mut Rng) -> Placement {
    let mut transform = || {
        let mirror = if rng.u8(..4) == 0 { -1.0 } else { 1.0 };
        let [a, b, c, d] = [1.0 + maybe(rng, 0.4), maybe(rng, 0.4), maybe(rng, 0.4), 1.0 + maybe(rng, 0.4)];
        [a * mirror, b * mirror, c, d, maybe(rng, 400.0), maybe(rng, 400.0)]
    };
    let (world, output) = (transform(), transform());
    let output = if rng.bool() { output } else { Placement::default().output };
    Placement { world, output, position: [maybe(rng, 400.0), maybe(rng, 400.0)], ..Placement::default() }
}

pub const POINTS: [[f32; 2]; 3] = [[-30.0, 5.0], [12.0, 40.0], [70.0, -9.0]];

/// Switches on `count` extras, picked at random.
pub fn random_extras(rng: &mut Rng, count: usize) -> Extras {
    let mut e = Extras::default();
    for _ in 0..count {
        let length = usize::from(rng.u8(1..=4));
        let mut places: Vec<_> =
            (0..2 * length).map(|place| (place as f32 + rng.f32() * 0.8) / (2 * length) as f32).collect();
        places.truncate(2 * length - usize::from(rng.bool()));
        match rng.u8(..18) {
            0 => e.prewarm = rng.f32() * 0.3,
            1 => e.time_scale = rng.f32() * 2.0,
            2 => (e.fixed_step, e.max_steps) = (between(rng, 0.005, 0.03), rng.u32(1..5)),
            3 => e.smooth_births = true,
            4 => {
                e.shape = [Shape::Circle, Shape::Line, Shape::RectangleOutline, Shape::Points][length - 1];
                (e.shape_radius, e.shape_inner_radius) = (between(rng, 50.0, 90.0), maybe(rng, 50.0).abs());
                (e.shape_angle, e.shape_arc) = (maybe(rng, 360.0), rng.f32() * 360.0);
                e.shape_size = [between(rng, -200.0, 200.0), maybe(rng, 200.0)];
            }
            5 => e.outward = true,
            6 => e.inherit_velocity = between(rng, -0.02, 0.05),
            7 => {
                let bursts: Vec<_> =
                    places.iter().map(|at| Burst { time: maybe(rng, *at).abs(), count: rng.u32(..40) }).collect();
                e.set_bursts(&bursts).unwrap();
                e.burst_period = if rng.bool() { between(rng, 0.03, 0.3) } else { 0.0 };
            }
            8 => {
                let stops: Vec<_> =
                    places.iter().map(|&at| ColorStop { at, color: [(); 4].map(|()| rng.f32()) }).collect();
                e.set_color_stops(&stops).unwrap();
            }
            9 => e
                .set_size_stops(&places.iter().map(|&at| SizeStop { at, scale: rng.f32() * 2.0 }).collect::<Vec<_>>())
                .unwrap(),
            10 => (e.fade_in, e.scale_in) = (maybe(rng, 0.3).abs(), maybe(rng, 0.3).abs()),
            11 => (e.hue_var, e.saturation_var, e.value_var) = (maybe(rng, 180.0), maybe(rng, 0.5), maybe(rng, 0.5)),
            12 => {
                (e.atlas_columns, e.atlas_rows, e.atlas_rate) = (rng.u32(1..8), rng.u32(1..8), rng.f32() * 90.0);
                e.atlas_frames = rng.u32(..=e.atlas_columns * e.atlas_rows);
                e.atlas_mode =
                    [AtlasMode::OverLife, AtlasMode::Loop, AtlasMode::LoopFromRandom, AtlasMode::Random][length - 1];
            }
            13 => e.face_velocity = true,
            14 => e.drag = rng.f32(),
            15 => {
                let attractor = |_| Attractor {
                    position: [between(rng, -150.0, 150.0), between(rng, -150.0, 150.0)],
                    strength: maybe(rng, 900.0),
                    range: maybe(rng, 400.0).abs(),
                    absorb_radius: maybe(rng, 80.0).abs(),
                };
                e.set_attractors(&(0..length).map(attractor).collect::<Vec<_>>()).unwrap();
                e.attractors_in_world = rng.bool();
            }
            16 => (e.opacity, e.tint, e.world_space) = (1.0 - maybe(rng, 1.0).abs(), [1.0, rng.f32(), 1.0], rng.bool()),
            _ => e.draw_order = if rng.bool() { DrawOrder::OldestFirst } else { DrawOrder::NewestFirst },
        }
    }
    e
}

pub fn with(config: Config, extras: Extras) -> System {
    let mut system = seeded(&config, 1);
    system.set_extras(&extras).unwrap();
    system
}

pub fn still(total_particles: u32, emission_rate: f32) -> Config {
    Config { total_particles, emission_rate, life: 100.0, speed: 0.0, end_color: [1.0; 4], ..Config::default() }
}

/// Ends as it starts, so that a repeat has no jump for rounding to fall on either side of.
pub fn random_curve(rng: &mut Rng) -> quadspark::config::ShortList<CurveStop, 8> {
    let (stops, ends) = (rng.u8(1..=8), between(rng, -2.0, 2.0));
    let scale = |rng: &mut Rng, stop| if stop == 0 || stop == stops - 1 { ends } else { between(rng, -2.0, 2.0) };
    (0..stops)
        .map(|stop| CurveStop { at: (f32::from(stop) + rng.f32() * 0.5) / f32::from(stops), scale: scale(rng, stop) })
        .collect()
}

/// Switches on `count` features, picked at random from all but collisions, ribbons and sub-emitters.
pub fn random_features(rng: &mut Rng, count: usize) -> FeatureSettings {
    let mut f = FeatureSettings::default();
    for _ in 0..count {
        match rng.u8(..11) {
            0 => f.layering.offset = [maybe(rng, 100.0), between(rng, -100.0, 100.0)],
            1 => f.layering.delay = rng.f32() * 0.1,
            2 => f.spacing.places = rng.u32(1..30),
            3 => {
                (f.turbulence.strength, f.turbulence.size) = (rng.f32() * 400.0, between(rng, 60.0, 200.0));
                (f.turbulence.drift, f.turbulence.octaves) = ([maybe(rng, 900.0), maybe(rng, 900.0)], rng.u32(1..=3));
            }
            4 => (f.wind.velocity, f.wind.grip) = ([between(rng, -300.0, 300.0), maybe(rng, 99.0)], rng.f32()),
            5 => f.speed_stops = random_curve(rng),
            6 => f.sprite.stretch = rng.f32() * 0.2,
            7 => f.sprite.pivot = [maybe(rng, 1.0), between(rng, -1.0, 1.0)],
            8 => {
                *(if rng.bool() { &mut f.width_stops } else { &mut f.height_stops }) = random_curve(rng);
                f.sprite.curve_repeats = 1.0 + maybe(rng, 2.0).abs();
            }
            9 => {
                f.sprite.image_rotation =
                    if rng.bool() { ImageRotation::Clockwise } else { ImageRotation::Anticlockwise }
            }
            _ => f.interpolation.is_on = true,
        }
    }
    f
}

pub fn random_collider(rng: &mut Rng) -> Collider {
    let mut point = |reach: f32| [between(rng, -reach, reach), between(rng, -reach, reach)];
    let (position, end, size) = (point(80.0), point(120.0), point(150.0).map(|side| 5.0 + side.abs()));
    let shape =
        [Collider::line(position, end), Collider::circle(position, size[0]), Collider::rectangle(position, size)];
    let roles = [ColliderRole::Solid, ColliderRole::Container, ColliderRole::KillInside, ColliderRole::KillOutside];
    Collider { role: roles[usize::from(rng.u8(..4))], angle: maybe(rng, 180.0), ..shape[usize::from(rng.u8(..3))] }
}

pub fn features(change: impl FnOnce(&mut FeatureSettings)) -> FeatureSettings {
    let mut features = FeatureSettings::default();
    change(&mut features);
    features
}

/// A system that emits nothing, with particles at these positions and velocities.
pub fn thrown(config: Config, features: &FeatureSettings, motions: &[([f32; 2], [f32; 2])]) -> System {
    let mut system = seeded(&Config { total_particles: motions.len() as u32, emission_rate: 0.0, ..config }, 1);
    system.set_features(features).unwrap();
    let particle = |&(position, velocity): &_| Particle {
        life: 100.0,
        color: [1.0; 4],
        size: 10.0,
        position,
        velocity,
        ..Particle::default()
    };
    system.import(0, &motions.iter().map(particle).collect::<Vec<_>>()).unwrap();
    system
}

/// Each layer's image has its number.
pub fn prefab(layers: &[(Config, Extras, FeatureSettings)]) -> Result<Prefab, quadspark::LayerError> {
    let blend = quadspark::Blend { source: 770, destination: 1 };
    let layers: Vec<_> = layers
        .iter()
        .map(|(config, extras, features)| Layer { config, extras, features, spawn_points: &POINTS, blend })
        .collect();
    Prefab::new(&layers, &(0..layers.len() as u64).collect::<Vec<_>>())
}
