//! The cocos2d-x adapter's logic, through the C ABI and without an engine. `tests/cocos2dx` has the real one.
#![cfg(feature = "cocos2dx")]
#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

mod allocation;
mod axmol;
mod drawing;
mod extras;
mod layers;
mod node;
mod particles;
mod quads;
mod settings;

use quadspark::Config;

/// A node that emits nothing by itself.
fn quiet_node(total_particles: u32) -> node::Node {
    node::Node::new(Config { total_particles, emission_rate: 0.0, ..Config::default() })
}
