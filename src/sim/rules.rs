//! Everything that a step reads besides the particles.

use super::placement::{Placement, View};
use crate::config::{Config, Fade};
use crate::output::Output;
use crate::simd::AvailableIsa;

/// Whether to keep the faults of cocos2d-x. In both, colours saturate where the engine's wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Behavior {
    /// The engine's model without its faults: no live particle is lost when the last one expires, acceleration has no
    /// hole at distance 1, random values neither repeat nor line up, births that find no free slot are not owed, and
    /// the duration runs out at a rate of 0 too.
    #[default]
    Standard,
    /// cocos2d-x 3.17.2 exactly: its random stream, from a seed given before each step, its order and its quirks.
    EngineExact,
}

/// In order of need: most updates read nothing after the start of `output`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Rules {
    pub behavior: Behavior,
    pub isa: AvailableIsa,
    pub fade: Fade,
    pub view: View,
    pub config: Config,
    pub output: Output,
    pub placement: Placement,
}
