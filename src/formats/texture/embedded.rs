//! An image inside an effect file: base64 of gzip, of zlib or of the image itself.

use std::io::{self, Read};

use base64::Engine;
use base64::engine::general_purpose::PAD_INDIFFERENT;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::MAX_IMAGE_BYTES;
use crate::formats::error::{FileError, Result};

/// Anything longer is measured before it is stored, so that a decompression bomb takes no more memory than this.
const UNMEASURED_BYTES: usize = 16 << 20;

#[derive(Clone, Debug)]
pub(in crate::formats) enum Embedded {
    Base64(String),
    Bytes(Vec<u8>),
}

impl Embedded {
    /// The contents of the image file.
    pub(super) fn unpack(&self) -> Result<Vec<u8>> {
        let packed = match self {
            Self::Bytes(bytes) => bytes.clone(),
            // Few files wrap their base64, so only those pay for joining the lines.
            Self::Base64(text) => from_base64(text)
                .or_else(|_| from_base64(&text.split_ascii_whitespace().collect::<String>()))
                .map_err(|error| FileError::invalid(format_args!("its base64 is corrupt: {error}")))?,
        };
        match packed[..] {
            [0x1f, 0x8b, ..] => inflate(|| GzDecoder::new(&packed[..])),
            [method, flags, ..] if method & 0x0f == 8 && u16::from_be_bytes([method, flags]) % 31 == 0 => {
                inflate(|| ZlibDecoder::new(&packed[..]))
            }
            _ => Ok(packed),
        }
    }
}

fn from_base64(text: &str) -> std::result::Result<Vec<u8>, base64::DecodeError> {
    let config = PAD_INDIFFERENT.with_decode_allow_trailing_bits(true);
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
    let engine = base64::engine::Simd::standard(config);
    #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
    let engine = base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, config);
    engine.decode(text)
}

fn inflate<D: Read>(new_decoder: impl Fn() -> D) -> Result<Vec<u8>> {
    let corrupt = |error: io::Error| match error.kind() {
        io::ErrorKind::OutOfMemory => error.into(),
        _ => FileError::invalid(format_args!("its compressed data is corrupt or cut short: {error}")),
    };
    let (mut decoder, mut bytes) = (new_decoder(), Vec::with_capacity(16 << 10));
    if decoder.by_ref().take(UNMEASURED_BYTES as u64).read_to_end(&mut bytes).map_err(corrupt)? < UNMEASURED_BYTES {
        return Ok(bytes);
    }
    let mut rest = decoder.take(MAX_IMAGE_BYTES as u64 - UNMEASURED_BYTES as u64 + 1);
    let length = UNMEASURED_BYTES + io::copy(&mut rest, &mut io::sink()).map_err(corrupt)? as usize;
    if length > MAX_IMAGE_BYTES {
        return Err(FileError::too_large(format_args!("it inflates past the limit of {} MiB", MAX_IMAGE_BYTES >> 20)));
    }
    bytes.clear();
    bytes.try_reserve_exact(length).map_err(io::Error::from)?;
    new_decoder().read_to_end(&mut bytes).map_err(corrupt)?;
    Ok(bytes)
}
