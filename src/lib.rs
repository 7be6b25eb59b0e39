//! A 2D particle kernel that runs cocos2d-x's particle model on SIMD lanes and fills a vertex buffer that you own.
//!
//! ```
//! use quadspark::{Placement, Preset, Quad, System};
//!
//! let mut system = System::new(&Preset::Fire.config())?;
//! let mut quads = vec![Quad::default(); system.capacity()];
//! system.set_placement(&Placement::at(480.0, 60.0))?;
//! for _ in 0..60 {
//!     let count = system.update(1.0 / 60.0, &mut quads)?;
//!     // Draw `quads[..count]`.
//!     assert!(count > 0);
//! }
//! # Ok::<(), quadspark::Error>(())
//! ```

#[cfg(feature = "cocos2dx")]
mod adapters;
pub mod config;
mod emitter;
mod error;
mod features;
pub mod ffi;
#[cfg(feature = "formats")]
pub mod formats;
mod heap;
mod jobs;
mod no_backtrace;
mod output;
mod particles;
mod sim;
mod simd;
mod world;

pub use config::{AtlasMode, Attractor, Burst, ColorStop, DrawOrder, Extras, Shape, SizeStop};
pub use config::{Blend, Config, EmitterMode, MAX_PARTICLES, PositionType, Preset};
pub use config::{BlendMode, NearestMode};
pub use config::{Collider, ColliderRole, ColliderShape, Collisions, CurveStop, FeatureSettings, Response};
pub use config::{ColorFormat, Corner, Instance, PositionFormat, Quad, UvFormat, Vertex, VertexLayout};
pub use config::{ImageRotation, Interpolation, Ribbon, RibbonMode, Spacing, Sprite, Turbulence, Wind};
pub use config::{Layer, LayerError, Layering, SubEmitter, Trigger};
pub use emitter::{Clock, Event, NO_COLLIDER, PlayId, System};
pub use error::{Error, Result};
#[cfg(feature = "formats")]
pub use formats::Effect;
pub use jobs::threads;
pub use output::{Bounds, Buffer};
pub use particles::Particle;
pub use sim::{Behavior, EventKind, EventKinds, Placement, Plan};
pub use simd::Isa;
pub use world::Batch;
#[cfg(feature = "extras")]
pub use world::{DrawRange, Dropped, Prefab, World, WorldSettings, layer_seed};
