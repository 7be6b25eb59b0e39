//! Animated GIFs, with one palette throughout so that nothing flickers.

use std::io::Write;

use anyhow::Result;
use color_quant::NeuQuant;
use gif::{Encoder, Frame, Repeat};
use image::RgbImage;
use rayon::prelude::*;

use super::sheet::{INK, PAPER, Sheet};
use crate::output::progress_bar;
use crate::playback::STEPS_PER_SECOND;

const PALETTE_FRAMES: u32 = 6;
const PALETTE_SAMPLES: usize = 100_000;
/// The bits of each channel that choose a palette entry.
const BITS: u32 = 6;

pub fn write(sheet: &Sheet, fps: u32, out: impl Write) -> Result<()> {
    let length = sheet.tiles.iter().map(|tile| tile.last_step - tile.first_step).max().unwrap_or(0);
    let frames = (length * fps).div_ceil(STEPS_PER_SECOND).max(1);
    let step_of = |frame: u32| (frame + 1) * STEPS_PER_SECOND / fps;

    let mut samples = Vec::new();
    let sampled_frames: Vec<_> = (0..frames).step_by(frames.div_ceil(PALETTE_FRAMES) as usize).collect();
    let bar = progress_bar(sampled_frames.len() + frames as usize, "drawing");
    let sample = |_, picture: RgbImage| sample_colours(&picture, sheet.background);
    draw_frames(sheet, &sampled_frames, step_of, sample, |colours| {
        bar.inc(1);
        samples.extend(colours);
        Ok(())
    })?;
    let palette = Palette::new(&samples, [sheet.background, PAPER, INK]);

    let (width, height) = (sheet.blank.width() as u16, sheet.blank.height() as u16);
    let mut encoder = Encoder::new(out, width, height, palette.colours.as_flattened())?;
    encoder.set_repeat(Repeat::Infinite)?;
    let encode = |index: u32, picture: RgbImage| {
        // A GIF counts in hundredths of a second, so the delays vary to keep time.
        let delay = ((index + 1) * 100 / fps - index * 100 / fps) as u16;
        let buffer = picture.as_chunks().0.iter().map(|&colour| palette.index_of(colour)).collect();
        let mut frame = Frame { width, height, delay, buffer, ..Frame::default() };
        frame.make_lzw_pre_encoded();
        frame
    };
    draw_frames(sheet, &Vec::from_iter(0..frames), step_of, encode, |frame| {
        bar.inc(1);
        Ok(encoder.write_lzw_pre_encoded_frame(&frame)?)
    })?;
    encoder.into_inner()?;
    Ok(())
}

/// Draws and processes a few frames at a time side by side, and hands the results to `take` in order.
fn draw_frames<T: Send>(
    sheet: &Sheet,
    frames: &[u32],
    step_of: impl Fn(u32) -> u32,
    process: impl Fn(u32, RgbImage) -> T + Sync,
    mut take: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    let mut playbacks = sheet.tiles.iter().map(|tile| tile.take.play()).collect::<Result<Vec<_>>>()?;
    let bytes_per_frame = sheet.particles() * size_of::<quadspark::Quad>() + sheet.bytes_to_draw();
    let at_once = ((256 << 20) / bytes_per_frame).clamp(1, 4 * rayon::current_num_threads());
    for batch in frames.chunks(at_once) {
        let mut snapshots = Vec::new();
        for &frame in batch {
            let each = playbacks.iter_mut().zip(&sheet.tiles);
            let quads =
                each.map(|(playback, tile)| Ok(playback.frame_at(tile.first_step + step_of(frame))?.into_owned()));
            snapshots.push((frame, quads.collect::<Result<Vec<_>>>()?));
        }
        let results =
            snapshots.par_iter().map(|(frame, quads)| Ok(process(*frame, sheet.draw(|tile| Ok(&quads[tile]))?)));
        results.collect::<Result<Vec<_>>>()?.into_iter().try_for_each(&mut take)?;
    }
    Ok(())
}

/// Some of the colours that particles made, as the RGBA that the quantiser takes.
fn sample_colours(picture: &RgbImage, background: [u8; 3]) -> Vec<[u8; 4]> {
    let painted = || picture.as_chunks().0.iter().filter(|colour| ![background, PAPER, INK].contains(colour));
    let stride = painted().count().div_ceil(PALETTE_SAMPLES).max(1);
    painted().step_by(stride).map(|&[red, green, blue]| [red, green, blue, 255]).collect()
}

struct Palette {
    colours: Vec<[u8; 3]>,
    /// The entry for each cell of colour space.
    nearest: Vec<u8>,
}

impl Palette {
    /// The `exact` colours come through unchanged, and the rest of the palette is fitted to the samples.
    fn new(samples: &[[u8; 4]], exact: [[u8; 3]; 3]) -> Self {
        // The quantiser learns step by step, so a small picture must be shown to it many times.
        let lessons: Vec<_> = samples.iter().cycle().take(samples.len().max(PALETTE_SAMPLES)).copied().collect();
        let lessons = if lessons.is_empty() { vec![[0, 0, 0, 255]] } else { lessons };
        let quantiser = NeuQuant::new(lessons.len().div_ceil(PALETTE_SAMPLES) as i32, 253, lessons.as_flattened());
        let mut colours = quantiser.color_map_rgb().as_chunks().0.to_vec();
        let entry = |cell: u32| {
            let channel = |place: u32| ((cell >> (place * BITS)) << (8 - BITS)) as u8 | 1 << (7 - BITS);
            quantiser.index_of(&[channel(2), channel(1), channel(0), 255]) as u8
        };
        let mut nearest: Vec<_> = (0..1 << (3 * BITS)).into_par_iter().map(entry).collect();
        for colour in exact.into_iter().rev() {
            nearest[cell_of(colour)] = colours.len() as u8;
            colours.push(colour);
        }
        Self { colours, nearest }
    }

    fn index_of(&self, colour: [u8; 3]) -> u8 {
        self.nearest[cell_of(colour)]
    }
}

fn cell_of(colour: [u8; 3]) -> usize {
    colour.into_iter().fold(0, |cell, channel| cell << BITS | usize::from(channel >> (8 - BITS)))
}
