use std::fmt;

/// Why the kernel refused a call. The call changed nothing, and reporting it allocates nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A value is NaN or outside `min..=max`.
    #[allow(missing_docs)]
    OutOfRange { field: &'static str, value: f64, min: f64, max: f64 },
    /// A value breaks a rule that is not a range.
    #[allow(missing_docs)]
    Invalid { field: &'static str, reason: &'static str },
    /// The buffer cannot hold every particle that the call might write.
    BufferTooSmall {
        /// The particles it must have room for.
        bound: usize,
        /// The particles it has room for.
        room: usize,
    },
    /// The allocator had no memory to give.
    OutOfMemory,
    /// A world has no room for another effect.
    WorldFull,
}

/// A result whose error is the kernel's.
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::OutOfRange { field, value, min, max } => {
                write!(f, "{field} is {:?}, but must be from {min} to {max}", value as f32)
            }
            Self::Invalid { field, reason } => write!(f, "{field} {reason}"),
            Self::BufferTooSmall { bound, room } => {
                write!(f, "the buffer has room for {room} particles, but needs room for {bound}")
            }
            Self::OutOfMemory => f.write_str("out of memory"),
            Self::WorldFull => f.write_str("the world is full: make it with more layers or particles"),
        }
    }
}

impl std::error::Error for Error {}

#[inline]
pub(crate) fn check_range(field: &'static str, value: impl Into<f64>, min: f64, max: f64) -> Result<()> {
    let value = value.into();
    if value >= min && value <= max { Ok(()) } else { Err(Error::OutOfRange { field, value, min, max }) }
}
