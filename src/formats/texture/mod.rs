//! An effect's image: the one supplied, then a file, then the one inside the effect.

#[cfg(feature = "images")]
mod decode;
mod embedded;
mod file_type;
mod lookup;
#[cfg(feature = "images")]
mod pixels;
#[cfg(feature = "images")]
mod tiff;

#[cfg(feature = "images")]
pub(super) use decode::decode;
pub(super) use embedded::Embedded;
pub(super) use file_type::image_stem;
pub(super) use lookup::{ImageFile, file_name, portable_name};
#[cfg(feature = "images")]
pub use pixels::{Alpha, Pixels};

use super::error::{FileError, FileErrorKind, Result, quoted};
use super::{Effect, Format};
use crate::Config;
use crate::simd::DefaultFloatMode;

pub(super) const MAX_SIDE: u32 = 8192;
pub(super) const MAX_IMAGE_BYTES: usize = 256 << 20;

/// Where an effect's image came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum TextureSource {
    /// The file that the effect names.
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
    Tga,
    WebP,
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

/// An image that an effect has, not yet looked into.
pub(super) struct Candidate {
    pub(super) source: TextureSource,
    pub(super) file: Option<ImageFile>,
    pub(super) bytes: Result<Vec<u8>>,
}

/// The outcome of trying an effect's images in order.
struct Search<T> {
    found: Option<T>,
    /// Why each image before it was passed over. Never empty if none was found.
    failures: Vec<FileError>,
}

impl<T> Search<T> {
    fn into_result(self) -> Result<T> {
        self.found.ok_or_else(|| {
            let causes: Vec<_> = self.failures.iter().map(FileError::to_string).collect();
            let about_size = self.failures.iter().rfind(|failure| failure.kind.is_about_size());
            FileError::new(about_size.unwrap_or(&self.failures[0]).kind, causes.join("; "))
        })
    }
}

impl Effect {
    /// The image that was supplied, else the file that it names, else the embedded one. Each call reads it again.
    pub fn texture(&self) -> Result<Texture> {
        self.search(Ok).into_result()
    }

    /// Gives the effect the contents of an image file, in place of the file that it names. Each of its
    /// [`layers`](Self::layers) is given its own.
    ///
    /// Do this before using `config`: an Egret, Starling or Creator effect takes its `aspect_ratio` from the image.
    pub fn supply_texture(&mut self, image_file: Vec<u8>) -> Result<()> {
        let texture = Texture::new(image_file, TextureSource::Supplied).map_err(|error| error.about("the image"))?;
        self.source.supplied_image = Some(texture.bytes);
        self.take_image_shape();
        Ok(())
    }

    /// Gives the effect another image under another name, and forgets the one that it had embedded.
    pub fn replace_image(&mut self, name: &str, image_file: Vec<u8>) -> Result<()> {
        self.supply_texture(image_file)?;
        (self.texture_name, self.source.texture_path) = (file_name(name).into(), name.into());
        self.source.embedded_image = None;
        Ok(())
    }

    pub(super) fn take_image_shape(&mut self) {
        let _mode = DefaultFloatMode::enter();
        if matches!(self.format, Format::Egret | Format::StarlingPex | Format::CreatorPlist)
            && let Ok(Texture { size: [width, height], .. }) = self.texture()
        {
            let before = std::mem::replace(&mut self.config.aspect_ratio, height as f32 / width as f32);
            if self.format == Format::CreatorPlist {
                // Creator's size is the longer side, and ours is the width.
                self.scale_sizes(before.max(1.0) / self.config.aspect_ratio.max(1.0));
            }
        }
    }

    pub(super) fn scale_sizes(&mut self, factor: f32) {
        let config = &mut self.config;
        if config.end_size != Config::SAME_AS_START {
            config.end_size *= factor;
        }
        for size in [&mut config.start_size, &mut config.start_size_var, &mut config.end_size_var] {
            *size *= factor;
        }
    }

    pub(super) fn texture_warnings(&self) -> impl Iterator<Item = String> {
        #[cfg(feature = "images")]
        let search = self.search(|texture| decode(&texture));
        #[cfg(not(feature = "images"))]
        let search = self.search(Ok);
        search.failures.into_iter().map(|failure| failure.to_string())
    }

    /// Reads each of the effect's images in turn.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Candidate> {
        let unfiled = |source, bytes| Candidate { source, file: None, bytes };
        let supplied =
            self.source.supplied_image.iter().map(move |bytes| unfiled(TextureSource::Supplied, Ok(bytes.clone())));
        let embedded =
            self.source.embedded_image.iter().map(move |image| unfiled(TextureSource::Embedded, image.unpack()));
        let (first, last): (Vec<_>, Vec<_>) = self.image_files().into_iter().partition(|file| file.is_tried_by_engine);
        let [first, last] = [first, last].map(|files| {
            files.into_iter().filter_map(|file| {
                Some(Candidate { source: TextureSource::File, bytes: self.read_image_file(&file)?, file: Some(file) })
            })
        });
        supplied.chain(first).chain(embedded).chain(last)
    }

    /// Tries each image until `accept` takes one.
    fn search<T>(&self, accept: impl Fn(Texture) -> Result<T>) -> Search<T> {
        let _mode = DefaultFloatMode::enter();
        let mut failures = Vec::new();
        for Candidate { source, bytes, .. } in self.candidates() {
            match bytes.and_then(|bytes| accept(Texture::new(bytes, source)?)) {
                Ok(found) => return Search { found: Some(found), failures },
                Err(error) => failures.push(self.about_image(error, source)),
            }
            // The next image is not the one that the effect should have.
            if failures.last().is_some_and(|failure| failure.kind == FileErrorKind::OutOfMemory) {
                break;
            }
        }
        if failures.is_empty() {
            failures.push(FileError::new(FileErrorKind::Io, self.why_no_image()).about("the texture is missing"));
        }
        Search { found: None, failures }
    }

    pub(super) fn about_image(&self, error: FileError, source: TextureSource) -> FileError {
        let image = match source {
            TextureSource::Supplied => "the supplied texture".into(),
            TextureSource::File => format!("the texture file {}", quoted(self.texture_path())),
            TextureSource::Embedded => "the embedded texture".into(),
        };
        let state = if error.is_for_engines_only { "is not checked" } else { "is unusable" };
        error.about(format_args!("{image} {state}"))
    }

    fn why_no_image(&self) -> String {
        let name = self.texture_path();
        let (absence, advice) = match (&self.source.path, &self.source.root) {
            _ if self.texture_name.is_empty() => return "the effect neither names nor embeds an image".into(),
            (_, Some(_)) => ("is not beside the effect or under the search root", ""),
            (Some(_), None) if name.contains(['/', '\\']) || self.format == Format::DesignerJson => {
                ("is not beside the effect", "; if the name is relative to another folder, name that root (--root)")
            }
            (Some(_), None) => ("is not beside the effect", ""),
            (None, None) => ("was not supplied", ""),
        };
        format!("{} {absence}, and no image is embedded{advice}", quoted(name))
    }
}
