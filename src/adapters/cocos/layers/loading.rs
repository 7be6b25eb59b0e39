//! Gives a node its layers.

use super::fading::{Fading, look_of};
use super::{Adapter, Layers, Role};
use crate::adapters::cocos::{Texturing, load_extras, settings};
use crate::config::extra_keys::KeyedExtras;
use crate::config::{FeatureSettings, Layer, LayerError};
use crate::heap::{try_box, try_with_capacity};
use crate::{Behavior, Blend, Config, Error, EventKinds, System};

/// A layer's dictionary: what the engine has made of its own keys, and what ours give.
pub(crate) struct KeyedLayer {
    pub config: Config,
    pub blend: Blend,
    pub keyed: KeyedExtras,
}

impl KeyedLayer {
    pub fn new(config: Config, blend: Blend, keyed: KeyedExtras) -> Self {
        let emission_rate = keyed.emission_rate.unwrap_or(config.emission_rate);
        Self { config: settings::nearest_usable(Config { emission_rate, ..config }), blend, keyed }
    }

    fn as_layer(&self) -> Layer<'_> {
        let KeyedExtras { extras, features, spawn_points, .. } = &self.keyed;
        Layer { config: &self.config, extras, features, spawn_points, blend: self.blend }
    }

    fn of(system: &System) -> Self {
        let keyed = KeyedExtras { features: system.features(), ..KeyedExtras::default() };
        Self { config: *system.config(), blend: Blend { source: 1, destination: 1 }, keyed }
    }
}

fn check_together(keyed: &[KeyedLayer]) -> Result<(), LayerError> {
    let mut layers = try_with_capacity(keyed.len()).map_err(at(0))?;
    layers.extend(keyed.iter().map(KeyedLayer::as_layer));
    Layer::check_together(&layers)
}

fn at(layer: usize) -> impl Fn(Error) -> LayerError {
    move |error| LayerError { layer, error }
}

impl Layers {
    /// With the first layer's role yet to be filled in.
    fn new(further: &[KeyedLayer]) -> Result<Box<Self>, LayerError> {
        let mut adapters = try_with_capacity(further.len()).map_err(at(0))?;
        let mut roles = try_with_capacity(further.len() + 1).map_err(at(0))?;
        roles.push(Role::default());
        for layer in further.iter().map(KeyedLayer::as_layer) {
            let system = System::from_layer(&layer).map_err(at(roles.len()))?;
            let (source, duration, look) = (layer.source(), layer.config.duration, look_of(&system));
            roles.push(Role { source, room: system.capacity(), duration, look, ..Role::default() });
            adapters.push(Adapter { texturing: Texturing::fixed(), ..Adapter::around(system) });
        }
        let layers = Self {
            further: adapters,
            room: roles.iter().map(|role| role.room).sum(),
            roles,
            seen: None,
            shared: None,
            count: 0,
            is_paused: false,
            needs_seed: true,
            has_stepped: false,
            all_collide: false,
            fading: Fading::new([1.0; 5]),
        };
        try_box(layers).map_err(at(0))
    }

    /// Takes the first layer as it now is to be what was loaded.
    fn adopt(&mut self, first: &System, duration: f32) {
        (self.roles[0].duration, self.roles[0].look) = (duration, look_of(first));
        self.fading = Fading::new(look_of(first));
    }
}

impl Adapter {
    /// The layers and the first one's system. A plain node becomes a whole effect of one layer.
    pub(super) fn whole(&mut self) -> Result<(&mut Layers, &mut System), Error> {
        let layers = match self.layers.take() {
            Some(layers) => layers,
            None => {
                let mut layers = Layers::new(&[]).map_err(|fault| fault.error)?;
                layers.adopt(&self.system, self.system.config().duration);
                layers
            }
        };
        Ok((self.layers.insert(layers), &mut self.system))
    }

    /// Replaces the whole effect, with the game's colliders and its choice of events, unless it is unusable. Of the first
    /// layer only our keys are taken, since the node has the rest.
    pub(crate) fn load_layers(&mut self, keyed: &[KeyedLayer]) -> Result<(), LayerError> {
        let Some((first, further)) = keyed.split_first() else { return Ok(()) };
        check_together(keyed)?;
        let is_whole = !further.is_empty() || first.keyed.features != FeatureSettings::default();
        let layers = is_whole.then(|| Layers::new(further)).transpose()?;
        load_extras(self.system(), &first.keyed).map_err(at(0))?;
        if std::mem::replace(&mut self.layers, layers).is_some() {
            self.system.set_world_colliders(&[]).map_err(at(0))?;
            self.system.record_events(EventKinds::default()).map_err(at(0))?;
        }
        let Some(layers) = &mut self.layers else { return Ok(()) };
        self.system.set_behavior(Behavior::Standard);
        layers.adopt(&self.system, first.config.duration);
        layers.roles[0].source = first.as_layer().source();
        layers.link(&mut self.system).map_err(at(0))
    }

    /// Replaces what our keys give the first layer, unless that is unusable.
    pub(crate) fn load_first_layer(&mut self, keyed: KeyedExtras) -> Result<(), LayerError> {
        if self.layers.is_none() && keyed.features == FeatureSettings::default() {
            return load_extras(self.system(), &keyed).map_err(at(0));
        }
        let further = self.layers.as_ref().map_or(&[][..], |layers| &layers.further);
        let mut all = try_with_capacity(further.len() + 1).map_err(at(0))?;
        all.push(KeyedLayer { keyed, ..KeyedLayer::of(&self.system) });
        all.extend(further.iter().map(|layer| KeyedLayer::of(&layer.system)));
        check_together(&all)?;
        load_extras(self.system(), &all[0].keyed).map_err(at(0))?;
        let (layers, first) = self.whole().map_err(at(0))?;
        layers.roles[0].source = all[0].as_layer().source();
        layers.fading.replace(look_of(first));
        layers.link(first).map_err(at(0))
    }
}
