//! An effect as a list of layers: the effect itself, and then those that it holds.

use std::fmt::Display;

use super::Effect;
use super::error::{FileError, Result};
use super::read::extras::with_plist_keys;
use crate::simd::DefaultFloatMode;
use crate::{Error, Layer, LayerError, Prefab};

/// The plist key of the layers after the first.
pub(super) const LAYERS_KEY: &str = "qsLayers";
/// The plist key of [`Effect::name`].
pub(super) const NAME_KEY: &str = "qsName";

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

    /// Makes it ready for a [`World`](crate::World) to play. See [`Prefab::new`] for `images`.
    pub fn prefab(&self, images: &[u64]) -> std::result::Result<Prefab, LayerError> {
        Prefab::new(&self.all_layers().map(Self::as_layer).collect::<Vec<_>>(), images)
    }

    /// For each layer, the number of the first layer that has the same image. One texture serves both.
    pub fn image_numbers(&self) -> Vec<usize> {
        let first_like = |layer: &Self| self.all_layers().take_while(|other| !other.has_image_of(layer)).count();
        self.all_layers().map(first_like).collect()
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
