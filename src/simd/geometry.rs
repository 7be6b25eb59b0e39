//! Points and matrices, one for each lane.

use super::{Lanes, Portable, math};

/// The matrix that changes nothing.
pub(crate) const IDENTITY: [f32; 4] = [1.0, 0.0, 0.0, 1.0];

/// A linear map for each lane: (x, y) becomes (ax + cy, bx + dy).
#[derive(Clone, Copy)]
pub(crate) struct Matrix<L>(pub [L; 4]);

impl<L: Lanes> Matrix<L> {
    #[inline(always)]
    pub fn splat([a, b, c, d]: [f32; 4]) -> Self {
        Self([L::splat(a), L::splat(b), L::splat(c), L::splat(d)])
    }

    /// Anticlockwise.
    #[inline(always)]
    pub fn rotation(radians: L) -> Self {
        let [sine, cosine] = math::sin_cos(radians);
        Self([cosine, sine, sine.negate(), cosine])
    }

    /// The other matrix and then this one.
    #[inline(always)]
    pub fn after(self, Self([a, b, c, d]): Self) -> Self {
        let ([a, b], [c, d]) = (self.apply([a, b]), self.apply([c, d]));
        Self([a, b, c, d])
    }

    #[inline(always)]
    pub fn determinant(self) -> L {
        let [a, b, c, d] = self.0;
        a * d - b * c
    }

    /// Like the engine, gives back the matrix itself if it has no inverse.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        let [a, b, c, d] = self.0;
        self.inverse_from([d, b.negate(), c.negate(), a], self.determinant())
    }

    /// The same, from an adjugate and a determinant, which may be those of a 3D matrix that this is the corner of.
    #[inline(always)]
    pub fn inverse_from(self, mut adjugate: [L; 4], determinant: L) -> Self {
        /// The engine's `MATH_TOLERANCE`.
        const SINGULAR: f32 = 2e-37;
        /// Beyond this, the distance that an emitter has moved would overflow.
        const STEEPEST: f32 = 1e15;
        let scale = L::splat(1.0) / determinant;
        for (entry, original) in adjugate.iter_mut().zip(self.0) {
            *entry = L::splat(SINGULAR).if_less(determinant.abs(), *entry * scale, original);
        }
        Self(adjugate).within(STEEPEST)
    }

    /// For a matrix that is the same in every lane.
    #[inline(always)]
    pub fn first_lane(self) -> [f32; 4] {
        let [a, b, c, d] = self.0;
        [a.lanes()[0], b.lanes()[0], c.lanes()[0], d.lanes()[0]]
    }

    #[inline(always)]
    pub fn within(mut self, bound: f32) -> Self {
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
    Matrix::<Portable>::splat(matrix).inverse().first_lane()
}

/// See `Matrix::apply`.
#[inline]
pub(crate) fn apply(matrix: [f32; 4], point: [f32; 2]) -> [f32; 2] {
    Matrix::<Portable>::splat(matrix).apply(Portable::splat2(point)).map(|axis| axis.lanes()[0])
}

#[inline(always)]
pub(crate) fn plus<L: Lanes>(a: [L; 2], b: [L; 2]) -> [L; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(crate) fn minus<L: Lanes>(a: [L; 2], b: [L; 2]) -> [L; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

#[inline(always)]
pub(crate) fn times<L: Lanes>([x, y]: [L; 2], factor: L) -> [L; 2] {
    [x * factor, y * factor]
}

#[inline(always)]
pub(crate) fn dot<L: Lanes>(a: [L; 2], b: [L; 2]) -> L {
    a[0] * b[0] + a[1] * b[1]
}

/// A quarter turn anticlockwise.
#[inline(always)]
pub(crate) fn left_of<L: Lanes>([x, y]: [L; 2]) -> [L; 2] {
    [y.negate(), x]
}

/// `share` of the way from one point to another.
#[inline(always)]
pub(crate) fn between<L: Lanes>(from: [L; 2], to: [L; 2], share: L) -> [L; 2] {
    plus(from, times(minus(to, from), share))
}

/// Far enough for any scene, and near enough that a product of two squares cannot overflow.
#[inline(always)]
pub(crate) fn bounded<L: Lanes>([x, y]: [L; 2]) -> [L; 2] {
    [x.clamp(-1e9, 1e9), y.clamp(-1e9, 1e9)]
}

/// `if_less` for a pair.
#[inline(always)]
pub(crate) fn pair_if_less<L: Lanes>(a: L, b: L, then: [L; 2], otherwise: [L; 2]) -> [L; 2] {
    [a.if_less(b, then[0], otherwise[0]), a.if_less(b, then[1], otherwise[1])]
}

/// The direction and the length of a `bounded` vector. One whose square is under `least` has the direction `fallback`.
#[inline(always)]
pub(crate) fn direction<L: Lanes>(vector: [L; 2], least: f32, fallback: [L; 2]) -> ([L; 2], L) {
    let square = dot(vector, vector);
    let scale = L::splat(1.0) / square.max(L::splat(least)).sqrt();
    (pair_if_less(square, L::splat(least), fallback, times(vector, scale)), square * scale)
}
