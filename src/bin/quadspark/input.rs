//! Turning a command's arguments into effects.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use quadspark::formats::{Alpha, FileError, FileErrorKind, Format, Pixels};
use quadspark::{Effect, Preset};
use walkdir::{DirEntry, WalkDir};

use crate::output::{folder_of, tell};

#[derive(Args)]
pub struct ReadOptions {
    /// Read .pex files as Starling does: y down, and the image's shape kept
    #[arg(long)]
    starling: bool,
    /// Read plists as Cocos Creator does: with their emissionRate and positionType, and the image's shape kept
    #[arg(long)]
    creator: bool,
    /// Read Particle Designer JSON with y up, unless its yCoordFlipped of -1 shows that it is Solar2D's
    #[arg(long)]
    y_up: bool,
    /// The folder that images' names are relative to: a cocos2d-x search path, or a Solar2D project
    #[arg(long, value_name = "FOLDER")]
    root: Option<PathBuf>,
}

impl ReadOptions {
    /// Opens a file or, if there is none of that name, a preset.
    pub fn open(&self, path: &Path) -> Result<Effect> {
        self.open_in(path, None)
    }

    /// Opens an effect that was found under `folder`.
    pub fn open_in(&self, path: &Path, folder: Option<&Path>) -> Result<Effect> {
        if let Some(preset) = preset_named(path) {
            return Ok(preset.into());
        }
        if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
            let presets = Preset::all().map(Preset::name).join(", ");
            bail!("{}: there is no such file or preset; the presets are {presets}", path.display());
        }
        let mut effect = Effect::load(path)?;
        if let Some(root) = self.root.as_deref().or_else(|| likely_root(&effect, path, folder)) {
            effect.set_search_root(root)?;
        }
        if self.creator {
            effect.read_as_creator();
        }
        if self.y_up {
            effect.read_as_y_up();
        }
        if self.starling {
            effect.read_as_starling();
        }
        Ok(effect)
    }
}

/// The folder that the command was given or was run from, if it holds the effect and its image's name starts there.
fn likely_root<'a>(effect: &Effect, path: &Path, folder: Option<&'a Path>) -> Option<&'a Path> {
    let own_folder = folder_of(path);
    let may_start_elsewhere = |name: &str| name.contains('/') || effect.format == Format::DesignerJson;
    let mut names = effect.all_layers().map(Effect::texture_path);
    let name = names.find(|name| may_start_elsewhere(name) && !own_folder.join(name).exists())?;
    let own_folder = own_folder.canonicalize().ok()?;
    let holds_effect = |root: &Path| root.canonicalize().is_ok_and(|root| own_folder.starts_with(root));
    folder.into_iter().chain([Path::new(".")]).find(|root| holds_effect(root) && root.join(name).is_file())
}

/// An effect's pixels, if it has any. An image past the limits is an error, where a damaged one is only a warning.
pub fn pixels_of(effect: &Effect, path: &Path, alpha: Alpha) -> Result<Option<Pixels>> {
    match effect.pixels(alpha) {
        Err(error) if error.kind.is_about_size() => Err(error).with_context(|| path.display().to_string()),
        pixels => Ok(pixels.ok()),
    }
}

/// An effect's warnings. A preset has none, though it has no image.
pub fn warnings_of(effect: &Effect, path: &Path) -> Vec<String> {
    if preset_named(path).is_some() { Vec::new() } else { effect.warnings() }
}

pub fn preset_named(path: &Path) -> Option<Preset> {
    Preset::all().into_iter().find(|preset| path.as_os_str().eq_ignore_ascii_case(preset.name()) && !path.exists())
}

/// The files under a folder that may be effects, relative to it and in order. Hidden files are left out.
pub fn effect_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let mut names = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_visible) {
        let path = entry?.into_path();
        if may_be_effect(&path) {
            names.push(path.strip_prefix(folder)?.into());
        }
    }
    Ok(names)
}

pub fn may_be_effect(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["plist", "json", "pex", "xml"].iter().any(|known| extension.eq_ignore_ascii_case(known)) && path.is_file()
}

/// Reports why a file in a folder was passed over, and returns whether that is a failure. Asset folders hold sprite
/// sheets and other data too, which are none.
pub fn report_in_folder(error: &anyhow::Error) -> bool {
    let is_failure = error.downcast_ref::<FileError>().is_none_or(|error| error.kind != FileErrorKind::NotAnEffect);
    tell(format_args!("{} {error:#}", if is_failure { "error:" } else { "skipped" }));
    is_failure
}
