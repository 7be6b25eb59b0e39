//! Every conversion between C's pointers and Rust's references. `name` is the parameter that an error blames.

use std::mem::MaybeUninit;
use std::ptr;

use super::status::{Status, fail};
use crate::Error;
use crate::config::table::find_fault;
use crate::error::check_range;
use crate::heap::try_box;

#[cold]
fn null(name: &str) -> Status {
    fail(Status::NullPointer, &format_args!("{name} is null"))
}

#[inline]
pub(super) unsafe fn shared<'a, T>(pointer: *const T, name: &str) -> Result<&'a T, Status> {
    unsafe { pointer.as_ref() }.ok_or_else(|| null(name))
}

#[inline]
pub(super) unsafe fn exclusive<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T, Status> {
    unsafe { pointer.as_mut() }.ok_or_else(|| null(name))
}

/// A place for a result, which may hold garbage until it is written.
#[inline]
pub(super) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>, Status> {
    unsafe { exclusive(pointer.cast(), name) }
}

/// Writes a result that the caller may have declined by passing null.
#[inline]
pub(super) unsafe fn report<T>(pointer: *mut T, value: T) {
    if !pointer.is_null() {
        unsafe { pointer.write(value) };
    }
}

/// The start of an array, which may be null if it is empty.
#[inline]
fn array_start<T>(pointer: *const T, length: usize, name: &'static str) -> Result<*mut T, Status> {
    if length > isize::MAX as usize / size_of::<T>() {
        return Err(Error::Invalid { field: name, reason: "is longer than memory" }.into());
    }
    match (length, pointer.is_null()) {
        (0, _) => Ok(ptr::dangling_mut()),
        (_, true) => Err(null(name)),
        _ => Ok(pointer.cast_mut()),
    }
}

#[inline]
pub(super) unsafe fn array<'a, T>(pointer: *const T, length: usize, name: &'static str) -> Result<&'a [T], Status> {
    Ok(unsafe { std::slice::from_raw_parts(array_start(pointer, length, name)?, length) })
}

#[inline]
pub(super) unsafe fn output_array<'a, T>(
    pointer: *mut T,
    length: usize,
    name: &'static str,
) -> Result<&'a mut [MaybeUninit<T>], Status> {
    Ok(unsafe { std::slice::from_raw_parts_mut(array_start(pointer, length, name)?.cast(), length) })
}

/// Moves a value to the heap for C to own.
pub(super) fn into_handle<T>(value: T) -> Result<*mut T, Status> {
    Ok(Box::into_raw(try_box(value)?))
}

pub(super) unsafe fn free_handle<T>(handle: *mut T) {
    if !handle.is_null() {
        drop(unsafe { Box::from_raw(handle) });
    }
}

/// Checks the `struct_size` that starts a growable struct. So far each struct has had one size.
#[inline]
pub(super) unsafe fn sized<T>(pointer: *const T, name: &'static str) -> Result<*const T, Status> {
    if *unsafe { shared(pointer.cast::<u32>(), name) }? as usize != size_of::<T>() {
        let reason = "has a wrong struct_size: start from its _default function, with this library's header";
        return Err(Error::Invalid { field: name, reason }.into());
    }
    Ok(pointer)
}

/// Reads a struct of settings, checking its enums and flags while they are still bytes.
#[inline]
pub(super) unsafe fn settings<'a, T: crate::config::Settings>(
    pointer: *const T,
    name: &'static str,
) -> Result<&'a T, Status> {
    Ok(&unsafe { settings_array(sized(pointer, name)?, 1, name) }?[0])
}

/// The same for the items of a list, which have no `struct_size`.
#[inline]
pub(super) unsafe fn settings_array<'a, T: crate::config::Settings>(
    pointer: *const T,
    length: usize,
    name: &'static str,
) -> Result<&'a [T], Status> {
    let start = array_start(pointer, length, name)?;
    for bytes in unsafe { array(start.cast::<u8>(), length * size_of::<T>(), name) }?.chunks_exact(size_of::<T>()) {
        if !T::is_in_range(bytes, true) {
            find_fault(T::TABLE, bytes)?;
        }
    }
    Ok(unsafe { std::slice::from_raw_parts(start, length) })
}

/// Turns a C enum into one of `choices`, which are in the order of their numbers.
pub(super) fn choose<T: Copy>(number: u32, choices: &[T], name: &'static str) -> Result<T, Status> {
    check_range(name, number, 0.0, (choices.len() - 1) as f64)?;
    Ok(choices[number as usize])
}
