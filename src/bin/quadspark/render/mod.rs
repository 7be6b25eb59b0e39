//! `quadspark render`: draws the kernel's vertices as a GPU would.

mod animation;
pub mod framing;
pub mod memory;
pub mod raster;
mod sheet;
pub mod tile;

use std::io::{BufWriter, Seek};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, value_parser};
use indicatif::ProgressBar;
use rayon::prelude::*;

use crate::input::{ReadOptions, effect_files, report_in_folder, warnings_of};
use crate::output::{StagedFile, progress_bar};
use crate::playback::{MAX_SECONDS, Orbit};
use sheet::Sheet;
use tile::{Shooting, Tile, warn};

/// Draw an effect as a GIF or PNG, or a folder of them as a labelled contact sheet
#[derive(Args)]
pub struct Render {
    /// An effect file, a preset's name or a folder
    file: PathBuf,
    /// A .gif file for an animation, or a .png file for one frame
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// The same seed gives the same picture [default: 1, or the first that shows anything]
    #[arg(long)]
    seed: Option<u64>,
    /// A GIF's length, or a PNG's moment [default: chosen to suit the effect]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time: Option<f32>,
    /// The moment at which a GIF starts
    #[arg(long, value_name = "SECONDS", default_value_t = 0.0, value_parser = seconds)]
    start: f32,
    /// Play this long beforehand, with the emitter standing still [default: the effect's own prewarm]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    prewarm: Option<f32>,
    /// Start an effect again as soon as it has finished
    #[arg(long)]
    repeat: bool,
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
        let shooting = Shooting {
            size: self.size.unwrap_or(if is_sheet { [200; 2] } else { [512; 2] }),
            background: self.background,
            fps: self.writes("gif").then_some(self.fps),
            seed: self.seed,
            time: self.time,
            start: self.start,
            prewarm: self.prewarm,
            orbit: self.orbit.map(|radius| Orbit { radius, lap_seconds: self.lap }),
            repeats: self.repeat,
            scale: self.scale,
        };
        let (tiles, failed) = if is_sheet {
            self.folder_tiles(&shooting)?
        } else {
            (vec![self.tile(&self.file, None, &shooting, None)?], 0)
        };
        let drawn = tiles.len();
        shooting.write(tiles, self.columns, &self.output, self.force)?;
        ensure!(failed == 0, "{failed} of {} effects are missing from the sheet", failed + drawn);
        Ok(())
    }

    fn tile(&self, path: &Path, label: Option<String>, shooting: &Shooting, bar: Option<&ProgressBar>) -> Result<Tile> {
        let source = self.read.open_in(path, label.is_some().then_some(&self.file))?;
        // Both decode the images, and in this order only one copy is held at a time.
        let (warnings, tile) = (warnings_of(&source, path), shooting.tile(&source, path)?);
        let warn_of_all = || warnings.iter().chain(&tile.warning).for_each(|warning| warn(path, warning));
        bar.map_or_else(warn_of_all, |bar| bar.suspend(warn_of_all));
        Ok(Tile { label, ..tile })
    }

    fn writes(&self, extension: &str) -> bool {
        self.output.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
    }

    /// Gives a tile for each effect that can be drawn, and counts the others.
    fn folder_tiles(&self, shooting: &Shooting) -> Result<(Vec<Tile>, usize)> {
        let names = effect_files(&self.file)?;
        let bar = progress_bar(names.len(), "framing");
        let tile = |name: &PathBuf| {
            let tile = self.tile(&self.file.join(name), Some(name.display().to_string()), shooting, Some(&bar));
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
}

impl Shooting {
    /// Writes the tiles as a GIF, or as a PNG if it is a still.
    pub fn write(&self, tiles: Vec<Tile>, columns: Option<u32>, output: &Path, force: bool) -> Result<()> {
        let sheet = Sheet::new(tiles, self.size, columns, self.background)?;
        let mut out = BufWriter::new(tempfile::tempfile().context("cannot create a temporary file")?);
        if let Some(fps) = self.fps {
            memory::check_particles(sheet.particles())?;
            animation::write(&sheet, fps, &mut out)?;
        } else {
            let bar = progress_bar(sheet.tiles.len(), "drawing");
            let picture = sheet.draw(|index| {
                bar.inc(1);
                let tile = &sheet.tiles[index];
                Ok(tile.take.play()?.frame_at(tile.last_step)?.into_owned())
            })?;
            picture.write_with_encoder(image::codecs::png::PngEncoder::new(&mut out))?;
        }
        for tile in sheet.tiles.iter().filter(|tile| !tile.is_accounted_for.load(Ordering::Relaxed)) {
            warn(
                &tile.path,
                "nothing is painted: its particles lie outside the picture, or between its pixels or frames",
            );
        }
        out.rewind()?;
        StagedFile::with_contents(output, out.get_ref(), force)?.finish()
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
