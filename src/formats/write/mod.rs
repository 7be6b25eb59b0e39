//! Writing: an effect is first adapted to what the target can hold, and every change is noted.

mod egret;
mod extras;
mod image;
mod plist;

use std::ops::RangeInclusive;

use super::error::{FileError, Result, quoted};
use super::value::Value;
use super::{Effect, Format};
use crate::config::{Setting, Settings};
use crate::simd::DefaultFloatMode;
use crate::{Config, EmitterMode};

/// A file can hold integers of this size, but they lose their last digits as they are read.
const ROUNDED_INTEGERS: RangeInclusive<f64> = (1_u64 << f64::MANTISSA_DIGITS) as f64..=u64::MAX as f64;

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
    /// The image file's contents, if the effect has a usable image. With the feature `images` it is a PNG.
    pub image: Option<Vec<u8>>,
    /// The name that the written effect gives its image. Engines prefer a file of this name to an embedded image.
    pub image_name: String,
    /// What was changed to suit the target, and what the target cannot express.
    pub notes: Vec<String>,
    effect: Effect,
    target: Target,
}

impl Effect {
    /// Adapts the effect and its image to a format.
    pub fn convert(&self, target: Target) -> Result<Conversion> {
        let _mode = DefaultFloatMode::enter();
        self.config.validate().map_err(FileError::invalid)?;
        self.extras.validate().map_err(FileError::invalid)?;
        let effect = Self {
            node_position: self.node_position,
            extras: self.extras,
            states_rate: self.states_rate,
            spawn_points: self.spawn_points.clone(),
            ..Self::new(self.config, self.blend)
        };
        let mut conversion = Conversion { image: None, image_name: String::new(), notes: Vec::new(), effect, target };
        if self.config.duration == f32::INFINITY {
            conversion.effect.config.duration = Config::ENDLESS;
        }
        conversion.take_image(self)?;
        match target {
            Target::Plist => plist::adapt(&mut conversion.effect, &mut conversion.notes),
            Target::Egret => egret::adapt(&mut conversion.effect, &mut conversion.notes),
        }
        conversion.take_other_keys(self);

        // Whatever does not survive being read back is noted too, so no setting can be dropped silently.
        let written = Self::from_bytes(&conversion.to_bytes(ImagePlace::Beside)?)
            .map_err(|error| error.about("the converted effect would not load"))?;
        let wanted = &conversion.effect.config;
        conversion.notes.extend(differences(wanted, &written.config, wanted.emitter_mode));
        Ok(conversion)
    }
}

impl Conversion {
    /// The contents of the effect file.
    pub fn to_bytes(&self, place: ImagePlace) -> Result<Vec<u8>> {
        let _mode = DefaultFloatMode::enter();
        let name = self.image_name.replace(|character| !fits_in_xml(character), "_");
        match (self.target, place) {
            (Target::Plist, ImagePlace::Embedded) => plist::write(&self.effect, &name, self.image.as_deref()),
            (Target::Plist, ImagePlace::Beside) => plist::write(&self.effect, &name, None),
            (Target::Egret, ImagePlace::Embedded) => Err(FileError::invalid("Egret JSON cannot embed an image")),
            (Target::Egret, ImagePlace::Beside) => Ok(egret::write(&self.effect, &name)),
        }
    }

    /// Keys that no setting uses may matter to an editor or another engine, so they stay if the format does.
    fn take_other_keys(&mut self, source: &Effect) {
        let same_format =
            matches!((source.format, self.target), (Format::Plist, Target::Plist) | (Format::Egret, Target::Egret));
        let is_writable = |text: &str| text.chars().all(fits_in_xml);
        let (kept, dropped): (Vec<_>, Vec<_>) = source.other_keys.iter().partition(|(key, value)| {
            let is_simple = match value {
                Value::Number(number) => number.is_finite() && !ROUNDED_INTEGERS.contains(&number.abs()),
                Value::Flag(_) => true,
                Value::Text(text) => is_writable(text),
                Value::Bytes(_) | Value::Other => false,
            };
            same_format && is_simple && !key.is_empty() && is_writable(key)
        });
        self.effect.other_keys = kept.into_iter().cloned().collect();

        const MOST_NAMED: usize = 20;
        let mut names: Vec<_> = dropped.iter().take(MOST_NAMED).map(|(key, _)| quoted(key)).collect();
        if dropped.len() > MOST_NAMED {
            names.push(format!("and {} more", dropped.len() - MOST_NAMED));
        }
        if !names.is_empty() {
            self.notes.push(format!("these keys are left out: {}", names.join(", ")));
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
