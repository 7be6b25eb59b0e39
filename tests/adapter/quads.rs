//! Texture coordinates and batch nodes.

use quadspark::{Config, Quad};

use crate::node::{Node, STEP};

const FRAME: [f32; 4] = [0.25, 0.5, 0.75, 1.0];

fn shows(quads: &[Quad], rect: [f32; 4]) -> bool {
    !quads.is_empty() && quads.iter().all(|quad| [quad.vertices[0].uv, quad.vertices[3].uv].as_flattened() == rect)
}

#[test]
fn the_texture_rectangle_is_followed_and_survives_growth() {
    let mut node = Node::new(Config::default());
    node.play(10);
    node.set_texture_rect(FRAME);
    node.play(10);
    assert!(shows(node.live(), FRAME));

    let other = [0.0, 0.0, 0.5, 0.5];
    node.set_texture_rect(other);
    node.grow(1000);
    node.members.config.emission_rate = 3000.0;
    node.play(30);
    assert!(node.count() > 900 && shows(&node.quads, other));
}

#[test]
fn quads_keep_coordinates_and_depths_of_their_own() {
    let (mut own, mut plain) = (Node::new(Config::default()), Node::new(Config::default()));
    own.quads[20].vertices[2].uv = [0.3, 0.4];
    own.quads[21].vertices[1].position[2] = 5.0;
    for node in [&mut own, &mut plain] {
        crate::node::RAND_CALLS.set(0);
        node.play(30);
    }
    plain.quads[20].vertices[2].uv = [0.3, 0.4];
    plain.quads[21].vertices[1].position[2] = 5.0;
    assert_eq!(own.live(), plain.live());
}

fn batched_node() -> Node {
    let mut node = Node::new(Config { speed: 0.0, life_var: 0.5, ..Config::default() });
    (node.members.batched, node.members.position) = (true, [30.0, 40.0]);
    node.set_texture_rect(FRAME);
    node.play(60);
    node
}

#[test]
fn a_batch_gets_quads_in_its_own_space_and_no_dead_ones() {
    let mut node = batched_node();
    assert!(node.count() > 100 && node.centres().iter().all(|&centre| centre == [30.0, 40.0]));
    node.stop_system();
    node.members.batch_is_still = true;
    while node.count() > 0 {
        node.update(STEP);
        assert!(node.quads[node.count()..].iter().all(|quad| quad.vertices.iter().all(|v| v.position == [0.0; 3])));
    }
}

#[test]
fn dead_quads_are_hidden_again_only_when_the_batch_has_moved_them() {
    let mut node = batched_node();
    node.stop_system();
    node.play(40);
    for (is_still, x) in [(true, 7.0), (false, 0.0)] {
        node.quads.last_mut().unwrap().vertices[0].position[0] = 7.0;
        node.members.batch_is_still = is_still;
        node.update(STEP);
        assert_eq!(node.quads.last().unwrap().vertices[0].position[0], x);
    }
}

#[test]
fn a_batch_is_not_overrun_and_may_wipe_the_quads() {
    let mut node = batched_node();
    node.members.config.total_particles = 10;
    node.stop_system();
    node.quads.fill(Quad::default());
    node.update(STEP);
    assert!(node.count() == 10 && shows(node.live(), FRAME));
    assert!(node.quads[10..].iter().all(|quad| *quad == Quad::default()));
}
