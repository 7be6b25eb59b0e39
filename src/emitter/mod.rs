//! One running emitter, as its users see it: settings, controls, updates, and its particles.

mod extension;
mod extras;
mod system;
mod transfer;
mod update;

pub use system::System;
