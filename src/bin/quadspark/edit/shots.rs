//! Framing an effect and drawing its GIF, as `quadspark render` does.

use std::path::Path;

use anyhow::Result;
use quadspark::Effect;

use super::theme::BACKGROUND;
use crate::render::framing::View;
use crate::render::tile::Shooting;

/// `render`'s defaults.
const GIF: Shooting = Shooting {
    size: [512; 2],
    background: BACKGROUND,
    fps: Some(30),
    seed: None,
    time: None,
    start: 0.0,
    prewarm: None,
    orbit: None,
    scale: None,
    repeats: false,
};

/// The view that holds an effect in a picture of this size.
pub fn view_of(effect: &Effect, size: [u32; 2]) -> Result<View> {
    Ok(Shooting { size, ..GIF }.tile(effect, Path::new("the effect"))?.view)
}

pub fn write_gif(effect: &Effect, path: &Path, seed: u64, background: [u8; 3]) -> Result<()> {
    let shooting = Shooting { seed: Some(seed), background, ..GIF };
    shooting.write(vec![shooting.tile(effect, path)?], None, path, true)
}
