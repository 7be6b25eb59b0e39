//! Many emitters in one step: a batch of a host's systems, and a world that plays whole effects.

mod batch;
#[cfg(feature = "extras")]
mod cohorts;
#[cfg(feature = "extras")]
mod ids;
#[cfg(feature = "extras")]
mod layers;
#[cfg(feature = "extras")]
mod plays;
#[cfg(feature = "extras")]
mod prefab;
#[cfg(feature = "extras")]
mod running;
#[cfg(feature = "extras")]
mod settings;
#[cfg(feature = "extras")]
mod update;

pub use batch::Batch;
#[cfg(feature = "extras")]
pub use {
    plays::World,
    prefab::{Prefab, layer_seed},
    settings::WorldSettings,
    update::{DrawRange, Dropped},
};
