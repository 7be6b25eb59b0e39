//! Finding an effect's image: the file beside it first, then the one inside it.

mod embedded;
#[cfg(feature = "images")]
mod pixels;

use std::path::Path;

pub(super) use embedded::Embedded;
use imagesize::ImageType;
#[cfg(feature = "images")]
pub use pixels::{Alpha, Pixels};
#[cfg(feature = "images")]
pub(super) use pixels::{Decoded, decode};

use super::error::{FileError, FileErrorKind, Result, quoted};
use super::{Effect, Format, read};
use crate::simd::DefaultFloatMode;

pub(super) const MAX_SIDE: u32 = 8192;
const MAX_IMAGE_BYTES: usize = 256 << 20;

/// Where an effect's image came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum TextureSource {
    /// The file beside the effect.
    File,
    /// The effect file itself.
    Embedded,
    /// The caller.
    Supplied,
}

/// An image's file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Encoding {
    Png,
    Jpeg,
    Tiff,
}

/// An effect's image, as the bytes of an image file. Only its header has been checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Texture {
    /// The file's contents.
    pub bytes: Vec<u8>,
    /// Their format.
    pub encoding: Encoding,
    /// Width and height in pixels.
    pub size: [u32; 2],
    /// Where it came from.
    pub source: TextureSource,
}

impl Texture {
    fn new(bytes: Vec<u8>, source: TextureSource) -> Result<Self> {
        let encoding = match imagesize::image_type(&bytes) {
            Ok(ImageType::Png) if bytes.get(12..16) == Some(b"CgBI") => {
                return Err(FileError::invalid(
                    "it is an Apple CgBI PNG; use the original from before Xcode packed it",
                ));
            }
            Ok(ImageType::Png) => Encoding::Png,
            Ok(ImageType::Jpeg) => Encoding::Jpeg,
            Ok(ImageType::Tiff) => Encoding::Tiff,
            _ => return Err(FileError::invalid("it is not a PNG, JPEG or TIFF image")),
        };
        let size = imagesize::blob_size(&bytes).map_err(|_| FileError::invalid("its header is damaged"))?;
        let size = [size.width, size.height].map(|side| u32::try_from(side).unwrap_or(u32::MAX));
        check_image_size(size)?;
        Ok(Self { bytes, encoding, size, source })
    }
}

pub(super) fn check_image_size([width, height]: [u32; 2]) -> Result<()> {
    if width.min(height) == 0 {
        return Err(FileError::invalid("it has no pixels"));
    }
    if width.max(height) > MAX_SIDE {
        let message = format!("it is {width} x {height} pixels, past the limit of {MAX_SIDE} a side");
        return Err(FileError::too_large(message));
    }
    Ok(())
}

/// The last part of a name, since cocos2d-x looks beside the effect whatever folder the name has.
pub(super) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or_default().trim()
}

/// The outcome of trying an effect's images in order.
pub(super) struct Search<T> {
    found: Option<T>,
    /// Why each image before it was passed over. Never empty if none was found.
    failures: Vec<FileError>,
}

impl<T> Search<T> {
    pub(super) fn into_result(self) -> Result<T> {
        self.found.ok_or_else(|| {
            let causes: Vec<_> = self.failures.iter().map(FileError::to_string).collect();
            let about_size = self.failures.iter().rfind(|failure| failure.kind.is_about_size());
            FileError::new(about_size.unwrap_or(&self.failures[0]).kind, causes.join("; "))
        })
    }
}

impl Effect {
    /// The image that was supplied, else the file beside the effect, else the embedded one. Each call reads it again.
    pub fn texture(&self) -> Result<Texture> {
        self.search(Ok).into_result()
    }

    /// Gives the effect the contents of an image file, in place of the file beside it.
    ///
    /// Do this before using `config`: an Egret or Starling effect takes its `aspect_ratio` from the image.
    pub fn supply_texture(&mut self, image_file: Vec<u8>) -> Result<()> {
        let texture = Texture::new(image_file, TextureSource::Supplied).map_err(|error| error.about("the image"))?;
        self.supplied_image = Some(texture.bytes);
        self.take_image_shape();
        Ok(())
    }

    pub(super) fn take_image_shape(&mut self) {
        let _mode = DefaultFloatMode::enter();
        if matches!(self.format, Format::Egret | Format::StarlingPex)
            && let Ok(Texture { size: [width, height], .. }) = self.texture()
        {
            self.config.aspect_ratio = height as f32 / width as f32;
        }
    }

    pub(super) fn texture_warnings(&self) -> impl Iterator<Item = String> {
        #[cfg(feature = "images")]
        let search = self.search(|texture| decode(&texture));
        #[cfg(not(feature = "images"))]
        let search = self.search(Ok);
        search.failures.into_iter().map(|failure| failure.to_string())
    }

    /// Tries each image until `accept` takes one.
    pub(super) fn search<T>(&self, accept: impl Fn(Texture) -> Result<T>) -> Search<T> {
        let _mode = DefaultFloatMode::enter();
        let name = || quoted(&self.texture_name);
        let mut failures = Vec::new();
        for source in [TextureSource::Supplied, TextureSource::File, TextureSource::Embedded] {
            let bytes = match source {
                TextureSource::Supplied => self.supplied_image.clone().map(Ok),
                TextureSource::File => self.path.as_deref().and_then(|path| read_beside(path, &self.texture_name)),
                TextureSource::Embedded => self.embedded_image.as_ref().map(Embedded::unpack),
            };
            match bytes.map(|bytes| accept(Texture::new(bytes?, source)?)) {
                Some(Ok(found)) => return Search { found: Some(found), failures },
                Some(Err(error)) => failures.push(error.about(match source {
                    TextureSource::Supplied => "the supplied texture is unusable".into(),
                    TextureSource::File => format!("the texture file {} is unusable", name()),
                    TextureSource::Embedded => "the embedded texture is unusable".into(),
                })),
                None => {}
            }
            // The next image is not the one that the effect should have.
            if failures.last().is_some_and(|failure| failure.kind == FileErrorKind::OutOfMemory) {
                break;
            }
        }
        if failures.is_empty() {
            let cause = match (self.texture_name.is_empty(), &self.path) {
                (true, _) => "the effect neither names nor embeds an image".into(),
                (false, Some(_)) => format!("{} is not beside the effect, and no image is embedded", name()),
                (false, None) => format!("{} was not supplied, and no image is embedded", name()),
            };
            failures.push(FileError::new(FileErrorKind::Io, cause).about("the texture is missing"));
        }
        Search { found: None, failures }
    }
}

/// Reads the ordinary file of that name in the effect's folder, if there is one.
fn read_beside(effect: &Path, name: &str) -> Option<Result<Vec<u8>>> {
    // Taking the file name again drops "..", and a drive letter on Windows.
    let path = effect.with_file_name(Path::new(name).file_name()?);
    let kind = path.symlink_metadata().ok()?.file_type();
    if !(kind.is_file() || kind.is_symlink() && path.is_file()) {
        return None;
    }
    if kind.is_symlink() {
        // The effect may itself be a link, as in a build tool's tree of links.
        let folders = [effect.parent()?.canonicalize().ok()?, effect.canonicalize().ok()?.parent()?.into()];
        let target = path.canonicalize().ok()?;
        if !folders.iter().any(|folder| target.starts_with(folder)) {
            return Some(Err(FileError::invalid("it is a link to outside the effect's folder")));
        }
    }
    Some(read::file(&path, MAX_IMAGE_BYTES))
}
