//! One emitter of an effect, and the rules that an effect's layers must keep together.

use std::fmt;

use super::{Blend, Config, Extras, FeatureSettings, MAX_LAYERS, MAX_PARTICLES, MAX_SUB_EMITTER_DEPTH, Trigger};
use crate::Error;

/// All the settings of one emitter.
#[derive(Clone, Copy, Debug)]
pub struct Layer<'a> {
    /// Those of cocos2d-x.
    pub config: &'a Config,
    /// The extras.
    pub extras: &'a Extras,
    /// The other features.
    pub features: &'a FeatureSettings,
    /// The points that [`Shape::Points`](super::Shape::Points) picks from.
    pub spawn_points: &'a [[f32; 2]],
    /// The factors that it is drawn with.
    pub blend: Blend,
}

/// What is wrong with an effect's layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LayerError {
    /// The first layer at fault, counting from 0.
    pub layer: usize,
    /// The fault.
    pub error: Error,
}

impl fmt::Display for LayerError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "layer {}: {}", self.layer, self.error)
    }
}

impl std::error::Error for LayerError {}

impl Layer<'_> {
    /// The layer that its particles come from, if it is a sub-emitter.
    pub fn source(&self) -> Option<usize> {
        let sub_emitter = &self.features.sub_emitter;
        (sub_emitter.trigger != Trigger::None).then_some(sub_emitter.source as usize)
    }

    /// The most quads that it draws.
    pub fn capacity(&self) -> usize {
        (self.config.total_particles as usize).saturating_mul(self.features.quads_per_particle())
    }

    /// Checks what layers must keep together: their number, their size in all, and their sub-emitters' links.
    pub fn check_together(layers: &[Self]) -> Result<(), LayerError> {
        let fault = |layer, field, reason| Err(LayerError { layer, error: Error::Invalid { field, reason } });
        const { assert!(MAX_LAYERS == 32 && MAX_SUB_EMITTER_DEPTH == 4 && MAX_PARTICLES == 16_777_216) };
        if layers.len() > MAX_LAYERS {
            return fault(MAX_LAYERS, "layers", "are more than the limit of 32");
        }
        let mut quads = 0_usize;
        for (number, layer) in layers.iter().enumerate() {
            quads = quads.saturating_add(layer.capacity());
            if quads > MAX_PARTICLES as usize {
                return fault(number, "total_particles", "takes the effect past the limit of 16777216 quads");
            }
            let Some(source) = layer.source() else { continue };
            let Some(source) = layers.get(source) else { return fault(number, "source", "names no layer") };
            let births = u64::from(source.config.total_particles) * u64::from(layer.features.sub_emitter.count);
            if births > MAX_PARTICLES.into() {
                return fault(number, "count", "could set off more than the limit of 16777216 births at once");
            }
            let sources = std::iter::successors(layer.source(), |source| layers.get(*source)?.source());
            match sources.take(MAX_LAYERS).count() {
                MAX_LAYERS => return fault(number, "source", "leads into a cycle of sub-emitters"),
                depth if depth > MAX_SUB_EMITTER_DEPTH => {
                    return fault(number, "source", "makes a chain of more than the limit of 4 sub-emitters");
                }
                _ => {}
            }
        }
        Ok(())
    }
}
