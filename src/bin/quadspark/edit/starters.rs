//! What a new effect or layer can start from.

use std::io::Cursor;
use std::path::Path;

use anyhow::Result;
use image::{ImageFormat, Rgba, RgbaImage};
use quadspark::config::BlendMode;
use quadspark::{Config, Effect, Preset};

use super::document::{joined, set_blend, split};
use crate::render::raster::soft_dot;

macro_rules! showcase {
    ($($name:literal)*) => {
        &[$(Starter::Showcase(
            $name,
            include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/effects/showcase/", $name, ".plist")),
        )),*]
    };
}
pub const SHOWCASE: &[Starter] = showcase!["explosion" "fireworks" "rain" "slash" "embers"];

#[derive(Clone, Copy)]
pub enum Starter {
    Plain,
    Preset(Preset),
    Showcase(&'static str, &'static [u8]),
}

impl Starter {
    pub fn presets() -> impl Iterator<Item = Self> {
        [Self::Plain].into_iter().chain(Preset::all().map(Self::Preset))
    }

    pub fn preset_named(name: &Path) -> Option<Self> {
        Self::presets().find(|own| name.as_os_str().eq_ignore_ascii_case(own.name()))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "plain",
            Self::Preset(preset) => preset.name(),
            Self::Showcase(name, _) => name,
        }
    }

    /// Every layer holds its image, so that it can be saved in any folder.
    pub fn effect(self) -> Result<Effect> {
        let mut effect = match self {
            Self::Plain => Effect::new(Config::default(), BlendMode::Add.blend()),
            Self::Preset(preset) => preset.into(),
            Self::Showcase(_, file) => return holding_its_images(Effect::from_bytes(file)?),
        };
        let blend = effect.blend;
        set_blend(&mut effect, blend);
        effect.replace_image(DOT_NAME, dot_file()?)?;
        Ok(effect)
    }
}

const DOT_NAME: &str = "soft-dot.png";

/// `render`'s dot, as a PNG.
fn dot_file() -> Result<Vec<u8>> {
    let dot = soft_dot();
    let straight = RgbaImage::from_fn(dot.width(), dot.height(), |x, y| Rgba([255, 255, 255, dot[(x, y)][3]]));
    let mut file = Cursor::new(Vec::new());
    straight.write_to(&mut file, ImageFormat::Png)?;
    Ok(file.into_inner())
}

/// Frees an effect of its folder, so that it can join one from another.
pub fn holding_its_images(effect: Effect) -> Result<Effect> {
    let mut layers = split(effect);
    for layer in &mut layers {
        if let Ok(texture) = layer.texture() {
            layer.replace_image(&layer.texture_name.clone(), texture.bytes)?;
        }
    }
    Ok(joined(layers))
}
