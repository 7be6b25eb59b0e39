//! Lines, circles and boxes, from the file and from the game.

use fastrand::Rng;
use quadspark::{Collider, ColliderRole, Config, EventKind, EventKinds, Extras, FeatureSettings, NO_COLLIDER};
use quadspark::{Particle, Placement, Response, System};

use crate::model::collide::{clearance, first_touch, rebound};
use crate::support::*;

const ALL: EventKinds = EventKinds { births: true, hits: true, deaths: true };

fn floor() -> Collider {
    Collider::line([-1e5, 0.0], [1e5, 0.0])
}

fn among(colliders: &[Collider], bounce: f32, friction: f32) -> FeatureSettings {
    features(|f| {
        f.colliders.extend_from_slice(colliders);
        (f.collisions.bounce, f.collisions.friction) = (bounce, friction);
    })
}

fn falling() -> Config {
    Config { gravity: [0.0, -1000.0], ..Config::default() }
}

fn only(system: &System) -> Particle {
    system.export().next().unwrap()
}

#[test]
fn one_step_agrees_with_the_model() {
    let (mut hits, mut misses, mut kills) = (0, 0, 0);
    for seed in 0..600 {
        let rng = &mut Rng::with_seed(seed);
        let (collider, bounce, friction) = (random_collider(rng), rng.f32(), maybe(rng, 0.5).abs());
        let mut point = |reach: f32| [between(rng, -reach, reach), between(rng, -reach, reach)];
        let motions: Vec<_> = (0..300).map(|_| (point(150.0), point(6000.0))).collect();
        let mut settings = among(&[collider][..seed as usize % 2], bounce, friction);
        settings.collisions.with_world = true;
        let mut system = thrown(Config::default(), &settings, &motions);
        system.set_world_colliders(&[collider][seed as usize % 2..]).unwrap();
        system.set_isa(available_isas().cycle().nth(seed as usize / 2).unwrap()).unwrap();
        system.advance(DT).unwrap();
        for (ours, (start, velocity)) in system.export().zip(motions) {
            let (start, velocity) = (start.map(f64::from), velocity.map(f64::from));
            let leg = |velocity: [f64; 2], share: f64| velocity.map(|speed| speed * share * f64::from(DT));
            let after = |from: [f64; 2], way: [f64; 2]| [from[0] + way[0], from[1] + way[1]];
            let context = format!("seed {seed}: {collider:?} from {start:?} at {velocity:?} gave {ours:?}");
            // The skin decides a move that only grazes, or touches near a corner, so those are left out.
            let (time, normal) = match [0.001, 0.3]
                .map(|margin| first_touch(&collider, start, leg(velocity, 1.0), margin))
            {
                [_, None] => {
                    assert!(is_near(ours.position, after(start, leg(velocity, 1.0)).map(|x| x as f32)), "{context}");
                    misses += 1;
                    continue;
                }
                [Some((time, [x, y])), Some((early, [nx, ny]))]
                    if early > 0.0 && x * nx + y * ny > 0.9999 && time - early < 0.02 =>
                {
                    (time, [x, y])
                }
                _ => continue,
            };
            if matches!(collider.role, ColliderRole::KillInside | ColliderRole::KillOutside) {
                assert_eq!(ours.life, 0.0, "{context}");
                kills += 1;
                continue;
            }
            let (point, leaving) =
                (after(start, leg(velocity, time)), rebound(velocity, normal, bounce.into(), friction.into()));
            let is_slow = -(velocity[0] * normal[0] + velocity[1] * normal[1]) < 20.0;
            if is_slow
                || first_touch(&collider, after(point, normal.map(|x| x * 0.31)), leg(leaving, 1.0 - time), 0.3)
                    .is_some()
            {
                continue;
            }
            let (end, speed) = (after(point, leg(leaving, 1.0 - time)), velocity[0].hypot(velocity[1]));
            for axis in 0..2 {
                assert!((f64::from(ours.position[axis]) - end[axis]).abs() < 0.5, "{context}, not at {end:?}");
                assert!(
                    (f64::from(ours.velocity[axis]) - leaving[axis]).abs() < 0.005 * speed,
                    "{context}, not {leaving:?}"
                );
            }
            hits += 1;
        }
    }
    assert!(hits > 3000 && kills > 3000 && misses > 30_000, "{hits} hits, {kills} kills and {misses} misses");
}

#[test]
fn sparks_bounce_on_a_floor_and_come_to_rest() {
    let mut system = thrown(falling(), &among(&[floor()], 0.5, 0.2), &[([0.0, 200.0], [300.0, 0.0])]);
    system.record_events(ALL).unwrap();
    let (mut hits, mut highest) = (Vec::new(), 0.0_f32);
    for _ in 0..300 {
        system.advance(DT).unwrap();
        hits.extend(system.events());
        assert!(only(&system).position[1] > 0.0);
        highest = if hits.len() == 1 { highest.max(only(&system).position[1]) } else { highest };
    }
    assert!((45.0..55.0).contains(&highest), "half the speed reaches a quarter of the height, not {highest}");
    assert!((3..8).contains(&hits.len()), "lying on the floor is no hit, but there were {}", hits.len());
    let first = hits[0];
    assert_eq!((first.kind, first.collider, first.in_world), (EventKind::Hit, 0, false));
    assert!(first.position[1].abs() < 0.05 && (first.velocity[1] + 632.0).abs() < 12.0, "{first:?}");
    assert!(is_near(only(&system).velocity, [0.0; 2]) && only(&system).position[1] < 0.05);
}

#[test]
fn friction_stops_a_slide_in_the_same_way_at_any_frame_rate() {
    for rate in [30, 60, 240, 2000] {
        let mut system = thrown(falling(), &among(&[floor()], 0.5, 0.2), &[([0.0, 0.02], [200.0, 0.0])]);
        (0..2 * rate).for_each(|_| _ = system.advance(1.0 / rate as f32).unwrap());
        // v² / 2μg
        assert!((only(&system).position[0] - 100.0).abs() < 5.0, "at {rate} Hz: {:?}", only(&system));
    }
}

#[test]
fn particles_slide_down_a_slope_round_a_ball_and_across_a_bowl() {
    let bowl = Collider { role: ColliderRole::Container, ..Collider::circle([0.0; 2], 100.0) };
    let (slope, block) = (
        Collider::line([-500.0, 250.0], [500.0, -250.0]),
        Collider { angle: -30.0, ..Collider::rectangle([0.0, -50.0], [900.0, 80.0]) },
    );
    for (collider, start) in [
        (slope, [0.0, 1.0]),
        (block, [0.0, 1.0]),
        (Collider::circle([0.0, -100.0], 100.0), [20.0, 0.0]),
        (bowl, [-90.0, -40.0]),
    ] {
        let mut system = thrown(falling(), &among(&[collider], 0.0, 0.0), &[(start, [0.0; 2])]);
        play(&mut system, 45);
        assert!(only(&system).position[0] > 50.0, "{collider:?}: {:?}", only(&system));
    }
}

#[test]
fn nothing_leaves_a_closed_room_however_fast_or_slow() {
    let corners = [[-200.0, 100.0], [0.0, -900.0], [200.0, 100.0], [0.0, 150.0]];
    let walls: Vec<_> = (0..4).map(|wall| Collider::line(corners[wall], corners[(wall + 1) % 4])).collect();
    let is_in_walls = |[x, y]: [f32; 2]| {
        walls.iter().all(|wall| {
            (wall.end[0] - wall.position[0]) * (y - wall.position[1])
                > (wall.end[1] - wall.position[1]) * (x - wall.position[0])
        })
    };
    let container = |collider| Collider { role: ColliderRole::Container, angle: 20.0, ..collider };
    let rooms = [
        walls.clone(),
        vec![container(Collider::circle([0.0; 2], 90.0))],
        vec![container(Collider::rectangle([0.0; 2], [80.0, 99.0]))],
    ];
    for (room, (speed, bounce)) in
        rooms.iter().flat_map(|room| [(0.1, 0.0), (500.0, 0.3), (1e5, 1.0), (1e5, 0.0)].map(|way| (room, way)))
    {
        let rng = &mut Rng::with_seed(3);
        let motions: Vec<_> =
            (0..200).map(|_| ([0.0; 2], [between(rng, -speed, speed), between(rng, -speed, speed)])).collect();
        let mut system = thrown(falling(), &among(room, bounce, 0.0), &motions);
        for frame in 0..900 {
            system.advance([DT, 0.1, 0.001][frame / 300]).unwrap();
            for p in system.export() {
                let is_inside = if room.len() > 1 {
                    is_in_walls(p.position)
                } else {
                    clearance(&room[0], p.position.map(f64::from)) > 0.0
                };
                assert!(is_inside, "frame {frame} at speed {speed} in {room:?}: {p:?}");
            }
        }
    }
}

#[test]
fn a_fast_particle_does_not_tunnel_through_a_thin_or_small_solid() {
    for collider in [
        Collider::line([50.0, -1.0], [50.0, 1.0]),
        Collider::circle([50.5, 0.0], 0.5),
        Collider::rectangle([50.05, 0.0], [0.1, 2.0]),
    ] {
        let mut system = thrown(Config::default(), &among(&[collider], 1.0, 0.0), &[([0.0; 2], [6e4, 0.0])]);
        system.advance(DT).unwrap();
        assert!((only(&system).position[0] + 900.0).abs() < 0.2, "{collider:?}: {:?}", only(&system));
    }
}

#[test]
fn a_zone_kills_on_entering_or_on_leaving() {
    for (role, zone) in [
        (ColliderRole::KillInside, Collider::rectangle([150.0, 0.0], [100.0; 2])),
        (ColliderRole::KillOutside, Collider::circle([0.0; 2], 100.0)),
    ] {
        let mut system =
            thrown(Config::default(), &among(&[Collider { role, ..zone }], 0.5, 0.0), &[([0.0; 2], [420.0, 0.0])]);
        system.record_events(ALL).unwrap();
        play(&mut system, 14);
        assert_eq!((system.count(), system.events().len()), (1, 0));
        let quad = update(&mut system, DT)[0];
        assert_eq!(quad.vertices[0].position, quad.vertices[3].position, "it is drawn no more");
        let events: Vec<_> = system.events().collect();
        assert!(
            events.len() == 1 && events[0].kind == EventKind::Death && is_near(events[0].position, [100.0, 0.0]),
            "{events:?}"
        );
        assert_eq!((system.advance(DT), system.events().len()), (Ok(0), 0), "its death is told once");
    }
}

#[test]
fn the_games_colliders_stay_in_the_world_whatever_the_emitter_does() {
    for world_space in [false, true] {
        let config = Config { total_particles: 400, emission_rate: 300.0, life: 9.0, ..falling() };
        let mut system = with(config, Extras { world_space, ..Extras::default() });
        system
            .set_features(&features(|f| (f.collisions.with_world, f.collisions.response) = (true, Response::Die)))
            .unwrap();
        system.set_world_colliders(&[Collider::circle([9e3, 9e3], 5.0), floor()]).unwrap();
        system.record_events(EventKinds { births: false, ..ALL }).unwrap();
        let mut hits = 0;
        for frame in 0..120 {
            let world = [0.0, 2.0, -1.0, 0.0, 300.0, 60.0 + frame as f32];
            let world = if world_space { [1.0, frame as f32 / 200.0, 0.0, 1.0, world[4], world[5]] } else { world };
            system.set_placement(&Placement { world, output: world, ..Placement::default() }).unwrap();
            assert!(update(&mut system, DT).iter().all(|quad| center(quad)[1] > 0.0));
            for event in system.events() {
                assert!(event.position[1].abs() < 0.1 && (event.collider, event.in_world) == (1, true), "{event:?}");
                hits += usize::from(event.kind == EventKind::Hit);
            }
        }
        assert!(hits > 20, "{hits} hits");
    }
}

#[test]
fn only_a_layer_that_asks_meets_the_games_colliders() {
    let mut system = thrown(falling(), &FeatureSettings::default(), &[([0.0, 9.0], [0.0; 2])]);
    system.set_world_colliders(&[floor()]).unwrap();
    play(&mut system, 30);
    assert!(only(&system).position[1] < -100.0);
    let error = system.set_world_colliders(&[Collider::circle([0.0; 2], f32::NAN)]).unwrap_err();
    assert!(error.to_string().contains("radius is NaN"), "{error}");
    assert!(system.set_world_colliders(&[floor(); 257]).unwrap_err().to_string().contains("256"));
}

#[test]
fn each_birth_and_death_is_told_once_with_its_place() {
    let config = Config { duration: 0.5, life: 0.3, life_var: 0.2, ..Config::default() };
    let mut system = with(config, Extras { fixed_step: 0.007, ..Extras::default() });
    system.record_events(ALL).unwrap();
    system.set_placement(&Placement::at(1000.0, 0.0)).unwrap();
    let (mut births, mut deaths) = (0, 0);
    system.emit(5);
    while !system.is_finished() {
        system.advance(DT).unwrap();
        for event in system.events() {
            let distance = (event.position[0] - 1000.0).hypot(event.position[1]);
            assert!((event.velocity[0].hypot(event.velocity[1]) - 100.0).abs() < 0.01 && event.collider == NO_COLLIDER);
            match event.kind {
                EventKind::Birth if distance == 0.0 && event.color == [255; 4] => births += 1,
                EventKind::Death if (9.0..50.0).contains(&distance) => deaths += 1,
                _ => panic!("{event:?}"),
            }
        }
        assert_eq!(births - deaths, system.count());
    }
    assert!(births > 75 && system.dropped_events() == 0);
}

#[test]
fn a_prewarm_tells_of_nothing_and_events_without_room_are_counted() {
    let config = Config { total_particles: 10, emission_rate: f32::INFINITY, life: 0.015, ..Config::default() };
    let mut system = with(config, Extras { prewarm: 1.0, fixed_step: 0.01, max_steps: 100, ..Extras::default() });
    system.record_events(EventKinds { deaths: true, ..EventKinds::default() }).unwrap();
    system.advance(0.02).unwrap();
    assert_eq!((system.dropped_events(), system.events().len()), (0, 10));
    system.advance(0.1).unwrap();
    assert_eq!((system.dropped_events(), system.events().len()), (40, 10));
}
