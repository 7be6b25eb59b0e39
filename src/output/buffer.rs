//! The caller's vertex buffer.
#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::mem::MaybeUninit;

use bytemuck::Pod;

/// Memory that quadspark writes particles into and never reads. It needs no alignment.
///
/// Any slice, array or vector of plain data converts into one: `&mut [Quad]`, `&mut Vec<Instance>`, `&mut [u8]`.
#[derive(Debug)]
pub struct Buffer<'a> {
    start: *mut u8,
    bytes: usize,
    borrow: PhantomData<&'a mut [u8]>,
}

// SAFETY: it stands for a `&mut [u8]`, and a shared reference to it gives no safe access to the bytes.
unsafe impl Send for Buffer<'_> {}
// SAFETY: as above.
unsafe impl Sync for Buffer<'_> {}

impl<'a> Buffer<'a> {
    /// Memory that may not have been written yet, such as a freshly mapped GPU buffer.
    #[inline]
    pub fn uninit(bytes: &'a mut [MaybeUninit<u8>]) -> Self {
        Self { start: bytes.as_mut_ptr().cast(), bytes: bytes.len(), borrow: PhantomData }
    }

    #[inline(always)]
    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Splits off the first `bytes`.
    #[inline(always)]
    pub(crate) fn take(&mut self, bytes: usize) -> Self {
        let front = Self { start: self.pointer(0, bytes), bytes, borrow: PhantomData };
        (self.start, self.bytes) = (self.start.wrapping_add(bytes), self.bytes - bytes);
        front
    }

    /// Where to write `bytes` at `offset`, which must lie inside.
    #[inline(always)]
    pub(super) fn pointer(&self, offset: usize, bytes: usize) -> *mut u8 {
        assert!(offset <= self.bytes && bytes <= self.bytes - offset);
        self.start.wrapping_add(offset)
    }
}

impl<'a, T: Pod> From<&'a mut [T]> for Buffer<'a> {
    #[inline]
    fn from(items: &'a mut [T]) -> Self {
        Self { bytes: size_of_val(items), start: items.as_mut_ptr().cast(), borrow: PhantomData }
    }
}

impl<'a, T: Pod> From<&'a mut Vec<T>> for Buffer<'a> {
    #[inline]
    fn from(items: &'a mut Vec<T>) -> Self {
        items.as_mut_slice().into()
    }
}

impl<'a, T: Pod, const N: usize> From<&'a mut [T; N]> for Buffer<'a> {
    #[inline]
    fn from(items: &'a mut [T; N]) -> Self {
        items.as_mut_slice().into()
    }
}
