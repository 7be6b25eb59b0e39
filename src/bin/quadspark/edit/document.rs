//! The effect that is being edited, and its history.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::{Result, ensure};
use quadspark::config::BlendMode;
use quadspark::formats::{Alpha, ImagePlace, Target, TextureSource};
use quadspark::{Blend, Config, Effect, Extras, FeatureSettings, Trigger};

use super::file::DiskFile;
use super::starters::Starter;
use crate::convert::{Converted, ImageNames};
use crate::input::ReadOptions;

const MAX_UNDOS: usize = 500;

fn new_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// An effect's layers, each as an effect of its own.
pub fn split(mut effect: Effect) -> Vec<Effect> {
    let others = std::mem::take(&mut effect.layers);
    [effect].into_iter().chain(others).collect()
}

pub fn joined(mut layers: Vec<Effect>) -> Effect {
    let mut effect = layers.remove(0);
    effect.layers = layers;
    effect
}

#[derive(Clone)]
pub struct Layer {
    /// Stays the same when layers are moved.
    pub id: u64,
    /// Changes with the image.
    pub image_id: u64,
    /// Whether the rate follows the capacity and the life, rather than happening to suit them.
    has_auto_rate: bool,
    /// Shared with the history until it is changed.
    pub effect: Arc<Effect>,
}

impl Layer {
    pub fn all_of(effect: Effect) -> Vec<Self> {
        let layer = |effect: Effect| Self {
            id: new_id(),
            image_id: new_id(),
            has_auto_rate: has_engine_rate(&effect.config),
            effect: Arc::new(effect),
        };
        split(effect).into_iter().map(layer).collect()
    }
}

/// All that the controls can change in a layer, but its image.
#[derive(Clone)]
pub struct Values {
    pub name: String,
    pub config: Config,
    pub extras: Extras,
    pub features: FeatureSettings,
    pub spawn_points: Vec<[f32; 2]>,
    pub blend: Blend,
    pub has_auto_rate: bool,
}

/// The rate that cocos2d-x gives these settings, which keeps the system full.
pub fn engine_rate(mut config: Config) -> f32 {
    config.set_capacity_and_rate(config.total_particles);
    config.emission_rate
}

pub fn has_engine_rate(config: &Config) -> bool {
    config.emission_rate.is_nan() || config.emission_rate == engine_rate(*config)
}

/// Does as the engine does when it loads a plist.
pub fn set_blend(effect: &mut Effect, blend: Blend) {
    (effect.blend, effect.config.opacity_modify_rgb) = (blend, blend == BlendMode::AlphaPremultiplied.blend());
}

#[derive(Clone)]
struct State {
    layers: Vec<Layer>,
    revision: u64,
    selected: usize,
}

pub struct Document {
    state: State,
    undos: Vec<State>,
    redos: Vec<State>,
    saved_revision: u64,
    is_orphaned: bool,
    /// Whether the next edit continues the last, as in a drag.
    is_in_gesture: bool,
    /// Layers' ids. They play on unseen, so that their sub-emitters do.
    pub muted: HashSet<u64>,
    pub file: Option<DiskFile>,
    /// The file that its images are looked for from.
    origin: Option<PathBuf>,
    /// What it is called until it has a file.
    pub name: String,
}

impl Document {
    pub fn new(effect: Effect, name: &str) -> Self {
        let revision = new_id();
        Self {
            state: State { layers: Layer::all_of(effect), revision, selected: 0 },
            undos: Vec::new(),
            redos: Vec::new(),
            saved_revision: revision,
            is_orphaned: false,
            is_in_gesture: false,
            muted: HashSet::new(),
            file: None,
            origin: None,
            name: name.into(),
        }
    }

    /// Opens a file or, if there is none of that name, a preset.
    pub fn open(path: &Path, read: &ReadOptions) -> Result<Self> {
        if let Some(starter) = Starter::preset_named(path).filter(|_| !path.exists()) {
            return Ok(Self::new(starter.effect()?, starter.name()));
        }
        let (file, effect) = DiskFile::read(path, read)?;
        Ok(Self { origin: Some(file.path.clone()), file: Some(file), ..Self::new(effect, "") })
    }

    /// Takes what the file holds now. What was here can be had back by undoing.
    pub fn reload(&mut self, read: &ReadOptions) -> Result<()> {
        let Some(file) = &mut self.file else { return Ok(()) };
        let (file, effect) = DiskFile::read(&file.path, read)?;
        let mut layers = Layer::all_of(effect);
        layers.iter_mut().zip(self.layers()).for_each(|(new, old)| new.id = old.id);
        self.end_gesture();
        self.commit(layers);
        self.origin = Some(file.path.clone());
        self.mark_saved(file);
        Ok(())
    }

    pub fn mark_saved(&mut self, file: DiskFile) {
        self.end_gesture();
        (self.file, self.saved_revision, self.is_orphaned) = (Some(file), self.state.revision, false);
    }

    /// For when its file no longer holds it.
    pub fn mark_orphaned(&mut self) {
        self.is_orphaned = true;
    }

    /// The whole effect, as it is to be saved.
    pub fn effect(&self) -> Effect {
        let layer = |layer: &Layer| {
            let mut effect = Effect::clone(&layer.effect);
            if !has_engine_rate(&effect.config) {
                effect.keep_emission_rate();
            }
            effect
        };
        joined(self.layers().iter().map(layer).collect())
    }

    /// Writes it as `quadspark convert` would, and gives the notes. Images that are all files stay files.
    pub fn write(&self, path: &Path, target: Target) -> Result<Vec<String>> {
        let effect = self.effect();
        let is_file = |layer: &Effect| layer.texture().is_ok_and(|image| image.source == TextureSource::File);
        let is_beside = target == Target::Egret || effect.all_layers().all(is_file);
        let place = if is_beside { ImagePlace::Beside } else { ImagePlace::Embedded };
        let input = self.origin.as_deref().unwrap_or(self.name.as_ref());
        let mut converted = Converted::new(&effect, input, path, target, place)?;
        converted.save(true, &mut ImageNames::default())?;
        Ok(converted.conversion.notes)
    }

    /// Whether it uses anything that has a key only in a plist.
    pub fn needs_plist(&self) -> bool {
        let Effect { extras, features, spawn_points, name, .. } = &*self.layers()[0].effect;
        let has_extras = *extras != Extras::default() || *features != FeatureSettings::default();
        self.layers().len() > 1 || has_extras || !spawn_points.is_empty() || !name.is_empty()
    }

    pub fn title(&self) -> String {
        let name = self.file.as_ref().and_then(|file| file.path.file_name());
        name.map_or_else(|| self.name.clone(), |name| name.to_string_lossy().into())
    }

    pub fn layers(&self) -> &[Layer] {
        &self.state.layers
    }

    pub fn layer_name(&self, number: usize) -> String {
        let name = self.layers().get(number).map_or("", |layer| layer.effect.name.trim());
        if name.is_empty() { format!("Layer {number}") } else { name.into() }
    }

    pub fn selected(&self) -> usize {
        self.state.selected
    }

    pub fn select(&mut self, number: usize) {
        self.state.selected = number.min(self.layers().len() - 1);
    }

    pub fn layer(&self) -> &Layer {
        &self.layers()[self.selected()]
    }

    /// No other state of any document has the same.
    pub fn revision(&self) -> u64 {
        self.state.revision
    }

    pub fn is_edited(&self) -> bool {
        self.state.revision != self.saved_revision
    }

    /// Whether putting it away would lose anything.
    pub fn is_changed(&self) -> bool {
        self.is_edited() || self.is_orphaned
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        self.redos.extend(self.undos.pop().map(|state| std::mem::replace(&mut self.state, state)));
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        self.undos.extend(self.redos.pop().map(|state| std::mem::replace(&mut self.state, state)));
    }

    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    /// The selected layer's.
    pub fn values(&self) -> Values {
        let Effect { name, config, extras, features, spawn_points, blend, .. } = &*self.layer().effect;
        let (name, spawn_points) = (name.clone(), spawn_points.clone());
        Values {
            name,
            config: *config,
            extras: *extras,
            features: *features,
            spawn_points,
            blend: *blend,
            has_auto_rate: self.layer().has_auto_rate,
        }
    }

    pub fn set_values(&mut self, mut values: Values) -> Result<()> {
        let (selected, old) = (self.selected(), &self.layer().effect);
        values.has_auto_rate &= values.config.emission_rate.to_bits() == old.config.emission_rate.to_bits();
        if values.has_auto_rate {
            values.config.emission_rate = engine_rate(values.config);
        } else if values.config.emission_rate.is_nan() {
            values.config.emission_rate = 0.0;
        }
        let link = &mut values.features.sub_emitter;
        if link.trigger != Trigger::None && old.features.sub_emitter.trigger == Trigger::None {
            ensure!(self.layers().len() > 1, "a sub-emitter is born from another layer, so add one first");
            if link.source as usize == selected || link.source as usize >= self.layers().len() {
                link.source = selected.checked_sub(1).unwrap_or(1) as u32;
            }
        }
        ensure!(values.config.life >= 0.0, "life must not be negative");
        self.edit(|layers| {
            layers[selected].has_auto_rate = values.has_auto_rate;
            let effect = Arc::make_mut(&mut layers[selected].effect);
            (effect.name, effect.spawn_points) = (values.name, values.spawn_points);
            (effect.config, effect.extras, effect.features) = (values.config, values.extras, values.features);
            if effect.blend != values.blend {
                set_blend(effect, values.blend);
            }
            Ok(())
        })
    }

    pub fn set_image(&mut self, name: &str, file: Vec<u8>) -> Result<()> {
        let selected = self.selected();
        self.edit(|layers| {
            layers[selected].image_id = new_id();
            let effect = Arc::make_mut(&mut layers[selected].effect);
            effect.replace_image(name, file)?;
            // Only its header has been read so far.
            Ok(effect.pixels(Alpha::AsCocos).map(drop)?)
        })
    }

    /// Puts an effect's layers in front of the others, with their links to each other.
    pub fn add_layers(&mut self, effect: Effect) -> Result<()> {
        let first = self.layers().len();
        self.edit(|layers| {
            layers.extend(Layer::all_of(effect));
            relink(&mut layers[first..], |source| Some(first + source));
            Ok(())
        })?;
        self.select(first);
        Ok(())
    }

    pub fn duplicate_layer(&mut self) -> Result<()> {
        let (mut copy, place) = (Layer { id: new_id(), ..self.layer().clone() }, self.selected() + 1);
        Arc::make_mut(&mut copy.effect).name = format!("{} copy", self.layer_name(self.selected()));
        self.rearrange(|layers| layers.insert(place, copy))?;
        self.select(place);
        Ok(())
    }

    /// Its sub-emitters go back to emitting by themselves.
    pub fn remove_layer(&mut self) -> Result<()> {
        ensure!(self.layers().len() > 1, "an effect needs a layer");
        let selected = self.selected();
        self.rearrange(|layers| drop(layers.remove(selected)))
    }

    pub fn move_layer(&mut self, to: usize) -> Result<()> {
        let selected = self.selected();
        self.rearrange(|layers| layers.swap(selected, to))?;
        self.select(to);
        Ok(())
    }

    /// Each sub-emitter keeps its source, whatever number that gets.
    fn rearrange(&mut self, change: impl FnOnce(&mut Vec<Layer>)) -> Result<()> {
        let ids = |layers: &[Layer]| Vec::from_iter(layers.iter().map(|layer| layer.id));
        self.edit(|layers| {
            let (before, node_position) = (ids(layers), layers[0].effect.node_position);
            change(layers);
            let after = ids(layers);
            relink(layers, |source| after.iter().position(|id| Some(id) == before.get(source)));
            Arc::make_mut(&mut layers[0].effect).node_position = node_position;
            Ok(())
        })
    }

    /// Keeps a change only if the kernel takes the result.
    fn edit(&mut self, change: impl FnOnce(&mut Vec<Layer>) -> Result<()>) -> Result<()> {
        let mut layers = self.layers().to_vec();
        change(&mut layers)?;
        let settings = Vec::from_iter(layers.iter().map(|layer| layer.effect.as_layer()));
        for layer in &settings {
            layer.config.validate().and(layer.extras.validate()).and(layer.features.validate())?;
        }
        quadspark::Layer::check_together(&settings)?;
        self.commit(layers);
        Ok(())
    }

    fn commit(&mut self, layers: Vec<Layer>) {
        let selected = self.selected().min(layers.len() - 1);
        let old = std::mem::replace(&mut self.state, State { layers, revision: new_id(), selected });
        if !std::mem::replace(&mut self.is_in_gesture, true) {
            self.undos.drain(..self.undos.len().saturating_sub(MAX_UNDOS - 1));
            self.undos.push(old);
        }
        self.redos.clear();
    }
}

fn relink(layers: &mut [Layer], new_number: impl Fn(usize) -> Option<usize>) {
    for layer in layers {
        let Some(source) = layer.effect.as_layer().source() else { continue };
        let link = &mut Arc::make_mut(&mut layer.effect).features.sub_emitter;
        match new_number(source) {
            Some(source) => link.source = source as u32,
            None => (link.trigger, link.source) = (Trigger::None, 0),
        }
    }
}
