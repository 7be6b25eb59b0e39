//! Strips in place of quads.

use bytemuck::NoUninit;

use crate::config::BOTH;
use crate::config::table::{LISTED, choice, settings};

/// The most segments in the ribbon behind a particle.
pub const MAX_SEGMENTS: usize = 16;

/// Where a ribbon runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, NoUninit)]
#[repr(u32)]
pub enum RibbonMode {
    /// Nowhere: each particle is a quad.
    None,
    /// Behind each particle, along the way that it came.
    Behind,
    /// Through all the particles in order of birth, with its head at the newest.
    Through,
}
choice!(RibbonMode: None "none", Behind "behind", Through "through");

/// Draws strips, as wide as the particles and in their colours. The image runs along each, its right edge at the head.
#[derive(Clone, Copy, Debug, PartialEq, NoUninit)]
#[repr(C)]
pub struct Ribbon {
    /// Set by the defaults.
    pub struct_size: u32,
    /// Where it runs.
    pub mode: RibbonMode,
    /// Behind a particle: the seconds of its way that the ribbon covers.
    pub length: f32,
    /// Behind a particle: the quads that it is made of. Each counts as a particle in a buffer.
    pub segments: u32,
}

impl Default for Ribbon {
    fn default() -> Self {
        Self { struct_size: size_of::<Self>() as u32, mode: RibbonMode::None, length: 0.25, segments: 8 }
    }
}

settings! { Ribbon:
    mode, "ribbon", "", LISTED, BOTH, ["qsRibbon"]
        => about("Ribbon", "Draws a strip behind each particle, or one through them all.");
    length, "ribbonLength", "s", (0.001, 1000.0), BOTH, ["qsRibbonLength"]
        => about("Length", "How much of a particle's past the strip covers.")
            .usually(0.01, 2.0).when("ribbon", &["behind"]);
    segments, "ribbonSegments", "", (2.0, MAX_SEGMENTS as f64), BOTH, ["qsRibbonSegments"]
        => about("Segments", "The quads in each strip. More are smoother and cost more.").when("ribbon", &["behind"]);
}
