//! Converting every effect under a folder.

use std::collections::{HashMap, HashSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use quadspark::Effect;
use quadspark::formats::{Conversion, FileErrorKind};
use rayon::prelude::*;

use super::image_name::{ImageNames, holds};
use super::{Convert, Job, To, is_same_file, report};
use crate::input::{effect_files, report_in_folder};
use crate::output::progress_bar;

/// Effects converted side by side before they are written, which bounds the images held in memory.
const BATCH: usize = 32;

impl Convert {
    pub(super) fn convert_folder(&self, to: To) -> Result<()> {
        let jobs = self.folder_jobs(to)?;
        let mut names = ImageNames::reserving(jobs.par_iter().flat_map_iter(|job| self.missing_images(job)).collect());
        let (mut done, mut failed, mut written) = (0, 0, HashSet::new());
        let bar = progress_bar(jobs.len(), "converting");
        for batch in jobs.chunks(BATCH) {
            let conversions: Vec<_> = batch.par_iter().map(|job| self.convert(job, to)).collect();
            for (job, outcome) in batch.iter().zip(conversions) {
                let saved = outcome.and_then(|mut outcome| {
                    let is_first = written.insert(job.output.to_string_lossy().to_lowercase());
                    let (input, output) = (job.input.display(), job.output.display());
                    ensure!(is_first, "{input}: another effect was written to {output}");
                    outcome.converted.save(self.force, &mut names).map(|()| outcome)
                });
                bar.suspend(|| match saved {
                    Ok(outcome) => {
                        done += 1;
                        // A closed pipe must not stop the folder half converted.
                        let _ = report(job, &outcome);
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
        let is_onto_itself = is_same_file(&self.input, &self.output);
        // An output folder inside the input folder holds the results of an earlier run.
        if let (Ok(input), Ok(output)) = (self.input.canonicalize(), self.output.canonicalize())
            && !is_onto_itself
            && let Ok(inner) = output.strip_prefix(input)
        {
            names.retain(|name| !name.starts_with(inner));
        }
        let mut uses = HashMap::<_, usize>::new();
        let stem = |name: &Path| name.with_extension("").to_string_lossy().to_lowercase();
        names.iter().for_each(|name| *uses.entry(stem(name)).or_default() += 1);
        let job = |name: &PathBuf| {
            let job = |output: &Path| Job { input: self.input.join(name), output: self.output.join(output) };
            if is_onto_itself && to.is_extension_of(name) {
                return job(name);
            }
            let plain = job(&name.with_extension(to.extension()));
            // fire.json and fire.pex cannot both become fire.plist.
            let is_contested = uses[&stem(name)] > 1 && !to.is_extension_of(name);
            if is_contested && !(is_onto_itself && self.is_done_already(&plain, to)) {
                return job(&name.with_added_extension(to.extension()));
            }
            plain
        };
        let mut jobs: Vec<_> = names.par_iter().map(job).collect();
        if is_onto_itself {
            // What an earlier run made of another file is made from that file again.
            let is_from_another = |job: &Job| job.input.file_name() != job.output.file_name();
            let results: HashSet<_> =
                jobs.iter().filter(|job| is_from_another(job)).map(|job| job.output.clone()).collect();
            jobs.retain(|job| is_from_another(job) || !results.contains(&job.output));
        }
        Ok(jobs)
    }

    /// Whether the output is exactly what the input converts to. Any other file there is an effect of its own.
    fn is_done_already(&self, job: &Job, to: To) -> bool {
        let (Ok(existing), Ok(outcome)) = (Effect::load(&job.output), self.convert(job, to)) else { return false };
        let mut conversion = outcome.converted.conversion;
        for (number, layer) in existing.all_layers().enumerate() {
            conversion.layer_mut(number).into_iter().for_each(|own| own.image_name = layer.texture_path().into());
        }
        let has_its_image = |layer: &Conversion| {
            let image = layer.image_file(self.place(to)).and(layer.image.as_ref());
            image.is_none_or(|image| holds(&job.output.with_file_name(&layer.image_name), image))
        };
        conversion.to_bytes(self.place(to)).is_ok_and(|bytes| holds(&job.output, &bytes))
            && conversion.all_layers().all(has_its_image)
    }

    /// Where layers without an image will look for one. Another effect's image must not be put there.
    fn missing_images(&self, job: &Job) -> Vec<PathBuf> {
        let Ok(effect) = self.open(job) else { return Vec::new() };
        let is_missing = |layer: &&Effect| layer.texture().is_err_and(|error| error.kind == FileErrorKind::Io);
        effect.all_layers().filter(is_missing).map(|layer| job.output.with_file_name(&layer.texture_name)).collect()
    }
}
