//! `quadspark render`: draws the kernel's vertices as a GPU would.

mod animation;
mod framing;
mod playback;
mod raster;
mod sheet;

use std::io::{BufWriter, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use quadspark::Effect;
use quadspark::formats::Alpha;
use rayon::prelude::*;

use crate::input::{ReadOptions, effect_files, pixels_of, report_in_folder, warnings_of};
use crate::output::{StagedFile, progress_bar};
use framing::View;
use playback::{Orbit, Take, steps_in};
use raster::Sprite;
use sheet::{Sheet, Tile};

const MAX_SECONDS: f32 = 600.0;

/// Draw an effect as a GIF or PNG, or a folder of them as a labelled contact sheet
#[derive(Args)]
pub struct Render {
    /// An effect file, a preset's name or a folder
    file: PathBuf,
    /// A .gif file for an animation, or a .png file for one frame
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The same seed gives the same picture
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// A GIF's length, or a PNG's moment [default: chosen to suit the effect]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f32>,
    /// The moment at which a GIF starts
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = seconds)]
    start: f32,
    /// Play this long beforehand, with the emitter standing still [default: the effect's own prewarm]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    prewarm: Option<f32>,
    /// Carry the emitter round a circle of this radius, turning it as it goes; 0 only turns it
    #[arg(long, value_name = "POINTS", value_parser = radius)]
    orbit: Option<f32>,
    /// The time that one orbit takes
    #[arg(long, value_name = "SECONDS", default_value_t = 2.0, value_parser = lap, requires = "orbit")]
    lap: f32,
    /// Pixels for each effect, as 512 or 640x360 [default: 512, or 200 in a sheet]
    #[arg(long, value_parser = size)]
    size: Option<[u32; 2]>,
    /// Pixels per point, with the emitter or its orbit in the middle [default: framed to fit]
    #[arg(long, value_parser = scale)]
    scale: Option<f32>,
    /// black, white, grey or RRGGBB in hexadecimal
    #[arg(long, value_name = "COLOUR", default_value = "202028", value_parser = colour)]
    background: [u8; 3],
    /// A GIF's frames per second
    #[arg(long, default_value_t = 30, value_parser = value_parser!(u32).range(1..=50))]
    fps: u32,
    /// Effects in each row of a sheet [default: as many as make it square]
    #[arg(long, value_parser = value_parser!(u32).range(1..))]
    columns: Option<u32>,
    /// Overwrite OUT if it exists
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    read: ReadOptions,
}

impl Render {
    pub fn run(self) -> Result<()> {
        ensure!(self.writes("gif") || self.writes("png"), "OUT must end in .gif or .png");
        ensure!(self.writes("gif") || self.start == 0.0, "--start is for a GIF; --time picks a PNG's moment");
        // Tried at once to fail early, but not kept: an interrupted render would leave it behind.
        StagedFile::new(&self.output, self.force)?;
        let is_sheet = self.file.is_dir();
        let size = self.size.unwrap_or(if is_sheet { [200; 2] } else { [512; 2] });
        let (tiles, failed) =
            if is_sheet { self.folder_tiles(size)? } else { (vec![self.tile(&self.file, None, size, None)?], 0) };
        let sheet = Sheet::new(tiles, size, self.columns, self.background)?;

        let mut out = BufWriter::new(tempfile::tempfile().context("cannot create a temporary file")?);
        if self.writes("gif") {
            animation::write(&sheet, steps_in(self.start), self.fps, &mut out)?;
        } else {
            let bar = progress_bar(sheet.tiles.len(), "drawing");
            let picture = sheet.draw(|index| {
                bar.inc(1);
                let tile = &sheet.tiles[index];
                Ok(tile.take.play()?.quads_at(tile.last_step)?.to_vec())
            })?;
            picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut out))?;
        }
        out.rewind()?;
        StagedFile::with_contents(&self.output, out.get_ref(), self.force)?.finish()?;
        ensure!(failed == 0, "{failed} of {} effects are missing from the sheet", failed + sheet.tiles.len());
        Ok(())
    }

    fn writes(&self, extension: &str) -> bool {
        self.output.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Gives a tile for each effect that can be drawn, and counts the others.
    fn folder_tiles(&self, size: [u32; 2]) -> Result<(Vec<Tile>, usize)> {
        let names = effect_files(&self.file)?;
        let bar = progress_bar(names.len(), "framing");
        let tile = |name: &PathBuf| {
            let tile = self.tile(&self.file.join(name), Some(name.display().to_string()), size, Some(&bar));
            bar.inc(1);
            tile
        };
        let outcomes: Vec<_> = names.par_iter().map(tile).collect();
        drop(bar);
        let (mut tiles, mut failed) = (Vec::new(), 0);
        for outcome in outcomes {
            match outcome {
                Ok(tile) => tiles.push(tile),
                Err(error) => failed += usize::from(report_in_folder(&error)),
            }
        }
        ensure!(!tiles.is_empty(), "{} holds no particle effect that can be drawn", self.file.display());
        Ok((tiles, failed))
    }

    fn tile(&self, path: &Path, label: Option<String>, size: [u32; 2], bar: Option<&ProgressBar>) -> Result<Tile> {
        let source = self.read.open(path)?;
        // Both decode the image, and in this order only one copy is held at a time.
        let (mut warnings, pixels) = (warnings_of(&source, path), pixels_of(&source, path, Alpha::AsCocos)?);
        // A sheet need not keep every effect's image file.
        let mut effect = Effect::new(source.config, source.blend);
        (effect.extras, effect.spawn_points) = (source.extras, source.spawn_points);
        effect.extras.prewarm = self.prewarm.unwrap_or(effect.extras.prewarm);
        let sprite = Sprite::of(&mut effect, pixels, size);
        let orbit = self.orbit.map(|radius| Orbit { radius, lap_seconds: self.lap });
        let take = Take { effect, seed: self.seed, orbit };
        let file = || path.display().to_string();
        let start = steps_in(self.start);
        let (first_step, last_step) = match (self.writes("gif"), self.time.map(steps_in)) {
            (true, length) => (start, start + length.unwrap_or_else(|| take.natural_length())),
            (false, Some(moment)) => (moment, moment),
            (false, None) => framing::fullest_step(&take, sprite.blend).map(|step| (step, step)).with_context(file)?,
        };
        let fitted = framing::fit(&take, first_step..=last_step, sprite.blend, size).with_context(file)?;

        warnings.extend(fitted.is_none().then(|| "no particle is visible at this time".into()));
        let warn = || warnings.iter().for_each(|warning| eprintln!("warning: {}: {warning}", path.display()));
        bar.map_or_else(warn, |bar| bar.suspend(warn));

        let centred = |scale| View { center: [0.0; 2], scale };
        let view = self.scale.map(centred).or(fitted).unwrap_or(centred(1.0));
        Ok(Tile { label, take, sprite, view, last_step })
    }
}

fn number_within(text: &str, min: f32, max: f32) -> Result<f32> {
    let number = text.parse()?;
    ensure!((min..=max).contains(&number), "it must be from {min} to {max}");
    Ok(number)
}

fn seconds(text: &str) -> Result<f32> {
    number_within(text, 0.0, MAX_SECONDS)
}

fn lap(text: &str) -> Result<f32> {
    number_within(text, 0.1, MAX_SECONDS)
}

fn radius(text: &str) -> Result<f32> {
    number_within(text, 0.0, 100_000.0)
}

fn scale(text: &str) -> Result<f32> {
    number_within(text, 0.001, 1000.0)
}

fn size(text: &str) -> Result<[u32; 2]> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let size = [width.parse()?, height.parse()?];
    ensure!(size.iter().all(|side| (1..=4096).contains(side)), "each side must be from 1 to 4096");
    Ok(size)
}

fn colour(text: &str) -> Result<[u8; 3]> {
    let digits = match &*text.to_lowercase() {
        "black" => return Ok([0; 3]),
        "white" => return Ok([255; 3]),
        "grey" | "gray" => return Ok([128; 3]),
        _ => text.trim_start_matches('#'),
    };
    if digits.len() != 6 || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        bail!("it must be black, white, grey or six hexadecimal digits");
    }
    let [_, red, green, blue] = u32::from_str_radix(digits, 16)?.to_be_bytes();
    Ok([red, green, blue])
}
