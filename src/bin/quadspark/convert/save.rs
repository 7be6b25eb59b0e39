//! Writing one effect and the image files that it needs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use quadspark::Effect;
use quadspark::formats::{Conversion, ImagePlace, Target};

use super::image_name::ImageNames;
use super::is_same_file;
use crate::output::{StagedFile, folder_of};

/// An effect that is adapted to a format, and where it goes.
pub struct Converted {
    /// Its `notes` are complete once it is saved.
    pub conversion: Conversion,
    input: PathBuf,
    output: PathBuf,
    place: ImagePlace,
    /// Whether it goes into the folder that it came from.
    stays: bool,
}

impl Converted {
    /// `input` is the file that the effect came from, or any name for messages.
    pub fn new(effect: &Effect, input: &Path, output: &Path, target: Target, place: ImagePlace) -> Result<Self> {
        let mut conversion = effect.convert(target).with_context(|| input.display().to_string())?;
        let stays = is_same_file(input, output) || is_same_file(folder_of(input), folder_of(output));
        if stays {
            conversion.stay_in_folder(place);
        }
        Ok(Self { conversion, input: input.into(), output: output.into(), place, stays })
    }

    /// Writes all the files or none. `force` overwrites the effect's file, but never an image.
    pub fn save(&mut self, force: bool, names: &mut ImageNames) -> Result<()> {
        let mut image_paths = Vec::new();
        for number in 0..=self.conversion.layers.len() {
            let is_settled = |layer: &Conversion| self.stays && layer.finds_image_as_before(self.place);
            let is_settled = self.conversion.all_layers().nth(number).is_some_and(is_settled);
            let path =
                if is_settled { None } else { names.settle(&mut self.conversion, number, &self.output, self.place)? };
            image_paths.push(path);
        }

        let bytes = self.conversion.to_bytes(self.place).with_context(|| self.input.display().to_string())?;
        let effect_file = StagedFile::with_contents(&self.output, &bytes[..], force)?;
        let mut written = Vec::new();
        let write = || {
            for (path, layer) in image_paths.into_iter().zip(self.conversion.all_layers()) {
                if let Some((path, image)) = path.filter(|path| !path.exists()).zip(layer.image.as_ref()) {
                    StagedFile::with_contents(&path, &image[..], false)?.finish()?;
                    written.push(path);
                }
            }
            effect_file.finish()
        };
        write().inspect_err(|_| written.iter().for_each(|path| drop(fs::remove_file(path))))
    }
}
