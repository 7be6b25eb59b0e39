//! One running emitter, as its users see it: settings, controls, updates, and its particles.

mod clock;
mod extension;
mod extras;
mod system;
mod transfer;
mod update;

pub use clock::Clock;
#[cfg(feature = "formats")]
pub(crate) use extras::{SpawnPoints, shareable_spawn_points};
pub use system::System;
