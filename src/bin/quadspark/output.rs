//! Writing files whole or not at all, and reporting progress.

use std::fmt::Display;
use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use tempfile::NamedTempFile;

/// A file that takes its name only when it is complete. Dropping it leaves nothing behind.
pub struct StagedFile {
    file: NamedTempFile,
    path: PathBuf,
    overwrites: bool,
}

impl StagedFile {
    pub fn new(path: &Path, force: bool) -> Result<Self> {
        let overwrites = path.symlink_metadata().is_ok();
        if overwrites && !force {
            bail!("{} exists; pass --force to overwrite it", path.display());
        }
        if path.exists() && !path.is_file() {
            bail!("{} is not an ordinary file", path.display());
        }
        // Through a link, so that the file it leads to is the one replaced.
        let target = path.canonicalize().unwrap_or_else(|_| path.into());
        let create = || -> io::Result<_> {
            let folder = folder_of(&target);
            fs::create_dir_all(folder)?;
            // Created as any other file is, where a temporary one would be private.
            let file = tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
            if let Ok(old) = target.metadata() {
                file.as_file().set_permissions(old.permissions())?;
            }
            Ok(file)
        };
        let file = create().with_context(|| cannot_write(path))?;
        Ok(Self { file, path: target, overwrites })
    }

    pub fn with_contents(path: &Path, mut contents: impl Read, force: bool) -> Result<Self> {
        let mut staged = Self::new(path, force)?;
        io::copy(&mut contents, staged.file.as_file_mut()).with_context(|| cannot_write(path))?;
        Ok(staged)
    }

    pub fn finish(self) -> Result<()> {
        let persist = || -> io::Result<_> {
            if !self.overwrites {
                return Ok(self.file.persist_noclobber(&self.path)?);
            }
            // A crash must not swap the old file for one that never reached the disk.
            self.file.as_file().sync_all()?;
            Ok(self.file.persist(&self.path)?)
        };
        persist().map(drop).with_context(|| cannot_write(&self.path))
    }
}

pub fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Writes a line to standard error. If that is closed or full, the work goes on without it.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// A bar on standard error, which shows only on a terminal.
pub fn progress_bar(steps: usize, doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {wide_bar} {pos}/{len}").expect("the template is valid");
    ProgressBar::new(steps as u64).with_style(style).with_prefix(doing).with_finish(ProgressFinish::AndClear)
}
