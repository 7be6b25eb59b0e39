//! Choosing when and where to look, from the quads that can be seen.

use std::ops::RangeInclusive;

use anyhow::Result;
use quadspark::{Blend, Config, Quad};

use super::playback::{Playback, settling_time, steps_in};
use super::raster::{ONE, SOURCE_ALPHA};

/// Enough moments, and particles in each, to judge an effect's extent by.
const MOMENTS: u32 = 60;
const PARTICLES: usize = 2000;
/// The share of what can be seen that may lie beyond each edge, so that a few strays do not shrink the rest.
const STRAYS: f32 = 0.004;
const MARGIN: f32 = 1.08;
const MAX_SCALE: f32 = 4.0;

/// The point that is in the middle of a picture, and the pixels that a point takes.
#[derive(Clone, Copy)]
pub struct View {
    pub center: [f32; 2],
    pub scale: f32,
}

/// A quad's left, bottom, right and top, and how strongly it shows.
struct Mark {
    edges: [f32; 4],
    strength: f32,
}

fn marks(quads: &[Quad], blend: Blend) -> impl Iterator<Item = Mark> {
    quads.iter().step_by(quads.len().div_ceil(PARTICLES).max(1)).filter_map(move |quad| {
        let [red, green, blue, alpha] = quad.vertices[0].color.map(|channel| f32::from(channel) / 255.0);
        let light = red.max(green).max(blue) * if blend.source == SOURCE_ALPHA { alpha } else { 1.0 };
        let strength = if blend.destination == ONE { light } else { light.max(alpha) };
        let along = |axis: usize| quad.vertices.iter().map(move |vertex| vertex.position[axis]);
        let [left, bottom] = [0, 1].map(|axis| along(axis).fold(f32::INFINITY, f32::min));
        let [right, top] = [0, 1].map(|axis| along(axis).fold(f32::NEG_INFINITY, f32::max));
        (strength > 0.0 && right > left).then_some(Mark { edges: [left, bottom, right, top], strength })
    })
}

/// The edges of the box that holds all but the strays.
fn extent(marks: &mut [Mark]) -> Option<[f32; 4]> {
    let allowed = STRAYS * marks.iter().map(|mark| mark.strength).sum::<f32>();
    let mut edge = |side: usize| {
        let inwards = if side < 2 { 1.0 } else { -1.0 };
        marks.sort_unstable_by(|a, b| (inwards * a.edges[side]).total_cmp(&(inwards * b.edges[side])));
        let mut beyond = 0.0;
        let first_kept = marks.iter().find(|mark| {
            beyond += mark.strength;
            beyond > allowed
        });
        first_kept.map(|mark| mark.edges[side])
    };
    Some([edge(0)?, edge(1)?, edge(2)?, edge(3)?])
}

fn moments(steps: RangeInclusive<u32>) -> impl Iterator<Item = u32> {
    let stride = (steps.end() - steps.start()).div_ceil(MOMENTS).max(1);
    steps.step_by(stride as usize)
}

/// The view that holds the effect throughout `steps`, if any of it can be seen.
pub fn fit(mut playback: Playback, steps: RangeInclusive<u32>, blend: Blend, size: [u32; 2]) -> Result<Option<View>> {
    let mut seen = Vec::new();
    for step in moments(steps) {
        seen.extend(marks(playback.quads_at(step)?, blend));
    }
    Ok(extent(&mut seen).map(|[left, bottom, right, top]| View {
        center: [left.midpoint(right), bottom.midpoint(top)],
        scale: ((size[0] as f32 / (right - left)).min(size[1] as f32 / (top - bottom)) / MARGIN).min(MAX_SCALE),
    }))
}

/// The step at which most is to be seen. Spread counts too, or a burst would be caught before it opens.
pub fn fullest_step(mut playback: Playback, config: &Config, blend: Blend) -> Result<u32> {
    let mut best = (0.0, 1);
    for step in moments(1..=steps_in((1.5 * settling_time(config)).clamp(0.1, 30.0))) {
        let quads = playback.quads_at(step)?;
        let mut seen: Vec<_> = marks(quads, blend).collect();
        let Some([left, bottom, right, top]) = extent(&mut seen) else { continue };
        let sampled: f32 = seen.iter().map(|mark| mark.strength * (mark.edges[2] - mark.edges[0])).sum();
        let fullness = sampled * quads.len().div_ceil(PARTICLES) as f32 * (right - left + top - bottom).sqrt();
        if fullness > best.0 {
            best = (fullness, step);
        }
    }
    Ok(best.1)
}
