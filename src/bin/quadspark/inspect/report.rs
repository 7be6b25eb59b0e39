//! An effect's report, as text or as JSON.

use std::io::{self, Write};

use quadspark::config::{Kind, ListInfo, Setting, Settings, ShortList, Visitor};
use quadspark::formats::TextureSource;
use quadspark::{Effect, EmitterMode, Extras};
use serde_json::{Map, Value, json};

use super::Report;
use super::changes::{changed, list_name};
use super::warnings::Image;

impl Report {
    pub(super) fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Self { effect, format, images, warnings } = self;
        row(out, "format", format)?;
        for (number, (layer, image)) in effect.all_layers().zip(images).enumerate() {
            if !effect.layers.is_empty() {
                writeln!(out, "\nlayer {number}")?;
            }
            print_layer(out, layer, image.as_ref(), number == 0)?;
        }
        warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))
    }

    pub(super) fn as_json(&self) -> Value {
        let mut layers = self.effect.all_layers().zip(&self.images).map(layer_as_json);
        let mut report = layers.next().unwrap_or_default();
        report["layers"] = layers.collect();
        report["format"] = self.format.into();
        report["warnings"] = self.warnings.clone().into();
        report
    }
}

fn print_layer(out: &mut impl Write, layer: &Effect, image: Option<&Image>, is_first: bool) -> io::Result<()> {
    if !layer.name.is_empty() {
        row(out, "name", &format!("{:?}", layer.name))?;
    }
    if !layer.texture_name.is_empty() {
        row(out, "textureName", &format!("{:?}", layer.texture_path()))?;
    }
    let texture = image.map_or("none".into(), |image @ &Image { size: [width, height], .. }| {
        format!("{width} x {height} {}, {}", encoding_name(image), source_name(image))
    });
    row(out, "texture", &texture)?;
    row(out, "blendFunc", &format!("{}, {}", layer.blend.source, layer.blend.destination))?;
    if is_first {
        row(out, "nodePosition", &format!("{}, {} pt", layer.node_position[0], layer.node_position[1]))?;
    }
    print_settings(out, &layer.config, layer.config.emitter_mode)?;
    print_extras(out, layer)?;
    let mut printer = Printer { out, outcome: Ok(()) };
    { layer.features }.visit(&mut printer);
    printer.outcome
}

fn layer_as_json((layer, image): (&Effect, &Option<Image>)) -> Value {
    let mut config = settings_as_json(&layer.config);
    config.insert("blendFunc".into(), json!([layer.blend.source, layer.blend.destination]));
    config.insert("nodePosition".into(), layer.node_position.map(real).as_slice().into());
    let texture = image
        .as_ref()
        .map(|image| json!({ "size": image.size, "source": source_name(image), "encoding": encoding_name(image) }));
    let mut features = FeaturesAsJson(Map::new());
    { layer.features }.visit(&mut features);
    json!({
        "name": layer.name,
        "config": config,
        "extras": extras_as_json(layer),
        "features": features.0,
        "textureName": layer.texture_name,
        "texturePath": layer.texture_path(),
        "texture": texture,
    })
}

/// Prints the features that differ from their defaults.
struct Printer<'a, W> {
    out: &'a mut W,
    outcome: io::Result<()>,
}

impl<W: Write> Visitor for Printer<'_, W> {
    fn settings<T: Settings + Default>(&mut self, _: &str, settings: &mut T) {
        if self.outcome.is_ok() {
            self.outcome = print_changed(self.out, settings);
        }
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, items: &mut ShortList<T, N>) {
        if self.outcome.is_ok() {
            self.outcome = print_list(self.out, list_name(info.key).trim_end_matches('s'), items);
        }
    }
}

struct FeaturesAsJson(Map<String, Value>);

impl Visitor for FeaturesAsJson {
    fn settings<T: Settings>(&mut self, _: &str, settings: &mut T) {
        self.0.extend(settings_as_json(settings));
    }

    fn list<T: Settings + Default, const N: usize>(&mut self, _: &str, info: ListInfo<T>, items: &mut ShortList<T, N>) {
        self.0.insert(list_name(info.key), items.iter().map(settings_as_json).collect());
    }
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
    print_changed(out, extras)?;
    print_list(out, "colorStop", extras.color_stops())?;
    print_list(out, "sizeStop", extras.size_stops())?;
    print_list(out, "burst", extras.bursts())?;
    print_list(out, "attractor", extras.attractors())?;
    if spawn_points.is_empty() { Ok(()) } else { row(out, "spawnPoints", &spawn_points.len().to_string()) }
}

fn print_changed<T: Settings + Default>(out: &mut impl Write, settings: &T) -> io::Result<()> {
    changed(settings).try_for_each(|setting| row(out, setting.name, &as_text(setting, settings)))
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

fn source_name(image: &Image) -> &'static str {
    match image.source {
        TextureSource::File => "file",
        TextureSource::Embedded => "embedded",
        TextureSource::Supplied => "supplied",
    }
}

fn encoding_name(image: &Image) -> String {
    format!("{:?}", image.encoding).to_lowercase()
}
