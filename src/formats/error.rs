use std::{fmt, io};

/// The sort of trouble that a [`FileError`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileErrorKind {
    /// The file is missing or could not be read.
    Io,
    /// The file is something else, such as a sprite sheet.
    NotAnEffect,
    /// The file is damaged or holds an unusable value.
    Invalid,
    /// The file or its image is larger than the limit.
    TooLarge,
    /// The allocator had no memory to give.
    OutOfMemory,
}

/// Why an effect or its image could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError {
    /// The sort of trouble.
    pub kind: FileErrorKind,
    message: String,
    /// Whether it is about a sound image that quadspark has no decoder for.
    pub(super) is_for_engines_only: bool,
}

pub(super) type Result<T> = std::result::Result<T, FileError>;

impl FileError {
    pub(super) fn new(kind: FileErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), is_for_engines_only: false }
    }

    pub(super) fn invalid(message: impl fmt::Display) -> Self {
        Self::new(FileErrorKind::Invalid, message)
    }

    pub(super) fn for_engines_only(format: &str) -> Self {
        let error = Self::invalid(format_args!("it is {format}, which quadspark leaves to the engine to decode"));
        Self { is_for_engines_only: true, ..error }
    }

    pub(super) fn too_large(message: impl fmt::Display) -> Self {
        Self::new(FileErrorKind::TooLarge, message)
    }

    pub(super) fn not_an_effect(reason: impl fmt::Display) -> Self {
        Self::new(FileErrorKind::NotAnEffect, format_args!("not a particle effect: {reason}"))
    }

    /// Puts the file or image that it is about in front of the message.
    pub(super) fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        let is_out_of_memory = error.kind() == io::ErrorKind::OutOfMemory;
        Self::new(if is_out_of_memory { FileErrorKind::OutOfMemory } else { FileErrorKind::Io }, error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for FileError {}

impl FileErrorKind {
    /// Whether an image that fails so may be sound, and must not be treated as merely damaged.
    pub fn is_about_size(self) -> bool {
        matches!(self, Self::TooLarge | Self::OutOfMemory)
    }
}

/// Text from a file, made fit for a message: quoted, short and free of control characters.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
