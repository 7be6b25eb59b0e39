//! A node that plays a whole effect.

use std::ffi::CStr;
use std::ptr::null_mut;

use quadspark::config::Collider;
use quadspark::ffi::*;
use quadspark::{Blend, Config, Event, EventKind, Extras, Layer, Placement, PositionType, Prefab, Quad, System};
use quadspark::{World, WorldSettings};

use crate::extras::{item, load, number, text};
use crate::node::{LIFE, Node, RAND_CALLS, STEP, X, last_error};

const IDENTITY: [f32; 16] = [1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1.];
const BLEND: Blend = Blend { source: 770, destination: 771 };

type Keyed = (Config, Vec<DictionaryEntry>);

/// Particles that go straight up.
fn jet(total_particles: u32, emission_rate: f32, life: f32, duration: f32) -> Config {
    let straight = Config { angle: 90.0, angle_var: 0.0, speed: 100.0, speed_var: 0.0, ..Config::default() };
    let (gravity, pos_var) = ([0.0; 2], [0.0; 2]);
    Config { total_particles, emission_rate, life, life_var: 0.0, duration, gravity, pos_var, ..straight }
}

fn born_of(source: f64, trigger: &'static CStr, count: f64) -> Vec<DictionaryEntry> {
    vec![text(c"qsTrigger", trigger), number(c"qsSourceLayer", source), number(c"qsTriggerCount", count)]
}

/// Ribboned rockets, their stretched stars, the stars' trails, and a late flash.
pub fn fireworks() -> Vec<Keyed> {
    let stars = Config { angle_var: 180.0, life_var: 0.1, ..jet(90, 0.0, 0.4, -1.0) };
    vec![
        (jet(4, 10.0, 0.5, 0.35), vec![text(c"qsRibbon", c"behind"), text(c"qsName", c"rockets")]),
        (stars, [born_of(0.0, c"death", 20.0), vec![number(c"qsStretch", 0.1)]].concat()),
        (jet(300, 0.0, 0.1, -1.0), born_of(1.0, c"travel", 1.0)),
        (jet(30, 60.0, 0.2, 0.2), vec![number(c"qsDelay", 0.5), number(c"qsOffsetX", 40.0)]),
    ]
}

impl Node {
    pub fn layered(mut layers: Vec<Keyed>) -> Self {
        let mut node = Self::new(layers[0].0);
        node.members.shows_quads = false;
        assert_eq!(node.load_layers(&mut layers), Status::Ok, "{}", last_error());
        node
    }

    fn load_layers(&mut self, layers: &mut [Keyed]) -> Status {
        let describe = |(config, entries): &mut Keyed| {
            let (entry_count, entries) = (entries.len(), entries.as_mut_ptr());
            DictionaryLayer { is_loaded: true, config: *config, blend: BLEND, entries, entry_count }
        };
        let layers: Vec<_> = layers.iter_mut().map(describe).collect();
        let status = unsafe { qs_mirror_load_layers(self.mirror, layers.as_ptr(), layers.len(), null_mut()) };
        self.make_room();
        status
    }

    fn make_room(&mut self) {
        let mut room = 0;
        unsafe { qs_mirror_room(self.mirror, self.members.config.total_particles as usize, &mut room) };
        let room = room.max(self.quads.len());
        self.arrays.iter_mut().for_each(|array| array.resize(room, 0.0));
        self.quads.resize(room, Quad::default());
    }

    fn layer(&mut self, number: usize) -> Option<&mut System> {
        unsafe { qs_mirror_system(qs_mirror_of_layer(self.mirror, number)).as_mut() }
    }

    fn counts(&mut self) -> Vec<usize> {
        (0..).map_while(|number| self.layer(number).map(|system| system.count())).collect()
    }

    /// Draws every layer into `buffer`, and returns the quads and forms.
    pub fn draw_layers(&mut self, smallest: ParticleForm, buffer: &mut [Quad]) -> (usize, [u32; 4]) {
        let mut parts = [Part { mirror: null_mut(), first_quad: 0, room: 0, count: 0 }; 4];
        let (color, mut written, mut forms) = (self.members.color, 0, [u32::MAX; 4]);
        assert_eq!(
            unsafe { qs_mirror_parts(self.mirror, self.quads.len(), &color, parts.as_mut_ptr(), 4) },
            Status::Ok
        );
        for (part, form) in parts.iter().zip(&mut forms).filter(|(part, _)| part.count > 0) {
            let quads = self.quads[part.first_quad..][..part.room].as_mut_ptr();
            let item = DrawItem { mirror: part.mirror, quads, quad_count: part.room, ..self.item(&IDENTITY) };
            let (mut draw, rest) = (Draw::default(), &mut buffer[written..]);
            unsafe {
                assert_eq!(qs_mirror_plan(&item, 1, smallest as u32, &mut draw, &mut 1), Status::Ok);
                assert_eq!(qs_mirror_fill(&item, 1, &draw, 1, rest.as_mut_ptr().cast(), size_of_val(rest)), Status::Ok);
            }
            assert_eq!(draw.particles, part.count);
            (written, *form) = (written + part.count, draw.form);
        }
        (written, forms)
    }

    fn drawn(&mut self) -> Vec<Quad> {
        let mut quads = vec![Quad::default(); self.quads.len()];
        let count = self.draw_layers(ParticleForm::Quads, &mut quads).0;
        quads[..count].to_vec()
    }

    /// The frames until the effect is over.
    fn play_out(&mut self) -> usize {
        (1..1000).find(|_| self.update(STEP)).expect("it should end")
    }

    fn events(&mut self) -> Vec<Event> {
        let (mut events, mut count) = (Vec::with_capacity(100), 0);
        unsafe {
            assert_eq!(qs_mirror_events(self.mirror, events.as_mut_ptr(), 100, &mut count), Status::Ok);
            events.set_len(count.min(100));
        }
        events
    }

    fn set_colliders(&mut self, colliders: &[Collider]) -> Status {
        unsafe { qs_mirror_set_colliders(self.mirror, colliders.as_ptr(), colliders.len()) }
    }
}

/// The same effect as the node's, with the seed that the node is about to take.
fn world_beside(node: &mut Node) -> (World, quadspark::PlayId) {
    let mut settings: Vec<_> = (0..)
        .map_while(|number| node.layer(number).map(|system| (*system.config(), system.extras(), system.features())))
        .collect();
    settings[0].0 = node.members.config;
    let layers: Vec<_> = settings
        .iter()
        .map(|(config, extras, features)| Layer { config, extras, features, spawn_points: &[], blend: BLEND })
        .collect();
    let mut world = World::new(&WorldSettings::default()).unwrap();
    world.set_seed(RAND_CALLS.get() as u64 + 1);
    let id = world.play(&Prefab::new(&layers, &vec![0; layers.len()]).unwrap(), &Placement::default()).unwrap();
    (world, id)
}

#[test]
fn it_draws_what_a_world_does_from_one_call_of_rand_for_each_start() {
    // Any layer may be the sub-emitter, the node's own too.
    let stars_first = vec![(fireworks()[1].0, born_of(1.0, c"death", 9.0)), (jet(4, 10.0, 0.5, 0.35), vec![])];
    let alone = vec![(Config { angle_var: 60.0, ..jet(50, 40.0, 0.5, 0.4) }, vec![text(c"qsRibbon", c"through")])];
    for layers in [fireworks(), stars_first, alone] {
        let mut node = Node::layered(layers);
        for cut_short in [false, true, false] {
            let ((mut world, id), calls) = (world_beside(&mut node), RAND_CALLS.get());
            let (mut expected, mut most) = (vec![Quad::default(); world.capacity()], 0);
            for frame in 0..if cut_short { 40 } else { 120 } {
                let (count, is_over) = (world.update(STEP, &mut expected).unwrap(), node.update(STEP));
                // A frame that is not drawn changes nothing.
                assert!(frame % 7 == 3 || node.drawn() == expected[..count], "frame {frame}");
                assert!(!is_over || !world.is_playing(id), "frame {frame}");
                assert_eq!(is_over, node.count() == 0 && !node.members.clock.active, "frame {frame}");
                most = most.max(count);
            }
            assert!(most > 8 && RAND_CALLS.get() == calls + 1 && node.update(STEP) != cut_short);
            node.reset_system();
        }
    }
}

#[test]
fn each_layer_takes_the_smallest_form_that_can_show_it() {
    let mut node = Node::layered(fireworks());
    node.play(40);
    let forms = node.draw_layers(ParticleForm::Instances, &mut vec![Quad::default(); 1000]).1;
    let expected = [ParticleForm::FlatQuads, ParticleForm::Corners, ParticleForm::Instances, ParticleForm::Instances];
    assert_eq!(forms, expected.map(|form| form as u32));
}

#[test]
fn the_count_and_the_clock_stand_for_all_the_layers() {
    let mut node = Node::layered(fireworks());
    node.play(40);
    let counts = node.counts();
    assert!(counts.iter().all(|&count| count > 0) && node.count() == counts.iter().sum::<usize>(), "{counts:?}");
    assert!(node.members.clock.active && !node.system().is_active(), "the flash is still emitting");

    let mut gap = Node::layered(vec![fireworks().remove(0), (jet(5, 60.0, 0.1, 0.1), vec![number(c"qsDelay", 2.0)])]);
    assert!(gap.play_out() > 120, "an empty node waits for a delayed layer");
}

#[test]
fn a_stop_ends_every_layer_but_what_is_in_flight_still_bursts() {
    let mut node = Node::layered(fireworks());
    node.play(24);
    assert!(!node.system().is_active());
    node.stop_system();
    let mut most = [0; 4];
    while !node.update(STEP) {
        assert!(!node.members.clock.active && node.count() > 0);
        most.iter_mut().zip(node.counts()).for_each(|(most, count)| *most = count.max(*most));
    }
    assert!(most[1] >= 40 && most[3] == 0, "{most:?}");

    node.reset_system();
    node.stop_system();
    assert_eq!(node.play_out(), 1);
}

#[test]
fn a_reset_clears_every_layer_and_sets_off_nothing() {
    for is_lent in [false, true] {
        let mut node = Node::layered(fireworks());
        node.play(40);
        if is_lent {
            node.lend();
        }
        (0..4).for_each(|_| node.add_particle(7.0, 5.0));
        node.reset_system();
        node.add_particle(7.0, 5.0);
        node.play(3);
        assert_eq!((node.counts(), node.count()), (vec![1, 0, 0, 0], 1));
    }
}

#[test]
fn a_pause_holds_back_every_birth() {
    let mut node = Node::layered(fireworks());
    node.play(20);
    node.members.clock.paused = true;
    for _ in 0..60 {
        node.update(STEP);
        assert_eq!(node.counts()[1..], [0; 3]);
    }
}

#[test]
fn added_and_lent_particles_belong_to_the_first_layer() {
    let mut node = Node::layered(vec![(jet(9, 0.0, 1.0, -1.0), vec![]), (jet(50, 60.0, 9.0, -1.0), vec![])]);
    node.play(10);
    for x in 1..=6 {
        node.add_particle(x as f32, 9.0);
    }
    node.update(0.0);
    let others = node.counts()[1];
    assert!(others > 5 && node.counts()[0] == 6 && node.count() == 6 + others);
    node.lend();
    assert_eq!(node.arrays[X][..6], [1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    assert!(node.arrays[LIFE][6..node.count()].iter().all(|life| (8.0..9.0).contains(life)));
    (node.arrays[X][2], node.arrays[X][6]) = (30.0, 500.0);
    node.write();
    node.update(0.0);
    let lefts: Vec<_> = node.drawn().iter().map(|quad| quad.vertices[0].position[0]).collect();
    assert!(lefts.len() == 6 + others && lefts[2] == 29.0 && lefts.iter().all(|&left| left < 30.0), "{lefts:?}");
}

#[test]
fn the_nodes_place_and_duration_reach_every_layer() {
    let twins = || Node::layered(vec![(jet(50, 30.0, 1.0, -1.0), vec![]); 2]);
    for position_type in [PositionType::Free, PositionType::Relative, PositionType::Grouped] {
        let mut node = twins();
        node.members.config =
            Config { position_type, source_position: [5.0, 9.0], duration: 0.5, ..node.members.config };
        for frame in 0..40 {
            (node.members.world[12], node.members.position[0]) = (3.0 * frame as f32, 2.0 * frame as f32);
            node.update(STEP);
        }
        let centre =
            |quad: &Quad| [0, 1].map(|at| (quad.vertices[0].position[at] + quad.vertices[3].position[at]).round());
        let centres: Vec<_> = node.drawn().iter().map(centre).collect();
        assert!(centres.len() > 20 && centres[..centres.len() / 2] == centres[centres.len() / 2..], "{centres:?}");
        assert!(node.play_out() < 60);
    }
}

#[test]
fn opacity_tint_and_time_scale_change_every_layer_alike() {
    let keys = |opacity| vec![number(c"qsOpacity", opacity)];
    let mut node = Node::layered(vec![(jet(9, 9.0, 1.0, -1.0), keys(0.5)), (jet(9, 9.0, 1.0, -1.0), keys(0.8))]);
    let looks = |node: &mut Node| {
        node.drawn();
        [0, 1]
            .map(|layer| node.layer(layer).unwrap().extras())
            .map(|extras| [extras.opacity, extras.tint[1], extras.time_scale])
    };
    assert_eq!(looks(&mut node), [[0.5, 1.0, 1.0], [0.8, 1.0, 1.0]]);
    let extras = Extras { opacity: 0.25, time_scale: 2.0, ..node.system().extras() };
    node.system().set_extras(&extras).unwrap();
    assert_eq!(looks(&mut node), [[0.25, 1.0, 2.0], [0.4, 1.0, 2.0]]);
    node.members.color = [255, 0, 255, 0];
    assert_eq!(looks(&mut node), [[0.0, 0.0, 2.0]; 2]);
    node.members.color = [255; 4];
    assert_eq!(looks(&mut node), [[0.25, 1.0, 2.0], [0.4, 1.0, 2.0]]);
    assert_eq!(load(&mut node, &mut keys(1.0)), Status::Ok);
    assert_eq!(looks(&mut node), [[1.0; 3]; 2]);
}

#[test]
fn a_games_colliders_give_hits_in_the_world() {
    let ceiling = [Collider::line([0.0, 220.0], [500.0, 220.0])];
    let marked =
        vec![(jet(9, 10.0, 1.0, -1.0), vec![]), (jet(9, 10.0, 1.0, -1.0), vec![number(c"qsCollidesWithWorld", 1.0)])];
    let mut plain = Node::new(jet(9, 10.0, 1.0, -1.0));
    (plain.members.world[12], plain.members.world[13]) = (300.0, 200.0);
    plain.play(10);
    for (mut node, layer) in [(Node::layered(marked), 1), (plain, 0)] {
        let before = node.count();
        (node.members.world[12], node.members.world[13]) = (300.0, 200.0);
        assert_eq!(node.set_colliders(&ceiling), Status::Ok);
        assert_eq!(unsafe { qs_mirror_record_events(node.mirror, -1, QS_RECORD_HITS) }, Status::Ok);
        node.update(0.0);
        assert_eq!(node.count(), before);
        let hits: Vec<_> = (0..90).flat_map(|_| (node.update(STEP), node.events()).1).collect();
        assert!(hits.len() >= 9);
        for hit in hits {
            assert_eq!((hit.kind, hit.layer, hit.collider, hit.in_world), (EventKind::Hit, layer, 0, true));
            assert!((hit.position[0] - 300.0).abs() < 0.1 && (hit.position[1] - 220.0).abs() < 0.1, "{hit:?}");
        }
        assert_eq!(node.set_colliders(&[Collider::circle([0.0; 2], f32::NAN)]), Status::InvalidValue);
        assert_eq!(node.set_colliders(&[]), Status::Ok);
        assert!((0..60).all(|_| (node.update(STEP), node.events()).1.is_empty()));
    }
}

#[test]
fn only_the_events_asked_for_are_given_and_each_once() {
    let mut node = Node::layered(fireworks());
    assert_eq!(unsafe { qs_mirror_record_events(node.mirror, 3, QS_RECORD_DEATHS) }, Status::Ok);
    assert_eq!(unsafe { qs_mirror_record_events(node.mirror, 4, QS_RECORD_DEATHS) }, Status::InvalidValue);
    let (mut deaths, mut most) = (Vec::new(), 0);
    for _ in 0..120 {
        node.update(STEP);
        deaths.extend(node.events().iter().map(|event| (event.layer, event.kind)));
        most = most.max(node.counts()[3]);
    }
    assert!((most..most + 3).contains(&deaths.len()) && most > 8, "{} of {most}", deaths.len());
    assert!(deaths.iter().all(|death| *death == (3, EventKind::Death)));
}

#[test]
fn unusable_layers_are_refused_by_number_and_change_nothing() {
    let with = |entries| vec![(jet(9, 9.0, 1.0, -1.0), vec![]), (jet(9, 9.0, 1.0, -1.0), entries)];
    let mut node = Node::layered(fireworks());
    for (mut layers, cause) in [
        (
            with(vec![text(c"qsRibbon", c"blob")]),
            r#"layer 1: qsRibbon is "blob", but must be none, behind, or through"#,
        ),
        (with(born_of(1.0, c"death", 1.0)), "layer 1: source leads into a cycle"),
        (with(born_of(2.0, c"hit", 1.0)), "layer 1: source names no layer"),
        (
            with(vec![item(c"qsWidthStops", 0, c"at", 1.0), item(c"qsWidthStops", 1, c"at", 0.0)]),
            "layer 1: width_stops",
        ),
        (vec![with(vec![]).remove(0); 33], "limit of 32"),
    ] {
        assert_eq!(node.load_layers(&mut layers), Status::InvalidValue);
        assert!(last_error().contains(cause), "{}", last_error());
        assert!(node.counts().len() == 4 && node.system().needs_quads());
    }
    assert_eq!(load(&mut node, &mut born_of(2.0, c"death", 1.0)), Status::InvalidValue);
    assert!(last_error().contains("cycle"), "{}", last_error());
}

#[test]
fn a_plain_effect_in_its_place_follows_the_engine_again() {
    let mut node = Node::layered(vec![(jet(50, 30.0, 9.0, -1.0), vec![]); 2]);
    node.play(20);
    let own = node.counts()[0];
    assert_eq!(node.load_layers(&mut [(node.members.config, vec![])]), Status::Ok);
    let calls = RAND_CALLS.get();
    (0..3).for_each(|_| _ = node.update(0.0));
    assert_eq!((node.count(), node.counts(), RAND_CALLS.get()), (own, vec![own], calls + 3));
}

#[test]
fn a_batch_node_holds_as_many_ribbons_as_fit() {
    let mut node = Node::layered(vec![(jet(20, 30.0, 1.0, -1.0), vec![text(c"qsRibbon", c"behind")])]);
    (node.members.batched, node.members.shows_quads) = (true, true);
    node.play(60);
    assert_eq!(node.count(), 20 / 8);
}
