//! The C ABI: pointers in, status codes out, no logic. `include/quadspark.h` is generated from it.
//!
//! # Safety
//!
//! Every function shares one contract: a pointer is null or points to what its type and comment say, and an object is
//! used by one thread at a time. Each `unsafe` block here only passes that contract on.
#![allow(unsafe_code, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks)]

mod batch;
#[cfg(feature = "cocos2dx")]
mod cocos;
#[cfg(feature = "cocos2dx")]
mod cocos_drawing;
mod config;
#[cfg(feature = "formats")]
mod effect;
#[cfg(feature = "formats")]
mod effect_image;
mod extras;
mod layout;
mod pointers;
mod status;
mod system;
mod threads;
mod update;

pub use batch::*;
#[cfg(feature = "cocos2dx")]
pub use cocos::*;
#[cfg(feature = "cocos2dx")]
pub use cocos_drawing::*;
pub use config::*;
#[cfg(feature = "formats")]
pub use effect::*;
#[cfg(feature = "formats")]
pub use effect_image::*;
pub use extras::*;
pub use layout::*;
pub use status::*;
pub use system::*;
pub use threads::*;
pub use update::*;
