//! Telling an image's format and size from its first bytes.

use flate2::bufread::{GzDecoder, ZlibDecoder};
use imagesize::ImageType;

use super::embedded::inflate;
use super::{Encoding, Texture, TextureSource, check_image_size};
use crate::formats::error::{FileError, Result};

const CCZ_HEADER_BYTES: usize = 16;

/// Formats that only an engine or a GPU decodes: where each has its signature, the signature, and its name.
const ENGINE_FORMATS: [(usize, &[u8], &str); 8] = [
    (0, b"PVR\x03", "a PVR texture"),
    (44, b"PVR!", "a PVR texture"),
    (0, b"CCZp", "an encrypted PVR (CCZ) texture"),
    (0, b"PKM ", "an ETC (PKM) texture"),
    (0, b"DDS ", "an S3TC (DDS) texture"),
    (0, b"\xabKTX ", "a KTX texture"),
    (0, b"\x13\xab\xa1\x5c", "an ASTC texture"),
    (12, b"CgBI", "an Apple CgBI PNG, as Xcode packs them"),
];

impl Texture {
    pub(in crate::formats) fn new(bytes: Vec<u8>, source: TextureSource) -> Result<Self> {
        // cocos2d-x unpacks any image file, as in `.pvr.ccz` and `.pvr.gz`.
        let bytes = match &bytes[..] {
            [0x1f, 0x8b, ..] => inflate(|| GzDecoder::new(&bytes[..]))?,
            [b'C', b'C', b'Z', b'!', ..] => {
                inflate(|| ZlibDecoder::new(bytes.get(CCZ_HEADER_BYTES..).unwrap_or_default()))?
            }
            _ => bytes,
        };
        let is_signed = |at: usize, signature| bytes.get(at..).is_some_and(|rest| rest.starts_with(signature));
        if let Some((.., name)) = ENGINE_FORMATS.iter().find(|(at, signature, _)| is_signed(*at, signature)) {
            return Err(FileError::for_engines_only(name));
        }
        let encoding = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) => Encoding::Png,
            Ok(ImageType::Jpeg) => Encoding::Jpeg,
            Ok(ImageType::Tiff) => Encoding::Tiff,
            Ok(ImageType::Tga) => Encoding::Tga,
            Ok(ImageType::Webp) => Encoding::WebP,
            _ => return Err(FileError::invalid("it is not a PNG, JPEG, TIFF, TGA or WebP image")),
        };
        let size = imagesize::blob_size(&bytes).map_err(|_| FileError::invalid("its header is damaged"))?;
        let size = [size.width, size.height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        check_image_size(size)?;
        Ok(Self { bytes, encoding, size, source })
    }

    /// Of TGAs, cocos2d-x reads only true colour and plain grey, and only with the pixels right after the header.
    pub(in crate::formats) fn is_readable_by_cocos(&self) -> bool {
        const DEPTH_OFFSET: usize = 16;
        self.encoding != Encoding::Tga
            || matches!(
                (&self.bytes[..], self.bytes.get(DEPTH_OFFSET)),
                ([0, 0, 2 | 10, ..], _) | ([0, 0, 3, ..], Some(8))
            )
    }
}

/// A name without its ending, if that is an image format's.
pub(in crate::formats) fn image_stem(name: &str) -> Option<&str> {
    const ENDINGS: [&str; 13] =
        ["png", "jpg", "jpeg", "tif", "tiff", "tga", "webp", "pvr", "ccz", "pkm", "dds", "ktx", "astc"];
    let (stem, ending) = name.rsplit_once('.')?;
    ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)).then_some(stem)
}
