//! An effect as a list of layers: the effect itself, and then those that it holds.

use std::fmt::Display;

use super::Effect;
use super::error::{FileError, Result};
use super::read::extras::with_plist_keys;
pub(super) use crate::config::extra_keys::{LAYERS_KEY, NAME_KEY};
use crate::simd::DefaultFloatMode;
use crate::{Blend, Config, Error, Layer, LayerError, Prefab};

/// A layer's texture as a host has it, and the way to draw with that. Copy the last two from the layer's image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub struct LayerImage {
    /// The host's own number for the texture, which a world's ranges give back.
    pub id: u64,
    /// The factors to draw with.
    pub blend: Blend,
    /// Whether vertex colours are multiplied by their alpha.
    pub opacity_modify_rgb: bool,
}

impl Effect {
    /// The effect itself, which is layer 0, and then its [`layers`](Self::layers).
    pub fn all_layers(&self) -> impl Iterator<Item = &Self> + Clone {
        std::iter::once(self).chain(&self.layers)
    }

    /// One of [`all_layers`](Self::all_layers).
    pub fn layer_mut(&mut self, number: usize) -> Option<&mut Self> {
        match number.checked_sub(1) {
            None => Some(self),
            Some(index) => self.layers.get_mut(index),
        }
    }

    /// Its own settings, without those of the layers that it holds.
    pub fn as_layer(&self) -> Layer<'_> {
        let Self { config, extras, features, spawn_points, blend, .. } = self;
        Layer { config, extras, features, spawn_points, blend: *blend }
    }

    /// A copy of one layer, as an effect with no others.
    pub fn layer_alone(&self, number: usize) -> Option<Self> {
        let layer = self.all_layers().nth(number)?;
        Some(Self {
            layers: Vec::new(),
            name: layer.name.clone(),
            spawn_points: layer.spawn_points.clone(),
            texture_name: layer.texture_name.clone(),
            value_warnings: layer.value_warnings.clone(),
            played_points: layer.played_points.clone(),
            source: layer.source.clone(),
            ..*layer
        })
    }

    /// Every layer, ready for a [`World`](crate::World) to play. `images` has the host's id for each layer's texture.
    pub fn prefab(&self, images: &[u64]) -> std::result::Result<Prefab, LayerError> {
        Prefab::new(&self.flat_layers()?, images)
    }

    /// As [`prefab`](Self::prefab), for textures that call for other blending than the file's, as straight pixels do.
    pub fn prefab_for(&self, images: &[LayerImage]) -> std::result::Result<Prefab, LayerError> {
        let mut layers = self.flat_layers()?;
        let suited = |(layer, image): (&Self, &LayerImage)| Config {
            opacity_modify_rgb: image.opacity_modify_rgb,
            ..layer.config
        };
        let configs: Vec<_> = self.all_layers().zip(images).map(suited).collect();
        for ((layer, config), image) in layers.iter_mut().zip(&configs).zip(images) {
            (layer.config, layer.blend) = (config, image.blend);
        }
        Prefab::new(&layers, &images.iter().map(|image| image.id).collect::<Vec<_>>())
    }

    /// For each layer, the number of the first layer that has the same image. One texture serves both.
    pub fn image_numbers(&self) -> Vec<usize> {
        (0..).map_while(|number| self.image_number(number)).collect()
    }

    pub(crate) fn image_number(&self, layer: usize) -> Option<usize> {
        let layer = self.all_layers().nth(layer)?;
        self.all_layers().position(|other| other.has_image_of(layer))
    }

    fn has_image_of(&self, other: &Self) -> bool {
        let [own, theirs] = [&self.source, &other.source];
        self.texture_path() == other.texture_path()
            && (self.format, &own.path, &own.root) == (other.format, &theirs.path, &theirs.root)
            && (&own.embedded_image, &own.supplied_image) == (&theirs.embedded_image, &theirs.supplied_image)
    }

    /// Checks every layer's settings, and the rules that layers keep together. A loaded effect has passed.
    pub fn validate(&self) -> Result<()> {
        let _mode = DefaultFloatMode::enter();
        for (number, Self { config, extras, features, .. }) in self.all_layers().enumerate() {
            let outcome = config.validate().and(extras.validate()).and(features.validate());
            outcome.map_err(|error| FileError::invalid(self.about_layer(number, error)))?;
        }
        self.check_layers_together()
    }

    pub(super) fn check_layers_together(&self) -> Result<()> {
        self.flat_layers()
            .and_then(|layers| Layer::check_together(&layers))
            .map_err(|LayerError { layer, error }| FileError::invalid(self.about_layer(layer, with_plist_keys(error))))
    }

    fn flat_layers(&self) -> std::result::Result<Vec<Layer<'_>>, LayerError> {
        match self.layers.iter().position(|layer| !layer.layers.is_empty()) {
            Some(index) => Err(LayerError { layer: index + 1, error: NESTED }),
            None => Ok(self.all_layers().map(Self::as_layer).collect()),
        }
    }

    /// A message with its layer's number in front, unless the effect has only one.
    pub fn about_layer(&self, number: usize, message: impl Display) -> String {
        if self.layers.is_empty() { message.to_string() } else { format!("{}: {message}", layer_label(number)) }
    }

    /// Gathers messages from every layer.
    pub(super) fn by_layer(&self, messages: impl Fn(&Self) -> Vec<String>) -> Vec<String> {
        let labelled =
            |(number, layer)| messages(layer).into_iter().map(move |message| self.about_layer(number, message));
        self.all_layers().enumerate().flat_map(labelled).collect()
    }
}

pub(super) const NESTED: Error = Error::Invalid { field: "layers", reason: "cannot be inside another layer" };

pub(super) fn layer_label(number: usize) -> String {
    format!("layer {number}")
}
