//! The file that a document belongs to, and noticing when something else changes it.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::Result;
use quadspark::Effect;
use quadspark::formats::{Format, Target};

use crate::input::ReadOptions;

/// A file's time and length, if it is there.
type Stamp = Option<(Option<SystemTime>, u64)>;

fn stamp_of(path: &Path) -> Stamp {
    path.metadata().ok().map(|file| (file.modified().ok(), file.len()))
}

pub struct DiskFile {
    pub path: PathBuf,
    /// Its format, if that is one that can be written.
    pub target: Option<Target>,
    /// When it was last read or written here.
    known: Stamp,
    /// When it was last looked at.
    seen: Stamp,
}

impl DiskFile {
    pub fn read(path: &Path, read: &ReadOptions) -> Result<(Self, Effect)> {
        // Stamped first, so that a change during the read is not missed.
        let mut file = Self::at(path, None)?;
        let effect = read.open(path)?;
        file.target = match effect.format {
            Format::Plist | Format::CreatorPlist => Some(Target::Plist),
            Format::Egret => Some(Target::Egret),
            _ => None,
        };
        Ok((file, effect))
    }

    /// The file as it is now.
    pub fn at(path: &Path, target: Option<Target>) -> Result<Self> {
        let stamp = stamp_of(path);
        Ok(Self { path: std::path::absolute(path)?, target, known: stamp, seen: stamp })
    }

    /// Whether it has changed since this was last asked.
    pub fn has_news(&mut self) -> bool {
        let stamp = stamp_of(&self.path);
        std::mem::replace(&mut self.seen, stamp) != stamp
    }

    /// Whether writing it would destroy something that was never read here.
    pub fn holds_other_work(&self) -> bool {
        stamp_of(&self.path).is_some_and(|stamp| Some(stamp) != self.known)
    }
}
