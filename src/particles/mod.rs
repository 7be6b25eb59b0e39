//! Where particles are kept, and who dies. Jobs reach the columns only through the safe handles that it lends them.

mod block;
pub(crate) mod color;
pub(crate) mod column;
mod deaths;
mod four;
mod order;
mod particle;
mod set;
pub(crate) mod size;
mod store;
mod transfer;
mod usage;

pub(crate) use block::{Block, Line};
#[cfg(feature = "extras")]
pub(crate) use deaths::deaths_among;
pub(crate) use four::{FourParticles, Mask};
pub use particle::Particle;
pub(crate) use set::{NewSlots, Particles, Tiles};
pub(crate) use store::{Region, Slots, Span};
pub(crate) use usage::Demand;
