//! Textured, blended quads on an 8-bit frame buffer, by OpenGL's rules.

use std::ops::Range;

use image::{Rgba, RgbaImage, imageops};
use quadspark::config::blend_factor::{ONE, ONE_MINUS_SRC_ALPHA, SRC_ALPHA};
use quadspark::formats::Pixels;
use quadspark::{Blend, Effect, Quad, Vertex};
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
    /// Gives a layer's sprite, and changes its settings to go with that.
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
pub fn soft_dot() -> RgbaImage {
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
            if self.rows_of(&corners).is_empty() {
                continue;
            }
            let points = [0, 1, 2, 3].map(|corner| {
                let Vertex { uv, color, .. } = quad.vertices[corner];
                let in_texels = |axis: usize| uv[axis] * sprite.size[axis] as f32 + 0.5;
                let texel = f32x4::from([in_texels(0), in_texels(1), 0.0, 0.0]);
                Point { place: corners[corner], texel, tint: unit_colour(color) }
            });
            let [top_left, bottom_left, top_right, bottom_right] = points;
            if is_one_plane(quad, corners) {
                self.fill([top_left, bottom_left, bottom_right, top_right], sprite, &blend);
            } else {
                self.fill([top_left, bottom_left, top_right], sprite, &blend);
                self.fill([bottom_right, top_right, bottom_left], sprite, &blend);
            }
        }
    }

    /// The band's rows whose centres lie between the highest and the lowest corner.
    fn rows_of<const N: usize>(&self, corners: &[[f64; 2]; N]) -> Range<usize> {
        let ys = || corners.iter().map(|[_, y]| *y);
        let rows = covered(ys().fold(f64::MAX, f64::min)..ys().fold(f64::MIN, f64::max), self.size[1]);
        rows.start.max(self.rows.start)..rows.end.min(self.rows.end)
    }

    /// Draws a convex outline. Two that share an edge cover each pixel along it exactly once.
    #[inline(always)]
    fn fill<const N: usize>(&mut self, outline: [Point; N], sprite: &Sprite, blend: impl Fn(f32x4, f32x4) -> f32x4) {
        let corners = outline.map(|point| point.place);
        let Some([texel, tint]) = Ramp::through([outline[0], outline[1], outline[N - 1]]) else { return };
        let edges: [_; N] = std::array::from_fn(|corner| Edge::between(corners[corner], corners[(corner + 1) % N]));
        let width = self.size[0];
        for row in self.rows_of(&corners) {
            let y = row as f64 + 0.5;
            let crossings = edges.iter().filter_map(|edge| edge.crossing(y));
            let (left, right) = crossings.fold((f64::MAX, f64::MIN), |(left, right), x| (left.min(x), right.max(x)));
            let columns = covered(left..right, width);
            let offset = [columns.start as f64 + 0.5 - corners[0][0], y - corners[0][1]];
            let (mut place, mut colour) = (texel.at(offset), tint.at(offset));
            for pixel in &mut self.pixels[(row - self.rows.start) * width as usize..][columns] {
                *pixel = blend(sprite.sample(place) * colour.fast_max(f32x4::ZERO).fast_min(f32x4::ONE), *pixel);
                (place, colour) = (place + texel.per_x, colour + tint.per_x);
            }
        }
    }
}

/// Whether a quad's two triangles can be drawn as one parallelogram, as all but a ribbon's can.
fn is_one_plane(quad: &Quad, corners: [[f64; 2]; 4]) -> bool {
    const PIXELS: f64 = 1e-3;
    let [a, b, c, d] = quad.vertices;
    let is_flat = |axis: usize| {
        (corners[0][axis] + corners[3][axis] - corners[1][axis] - corners[2][axis]).abs() < PIXELS
            && a.uv[axis] + d.uv[axis] == b.uv[axis] + c.uv[axis]
    };
    [b.color, c.color, d.color] == [a.color; 3] && is_flat(0) && is_flat(1)
}

/// The pixels of a row or column whose centres lie in a range.
fn covered(range: Range<f64>, pixels: u32) -> Range<usize> {
    let first_from = |edge: f64| ((edge - 0.5).ceil() as usize).min(pixels as usize);
    first_from(range.start)..first_from(range.end.max(range.start))
}

/// A corner in pixels, with its place in the sprite and its colour.
#[derive(Clone, Copy)]
struct Point {
    place: [f64; 2],
    texel: f32x4,
    tint: f32x4,
}

struct Edge {
    top: [f64; 2],
    bottom_y: f64,
    x_per_y: f64,
}

impl Edge {
    /// It is the very same whichever end comes first.
    fn between(one: [f64; 2], other: [f64; 2]) -> Self {
        let (top, bottom) = if one[1] < other[1] { (one, other) } else { (other, one) };
        Self { top, bottom_y: bottom[1], x_per_y: (bottom[0] - top[0]) / (bottom[1] - top[1]) }
    }

    fn crossing(&self, y: f64) -> Option<f64> {
        (self.top[1]..self.bottom_y).contains(&y).then(|| self.top[0] + (y - self.top[1]) * self.x_per_y)
    }
}

/// Four values that are linear in x and y.
struct Ramp {
    at_first: f32x4,
    per_x: f32x4,
    per_y: f32x4,
}

impl Ramp {
    /// The texel's and the tint's, unless the triangle has no area.
    fn through(points @ [first, second, third]: [Point; 3]) -> Option<[Self; 2]> {
        let [one, other] = [second, third].map(|point| [0, 1].map(|axis| point.place[axis] - first.place[axis]));
        let area = one[0] * other[1] - one[1] * other[0];
        let ramp = |[at_first, second, third]: [f32x4; 3]| {
            let mix = |a: f64, b: f64| (second - at_first) * (a / area) as f32 + (third - at_first) * (b / area) as f32;
            Self { at_first, per_x: mix(other[1], -one[1]), per_y: mix(-other[0], one[0]) }
        };
        area.is_normal().then(|| [points.map(|point| point.texel), points.map(|point| point.tint)].map(ramp))
    }

    /// At some pixels from the first point.
    fn at(&self, [x, y]: [f64; 2]) -> f32x4 {
        self.at_first + self.per_x * x as f32 + self.per_y * y as f32
    }
}
