//! Choosing when and where to look, from the quads that can be seen.

use std::ops::RangeInclusive;

use anyhow::Result;
use quadspark::config::blend_factor::{ONE, SRC_ALPHA};
use quadspark::{Blend, Quad};

use super::playback::Take;

/// Enough particles in each moment to judge an effect's extent by.
const PARTICLES: usize = 2000;
/// The share of what can be seen that may lie beyond each edge, so that a few strays do not shrink the rest.
const STRAYS: f32 = 0.004;
const MARGIN: f32 = 1.08;
const MAX_SCALE: f32 = 4.0;
/// A typical particle is not shrunk below this width.
const LEGIBLE_PIXELS: f32 = 5.0;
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
}

impl Mark {
    fn width(&self) -> f32 {
        self.edges[2] - self.edges[0]
    }
}

fn marks(quads: &[Quad], blend: Blend) -> impl Iterator<Item = Mark> {
    quads.iter().step_by(quads.len().div_ceil(PARTICLES).max(1)).filter_map(move |quad| {
        let [red, green, blue, alpha] = quad.vertices[0].color.map(|channel| f32::from(channel) / 255.0);
        let light = red.max(green).max(blue) * if blend.source == SRC_ALPHA { alpha } else { 1.0 };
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
pub fn fit(take: &Take, steps: RangeInclusive<u32>, blend: Blend, size: [u32; 2]) -> Result<Option<View>> {
    let (mut playback, mut seen) = (take.play()?, Vec::new());
    for step in take.moments(steps) {
        seen.extend(marks(playback.quads_at(step)?, blend));
    }
    let Some(whole @ [left, bottom, right, top]) = extent(&mut seen) else { return Ok(None) };
    let scale = ((size[0] as f32 / (right - left)).min(size[1] as f32 / (top - bottom)) / MARGIN).min(MAX_SCALE);

    let middle = seen.len() / 2;
    let typical_width = seen.select_nth_unstable_by(middle, |a, b| a.width().total_cmp(&b.width())).1.width();
    let legible_scale = (LEGIBLE_PIXELS / typical_width).min(1.0);
    if scale >= legible_scale {
        return Ok(Some(View { center: center(whole), scale }));
    }
    // The whole of it would be specks, so show the busiest part.
    let reach = size.map(|side| side as f32 / legible_scale / MARGIN / 2.0);
    let near = |place: [f32; 2]| {
        seen.iter()
            .filter(move |mark| [0, 1].map(|i| (center(mark.edges)[i] - place[i]).abs() <= reach[i]) == [true; 2])
    };
    let places = seen.iter().step_by(seen.len().div_ceil(PLACES)).map(|mark| center(mark.edges));
    let scored = places.map(|place| (near(place).map(|mark| mark.strength).sum::<f32>(), place));
    let busiest = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or([0.0; 2], |(_, place)| place);
    let part = extent(&mut near(busiest).copied().collect::<Vec<_>>());
    Ok(Some(View { center: part.map_or(busiest, center), scale: legible_scale }))
}

fn center([left, bottom, right, top]: [f32; 4]) -> [f32; 2] {
    [left.midpoint(right), bottom.midpoint(top)]
}

/// The step at which most is to be seen. Spread counts too, or a burst would be caught before it opens.
pub fn fullest_step(take: &Take, blend: Blend) -> Result<u32> {
    let (mut playback, mut best) = (take.play()?, (0.0, 1));
    for step in take.moments(take.prime()) {
        let quads = playback.quads_at(step)?;
        let mut seen: Vec<_> = marks(quads, blend).collect();
        let Some([left, bottom, right, top]) = extent(&mut seen) else { continue };
        let sampled: f32 = seen.iter().map(|mark| mark.strength * mark.width()).sum();
        let fullness = sampled * quads.len().div_ceil(PARTICLES) as f32 * (right - left + top - bottom).sqrt();
        if fullness > best.0 {
            best = (fullness, step);
        }
    }
    Ok(best.1)
}
