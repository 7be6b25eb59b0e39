//! `quadspark convert`.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use quadspark::formats::{Conversion, ImagePlace, Target};
use rayon::prelude::*;

use crate::input::{ReadOptions, effect_files, report_in_folder, warnings_of};
use crate::output::{StagedFile, progress_bar};

/// Effects converted side by side before they are written, which bounds the images held in memory.
const BATCH: usize = 32;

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

struct Converted {
    conversion: Conversion,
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
        let converted = self.convert(&job.input, to)?;
        report(&job, &self.save(&job, converted, to, &HashSet::new())?)
    }

    fn convert_folder(&self, to: To) -> Result<()> {
        let jobs = self.folder_jobs(to)?;
        let missing_images = jobs.par_iter().filter_map(|job| self.missing_image(job)).collect();
        let (mut done, mut failed, mut written) = (0, 0, HashSet::new());
        let bar = progress_bar(jobs.len(), "converting");
        for batch in jobs.chunks(BATCH) {
            let conversions: Vec<_> = batch.par_iter().map(|job| self.convert(&job.input, to)).collect();
            for (job, converted) in batch.iter().zip(conversions) {
                let saved = converted.and_then(|converted| {
                    let is_first = written.insert(job.output.to_string_lossy().to_lowercase());
                    ensure!(
                        is_first,
                        "{}: another effect was written to {}",
                        job.input.display(),
                        job.output.display()
                    );
                    self.save(job, converted, to, &missing_images)
                });
                bar.suspend(|| match saved {
                    Ok(converted) => {
                        done += 1;
                        // A closed pipe must not stop the folder half converted.
                        let _ = report(job, &converted);
                    }
                    Err(error) => failed += usize::from(report_in_folder(&error)),
                });
                bar.inc(1);
            }
        }
        drop(bar);
        ensure!(failed == 0, "{failed} of {} effects were not converted", done + failed);
        ensure!(done > 0, "{} holds no particle effect", self.input.display());
        Ok(writeln!(io::stdout(), "effects converted: {done}")?)
    }

    fn folder_jobs(&self, to: To) -> Result<Vec<Job>> {
        let mut names = effect_files(&self.input)?;
        // An output folder inside the input folder holds the results of an earlier run.
        if let (Ok(input), Ok(output)) = (self.input.canonicalize(), self.output.canonicalize())
            && input != output
            && let Ok(inner) = output.strip_prefix(input)
        {
            names.retain(|name| !name.starts_with(inner));
        }
        let mut uses = HashMap::<_, usize>::new();
        let stem = |name: &Path| name.with_extension("").to_string_lossy().to_lowercase();
        names.iter().for_each(|name| *uses.entry(stem(name)).or_default() += 1);
        let job = |name: &PathBuf| {
            // fire.json and fire.pex cannot both become fire.plist.
            let keeps_extension = uses[&stem(name)] > 1 && !to.is_extension_of(name);
            let rename = if keeps_extension { Path::with_added_extension } else { Path::with_extension };
            Job { input: self.input.join(name), output: self.output.join(rename(name, to.extension())) }
        };
        Ok(names.iter().map(job).collect())
    }

    /// Where an effect without an image will look for one. Another effect's image must not be put there.
    fn missing_image(&self, job: &Job) -> Option<PathBuf> {
        let effect = self.read.open(&job.input).ok()?;
        effect.texture().is_err().then(|| job.output.with_file_name(effect.texture_name))
    }

    fn convert(&self, input: &Path, to: To) -> Result<Converted> {
        let effect = self.read.open(input)?;
        let target = if to == To::Plist { Target::Plist } else { Target::Egret };
        let conversion = effect.convert(target).with_context(|| input.display().to_string())?;
        Ok(Converted { conversion, warnings: warnings_of(&effect, input) })
    }

    fn save(&self, job: &Job, mut converted: Converted, to: To, reserved: &HashSet<PathBuf>) -> Result<Converted> {
        let is_beside = to == To::Egret || self.image == Some(Place::Beside);
        let place = if is_beside { ImagePlace::Beside } else { ImagePlace::Embedded };
        let conversion = &mut converted.conversion;
        let image_path = settle_image_name(conversion, &job.output, place, reserved)?;

        let bytes = conversion.to_bytes(place).with_context(|| job.input.display().to_string())?;
        let effect_file = StagedFile::with_contents(&job.output, &bytes[..], self.force)?;
        let new_image = image_path.filter(|path| is_beside && !path.exists()).zip(conversion.image.as_ref());
        if let Some((path, image)) = &new_image {
            StagedFile::with_contents(path, &image[..], false)?.finish()?;
        }
        effect_file.finish().inspect_err(|_| drop(new_image.map(|(path, _)| fs::remove_file(path))))?;
        Ok(converted)
    }
}

/// Gives the image a name that no other image beside the output has, since engines would load that one instead.
fn settle_image_name(
    conversion: &mut Conversion,
    output: &Path,
    place: ImagePlace,
    reserved: &HashSet<PathBuf>,
) -> Result<Option<PathBuf>> {
    let Some(image) = &conversion.image else { return Ok(None) };
    if conversion.image_name.is_empty() && place == ImagePlace::Embedded {
        return Ok(None);
    }
    let is_free = |path: &PathBuf| match path.symlink_metadata() {
        Ok(_) => {
            let same_size = path.metadata().is_ok_and(|file| file.is_file() && file.len() == image.len() as u64);
            same_size && fs::read(path).is_ok_and(|bytes| bytes == *image)
        }
        Err(error) => error.kind() == io::ErrorKind::NotFound && !reserved.contains(path),
    };
    let stem = output.file_stem().unwrap_or_default().to_string_lossy().replace(['\\', ':'], "_");
    let stem = stem.trim().replace(char::is_control, "_");
    let own_name = Path::new(&conversion.image_name).file_name().map(|name| name.to_string_lossy().into_owned());
    let mut names =
        own_name.into_iter().chain([format!("{stem}.png")]).chain((2..1000).map(|n| format!("{stem}-{n}.png")));
    let Some(name) = names.find(|name| is_free(&output.with_file_name(name))) else {
        bail!("cannot write an image beside {}", output.display());
    };
    if name != conversion.image_name {
        let reason = if conversion.image_name.is_empty() { "it had no name" } else { "its name was taken" };
        conversion.notes.push(format!("the image is called {name:?}, since {reason}"));
        conversion.image_name = name;
    }
    Ok(Some(output.with_file_name(&conversion.image_name)))
}

fn report(job: &Job, converted: &Converted) -> Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{} -> {}", job.input.display(), job.output.display())?;
    converted.warnings.iter().try_for_each(|warning| writeln!(out, "  warning: {warning}"))?;
    Ok(converted.conversion.notes.iter().try_for_each(|note| writeln!(out, "  note: {note}"))?)
}
