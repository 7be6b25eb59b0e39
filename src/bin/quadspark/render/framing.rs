//! Choosing when and where to look, from the quads that can be seen.

use std::ops::RangeInclusive;

use anyhow::Result;
use quadspark::Quad;

use crate::playback::{Frame, Take};
use crate::visibility::{Brush, has_size};

/// Enough particles in each moment to judge an effect's extent by.
const PARTICLES: usize = 2000;
/// The share of what can be seen that may lie beyond each edge, so that a few strays do not shrink the rest.
const STRAYS: f32 = 0.004;
const MARGIN: f32 = 1.08;
const MAX_SCALE: f32 = 4.0;
/// A typical particle is not shrunk below this width.
const LEGIBLE_PIXELS: f32 = 5.0;
/// However small it is in points, it is enlarged to this.
const LEAST_PIXELS: f32 = 3.0;
/// While particles cover less than this share of the picture, it closes in on them, until they are `AMPLE_PIXELS` wide.
const LEAST_COVER: f32 = 0.003;
const AMPLE_PIXELS: f32 = 24.0;
const ZOOM_STEP: f32 = 1.5;
/// The places tried in looking for the busiest part.
const PLACES: usize = 100;

/// The point that is in the middle of a picture, and the pixels that a point takes.
#[derive(Clone, Copy)]
pub struct View {
    pub center: [f32; 2],
    pub scale: f32,
}

/// A quad's left, bottom, right and top, and how strongly it shows.
#[derive(Clone, Copy)]
struct Mark {
    edges: [f32; 4],
    strength: f32,
    /// The share of it that its image fills.
    fill: f32,
    layer: usize,
}

impl Mark {
    /// Its longer side, so that a streak counts by its length whichever way it points.
    fn width(&self) -> f32 {
        (self.edges[2] - self.edges[0]).max(self.edges[3] - self.edges[1])
    }
}

/// An effect as it is played and painted.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub take: &'a Take,
    /// One for each layer.
    pub brushes: &'a [Brush],
    pub background: [u8; 3],
}

fn marks(frame: &Frame<&[Quad]>, scene: Scene) -> impl Iterator<Item = Mark> {
    let quads = frame.layers().flat_map(|(layer, quads)| quads.iter().zip(std::iter::repeat(layer)));
    quads.step_by(frame.quad_count().div_ceil(PARTICLES).max(1)).filter_map(move |(quad, layer)| {
        let brush = &scene.brushes[layer];
        let strength = brush.strength(quad, scene.background);
        let along = |axis: usize| quad.vertices.iter().map(move |vertex| vertex.position[axis]);
        let [left, bottom] = [0, 1].map(|axis| along(axis).fold(f32::INFINITY, f32::min));
        let [right, top] = [0, 1].map(|axis| along(axis).fold(f32::NEG_INFINITY, f32::max));
        (strength > 0.0 && has_size(quad)).then_some(Mark {
            edges: [left, bottom, right, top],
            strength,
            fill: brush.fill,
            layer,
        })
    })
}

/// The edges of the box that holds all but the strays.
fn extent(marks: &mut [Mark]) -> Option<[f32; 4]> {
    let allowed = STRAYS * marks.iter().map(|mark| mark.strength).sum::<f32>();
    let mut edge = |side: usize| {
        let inwards = if side < 2 { 1.0 } else { -1.0 };
        let outermost_first = |a: &Mark, b: &Mark| (inwards * a.edges[side]).total_cmp(&(inwards * b.edges[side]));
        // Strays are few, so only the outermost marks are sorted, a slice at a time.
        let (mut beyond, mut rest, mut length) = (0.0, &mut *marks, 32);
        while !rest.is_empty() {
            length = (2 * length).min(rest.len());
            rest.select_nth_unstable_by(length - 1, outermost_first);
            let outer = rest.split_off_mut(..length)?;
            outer.sort_unstable_by(outermost_first);
            for mark in outer {
                beyond += mark.strength;
                if beyond > allowed {
                    return Some(mark.edges[side]);
                }
            }
        }
        None
    };
    Some([edge(0)?, edge(1)?, edge(2)?, edge(3)?])
}

/// The view that holds the effect throughout `steps`, if any of it can be seen.
pub fn fit(scene: Scene, steps: RangeInclusive<u32>, size: [u32; 2]) -> Result<Option<View>> {
    let (mut playback, mut seen, mut moments_seen) = (scene.take.play()?, Vec::new(), 0);
    for step in scene.take.moments(steps) {
        let before = seen.len();
        seen.extend(marks(&playback.frame_at(step)?, scene));
        moments_seen += u32::from(seen.len() > before);
    }
    let Some(whole @ [left, bottom, right, top]) = extent(&mut seen) else { return Ok(None) };
    // Sparks may be specks beside the layer that they go with.
    let typical_width = (0..scene.brushes.len()).filter_map(|layer| median_width(&seen, layer)).fold(0.0, f32::max);
    let least = (LEGIBLE_PIXELS / typical_width).min(1.0).max(LEAST_PIXELS / typical_width);
    let ample = (AMPLE_PIXELS / typical_width).min(MAX_SCALE);
    let is_legible = |marks: &[Mark], scale: f32| {
        let area: f32 = marks.iter().map(|mark| (mark.width() * scale).powi(2) * mark.fill).sum();
        let pixels = area / moments_seen as f32;
        scale >= least && (scale >= ample || pixels >= LEAST_COVER * (size[0] * size[1]) as f32)
    };

    let fitting = (size[0] as f32 / (right - left)).min(size[1] as f32 / (top - bottom)) / MARGIN;
    let mut scale = fitting.min(MAX_SCALE.max(least));
    if is_legible(&seen, scale) {
        return Ok(Some(View { center: center(whole), scale }));
    }
    // The whole of it would be specks, so show the busiest part.
    scale = scale.max(least);
    loop {
        let mut part = busiest_part(&seen, size.map(|side| side as f32 / scale / MARGIN / 2.0));
        if is_legible(&part, scale) || !scale.is_normal() {
            return Ok(Some(View { center: center(extent(&mut part).unwrap_or(whole)), scale }));
        }
        scale = ample.min(scale * ZOOM_STEP);
    }
}

fn median_width(marks: &[Mark], layer: usize) -> Option<f32> {
    let mut widths: Vec<_> = marks.iter().filter(|mark| mark.layer == layer).map(Mark::width).collect();
    let middle = widths.len() / 2;
    (!widths.is_empty()).then(|| *widths.select_nth_unstable_by(middle, f32::total_cmp).1)
}

/// The marks within `reach` of the one that has most to show around it.
fn busiest_part(seen: &[Mark], reach: [f32; 2]) -> Vec<Mark> {
    let near = |place: [f32; 2]| {
        seen.iter()
            .filter(move |mark| [0, 1].map(|i| (center(mark.edges)[i] - place[i]).abs() <= reach[i]) == [true; 2])
    };
    let places = seen.iter().step_by(seen.len().div_ceil(PLACES)).map(|mark| center(mark.edges));
    let scored = places.map(|place| (near(place).map(|mark| mark.strength * mark.width()).sum::<f32>(), place));
    let busiest = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or([0.0; 2], |(_, place)| place);
    near(busiest).copied().collect()
}

fn center([left, bottom, right, top]: [f32; 4]) -> [f32; 2] {
    [left.midpoint(right), bottom.midpoint(top)]
}

/// The step at which most is to be seen. Spread counts too, or a burst would be caught before it opens.
pub fn fullest_step(scene: Scene, steps: RangeInclusive<u32>) -> Result<u32> {
    let (mut playback, mut best) = (scene.take.play()?, (0.0, *steps.start()));
    for step in scene.take.moments(steps) {
        let frame = playback.frame_at(step)?;
        let mut seen: Vec<_> = marks(&frame, scene).collect();
        let Some([left, bottom, right, top]) = extent(&mut seen) else { continue };
        let sampled: f32 = seen.iter().map(|mark| mark.strength * mark.width()).sum();
        let fullness = sampled * frame.quad_count().div_ceil(PARTICLES) as f32 * (right - left + top - bottom).sqrt();
        if fullness > best.0 {
            best = (fullness, step);
        }
    }
    Ok(best.1)
}
