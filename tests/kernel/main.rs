//! The kernel through its Rust API.

mod against_model;
mod batches;
mod control;
mod determinism;
mod extras;
mod layouts;
#[path = "../model/mod.rs"]
mod model;
mod placement;
mod randomness;
mod refusals;
mod support;
mod traces;
mod transfer;
