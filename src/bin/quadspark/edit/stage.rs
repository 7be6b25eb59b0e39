//! An effect that is playing, with the textures to draw it.

use anyhow::Result;
use quadspark::{DrawRange, Effect};

use super::document::{Layer, engine_rate, joined};
use super::gl::Batch;
use super::images::Skin;
use super::timeline::Timeline;
use crate::render::memory::limit_capacity;

pub struct Stage {
    pub timeline: Timeline,
    skins: Vec<Skin>,
}

/// How a stage plays its layers.
#[derive(Clone, Copy, PartialEq)]
pub struct Casting {
    pub seed: u64,
    /// Whether it plays only what stock cocos2d-x would.
    pub is_stock: bool,
}

impl Default for Casting {
    fn default() -> Self {
        Self { seed: 1, is_stock: false }
    }
}

impl Stage {
    pub fn new(layers: &[Layer], skins: Vec<Skin>, casting: Casting, emitter: [f32; 2]) -> Result<Self> {
        Ok(Self { timeline: Timeline::new(&played(layers, &skins, casting)?, casting.seed, emitter)?, skins })
    }

    /// What there is to draw of the layers that it `shows`.
    pub fn batches(&self, shows: impl Fn(usize) -> bool) -> Vec<Batch> {
        let batch = |range: &DrawRange| {
            let (skin, quads) =
                (&self.skins[range.image as usize], &self.timeline.quads()[range.first..][..range.count]);
            Batch { quads: quads.to_vec(), texture: skin.texture.id(), blend: skin.blend }
        };
        self.timeline.ranges().iter().filter(|range| shows(range.image as usize)).map(batch).collect()
    }
}

/// The layers' settings, with the blend state that their textures need, and without their images' files.
pub fn played(layers: &[Layer], skins: &[Skin], casting: Casting) -> Result<Effect> {
    let layer = |(Layer { effect: source, .. }, skin): (&Layer, &Skin)| {
        let mut effect = Effect::new(source.config, skin.blend);
        effect.config.opacity_modify_rgb = skin.opacity_modify_rgb;
        if casting.is_stock {
            effect.config.emission_rate = engine_rate(effect.config);
            return effect;
        }
        (effect.extras, effect.features) = (source.extras, source.features);
        effect.spawn_points.clone_from(&source.spawn_points);
        if skin.size.is_err() {
            // The dot is not to be cut into frames.
            (effect.extras.atlas_columns, effect.extras.atlas_rows, effect.extras.atlas_frames) = (1, 1, 0);
        }
        effect
    };
    let count = if casting.is_stock { 1 } else { layers.len() };
    let mut effect = joined(layers.iter().zip(skins).take(count).map(layer).collect());
    limit_capacity(&mut effect)?;
    Ok(effect)
}
