//! A value that changes over a life.

use crate::config::{CurveStop, MAX_STOPS};
use crate::simd::Lanes;

/// Straight lines between stops, as a sum of ramps, so that no lane has to look up its own segment.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(super) struct Curve<V> {
    pub first: V,
    ramp_count: usize,
    ramps: [Ramp<V>; MAX_STOPS - 1],
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ramp<V> {
    start: f32,
    steepness: f32,
    pub rise: V,
}

impl<V: Copy + Default> Curve<V> {
    /// Without any stop, it is `level` throughout.
    pub fn new(mut stops: impl Iterator<Item = (f32, V)>, level: V, minus: impl Fn(V, V) -> V) -> Self {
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
    pub fn ramps(&self) -> &[Ramp<V>] {
        &self.ramps[..self.ramp_count]
    }
}

impl Curve<f32> {
    /// Without any stop, it is 1 throughout.
    pub fn of_factors(stops: impl Iterator<Item = (f32, f32)>) -> Self {
        Self::new(stops, 1.0, |to, from| to - from)
    }

    #[inline(never)]
    pub fn of_stops(stops: &[CurveStop]) -> Self {
        Self::of_factors(stops.iter().map(|stop| (stop.at, stop.scale)))
    }

    #[inline(always)]
    pub fn at<L: Lanes>(&self, age: L) -> L {
        let mut value = L::splat(self.first);
        for ramp in self.ramps() {
            value = value + ramp.climbed(age) * L::splat(ramp.rise);
        }
        value
    }
}

impl<V> Ramp<V> {
    /// 0 before it, and 1 after it.
    #[inline(always)]
    pub fn climbed<L: Lanes>(&self, age: L) -> L {
        ((age - L::splat(self.start)) * L::splat(self.steepness)).clamp(0.0, 1.0)
    }
}
