//! The shape of a quad: stretched by speed, scaled along each axis, set off from its pivot, and turned to undo an atlas.

use super::curve::Curve;
use super::feature::Feature;
use super::speed_curve::SpeedCurve;
use crate::config::{self, Extras, FeatureSettings, ImageRotation};
use crate::particles::column;
use crate::sim::{Hooks, Needs, Outline, Rules, Tile};
use crate::simd::geometry::{bounded, direction, left_of, plus, times};
use crate::simd::{Lanes, math};

#[derive(Clone, Default)]
#[repr(C)]
pub(crate) struct Sprite {
    is_on: bool,
    settings: config::Sprite,
    /// Of the width and the height.
    curves: Option<[Curve<f32>; 2]>,
    speed_curve: SpeedCurve,
}

impl Feature for Sprite {
    fn is_active(&self) -> bool {
        self.is_on
    }

    fn configure(&mut self, _: &Extras, settings: &FeatureSettings) {
        let stops = [&settings.width_stops, &settings.height_stops];
        let curves = stops.iter().any(|stops| !stops.is_empty()).then(|| stops.map(|stops| Curve::of_stops(stops)));
        let speed_curve = SpeedCurve::of(settings);
        *self = Self { is_on: settings.reshapes_quads(), settings: settings.sprite, curves, speed_curve };
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.outlines |= self.is_on;
    }
}

impl Hooks for Sprite {
    #[inline(always)]
    fn outline<L: Lanes>(&self, tile: Tile<L>, vector: usize, outline: &mut Outline<L>) {
        let config::Sprite { stretch, pivot, curve_repeats, image_rotation, .. } = self.settings;
        let Outline { half_size: [mut width, mut height], direction: mut right, mut offset } = *outline;
        if stretch != 0.0 {
            let (heading, mut speed) = direction(bounded(tile.velocity(vector)), 1e-30, L::splat2([1.0, 0.0]));
            self.speed_curve.pace(tile, vector, &mut speed);
            right = plus(times(heading, right[0]), times(left_of(heading), right[1]));
            // A dead one stays a point.
            let life = tile.span.column(column::LIFE).get(vector);
            width = L::zero().if_less(life, width + speed.abs() * L::splat(0.5 * stretch), width);
        }
        if let Some([for_width, for_height]) = &self.curves {
            let mut at = tile.age(vector);
            if curve_repeats != 1.0 {
                at = at.clamp(0.0, 1.0) * L::splat(curve_repeats);
                at = at - math::floor(at);
            }
            (width, height) = (width * for_width.at(at), height * for_height.at(at));
        }
        if pivot != [0.0; 2] {
            let [x, y] = [width * L::splat(-2.0 * pivot[0]), height * L::splat(-2.0 * pivot[1])];
            offset = plus(offset, plus(times(right, x), times(left_of(right), y)));
        }
        // Turning the quad back is the same as turning the image back, and leaves the writer's coordinates alone.
        let (half_size, direction) = match image_rotation {
            ImageRotation::None => ([width, height], right),
            ImageRotation::Clockwise => ([height, width], left_of(right)),
            ImageRotation::Anticlockwise => ([height, width], [right[1], right[0].negate()]),
        };
        *outline = Outline { half_size, direction, offset };
    }
}
