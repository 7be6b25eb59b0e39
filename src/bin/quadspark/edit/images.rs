//! Images as textures: the layers', and the screenshot behind them.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context as _, Result};
use eframe::egui::{ColorImage, Context, TextureHandle, TextureOptions, Vec2, vec2};
use image::{ImageReader, RgbaImage, imageops};
use quadspark::formats::Alpha;
use quadspark::{Blend, Effect};

use super::document::Layer;
use crate::render::raster::soft_dot;

/// A layer's texture, and the blend state that cocos2d-x gives it.
#[derive(Clone)]
pub struct Skin {
    pub texture: TextureHandle,
    pub blend: Blend,
    pub opacity_modify_rgb: bool,
    /// The image's size, or why a dot stands in for it.
    pub size: Result<[u32; 2], String>,
}

impl Skin {
    pub fn of(effect: &Effect, context: &Context) -> Self {
        let (image, blend, opacity_modify_rgb, size) = match effect.pixels(Alpha::AsCocos) {
            Ok(pixels) => {
                let image = RgbaImage::from_raw(pixels.size[0], pixels.size[1], pixels.rgba).expect("the size fits");
                (image, pixels.blend, pixels.opacity_modify_rgb, Ok(pixels.size))
            }
            Err(error) => (soft_dot(), effect.blend, effect.config.opacity_modify_rgb, Err(error.to_string())),
        };
        Self { texture: upload(image, context), blend, opacity_modify_rgb, size }
    }
}

/// Saves decoding an image for every edit.
#[derive(Default)]
pub struct Skins(HashMap<(u64, [u32; 2], bool), Skin>);

impl Skins {
    /// Forgets those of all other layers.
    pub fn of(&mut self, layers: &[Layer], context: &Context) -> Vec<Skin> {
        let mut old = std::mem::take(&mut self.0);
        let skin = |Layer { image_id, effect, .. }: &Layer| {
            let key = (*image_id, [effect.blend.source, effect.blend.destination], effect.config.opacity_modify_rgb);
            self.0.entry(key).or_insert_with(|| old.remove(&key).unwrap_or_else(|| Skin::of(effect, context))).clone()
        };
        layers.iter().map(skin).collect()
    }
}

pub struct Screenshot {
    pub texture: TextureHandle,
    /// In points, one for each pixel.
    pub size: Vec2,
}

impl Screenshot {
    pub fn load(path: &Path, context: &Context) -> Result<Self> {
        let decode = || -> Result<_> { Ok(ImageReader::open(path)?.with_guessed_format()?.decode()?) };
        let mut image = decode().with_context(|| format!("cannot read {}", path.display()))?.into_rgba8();
        image.pixels_mut().for_each(|pixel| pixel[3] = 255);
        Ok(Self { size: vec2(image.width() as f32, image.height() as f32), texture: upload(image, context) })
    }
}

/// The bytes reach the GPU as they are, premultiplied or not.
fn upload(mut image: RgbaImage, context: &Context) -> TextureHandle {
    let most = context.input(|input| input.max_texture_side) as u32;
    if image.width().max(image.height()) > most {
        image = imageops::thumbnail(&image, image.width().min(most), image.height().min(most));
    }
    let size = [image.width() as usize, image.height() as usize];
    context.load_texture("image", ColorImage::from_rgba_premultiplied(size, &image), TextureOptions::LINEAR)
}
