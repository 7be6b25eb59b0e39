//! Memory in whole cache lines: a system's own, or lent by a world's arena.
#![allow(unsafe_code)]

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::{Pod, Zeroable};

use crate::error::Result;
use crate::heap::try_zeroed;
use crate::simd::MAX_WIDTH;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Line([f32; MAX_WIDTH]);

pub(crate) struct Block {
    start: NonNull<Line>,
    lines: u32,
    is_owned: bool,
}

// SAFETY: it stands for a `Box<[Line]>` or a `&mut [Line]`.
unsafe impl Send for Block {}
// SAFETY: as above.
unsafe impl Sync for Block {}

impl Block {
    pub const EMPTY: Self = Self { start: NonNull::dangling(), lines: 0, is_owned: false };

    pub fn zeroed(lines: usize) -> Result<Self> {
        assert!(u32::try_from(lines).is_ok());
        let start = NonNull::from(Box::leak(try_zeroed::<Line>(lines)?.into_boxed_slice())).cast();
        Ok(Self { start, lines: lines as u32, is_owned: true })
    }

    /// # Safety
    /// While the part is in use, this block must live, and nothing else may use those lines.
    #[cfg(feature = "extras")]
    pub unsafe fn lend(&self, lines: std::ops::Range<usize>) -> Self {
        assert!(lines.start <= lines.end && lines.end <= self.lines as usize);
        // SAFETY: the range lies inside.
        Self { start: unsafe { self.start.add(lines.start) }, lines: lines.len() as u32, is_owned: false }
    }

    /// For writes to separate parts from several threads, during which it must not be dereferenced.
    #[inline(always)]
    pub fn as_raw(&self) -> *mut [Line] {
        std::ptr::slice_from_raw_parts_mut(self.start.as_ptr(), self.lines as usize)
    }
}

impl Deref for Block {
    type Target = [Line];

    #[inline(always)]
    fn deref(&self) -> &[Line] {
        // SAFETY: the lines are this block's alone.
        unsafe { &*self.as_raw() }
    }
}

impl DerefMut for Block {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Line] {
        // SAFETY: as above.
        unsafe { &mut *self.as_raw() }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        if self.is_owned {
            // SAFETY: `zeroed` leaked this box.
            drop(unsafe { Box::from_raw(self.as_raw()) });
        }
    }
}
