//! Where the emitter has been, for births along the way and for the velocity that they inherit.

use super::rules::Rules;
use crate::simd::geometry::Matrix;
use crate::simd::{Lanes, Portable, math};

/// The emitter at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Location {
    pub origin: [f32; 2],
    /// From node space to the world.
    pub axes: [f32; 4],
}

impl Location {
    /// After `share` (0..1) of the way to `to`, on a straight line.
    #[inline(always)]
    pub fn origin_towards<L: Lanes>(&self, to: &Self, share: L) -> [L; 2] {
        let (from, to) = (self.origin, to.origin);
        [L::splat(from[0]) + L::splat(to[0] - from[0]) * share, L::splat(from[1]) + L::splat(to[1] - from[1]) * share]
    }

    /// The same for the axes. They turn the short way at an even pace, since a plain blend would shrink them on the way.
    #[inline(always)]
    pub fn axes_towards<L: Lanes>(&self, to: &Self, share: L) -> Matrix<L> {
        let handedness = |axes| Matrix::<Portable>::splat(axes).determinant().lanes()[0];
        // No turn leads to a mirror image.
        if self.axes == to.axes || handedness(self.axes) * handedness(to.axes) < 0.0 {
            return Matrix::splat(to.axes);
        }
        let ([a, b, c, d], [e, f, g, h]) = (self.axes, to.axes);
        let angle = math::atan2(L::splat(a * f - b * e + c * h - d * g), L::splat(a * e + b * f + c * g + d * h));
        let Matrix(mut blend) = Matrix::rotation(angle.negate()).after(Matrix::splat(to.axes));
        for (entry, from) in blend.iter_mut().zip(self.axes) {
            *entry = L::splat(from) + (*entry - L::splat(from)) * share;
        }
        Matrix::rotation(angle * share).after(Matrix(blend))
    }
}

/// The emitter's move during the latest update. The default knows of none, so the next place is reached by a jump.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Path {
    is_known: bool,
    from: Location,
    to: Location,
    /// Where the steps before the latest update ended, and where those since have. Fixed steps lag behind the updates.
    stepped: [Location; 2],
    /// Points per second, in the space of the origins.
    pub velocity: [f32; 2],
}

impl Path {
    /// Starts an update of `seconds`, whose steps, if it has any, end at `last_share` of it.
    pub(super) fn follow(&mut self, rules: &Rules, seconds: f32, last_share: Option<f32>) {
        let now = Location { origin: rules.view.origin, axes: rules.placement.axes() };
        if self.is_known && seconds > 0.0 {
            (self.from, self.stepped[0]) = (self.to, self.stepped[1]);
            self.velocity = [0, 1].map(|axis| (now.origin[axis] - self.from.origin[axis]) / seconds);
        } else {
            // A move that took no time is a jump.
            (self.from, self.stepped[0]) = (now, now);
        }
        (self.is_known, self.to) = (true, now);
        self.stepped[1] = last_share.map_or(self.stepped[0], |share| self.at(share));
    }

    /// Where the update's first step starts.
    pub(super) fn start(&self) -> Location {
        self.stepped[0]
    }

    /// After `share` of the update.
    pub(super) fn at(&self, share: f32) -> Location {
        if share >= 1.0 || self.from == self.to {
            return self.to;
        }
        let share = Portable::splat(share);
        let origin = self.from.origin_towards(&self.to, share).map(|axis| axis.lanes()[0]);
        Location { origin, axes: self.from.axes_towards(&self.to, share).first_lane() }
    }
}
