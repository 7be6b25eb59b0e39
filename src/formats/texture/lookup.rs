//! The files that an image's name can mean, in the order that the effect's engine tries them.

use std::path::{Component, Path, PathBuf};

use super::MAX_IMAGE_BYTES;
use crate::formats::error::{FileError, Result};
use crate::formats::{Effect, Format, read};
use crate::simd::DefaultFloatMode;

/// A place where an effect's image may be.
pub(in crate::formats) struct ImageFile {
    pub(in crate::formats) path: PathBuf,
    /// Whether it is in the effect's folder, with any folder in the name dropped.
    pub(in crate::formats) is_beside: bool,
    /// If not, it is tried only after the embedded image, which the engine would show.
    pub(in crate::formats) is_tried_by_engine: bool,
}

/// The last part of a name.
pub(in crate::formats) fn file_name(name: &str) -> &str {
    name.rsplit(['/', '\\']).next().unwrap_or_default().trim()
}

/// A name as every system reads it: with plain slashes, and no space around it.
pub(in crate::formats) fn portable_name(name: &str) -> String {
    name.trim().replace(r"\\", "/").replace('\\', "/")
}

impl Effect {
    /// The image's name as the file has it, folders included. If you have changed `texture_name`, it is that.
    pub fn texture_path(&self) -> &str {
        let written = &self.source.texture_path;
        if file_name(written) == self.texture_name { written } else { &self.texture_name }
    }

    /// Names the folder that each layer's image name is relative to: a search path of cocos2d-x, or a Solar2D project.
    /// No image is read from outside this folder and the effect's own.
    ///
    /// Do this before using `config`, as for [`supply_texture`](Self::supply_texture).
    pub fn set_search_root(&mut self, folder: impl AsRef<Path>) -> Result<()> {
        let _mode = DefaultFloatMode::enter();
        let about = |error: FileError| error.about(format_args!("the search root {}", folder.as_ref().display()));
        let root = folder.as_ref().canonicalize().map_err(|error| about(error.into()))?;
        if !root.is_dir() {
            return Err(about(std::io::Error::from(std::io::ErrorKind::NotADirectory).into()));
        }
        for layer in &mut self.layers {
            layer.source.root = Some(root.clone());
            layer.take_image_shape();
        }
        self.source.root = Some(root);
        self.take_image_shape();
        Ok(())
    }

    pub(in crate::formats) fn image_files(&self) -> Vec<ImageFile> {
        let name = portable_name(self.texture_path());
        let (folder, root) = (self.source.path.as_deref().and_then(Path::parent), self.source.root.as_deref());
        // Taking the file name again drops "..", and a drive letter on Windows.
        let beside = folder.zip(Path::new(file_name(&name)).file_name()).map(|(folder, name)| folder.join(name));
        let [in_folder, in_root] = [folder, root].map(|base| Some(base?.join(&name)));
        let is_at_root = || folder.is_none_or(|folder| folder.canonicalize().ok().as_deref() == root);

        // cocos2d-x keeps the name's folder only for a plist at the root of a search path.
        let (order, tried_by_engine) = match self.format {
            Format::Plist if name != self.texture_path() => ([in_folder, in_root, beside.clone()], 0),
            Format::Plist if root.is_some() && is_at_root() => ([in_root, beside.clone(), None], 1),
            Format::Plist if root.is_some() => ([beside.clone(), in_root, in_folder], 1),
            Format::DesignerJson => ([in_root, in_folder, beside.clone()], 3),
            _ => ([in_folder, beside.clone(), in_root], 3),
        };
        let mut files: Vec<ImageFile> = Vec::new();
        for (index, path) in order.into_iter().enumerate().filter_map(|(index, path)| Some((index, path?))) {
            if files.iter().all(|file| file.path != path) {
                let is_beside = beside.as_ref() == Some(&path);
                files.push(ImageFile { path, is_beside, is_tried_by_engine: index < tried_by_engine });
            }
        }
        files
    }

    /// Reads the ordinary file in that place, if there is one and it is the effect's to read.
    pub(in crate::formats) fn read_image_file(&self, file: &ImageFile) -> Option<Result<Vec<u8>>> {
        let kind = file.path.symlink_metadata().ok()?.file_type();
        if file.is_beside && kind.is_file() {
            return Some(read::file(&file.path, MAX_IMAGE_BYTES));
        }
        let target = file.path.canonicalize().ok().filter(|target| target.is_file())?;
        if self.own_folders().any(|folder| target.starts_with(folder)) {
            return Some(read::file(&target, MAX_IMAGE_BYTES));
        }
        let name = portable_name(self.texture_path());
        let stays_inside = Path::new(&name).components().all(|part| matches!(part, Component::Normal(_)));
        (file.is_beside || stays_inside)
            .then(|| Err(FileError::invalid("it is a link to outside the effect's folder and the search root")))
    }

    fn own_folders(&self) -> impl Iterator<Item = PathBuf> {
        let effect = self.source.path.as_deref();
        let folder = effect.and_then(|effect| effect.parent()?.canonicalize().ok());
        // The effect may itself be a link, as in a build tool's tree of links.
        let real_folder = effect.and_then(|effect| Some(effect.canonicalize().ok()?.parent()?.into()));
        [folder, real_folder, self.source.root.clone()].into_iter().flatten()
    }
}
