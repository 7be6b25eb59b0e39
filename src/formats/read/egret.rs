//! Egret JSON. What a file states is kept; where it is silent, Egret's runtime decides.

use super::Fields;
use super::readings::from_y_down_engine;
use crate::formats::egret_keys::{END_GREEN_VARIANCE, egret_key};
use crate::formats::error::{Result, quoted};
use crate::formats::value::Value;
use crate::formats::{Effect, Format, blend};
use crate::{Blend, Config};

const SHORTEST_LIFE: f32 = 1e-5;

pub(super) fn read(mut fields: Fields, effect: &mut Effect) -> Result<()> {
    let clear_white = [1.0, 1.0, 1.0, 0.0];
    effect.config =
        Config { duration: Config::ENDLESS, start_color: clear_white, end_color: clear_white, ..Config::blank() };
    effect.format = Format::Egret;

    let [misspelt, proper] = END_GREEN_VARIANCE;
    let green_key = if fields.has(misspelt) { misspelt } else { proper };
    let is_endless = fields.peek("duration").and_then(Value::number) == Some(-1.0);
    fields.read_emitter(effect, &|plist_key| match egret_key(plist_key)? {
        (key, scale) if key == misspelt => Some((green_key, scale)),
        ("duration", _) if is_endless => Some(("duration", 1.0)),
        naming => Some(naming),
    })?;
    from_y_down_engine(effect);
    effect.config.life = effect.config.life.max(SHORTEST_LIFE);
    effect.config.set_capacity_and_rate(effect.config.total_particles);
    fields.read_texture_name("texture", effect);
    read_blend(&mut fields, effect);

    if fields.peek("useEmitterRect") == Some(&Value::Flag(true)) {
        fields.warn("useEmitterRect is set, but particles are not clipped to emitterRect".into());
    }
    fields.finish(effect)
}

fn read_blend(fields: &mut Fields, effect: &mut Effect) {
    let by_mode = fields.number("blendMode").and_then(|mode| {
        let pair = blend::EGRET_MODES.get(mode as usize).filter(|_| mode >= 0.0);
        if pair.is_none() {
            fields.warn(format!("blendMode is {mode}, which is not 0, 1 or 2, and is ignored"));
        }
        pair.copied()
    });
    let mut pair = by_mode.unwrap_or(Blend::NORMAL);
    for (key, factor) in blend::EGRET_KEYS.into_iter().zip([&mut pair.source, &mut pair.destination]) {
        // A name that the mode overrules stays among the unused keys, so that a conversion accounts for it.
        let agreeing = blend::factor_name(*factor).map(|name| Value::Text(name.into()));
        if by_mode.is_some() && fields.peek(key) != agreeing.as_ref() {
            continue;
        }
        let Some(name) = fields.text(key) else { continue };
        match blend::factor_named(&name) {
            Some(number) => *factor = number,
            None => fields.warn(format!("{key} is {}, which is no blend factor, and is ignored", quoted(&name))),
        }
    }
    effect.blend = pair;
    effect.config.opacity_modify_rgb = pair == Blend::NORMAL || by_mode == Some(blend::ADD);
}
