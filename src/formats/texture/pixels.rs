//! An effect's pixels, and the blend state that goes with each kind of alpha.

use super::decode::decode;
use super::{Encoding, TextureSource};
use crate::Blend;
use crate::config::blend_factor::{ONE, SRC_ALPHA};
use crate::formats::error::Result;
use crate::formats::{Effect, Format};

const STRAIGHT_NORMAL: Blend = Blend { source: SRC_ALPHA, ..Blend::NORMAL };

/// How decoded colours relate to their alpha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Alpha {
    /// Colours as they were painted. A source factor of 1 becomes 770.
    Straight,
    /// Colours multiplied by alpha. The pair 770 / 771, which would then draw dark fringes, becomes 1 / 771.
    Premultiplied,
    /// Whatever cocos2d-x does with the image and the blend factors, dark fringes included.
    AsCocos,
}

/// A decoded image and the way to draw it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixels {
    /// Red, green, blue and alpha bytes, in rows from the top.
    pub rgba: Vec<u8>,
    /// Width and height.
    pub size: [u32; 2],
    /// Where the image came from.
    pub source: TextureSource,
    /// The format it was in.
    pub encoding: Encoding,
    /// Whether the colours are multiplied by alpha.
    pub premultiplied: bool,
    /// The factors to draw these pixels with.
    pub blend: Blend,
    /// The value for the config's field of this name, so that vertex colours suit these pixels.
    pub opacity_modify_rgb: bool,
}

impl Effect {
    /// Decodes the first image that can be decoded, in the order of [`Effect::texture`].
    pub fn pixels(&self, alpha: Alpha) -> Result<Pixels> {
        let search = self.search(|texture| Ok((decode(&texture)?, texture.source, texture.encoding)));
        let (decoded, source, encoding) = search.into_result()?;
        let (image, premultiplied) = match alpha {
            Alpha::Straight => (decoded.straight(), false),
            Alpha::AsCocos if self.format == Format::Plist => decoded.into_cocos_texture(),
            Alpha::AsCocos | Alpha::Premultiplied => (decoded.premultiplied(), true),
        };
        let (blend, opacity_modify_rgb) = match (alpha, self.blend) {
            (Alpha::Premultiplied, STRAIGHT_NORMAL) => (Blend::NORMAL, true),
            (_, pair) if premultiplied => (pair, self.config.opacity_modify_rgb),
            (Alpha::Straight, pair @ Blend { source: ONE, .. }) | (_, pair @ Blend::NORMAL) => {
                (Blend { source: SRC_ALPHA, ..pair }, false)
            }
            (_, pair) => (pair, false),
        };
        let size = image.dimensions().into();
        Ok(Pixels { rgba: image.into_raw(), size, source, encoding, premultiplied, blend, opacity_modify_rgb })
    }
}
