use crate::config::MAX_MAGNITUDE;
use crate::lanes::{Lanes, Portable};

/// Where the emitter is and where its vertices go, in the form that the kernel uses.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct View {
    /// The origin that a particle born now remembers.
    pub origin: [f32; 2],
    /// Maps the emitter's movement since a birth into node space: a, b, c, d.
    pub movement_to_node: [f32; 4],
    /// Maps node space to the output, unless they differ only by the translation: a, b, c, d.
    pub node_to_output: Option<[f32; 4]>,
    pub translation: [f32; 2],
    pub y_down: bool,
}

impl View {
    /// The matrix that changes nothing.
    pub(crate) const UNTURNED: [f32; 4] = [1.0, 0.0, 0.0, 1.0];
}

/// A linear map for each lane: (x, y) becomes (ax + cy, bx + dy).
#[derive(Clone, Copy)]
pub(super) struct Matrix<L>(pub [L; 4]);

impl<L: Lanes> Matrix<L> {
    #[inline(always)]
    pub fn splat([a, b, c, d]: [f32; 4]) -> Self {
        Self([L::splat(a), L::splat(b), L::splat(c), L::splat(d)])
    }

    /// The other matrix and then this one, within the bounds of an output transform.
    #[inline(always)]
    pub fn after(self, Self([a, b, c, d]): Self) -> Self {
        let ([a, b], [c, d]) = (self.apply([a, b]), self.apply([c, d]));
        Self([a, b, c, d]).within(MAX_MAGNITUDE as f32)
    }

    /// Like the engine, gives back the matrix itself if it has no inverse.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        const SINGULAR: f32 = 2e-37;
        // Beyond this, a trail would overflow.
        const STEEPEST: f32 = 1e15;
        let [a, b, c, d] = self.0;
        let determinant = a * d - b * c;
        let scale = L::splat(1.0) / determinant;
        let mut inverse = [d, b.negate(), c.negate(), a];
        for (entry, original) in inverse.iter_mut().zip(self.0) {
            *entry = L::splat(SINGULAR).if_less(determinant.abs(), *entry * scale, original);
        }
        Self(inverse).within(STEEPEST)
    }

    #[inline(always)]
    fn within(mut self, bound: f32) -> Self {
        for entry in &mut self.0 {
            *entry = entry.clamp(-bound, bound);
        }
        self
    }

    #[inline(always)]
    pub fn apply(self, [x, y]: [L; 2]) -> [L; 2] {
        let [a, b, c, d] = self.0;
        [a * x + c * y, b * x + d * y]
    }
}

/// See `Matrix::inverse`.
#[inline]
pub(crate) fn inverse(matrix: [f32; 4]) -> [f32; 4] {
    Matrix::<Portable>::splat(matrix).inverse().0.map(|entry| entry.lanes()[0])
}

/// See `Matrix::apply`.
#[inline]
pub(crate) fn apply(matrix: [f32; 4], point: [f32; 2]) -> [f32; 2] {
    Matrix::<Portable>::splat(matrix).apply(Portable::splat2(point)).map(|axis| axis.lanes()[0])
}

#[inline(always)]
pub(super) fn plus<L: Lanes>(a: [L; 2], b: [L; 2]) -> [L; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(super) fn minus<L: Lanes>(a: [L; 2], b: [L; 2]) -> [L; 2] {
    [a[0] - b[0], a[1] - b[1]]
}
