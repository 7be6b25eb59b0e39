//! TIFFs as libtiff, and so cocos2d-x, reads them. The `image` crate refuses palettes and most kinds of grey.

use std::borrow::Cow;
use std::io::Cursor;

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use tiff::TiffError;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;

use super::decode::{Decoded, corrupt, read, unsupported};
use super::{Encoding, MAX_IMAGE_BYTES, check_image_size};
use crate::formats::error::{FileError, Result};

// The values of PhotometricInterpretation.
const WHITE_IS_ZERO: u16 = 0;
const BLACK_IS_ZERO: u16 = 1;
const PALETTE: u16 = 3;

// The values of ExtraSamples.
const UNSPECIFIED: u16 = 0;
const PREMULTIPLIED: u16 = 1;
const STRAIGHT: u16 = 2;

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

impl From<TiffError> for FileError {
    fn from(error: TiffError) -> Self {
        if matches!(error, TiffError::UnsupportedError(_)) { unsupported(error) } else { corrupt(error) }
    }
}

pub(super) fn decode(bytes: &[u8]) -> Result<Decoded> {
    let mut tags = Decoder::new(Cursor::new(bytes))?;
    check_image_size(tags.dimensions()?.into())?;
    let (colours, extra) = (first(&mut tags, Tag::PhotometricInterpretation), first(&mut tags, Tag::ExtraSamples));
    let is_grey = matches!(colours, Some(WHITE_IS_ZERO | BLACK_IS_ZERO));
    let has_alpha = matches!(extra, Some(PREMULTIPLIED | STRAIGHT));
    let mut image = if is_grey || colours == Some(PALETTE) {
        look_up_colours(
            &mut tags,
            &with_tag(bytes, Tag::PhotometricInterpretation, BLACK_IS_ZERO),
            is_grey && has_alpha,
        )?
    } else if extra == Some(UNSPECIFIED) {
        read(&with_tag(bytes, Tag::ExtraSamples, PREMULTIPLIED), ImageFormat::Tiff)?.into_rgba8()
    } else {
        read(bytes, ImageFormat::Tiff)?.into_rgba8()
    };
    // libtiff follows an orientation's flips, but never swaps rows and columns.
    let orientation = first(&mut tags, Tag::Orientation);
    if matches!(orientation, Some(2 | 3 | 6 | 7)) {
        imageops::flip_horizontal_in_place(&mut image);
    }
    if matches!(orientation, Some(3 | 4 | 7 | 8)) {
        imageops::flip_vertical_in_place(&mut image);
    }
    let (is_premultiplied, is_grey_with_alpha) = (extra != Some(STRAIGHT), is_grey && has_alpha);
    Ok(Decoded { image, encoding: Encoding::Tiff, is_premultiplied, is_grey_with_alpha })
}

fn first(tags: &mut Reader, tag: Tag) -> Option<u16> {
    tags.find_tag_unsigned_vec(tag).ok()??.first().copied()
}

/// The colour of each value that a sample can have.
fn colour_table(tags: &mut Reader, levels: usize) -> Result<Vec<[u8; 3]>> {
    let grey = |level: usize| [(level * 255 / (levels - 1)) as u8; 3];
    Ok(match first(tags, Tag::PhotometricInterpretation) {
        Some(WHITE_IS_ZERO) => (0..levels).rev().map(grey).collect(),
        Some(BLACK_IS_ZERO) => (0..levels).map(grey).collect(),
        _ => {
            let map = tags.get_tag_u16_vec(Tag::ColorMap)?;
            if map.len() != 3 * levels {
                return Err(corrupt("its palette has the wrong length"));
            }
            // Old writers put 8-bit values where 16-bit ones belong.
            let shift = if map.iter().all(|value| *value < 256) { 0 } else { 8 };
            (0..levels).map(|level| [0, 1, 2].map(|channel| (map[channel * levels + level] >> shift) as u8)).collect()
        }
    })
}

/// Decodes an image of one sample a pixel, and perhaps alpha. `as_grey` is its file, relabelled to give bare samples.
fn look_up_colours(tags: &mut Reader, as_grey: &[u8], has_alpha: bool) -> Result<RgbaImage> {
    let bits = usize::from(first(tags, Tag::BitsPerSample).unwrap_or(1));
    let samples = usize::from(first(tags, Tag::SamplesPerPixel).unwrap_or(1));
    let is_planar = samples > 1 && first(tags, Tag::PlanarConfiguration) == Some(2);
    if ![1, 2, 4, 8, 16].contains(&bits) || !(1..=2).contains(&samples) || is_planar {
        return Err(unsupported(format_args!("a grey or palette TIFF laid out as {samples} x {bits} bits")));
    }
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_IMAGE_BYTES;
    let mut reader = Decoder::new(Cursor::new(as_grey))?.with_limits(limits);
    let (width, height) = reader.dimensions()?;
    let (data, bits) = match reader.read_image()? {
        DecodingResult::U8(data) => (data, bits.min(8)),
        DecodingResult::U16(data) => (data.into_iter().map(|sample| (sample >> 8) as u8).collect(), 8),
        _ => return Err(unsupported("a grey TIFF of signed or floating-point samples")),
    };
    let row_bytes = (width as usize * samples * bits).div_ceil(8);
    if data.len() < row_bytes * height as usize {
        return Err(corrupt("it has too few pixels"));
    }
    let (table, greatest) = (colour_table(tags, 1 << bits)?, (1 << bits) - 1);
    Ok(RgbaImage::from_fn(width, height, |x, y| {
        let sample = |index: usize| {
            let bit = (x as usize * samples + index) * bits;
            usize::from(data[y as usize * row_bytes + bit / 8] >> (8 - bits - bit % 8)) & greatest
        };
        let [red, green, blue] = table[sample(0)];
        Rgba([red, green, blue, if has_alpha && samples == 2 { (sample(1) * 255 / greatest) as u8 } else { 255 }])
    }))
}

/// The file with another value in a 16-bit tag of its first image.
fn with_tag(bytes: &[u8], tag: Tag, value: u16) -> Cow<'_, [u8]> {
    const ENTRY_BYTES: usize = 12;
    const VALUE_OFFSET: usize = 8;
    let is_big_endian = bytes.starts_with(b"MM");
    let number = |at: usize, length: usize| {
        let digits = bytes.get(at..at.checked_add(length)?)?.iter();
        let append = |number, digit: &u8| number << 8 | usize::from(*digit);
        Some(if is_big_endian { digits.fold(0, append) } else { digits.rev().fold(0, append) })
    };
    let patched = || {
        let directory = number(4, 4)?;
        let mut copy = bytes.to_vec();
        for entry in (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_BYTES) {
            if number(entry, 2)? == usize::from(tag.to_u16()) {
                *copy.get_mut(entry + VALUE_OFFSET..)?.first_chunk_mut()? =
                    if is_big_endian { value.to_be_bytes() } else { value.to_le_bytes() };
            }
        }
        Some(copy)
    };
    patched().map_or(bytes.into(), Cow::Owned)
}
