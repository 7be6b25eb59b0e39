//! An effect's report, as text or as JSON.

use std::io::{self, Write};

use quadspark::config::{Kind, Setting, Settings};
use quadspark::formats::{Pixels, TextureSource};
use quadspark::{Effect, EmitterMode, Extras};
use serde_json::{Map, Value, json};

use super::Report;

impl Report {
    pub(super) fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { effect, format, pixels, warnings } = self;
        row(out, "format", format)?;
        if !effect.texture_name.is_empty() {
            row(out, "textureName", &format!("{:?}", effect.texture_path()))?;
        }
        let texture = pixels.as_ref().map_or("none".into(), |pixels @ &Pixels { size: [width, height], .. }| {
            format!("{width} x {height} {}, {}", encoding_name(pixels), source_name(pixels))
        });
        row(out, "texture", &texture)?;
        row(out, "blendFunc", &format!("{}, {}", effect.blend.source, effect.blend.destination))?;
        row(out, "nodePosition", &format!("{}, {} pt", effect.node_position[0], effect.node_position[1]))?;
        print_settings(out, &effect.config, effect.config.emitter_mode)?;
        print_extras(out, effect)?;
        warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))
    }

    pub(super) fn as_json(&self) -> Value {
        let Self { effect, format, pixels, warnings } = self;
        let mut config = settings_as_json(&effect.config);
        config.insert("blendFunc".into(), json!([effect.blend.source, effect.blend.destination]));
        config.insert("nodePosition".into(), effect.node_position.map(real).as_slice().into());
        let texture = pixels.as_ref().map(
            |pixels| json!({ "size": pixels.size, "source": source_name(pixels), "encoding": encoding_name(pixels) }),
        );
        json!({
            "format": format,
            "config": config,
            "extras": extras_as_json(effect),
            "textureName": effect.texture_name,
            "texturePath": effect.texture_path(),
            "texture": texture,
            "warnings": warnings,
        })
    }
}

/// The lists' counts have no keys, and are left out.
pub(super) fn changed_extras(extras: &Extras) -> impl Iterator<Item = &'static Setting<Extras>> {
    let is_changed = |setting| values(setting, extras) != values(setting, &Extras::default());
    Extras::TABLE.iter().filter(move |&setting| !setting.plist_keys.is_empty() && is_changed(setting))
}

fn extras_as_json(Effect { extras, spawn_points, .. }: &Effect) -> Map<String, Value> {
    fn list<T: Settings>(items: &[T]) -> Value {
        items.iter().map(settings_as_json).collect()
    }
    let mut all = settings_as_json(extras);
    all.retain(|name, _| Extras::setting(name).is_some_and(|setting| !setting.plist_keys.is_empty()));
    all.insert("colorStops".into(), list(extras.color_stops()));
    all.insert("sizeStops".into(), list(extras.size_stops()));
    all.insert("bursts".into(), list(extras.bursts()));
    all.insert("attractors".into(), list(extras.attractors()));
    all.insert("spawnPoints".into(), spawn_points.iter().map(|point| point.map(real).to_vec()).collect());
    all
}

fn settings_as_json<T: Settings>(settings: &T) -> Map<String, Value> {
    let entry = |setting: &Setting<T>| {
        let mut values = values(setting, settings);
        (setting.name.into(), if values.len() == 1 { values.remove(0) } else { values.into() })
    };
    T::TABLE.iter().map(entry).collect()
}

fn values<T: Settings>(setting: &Setting<T>, settings: &T) -> Vec<Value> {
    let typed = |value: f64| match setting.kind {
        Kind::Real => real(value as f32),
        Kind::Count | Kind::Integer => (value as i64).into(),
        Kind::Flag => (value != 0.0).into(),
        Kind::Choice(names) => names[value as usize].into(),
    };
    (0..setting.components).map(|component| typed(setting.get(settings, component))).collect()
}

/// The shortest decimal that gives the float back. JSON has no "inf" or "nan", so those are strings.
fn real(value: f32) -> Value {
    let text = value.to_string().to_lowercase();
    text.parse().map_or(Value::String(text), Value::Number)
}

fn print_settings<T: Settings>(out: &mut impl Write, settings: &T, mode: EmitterMode) -> io::Result<()> {
    for setting in T::TABLE.iter().filter(|setting| setting.mode.is_none_or(|only| only == mode)) {
        row(out, setting.name, &as_text(setting, settings))?;
    }
    Ok(())
}

/// Only those that differ from the defaults.
fn print_extras(out: &mut impl Write, Effect { extras, spawn_points, .. }: &Effect) -> io::Result<()> {
    changed_extras(extras).try_for_each(|setting| row(out, setting.name, &as_text(setting, extras)))?;
    print_list(out, "colorStop", extras.color_stops())?;
    print_list(out, "sizeStop", extras.size_stops())?;
    print_list(out, "burst", extras.bursts())?;
    print_list(out, "attractor", extras.attractors())?;
    if spawn_points.is_empty() { Ok(()) } else { row(out, "spawnPoints", &spawn_points.len().to_string()) }
}

fn print_list<T: Settings>(out: &mut impl Write, name: &str, items: &[T]) -> io::Result<()> {
    items.iter().try_for_each(|item| {
        let parts = T::TABLE.iter().map(|setting| format!("{} {}", setting.name, as_text(setting, item)));
        row(out, name, &parts.collect::<Vec<_>>().join("; "))
    })
}

fn as_text<T: Settings>(setting: &Setting<T>, settings: &T) -> String {
    let bare = |value: Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let values: Vec<_> = values(setting, settings).into_iter().map(bare).collect();
    format!("{} {}", values.join(", "), setting.unit).trim_end().into()
}

fn row(out: &mut impl Write, name: &str, value: &str) -> io::Result<()> {
    writeln!(out, "{name:20}{value}")
}

fn source_name(pixels: &Pixels) -> &'static str {
    match pixels.source {
        TextureSource::File => "file",
        TextureSource::Embedded => "embedded",
        TextureSource::Supplied => "supplied",
    }
}

fn encoding_name(pixels: &Pixels) -> String {
    format!("{:?}", pixels.encoding).to_lowercase()
}
