//! The kernel through its Rust API.

mod against_model;
mod batches;
mod blend_modes;
mod cohorts;
mod collisions;
mod control;
mod determinism;
mod emission;
mod extras;
mod fading;
mod layouts;
#[path = "../model/mod.rs"]
mod model;
mod motion;
mod order;
mod placement;
mod randomness;
mod refusals;
mod replay;
mod ribbons;
mod sprites;
mod support;
mod traces;
mod transfer;
mod world;
