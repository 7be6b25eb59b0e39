use crate::lanes::Lanes;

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

/// A linear map for each lane: (x, y) becomes (ax + cy, bx + dy).
#[derive(Clone, Copy)]
pub(super) struct Matrix<L>(pub [L; 4]);

impl<L: Lanes> Matrix<L> {
    #[inline(always)]
    pub fn splat([a, b, c, d]: [f32; 4]) -> Self {
        Self([L::splat(a), L::splat(b), L::splat(c), L::splat(d)])
    }

    #[inline(always)]
    pub fn apply(self, [x, y]: [L; 2]) -> [L; 2] {
        let [a, b, c, d] = self.0;
        [a * x + c * y, b * x + d * y]
    }
}

#[inline(always)]
pub(super) fn plus<L: Lanes>(a: [L; 2], b: [L; 2]) -> [L; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

#[inline(always)]
pub(super) fn minus<L: Lanes>(a: [L; 2], b: [L; 2]) -> [L; 2] {
    [a[0] - b[0], a[1] - b[1]]
}
