//! Allocation that reports a lack of memory, where the standard library's would abort.

use bytemuck::Zeroable;

use crate::{Error, Result};

pub(crate) fn try_with_capacity<T>(capacity: usize) -> Result<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity).map_err(|_| Error::OutOfMemory)?;
    Ok(items)
}

/// Makes room for `length` items in all.
pub(crate) fn try_hold<T>(items: &mut Vec<T>, length: usize) -> Result<()> {
    items.try_reserve_exact(length.saturating_sub(items.len())).map_err(|_| Error::OutOfMemory)
}

/// Writes every item, so that no later frame has to fault the pages in.
pub(crate) fn try_zeroed<T: Zeroable + Clone>(length: usize) -> Result<Vec<T>> {
    let mut items = try_with_capacity(length)?;
    items.resize(length, T::zeroed());
    Ok(items)
}

pub(crate) fn try_box<T>(value: T) -> Result<Box<T>> {
    let mut one = try_with_capacity(1)?;
    one.push(value);
    let one = Box::into_raw(one.into_boxed_slice());
    // SAFETY: a slice of one item has the layout of that item.
    #[allow(unsafe_code)]
    Ok(unsafe { Box::from_raw(one.cast()) })
}

/// Goes before code that aborts if an allocation fails, such as a dependency's, to see that `bytes` are to be had.
pub(crate) fn check_headroom(bytes: usize) -> Result<()> {
    // The compiler would drop an allocation that nothing uses.
    std::hint::black_box(&mut try_with_capacity::<u8>(bytes)?);
    Ok(())
}

pub(crate) fn try_share<T>(value: T) -> Result<std::sync::Arc<T>> {
    check_headroom(size_of::<[usize; 2]>() + size_of::<T>())?;
    Ok(std::sync::Arc::new(value))
}
