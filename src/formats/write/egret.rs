//! Egret JSON, with every key that Egret's editor writes.

use serde_json::{Map, Value as Json};

use super::{extras, keyed_values, shortest};
use crate::config::Kind;
use crate::config::blend_factor::ONE;
use crate::formats::effect::POSITION_KEYS;
use crate::formats::egret_keys::egret_key;
use crate::formats::layers::NAME_KEY;
use crate::formats::value::Value;
use crate::formats::{Effect, blend};
use crate::{Blend, Config, EmitterMode};

pub(super) fn adapt(effect: &mut Effect, notes: &mut Vec<String>) {
    // One point is enough to name their key.
    effect.spawn_points.truncate(1);
    let name = (!effect.name.is_empty()).then(|| NAME_KEY.into());
    let lost: Vec<_> = extras::keys(effect).map(|(key, _)| key).chain(name).collect();
    if !lost.is_empty() {
        notes.push(format!("Egret has no extras, so these are lost: {}", lost.join(", ")));
    }
    if effect.extras.atlas_columns * effect.extras.atlas_rows > 1 {
        notes.push("Egret draws the whole atlas on each particle".into());
    }
    adapt_blend(effect, notes);
    let config = &mut effect.config;
    if config.y_coord_flipped == -1 {
        unflip(config);
    }
    if config.end_size == Config::SAME_AS_START {
        (config.end_size, config.end_size_var) = (config.start_size, config.start_size_var);
        if config.start_size_var != 0.0 {
            notes.push("particles no longer keep their start size: Egret draws the end size afresh".into());
        }
    }

    if config.emitter_mode == EmitterMode::Radius {
        notes.push("radius mode is written, but Egret's runtime has only gravity mode".into());
    }
    let is_white = |color: [f32; 4], variance: [f32; 4]| color[..3] == [1.0; 3] && variance[..3] == [0.0; 3];
    if !is_white(config.start_color, config.start_color_var) || !is_white(config.end_color, config.end_color_var) {
        notes.push("the colours are written, but Egret's runtime does not tint particles".into());
    }
    if config.duration != Config::ENDLESS {
        let milliseconds = in_units(config.duration, 1000.0);
        notes.push(format!("the duration is written, but Egret's runtime needs it passed as start({milliseconds})"));
    }
}

/// The `blendMode` that comes nearest to a pair.
fn blend_mode(pair: Blend) -> usize {
    let nearest = if pair.destination == ONE { blend::ADD } else { pair };
    blend::EGRET_MODES.iter().position(|mode| *mode == nearest).unwrap_or(0)
}

fn adapt_blend(effect: &mut Effect, notes: &mut Vec<String>) {
    let (config, pair) = (&mut effect.config, effect.blend);
    let mode = blend_mode(pair);
    let drawn = blend::EGRET_MODES[mode];
    let is_folded =
        |color: [f32; 4], variance: [f32; 4]| color[..3] == [color[3].clamp(0.0, 1.0); 3] && variance[..3] == [0.0; 3];
    if drawn != pair {
        notes.push(format!(
            "Egret's runtime cannot blend with {} / {}, and uses {} / {}",
            pair.source, pair.destination, drawn.source, drawn.destination
        ));
    } else if pair.source == ONE && !config.opacity_modify_rgb {
        if is_folded(config.start_color, config.start_color_var) && is_folded(config.end_color, config.end_color_var) {
            // Grey that equals alpha is how a plist spells white that fades.
            config.start_color[..3].fill(1.0);
            config.end_color[..3].fill(1.0);
        } else {
            notes.push("Egret fades particles by their alpha, which this effect's blend ignored".into());
        }
    }
    let named_pair = named(pair);
    config.opacity_modify_rgb = if mode == 0 { named_pair == Blend::NORMAL } else { drawn == blend::ADD };
}

/// The pair with Egret's default in place of each factor that has no name.
fn named(pair: Blend) -> Blend {
    let or_default = |factor, default| if blend::factor_name(factor).is_some() { factor } else { default };
    Blend {
        source: or_default(pair.source, Blend::NORMAL.source),
        destination: or_default(pair.destination, Blend::NORMAL.destination),
    }
}

/// Gives the motion of `yCoordFlipped` -1 without it: a half turn in gravity mode, a mirror in radius mode.
fn unflip(config: &mut Config) {
    config.y_coord_flipped = 1;
    let negate = |value: &mut f32| *value = 0.0 - *value;
    match config.emitter_mode {
        EmitterMode::Gravity => {
            config.angle += if config.angle < 180.0 { 180.0 } else { -180.0 };
            config.gravity.iter_mut().chain([&mut config.radial_accel, &mut config.tangential_accel]).for_each(negate);
        }
        EmitterMode::Radius => [&mut config.angle, &mut config.rotate_per_second].into_iter().for_each(negate),
    }
}

pub(super) fn write(effect: &Effect, image_name: &str) -> Vec<u8> {
    let mut effect = effect.clone();
    effect.mirror();
    let mut keys = Map::new();
    for (key, value) in &effect.source.other_keys {
        match value {
            Value::Number(value) => insert(&mut keys, key, number(*value)),
            Value::Flag(flag) => insert(&mut keys, key, (*flag).into()),
            Value::Text(text) => insert(&mut keys, key, (**text).into()),
            Value::Bytes(_) | Value::Markup(_) | Value::Other => {}
        }
    }

    let position = POSITION_KEYS.into_iter().zip(effect.node_position).map(|(key, at)| (key, Kind::Real, at.into()));
    let settings = keyed_values(&effect.config).map(|(key, setting, value)| (key, setting.kind, value));
    for (plist_key, kind, value) in position.chain(settings) {
        let Some((key, scale)) = egret_key(plist_key) else { continue };
        let is_endless = key == "duration" && value == f64::from(Config::ENDLESS);
        let value = if kind != Kind::Real || is_endless { value } else { in_units(value as f32, scale) };
        insert(&mut keys, key, number(value));
    }

    let pair = named(effect.blend);
    let mode = blend_mode(effect.blend);
    let has_overruled_name = blend::EGRET_KEYS.iter().any(|key| keys.contains_key(*key));
    if mode > 0 || has_overruled_name {
        insert(&mut keys, "blendMode", mode.into());
    }
    for (key, factor) in blend::EGRET_KEYS.into_iter().zip([pair.source, pair.destination]) {
        keys.entry(key).or_insert(blend::factor_name(factor).into());
    }
    insert(&mut keys, "texture", image_name.into());
    keys.sort_keys();
    format!("{:#}\n", Json::Object(keys)).into_bytes()
}

/// Puts `gravity.x` under `x` in the object `gravity`.
fn insert(keys: &mut Map<String, Json>, key: &str, value: Json) {
    let Some((group, member)) = key.split_once('.') else {
        keys.insert(key.into(), value);
        return;
    };
    let group = keys.entry(group).or_insert(Json::Null);
    if !group.is_object() {
        *group = Map::new().into();
    }
    group[member] = value;
}

fn in_units(value: f32, scale: f64) -> f64 {
    shortest(((shortest(value) * scale) as f32).clamp(f32::MIN, f32::MAX))
}

fn number(value: f64) -> Json {
    if f64::from(value as i32) == value { (value as i32).into() } else { value.into() }
}
