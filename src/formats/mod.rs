//! Effect files: cocos plists, Egret JSON, `.pex` and Particle Designer JSON, each mapped to and from [`Config`].
//!
//! [`Config`]: crate::Config

mod blend;
mod effect;
mod egret_keys;
mod engine_warnings;
mod error;
mod layers;
mod read;
mod source;
mod texture;
mod value;
mod write;

pub use effect::{Effect, Format};
pub use error::{FileError, FileErrorKind};
pub use layers::LayerImage;
#[cfg(feature = "images")]
pub use texture::{Alpha, Pixels};
pub use texture::{Encoding, Texture, TextureSource};
pub use write::{Conversion, ImagePlace, Target};
