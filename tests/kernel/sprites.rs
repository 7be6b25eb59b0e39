//! What users of other engines ask of a particle's quad and of the air.

use quadspark::{Config, CurveStop, Extras, ImageRotation, Instance, Particle, Quad, Shape};

use crate::support::*;

fn corners(quad: &Quad) -> [[f32; 2]; 4] {
    quad.vertices.map(|vertex| [vertex.position[0], vertex.position[1]])
}

#[track_caller]
fn assert_corners(quad: &Quad, expected: [[f32; 2]; 4]) {
    assert!(
        corners(quad).into_iter().zip(expected).all(|(ours, expected)| is_near(ours, expected)),
        "{:?}",
        corners(quad)
    );
}

#[test]
fn a_curve_through_zero_narrows_a_quad_and_flips_it() {
    let tumble =
        features(|f| f.width_stops.extend([CurveStop { at: 0.0, scale: 1.0 }, CurveStop { at: 0.5, scale: -1.0 }]));
    let mut system = thrown(Config::default(), &tumble, &[Default::default()]);
    for left in [-2.5, 0.0, 2.5, 5.0] {
        assert_corners(&update(&mut system, 12.5)[0], [[left, 5.0], [left, -5.0], [-left, 5.0], [-left, -5.0]]);
    }
}

#[test]
fn a_particle_turns_about_its_pivot() {
    let mut system = thrown(Config::default(), &features(|f| f.sprite.pivot = [-0.5, -0.5]), &[Default::default()]);
    assert_corners(&written(&mut system)[0], [[0.0, 10.0], [0.0, 0.0], [10.0, 10.0], [10.0, 0.0]]);
    let turned = Particle { spin: 90.0, ..system.export().next().unwrap() };
    system.import(0, &[turned]).unwrap();
    assert_corners(&written(&mut system)[0], [[10.0, 0.0], [0.0, 0.0], [10.0, -10.0], [0.0, -10.0]]);
}

#[test]
fn a_spark_is_stretched_along_its_way() {
    let mut system = thrown(Config::default(), &features(|f| f.sprite.stretch = 0.1), &[([0.0; 2], [0.0, 300.0])]);
    assert_corners(&written(&mut system)[0], [[-5.0, -20.0], [5.0, -20.0], [-5.0, 20.0], [5.0, 20.0]]);
    system.use_instances();
    assert!(system.update(DT, &mut [Instance::default()]).unwrap_err().to_string().contains("instances cannot show"));
}

#[test]
fn an_image_that_is_rotated_in_its_atlas_is_drawn_upright() {
    let config = Config { aspect_ratio: 2.0, ..Config::default() };
    let mut system =
        thrown(config, &features(|f| f.sprite.image_rotation = ImageRotation::Clockwise), &[Default::default()]);
    // cocos2d-x's sprites give the bottom-left corner the rectangle's top left, and the top-left corner its top right.
    let quad = written(&mut system)[0];
    assert_eq!(quad.vertices.map(|vertex| vertex.uv), [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
    assert_corners(&quad, [[-5.0, -10.0], [5.0, -10.0], [-5.0, 10.0], [5.0, 10.0]]);
}

#[test]
fn twelve_particles_stand_thirty_degrees_apart() {
    let ring = Extras { shape: Shape::Circle, shape_radius: 100.0, shape_inner_radius: 100.0, ..Extras::default() };
    let launched = Config { speed: 100.0, angle: 0.0, ..still(12, 0.0) };
    for (config, extras) in [(still(12, 0.0), ring), (launched, Extras::default())] {
        let mut system = with(config, extras);
        system.set_features(&features(|f| f.spacing.places = 12)).unwrap();
        assert_eq!(system.emit(5) + system.emit(7), 12);
        for (place, quad) in update(&mut system, 1.0).iter().enumerate() {
            let (sine, cosine) = (30.0 * place as f32).to_radians().sin_cos();
            assert!(is_near(center(quad), [100.0 * cosine, 100.0 * sine]), "{place} is at {:?}", center(quad));
        }
    }
}

#[test]
fn slow_motion_at_a_fixed_step_is_smooth() {
    let mut system =
        thrown(Config::default(), &features(|f| f.interpolation.is_on = true), &[([0.0; 2], [600.0, 0.0])]);
    system.set_extras(&Extras { fixed_step: DT, time_scale: 0.1, ..Extras::default() }).unwrap();
    play(&mut system, 10);
    for frame in 1..40 {
        assert!(is_near(center(&update(&mut system, DT)[0]), [frame as f32, 0.0]), "frame {frame}");
    }
}

#[test]
fn a_layer_waits_for_its_delay_at_each_start() {
    let mut system = seeded(&Config { duration: 0.1, life: 0.1, ..Config::default() }, 1);
    system.set_features(&features(|f| f.layering.delay = 0.5)).unwrap();
    for _ in 0..2 {
        play(&mut system, 30);
        assert!(system.count() == 0 && !system.is_finished());
        assert!(system.advance(DT).unwrap() > 0);
        play(&mut system, 15);
        assert!(system.is_finished());
        system.restart();
    }
}

#[test]
fn turbulence_swirls_without_gathering_and_drifts_with_time() {
    let grid: Vec<_> =
        (0..10_000).map(|cell| ([(cell % 100) as f32 * 7.0, (cell / 100) as f32 * 7.0], [0.0; 2])).collect();
    let air = features(|f| (f.turbulence.strength, f.turbulence.size, f.turbulence.drift) = (1000.0, 70.0, [7.0, 0.0]));
    let pushes = |seconds: f32| -> Vec<_> {
        let mut system = thrown(Config::default(), &air, &grid);
        let start: Vec<_> = system.export().collect();
        system.advance(seconds).unwrap();
        system.import(0, &start).unwrap();
        system.advance(0.001).unwrap();
        system.export().map(|p| p.velocity).collect()
    };
    let (now, later) = (pushes(0.0), pushes(1.0));
    let size = |of: &dyn Fn(usize) -> f32| {
        ((100..9900).filter(|cell| (cell + 1) % 100 > 1).map(|cell| of(cell).powi(2)).sum::<f32>() / 9604.0).sqrt()
    };
    let spread = size(&|cell| now[cell + 1][0] - now[cell - 1][0] + now[cell + 100][1] - now[cell - 100][1]);
    let swirl = size(&|cell| now[cell + 1][1] - now[cell - 1][1] - now[cell + 100][0] + now[cell - 100][0]);
    assert!(spread < 0.05 * swirl, "a divergence of {spread} beside a curl of {swirl}");
    assert!(
        (0.6..1.2).contains(&size(&|cell| now[cell][0].hypot(now[cell][1]))),
        "the usual push is about the strength"
    );
    assert!(size(&|cell| later[cell][0] - now[cell - 1][0]) < 1e-3, "a second later, the swirls are one cell on");
}
