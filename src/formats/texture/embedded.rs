//! An image inside an effect file: base64 of gzip, of zlib or of the image itself.

use std::io::{self, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::PAD_INDIFFERENT;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use flate2::write::GzEncoder;

use super::MAX_IMAGE_BYTES;
use crate::formats::error::{FileError, Result};

/// Anything longer is measured before it is stored, so that a decompression bomb takes no more memory than this.
const UNMEASURED_BYTES: usize = 16 << 20;

#[derive(Debug, PartialEq, Eq)]
pub(in crate::formats) enum Embedded {
    Base64(String),
    Bytes(Vec<u8>),
}

impl Embedded {
    /// The contents of the image file.
    pub(in crate::formats) fn unpack(&self) -> Result<Vec<u8>> {
        let packed = self.packed()?;
        if is_gzip(&packed) {
            inflate(|| GzDecoder::new(&packed[..]))
        } else if is_zlib(&packed) {
            inflate(|| ZlibDecoder::new(&packed[..]))
        } else {
            Ok(packed)
        }
    }

    /// What keeps cocos2d-x from unpacking data that `unpack` takes.
    pub(in crate::formats) fn packing_fault(&self) -> Option<&'static str> {
        let packed = self.packed().ok()?;
        if !is_gzip(&packed) && !is_zlib(&packed) {
            return Some("is not compressed");
        }
        let is_unpadded = matches!(self, Self::Base64(text) if packed.len() % 3 != 0 && !text.contains('='));
        is_unpadded.then_some("lacks the = that ends its base64")
    }

    /// The text for a plist's `textureImageData`: as it was, unless packing it anew lets cocos2d-x read it.
    pub(in crate::formats) fn to_text(&self) -> Result<String> {
        match (self.packing_fault().and_then(|_| self.unpack().ok()), self) {
            (Some(image), _) => Self::pack(&image),
            (None, Self::Bytes(bytes)) => Ok(BASE64_STANDARD.encode(bytes)),
            (None, Self::Base64(text)) => Ok(text.replace(|character: char| !character.is_ascii_graphic(), "")),
        }
    }

    /// An image file as the text for a plist's `textureImageData`.
    pub(in crate::formats) fn pack(image: &[u8]) -> Result<String> {
        let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
        gzip.write_all(image)?;
        Ok(BASE64_STANDARD.encode(gzip.finish()?))
    }

    fn packed(&self) -> Result<Vec<u8>> {
        match self {
            Self::Bytes(bytes) => Ok(bytes.clone()),
            // cocos2d-x skips line breaks and any other stray character. Few files have one, so only those pay.
            Self::Base64(text) => from_base64(text)
                .or_else(|_| from_base64(&text.replace(|c: char| !c.is_ascii_alphanumeric() && !"+/=".contains(c), "")))
                .map_err(|error| FileError::invalid(format_args!("its base64 is corrupt: {error}"))),
        }
    }
}

fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

fn is_zlib(bytes: &[u8]) -> bool {
    matches!(*bytes, [method, flags, ..] if method & 0x0f == 8 && u16::from_be_bytes([method, flags]) % 31 == 0)
}

fn from_base64(text: &str) -> std::result::Result<Vec<u8>, base64::DecodeError> {
    let config = PAD_INDIFFERENT.with_decode_allow_trailing_bits(true);
    #[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon")))]
    let engine = base64::engine::Simd::standard(config);
    #[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
    let engine = base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, config);
    engine.decode(text)
}

pub(super) fn inflate<D: Read>(new_decoder: impl Fn() -> D) -> Result<Vec<u8>> {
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
