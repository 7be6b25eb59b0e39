//! Decoding an image to RGBA, and moving its colours between straight and premultiplied alpha.

use std::fmt::Display;
use std::io::Cursor;

use bytemuck::cast;
use image::buffer::ConvertBuffer;
use image::{DynamicImage, ImageFormat, ImageReader, Limits, Rgba, RgbaImage, imageops};
use wide::{u16x8, u32x4};

use super::{Encoding, MAX_IMAGE_BYTES, MAX_SIDE, Texture, check_image_size, tiff};
use crate::formats::error::{FileError, FileErrorKind, Result};
use crate::heap::check_headroom;

const DECODER_BYTES: usize = 256 << 10;

pub(in crate::formats) struct Decoded {
    pub(super) image: RgbaImage,
    pub(super) encoding: Encoding,
    /// Whether the file's colours are multiplied by alpha already.
    pub(super) is_premultiplied: bool,
    pub(in crate::formats) is_grey_with_alpha: bool,
}

pub(in crate::formats) fn decode(texture: &Texture) -> Result<Decoded> {
    // The decoders abort if an allocation fails. At worst they hold 16-bit and 8-bit pixels at once.
    let pixel_count = texture.size[0] as usize * texture.size[1] as usize;
    check_headroom(12 * pixel_count + 2 * texture.bytes.len() + DECODER_BYTES)
        .map_err(|error| FileError::new(FileErrorKind::OutOfMemory, error))?;
    let format = match texture.encoding {
        Encoding::Png => ImageFormat::Png,
        Encoding::Jpeg => ImageFormat::Jpeg,
        Encoding::Tga => ImageFormat::Tga,
        Encoding::WebP => ImageFormat::WebP,
        Encoding::Tiff => return tiff::decode(&texture.bytes),
    };
    let image = read(&texture.bytes, format)?;
    let is_grey_with_alpha = image.color().channel_count() == 2;
    let image = match image {
        // `into_rgba8` would take these through floats.
        DynamicImage::ImageLumaA8(grey) => grey.convert(),
        DynamicImage::ImageLuma8(grey) => grey.convert(),
        other => other.into_rgba8(),
    };
    Ok(Decoded { image, encoding: texture.encoding, is_premultiplied: false, is_grey_with_alpha })
}

pub(super) fn read(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage> {
    let mut limits = Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    // The TIFF decoder needs room for the pixels twice over, and for a strip of the file.
    limits.max_alloc = Some(3 * MAX_IMAGE_BYTES as u64);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    let image = reader.decode().map_err(|error| match error {
        image::ImageError::Unsupported(error) => unsupported(error),
        error => corrupt(error),
    })?;
    check_image_size([image.width(), image.height()])?;
    Ok(image)
}

pub(super) fn corrupt(cause: impl Display) -> FileError {
    FileError::invalid(format_args!("it is corrupt: {cause}"))
}

pub(super) fn unsupported(cause: impl Display) -> FileError {
    FileError::invalid(format_args!("quadspark does not decode its kind: {cause}"))
}

impl Decoded {
    /// The most that a premultiplied colour is over its alpha, which `straight` loses.
    pub(in crate::formats) fn excess_color(&self) -> u8 {
        let excess = |Rgba([red, green, blue, alpha]): &Rgba<u8>| red.max(green).max(blue).saturating_sub(*alpha);
        if self.is_premultiplied { self.image.pixels().map(excess).max().unwrap_or(0) } else { 0 }
    }

    pub(in crate::formats) fn straight(mut self) -> RgbaImage {
        if self.is_premultiplied {
            map_channels(&mut self.image, |channel, alpha| (channel * 255).div_ceil(alpha.max(1)).min(255));
        }
        self.image
    }

    /// Rounds as the library does that cocos2d-x reads the format with.
    pub(super) fn premultiplied(mut self) -> RgbaImage {
        match self.encoding {
            _ if self.is_premultiplied => map_channels(&mut self.image, u16::min),
            Encoding::Tiff => map_channels(&mut self.image, |channel, alpha| (channel * alpha + 127) / 255),
            Encoding::WebP => map_channels(&mut self.image, |channel, alpha| channel * alpha / 255),
            _ => premultiply_as_png(&mut self.image),
        }
        self.image
    }

    /// What cocos2d-x uploads, and whether it takes that as premultiplied.
    pub(super) fn into_cocos_texture(mut self) -> (RgbaImage, bool) {
        match self.encoding {
            Encoding::Png if self.is_grey_with_alpha => (self.image, false),
            Encoding::Tga => {
                // It takes a TGA's bottom row for the top one.
                imageops::flip_vertical_in_place(&mut self.image);
                (self.image, false)
            }
            // libtiff multiplies only colour that is marked as straight.
            Encoding::Tiff if self.is_premultiplied || self.is_grey_with_alpha => (self.image, true),
            _ => (self.premultiplied(), true),
        }
    }

    /// The pixels of a PNG from which cocos2d-x makes the very same texture, if there is such a PNG.
    pub(in crate::formats) fn into_cocos_png(self) -> Option<RgbaImage> {
        let mut png = Self { image: self.image.clone(), ..self }.straight();
        let (texture, true) = self.into_cocos_texture() else { return None };
        for (pixel, shown) in png.pixels_mut().zip(texture.pixels()) {
            let factor = u16::from(shown[3]) + 1;
            for (channel, &wanted) in pixel.0[..3].iter_mut().zip(&shown.0) {
                if (u16::from(*channel) * factor) >> 8 != u16::from(wanted) {
                    *channel = (u16::from(wanted) << 8).div_ceil(factor).try_into().ok()?;
                }
            }
        }
        Some(png)
    }
}

/// Replaces each colour channel by a function of itself and its alpha.
#[inline]
fn map_channels(image: &mut RgbaImage, map: impl Fn(u16, u16) -> u16) {
    for [red, green, blue, alpha] in image.as_chunks_mut().0 {
        for channel in [red, green, blue] {
            *channel = map((*channel).into(), (*alpha).into()) as u8;
        }
    }
}

/// Rounds as cocos2d-x does, four pixels at a time.
fn premultiply_as_png(rgba: &mut [u8]) {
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
