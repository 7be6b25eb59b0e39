//! Draw calls, and what is written for them.

use std::ptr::null_mut;

use bytemuck::cast_slice;
use quadspark::ffi::*;
use quadspark::{Config, Extras, Instance, Preset, Quad};

use crate::node::{Node, RAND_CALLS, STEP, last_error};

const fn flat([a, b, c, d]: [f32; 4]) -> [f32; 16] {
    [a, b, 0.0, 0.0, c, d, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 10.0, 20.0, 0.0, 1.0]
}

pub const UNMOVED: [f32; 16] = flat([1.0, 0.0, 0.0, 1.0]);
const TURNED: [f32; 16] = flat([1.2, 0.9, -0.9, 1.2]);
const STRETCHED: [f32; 16] = flat([2.0, 0.0, 0.0, 1.0]);
const MIRRORED: [f32; 16] = flat([-1.0, 0.0, 0.0, 1.0]);
const TILTED: [f32; 16] = [1.0, 0.0, 0.3, 0.0, 0.0, 0.8, 0.6, 0.0, 0.0, -0.6, 0.8, 0.0, 10.0, 20.0, 5.0, 1.0];

/// A moving emitter of spinning particles, the same each time.
fn played(shows_quads: bool) -> Node {
    let mut node = Node::new(Config { end_spin: 300.0, life: 0.3, life_var: 0.1, ..Preset::Flower.config() });
    node.members.shows_quads = shows_quads;
    node.set_texture_rect([0.25, 0.5, 0.75, 1.0]);
    RAND_CALLS.set(0);
    for frame in 0..40 {
        node.members.world[12] = 3.0 * frame as f32;
        node.update(STEP);
    }
    node
}

fn plan(items: &[DrawItem], smallest: ParticleForm) -> Vec<Draw> {
    let (mut draws, mut count) = (vec![Draw::default(); items.len()], items.len());
    let status =
        unsafe { qs_mirror_plan(items.as_ptr(), items.len(), smallest as u32, draws.as_mut_ptr(), &mut count) };
    assert_eq!(status, Status::Ok, "{}", last_error());
    draws.truncate(count);
    draws
}

fn try_fill(items: &[DrawItem], draws: &[Draw], words: &mut [f32]) -> Status {
    unsafe {
        qs_mirror_fill(
            items.as_ptr(),
            items.len(),
            draws.as_ptr(),
            draws.len(),
            words.as_mut_ptr().cast(),
            4 * words.len(),
        )
    }
}

fn fill(items: &[DrawItem], draws: &[Draw]) -> Vec<f32> {
    let mut words = vec![f32::NAN; draws.iter().map(|draw| draw.bytes / 4).sum()];
    assert_eq!(try_fill(items, draws, &mut words), Status::Ok, "{}", last_error());
    words
}

/// x, y, z, u and v, and the colour.
type Corner = ([f32; 5], u32);

/// What the engine's renderer makes of quads.
fn rendered(quads: &[Quad], m: &[f32; 16]) -> Vec<Corner> {
    let vertices = quads.iter().flat_map(|quad| quad.vertices).map(|vertex| {
        let ([x, y, z], [u, v]) = (vertex.position, vertex.uv);
        let [x, y, z] = [0, 1, 2].map(|row| x * m[row] + y * m[4 + row] + z * m[8 + row] + m[12 + row]);
        ([x, y, z, u, v], u32::from_ne_bytes(vertex.color))
    });
    vertices.collect()
}

/// What the shaders make of a draw without atlas frames.
fn shaded(draw: &Draw, words: &[f32]) -> Vec<Corner> {
    let (words, [left, top, right, bottom]) = (&words[draw.offset / 4..][..draw.bytes / 4], draw.look.texture_rect);
    let uvs = [[left, top], [left, bottom], [right, top], [right, bottom]];
    let vertices = words.chunks(words.len() / draw.particles / 4).zip(uvs.into_iter().cycle());
    if draw.form != ParticleForm::Instances as u32 {
        let corners = vertices.map(|(vertex, [u, v])| match *vertex {
            [x, y, color] => ([x, y, 0.0, u, v], color.to_bits()),
            [x, y, color, u, v] => ([x, y, 0.0, u, v], color.to_bits()),
            [x, y, z, color, u, v] => ([x, y, z, u, v], color.to_bits()),
            _ => panic!("a vertex of {} words", vertex.len()),
        });
        return corners.collect();
    }
    let corners =
        cast_slice::<_, Instance>(words).iter().flat_map(|&Instance { center, size, rotation, color, .. }| {
            let (sine, cosine) = (f32::from(rotation) / 65536.0 * std::f32::consts::TAU).sin_cos();
            [[-0.5, 0.5], [-0.5, -0.5], [0.5, 0.5], [0.5, -0.5]].into_iter().zip(uvs).map(move |([x, y], [u, v])| {
                let (x, y) = (center[0] + size * (x * cosine + y * sine), center[1] + size * (y * cosine - x * sine));
                ([x, y, 0.0, u, v], u32::from_ne_bytes(color))
            })
        });
    corners.collect()
}

fn assert_same(actual: &[Corner], expected: &[Corner]) {
    assert!(actual.len() == expected.len() && actual.len() > 40);
    for (actual, expected) in actual.iter().zip(expected) {
        let is_near = actual.0.iter().zip(expected.0).all(|(a, b)| (a - b).abs() < 0.02);
        assert!(is_near && actual.1 == expected.1, "{actual:?} for {expected:?}");
    }
}

#[test]
fn each_draw_has_the_smallest_form_that_gives_the_renderers_vertices() {
    use ParticleForm::*;
    let reference = played(true);
    for smallest in [Instances, Corners, FlatQuads, Quads] {
        for (transform, needed) in [(TURNED, Instances), (STRETCHED, Corners), (MIRRORED, Corners), (TILTED, Quads)] {
            let (mut first, mut second, mut lone) = (played(false), played(false), played(false));
            let items =
                [first.item(&UNMOVED), second.item(&transform), DrawItem { joins: false, ..lone.item(&transform) }];
            let draws = plan(&items, smallest);
            let shape: Vec<_> = draws.iter().map(|draw| (draw.items, draw.form, draw.in_node_space)).collect();
            assert_eq!(shape, [(2, smallest.max(needed) as u32, false), (1, smallest as u32, needed != Instances)]);

            // As for a second camera.
            for _ in 0..2 {
                let words = fill(&items, &draws);
                let both = [rendered(reference.live(), &UNMOVED), rendered(reference.live(), &transform)].concat();
                assert_same(&shaded(&draws[0], &words), &both);
                let node_space = std::array::from_fn(|index| f32::from(index % 5 == 0));
                let space = if draws[1].in_node_space { &node_space } else { &transform };
                assert_same(&shaded(&draws[1], &words), &rendered(reference.live(), space));
            }
        }
    }
}

#[test]
fn what_differs_between_neighbours_goes_into_their_vertices() {
    use ParticleForm::*;
    let atlas = |node: &mut Node| node.system().set_extras(&Extras { atlas_rows: 2, ..Extras::default() }).unwrap();
    let in_world =
        |node: &mut Node| node.system().set_extras(&Extras { world_space: true, ..Extras::default() }).unwrap();
    let narrow = |node: &mut Node| {
        let config = Config { aspect_ratio: 2.0, ..*node.system().config() };
        node.system().set_config(&config).unwrap();
    };
    type Change = fn(&mut Node);
    let cases: [(Change, _); 4] = [
        (|node| node.set_texture_rect([0.0, 0.0, 1.0, 1.0]), [Instances, Corners, FlatQuads]),
        (atlas, [Instances, FlatQuads, FlatQuads]),
        (in_world, [Corners; 3]),
        (narrow, [Instances, Corners, Corners]),
    ];
    for (change, forms) in cases {
        let (mut plain, mut odd) = (played(false), played(false));
        change(&mut odd);
        let items = [odd.item(&UNMOVED), plain.item(&UNMOVED)];
        let draws = [plan(&items[..1], Instances), plan(&items[..1], Corners), plan(&items, Instances)];
        assert_eq!(draws.map(|draws| draws[0].form), forms.map(|form| form as u32));
    }
}

#[test]
fn a_subclasss_quads_go_through_the_renderers_pass() {
    for (transform, raised_corner) in [(TURNED, None), (TILTED, None), (TURNED, Some(0)), (TURNED, Some(3))] {
        let mut node = played(true);
        if let Some(corner) = raised_corner {
            node.quads[7].vertices[corner].position[2] = 3.0;
        }
        let items = [DrawItem { mirror: null_mut(), quad_count: node.count(), ..node.item(&transform) }; 2];
        let draws = plan(&items, ParticleForm::Instances);
        assert_eq!(shaded(&draws[0], &fill(&items, &draws)), rendered(node.live(), &transform).repeat(2));
    }
}

#[test]
fn a_node_moves_the_same_whether_or_not_it_is_drawn_and_writes_its_quads_only_when_asked() {
    let (mut shown, mut node) = (played(true), played(false));
    for frame in 0..30 {
        for node in [&mut shown, &mut node] {
            RAND_CALLS.set(frame);
            node.update(STEP);
        }
        let items = [node.item(&TURNED)];
        if frame % 3 == 0 {
            fill(&items, &plan(&items, ParticleForm::Instances));
        }
    }
    assert!(node.quads.iter().flat_map(|quad| quad.vertices).all(|vertex| vertex.position == [0.0; 3]));
    let mut count = 0;
    assert_eq!(unsafe { qs_mirror_fill_own_quads(&node.item(&TURNED), &mut count) }, Status::Ok);
    assert_eq!(node.quads[..count], *shown.live());
}

#[test]
fn a_system_that_the_game_holds_is_up_to_date_and_writes_the_nodes_quads() {
    let (mut shown, mut node) = (played(true), played(false));
    assert_eq!(unsafe { qs_mirror_expose(node.mirror) }, Status::Ok);
    let system = unsafe { qs_mirror_system(node.mirror) };
    for node in [&mut shown, &mut node] {
        RAND_CALLS.set(0);
        node.update(STEP);
    }
    assert!(unsafe { &*system }.export().eq(shown.system().export()));
    let items = [node.item(&TURNED)];
    fill(&items, &plan(&items, ParticleForm::Instances));
    let mut quads = vec![Quad::default(); node.count()];
    unsafe { &mut *system }.write(&mut quads).unwrap();
    assert_eq!(quads, shown.live());
}

#[test]
fn a_short_buffer_is_refused_and_an_unusable_transform_shows_nothing() {
    let mut node = played(false);
    let mut transform = UNMOVED;
    transform[12] = f32::INFINITY;
    let items = [node.item(&transform)];
    let draws = plan(&items, ParticleForm::Instances);
    let mut words = fill(&items, &draws);
    assert!(words.len() > 50 && words.iter().all(|&word| word == 0.0));
    assert_eq!(try_fill(&items, &draws, &mut words[1..]), Status::InvalidValue);
}
