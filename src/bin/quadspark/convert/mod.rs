//! `quadspark convert`.

mod folder;
mod image_name;
mod save;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use quadspark::Effect;
use quadspark::formats::{ImagePlace, Target};

use crate::input::{ReadOptions, warnings_of};
pub use image_name::ImageNames;
pub use save::Converted;

/// Write an effect, or a folder of them, as cocos plists or Egret JSON
#[derive(Args)]
pub struct Convert {
    /// An effect file, a preset's name or a folder
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// A .plist or .json file, or a folder
    #[arg(value_name = "OUT")]
    output: PathBuf,
    /// The format to write [default: as OUT ends, or plist in a folder]
    #[arg(long, value_name = "FORMAT")]
    to: Option<To>,
    /// Where the image goes [default: embed for a plist; Egret's is always beside]
    #[arg(long, value_name = "PLACE")]
    image: Option<Place>,
    /// Overwrite effect files that exist
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ReadOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum To {
    Plist,
    Egret,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Place {
    Embed,
    Beside,
}

impl To {
    fn extension(self) -> &'static str {
        ["plist", "json"][self as usize]
    }

    fn is_extension_of(self, path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(self.extension()))
    }
}

struct Job {
    input: PathBuf,
    output: PathBuf,
}

struct Outcome {
    converted: Converted,
    warnings: Vec<String>,
}

impl Convert {
    pub fn run(self) -> Result<()> {
        let into_folder = self.input.is_dir()
            || self.output.is_dir()
            || self.output.to_string_lossy().ends_with(std::path::is_separator);
        let by_extension = [To::Plist, To::Egret].into_iter().find(|to| to.is_extension_of(&self.output));
        let to = self.to.or(if into_folder { Some(To::Plist) } else { by_extension });
        let to = to.context("OUT must end in .plist or .json, or --to must name the format")?;
        ensure!(to == To::Plist || self.image != Some(Place::Embed), "Egret JSON cannot embed an image");
        if self.input.is_dir() {
            return self.convert_folder(to);
        }

        let name = Path::new(self.input.file_name().unwrap_or_default()).with_extension(to.extension());
        let output = if into_folder { self.output.join(name) } else { self.output.clone() };
        let job = Job { input: self.input.clone(), output };
        let mut outcome = self.convert(&job, to)?;
        outcome.converted.save(self.force, &mut ImageNames::default())?;
        report(&job, &outcome)
    }

    fn place(&self, to: To) -> ImagePlace {
        if to == To::Egret || self.image == Some(Place::Beside) { ImagePlace::Beside } else { ImagePlace::Embedded }
    }

    fn open(&self, job: &Job) -> Result<Effect> {
        self.read.open_in(&job.input, Some(&*self.input).filter(|input| input.is_dir()))
    }

    fn convert(&self, job: &Job, to: To) -> Result<Outcome> {
        let effect = self.open(job)?;
        let target = if to == To::Plist { Target::Plist } else { Target::Egret };
        let converted = Converted::new(&effect, &job.input, &job.output, target, self.place(to))?;
        Ok(Outcome { converted, warnings: warnings_of(&effect, &job.input) })
    }
}

fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().ok() == Some(one))
}

fn report(job: &Job, Outcome { converted, warnings }: &Outcome) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{} -> {}", job.input.display(), job.output.display())?;
    warnings.iter().try_for_each(|warning| writeln!(out, "  warning: {warning}"))?;
    Ok(converted.conversion.notes.iter().try_for_each(|note| writeln!(out, "  note: {note}"))?)
}
