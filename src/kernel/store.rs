//! Particle storage: one column of `f32` for each property, all in one allocation.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::features::Features;
use super::group::Group;
use super::outlook::Upcoming;
use crate::Result;
use crate::heap::try_zeroed;
use crate::lanes::{Lanes, MAX_UNMASKED_WIDTH, MAX_WIDTH, Portable, Register};

/// Which column holds what. Radius mode keeps its angle and radius, and their rates, in `POSITION` and `VELOCITY`.
pub(crate) mod column {
    /// Seconds left.
    pub const LIFE: usize = 0;
    /// `color::STEPS` over the whole life.
    pub const AGEING: usize = 1;
    pub const POSITION: [usize; 2] = [2, 3];
    pub const VELOCITY: [usize; 2] = [4, 5];
    /// At birth, in the form that `kernel::color` describes.
    pub const COLOR: [usize; 2] = [6, 7];
    /// Over the whole life.
    pub const COLOR_CHANGE: [usize; 2] = [8, 9];
    /// Half the width at death, and how much more it is for each second left.
    pub const HALF_SIZE: [usize; 2] = [10, 11];
    pub const MOTION: [usize; 5] = [LIFE, POSITION[0], POSITION[1], VELOCITY[0], VELOCITY[1]];
    pub const LOOKS: [usize; 7] =
        [AGEING, COLOR[0], COLOR[1], COLOR_CHANGE[0], COLOR_CHANGE[1], HALF_SIZE[0], HALF_SIZE[1]];
    /// The columns up to here are always in use. The others hold nothing unless a live particle needs them.
    pub const ALWAYS: usize = 12;
    /// Degrees, and degrees per second.
    pub const SPIN: [usize; 2] = [12, 13];
    /// Radial and tangential.
    pub const ACCEL: [usize; 2] = [14, 15];
    /// Where the emitter was at the birth.
    pub const ORIGIN: [usize; 2] = [16, 17];
    /// Every store has the columns up to here. It gets the others, in this order, once extras need them.
    pub const BASE: usize = 18;
    /// A random share, 0..1, that picks an atlas frame.
    pub const CHANCE: usize = 18;
    /// The seconds of the coming step that pass before the birth.
    pub const DELAY: usize = 19;
    /// The emitter's node-to-world matrix at the birth.
    pub const ORIENTATION: [usize; 4] = [20, 21, 22, 23];
    pub const MOST: usize = 24;
}

/// Particles in each word of the mask of the dead.
pub(super) const WORD: usize = u64::BITS as usize;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([f32; MAX_WIDTH]);

pub(super) struct Store {
    lines: Vec<Line>,
    /// Floats from one column to the next.
    stride: usize,
    capacity: u32,
    columns: u8,
}

impl Store {
    pub fn new(capacity: usize, columns: usize) -> Result<Self> {
        // Padding costs cache. There is just enough for the last births, and to keep columns in different cache sets.
        let lines_needed = (capacity + MAX_UNMASKED_WIDTH - 1).div_ceil(MAX_WIDTH);
        let lines_per_column = lines_needed + usize::from(lines_needed.is_multiple_of(4));
        let lines = try_zeroed(lines_per_column * columns)?;
        Ok(Self { lines, stride: lines_per_column * MAX_WIDTH, capacity: capacity as u32, columns: columns as u8 })
    }

    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    #[inline(always)]
    pub fn columns(&self) -> u8 {
        self.columns
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.lines[..])
    }

    pub fn column(&self, column: usize) -> &[f32] {
        &bytemuck::cast_slice(&self.lines)[column * self.stride..][..self.stride]
    }

    pub fn column_mut(&mut self, column: usize) -> &mut [f32] {
        &mut bytemuck::cast_slice_mut(&mut self.lines)[column * self.stride..][..self.stride]
    }

    /// Two columns of the group of particles that starts at number `first`.
    #[inline(always)]
    pub fn group(&self, columns: [usize; 2], first: usize) -> [Portable; 2] {
        let floats: &[f32] = bytemuck::cast_slice(&self.lines);
        columns.map(|column| {
            bytemuck::pod_read_unaligned(bytemuck::cast_slice(&floats[column * self.stride + first..][..Group::LANES]))
        })
    }

    /// That group, to overwrite.
    #[inline(always)]
    pub fn group_mut(&mut self, first: usize) -> Cradle<'_, Portable> {
        // SAFETY: the whole store is borrowed.
        unsafe { self.share().cradle(first) }
    }

    /// The lives in `words` of the mask, as vectors. The last word may run into the next columns.
    #[inline(always)]
    pub fn lives<L: Lanes>(&self, words: Range<usize>) -> &[L] {
        bytemuck::cast_slice(&self.lines[words.start * (WORD / MAX_WIDTH)..words.end * (WORD / MAX_WIDTH)])
    }

    #[inline(always)]
    pub fn share(&mut self) -> SharedStore<'_> {
        SharedStore {
            base: self.lines.as_mut_ptr().cast(),
            stride: self.stride,
            columns: self.columns.into(),
            store: PhantomData,
        }
    }
}

/// The store, lent to jobs that each work on particles of their own.
#[derive(Clone, Copy)]
pub(super) struct SharedStore<'a> {
    base: *mut f32,
    stride: usize,
    columns: usize,
    store: PhantomData<&'a mut Store>,
}

// SAFETY: every access goes through an unsafe method whose caller rules out races.
unsafe impl Sync for SharedStore<'_> {}

impl<'a> SharedStore<'a> {
    /// # Safety
    /// No other thread may use `particles`, rounded up to whole vectors, while the span lives.
    #[inline(always)]
    pub unsafe fn span<L: Lanes>(self, particles: Range<usize>) -> Span<'a, L> {
        let vectors = particles.len().div_ceil(L::WIDTH);
        assert!(particles.start.is_multiple_of(L::WIDTH) && particles.start + vectors * L::WIDTH <= self.stride);
        Span {
            first: self.base.wrapping_add(particles.start),
            stride: self.stride,
            vectors,
            columns: self.columns,
            lanes: PhantomData,
        }
    }

    #[inline(always)]
    pub fn upcoming(self, particles: Range<usize>, features: Features) -> Upcoming {
        let address = self.base.wrapping_add(particles.start).addr();
        Upcoming { address, stride: self.stride * size_of::<f32>(), particles: particles.len(), features }
    }

    /// One vector to fill in, as at a birth, which unlike a span can start at any particle.
    ///
    /// # Safety
    /// No other thread may use its particles while it lives.
    #[inline(always)]
    pub unsafe fn cradle<L: Lanes>(self, first: usize) -> Cradle<'a, L> {
        assert!(first + MAX_UNMASKED_WIDTH <= self.stride);
        let (Self { base, stride, columns, .. }, room) = (self, (self.stride - first).min(L::WIDTH));
        Cradle { first: base.wrapping_add(first), stride, columns, room, lanes: PhantomData }
    }

    /// Copies one particle over another.
    ///
    /// # Safety
    /// Both, and the columns of `features`, must be in the store, and no other thread may write `from` or use `to`.
    #[inline(always)]
    pub unsafe fn copy(self, features: Features, from: usize, to: usize) {
        // SAFETY: see above.
        features.for_each_column(|column| unsafe {
            let column = self.base.add(column * self.stride);
            *column.add(to) = *column.add(from);
        });
    }
}

#[derive(Clone, Copy)]
pub(super) struct Cradle<'a, L> {
    first: *mut f32,
    stride: usize,
    columns: usize,
    /// The lanes that come before the column's end.
    room: usize,
    lanes: PhantomData<&'a Cell<L>>,
}

impl<L: Register> Cradle<'_, L> {
    #[inline(always)]
    fn place(self, column: usize) -> *mut f32 {
        assert!(column < column::BASE || column < self.columns);
        self.first.wrapping_add(column * self.stride)
    }

    #[inline(always)]
    pub fn get<const N: usize>(self, columns: [usize; N]) -> [L; N] {
        let mut values = [L::zero(); N];
        for (value, column) in values.iter_mut().zip(columns) {
            // SAFETY: `SharedStore::cradle` checked the range, which is this thread's alone.
            *value = unsafe { L::load_masked(self.place(column), 0..self.room) };
        }
        values
    }

    #[inline(always)]
    pub fn set<const N: usize>(self, columns: [usize; N], values: [L; N]) {
        for (column, value) in columns.into_iter().zip(values) {
            // SAFETY: as for `get`.
            unsafe { value.store_masked(self.place(column), 0..self.room) };
        }
    }
}

/// A run of particles, seen as vectors.
#[derive(Clone, Copy)]
pub(super) struct Span<'a, L> {
    first: *mut f32,
    stride: usize,
    vectors: usize,
    columns: usize,
    lanes: PhantomData<&'a Cell<L>>,
}

/// One column of a span.
#[derive(Clone, Copy)]
pub(super) struct Column<'a, L>(&'a [Cell<L>]);

/// Two columns of a span that belong together.
#[derive(Clone, Copy)]
pub(super) struct Pair<'a, L>(pub Column<'a, L>, pub Column<'a, L>);

impl<'a, L: Lanes> Span<'a, L> {
    #[inline(always)]
    pub fn vectors(self) -> usize {
        self.vectors
    }

    /// The first `count` particles, as vectors that are no wider.
    #[inline(always)]
    pub fn with_lanes<N: Lanes>(self, count: usize) -> Span<'a, N> {
        let vectors = count.div_ceil(N::WIDTH);
        assert!(vectors * N::WIDTH <= self.vectors * L::WIDTH);
        Span { first: self.first, stride: self.stride, vectors, columns: self.columns, lanes: PhantomData }
    }

    #[inline(always)]
    pub fn column(self, column: usize) -> Column<'a, L> {
        assert!(column < column::BASE || column < self.columns);
        // SAFETY: `SharedStore::span` checked the range, which is this thread's alone, and any bits are valid floats.
        Column(unsafe { std::slice::from_raw_parts(self.first.add(column * self.stride).cast(), self.vectors) })
    }

    #[inline(always)]
    pub fn get<const N: usize>(self, columns: [usize; N], vector: usize) -> [L; N] {
        let mut values = [L::zero(); N];
        for (value, column) in values.iter_mut().zip(columns) {
            *value = self.column(column).get(vector);
        }
        values
    }

    #[inline(always)]
    pub fn pair(self, [first, second]: [usize; 2]) -> Pair<'a, L> {
        Pair(self.column(first), self.column(second))
    }
}

impl<L: Lanes> Column<'_, L> {
    #[inline(always)]
    pub fn get(self, vector: usize) -> L {
        self.0[vector].get()
    }

    #[inline(always)]
    pub fn set(self, vector: usize, value: L) {
        self.0[vector].set(value);
    }
}

impl<L: Lanes> Pair<'_, L> {
    #[inline(always)]
    pub fn get(self, vector: usize) -> [L; 2] {
        [self.0.get(vector), self.1.get(vector)]
    }

    #[inline(always)]
    pub fn set(self, vector: usize, [first, second]: [L; 2]) {
        self.0.set(vector, first);
        self.1.set(vector, second);
    }
}
