//! Status codes, the last error message, and the guard that keeps panics inside Rust.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind};

use crate::Error;
use crate::simd::DefaultFloatMode;

/// The version of the ABI that this header describes. It rises when something is added.
pub const QS_ABI_VERSION: u32 = 2;

/// What became of a call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Status {
    /// It succeeded.
    Ok,
    /// A pointer that is needed was null.
    NullPointer,
    /// A value was NaN, out of range or otherwise unusable.
    InvalidValue,
    /// The buffer was too small.
    BufferTooSmall,
    /// The allocator had no memory to give.
    OutOfMemory,
    /// A file could not be read.
    Io,
    /// A file is damaged, is past a limit, or is no particle effect.
    BadFile,
    /// A fault inside quadspark. Free the object that the call used.
    Panic,
    /// A world has no room for another effect.
    WorldFull,
}

const MESSAGE_BYTES: usize = 512;

thread_local! {
    // A fixed buffer, so that reporting an error cannot allocate.
    static LAST_ERROR: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Records the message of a failed call and passes its status on.
#[cold]
#[inline(never)]
pub(super) fn fail(status: Status, message: &dyn Display) -> Status {
    let mut text = [0; MESSAGE_BYTES];
    // A message too long for the buffer is cut short, at a whole character.
    let _ = write!(&mut text[..MESSAGE_BYTES - 1], "{message}");
    if let Err(cut) = str::from_utf8(&text) {
        text[cut.valid_up_to()] = 0;
    }
    LAST_ERROR.set(text);
    status
}

impl From<Error> for Status {
    #[cold]
    fn from(error: Error) -> Self {
        let status = match error {
            Error::OutOfRange { .. } | Error::Invalid { .. } => Self::InvalidValue,
            Error::BufferTooSmall { .. } => Self::BufferTooSmall,
            Error::OutOfMemory => Self::OutOfMemory,
            Error::WorldFull => Self::WorldFull,
        };
        fail(status, &error)
    }
}

/// Runs the body of an entry point, in the default float mode.
#[inline(always)]
pub(super) fn guard(body: impl FnOnce() -> Result<(), Status>) -> Status {
    // Even checking a value can trap, if the host has asked for that.
    let _float_mode = DefaultFloatMode::enter();
    match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => Status::Ok,
        Ok(Err(status)) => status,
        Err(_) => fail(Status::Panic, &"internal fault in quadspark"),
    }
}

/// The cause of this thread's latest failed call, in UTF-8. Never null; valid until the thread's next call.
#[unsafe(no_mangle)]
pub extern "C" fn qs_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast())
}

/// The ABI version of the library. A program can use it if this is at least the `QS_ABI_VERSION` it was built with.
#[unsafe(no_mangle)]
pub extern "C" fn qs_abi_version() -> u32 {
    QS_ABI_VERSION
}

/// The library's release, such as "1.2.3".
#[unsafe(no_mangle)]
pub extern "C" fn qs_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn last_error() -> &'static str {
        unsafe { CStr::from_ptr(qs_last_error()) }.to_str().expect("the message is UTF-8")
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("on purpose")), Status::Panic);
        assert!(last_error().contains("internal fault"));
    }

    #[test]
    fn a_long_message_is_cut_at_a_character() {
        fail(Status::Io, &"é".repeat(400));
        assert_eq!(last_error(), "é".repeat(255));
    }
}
