//! What changes over a life: the gradient, the size curve, and fading and scaling in.

use crate::Extras;
use crate::config::MAX_STOPS;
use crate::kernel::color::{self, Dimming, STEPS};
use crate::kernel::sprite::{Shade, base_color, base_half_size};
use crate::kernel::store::{Span, column};
use crate::lanes::{Lanes, Results, Scratch};

/// Straight lines between stops, as a sum of ramps, so that no lane has to look up its own segment.
#[derive(Clone, Copy, Debug, Default)]
struct Curve<V> {
    first: V,
    ramps: [Ramp<V>; MAX_STOPS - 1],
    ramp_count: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Ramp<V> {
    start: f32,
    steepness: f32,
    rise: V,
}

impl<V: Copy + Default> Curve<V> {
    /// Without any stop, it is `level` throughout.
    fn new(mut stops: impl Iterator<Item = (f32, V)>, level: V, minus: impl Fn(V, V) -> V) -> Self {
        let mut previous = stops.next().unwrap_or((0.0, level));
        let mut curve = Self { first: previous.1, ..Self::default() };
        for (ramp, stop) in curve.ramps.iter_mut().zip(stops) {
            *ramp = Ramp {
                start: previous.0,
                steepness: 1.0 / (stop.0 - previous.0).max(1e-6),
                rise: minus(stop.1, previous.1),
            };
            (previous, curve.ramp_count) = (stop, curve.ramp_count + 1);
        }
        curve
    }

    #[inline(always)]
    fn ramps(&self) -> &[Ramp<V>] {
        &self.ramps[..self.ramp_count]
    }
}

impl<V> Ramp<V> {
    /// 0 before it, and 1 after it.
    #[inline(always)]
    fn climbed<L: Lanes>(&self, age: L) -> L {
        ((age - L::splat(self.start)) * L::splat(self.steepness)).clamp(0.0, 1.0)
    }
}

/// The gradient, with the tint and opacity folded in, and the size curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Curves {
    color: Curve<[i16; 4]>,
    size: Curve<f32>,
    /// One over the seconds of fading in and of scaling in, or 0 for none.
    rise_rates: [f32; 2],
}

impl Default for Curves {
    fn default() -> Self {
        Self::of(&Extras::default())
    }
}

impl Curves {
    pub fn of(extras: &Extras) -> Self {
        let whole = [extras.tint[0], extras.tint[1], extras.tint[2], extras.opacity];
        let losses = |color: [f32; 4]| std::array::from_fn(|channel| color::loss_of(color[channel] * whole[channel]));
        let color_stops = extras.color_stops().iter().map(|stop| (stop.at, losses(stop.color)));
        let rise = |to: [i16; 4], from: [i16; 4]| std::array::from_fn(|channel| 2 * (to[channel] - from[channel]));
        Self {
            color: Curve::new(color_stops, losses([1.0; 4]), rise),
            size: Curve::new(extras.size_stops().iter().map(|stop| (stop.at, stop.scale)), 1.0, |to, from| to - from),
            rise_rates: [extras.fade_in, extras.scale_in]
                .map(|seconds| if seconds > 0.0 { 1.0 / seconds.max(1e-9) } else { 0.0 }),
        }
    }

    /// Each particle's `Shade`. Dead ones get no size.
    #[inline(always)]
    pub(super) fn shades<'s, L: Lanes>(
        &self,
        tile: Span<L>,
        premultiply: bool,
        scratch: &'s mut Scratch<2>,
    ) -> Results<'s, 2> {
        let [fade_rate, scale_rate] = self.rise_rates;
        let (first_dimming, first_scale) = (Dimming::<L>::splat(self.color.first), L::splat(self.size.first));
        let (color_ramps, size_ramps) = (self.color.ramps(), self.size.ramps());
        scratch.fill(
            tile.vectors(),
            #[inline(always)]
            |vector| {
                let (age, mut dimming, mut scale) = (age(tile, vector), first_dimming, first_scale);
                for ramp in color_ramps {
                    dimming = dimming.changed(ramp.rise, ramp.climbed(age));
                }
                for ramp in size_ramps {
                    scale = scale + ramp.climbed(age) * L::splat(ramp.rise);
                }
                let mut color = base_color(tile, vector).dimmed(dimming);
                if fade_rate > 0.0 {
                    color = color.dimmed(Dimming::of_alpha(risen(tile, vector, fade_rate)));
                }
                if scale_rate > 0.0 {
                    scale = scale * risen(tile, vector, scale_rate);
                }
                let half_size = base_half_size(tile, vector) * scale.abs();
                Shade::new(half_size, color, premultiply).hiding_dead(tile, vector).to_words()
            },
        )
    }
}

/// The share of the life that has passed.
#[inline(always)]
pub(super) fn age<L: Lanes>(tile: Span<L>, vector: usize) -> L {
    let [life, ageing] = tile.get([column::LIFE, column::AGEING], vector);
    L::splat(1.0) - life * ageing * L::splat(1.0 / STEPS)
}

#[inline(always)]
pub(super) fn seconds_lived<L: Lanes>(tile: Span<L>, vector: usize) -> L {
    let [life, ageing] = tile.get([column::LIFE, column::AGEING], vector);
    L::splat(STEPS) / ageing - life
}

#[inline(always)]
fn risen<L: Lanes>(tile: Span<L>, vector: usize, rate: f32) -> L {
    (seconds_lived(tile, vector) * L::splat(rate)).clamp(0.0, 1.0)
}
