//! `quadspark inspect`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use quadspark::config::{Kind, Setting, Settings};
use quadspark::formats::{Alpha, Encoding, Pixels, TextureSource};
use quadspark::{Effect, EmitterMode, Extras};
use serde_json::{Map, Value, json};

use crate::input::{ReadOptions, pixels_of, preset_named, warnings_of};
use crate::timing::longest_life;

/// cocos2d-x's renderer has room for 65,536 indices in a batch, and a particle takes six.
const MOST_THAT_COCOS_DRAWS: u32 = 10_922;

/// Print an effect's settings, and what will hurt in a game
#[derive(Args)]
pub struct Inspect {
    /// An effect file, or a preset's name
    file: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    read: ReadOptions,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        let effect = self.read.open(&self.file)?;
        let mut warnings = warnings_of(&effect, &self.file);
        let pixels = pixels_of(&effect, &self.file, Alpha::Straight)?;
        let format = if preset_named(&self.file).is_some() { "preset" } else { effect.format.name() };
        warnings.extend(advice(&effect, pixels.as_ref()));
        warnings.extend(advice_on_extras(&effect, pixels.as_ref()));

        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            writeln!(out, "{:#}", as_json(&effect, format, pixels.as_ref(), &warnings))?;
        } else {
            print(&mut out, &effect, format, pixels.as_ref(), &warnings)?;
        }
        Ok(out.flush()?)
    }
}

/// What is legal in the file, but goes wrong in a game.
fn advice(effect: &Effect, pixels: Option<&Pixels>) -> Vec<String> {
    let config = &effect.config;
    let total = config.total_particles;
    let too_many = format!(
        "maxParticles is {total}, but stock cocos2d-x draws at most {MOST_THAT_COCOS_DRAWS} and crashes above 16384"
    );
    let is_tiff = pixels.is_some_and(|pixels| pixels.encoding == Encoding::Tiff);
    [
        (total > MOST_THAT_COCOS_DRAWS, too_many.as_str()),
        (total == 0, "maxParticles is 0, so nothing is emitted"),
        (
            config.duration == 0.0 && effect.extras.bursts().is_empty(),
            "the duration is 0, so it emits for one frame only; -1 is endless",
        ),
        (longest_life(config) <= 0.0, "the lifespan and its variance are 0, so nothing is drawn"),
        (effect.blend.source == 0 && effect.blend.destination == 0, "both blend factors are 0, which paints black"),
        (is_tiff, "the texture is a TIFF, which cocos2d-x 4.0 cannot read; `quadspark convert` makes it a PNG"),
    ]
    .into_iter()
    .filter(|(applies, _)| *applies)
    .map(|(_, message)| message.to_owned())
    .collect()
}

fn advice_on_extras(Effect { config, extras, .. }: &Effect, pixels: Option<&Pixels>) -> Vec<String> {
    let mut advice = Vec::new();
    let idle = changed_extras(extras).filter(|setting| setting.mode.is_some_and(|only| only != config.emitter_mode));
    let mut idle: Vec<_> = idle.map(|setting| setting.name).collect();
    idle.extend((config.emitter_mode == EmitterMode::Radius && extras.attractor_count > 0).then_some("attractors"));
    if !idle.is_empty() {
        advice.push(format!("these extras do nothing in radius mode: {}", idle.join(", ")));
    }
    let (columns, rows) = (extras.atlas_columns, extras.atlas_rows);
    if pixels.is_some_and(|pixels| pixels.size[0] % columns != 0 || pixels.size[1] % rows != 0) {
        advice.push(format!("the texture does not divide evenly into an atlas of {columns} x {rows} frames"));
    }
    if let Some(burst) = extras.bursts().iter().find(|burst| burst.count > config.total_particles) {
        advice.push(format!("a burst of {} is more than maxParticles has room for", burst.count));
    }
    if let Some(burst) = extras.bursts().iter().find(|burst| (0.0..burst.time).contains(&config.duration)) {
        advice.push(format!("the burst at {} s never comes, because the duration ends before it", burst.time));
    }
    advice
}

/// The lists' counts have no keys, and are left out.
fn changed_extras(extras: &Extras) -> impl Iterator<Item = &'static Setting<Extras>> {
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

fn as_json(effect: &Effect, format: &str, pixels: Option<&Pixels>, warnings: &[String]) -> Value {
    let mut config = settings_as_json(&effect.config);
    config.insert("blendFunc".into(), json!([effect.blend.source, effect.blend.destination]));
    config.insert("nodePosition".into(), effect.node_position.map(real).as_slice().into());
    let texture = pixels
        .map(|pixels| json!({ "size": pixels.size, "source": source_name(pixels), "encoding": encoding_name(pixels) }));
    json!({
        "format": format,
        "config": config,
        "extras": extras_as_json(effect),
        "textureName": effect.texture_name,
        "texture": texture,
        "warnings": warnings,
    })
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

fn print(
    out: &mut impl Write,
    effect: &Effect,
    format: &str,
    pixels: Option<&Pixels>,
    warnings: &[String],
) -> io::Result<()> {
    row(out, "format", format)?;
    if !effect.texture_name.is_empty() {
        row(out, "textureName", &format!("{:?}", effect.texture_name))?;
    }
    let texture = pixels.map_or("none".into(), |pixels @ &Pixels { size: [width, height], .. }| {
        format!("{width} x {height} {}, {}", encoding_name(pixels), source_name(pixels))
    });
    row(out, "texture", &texture)?;
    row(out, "blendFunc", &format!("{}, {}", effect.blend.source, effect.blend.destination))?;
    row(out, "nodePosition", &format!("{}, {} pt", effect.node_position[0], effect.node_position[1]))?;
    print_settings(out, &effect.config, effect.config.emitter_mode)?;
    print_extras(out, effect)?;
    warnings.iter().try_for_each(|warning| writeln!(out, "warning: {warning}"))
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
