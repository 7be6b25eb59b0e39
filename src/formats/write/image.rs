//! The image of a converted effect: which one it gets, under what name, and what is kept that cannot be decoded.

use std::path::{Component, Path};
use std::sync::Arc;

#[cfg(feature = "images")]
use super::png::remake;
use super::{Conversion, ImagePlace, Target, fits_in_xml};
use crate::formats::error::{Result, quoted};
use crate::formats::texture::{Candidate, Embedded, ImageFile, file_name, image_stem, portable_name};
use crate::formats::{Effect, Encoding, Format, Texture, TextureSource};

const HIDDEN_IMAGE_NOTE: &str = "the image file is used, so the image embedded in the source is left out";

pub(super) struct Remade {
    pub png: Texture,
    /// The most levels that any colour has lost.
    pub lost_color: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct ImageState {
    /// The source's embedded image, if `Conversion::image` is another.
    other_embedded: Option<Arc<Embedded>>,
    /// Whether that stays embedded, so that `Conversion::image` must be a file.
    keeps_embedded: bool,
    /// Where the source's engine finds the image, if its name and its look are unchanged.
    unchanged_in: Option<TextureSource>,
    /// Whether the image's file belongs in the folders that its name has.
    keeps_folders: bool,
}

impl Conversion {
    /// Where you must write [`image`](Self::image), relative to the effect file, if the effect does not hold it.
    /// A file that quadspark cannot decode, such as a PVR, stays a file whatever the `place`.
    pub fn image_file(&self, place: ImagePlace) -> Option<&Path> {
        let is_file = self.image.is_some() && (place == ImagePlace::Beside || self.image_state.keeps_embedded);
        let path = Path::new(&self.image_name);
        let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        let path =
            if self.image_state.keeps_folders && stays_inside { path } else { file_name(&self.image_name).as_ref() };
        is_file.then_some(path)
    }

    /// Call this if the effect goes into its source's folder, where it may replace the source. An embedded image that a
    /// file hides is then kept. Returns whether the engine finds each image there as it did, with no file to write.
    pub fn stay_in_folder(&mut self, place: ImagePlace) -> bool {
        if self.target == Target::Plist {
            let later = self.layers.iter_mut().map(|layer| &mut layer.image_state);
            later
                .chain([&mut self.image_state])
                .for_each(|state| state.keeps_embedded |= state.other_embedded.is_some());
            self.notes.retain(|note| !note.ends_with(HIDDEN_IMAGE_NOTE));
        }
        self.all_layers().all(|layer| layer.finds_image_as_before(place))
    }

    /// What [`stay_in_folder`](Self::stay_in_folder) returns, for this layer alone.
    pub fn finds_image_as_before(&self, place: ImagePlace) -> bool {
        match self.image_state.unchanged_in {
            Some(TextureSource::File) => true,
            Some(TextureSource::Embedded) => place == ImagePlace::Embedded,
            Some(TextureSource::Supplied) | None => false,
        }
    }

    /// A plist's `textureImageData`.
    pub(super) fn embedded_text(&self, place: ImagePlace) -> Result<Option<String>> {
        if self.image_state.keeps_embedded {
            return self.image_state.other_embedded.as_deref().map(Embedded::to_text).transpose();
        }
        self.image.as_deref().filter(|_| place == ImagePlace::Embedded).map(Embedded::pack).transpose()
    }

    pub(super) fn take_image(&mut self, source: &Effect) -> Result<()> {
        self.image_name = source.texture_path().replace(|character| !fits_in_xml(character), "_");
        self.choose_image(source)?;
        if self.image_name != source.texture_path() {
            self.notes.push(format!("the image is now called {}", quoted(&self.image_name)));
            self.image_state.unchanged_in = None;
        }
        Ok(())
    }

    /// Renames the image if an earlier layer has another of that name, which an engine would take for it.
    pub(super) fn part_from_namesakes(&mut self, earlier: &[Self], source: &Effect) {
        let is_same = |one: &str, other: &str| file_name(one).to_lowercase() == file_name(other).to_lowercase();
        let is_taken = |name: &str| earlier.iter().any(|own| is_same(&own.image_name, name) && own.image != self.image);
        let old_name = file_name(&self.image_name);
        if self.image.is_none() || old_name.is_empty() || !is_taken(old_name) {
            return;
        }
        let (stem, ending) = old_name.rsplit_once('.').unwrap_or((old_name, "png"));
        let is_free =
            |name: &String| !is_taken(name) && !source.all_layers().any(|own| is_same(&own.texture_name, name));
        let name = (2..).map(|number| format!("{stem}-{number}.{ending}")).find(is_free).unwrap_or_default();
        self.notes.push(format!("the image is now called {}, since another layer's has its name", quoted(&name)));
        (self.image_name, self.image_state.unchanged_in) = (name, None);
    }

    fn choose_image(&mut self, source: &Effect) -> Result<()> {
        let mut undecoded = None;
        for candidate in source.candidates() {
            let texture = candidate.bytes.clone().and_then(|bytes| Texture::new(bytes, candidate.source));
            let error = match texture.and_then(|texture| Ok((remake(&texture, source, self.target)?, texture))) {
                Ok((remade, texture)) => {
                    let may_rename =
                        candidate.file.is_none() || self.target != Target::Plist || !is_file_in_doubt(source);
                    let remade = remade.filter(|_| may_rename);
                    self.take_decoded(source, texture, remade, candidate.file);
                    return Ok(());
                }
                Err(error) if error.kind.is_about_size() => return Err(source.about_image(error, candidate.source)),
                Err(error) => error,
            };
            // A name could point at any file under the root, and only images are to be copied.
            let is_image = error.is_for_engines_only || image_stem(&source.texture_name).is_some();
            if undecoded.is_none() && (candidate.file.is_none() || is_image && candidate.bytes.is_ok()) {
                // The engine may well decode a file that we cannot, and then shows no other image.
                let may_be_shown =
                    error.is_for_engines_only || candidate.file.is_some() && self.target.is_format_of(source);
                undecoded = Some(candidate);
                if self.target == Target::Plist && may_be_shown {
                    break;
                }
            }
        }
        if let Some(candidate) = undecoded {
            self.keep_undecoded(source, candidate);
        }
        Ok(())
    }

    fn take_decoded(&mut self, source: &Effect, texture: Texture, remade: Option<Remade>, file: Option<ImageFile>) {
        let is_same_format = self.target.is_format_of(source);
        let is_unchanged = file.is_none_or(|file| file.is_tried_by_engine && remade.is_none());
        self.image_state.unchanged_in = (is_same_format && is_unchanged).then_some(texture.source);
        let is_another = |embedded: &&Arc<Embedded>| embedded.unpack().ok().as_ref() != Some(&texture.bytes);
        if let Some(embedded) = source.source.embedded_image.as_ref().filter(is_another)
            && texture.source != TextureSource::Embedded
        {
            self.image_state.other_embedded = Some(embedded.clone());
            self.notes.push(HIDDEN_IMAGE_NOTE.into());
        }

        let (size, is_renamed) = (texture.size, remade.is_some() || !is_same_format);
        if let Some(Remade { lost_color: lost @ 1.., .. }) = remade {
            self.notes.push(format!(
                "the image has more colour than alpha, which a PNG cannot hold: it loses up to {lost} of 255 levels"
            ));
        }
        let image = remade.map_or(texture, |remade| remade.png);
        self.take_shape(size, &image);
        self.image_name = portable_name(&self.image_name);
        if image.encoding == Encoding::Tiff && cfg!(feature = "images") {
            self.notes.push("the image stays a TIFF, since cocos2d-x might not draw the same with a PNG".into());
        } else if image.encoding != Encoding::Png && (is_renamed || image.encoding == Encoding::Tiff) {
            self.notes.push("the image is not a PNG, and this build has no decoder to make it one".into());
        } else if is_renamed && !self.image_name.is_empty() && !self.image_name.to_lowercase().ends_with(".png") {
            self.image_name = format!("{}.png", image_stem(&self.image_name).unwrap_or(&self.image_name));
        }
        self.image = Some(image.bytes);
    }

    fn keep_undecoded(&mut self, source: &Effect, Candidate { file, bytes, .. }: Candidate) {
        let state = &mut self.image_state;
        if self.target == Target::Plist {
            (state.other_embedded, state.keeps_embedded) = (source.source.embedded_image.clone(), true);
        }
        if let Some(file) = &file {
            self.image_name = portable_name(&self.image_name);
            state.keeps_folders = !file.is_beside;
            state.unchanged_in = file.is_tried_by_engine.then_some(TextureSource::File);
        }
        self.image = bytes.ok().filter(|_| file.is_some() || self.target == Target::Egret);
        self.notes.push(if self.image.is_some() || state.keeps_embedded {
            "the image is kept as it is, since it cannot be decoded".into()
        } else {
            "the embedded image is left out, since it cannot be unpacked".into()
        });
    }

    fn take_shape(&mut self, [width, height]: [u32; 2], image: &Texture) {
        let config = &mut self.effect.config;
        let image_shape = height as f32 / width as f32;
        if image.size != [width, height] {
            let growth = config.aspect_ratio.max(1.0);
            config.aspect_ratio = 1.0;
            self.effect.scale_sizes(growth);
            let [new_width, new_height] = image.size;
            self.notes.push(format!(
                "cocos2d-x draws squares, so the image is padded from {width} x {height} to {new_width} x {new_height}"
            ));
            self.notes.extend((growth > 1.0).then(|| format!("sizes are multiplied by {growth} to match the padding")));
        } else if self.target == Target::Egret {
            if config.aspect_ratio != image_shape {
                self.notes.push(format!("Egret keeps the shape of the {width} x {height} image, which was stretched"));
            }
            config.aspect_ratio = 1.0;
        }
    }
}

/// Whether cocos2d-x shows one image or another by where the game's search root is. A new name would settle that.
fn is_file_in_doubt(source: &Effect) -> bool {
    let is_root_unknown = source.format == Format::Plist && source.source.root.is_none();
    is_root_unknown && source.texture_path().contains('/') && source.candidates().nth(1).is_some()
}

#[cfg(not(feature = "images"))]
fn remake(_: &Texture, _: &Effect, _: Target) -> Result<Option<Remade>> {
    Ok(None)
}
