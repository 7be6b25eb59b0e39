//! The C ABI: pointers in, status codes out, no logic. `include/quadspark.h` is generated from it.
//!
//! # Safety
//!
//! Every function shares one contract: a pointer is null or points to what its type and comment say, and an object is
//! used by one thread at a time. Each `unsafe` block here only passes that contract on.
#![allow(unsafe_code, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

mod pointers;

// The header declares functions in the order of these modules, which is the order that a program calls them in.
#[rustfmt::skip] mod status;
#[rustfmt::skip] #[cfg(feature = "formats")] mod effect;
#[rustfmt::skip] #[cfg(feature = "formats")] mod effect_image;
#[rustfmt::skip] #[cfg(feature = "formats")] mod effect_layers;
#[rustfmt::skip] mod config;
#[rustfmt::skip] mod system;
#[rustfmt::skip] mod extras;
#[rustfmt::skip] #[cfg(feature = "extras")] mod features;
#[rustfmt::skip] mod layout;
#[rustfmt::skip] #[cfg(feature = "extras")] mod blend_mode;
#[rustfmt::skip] mod placement;
#[rustfmt::skip] mod update;
#[rustfmt::skip] mod control;
#[rustfmt::skip] #[cfg(feature = "extras")] mod events;
#[rustfmt::skip] mod state;
#[rustfmt::skip] mod batch;
#[rustfmt::skip] #[cfg(feature = "extras")] mod prefab;
#[rustfmt::skip] #[cfg(feature = "extras")] mod world;
#[rustfmt::skip] mod threads;
#[rustfmt::skip] #[cfg(feature = "cocos2dx")] mod cocos;
#[rustfmt::skip] #[cfg(feature = "cocos2dx")] mod cocos_keys;
#[rustfmt::skip] #[cfg(feature = "cocos2dx")] mod cocos_layers;
#[rustfmt::skip] #[cfg(feature = "cocos2dx")] mod cocos_drawing;
#[rustfmt::skip] #[cfg(feature = "cocos2dx")] mod axmol;

#[cfg(feature = "cocos2dx")]
pub use axmol::*;
pub use batch::*;
#[cfg(feature = "extras")]
pub use blend_mode::*;
#[cfg(feature = "cocos2dx")]
pub use cocos::*;
#[cfg(feature = "cocos2dx")]
pub use cocos_drawing::*;
#[cfg(feature = "cocos2dx")]
pub use cocos_keys::*;
#[cfg(feature = "cocos2dx")]
pub use cocos_layers::*;
pub use config::*;
pub use control::*;
#[cfg(feature = "formats")]
pub use effect::*;
#[cfg(feature = "formats")]
pub use effect_image::*;
#[cfg(feature = "formats")]
pub use effect_layers::*;
pub use extras::*;
pub use layout::*;
pub use placement::*;
pub use state::*;
pub use status::*;
pub use system::*;
pub use threads::*;
pub use update::*;
#[cfg(feature = "extras")]
pub use {events::*, features::*, prefab::*, world::*};
