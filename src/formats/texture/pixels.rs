//! Decoding an image to RGBA, and the blend state that goes with each kind of alpha.

use std::io::Cursor;

use bytemuck::cast;
use image::buffer::ConvertBuffer;
use image::{ColorType, DynamicImage, ImageFormat, ImageReader, Limits, RgbaImage};
use tiff::tags::Tag;
use wide::{u16x8, u32x4};

use super::{Encoding, MAX_IMAGE_BYTES, MAX_SIDE, Texture, TextureSource, check_image_size};
use crate::Blend;
use crate::config::blend_factor::{ONE, SRC_ALPHA};
use crate::formats::error::{FileError, FileErrorKind, Result};
use crate::formats::{Effect, Format};
use crate::heap::check_headroom;

const DECODER_BYTES: usize = 256 << 10;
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
        let (Decoded { mut image, is_grey_png }, source, encoding) = search.into_result()?;
        let left_straight_by_cocos = is_grey_png && self.format == Format::Plist;
        let premultiplied = alpha == Alpha::Premultiplied || alpha == Alpha::AsCocos && !left_straight_by_cocos;
        if premultiplied {
            premultiply(&mut image);
        }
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

/// Rounds as cocos2d-x does, four pixels at a time.
fn premultiply(rgba: &mut [u8]) {
    let four_pixels = |bytes: [u8; 16]| -> [u8; 16] {
        let pixels: u32x4 = cast(bytes);
        let alpha: u32x4 = pixels >> 24;
        let factor: u32x4 = alpha + u32x4::splat(1);
        let scaled = |channels: u32x4| cast::<_, u16x8>(channels) * cast::<u32x4, u16x8>(factor | factor << 16);
        let red_blue: u32x4 = cast::<u16x8, _>(scaled(pixels & u32x4::splat(0x00ff_00ff)) >> 8);
        let green = cast::<_, u32x4>(scaled(pixels >> 8 & u32x4::splat(0xff))) & u32x4::splat(0xff00);
        cast::<u32x4, _>(red_blue | green | alpha << 24)
    };
    let (groups, rest) = rgba.as_chunks_mut();
    groups.iter_mut().for_each(|group| *group = four_pixels(*group));
    let mut last = [0; 16];
    last[..rest.len()].copy_from_slice(rest);
    rest.copy_from_slice(&four_pixels(last)[..rest.len()]);
}

pub(in crate::formats) struct Decoded {
    /// With straight alpha.
    pub(in crate::formats) image: RgbaImage,
    /// cocos2d-x premultiplies every image with alpha, except a grey PNG.
    pub(in crate::formats) is_grey_png: bool,
}

pub(in crate::formats) fn decode(texture: &Texture) -> Result<Decoded> {
    let format = match texture.encoding {
        Encoding::Png => ImageFormat::Png,
        Encoding::Jpeg => ImageFormat::Jpeg,
        Encoding::Tiff => ImageFormat::Tiff,
    };
    // The decoders abort if an allocation fails. At worst they hold 16-bit and 8-bit pixels at once.
    let working_bytes = 12 * texture.size[0] as usize * texture.size[1] as usize + texture.bytes.len() + DECODER_BYTES;
    check_headroom(working_bytes).map_err(|error| FileError::new(FileErrorKind::OutOfMemory, error))?;
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    // The TIFF decoder needs room for the pixels twice over, and for a strip of the file.
    limits.max_alloc = Some(3 * MAX_IMAGE_BYTES as u64);
    let mut reader = ImageReader::with_format(Cursor::new(&texture.bytes), format);
    reader.limits(limits);
    let image = reader.decode().map_err(|error| FileError::invalid(format_args!("it is corrupt: {error}")))?;
    check_image_size([image.width(), image.height()])?;

    let is_grey_png = format == ImageFormat::Png && matches!(image.color(), ColorType::La8 | ColorType::La16);
    let mut image: RgbaImage = match image {
        // `into_rgba8` would take these through floats.
        DynamicImage::ImageLumaA8(grey) => grey.convert(),
        DynamicImage::ImageLuma8(grey) => grey.convert(),
        other => other.into_rgba8(),
    };
    if format == ImageFormat::Tiff && !has_straight_alpha(&texture.bytes) {
        for [red, green, blue, alpha] in image.as_chunks_mut().0.iter_mut().filter(|pixel| pixel[3] % 255 != 0) {
            for channel in [red, green, blue] {
                *channel = (u16::from(*channel) * 255).div_ceil(u16::from(*alpha)).min(255) as u8;
            }
        }
    }
    Ok(Decoded { image, is_grey_png })
}

/// libtiff, and so cocos2d-x, takes a TIFF's colours as premultiplied unless the file says otherwise.
fn has_straight_alpha(tiff: &[u8]) -> bool {
    const UNASSOCIATED_ALPHA: u16 = 2;
    let extra_samples = tiff::decoder::Decoder::new(Cursor::new(tiff))
        .and_then(|mut decoder| decoder.find_tag_unsigned_vec::<u16>(Tag::ExtraSamples));
    matches!(extra_samples.ok().flatten().as_deref(), Some([UNASSOCIATED_ALPHA, ..]))
}
