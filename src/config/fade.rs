//! What makes a particle vanish under a pair of blend factors.

use super::blend_factor::*;

/// What a fade must scale, beside the alpha.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fade {
    /// Nothing more.
    Alpha,
    /// The colour, since the blend adds it whatever the alpha.
    Color,
    /// The area, since no colour leaves the background as it was.
    Size,
}

impl Fade {
    pub fn under(source: u32, destination: u32) -> Self {
        match (source, destination) {
            (ZERO | SRC_ALPHA | SRC_ALPHA_SATURATE, ONE | ONE_MINUS_SRC_ALPHA | DST_ALPHA) => Self::Alpha,
            (_, ONE | ONE_MINUS_SRC_ALPHA | DST_ALPHA | ONE_MINUS_SRC_COLOR) => Self::Color,
            _ => Self::Size,
        }
    }
}
