//! Speed over life. It scales the way that a particle goes and leaves its velocity alone, so it can stop and go again.

use super::curve::Curve;
use super::feature::Feature;
use crate::config::{Extras, FeatureSettings};
use crate::sim::{Hooks, Needs, Rules, Tile};
use crate::simd::{Lanes, Portable};

#[derive(Clone, Default)]
pub(crate) struct SpeedCurve(Option<Curve<f32>>);

impl SpeedCurve {
    pub(super) fn of(settings: &FeatureSettings) -> Self {
        Self((!settings.speed_stops.is_empty()).then(|| Curve::of_stops(&settings.speed_stops)))
    }

    pub fn factor(&self, age: f32) -> f32 {
        self.0.as_ref().map_or(1.0, |curve| curve.at(Portable::splat(age)).lanes()[0])
    }
}

impl Feature for SpeedCurve {
    fn is_active(&self) -> bool {
        self.0.is_some()
    }

    fn configure(&mut self, _: &Extras, settings: &FeatureSettings) {
        *self = Self::of(settings);
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.paces |= self.is_active();
    }
}

impl Hooks for SpeedCurve {
    #[inline(always)]
    fn pace<L: Lanes>(&self, tile: Tile<L>, vector: usize, factor: &mut L) {
        if let Some(curve) = &self.0 {
            *factor = *factor * curve.at(tile.age(vector));
        }
    }
}
