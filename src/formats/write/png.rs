//! Making a PNG of an image, padded where a plist needs that to keep its shape.

use std::io::Cursor;

use image::imageops::{FilterType, crop_imm, replace, resize};
use image::{ImageFormat, RgbaImage};

use super::Target;
use super::image::Remade;
use crate::formats::error::{FileError, Result};
use crate::formats::texture::{check_image_size, decode};
use crate::formats::{Effect, Encoding, Format, Texture};

/// Gives a PNG that the target draws as the effect's own engine drew `texture`, unless `texture` does that best.
pub(super) fn remake(texture: &Texture, effect: &Effect, target: Target) -> Result<Option<Remade>> {
    let decoded = decode(texture)?;
    let lost_color = decoded.excess_color();
    let aspect_ratio = Some(effect.config.aspect_ratio).filter(|ratio| target == Target::Plist && *ratio > 0.0);
    let aspect_ratio = aspect_ratio.unwrap_or(1.0);
    // Each frame of an atlas is a picture of its own.
    let grid = [effect.extras.atlas_columns, effect.extras.atlas_rows];
    let frame = [0, 1].map(|axis| texture.size[axis].div_ceil(grid[axis]));
    let cell = [frame[0] as f32 * aspect_ratio.max(1.0), frame[1] as f32 / aspect_ratio.min(1.0)];
    let cell = cell.map(|side| side.round() as u32);

    let is_same_format = target.is_format_of(effect);
    let image = match texture.encoding {
        _ if cell != frame => {
            let size = [0, 1].map(|axis| cell[axis].saturating_mul(grid[axis]));
            check_image_size(size).map_err(|error| error.about("once padded"))?;
            Some(pad_frames(decoded.straight(), grid, frame, cell))
        }
        Encoding::Tiff if is_same_format && effect.format == Format::Plist => decoded.into_cocos_png(),
        // A PNG is premultiplied with other rounding, which adds up where particles overlap.
        Encoding::Tiff if target == Target::Plist && lost_color == 0 && !decoded.is_grey_with_alpha => {
            decoded.into_cocos_png()
        }
        // cocos2d-x leaves a grey PNG's alpha straight, which only effects made for it expect.
        Encoding::Png if !decoded.is_grey_with_alpha || effect.format == Format::Plist => None,
        encoding if is_same_format && encoding != Encoding::Tiff && texture.is_readable_by_cocos() => None,
        _ => Some(decoded.straight()),
    };
    let Some(image) = image else { return Ok(None) };
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).map_err(FileError::invalid)?;
    let (bytes, size) = (bytes.into_inner(), image.dimensions().into());
    Ok(Some(Remade { png: Texture { bytes, encoding: Encoding::Png, size, source: texture.source }, lost_color }))
}

/// Centres each `frame` of a grid in a larger `cell`.
fn pad_frames(mut image: RgbaImage, grid: [u32; 2], frame: [u32; 2], cell: [u32; 2]) -> RgbaImage {
    let (width, height) = (frame[0] * grid[0], frame[1] * grid[1]);
    if image.dimensions() != (width, height) {
        // Frames that end within a pixel cannot be cut apart.
        image = resize(&image, width, height, FilterType::Nearest);
    }
    let mut padded = RgbaImage::new(cell[0] * grid[0], cell[1] * grid[1]);
    for place in (0..grid[1]).flat_map(|row| (0..grid[0]).map(move |column| [column, row])) {
        let picture = crop_imm(&image, place[0] * frame[0], place[1] * frame[1], frame[0], frame[1]);
        let [left, top] = [0, 1].map(|axis| place[axis] * cell[axis] + (cell[axis] - frame[axis]) / 2);
        replace(&mut padded, &*picture, left.into(), top.into());
    }
    padded
}
