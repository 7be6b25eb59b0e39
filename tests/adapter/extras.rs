//! Extras on a node.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use quadspark::config::{Attractor, Burst, Shape, SizeStop};
use quadspark::ffi::{DictionaryEntry, Status, qs_mirror_load_extras};
use quadspark::{Blend, Config, Extras, PositionType};

use crate::node::{Node, RAND_CALLS, STEP, last_error};
use crate::quiet_node;

pub fn number(key: &'static CStr, number: f64) -> DictionaryEntry {
    DictionaryEntry { list: null(), index: 0, key: key.as_ptr(), number, text: null(), is_unknown: false }
}

pub fn text(key: &'static CStr, text: &'static CStr) -> DictionaryEntry {
    DictionaryEntry { text: text.as_ptr(), ..number(key, 0.0) }
}

pub fn item(list: &'static CStr, index: usize, key: &'static CStr, value: f64) -> DictionaryEntry {
    DictionaryEntry { list: list.as_ptr(), index, ..number(key, value) }
}

pub fn load(node: &mut Node, entries: &mut [DictionaryEntry]) -> Status {
    unsafe { qs_mirror_load_extras(node.mirror, entries.as_mut_ptr(), entries.len(), null_mut()) }
}

#[test]
fn entries_become_extras_in_any_order() {
    let mut node = quiet_node(1);
    let mut entries = [
        item(c"qsSizeStops", 1, c"scale", 3.0),
        text(c"qsShape", c"points"),
        text(c"qsDrag", c" 2.5 "),
        item(c"qsSpawnPoints", 1, c"y", 7.0),
        number(c"qsOutward", 1.0),
        number(c"qsTintGreen", 0.5),
        number(c"qsFromTheFuture", 1.0),
        item(c"qsSizeStops", 1, c"at", 1.0),
    ];
    assert_eq!(load(&mut node, &mut entries), Status::Ok);
    let mut expected =
        Extras { shape: Shape::Points, drag: 2.5, outward: true, tint: [1.0, 0.5, 1.0], ..Extras::default() };
    expected.set_size_stops(&[SizeStop::default(), SizeStop { at: 1.0, scale: 3.0 }]).unwrap();
    assert_eq!(node.system().extras(), expected);
    assert_eq!(node.system().spawn_points(), [[0.0; 2], [0.0, 7.0]]);

    for (entry, field) in [
        (text(c"qsShape", c"blob"), r#"qsShape is "blob", but must be none, circle, "#),
        (text(c"qsDrag", c"lots"), r#"qsDrag is "lots", but must be a number"#),
        (text(c"qsOutward", c"yes"), r#"qsOutward is "yes", but must be true or false"#),
        (number(c"qsOpacity", 2.0), "opacity"),
        (item(c"qsBursts", 8, c"count", 1.0), "burst_count"),
        (item(c"qsSpawnPoints", usize::MAX, c"x", 1.0), "spawn points"),
    ] {
        assert_eq!(load(&mut node, &mut [entry]), Status::InvalidValue);
        assert!(last_error().contains(field), "{}", last_error());
        assert_eq!(node.system().extras(), expected);
    }
}

#[test]
fn unknown_keys_are_marked_and_the_rate_is_given() {
    let node = quiet_node(1);
    let list = |name: &'static CStr| DictionaryEntry { key: null(), ..item(name, 0, c"", 0.0) };
    let mut entries = [
        number(c"qsDragg", 1.0),
        list(c"qsBurts"),
        item(c"qsBursts", 0, c"cuont", 1.0),
        item(c"qsBurts", 0, c"count", 1.0),
        list(c"qsBursts"),
        text(c"qsEmissionRate", c"12"),
    ];
    let mut rate = 0.0;
    for (count, has_rate) in [(6, true), (5, false)] {
        assert_eq!(unsafe { qs_mirror_load_extras(node.mirror, entries.as_mut_ptr(), count, &mut rate) }, Status::Ok);
        assert_eq!(entries.map(|entry| entry.is_unknown), [true, true, true, false, false, false]);
        assert!(if has_rate { rate == 12.0 } else { rate.is_nan() });
    }
}

#[test]
fn particles_that_the_engine_adds_are_born_on_the_shape() {
    let mut node = quiet_node(40);
    let ring = Extras { shape: Shape::Circle, shape_radius: 50.0, shape_inner_radius: 40.0, ..Extras::default() };
    node.system().set_extras(&ring).unwrap();
    for _ in 0..2 {
        (0..20).for_each(|_| node.add_particle(100.0, 9.0));
        node.play(2);
    }
    let centres = node.centres();
    assert!(centres.len() == 40 && centres.iter().all(|[x, y]| (39.9..50.1).contains(&(x - 100.0).hypot(*y))));
    assert_ne!(centres[..20], centres[20..]);
}

#[test]
fn opacity_follows_the_nodes_blend_function() {
    let mut node = Node::new(Config { start_color: [1.0; 4], end_color: [1.0; 4], ..Config::default() });
    node.system().set_extras(&Extras { opacity: 0.0, ..Extras::default() }).unwrap();
    for (source, color) in [(770, [255, 255, 255, 0]), (1, [0; 4])] {
        node.members.blend = Blend { source, destination: 1 };
        node.play(3);
        assert_eq!(node.live()[0].vertices[0].color, color);
    }
}

fn bursting_node(duration: f32) -> Node {
    let mut node = Node::new(Config { emission_rate: 0.0, life: 0.2, duration, ..Config::default() });
    let mut extras = Extras::default();
    extras.set_bursts(&[Burst { time: 0.0, count: 9 }, Burst { time: 1.0, count: 9 }]).unwrap();
    node.system().set_extras(&extras).unwrap();
    node
}

#[test]
fn bursts_follow_rand_and_a_node_outlives_the_gaps_between_them() {
    let first_quads = [(); 2].map(|()| {
        RAND_CALLS.set(0);
        let mut node = bursting_node(-1.0);
        node.play(3);
        node.live().to_vec()
    });
    assert!(first_quads[0].len() == 9 && first_quads[0] == first_quads[1]);

    for (duration, end) in [(-1.0, 1.2), (5.0, 1.2), (0.5, 0.5)] {
        let mut node = bursting_node(duration);
        let emptied: Vec<_> = (0..400).filter(|_| node.update(STEP)).collect();
        assert!(emptied.len() == 1 && (emptied[0] as f32 * STEP - end).abs() < 0.05, "{emptied:?} for {duration}");
    }
}

#[test]
fn a_grouped_node_finds_an_attractor_in_the_world() {
    let mut node = quiet_node(1);
    (node.members.config.position_type, node.members.world[12]) = (PositionType::Grouped, 500.0);
    let mut extras = Extras { attractors_in_world: true, ..Extras::default() };
    extras.set_attractors(&[Attractor { position: [400.0, 0.0], strength: 100.0, ..Attractor::default() }]).unwrap();
    node.system().set_extras(&extras).unwrap();
    node.add_particle(0.0, 9.0);
    node.play(30);
    assert!(node.centres()[0][0] < -5.0, "{:?}", node.centres());
}

#[test]
fn no_particle_is_lost_on_its_way_to_an_absorbing_attractor() {
    let mut node = quiet_node(4);
    let mut extras = Extras::default();
    extras.set_attractors(&[Attractor { strength: 500.0, absorb_radius: 20.0, ..Attractor::default() }]).unwrap();
    node.system().set_extras(&extras).unwrap();
    // The engine would lose a live particle each time that the last one dies.
    for x in [400.0, 300.0, 200.0, 100.0] {
        node.add_particle(x, 9.0);
    }
    let absorbed: usize = (0..120).map(|_| (node.update(STEP), node.system().absorbed(0)).1).sum();
    assert_eq!(absorbed, 4);

    node.add_particle(400.0, 9.0);
    node.update(STEP);
    node.reset_system();
    assert!(node.update(STEP));
}

#[test]
fn atlas_frames_are_not_mistaken_for_the_texture_rectangle() {
    let mut node = Node::new(Config::default());
    node.system().set_extras(&Extras { atlas_columns: 4, ..Extras::default() }).unwrap();
    node.set_texture_rect([0.5, 0.0, 1.0, 1.0]);
    for total in [150, 100, 150] {
        node.stop_system();
        node.play(70);
        node.members.config.total_particles = total;
        node.resize(100);
        node.reset_system();
        node.play(40);
        let mut lefts: Vec<_> = node.live().iter().map(|quad| (quad.vertices[0].uv[0] * 8.0).round() as u32).collect();
        lefts.sort_unstable();
        lefts.dedup();
        assert_eq!(lefts, [4, 5, 6]);
        let newest = node.live().last().unwrap().vertices;
        assert!((newest[3].uv[0] - newest[0].uv[0] - 0.125).abs() < 1e-4);
    }
}
