use std::path::Path;
use std::sync::OnceLock;

use super::error::Result;
use super::source::Source;
use super::{blend, read};
use crate::emitter::{SpawnPoints, shareable_spawn_points};
use crate::simd::DefaultFloatMode;
use crate::{Blend, Config, Extras, FeatureSettings, Preset, System};

/// The plist keys of [`Effect::node_position`].
pub(super) const POSITION_KEYS: [&str; 2] = ["sourcePositionx", "sourcePositiony"];

/// The kind of file that an effect came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Format {
    /// A cocos2d-x plist, XML or binary. An effect made in code counts as one.
    Plist,
    /// Egret JSON.
    Egret,
    /// A .pex file, read as written.
    Pex,
    /// A .pex file, read as Starling does.
    StarlingPex,
    /// Particle Designer JSON, read as Solar2D does.
    DesignerJson,
    /// A plist, read as Cocos Creator does.
    CreatorPlist,
    /// Particle Designer JSON, read with y up.
    YUpJson,
}

impl Format {
    /// A short name in lower case.
    pub fn name(self) -> &'static str {
        ["plist", "egret", "pex", "starling-pex", "designer-json", "creator-plist", "y-up-json"][self as usize]
    }
}

/// What an effect file holds, in cocos2d-x's units with y up. Its image is read only when asked for.
///
/// It is its own first layer: the settings and the image are that layer's, and [`layers`](Self::layers) has the rest.
#[derive(Clone, Debug)]
pub struct Effect {
    /// The emitter's settings.
    pub config: Config,
    /// The settings beyond cocos2d-x's, which only a plist holds.
    pub extras: Extras,
    /// The settings of the other features, which only a plist holds.
    pub features: FeatureSettings,
    /// Layers 1 and up, each with its own image and with no layers of its own.
    pub layers: Vec<Effect>,
    /// What people call this layer, or nothing.
    pub name: String,
    /// The points that [`Shape::Points`](crate::Shape::Points) picks from.
    pub spawn_points: Vec<[f32; 2]>,
    /// The factors to draw it with, on a premultiplied texture.
    pub blend: Blend,
    /// Where the editor had the emitter. cocos2d-x puts the node there; it is no spawn offset.
    pub node_position: [f32; 2],
    /// The kind of file it came from.
    pub format: Format,
    /// The image's file name without any folder, or nothing. [`Effect::texture_path`] has the folders too.
    pub texture_name: String,
    /// Values that were not what their keys needed. [`Effect::warnings`] includes them.
    pub value_warnings: Vec<String>,
    /// The copy of the spawn points that its systems share.
    pub(super) played_points: OnceLock<SpawnPoints>,
    pub(super) source: Source,
}

impl Effect {
    /// An effect with no image.
    pub fn new(config: Config, blend: Blend) -> Self {
        Self {
            config,
            extras: Extras::default(),
            features: FeatureSettings::default(),
            layers: Vec::new(),
            name: String::new(),
            spawn_points: Vec::new(),
            blend,
            node_position: [0.0; 2],
            format: Format::Plist,
            texture_name: String::new(),
            value_warnings: Vec::new(),
            played_points: OnceLock::new(),
            source: Source::default(),
        }
    }

    /// Reads a file in any of the formats, told apart by content. Its image is looked for from its folder.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file(path.as_ref(), &Self::read_file(path.as_ref())?)
    }

    pub(crate) fn read_file(path: &Path) -> Result<Vec<u8>> {
        read::file(path, read::MAX_FILE_BYTES).map_err(|error| error.about(path.display()))
    }

    pub(crate) fn from_file(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut effect = read::blank();
        read::effect(bytes, &mut effect).map_err(|error| error.about(path.display()))?;
        let path = std::path::absolute(path)?;
        effect.layers.iter_mut().for_each(|layer| layer.source.path = Some(path.clone()));
        effect.source.path = Some(path);
        effect.take_image_shape();
        Ok(effect)
    }

    /// Reads a file's contents. Pass the image that `texture_name` names to [`Effect::supply_texture`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let mut effect = read::blank();
        read::effect(bytes, &mut effect)?;
        Ok(effect)
    }

    /// Everything that is wrong with the file. This decodes each layer's image, to find out whether it is damaged.
    pub fn warnings(&self) -> Vec<String> {
        let _mode = DefaultFloatMode::enter();
        self.by_layer(|layer| {
            let settings = layer.value_warnings.iter().cloned().chain(blend::warnings(layer.blend));
            settings.chain(layer.reading_warnings()).chain(layer.texture_warnings()).collect()
        })
    }

    /// Makes a plist state the config's emission rate, as `qsEmissionRate`, where that is not the one it implies.
    pub fn keep_emission_rate(&mut self) {
        self.source.states_rate = true;
    }

    /// Turns y-down numbers into y-up ones that give the same picture, or back. Spin is clockwise in both worlds.
    pub(super) fn mirror(&mut self) {
        let Config { angle, gravity: [_, gravity_y], tangential_accel, rotate_per_second, .. } = &mut self.config;
        for value in [angle, gravity_y, tangential_accel, rotate_per_second, &mut self.node_position[1]] {
            // Unlike negation, this makes no -0.
            *value = 0.0 - *value;
        }
    }
}

impl Effect {
    fn shared_spawn_points(&self) -> crate::Result<SpawnPoints> {
        match self.played_points.get() {
            Some(Some(played)) if **played == self.spawn_points => Ok(Some(played.clone())),
            _ => shareable_spawn_points(&self.spawn_points).inspect(|copy| _ = self.played_points.set(copy.clone())),
        }
    }
}

impl System {
    /// A system as [`new`](Self::new) makes it, with the effect's settings, extras and blend. Systems of one effect
    /// share its spawn points. A system is one layer, so an effect with more is refused.
    pub fn from_effect(effect: &Effect) -> crate::Result<Self> {
        let _mode = DefaultFloatMode::enter();
        if !effect.layers.is_empty() {
            let reason = "has several layers (qsLayers), and a system plays only one; play it in a world";
            return Err(crate::Error::Invalid { field: "effect", reason });
        }
        Self::from_layer_sharing(&effect.as_layer(), effect.shared_spawn_points()?)
    }
}

impl From<Preset> for Effect {
    fn from(preset: Preset) -> Self {
        let _mode = DefaultFloatMode::enter();
        Self::new(preset.config(), preset.blend())
    }
}
