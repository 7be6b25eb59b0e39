//! The formats that use cocos2d-x's keys and units: plists, `.pex` and Particle Designer JSON.

use super::Fields;
use super::readings::as_solar2d;
use crate::formats::blend::factor_named;
use crate::formats::error::{FileError, Result};
use crate::formats::source::Respelling;
use crate::formats::texture::Embedded;
use crate::formats::value::Value;
use crate::formats::{Effect, Format};
use crate::{Blend, Config, EmitterMode};

pub(super) fn read(mut fields: Fields, format: Format, effect: &mut Effect) -> Result<()> {
    if !fields.has("maxParticles") && !fields.has("particleLifespan") {
        return Err(fields.not_an_effect("it has neither maxParticles nor particleLifespan"));
    }
    let is_pex = format == Format::Pex;
    effect.config = Config { duration: if is_pex { Config::ENDLESS } else { 0.0 }, ..Config::blank() };
    let mut factor = |key| blend_factor(&mut fields, key, is_pex);
    let blend = Blend { source: factor("blendFuncSource"), destination: factor("blendFuncDestination") };
    (effect.format, effect.blend) = (format, blend);
    fields.read_emitter(effect, &|key| Some((key, 1.0)))?;

    let [name_key, data_key] =
        if is_pex { ["textureName", "textureData"] } else { ["textureFileName", "textureImageData"] };
    fields.read_texture_name(name_key, effect);
    effect.source.embedded_image = match fields.take(data_key) {
        Some(Value::Text(text)) if !text.trim().is_empty() => Some(Embedded::Base64(text.into_owned()).into()),
        Some(Value::Bytes(bytes)) if !bytes.is_empty() => Some(Embedded::Bytes(bytes).into()),
        _ => None,
    };

    let config = &mut effect.config;
    if config.life < 0.0 {
        return Err(FileError::invalid(format_args!("particleLifespan is {}, but must not be negative", config.life)));
    }
    // A life too small for a float may have become -0, whose rate would be minus infinity.
    config.life = config.life.abs();
    config.opacity_modify_rgb = blend == Blend::NORMAL;
    config.set_capacity_and_rate(config.total_particles);
    let is_named = fields.peek("configName").is_some_and(|name| *name != Value::Text("".into()));
    if format == Format::Plist && is_named && config.emitter_mode == EmitterMode::Radius {
        for (key, value) in truncated_if_named(config) {
            let written = std::mem::replace(value, value.trunc() + 0.0);
            fields.respellings.push(Respelling { key: key.into(), read: *value, written });
        }
    }
    effect.source.is_plist = format == Format::Plist;
    fields.finish(effect)?;
    if format == Format::DesignerJson {
        as_solar2d(effect);
    }
    Ok(())
}

/// cocos2d-x reads these as whole numbers from files that have a `configName`.
pub(super) fn truncated_if_named(config: &mut Config) -> [(&'static str, &mut f32); 3] {
    [
        ("maxRadius", &mut config.start_radius),
        ("minRadius", &mut config.end_radius),
        ("rotatePerSecond", &mut config.rotate_per_second),
    ]
}

/// A `.pex` file may name a factor, or give it in hexadecimal, which Starling reads too.
fn blend_factor(fields: &mut Fields, key: &str, is_pex: bool) -> u32 {
    if let (true, Some(Value::Text(text))) = (is_pex, fields.peek(key)) {
        let in_hexadecimal = || u32::from_str_radix(text.trim().strip_prefix("0x")?, 16).ok();
        if let Some(factor) = factor_named(text).or_else(in_hexadecimal) {
            fields.take(key);
            return factor;
        }
    }
    fields.number(key).unwrap_or(0.0) as i64 as u32
}
