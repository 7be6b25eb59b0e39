//! One column of `f32` for each property, and the mask of the dead, all in one allocation.
#![allow(unsafe_code)]

use std::cell::Cell;
use std::marker::PhantomData;
use std::ops::Range;

use super::block::{Block, Line};
use super::column::{self, ColumnSet};
use crate::error::Result;
use crate::simd::{Lanes, MAX_UNMASKED_WIDTH, MAX_WIDTH, Portable, Register};

/// Particles in each word of the mask of the dead.
pub(super) const WORD: usize = u64::BITS as usize;

pub(super) struct Store {
    /// The mask, and then the columns.
    lines: Block,
    /// Floats from one column to the next.
    stride: u32,
    capacity: u32,
    columns: u8,
}

#[inline(always)]
fn mask_lines(capacity: usize) -> usize {
    capacity.div_ceil(8 * size_of::<Line>())
}

/// Padding costs cache. There is just enough for the last births, and to keep columns in different cache sets.
fn lines_per_column(capacity: usize) -> usize {
    let needed = (capacity + MAX_UNMASKED_WIDTH - 1).div_ceil(MAX_WIDTH);
    needed + usize::from(needed.is_multiple_of(4))
}

impl Store {
    #[cfg(feature = "extras")]
    pub const NONE: Self = Self { lines: Block::EMPTY, stride: 0, capacity: 0, columns: column::BASE as u8 };

    pub fn new(capacity: usize, added_columns: u8) -> Result<Self> {
        Ok(Self::within(Block::zeroed(Self::lines(capacity, added_columns))?, capacity, added_columns))
    }

    pub fn lines(capacity: usize, added_columns: u8) -> usize {
        mask_lines(capacity) + lines_per_column(capacity) * (column::BASE + usize::from(added_columns))
    }

    pub fn within(lines: Block, capacity: usize, added_columns: u8) -> Self {
        let columns = column::BASE + usize::from(added_columns);
        assert!(columns <= column::MOST && lines.len() == Self::lines(capacity, added_columns));
        let stride = (lines_per_column(capacity) * MAX_WIDTH) as u32;
        Self { lines, stride, capacity: capacity as u32, columns: columns as u8 }
    }

    #[inline(always)]
    pub fn capacity(&self) -> usize {
        self.capacity as usize
    }

    /// How many columns there is room for beyond the base ones.
    pub fn spare_columns(&self) -> u8 {
        self.columns - column::BASE as u8
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.lines[..])
    }

    #[inline(always)]
    fn start_of(&self, column: usize) -> usize {
        mask_lines(self.capacity()) * MAX_WIDTH + column * self.stride as usize
    }

    #[inline(always)]
    pub fn column(&self, column: usize) -> &[f32] {
        &bytemuck::cast_slice(&self.lines)[self.start_of(column)..][..self.stride as usize]
    }

    pub fn column_mut(&mut self, column: usize) -> &mut [f32] {
        let start = self.start_of(column);
        &mut bytemuck::cast_slice_mut(&mut self.lines)[start..][..self.stride as usize]
    }

    /// Two columns of the four particles from number `first` on.
    #[inline(always)]
    pub fn four(&self, columns: [usize; 2], first: usize) -> [Portable; 2] {
        let floats = |column| &self.column(column)[first..][..Portable::WIDTH];
        // `map` is not inlined here.
        let read = |column| bytemuck::pod_read_unaligned(bytemuck::cast_slice(floats(column)));
        [read(columns[0]), read(columns[1])]
    }

    /// Those four, to overwrite.
    #[inline(always)]
    pub fn four_mut(&mut self, first: usize) -> Slots<'_, Portable> {
        // SAFETY: the whole store is borrowed.
        unsafe { self.share().1.slots(first) }
    }

    #[inline(always)]
    pub fn mask(&self) -> &[u64] {
        bytemuck::cast_slice(&self.lines[..mask_lines(self.capacity())])
    }

    /// The mask and the lives, which run on into the next columns so that the last word has a whole set.
    #[inline(always)]
    pub fn mask_and_lives(&mut self) -> (&mut [u64], &[f32]) {
        let (mask, columns) = self.lines.split_at_mut(mask_lines(self.capacity as usize));
        (bytemuck::cast_slice_mut(mask), bytemuck::cast_slice(columns))
    }

    /// The mask, and the columns for jobs to share.
    #[inline(always)]
    pub fn share(&mut self) -> (&mut [u64], SharedStore<'_>) {
        let (mask, columns) = self.lines.split_at_mut(mask_lines(self.capacity as usize));
        let (base, stride) = (columns.as_mut_ptr().cast(), self.stride as usize);
        (bytemuck::cast_slice_mut(mask), SharedStore { base, stride, columns: self.columns.into(), store: PhantomData })
    }

    #[inline(always)]
    pub fn region(&self, particles: Range<usize>, columns: ColumnSet) -> Region {
        let base = self.lines.as_ptr().cast::<f32>().wrapping_add(self.start_of(0));
        Region::new(base, self.stride as usize, particles, columns)
    }
}

/// Where a run of particles lies. It is only ever prefetched, so it borrows nothing.
#[derive(Clone, Copy, Default)]
pub(crate) struct Region {
    /// Of the first particle, in the first column.
    pub address: usize,
    /// Bytes from one column to the next.
    pub stride: usize,
    pub particles: usize,
    pub columns: ColumnSet,
}

impl Region {
    #[inline(always)]
    fn new(base: *const f32, stride: usize, particles: Range<usize>, columns: ColumnSet) -> Self {
        let address = base.wrapping_add(particles.start).addr();
        Self { address, stride: stride * size_of::<f32>(), particles: particles.len(), columns }
    }
}

/// The columns, lent to jobs that each work on particles of their own.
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
    pub fn region(self, particles: Range<usize>, columns: ColumnSet) -> Region {
        Region::new(self.base, self.stride, particles, columns)
    }

    /// # Safety
    /// No other thread may use the vector of particles from `first` on while the result lives.
    #[inline(always)]
    pub unsafe fn slots<L: Lanes>(self, first: usize) -> Slots<'a, L> {
        assert!(first + MAX_UNMASKED_WIDTH <= self.stride);
        let (Self { base, stride, columns, .. }, lanes_in_column) = (self, (self.stride - first).min(L::WIDTH));
        Slots { first: base.wrapping_add(first), stride, columns, lanes_in_column, lanes: PhantomData }
    }

    /// Copies one particle over another.
    ///
    /// # Safety
    /// Both, and the `columns`, must be in the store, and no other thread may write `from` or use `to`.
    #[inline(always)]
    pub unsafe fn copy(self, columns: ColumnSet, from: usize, to: usize) {
        // SAFETY: see above.
        columns.visit(|column| unsafe {
            let column = self.base.add(column * self.stride);
            *column.add(to) = *column.add(from);
        });
    }
}

/// One vector of particles, which unlike a span can start at any of them.
#[derive(Clone, Copy)]
pub(crate) struct Slots<'a, L> {
    first: *mut f32,
    stride: usize,
    columns: usize,
    lanes_in_column: usize,
    lanes: PhantomData<&'a Cell<L>>,
}

impl<L: Register> Slots<'_, L> {
    #[inline(always)]
    fn place(self, column: usize) -> *mut f32 {
        assert!(column < column::BASE || column < self.columns);
        self.first.wrapping_add(column * self.stride)
    }

    #[inline(always)]
    pub fn get<const N: usize>(self, columns: [usize; N]) -> [L; N] {
        let mut values = [L::zero(); N];
        for (value, column) in values.iter_mut().zip(columns) {
            // SAFETY: `SharedStore::slots` checked the range, which is this thread's alone.
            *value = unsafe { L::load_masked(self.place(column), 0..self.lanes_in_column) };
        }
        values
    }

    #[inline(always)]
    pub fn set<const N: usize>(self, columns: [usize; N], values: [L; N]) {
        for (column, value) in columns.into_iter().zip(values) {
            // SAFETY: as for `get`.
            unsafe { value.store_masked(self.place(column), 0..self.lanes_in_column) };
        }
    }
}

/// A run of particles, seen as vectors.
#[derive(Clone, Copy)]
pub(crate) struct Span<'a, L> {
    first: *mut f32,
    stride: usize,
    vectors: usize,
    columns: usize,
    lanes: PhantomData<&'a Cell<L>>,
}

/// One column of a span.
#[derive(Clone, Copy)]
pub(crate) struct Column<'a, L>(&'a [Cell<L>]);

/// Two columns of a span that belong together.
#[derive(Clone, Copy)]
pub(crate) struct Pair<'a, L>(pub Column<'a, L>, pub Column<'a, L>);

impl<'a, L: Lanes> Span<'a, L> {
    #[inline(always)]
    pub fn vectors(self) -> usize {
        self.vectors
    }

    /// Some of its particles, starting on a vector.
    #[inline(always)]
    pub fn part(self, particles: Range<usize>) -> Self {
        let vectors = particles.len().div_ceil(L::WIDTH);
        assert!(particles.start.is_multiple_of(L::WIDTH) && particles.start / L::WIDTH + vectors <= self.vectors);
        Self { first: self.first.wrapping_add(particles.start), vectors, ..self }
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

    /// A column, one particle at a time.
    #[inline(always)]
    pub fn floats(self, column: usize) -> &'a [Cell<f32>] {
        let vectors = self.column(column).0;
        // SAFETY: lanes are floats side by side.
        unsafe { std::slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * L::WIDTH) }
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
