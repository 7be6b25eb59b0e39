//! A plist's dictionaries, each of which is a layer.

use super::extras::with_plist_keys;
use super::{Fields, blank, cocos};
use crate::config::MAX_LAYERS;
use crate::formats::error::{FileError, FileErrorKind, Result};
use crate::formats::layers::{LAYERS_KEY, NESTED, layer_label};
use crate::formats::{Effect, Format};

impl<'a> Fields<'a> {
    /// Tells whether an array under `key` holds the layers.
    pub(super) fn start_layers(&mut self, key: &str) -> Result<bool> {
        if key != LAYERS_KEY || self.item.is_some() {
            return Ok(false);
        }
        if self.is_later_layer {
            return Err(FileError::invalid(with_plist_keys(NESTED)));
        }
        match self.layers.replace(Vec::new()) {
            Some(_) => Err(FileError::invalid(format_args!("{key} is given more than once"))),
            None => Ok(true),
        }
    }

    /// Adds a layer whose dictionary starts at `offset`. `parse` fills it in.
    pub(super) fn add_layer(&mut self, offset: usize, parse: impl FnOnce(Self) -> Result<Self>) -> Result<()> {
        let number = self.layers.get_or_insert_default().len() + 1;
        if number == MAX_LAYERS {
            let message = format!("{LAYERS_KEY} takes the effect past the limit of {MAX_LAYERS} layers");
            return Err(FileError::invalid(message));
        }
        let layer = parse(self.for_layer(offset)).map_err(|error| error.about(layer_label(number)))?;
        self.keys_elsewhere += layer.key_count();
        self.layers.get_or_insert_default().push(layer);
        Ok(())
    }
}

/// Reads the top dictionary and its layers.
pub(super) fn read(mut top: Fields, format: Format, effect: &mut Effect) -> Result<()> {
    let Some(later) = top.layers.take().filter(|later| !later.is_empty()) else {
        return cocos::read(top, format, effect);
    };
    let read = |number, fields, layer: &mut Effect| {
        cocos::read(fields, format, layer).map_err(|mut error| {
            // Whatever one of its dictionaries lacks, the file is meant as an effect.
            if error.kind == FileErrorKind::NotAnEffect {
                error.kind = FileErrorKind::Invalid;
            }
            error.about(layer_label(number))
        })
    };
    read(0, top, effect)?;
    for fields in later {
        let mut layer = blank();
        read(effect.layers.len() + 1, fields, &mut layer)?;
        if layer.source.embedded_image.is_none() && !layer.texture_name.is_empty() {
            let mut namesakes = effect.all_layers().filter(|earlier| earlier.texture_path() == layer.texture_path());
            layer.source.embedded_image = namesakes.find_map(|earlier| earlier.source.embedded_image.clone());
        }
        effect.layers.push(layer);
    }
    Ok(())
}
