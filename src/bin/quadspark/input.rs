//! Turning a command's arguments into effects.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use quadspark::{Effect, Preset};

#[derive(Args)]
pub struct ReadOptions {
    /// Read .pex files as Starling does: y down, and the image's shape kept
    #[arg(long)]
    starling: bool,
}

impl ReadOptions {
    /// Opens a file or, if there is none of that name, a preset.
    pub fn open(&self, path: &Path) -> Result<Effect> {
        if let Some(preset) = preset_named(path) {
            return Ok(preset.into());
        }
        if !path.exists() && path.extension().is_none() && path.components().count() == 1 {
            let presets = Preset::all().map(Preset::name).join(", ");
            bail!("{}: there is no such file or preset; the presets are {presets}", path.display());
        }
        let mut effect = Effect::load(path)?;
        if self.starling {
            effect.read_as_starling();
        }
        Ok(effect)
    }
}

pub fn preset_named(path: &Path) -> Option<Preset> {
    Preset::all().into_iter().find(|preset| path.as_os_str().eq_ignore_ascii_case(preset.name()) && !path.exists())
}
