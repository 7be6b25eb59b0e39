//! A 2D particle kernel that runs cocos2d-x's particle model on SIMD lanes and fills a vertex buffer that you own.

pub mod config;
mod error;
pub mod ffi;
#[cfg(feature = "formats")]
pub mod formats;

pub use config::{Blend, Config, EmitterMode, MAX_PARTICLES, PositionType, Preset};
pub use error::{Error, Result};
#[cfg(feature = "formats")]
pub use formats::Effect;
