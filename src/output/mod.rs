//! From a tile of shaded particles to the caller's memory: quads, instances and bounds.

mod bounds;
mod buffer;
mod format;
pub(crate) mod prefetch;
mod sink;
mod strips;
mod tile_writer;
mod write;

pub use bounds::Bounds;
pub use buffer::Buffer;
pub(crate) use format::Output;
pub(crate) use sink::{Sink, TileSink};
pub(crate) use strips::{Joint, StripSink};
pub(crate) use write::Source;
