//! Whole effects: layers and sub-emitters, played by a world.

use fastrand::Rng;
use quadspark::{
    Collider, Config, Error, EventKind, EventKinds, Extras, FeatureSettings, Instance, Placement, PositionType,
};
use quadspark::{Prefab, Quad, Response, RibbonMode, Trigger, World, WorldSettings, layer_seed};

use crate::support::*;

type Settings = (Config, Extras, FeatureSettings);

fn burst(particles: u32, life: f32) -> Settings {
    let config =
        Config { total_particles: particles, emission_rate: f32::INFINITY, duration: 0.0, life, ..Config::default() };
    (config, Extras::default(), FeatureSettings::default())
}

fn child(source: u32, trigger: Trigger, count: u32) -> Settings {
    let features =
        features(|f| (f.sub_emitter.trigger, f.sub_emitter.source, f.sub_emitter.count) = (trigger, source, count));
    (Config { life: 0.5, ..still(500, 999.0) }, Extras::default(), features)
}

/// One red particle that goes right at 120 points a second, for just over a second.
fn rocket() -> Settings {
    let (red, (config, extras, features)) = ([1.0, 0.0, 0.0, 1.0], burst(1, 1.005));
    (Config { angle: 0.0, angle_var: 0.0, speed: 120.0, start_color: red, end_color: red, ..config }, extras, features)
}

fn world_for(prefab: &Prefab, plays: usize) -> World {
    World::new(&WorldSettings::for_plays(prefab, plays)).unwrap()
}

pub fn frame(world: &mut World) -> Vec<Quad> {
    let mut quads = vec![Quad::default(); world.capacity()];
    let count = world.update(DT, &mut quads).unwrap();
    assert_eq!(
        world.ranges().iter().try_fold(0, |end, range| (range.first == end).then_some(end + range.count)),
        Some(count)
    );
    quads.truncate(count);
    quads
}

/// The quads with this image, in the next frame.
fn layer(world: &mut World, image: u64) -> Vec<Quad> {
    let quads = frame(world);
    world
        .ranges()
        .iter()
        .filter(|range| range.image == image)
        .flat_map(|range| &quads[range.first..][..range.count])
        .copied()
        .collect()
}

/// Up to five layers with every kind of feature, each born from any before it.
pub fn random_effect(rng: &mut Rng, particles: u32) -> Vec<Settings> {
    let triggers = [Trigger::None, Trigger::Birth, Trigger::Travel, Trigger::Hit, Trigger::Death];
    let layer = |number: u32| {
        let (config, extras, mut f) = (random_config(rng, particles), random_extras(rng, 3), random_features(rng, 3));
        f.colliders.extend((0..rng.u8(..3)).map(|_| random_collider(rng)));
        (f.collisions.with_world, f.collisions.response) =
            (rng.bool(), if rng.bool() { Response::Bounce } else { Response::Die });
        f.ribbon.mode =
            [RibbonMode::None, RibbonMode::None, RibbonMode::Behind, RibbonMode::Through][usize::from(rng.u8(..4))];
        f.ribbon.segments = 3;
        if number > 0 {
            (f.sub_emitter.trigger, f.sub_emitter.source) = (triggers[usize::from(rng.u8(..5))], rng.u32(..number));
            (f.sub_emitter.count, f.sub_emitter.chance) = (rng.u32(1..4), 1.0 - maybe(rng, 1.0).abs());
            (f.sub_emitter.inherit_velocity, f.sub_emitter.inherit_color) = (maybe(rng, 1.0), maybe(rng, 1.0).abs());
        }
        (config, extras, f)
    };
    (0..1 + particles % 5).map(layer).collect()
}

#[test]
fn a_world_writes_what_its_layers_would_as_systems() {
    let mut compared = 0;
    for seed in 0..200 {
        let rng = &mut Rng::with_seed(seed);
        let (layers, colliders) = (random_effect(rng, seed as u32), [random_collider(rng), random_collider(rng)]);
        let prefab = prefab(&layers).unwrap();
        let mut world = world_for(&prefab, 1);
        // Another play first, so that this one gets used memory.
        world.play(&prefab, &Placement::default()).unwrap();
        world.advance(0.05).unwrap();
        world.clear();
        world.set_seed(seed);
        world.set_colliders(&colliders).unwrap();
        let id = world.play(&prefab, &Placement::default()).unwrap();
        let system = |(number, (config, extras, features)): (usize, &Settings)| {
            let mut system = with(*config, *extras);
            system.set_seed(layer_seed(seed, number));
            system.set_features(features).unwrap();
            system.set_spawn_points(&POINTS).unwrap();
            system.set_world_colliders(&colliders).unwrap();
            system
        };
        let mut systems: Vec<_> = layers.iter().enumerate().map(system).collect();
        let links = layers
            .iter()
            .map(|layer| layer.2.sub_emitter)
            .enumerate()
            .filter(|(_, link)| link.trigger != Trigger::None);
        links.clone().for_each(|(_, link)| systems[link.source as usize].prepare_as_source(link.trigger).unwrap());
        for _ in 0..30 {
            let placement = random_placement(rng);
            world.set_placement(id, &placement).unwrap();
            systems.iter_mut().for_each(|system| system.set_placement(&placement).unwrap());
            let expected: Vec<_> = systems.iter_mut().flat_map(|system| update(system, DT)).collect();
            assert!(frame(&mut world) == expected, "seed {seed}");
            for (number, link) in links.clone() {
                let [own, source] = systems.get_disjoint_mut([number, link.source as usize]).unwrap();
                own.emit_from(source);
            }
            compared += expected.len();
        }
    }
    assert!(compared > 300_000, "only {compared} quads were compared");
}

#[test]
fn a_finished_effect_frees_itself_and_its_id_names_nothing() {
    let prefab = prefab(&[burst(20, 0.1), burst(30, 0.2)]).unwrap();
    let mut world = world_for(&prefab, 1);
    let first = world.play(&prefab, &Placement::default()).unwrap();
    assert_eq!(world.play(&prefab, &Placement::default()), Err(Error::WorldFull));
    let counts: Vec<_> = std::iter::from_fn(|| world.is_playing(first).then(|| frame(&mut world).len())).collect();
    assert!(counts[0] == 50 && counts[8] == 30 && (12..14).contains(&counts.len()), "{counts:?}");
    let second = world.play(&prefab, &Placement::default()).unwrap();
    world.remove(first);
    world.stop(first);
    assert!(
        first != second
            && world.is_playing(second)
            && !world.is_playing(first)
            && !world.is_playing(Default::default())
    );
    assert_eq!((frame(&mut world).len(), world.plays(), world.dropped().plays), (50, 1, 1));
}

#[test]
fn a_play_that_does_not_fit_whole_leaves_nothing_and_all_room_comes_back() {
    let (rng, sizes) = (&mut Rng::with_seed(1), [5, 70, 300, 900]);
    let prefabs = sizes.map(|size| prefab(&[burst(size / 3, 0.1), burst(size, 0.3)]).unwrap());
    let mut world = World::new(&WorldSettings { layers: 31, particles: 4000, ..WorldSettings::default() }).unwrap();
    let (mut playing, mut refused) = (Vec::new(), 0);
    for _ in 0..3000 {
        let before = world.plays();
        match world.play(&prefabs[rng.usize(..4)], &Placement::default()) {
            Ok(id) => playing.push(id),
            Err(error) => {
                assert_eq!((error, world.plays()), (Error::WorldFull, before));
                refused += 1;
            }
        }
        if rng.u8(..4) == 0 && !playing.is_empty() {
            world.remove(playing.swap_remove(rng.usize(..playing.len())));
        }
        world.advance(DT).unwrap();
        playing.retain(|id| world.is_playing(*id));
        assert_eq!(playing.len(), world.plays());
    }
    assert!(refused > 100 && world.dropped().plays == refused);
    (0..20).for_each(|_| _ = world.advance(DT).unwrap());
    world.play(&prefab(&[burst(4000, 1.0)]).unwrap(), &Placement::default()).unwrap();
}

#[test]
fn plays_of_one_effect_take_one_range_a_layer_and_outlive_their_prefab() {
    let (back, front) = (prefab(&[burst(2, 1.0), burst(3, 1.0)]).unwrap(), prefab(&[burst(7, 1.0)]).unwrap());
    let mut world = World::new(&WorldSettings::default()).unwrap();
    for (prefab, x) in [(&front, 0.0), (&back, 1000.0), (&front, 0.0), (&back, 2000.0)] {
        world.play(prefab, &Placement::at(x, 0.0)).unwrap();
    }
    drop((back, front));
    assert_eq!(world.update(DT, &mut [Quad::default(); 23]), Err(Error::BufferTooSmall { bound: 24, room: 23 }));
    let places: Vec<_> = frame(&mut world)[..11].iter().map(|quad| (center(quad)[0] / 1000.0).round() as u8).collect();
    assert_eq!(places, [1, 1, 2, 2, 1, 1, 1, 2, 2, 2, 0]);
    assert_eq!(
        world.ranges().iter().map(|range| (range.image, range.count)).collect::<Vec<_>>(),
        [(0, 4), (1, 6), (0, 14)]
    );
}

#[test]
fn stars_are_born_where_a_rocket_dies_with_a_share_of_its_velocity_and_colour() {
    let world = [0.0, 2.0, -2.0, 0.0, 500.0, 100.0];
    for position_type in [PositionType::Free, PositionType::Relative, PositionType::Grouped] {
        for y_down in [false, true] {
            let mut stars = child(1, Trigger::Death, 12);
            (stars.2.sub_emitter.inherit_velocity, stars.2.sub_emitter.inherit_color, stars.0.position_type) =
                (0.5, 0.75, position_type);
            let prefab = prefab(&[stars, rocket()]).unwrap();
            let mut played = world_for(&prefab, 1);
            let id =
                played.play(&prefab, &Placement { world, output: world, y_down, ..Placement::at(7.0, 8.0) }).unwrap();
            assert!((0..61).all(|_| layer(&mut played, 0).is_empty()), "its own rate gives nothing");
            let stars = layer(&mut played, 0);
            assert_eq!(stars.len(), 12, "they belong to the step after the death");
            for star in stars {
                assert!(is_near(center(&star), [500.0, 100.0 + 2.0 * 121.0]), "{position_type:?}: {:?}", center(&star));
                assert_eq!(star.vertices[0].color, [255, 63, 63, 255]);
            }
            (0..31).for_each(|_| _ = played.advance(DT).unwrap());
            assert!(!played.is_playing(id));
        }
    }
}

#[test]
fn a_trail_is_laid_evenly_whatever_the_frame_rate() {
    for rate in [10, 60, 144] {
        let mut trail = child(0, Trigger::Travel, 1);
        (trail.0.life, trail.2.sub_emitter.rate) = (9.0, 60.0);
        let prefab = prefab(&[rocket(), trail]).unwrap();
        let mut world = world_for(&prefab, 1);
        world.play(&prefab, &Placement::default()).unwrap();
        (0..2 * rate).for_each(|_| _ = world.advance(1.0 / rate as f32).unwrap());
        let mut places: Vec<_> = layer(&mut world, 1).iter().map(|quad| center(quad)[0]).collect();
        places.sort_by(f32::total_cmp);
        assert!(
            places.len() == 60 && places.windows(2).all(|pair| (pair[1] - pair[0] - 2.0).abs() < 0.01),
            "{rate} Hz: {places:?}"
        );
    }
}

#[test]
fn rain_splashes_on_the_games_floor_and_the_game_hears_of_it() {
    let mut rain = (
        Config { angle: -90.0, angle_var: 0.0, speed: 900.0, pos_var: [50.0, 0.0], ..Config::default() },
        Extras::default(),
        FeatureSettings::default(),
    );
    (rain.2.collisions.with_world, rain.2.collisions.response, rain.2.layering.offset) =
        (true, Response::Die, [0.0, 200.0]);
    let mut prefab = prefab(&[rain, child(0, Trigger::Hit, 3), child(1, Trigger::Birth, 1)]).unwrap();
    prefab.record_events(0, EventKinds { hits: true, ..EventKinds::default() }).unwrap();
    let mut world = World::new(&WorldSettings { events: 2, ..WorldSettings::default() }).unwrap();
    world.set_colliders(&[Collider::line([-999.0, 30.0], [999.0, 30.0])]).unwrap();
    let (id, mut heard) = (world.play(&prefab, &Placement::at(0.0, 50.0)).unwrap(), 0);
    for number in 0..25 {
        assert!(layer(&mut world, 2).iter().all(|quad| (center(quad)[1] - 30.0).abs() < 0.05));
        for event in world.events() {
            assert_eq!(
                (event.effect, event.layer, event.kind, event.velocity[1].round()),
                (id, 0, EventKind::Hit, -900.0)
            );
            heard += 1;
        }
        if number == 5 {
            world.stop(id);
        }
    }
    let hits = heard + world.dropped().events as usize;
    assert!(heard == 12 && (14..16).contains(&hits), "{heard} of {hits}");
    assert_eq!(world.layer_counts(id).collect::<Vec<_>>(), [0, 3 * hits, 3 * hits]);
}

#[test]
fn chance_thins_births_and_capacity_caps_them() {
    for (chance, count, expected) in [(0.0, 1, 0..1), (0.25, 1, 200..300), (1.0, 7, 500..501)] {
        let mut sparks = child(0, Trigger::Birth, count);
        sparks.2.sub_emitter.chance = chance;
        let prefab = prefab(&[burst(1000, 1.0), sparks]).unwrap();
        let mut world = world_for(&prefab, 1);
        world.set_seed(1);
        world.play(&prefab, &Placement::default()).unwrap();
        frame(&mut world);
        assert!(expected.contains(&layer(&mut world, 1).len()), "{chance}");
    }
}

#[test]
fn cycles_and_limits_are_refused_by_name() {
    let chain: Vec<_> = [rocket()].into_iter().chain((0..5).map(|source| child(source, Trigger::Death, 1))).collect();
    assert!(prefab(&chain[..5]).is_ok());
    for (layers, expected) in [
        (vec![child(0, Trigger::Hit, 1)], "layer 0: source leads into a cycle"),
        (vec![rocket(), child(2, Trigger::Hit, 1), child(1, Trigger::Travel, 1)], "layer 1: source leads into a cycle"),
        (vec![rocket(), child(2, Trigger::Hit, 1)], "layer 1: source names no layer"),
        (chain, "layer 5: source makes a chain of more than the limit of 4"),
        (vec![burst(1000, 1.0), child(0, Trigger::Death, 20_000)], "layer 1: count could set off more than the limit"),
        (vec![burst(9_000_000, 1.0); 2], "layer 1: total_particles takes the effect past the limit"),
        (vec![rocket(); 33], "more than the limit of 32"),
        (vec![rocket(), burst(1, f32::NAN)], "layer 1: life is NaN"),
    ] {
        let error = prefab(&layers).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_world_of_instances_refuses_what_they_cannot_show() {
    let mut streak = rocket();
    streak.2.sprite.stretch = 0.1;
    let (streak, plain) = (prefab(&[streak]).unwrap(), prefab(&[rocket()]).unwrap());
    let mut world = World::new(&WorldSettings::default()).unwrap();
    let [id, _] = [&streak, &plain].map(|prefab| world.play(prefab, &Placement::default()).unwrap());
    assert!(world.use_instances().is_err());
    world.remove(id);
    world.use_instances().unwrap();
    assert!(world.play(&streak, &Placement::default()).unwrap_err().to_string().contains("instances cannot show"));
    let mut instances = [Instance::default()];
    assert_eq!((world.update(0.5, &mut instances), instances[0].center.map(f32::round)), (Ok(1), [60.0, 0.0]));
}

#[test]
fn a_parent_of_any_lifespan_sets_off_births() {
    let long_lives = [5.0, 5e4, 1e9].map(|life| (Trigger::Travel, life, 9..12));
    for (trigger, life, expected) in
        long_lives.into_iter().chain([Trigger::Birth, Trigger::Death].map(|at| (at, 0.0, 1..2)))
    {
        let prefab = prefab(&[burst(1, life), child(0, trigger, 1)]).unwrap();
        let mut world = world_for(&prefab, 1);
        world.play(&prefab, &Placement::default()).unwrap();
        (0..20).for_each(|_| _ = world.advance(DT).unwrap());
        assert!(expected.contains(&layer(&mut world, 1).len()), "{trigger:?} with a life of {life}");
    }
}
