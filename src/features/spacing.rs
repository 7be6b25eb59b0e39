//! Births that take evenly spaced places in turn. Without a shape, the places are launch angles.

use super::feature::Feature;
use crate::config::{EmitterMode, Extras, FeatureSettings, Shape};
use crate::particles::column;
use crate::sim::{Births, Hooks};
use crate::simd::geometry::{dot, times};
use crate::simd::math::{self, RADIANS_PER_DEGREE};
use crate::simd::{Lanes, Register};

/// How many there are.
#[derive(Clone, Copy)]
pub(super) struct Places(u32);

impl Places {
    pub fn of(settings: &FeatureSettings) -> Option<Self> {
        (settings.spacing.places > 0).then_some(Self(settings.spacing.places))
    }

    /// The place of each of the vector of births from `number` on.
    #[inline(always)]
    pub fn taken<L: Lanes>(self, births: &Births, number: usize) -> L {
        let turn = math::counting_from::<L>(((births.earlier % self.0 + number as u32) % self.0) as usize);
        let places = L::splat(self.0 as f32);
        turn - math::floor((turn + L::splat(0.5)) / places) * places
    }

    /// From 0 up to 2, for a way that ends where it starts.
    #[inline(always)]
    pub fn round<L: Lanes>(self, place: L) -> L {
        (place + place) / L::splat(self.0 as f32)
    }

    /// From -1 to 1, with a place at each end.
    #[inline(always)]
    pub fn across<L: Lanes>(self, place: L) -> L {
        let gaps = (self.0 - 1) as f32;
        (place + place - L::splat(gaps)) / L::splat(gaps.max(1.0))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Spacing {
    places: Option<Places>,
    has_shape: bool,
}

impl Feature for Spacing {
    fn is_active(&self) -> bool {
        self.places.is_some()
    }

    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        (self.places, self.has_shape) = (Places::of(settings), extras.shape != Shape::None);
    }
}

impl Hooks for Spacing {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let config = &births.rules.config;
        let is_launched = config.emitter_mode == EmitterMode::Gravity;
        let Some(places) = self.places.filter(|_| !(is_launched && self.has_shape)) else { return };
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                let place: L = places.taken(births, number);
                let turn = match config.angle_var.abs() {
                    180.0.. => places.round(place) * L::splat(180.0),
                    variance => places.across(place) * L::splat(variance),
                };
                let angle = (L::splat(config.angle) + turn) * L::splat(RADIANS_PER_DEGREE);
                if is_launched {
                    let (velocity, [sine, cosine]) = (slots.get(column::VELOCITY), math::sin_cos(angle));
                    let speed = dot(velocity, velocity).sqrt().flip_sign(L::splat(config.speed));
                    births.relaunch(slots, times([cosine, sine], speed));
                } else {
                    slots.set([column::POSITION[0]], [angle]);
                }
            },
        );
    }
}
