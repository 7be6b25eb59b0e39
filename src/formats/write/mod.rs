//! Writing: an effect is first adapted to what the target can hold, and every change is noted.

mod egret;
mod extras;
mod image;
mod other_keys;
mod plist;
#[cfg(feature = "images")]
mod png;

use super::error::{FileError, Result};
use super::source::Source;
use super::texture::MAX_IMAGE_BYTES;
use super::{Effect, Format};
use crate::config::{Setting, Settings};
use crate::simd::DefaultFloatMode;
use crate::{Config, EmitterMode};

/// A format that effects can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A plist for cocos2d-x 3 and 4, and for Cocos Creator.
    Plist,
    /// Egret JSON.
    Egret,
}

/// Where a written effect's image goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImagePlace {
    /// Inside the effect file. Only a plist can hold it.
    Embedded,
    /// In a file beside it, which you write.
    Beside,
}

/// An effect that is ready to be written.
#[derive(Clone, Debug)]
pub struct Conversion {
    /// The image file's contents, if the effect has one to embed or to write. See [`Conversion::image_file`].
    pub image: Option<Vec<u8>>,
    /// The name that the written effect gives its image, folders included. Engines prefer a file of this name to an
    /// embedded image.
    pub image_name: String,
    /// What was changed to suit the target, and what the target cannot express, in every layer.
    pub notes: Vec<String>,
    /// Layers 1 and up, each with its own image and image name. They are written as part of this.
    pub layers: Vec<Conversion>,
    effect: Effect,
    target: Target,
    image_state: image::ImageState,
    nested_keys: ::plist::Dictionary,
}

impl Effect {
    /// Adapts the effect, with its layers and their images, to a format.
    pub fn convert(&self, target: Target) -> Result<Conversion> {
        let _mode = DefaultFloatMode::enter();
        self.validate()?;
        let kept = self.all_layers().take(if target == Target::Plist { usize::MAX } else { 1 });
        let (mut layers, mut image_bytes) = (Vec::new(), 0);
        for (number, layer) in kept.enumerate() {
            let about = |error: FileError| FileError::new(error.kind, self.about_layer(number, error));
            let mut layer = layer.convert_layer(target).map_err(about)?;
            layer.part_from_namesakes(&layers, self);
            image_bytes += layer.image.as_ref().map_or(0, Vec::len);
            if number > 0 && image_bytes > MAX_IMAGE_BYTES {
                let message = format!("the layers' images pass the limit of {} MiB in all", MAX_IMAGE_BYTES >> 20);
                return Err(FileError::too_large(message));
            }
            layers.push(layer);
        }
        let mut conversion = layers.remove(0);
        conversion.layers = layers;

        // Whatever does not survive being read back is noted too, so no setting can be dropped silently.
        let written = Self::from_bytes(&conversion.to_bytes(ImagePlace::Beside)?)
            .map_err(|error| error.about("the converted effect would not load"))?;
        let mut notes = Vec::new();
        for (number, (layer, written)) in conversion.all_layers().zip(written.all_layers()).enumerate() {
            let wanted = &layer.effect.config;
            let own = layer.notes.iter().cloned().chain(differences(wanted, &written.config, wanted.emitter_mode));
            notes.extend(own.map(|note| self.about_layer(number, note)));
        }
        if conversion.layers.len() < self.layers.len() {
            let count = self.layers.len() + 1;
            notes.push(format!("Egret has no layers, so all but the first of the {count} are lost"));
        }
        conversion.layers.iter_mut().for_each(|layer| layer.notes.clear());
        Ok(Conversion { notes, ..conversion })
    }

    fn convert_layer(&self, target: Target) -> Result<Conversion> {
        let source = Source {
            is_plist: self.source.is_plist,
            states_rate: self.source.states_rate,
            respellings: self.source.respellings.clone(),
            ..Source::default()
        };
        let effect = Self {
            node_position: self.node_position,
            extras: self.extras,
            features: self.features,
            name: self.name.replace(|character| !fits_in_xml(character), " "),
            spawn_points: self.spawn_points.clone(),
            source,
            ..Self::new(self.config, self.blend)
        };
        let (image, image_name, notes, layers, image_state, nested_keys) = Default::default();
        let mut conversion = Conversion { image, image_name, notes, layers, effect, target, image_state, nested_keys };
        if conversion.effect.name != self.name {
            conversion.notes.push("the name's control characters become spaces".into());
        }
        if self.config.duration == f32::INFINITY {
            conversion.effect.config.duration = Config::ENDLESS;
        }
        conversion.take_image(self)?;
        match target {
            Target::Plist => plist::adapt(&mut conversion.effect, &mut conversion.notes),
            Target::Egret => egret::adapt(&mut conversion.effect, &mut conversion.notes),
        }
        conversion.take_other_keys(self);
        Ok(conversion)
    }
}

impl Conversion {
    /// The contents of the effect file.
    pub fn to_bytes(&self, place: ImagePlace) -> Result<Vec<u8>> {
        let _mode = DefaultFloatMode::enter();
        match (self.target, place) {
            (Target::Plist, _) => plist::write(self, place),
            (Target::Egret, ImagePlace::Embedded) => Err(FileError::invalid("Egret JSON cannot embed an image")),
            (Target::Egret, ImagePlace::Beside) => Ok(egret::write(&self.effect, &self.written_image_name())),
        }
    }

    /// This, which is layer 0, and then its [`layers`](Self::layers).
    pub fn all_layers(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.layers)
    }

    /// One of [`all_layers`](Self::all_layers).
    pub fn layer_mut(&mut self, number: usize) -> Option<&mut Self> {
        match number {
            0 => Some(self),
            _ => self.layers.get_mut(number - 1),
        }
    }

    fn written_image_name(&self) -> String {
        self.image_name.replace(|character| !fits_in_xml(character), "_")
    }
}

impl Target {
    fn is_format_of(self, effect: &Effect) -> bool {
        match self {
            Self::Plist => matches!(effect.format, Format::Plist | Format::CreatorPlist),
            Self::Egret => effect.format == Format::Egret,
        }
    }
}

fn fits_in_xml(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{fffe}' | '\u{ffff}')
}

/// Each plist key of a table, with its row and value.
fn keyed_values<T: Settings>(settings: &T) -> impl Iterator<Item = (&'static str, &'static Setting<T>, f64)> {
    T::TABLE.iter().flat_map(move |setting| {
        let keys = setting.plist_keys.iter().enumerate();
        keys.map(move |(component, key)| (*key, setting, setting.get(settings, component)))
    })
}

fn differences<T: Settings>(wanted: &T, written: &T, mode: EmitterMode) -> impl Iterator<Item = String> {
    let in_use = T::TABLE.iter().filter(move |setting| setting.mode.is_none_or(|only| only == mode));
    in_use.filter_map(|setting| {
        let values = |settings| (0..setting.components).map(move |component| setting.get(settings, component) as f32);
        let same = |(a, b): (f32, f32)| a == b || a.is_nan() || (a - b).abs() <= 1e-6 * a.abs().min(b.abs());
        let shown = |settings| values(settings).map(|value| value.to_string()).collect::<Vec<_>>().join(", ");
        (!values(wanted).zip(values(written)).all(same))
            .then(|| format!("{} cannot be kept: {} becomes {}", setting.name, shown(wanted), shown(written)))
    })
}

/// The shortest decimal that gives the same float, so that 0.1 is not written as 0.10000000149.
fn shortest(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}
