//! The image of a converted effect: a PNG, padded where a plist needs that to keep its shape.

use super::{Conversion, Target, fits_in_xml};
use crate::Config;
use crate::formats::error::{Result, quoted};
use crate::formats::{Effect, Encoding, Texture, TextureSource};

impl Conversion {
    pub(super) fn take_image(&mut self, source: &Effect) -> Result<()> {
        self.image_name = source.texture_name.replace(|character| !fits_in_xml(character), "_");
        let aspect_ratio = source.config.aspect_ratio;
        let padding = if self.target == Target::Plist && aspect_ratio > 0.0 { aspect_ratio } else { 1.0 };
        let search = source.search(|texture| Ok((texture.source, texture.size, as_png(texture, padding, source)?)));
        match search.into_result() {
            Ok((origin, size, image)) => {
                if origin != TextureSource::Embedded && source.embedded_image.is_some() {
                    self.notes.push("the image file is used, so the image embedded in the source is left out".into());
                }
                self.take_shape(size, &image);
                self.name_image(&image);
                self.image = Some(image.bytes);
            }
            Err(error) if error.kind.is_about_size() => return Err(error),
            Err(_) if source.embedded_image.is_some() => self.notes.push("the unusable image is left out".into()),
            Err(_) => {}
        }
        if self.image_name != source.texture_name {
            self.notes.push(format!("the image is now called {}", quoted(&self.image_name)));
        }
        Ok(())
    }

    fn take_shape(&mut self, [width, height]: [u32; 2], image: &Texture) {
        let config = &mut self.effect.config;
        let image_shape = height as f32 / width as f32;
        if image.size != [width, height] {
            let growth = config.aspect_ratio.max(1.0);
            grow(config, growth);
            config.aspect_ratio = 1.0;
            let [new_width, new_height] = image.size;
            self.notes.push(format!(
                "cocos2d-x draws squares, so the image is padded from {width} x {height} to {new_width} x {new_height}"
            ));
            self.notes.extend((growth > 1.0).then(|| format!("sizes are multiplied by {growth} to match the padding")));
        } else if self.target == Target::Egret {
            if config.aspect_ratio != image_shape {
                self.notes.push(format!("Egret keeps the shape of the {width} x {height} image, which was stretched"));
            }
            config.aspect_ratio = 1.0;
        }
    }

    fn name_image(&mut self, image: &Texture) {
        if image.encoding != Encoding::Png {
            self.notes.push("the image is not a PNG, and this build has no decoder to make it one".into());
        } else if !self.image_name.is_empty() && !self.image_name.to_lowercase().ends_with(".png") {
            let is_image_type = |ending: &str| ["tif", "tiff", "jpg", "jpeg"].contains(&&*ending.to_lowercase());
            let split = self.image_name.rsplit_once('.').filter(|(_, ending)| is_image_type(ending));
            self.image_name = format!("{}.png", split.map_or(&*self.image_name, |(stem, _)| stem));
        }
    }
}

fn grow(config: &mut Config, factor: f32) {
    if config.end_size != Config::SAME_AS_START {
        config.end_size *= factor;
    }
    for size in [&mut config.start_size, &mut config.start_size_var, &mut config.end_size_var] {
        *size *= factor;
    }
}

/// Gives a PNG in which the picture, drawn on a square, has the shape `aspect_ratio`.
#[cfg(feature = "images")]
fn as_png(texture: Texture, aspect_ratio: f32, effect: &Effect) -> Result<Texture> {
    use crate::formats::texture::{Decoded, check_image_size, decode};
    use crate::formats::{FileError, Format};

    let Decoded { mut image, is_grey_png } = decode(&texture)?;
    // Each frame of an atlas is a picture of its own.
    let grid = [effect.extras.atlas_columns, effect.extras.atlas_rows];
    let frame = [0, 1].map(|axis| texture.size[axis].div_ceil(grid[axis]));
    let cell = [frame[0] as f32 * aspect_ratio.max(1.0), frame[1] as f32 / aspect_ratio.min(1.0)];
    let cell = cell.map(|side| side.round() as u32);
    let size = if cell == frame { texture.size } else { [0, 1].map(|axis| cell[axis].saturating_mul(grid[axis])) };
    // cocos2d-x leaves a grey PNG's alpha straight, which only effects made for it expect.
    let needs_colour = is_grey_png && effect.format != Format::Plist;
    if texture.encoding == Encoding::Png && size == texture.size && !needs_colour {
        return Ok(texture);
    }
    if size != texture.size {
        check_image_size(size).map_err(|error| error.about("once padded"))?;
        image = pad_frames(image, grid, frame, cell);
    }
    let mut bytes = std::io::Cursor::new(Vec::new());
    image.write_to(&mut bytes, image::ImageFormat::Png).map_err(FileError::invalid)?;
    Ok(Texture { bytes: bytes.into_inner(), encoding: Encoding::Png, size, ..texture })
}

/// Centres each `frame` of a grid in a larger `cell`.
#[cfg(feature = "images")]
fn pad_frames(mut image: image::RgbaImage, grid: [u32; 2], frame: [u32; 2], cell: [u32; 2]) -> image::RgbaImage {
    use image::imageops::{FilterType, crop_imm, replace, resize};

    let (width, height) = (frame[0] * grid[0], frame[1] * grid[1]);
    if image.dimensions() != (width, height) {
        // Frames that end within a pixel cannot be cut apart.
        image = resize(&image, width, height, FilterType::Nearest);
    }
    let mut padded = image::RgbaImage::new(cell[0] * grid[0], cell[1] * grid[1]);
    for place in (0..grid[1]).flat_map(|row| (0..grid[0]).map(move |column| [column, row])) {
        let picture = crop_imm(&image, place[0] * frame[0], place[1] * frame[1], frame[0], frame[1]);
        let [left, top] = [0, 1].map(|axis| place[axis] * cell[axis] + (cell[axis] - frame[axis]) / 2);
        replace(&mut padded, &*picture, left.into(), top.into());
    }
    padded
}

#[cfg(not(feature = "images"))]
fn as_png(texture: Texture, _: f32, _: &Effect) -> Result<Texture> {
    Ok(texture)
}
