//! Textured, blended quads on an 8-bit frame buffer, by OpenGL's rules.

use std::ops::Range;

use image::{Rgba, RgbaImage, imageops};
use quadspark::config::blend_factor::{ONE, ONE_MINUS_SRC_ALPHA, SRC_ALPHA};
use quadspark::formats::Pixels;
use quadspark::{Blend, Effect, Quad};
use rayon::prelude::*;
use wide::f32x4;

use super::framing::View;
use crate::blending::{blend, unit_colour};

/// Of an atlas, unless the picture's own size calls for more.
const MOST_TEXELS_A_SIDE: u32 = 2048;

/// An image, ready to be sampled, and its blend factors.
pub struct Sprite {
    /// Colours from 0 to 1, with the edge repeated once all round so that sampling needs no clamping.
    texels: Vec<f32x4>,
    size: [u32; 2],
    blend: Blend,
}

impl Sprite {
    /// Gives an effect's sprite, and changes its settings to go with that.
    pub fn of(effect: &mut Effect, pixels: Option<Pixels>, picture_size: [u32; 2]) -> Self {
        let extras = &mut effect.extras;
        let mut image = match pixels {
            Some(pixels) => RgbaImage::from_raw(pixels.size[0], pixels.size[1], pixels.rgba).expect("the size fits"),
            None => {
                // The dot is not to be cut into frames.
                (extras.atlas_columns, extras.atlas_rows, extras.atlas_frames) = (1, 1, 0);
                soft_dot()
            }
        };
        // Detail far beyond the picture's own would only take memory.
        let longest = 2 * picture_size[0].max(picture_size[1]);
        let most = |frames: u32| (longest * frames).min(MOST_TEXELS_A_SIDE.max(longest));
        let (width, height) =
            (image.width().min(most(extras.atlas_columns)), image.height().min(most(extras.atlas_rows)));
        if image.dimensions() != (width, height) {
            image = imageops::thumbnail(&image, width, height);
        }
        let texel = |x: u32, y: u32| image[(x.clamp(1, width) - 1, y.clamp(1, height) - 1)];
        let texels = (0..height + 2).flat_map(|y| (0..width + 2).map(move |x| unit_colour(texel(x, y).0))).collect();
        Self { texels, size: [width, height], blend: effect.blend }
    }

    /// Filters linearly at a place in `texels`, whose x and y are the first two lanes.
    #[inline(always)]
    fn sample(&self, place: f32x4) -> f32x4 {
        let last = f32x4::from([self.size[0] as f32, self.size[1] as f32, 0.0, 0.0]);
        let texel = place.fast_max(f32x4::ZERO).fast_min(last).fast_trunc_int();
        let ([column, row, ..], [across, down, ..]) = (texel.to_array(), (place - texel.round_float()).to_array());
        let (across, down) = (f32x4::splat(across), f32x4::splat(down));
        let stride = self.size[0] as usize + 2;
        let block = &self.texels[row as usize * stride + column as usize..][..stride + 2];
        let above = block[0] + (block[1] - block[0]) * across;
        let below = block[stride] + (block[stride + 1] - block[stride]) * across;
        above + (below - above) * down
    }
}

/// A white dot that fades to its rim, premultiplied.
fn soft_dot() -> RgbaImage {
    RgbaImage::from_fn(64, 64, |x, y| {
        let distance = (x as f32 - 31.5).hypot(y as f32 - 31.5) / 32.0;
        Rgba([(255.0 * (1.0 - distance * distance).max(0.0).powi(2)).round() as u8; 4])
    })
}

/// A frame buffer whose channels are whole numbers from 0 to 255.
pub struct Canvas {
    pixels: Vec<f32x4>,
    size: [u32; 2],
}

impl Canvas {
    pub fn new(size: [u32; 2], [red, green, blue]: [u8; 3]) -> Self {
        let background = f32x4::from([red, green, blue, 255].map(f32::from));
        Self { pixels: vec![background; size[0] as usize * size[1] as usize], size }
    }

    pub fn bytes([width, height]: [u32; 2]) -> usize {
        width as usize * height as usize * size_of::<f32x4>()
    }

    pub fn into_image(self) -> image::RgbImage {
        let rgb = self.pixels.iter().flat_map(|pixel| [0, 1, 2].map(|channel| pixel.to_array()[channel] as u8));
        image::RgbImage::from_raw(self.size[0], self.size[1], rgb.collect()).expect("the size fits")
    }

    pub fn draw(&mut self, quads: &[Quad], sprite: &Sprite, view: View) {
        /// Fewer are drawn sooner than shared out.
        const QUADS_PER_BAND: usize = 200;
        let size @ [width, height] = self.size;
        let bands = (quads.len() / QUADS_PER_BAND).clamp(1, 4 * rayon::current_num_threads());
        let band_height = (height as usize).div_ceil(bands);
        self.pixels.par_chunks_mut(band_height * width as usize).enumerate().for_each(|(band, pixels)| {
            let rows = band * band_height..band * band_height + pixels.len() / width as usize;
            Band { pixels, rows, size }.draw(quads, sprite, view);
        });
    }
}

/// The rows of a canvas that one thread draws.
struct Band<'a> {
    pixels: &'a mut [f32x4],
    rows: Range<usize>,
    /// Of the whole canvas.
    size: [u32; 2],
}

impl Band<'_> {
    fn draw(&mut self, quads: &[Quad], sprite: &Sprite, view: View) {
        // The two commonest pairs get loops in which the factors are constants.
        match (sprite.blend.source, sprite.blend.destination) {
            (SRC_ALPHA, ONE) => self.draw_with(quads, sprite, view, |s, d| blend(SRC_ALPHA, ONE, s, d)),
            (ONE, ONE_MINUS_SRC_ALPHA) => {
                self.draw_with(quads, sprite, view, |s, d| blend(ONE, ONE_MINUS_SRC_ALPHA, s, d))
            }
            (source, destination) => self.draw_with(quads, sprite, view, |s, d| blend(source, destination, s, d)),
        }
    }

    fn draw_with(&mut self, quads: &[Quad], sprite: &Sprite, view: View, blend: impl Fn(f32x4, f32x4) -> f32x4) {
        let [width, height] = self.size;
        let to_pixels = |[x, y, _]: [f32; 3]| {
            let from_centre = |value: f32, axis: usize| f64::from(value - view.center[axis]) * f64::from(view.scale);
            [f64::from(width) / 2.0 + from_centre(x, 0), f64::from(height) / 2.0 - from_centre(y, 1)]
        };
        for quad in quads {
            let corners = quad.vertices.map(|vertex| to_pixels(vertex.position));
            let ys = corners.map(|[_, y]| y);
            let rows =
                covered(ys.into_iter().fold(f64::MAX, f64::min)..ys.into_iter().fold(f64::MIN, f64::max), height);
            let rows = rows.start.max(self.rows.start)..rows.end.min(self.rows.end);
            if rows.is_empty() {
                continue;
            }
            let Some([across, down]) = Ramp::of_quad(corners) else { continue };
            let [first, .., last] = quad.vertices;
            let [texel_x, texel_y] = [(across, 0), (down, 1)].map(|(ramp, axis)| {
                let in_texels = |uv: [f32; 2]| f64::from(uv[axis]) * f64::from(sprite.size[axis]) + 0.5;
                ramp.rescaled(in_texels(first.uv), in_texels(last.uv))
            });
            let tint = unit_colour(first.color);

            for row in rows {
                let y = row as f64 + 0.5;
                let (one, other) = (across.inside(y), down.inside(y));
                let columns = covered(one.start.max(other.start)..one.end.min(other.end), width);
                let x = columns.start as f64 + 0.5;
                let pair = |x: f64, y: f64| f32x4::from([x as f32, y as f32, 0.0, 0.0]);
                let (mut place, step) = (pair(texel_x.at(x, y), texel_y.at(x, y)), pair(texel_x.per_x, texel_y.per_x));
                for pixel in &mut self.pixels[(row - self.rows.start) * width as usize..][columns] {
                    *pixel = blend(sprite.sample(place) * tint, *pixel);
                    place += step;
                }
            }
        }
    }
}

/// The pixels of a row or column whose centres lie in a range.
fn covered(range: Range<f64>, pixels: u32) -> Range<usize> {
    let first_from = |edge: f64| ((edge - 0.5).ceil() as usize).min(pixels as usize);
    first_from(range.start)..first_from(range.end.max(range.start))
}

/// A value that is linear in x and y.
#[derive(Clone, Copy)]
struct Ramp {
    per_x: f64,
    per_y: f64,
    at_origin: f64,
}

impl Ramp {
    /// The two ramps that go from 0 to 1 across and down a quad, unless it has no area.
    fn of_quad([[x, y], bottom_left, top_right, _]: [[f64; 2]; 4]) -> Option<[Self; 2]> {
        let (across, down) = ([top_right[0] - x, top_right[1] - y], [bottom_left[0] - x, bottom_left[1] - y]);
        let area = across[0] * down[1] - across[1] * down[0];
        let ramp = |[per_x, per_y]: [f64; 2]| Self { per_x, per_y, at_origin: -per_x * x - per_y * y };
        area.is_normal().then(|| [[down[1] / area, -down[0] / area], [-across[1] / area, across[0] / area]].map(ramp))
    }

    fn rescaled(self, from: f64, to: f64) -> Self {
        let span = to - from;
        Self { per_x: self.per_x * span, per_y: self.per_y * span, at_origin: from + self.at_origin * span }
    }

    fn at(self, x: f64, y: f64) -> f64 {
        self.at_origin + self.per_x * x + self.per_y * y
    }

    /// The x for which it is between 0 and 1 on a row.
    fn inside(self, y: f64) -> Range<f64> {
        let start = self.at(0.0, y);
        if self.per_x == 0.0 {
            return if (0.0..1.0).contains(&start) { f64::MIN..f64::MAX } else { 0.0..0.0 };
        }
        let (zero, one) = (-start / self.per_x, (1.0 - start) / self.per_x);
        zero.min(one)..zero.max(one)
    }
}
