//! An effect that is ready for a world to play.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::config::{Blend, Layer, LayerError};
use crate::emitter::Template;
use crate::error::{Error, Result, check_range};
use crate::heap::try_with_capacity;
use crate::sim::{EventKinds, next_seed};
use crate::simd::DefaultFloatMode;

/// An effect's layers, checked and made ready, so that playing it takes no memory. Any number of worlds and threads may
/// play one at once, and it may be freed while it plays.
#[derive(Debug)]
pub struct Prefab {
    /// Rises with each prefab. A world draws in its order.
    pub(super) number: u32,
    pub(super) layers: Vec<Prepared>,
}

#[derive(Debug)]
pub(super) struct Prepared {
    pub template: Template,
    pub role: Role,
    /// The events that its sub-emitters need.
    for_sub_emitters: EventKinds,
}

/// What a world needs to know of a running layer, besides its system.
#[derive(Clone, Copy, Debug)]
pub(super) struct Role {
    pub image: u64,
    pub blend: Blend,
    /// The layer that it is a sub-emitter of.
    pub source: Option<u8>,
    /// Whether it has sub-emitters.
    pub is_source: bool,
    /// The events that the game hears of.
    pub reports: EventKinds,
}

/// The seed of a layer of an effect that was given `seed`. The first layer's is that itself.
pub fn layer_seed(seed: u64, layer: usize) -> u64 {
    if layer == 0 { seed } else { next_seed(seed ^ ((layer as u64) << 56)) }
}

impl Prefab {
    /// `images` has a number of your own for each layer's texture, such as its handle. A world hands it back with each
    /// range, and joins neighbouring ranges that have the same number and blend.
    pub fn new(layers: &[Layer], images: &[u64]) -> std::result::Result<Self, LayerError> {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let (_float_mode, of_layer) = (DefaultFloatMode::enter(), |layer| move |error| LayerError { layer, error });
        if layers.is_empty() || images.len() != layers.len() {
            let error = Error::Invalid { field: "images", reason: "must be as many as the layers, and at least one" };
            return Err(LayerError { layer: images.len().min(layers.len()), error });
        }
        Layer::check_together(layers)?;
        let mut prepared = try_with_capacity(layers.len()).map_err(of_layer(0))?;
        for (number, (layer, &image)) in layers.iter().zip(images).enumerate() {
            let mut template = Template::new(layer).map_err(of_layer(number))?;
            let sub_emitters = layers.iter().filter(|other| other.source() == Some(number));
            let is_source = sub_emitters.clone().next().is_some();
            for sub_emitter in sub_emitters {
                template
                    .system
                    .prepare_as_source(sub_emitter.features.sub_emitter.trigger)
                    .map_err(of_layer(number))?;
            }
            let source = layer.source().map(|source| source as u8);
            let role = Role { image, blend: layer.blend, source, is_source, reports: EventKinds::default() };
            prepared.push(Prepared { for_sub_emitters: template.system.recorded_events(), template, role });
        }
        Ok(Self { number: MADE.fetch_add(1, Ordering::Relaxed), layers: prepared })
    }

    /// How many layers it has.
    pub fn layers(&self) -> usize {
        self.layers.len()
    }

    /// How much of [`WorldSettings::particles`](super::WorldSettings::particles) one play takes.
    pub fn capacity(&self) -> usize {
        self.layers.iter().map(|layer| layer.template.room()).sum()
    }

    /// Whether it draws in a way that instances cannot show.
    pub fn needs_quads(&self) -> bool {
        self.layers.iter().any(|layer| layer.template.system.needs_quads())
    }

    /// Makes later plays report these events of a layer, and no others.
    pub fn record_events(&mut self, layer: usize, kinds: EventKinds) -> Result<()> {
        check_range("layer", layer as f64, 0.0, (self.layers.len() - 1) as f64)?;
        let layer = &mut self.layers[layer];
        layer.template.system.record_events(kinds | layer.for_sub_emitters)?;
        layer.role.reports = kinds;
        Ok(())
    }
}

// The docs promise that threads can share one.
const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Prefab>();
};
