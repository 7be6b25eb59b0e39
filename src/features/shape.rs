//! Births at random places on a shape, spread evenly by area or length, and launched away from it.

use std::sync::Arc;

use super::feature::Feature;
use super::spacing::Places;
use crate::config::{self, EmitterMode, Extras, FeatureSettings};
use crate::particles::column;
use crate::sim::{Births, Hooks, Random};
use crate::simd::geometry::{Matrix, minus, plus};
use crate::simd::math::{self, RADIANS_PER_DEGREE};
use crate::simd::{Lanes, Register};

/// It takes draws 0 and 1 of the features' random stream.
const FIRST_DRAW: usize = 0;

#[derive(Clone, Default)]
pub(crate) struct Shape {
    kind: Option<config::Shape>,
    outward: bool,
    /// Inner and outer.
    radii: [f32; 2],
    angle: f32,
    arc: f32,
    size: [f32; 2],
    places: Option<Places>,
    /// Shared by the emitters of one effect.
    pub points: Option<Arc<Vec<[f32; 2]>>>,
}

impl Feature for Shape {
    fn is_active(&self) -> bool {
        self.kind.is_some() || self.outward
    }

    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        (self.kind, self.outward) = (Some(extras.shape).filter(|kind| *kind != config::Shape::None), extras.outward);
        (self.radii, self.size) = ([extras.shape_inner_radius, extras.shape_radius], extras.shape_size);
        (self.angle, self.arc) = (extras.shape_angle, extras.shape_arc);
        self.places = Places::of(settings);
    }
}

impl Hooks for Shape {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let config = &births.rules.config;
        if config.emitter_mode != EmitterMode::Gravity {
            return;
        }
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                let mut draws = births.random(number, FIRST_DRAW).draw_pair();
                if let Some(places) = self.places {
                    draws = self.spaced(draws, places, places.taken(births, number));
                }
                let position = plus(slots.get(column::POSITION), self.offset(draws));
                slots.set(column::POSITION, position);
                let velocity = slots.get(column::VELOCITY);
                births.relaunch(
                    slots,
                    if self.outward { self.turn_outward(velocity, position, config) } else { velocity },
                );
            },
        );
    }
}

impl Shape {
    pub fn points(&self) -> &[[f32; 2]] {
        self.points.as_deref().map_or(&[], Vec::as_slice)
    }

    /// The draws that put births at even steps along the shape. A circle's radius stays random.
    #[inline(always)]
    fn spaced<L: Lanes>(&self, [first, second]: [L; 2], places: Places, place: L) -> [L; 2] {
        let one = L::splat(1.0);
        match self.kind {
            Some(config::Shape::Circle) if self.arc >= 360.0 => [first, places.round(place)],
            Some(config::Shape::Circle) => [first, places.across(place)],
            Some(config::Shape::RectangleOutline) => {
                let halves = places.round(place);
                let half = math::floor(halves);
                [(halves - half) * L::splat(2.0) - one, L::splat(0.5) - half]
            }
            Some(config::Shape::Points) => [places.round(place + L::splat(0.5)) - one, second],
            _ => [places.across(place), second],
        }
    }

    /// An offset from the shape's centre, made from two draws in -1..1.
    #[inline(always)]
    fn offset<L: Lanes>(&self, [first, second]: [L; 2]) -> [L; 2] {
        let share = first * L::splat(0.5) + L::splat(0.5);
        let ([half_width, half_height], points) = (self.size.map(|side| 0.5 * side), self.points());
        match self.kind {
            Some(config::Shape::Circle) => {
                let [inner, outer] = self.radii.map(|radius| radius * radius);
                let radius = (L::splat(inner) + L::splat(outer - inner) * share).sqrt();
                let degrees = L::splat(self.angle) + L::splat(0.5 * self.arc) * second;
                let [sine, cosine] = math::sin_cos(degrees * L::splat(RADIANS_PER_DEGREE));
                [cosine * radius, sine * radius]
            }
            Some(config::Shape::Line) => [L::splat(half_width) * first, L::splat(half_height) * first],
            Some(config::Shape::RectangleOutline) => {
                // Along the top and down the right side; the sign of the other draw picks that half or the opposite one.
                let [width, height] = L::splat2([half_width.abs(), half_height.abs()]);
                let along = (width + height) * (share + share);
                let x = (along - width).min(width);
                let y = height - (along - width - width).max(L::zero());
                [x.flip_sign(second), y.flip_sign(second)]
            }
            Some(config::Shape::Points) if !points.is_empty() => {
                let (mut x, mut y) = (L::zero(), L::zero());
                let indices = share * L::splat(points.len() as f32);
                for lane in 0..L::WIDTH {
                    let index = (indices.lanes()[lane] as usize).min(points.len() - 1);
                    [x.lanes_mut()[lane], y.lanes_mut()[lane]] = points[index];
                }
                [x, y]
            }
            _ => [L::zero(); 2],
        }
    }

    /// Turns the launch from `angle` to the outward direction, so that it keeps its variance.
    #[inline(always)]
    fn turn_outward<L: Lanes>(&self, velocity: [L; 2], position: [L; 2], config: &config::Config) -> [L; 2] {
        let [x, y] = match self.kind {
            Some(config::Shape::Line) => L::splat2([-self.size[1], self.size[0]]),
            _ => minus(position, L::splat2(config.source_position)),
        };
        let square = x * x + y * y;
        let scale = L::splat(config.forwards()) / square.max(L::splat(f32::MIN_POSITIVE)).sqrt();
        let spread = Matrix::rotation(L::splat(-config.angle * RADIANS_PER_DEGREE)).apply(velocity);
        let turned = Matrix([x * scale, y * scale, (y * scale).negate(), x * scale]).apply(spread);
        [L::zero().if_less(square, turned[0], velocity[0]), L::zero().if_less(square, turned[1], velocity[1])]
    }
}
