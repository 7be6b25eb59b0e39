//! `quadspark inspect`.

mod advice;
mod changes;
mod report;
mod warnings;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use quadspark::Effect;
use rayon::prelude::*;
use serde_json::Value;

use crate::input::{ReadOptions, effect_files, preset_named, report_in_folder};
use crate::output::progress_bar;
pub use warnings::Findings;
use warnings::Image;

/// Print an effect's settings and what will hurt in a game, or check whole folders
#[derive(Args)]
pub struct Inspect {
    /// Effect files, presets' names or folders
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Exit with status 1 if there is any warning
    #[arg(long)]
    strict: bool,
    /// Leave out the warnings that contain this text; may be repeated
    #[arg(long, value_name = "TEXT")]
    allow: Vec<String>,
    #[command(flatten)]
    read: ReadOptions,
}

/// What was found out about one effect.
struct Report {
    effect: Effect,
    format: &'static str,
    /// One for each layer.
    images: Vec<Option<Image>>,
    warnings: Vec<String>,
}

/// As much of a report as is kept for each of many effects.
struct Summary {
    warnings: Vec<String>,
    json: Option<Value>,
}

impl Inspect {
    pub fn run(self) -> Result<()> {
        match &self.files[..] {
            [file] if !file.is_dir() => self.inspect_one(file),
            _ => self.inspect_many(),
        }
    }

    fn inspect_one(&self, file: &Path) -> Result<()> {
        let report = self.report(file, None)?;
        let printed = print(|out| if self.json { writeln!(out, "{:#}", report.as_json()) } else { report.print(out) });
        // The verdict outranks a closed pipe, which counts as success.
        ensure!(!self.strict || report.warnings.is_empty(), "{} has warnings", file.display());
        printed
    }

    fn inspect_many(&self) -> Result<()> {
        let files = self.listed_files()?;
        let bar = progress_bar(files.len(), "inspecting");
        let summarise = |(file, folder): &(PathBuf, Option<&Path>)| {
            bar.inc(1);
            let report = self.report(file, *folder)?;
            Ok(Summary { json: self.json.then(|| report.as_json()), warnings: report.warnings })
        };
        let outcomes: Vec<Result<_>> = files.par_iter().map(summarise).collect();
        drop(bar);

        let (mut summaries, mut failed) = (Vec::new(), 0);
        for ((file, _), outcome) in files.iter().zip(outcomes) {
            match outcome {
                Ok(summary) => summaries.push((file.display().to_string(), summary)),
                Err(error) => failed += usize::from(report_in_folder(&error)),
            }
        }
        let (count, warned) = (summaries.len(), summaries.iter().filter(|(_, own)| !own.warnings.is_empty()).count());
        let printed = print(|out| {
            if self.json {
                let named = summaries.into_iter().filter_map(|(file, summary)| {
                    let mut json = summary.json?;
                    json["file"] = file.into();
                    Some(json)
                });
                return writeln!(out, "{:#}", named.collect::<Value>());
            }
            for (file, summary) in summaries {
                summary.warnings.iter().try_for_each(|warning| writeln!(out, "{file}: warning: {warning}"))?;
            }
            writeln!(out, "effects inspected: {count}, with warnings: {warned}")
        });
        ensure!(failed == 0, "{failed} of {} effects could not be read", failed + count);
        ensure!(count > 0, "there is no particle effect to inspect");
        ensure!(!self.strict || warned == 0, "{warned} of {count} effects have warnings");
        printed
    }

    /// Each file, with the folder that it was found through.
    fn listed_files(&self) -> Result<Vec<(PathBuf, Option<&Path>)>> {
        let mut files = Vec::new();
        for path in &self.files {
            if path.is_dir() {
                files.extend(effect_files(path)?.into_iter().map(|name| (path.join(name), Some(&**path))));
            } else {
                files.push((path.clone(), None));
            }
        }
        Ok(files)
    }

    fn report(&self, file: &Path, folder: Option<&Path>) -> Result<Report> {
        let effect = self.read.open_in(file, folder)?;
        let Findings { images, mut warnings } = Findings::of(&effect, file)?;
        warnings.retain(|warning| !self.allow.iter().any(|text| warning.contains(text)));
        let format = if preset_named(file).is_some() { "preset" } else { effect.format.name() };
        Ok(Report { effect, format, images, warnings })
    }
}

fn print(write: impl FnOnce(&mut io::BufWriter<io::StdoutLock>) -> io::Result<()>) -> Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    write(&mut out)?;
    Ok(out.flush()?)
}
