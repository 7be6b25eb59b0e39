//! The formats that use cocos2d-x's keys and units: plists, `.pex` and Particle Designer JSON.

use super::Fields;
use crate::formats::error::{FileError, Result};
use crate::formats::texture::{Embedded, file_name};
use crate::formats::value::Value;
use crate::formats::{Effect, Format};
use crate::{Blend, Config, EmitterMode};

pub(super) fn read(mut fields: Fields, format: Format) -> Result<Effect> {
    if !fields.has("maxParticles") && !fields.has("particleLifespan") {
        return Err(fields.not_an_effect("it has neither maxParticles nor particleLifespan"));
    }
    let is_pex = format == Format::Pex;
    let defaults = Config { duration: if is_pex { Config::ENDLESS } else { 0.0 }, ..Config::blank() };
    let mut factor = |key| fields.number(key).unwrap_or(0.0) as i64 as u32;
    let blend = Blend { source: factor("blendFuncSource"), destination: factor("blendFuncDestination") };
    let mut effect = Effect { format, ..Effect::new(defaults, blend) };
    fields.read_emitter(&mut effect, &|key| Some((key, 1.0)))?;

    let [name_key, data_key] =
        if is_pex { ["textureName", "textureData"] } else { ["textureFileName", "textureImageData"] };
    effect.texture_name = file_name(&fields.text(name_key).unwrap_or_default()).into();
    effect.embedded_image = match fields.take(data_key) {
        Some(Value::Text(text)) if !text.trim().is_empty() => Some(Embedded::Base64(text.into_owned())),
        Some(Value::Bytes(bytes)) if !bytes.is_empty() => Some(Embedded::Bytes(bytes)),
        _ => None,
    };

    let config = &mut effect.config;
    if config.life < 0.0 {
        return Err(FileError::invalid(format_args!("particleLifespan is {}, but must not be negative", config.life)));
    }
    // A life too small for a float may have become -0, whose rate would be minus infinity.
    config.life = config.life.abs();
    config.opacity_modify_rgb = blend == Blend::NORMAL;
    let is_named = fields.peek("configName").is_some_and(|name| *name != Value::Text("".into()));
    if format == Format::Plist && is_named && config.emitter_mode == EmitterMode::Radius {
        // cocos2d-x reads these three as whole numbers from files that have a name.
        for value in [&mut config.start_radius, &mut config.end_radius, &mut config.rotate_per_second] {
            *value = value.trunc() + 0.0;
        }
    }
    if format == Format::DesignerJson && config.y_coord_flipped == -1 {
        as_solar2d(&mut effect);
    }
    effect.config.set_capacity_and_rate(effect.config.total_particles);
    fields.finish(effect)
}

fn as_solar2d(effect: &mut Effect) {
    from_y_down_engine(effect);
    let config = &mut effect.config;
    config.total_particles = config.total_particles.max(1);
    if config.life == 0.0 {
        config.life = 0.05;
    }
}

pub(in crate::formats) fn as_starling(effect: &mut Effect) {
    from_y_down_engine(effect);
    effect.format = Format::StarlingPex;
    effect.node_position = [0.0; 2];
    let config = &mut effect.config;
    config.life = config.life.max(0.01);
    config.emission_rate = config.total_particles.saturating_sub(1) as f32 / config.life;
}

/// What Egret, Starling and Solar2D share: y points down, there is no flip, and an end size of -1 is just a size.
pub(super) fn from_y_down_engine(effect: &mut Effect) {
    effect.mirror();
    let config = &mut effect.config;
    config.y_coord_flipped = 1;
    if config.end_size == Config::SAME_AS_START {
        // With a variance, the nearest ordinary number keeps the spread where it was.
        config.end_size = if config.end_size_var == 0.0 { 0.0 } else { config.end_size.next_up() };
    }
}
