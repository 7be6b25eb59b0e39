use std::mem::MaybeUninit;

use super::Lanes;

/// Particles in a tile: few enough that what one stage hands the next stays in the nearest cache.
pub(crate) const TILE: usize = 256;

/// Stack space for `N` results for each particle of a tile. Clearing it would cost more than updating a small system.
#[repr(C, align(64))]
pub(crate) struct Scratch<const N: usize>([MaybeUninit<[f32; TILE]>; N]);

/// The part of a scratch that has been written, which can be read as vectors of any width.
#[derive(Clone, Copy)]
pub(crate) struct Results<'a, const N: usize> {
    scratch: &'a Scratch<N>,
    particles: usize,
}

/// The same, while it can still be rearranged.
pub(crate) struct Filled<'a, const N: usize> {
    scratch: &'a mut Scratch<N>,
    particles: usize,
}

impl<const N: usize> Scratch<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([const { MaybeUninit::uninit() }; N])
    }

    #[inline(always)]
    pub fn empty(&self) -> Results<'_, N> {
        Results { scratch: self, particles: 0 }
    }

    #[inline(always)]
    pub fn fill<L: Lanes>(&mut self, vectors: usize, results: impl FnMut(usize) -> [L; N]) -> Results<'_, N> {
        self.fill_mut(vectors, results).results()
    }

    #[inline(always)]
    pub fn fill_mut<L: Lanes>(&mut self, vectors: usize, mut results: impl FnMut(usize) -> [L; N]) -> Filled<'_, N> {
        assert!(vectors <= TILE / L::WIDTH);
        for vector in 0..vectors {
            let results = results(vector);
            for (column, result) in self.0.iter_mut().zip(&results) {
                // SAFETY: the vector lies inside the column, which is aligned for any lanes.
                unsafe { column.as_mut_ptr().cast::<L>().add(vector).write(*result) };
            }
        }
        Filled { scratch: self, particles: vectors * L::WIDTH }
    }
}

impl<'a, const N: usize> Filled<'a, N> {
    /// Reverses the order of the first `particles`, or of all if there are fewer.
    #[inline(always)]
    pub fn reverse(&mut self, particles: usize) {
        for column in &mut self.scratch.0 {
            // SAFETY: `fill_mut` wrote these.
            unsafe { std::slice::from_raw_parts_mut(column.as_mut_ptr().cast::<f32>(), particles.min(self.particles)) }
                .reverse();
        }
    }

    #[inline(always)]
    pub fn results(self) -> Results<'a, N> {
        Results { scratch: self.scratch, particles: self.particles }
    }
}

impl<const N: usize> Results<'_, N> {
    #[inline(always)]
    pub fn one(self, particle: usize) -> [f32; N] {
        assert!(particle < self.particles);
        // SAFETY: `fill` wrote this lane.
        self.scratch.0.each_ref().map(|column| unsafe { column.as_ptr().cast::<f32>().add(particle).read() })
    }

    #[inline(always)]
    pub fn get<L: Lanes>(self, vector: usize) -> [L; N] {
        assert!(vector < self.particles / L::WIDTH);
        let mut results = [L::zero(); N];
        for (result, column) in results.iter_mut().zip(&self.scratch.0) {
            // SAFETY: `fill` wrote these lanes.
            *result = unsafe { column.as_ptr().cast::<L>().add(vector).read() };
        }
        results
    }
}
