//! Plists for cocos2d-x and Cocos Creator.

use std::collections::HashSet;

use plist::Dictionary;

use super::{Conversion, ImagePlace, extras, keyed_values, shortest};
use crate::config::Kind;
use crate::config::extra_keys::RATE_KEY;
use crate::formats::Effect;
use crate::formats::effect::POSITION_KEYS;
use crate::formats::error::{FileError, Result};
use crate::formats::layers::{LAYERS_KEY, NAME_KEY};
use crate::formats::read::MAX_FILE_BYTES;
use crate::formats::read::readings::{CREATOR_POSITION_KEY, CREATOR_RATE_KEY};
use crate::formats::source::Respelling;
use crate::formats::texture::file_name;
use crate::formats::value::Value;
use crate::{Blend, EmitterMode};

const IMAGE_NAME_KEY: &str = "textureFileName";
const IMAGE_KEY: &str = "textureImageData";

pub(super) fn adapt(effect: &mut Effect, notes: &mut Vec<String>) {
    let config = &mut effect.config;
    if config.opacity_modify_rgb && effect.blend != Blend::NORMAL {
        notes.push("colours are multiplied by their alpha, since cocos2d-x does not fade them for this blend".into());
        if config.start_color_var[3] != 0.0 || config.end_color_var[3] != 0.0 {
            notes.push("alpha variance no longer varies a particle's brightness".into());
        }
        fold_alpha(&mut config.start_color, &mut config.start_color_var);
        fold_alpha(&mut config.end_color, &mut config.end_color_var);
        config.opacity_modify_rgb = false;
    }
    if !config.opacity_modify_rgb && effect.blend == Blend::NORMAL {
        config.opacity_modify_rgb = true;
        let is_opaque = |color: [f32; 4], variance: [f32; 4]| color[3] - variance[3].abs() >= 1.0;
        if !is_opaque(config.start_color, config.start_color_var) || !is_opaque(config.end_color, config.end_color_var)
        {
            notes.push(
                "cocos2d-x multiplies colours by their alpha for this blend, so fading particles are darker".into(),
            );
        }
    }
    if config.y_coord_flipped != 1 {
        notes.push(format!("yCoordFlipped is {}, which Cocos Creator ignores", config.y_coord_flipped));
    }
    if effect.blend.source == 0 || effect.blend.destination == 0 {
        notes.push("a blend factor is 0, which Cocos Creator replaces with its default".into());
    }
}

fn fold_alpha(color: &mut [f32; 4], variance: &mut [f32; 4]) {
    let alpha = color[3].clamp(0.0, 1.0);
    color[..3].iter_mut().chain(&mut variance[..3]).for_each(|channel| *channel *= alpha);
}

pub(super) fn write(conversion: &Conversion, place: ImagePlace) -> Result<Vec<u8>> {
    let mut layers: Vec<Dictionary> = Vec::new();
    for layer in conversion.all_layers() {
        let mut keys = dictionary(&layer.effect, &layer.nested_keys, &layer.written_image_name());
        // An empty textureImageData would trip an assertion in the engine's debug builds.
        if let Some(image) = layer.embedded_text(place)?.filter(|image| !image.is_empty()).map(plist::Value::from) {
            let mut namesakes = layers.iter().filter(|earlier| earlier.get(IMAGE_NAME_KEY) == keys.get(IMAGE_NAME_KEY));
            let is_named = !file_name(&layer.image_name).is_empty();
            if !is_named || namesakes.find_map(|earlier| earlier.get(IMAGE_KEY)) != Some(&image) {
                keys.insert(IMAGE_KEY.into(), image);
            }
        }
        keys.sort_keys();
        layers.push(keys);
    }
    let is_embedded = layers.iter().any(|keys| keys.contains_key(IMAGE_KEY));
    let mut top = layers.remove(0);
    if !layers.is_empty() {
        top.insert(LAYERS_KEY.into(), plist::Value::Array(layers.into_iter().map(Into::into).collect()));
    }

    let mut bytes = Vec::new();
    plist::Value::Dictionary(top).to_writer_xml(&mut bytes).map_err(FileError::invalid)?;
    bytes.push(b'\n');
    if bytes.len() > MAX_FILE_BYTES {
        let (limit, advice) = (MAX_FILE_BYTES >> 20, if is_embedded { "; save its image beside it" } else { "" });
        return Err(FileError::too_large(format_args!("the plist would pass {limit} MiB{advice}")));
    }
    Ok(bytes)
}

/// A layer's keys, apart from its embedded image.
fn dictionary(effect: &Effect, nested: &Dictionary, image_name: &str) -> Dictionary {
    let (config, source) = (&effect.config, &effect.source);
    let mut keys = nested.clone();
    let rate = if config.emission_rate.is_nan() { 0.0 } else { config.emission_rate.min(f32::MAX) };
    let mut derived = *config;
    derived.set_capacity_and_rate(config.total_particles);
    // Only Cocos Creator reads these two, and it would play a plist differently that gained them.
    if !source.is_plist {
        keys.insert(CREATOR_RATE_KEY.into(), real(rate));
        keys.insert(CREATOR_POSITION_KEY.into(), (config.position_type as u32).into());
    }
    for (key, value) in &source.other_keys {
        let value = match value {
            // As it is written above, so that converting twice is as converting once.
            Value::Number(number) if key == CREATOR_RATE_KEY => number.into(),
            Value::Number(number) if f64::from(*number as i32) == *number => (*number as i32).into(),
            Value::Number(number) => number.into(),
            Value::Flag(flag) => flag.into(),
            Value::Text(text) => (**text).into(),
            Value::Bytes(_) | Value::Markup(_) | Value::Other => continue,
        };
        keys.insert(key.clone(), value);
    }
    let has_fractions = [config.start_radius, config.end_radius, config.rotate_per_second].map(f32::fract) != [0.0; 3];
    if config.emitter_mode == EmitterMode::Radius && has_fractions {
        // A name would make cocos2d-x cut them off.
        keys.remove("configName");
    }

    keys.extend(keyed_values(config).map(|(key, setting, value)| (key.into(), of_kind(setting.kind, value))));
    keys.extend(extras::keys(effect));
    if (source.states_rate || effect.extras.burst_count > 0) && rate != derived.emission_rate {
        keys.insert(RATE_KEY.into(), real(rate));
    }
    keys.extend(POSITION_KEYS.into_iter().map(String::from).zip(effect.node_position.map(real)));
    keys.insert("blendFuncSource".into(), effect.blend.source.into());
    keys.insert("blendFuncDestination".into(), effect.blend.destination.into());
    keys.insert(IMAGE_NAME_KEY.into(), image_name.into());
    if !effect.name.is_empty() {
        keys.insert(NAME_KEY.into(), effect.name.as_str().into());
    }
    let unused: HashSet<_> = source.other_keys.iter().map(|(key, _)| key).collect();
    for Respelling { key, read, written } in source.respellings.iter().filter(|own| !unused.contains(&own.key)) {
        // A value that cocos2d-x would cut off is safe only beside the name that makes it do so.
        let is_safe = written.fract() == 0.0 || keys.contains_key("configName");
        if let Some(value) = keys.get_mut(key).filter(|value| is_safe && **value == real(*read)) {
            *value = real(*written);
        }
    }
    keys
}

pub(super) fn of_kind(kind: Kind, value: f64) -> plist::Value {
    match kind {
        Kind::Real => real(value as f32),
        Kind::Flag => (value != 0.0).into(),
        Kind::Count | Kind::Integer | Kind::Choice(_) => (value as i64).into(),
    }
}

fn real(value: f32) -> plist::Value {
    shortest(value).into()
}
