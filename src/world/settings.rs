//! How large a world is.

use bytemuck::NoUninit;

use super::Prefab;
use crate::config::MAX_PARTICLES;
use crate::config::table::ranges;

/// How much a world can play at once. It takes all the memory for that when it is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub struct WorldSettings {
    /// Set by the defaults.
    pub struct_size: u32,
    /// The most layers, over all effects. Each takes under 2 kB.
    pub layers: u32,
    /// The room for particles, at 176 bytes each, and up to 1.5 MB more in a world of under 32,768. A layer takes its
    /// whole capacity from its start to its end.
    pub particles: u32,
    /// The most events that an update reports.
    pub events: u32,
}

const MOST_LAYERS: u32 = 1 << 20;
/// Room for any one effect, whose particles may each take over two units.
const MOST_PARTICLES: u32 = 4 * MAX_PARTICLES;

ranges! { WorldSettings:
    layers (0.0, MOST_LAYERS as f64), particles (0.0, MOST_PARTICLES as f64), events (0.0, MAX_PARTICLES as f64)
}

impl Default for WorldSettings {
    fn default() -> Self {
        Self { struct_size: size_of::<Self>() as u32, layers: 512, particles: 65_536, events: 1024 }
    }
}

impl WorldSettings {
    /// Room for `plays` of one effect.
    pub fn for_plays(prefab: &Prefab, plays: usize) -> Self {
        let times = |each: usize| u32::try_from(each.saturating_mul(plays)).unwrap_or(u32::MAX);
        Self { layers: times(prefab.layers()), particles: times(prefab.capacity()), ..Self::default() }
    }
}
