//! A picture as a grid of effects. One effect alone is a grid of one, with no label.

use std::borrow::Borrow;
use std::sync::atomic::Ordering;

use anyhow::{Result, ensure};
use font8x8::{BASIC_FONTS, GREEK_FONTS, HIRAGANA_FONTS, LATIN_FONTS, UnicodeFonts};
use image::{Rgb, RgbImage, imageops};
use rayon::prelude::*;

use super::memory::{capacity, check_headroom};
use super::raster::Canvas;
use super::tile::Tile;
use crate::playback::Frame;

const MAX_SIDE: u64 = 16_384;
const GLYPH: u32 = 8;
const LINE: u32 = GLYPH + 2;
const MAX_LABEL_LINES: u32 = 3;
const GAP: u32 = 4;
pub const PAPER: [u8; 3] = [12, 12, 16];
pub const INK: [u8; 3] = [208, 208, 216];

pub struct Sheet {
    pub tiles: Vec<Tile>,
    pub background: [u8; 3],
    tile_size: [u32; 2],
    /// Each tile's top left corner.
    places: Vec<[u32; 2]>,
    /// The picture with its labels, and no effect drawn yet.
    pub blank: RgbImage,
}

impl Sheet {
    pub fn new(tiles: Vec<Tile>, tile_size: [u32; 2], columns: Option<u32>, background: [u8; 3]) -> Result<Self> {
        let count = tiles.len() as u32;
        let columns = columns.unwrap_or(f64::from(count).sqrt().ceil() as u32).min(count);
        let per_line = (tile_size[0] / GLYPH).max(1);
        let longest_label = tiles.iter().flat_map(|tile| &tile.label).map(|label| label.chars().count() as u32).max();
        let lines = longest_label.unwrap_or(0).div_ceil(per_line).min(MAX_LABEL_LINES);
        let gap = if lines > 0 { GAP } else { 0 };
        let cell = [tile_size[0] + gap, tile_size[1] + gap + lines * LINE + gap];

        let [width, height] = [(columns, cell[0]), (count.div_ceil(columns), cell[1])]
            .map(|(cells, pixels)| u64::from(cells) * u64::from(pixels) + u64::from(gap));
        ensure!(
            width.max(height) <= MAX_SIDE,
            "the sheet would be {width} x {height} pixels, past the limit of {MAX_SIDE}; choose a smaller --size"
        );
        check_headroom(
            3 * 3 * width * height + Canvas::bytes(tile_size) as u64,
            "the picture; choose a smaller --size",
        )?;
        let mut blank = RgbImage::from_pixel(width as u32, height as u32, Rgb(PAPER));
        let places: Vec<_> =
            (0..count).map(|index| [gap + index % columns * cell[0], gap + index / columns * cell[1]]).collect();
        for (tile, [left, top]) in tiles.iter().zip(&places) {
            let label: Vec<_> = tile.label.iter().flat_map(|label| label.chars()).collect();
            // A long path keeps its end, which tells files apart.
            let shown = &label[label.len().saturating_sub((lines * per_line) as usize)..];
            for (index, &character) in (0..).zip(shown) {
                let corner = [left + index % per_line * GLYPH, top + tile_size[1] + gap + index / per_line * LINE];
                draw_glyph(&mut blank, character, corner);
            }
        }
        Ok(Self { tiles, background, tile_size, places, blank })
    }

    /// The capacity of all its effects.
    pub fn particles(&self) -> usize {
        self.tiles.iter().map(|tile| capacity(&tile.take.effect)).sum()
    }

    /// The memory that `draw` takes: the tiles' images, the picture, and a canvas.
    pub fn bytes_to_draw(&self) -> usize {
        2 * self.blank.len() + Canvas::bytes(self.tile_size)
    }

    /// Draws each tile with the frame that `frame_of` gives for its index.
    pub fn draw<F: Borrow<Frame>>(&self, frame_of: impl Fn(usize) -> Result<F> + Sync) -> Result<RgbImage> {
        let draw_tile = |(index, tile): (usize, &Tile)| {
            let mut canvas = Canvas::new(self.tile_size, self.background);
            for (layer, quads) in frame_of(index)?.borrow().layers() {
                canvas.draw(quads, &tile.sprites[layer], tile.view);
            }
            let image = canvas.into_image();
            if image.pixels().any(|pixel| pixel.0 != self.background) {
                tile.is_accounted_for.store(true, Ordering::Relaxed);
            }
            Ok(image)
        };
        let images: Vec<_> = self.tiles.par_iter().enumerate().map(draw_tile).collect::<Result<_>>()?;
        let mut picture = self.blank.clone();
        for (image, &[left, top]) in images.iter().zip(&self.places) {
            imageops::replace(&mut picture, image, left.into(), top.into());
        }
        Ok(picture)
    }
}

fn draw_glyph(picture: &mut RgbImage, character: char, [left, top]: [u32; 2]) {
    let glyph = BASIC_FONTS.get(character).or_else(|| LATIN_FONTS.get(character));
    let glyph = glyph.or_else(|| GREEK_FONTS.get(character)).or_else(|| HIRAGANA_FONTS.get(character));
    for (y, bits) in (top..).zip(glyph.or_else(|| BASIC_FONTS.get('?')).unwrap_or_default()) {
        for x in (0..GLYPH).filter(|x| bits >> x & 1 == 1) {
            if let Some(pixel) = picture.get_pixel_mut_checked(left + x, y) {
                *pixel = Rgb(INK);
            }
        }
    }
}
