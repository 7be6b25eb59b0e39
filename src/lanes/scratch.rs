use std::mem::MaybeUninit;

/// Vectors in a tile: few enough that what one stage hands the next stays in the nearest cache.
pub(crate) const TILE_VECTORS: usize = 16;

/// Stack space for one stage's results over a tile. Clearing it first would cost more than updating a small system.
pub(crate) struct Scratch<T>([MaybeUninit<T>; TILE_VECTORS]);

impl<T: Copy> Scratch<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self([const { MaybeUninit::uninit() }; TILE_VECTORS])
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "a plain counter lets `item` lose its bounds checks")]
    pub fn fill(&mut self, vectors: usize, mut item: impl FnMut(usize) -> T) -> &mut [T] {
        let items = &mut self.0[..vectors];
        for index in 0..vectors {
            items[index].write(item(index));
        }
        // SAFETY: the loop has written every item.
        unsafe { items.assume_init_mut() }
    }
}
