//! One running emitter, as its users see it: settings, controls, updates, and its particles.

#[cfg(feature = "extras")]
mod arena;
mod clock;
#[cfg(feature = "extras")]
mod cohort;
mod events;
mod extension;
mod extras;
#[cfg(feature = "extras")]
mod pool;
mod sub_emitter;
mod system;
mod transfer;
mod update;

pub use clock::Clock;
#[cfg(feature = "extras")]
pub(crate) use cohort::Cohort;
pub use events::{Event, NO_COLLIDER, PlayId};
#[cfg(feature = "extras")]
pub(crate) use extras::replace_obstacles;
#[cfg(feature = "formats")]
pub(crate) use extras::{SpawnPoints, shareable_spawn_points};
#[cfg(feature = "extras")]
pub(crate) use pool::{Pool, Pooled, Room, Shared, Template};
pub use system::System;
