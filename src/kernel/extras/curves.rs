//! What changes over a life: the gradient, the size curve, fading and scaling in, and the atlas frame.

use crate::config::MAX_STOPS;
use crate::kernel::color::{Color, STEPS};
use crate::kernel::sprite::{Shade, base_color, base_half_size};
use crate::kernel::store::{Span, column};
use crate::lanes::{Lanes, math};
use crate::{AtlasMode, Extras};

/// Straight lines between stops, as a sum of ramps, so that no lane has to look up its own segment.
#[derive(Clone, Copy, Debug)]
struct Curve<const N: usize> {
    first: [f32; N],
    ramps: [Ramp<N>; MAX_STOPS - 1],
    ramp_count: usize,
}

#[derive(Clone, Copy, Debug)]
struct Ramp<const N: usize> {
    start: f32,
    steepness: f32,
    rise: [f32; N],
}

impl<const N: usize> Curve<N> {
    /// Through `stops`, all multiplied by `scale`; without any, it is `scale` throughout.
    fn new(stops: impl Iterator<Item = (f32, [f32; N])>, scale: [f32; N]) -> Self {
        let mut stops = stops.map(|(at, values)| (at, std::array::from_fn(|index| values[index] * scale[index])));
        let mut previous = stops.next().unwrap_or((0.0, scale));
        let mut curve =
            Self { first: previous.1, ramps: [Ramp { start: 0.0, steepness: 0.0, rise: [0.0; N] }; _], ramp_count: 0 };
        for (ramp, stop) in curve.ramps.iter_mut().zip(stops) {
            let rise = std::array::from_fn(|index| stop.1[index] - previous.1[index]);
            *ramp = Ramp { start: previous.0, steepness: 1.0 / (stop.0 - previous.0).max(1e-6), rise };
            (previous, curve.ramp_count) = (stop, curve.ramp_count + 1);
        }
        curve
    }

    #[inline(always)]
    fn at<L: Lanes>(&self, age: L) -> [L; N] {
        let mut values = [L::zero(); N];
        for (value, first) in values.iter_mut().zip(self.first) {
            *value = L::splat(first);
        }
        for ramp in &self.ramps[..self.ramp_count] {
            let climbed = ((age - L::splat(ramp.start)) * L::splat(ramp.steepness)).clamp(0.0, 1.0);
            for (value, rise) in values.iter_mut().zip(ramp.rise) {
                *value = *value + climbed * L::splat(rise);
            }
        }
        values
    }
}

/// The gradient, with the tint and opacity folded in, and the size curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curves {
    color: Curve<4>,
    size: Curve<1>,
}

impl Default for Curves {
    fn default() -> Self {
        Self::of(&Extras::default())
    }
}

impl Curves {
    pub fn of(extras: &Extras) -> Self {
        let [red, green, blue] = extras.tint;
        Self {
            color: Curve::new(
                extras.color_stops().iter().map(|stop| (stop.at, stop.color)),
                [red, green, blue, extras.opacity],
            ),
            size: Curve::new(extras.size_stops().iter().map(|stop| (stop.at, [stop.scale])), [1.0]),
        }
    }

    /// Dead particles get no size.
    #[inline(always)]
    pub(super) fn shade<L: Lanes>(&self, extras: &Extras, tile: Span<L>, vector: usize, premultiply: bool) -> Shade<L> {
        let age = age(tile, vector);
        let (mut factors, [mut scale]) = (self.color.at(age), self.size.at(age));
        if extras.fade_in > 0.0 {
            factors[3] = factors[3] * rise(seconds_lived(tile, vector), extras.fade_in);
        }
        if extras.scale_in > 0.0 {
            scale = scale * rise(seconds_lived(tile, vector), extras.scale_in);
        }
        let mut color = base_color(tile, vector);
        if extras.changes_color() {
            color = color.times(Color::from_channels(factors));
        }
        let half_size = base_half_size(tile, vector) * scale.abs();
        Shade::new(half_size, color, premultiply).hiding_dead(tile, vector)
    }
}

/// The share of the life that has passed.
#[inline(always)]
fn age<L: Lanes>(tile: Span<L>, vector: usize) -> L {
    let [life, ageing] = tile.get([column::LIFE, column::AGEING], vector);
    L::splat(1.0) - life * ageing * L::splat(1.0 / STEPS)
}

#[inline(always)]
fn seconds_lived<L: Lanes>(tile: Span<L>, vector: usize) -> L {
    let [life, ageing] = tile.get([column::LIFE, column::AGEING], vector);
    L::splat(STEPS) / ageing - life
}

#[inline(always)]
fn rise<L: Lanes>(lived: L, seconds: f32) -> L {
    (lived * L::splat(1.0 / seconds.max(1e-9))).clamp(0.0, 1.0)
}

/// The number of each particle's atlas frame.
#[inline(always)]
pub(super) fn frame<L: Lanes>(extras: &Extras, tile: Span<L>, vector: usize) -> L {
    let frames = extras.frame_count() as f32;
    let chance = match extras.atlas_mode {
        AtlasMode::Random | AtlasMode::LoopFromRandom if frames > 1.0 => tile.column(column::CHANCE).get(vector),
        _ => L::zero(),
    };
    // Steps often end exactly where a frame does. Without this, rounding would change some particles a step late.
    let nudge = L::splat(0.01);
    let frame = match extras.atlas_mode {
        AtlasMode::OverLife => age(tile, vector) * L::splat(frames) + nudge,
        AtlasMode::Random => chance * L::splat(frames),
        AtlasMode::Loop | AtlasMode::LoopFromRandom => {
            let played = seconds_lived(tile, vector) * L::splat(extras.atlas_rate) + nudge;
            let laps = played * L::splat(1.0 / frames) + chance;
            (laps - math::floor(laps)) * L::splat(frames)
        }
    };
    math::floor(frame.clamp(0.25, frames - 0.5))
}

/// The texture rectangle of each particle's `frame`.
#[inline(always)]
pub(super) fn frame_rect<L: Lanes>(extras: &Extras, [left, top, right, bottom]: [f32; 4], frame: L) -> [L; 4] {
    let (columns, rows) = (extras.atlas_columns as f32, extras.atlas_rows as f32);
    let row = math::floor((frame + L::splat(0.5)) * L::splat(1.0 / columns));
    let column = frame - row * L::splat(columns);
    let [width, height] = L::splat2([(right - left) / columns, (bottom - top) / rows]);
    let (left, top) = (L::splat(left) + column * width, L::splat(top) + row * height);
    [left, top, left + width, top + height]
}
