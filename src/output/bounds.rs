use super::write::{Source, corners};
use crate::simd::Lanes;

/// A box around every live particle's quad, in the output's space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Bounds {
    /// The least x and y.
    pub min: [f32; 2],
    /// The greatest x and y.
    pub max: [f32; 2],
}

impl Bounds {
    pub(crate) fn empty() -> Self {
        Self { min: [f32::INFINITY; 2], max: [f32::NEG_INFINITY; 2] }
    }

    pub(super) fn enclose_point(&mut self, point: [f32; 2]) {
        for (axis, value) in point.into_iter().enumerate() {
            (self.min[axis], self.max[axis]) = (self.min[axis].min(value) + 0.0, self.max[axis].max(value) + 0.0);
        }
    }

    /// Grows the box around the first `count` quads of a tile.
    #[inline(always)]
    pub(super) fn enclose<L: Lanes>(&mut self, source: &impl Source<L>, count: usize) {
        for axis in 0..2 {
            let (mut min, mut max) = (L::splat(self.min[axis]), L::splat(self.max[axis]));
            for vector in 0..count.div_ceil(L::WIDTH) {
                let [a, b, c, d] = corners(source.quad(vector));
                let mut low = a[axis].min(b[axis]).min(c[axis].min(d[axis]));
                let mut high = a[axis].max(b[axis]).max(c[axis].max(d[axis]));
                if let live @ ..16 = count - vector * L::WIDTH {
                    low.lanes_mut().iter_mut().skip(live).for_each(|lane| *lane = f32::INFINITY);
                    high.lanes_mut().iter_mut().skip(live).for_each(|lane| *lane = f32::NEG_INFINITY);
                }
                (min, max) = (min.min(low), max.max(high));
            }
            // Adding zero settles the sign of a zero, which instruction sets disagree about.
            self.min[axis] = min.lanes().iter().copied().fold(f32::INFINITY, f32::min) + 0.0;
            self.max[axis] = max.lanes().iter().copied().fold(f32::NEG_INFINITY, f32::max) + 0.0;
        }
    }
}
