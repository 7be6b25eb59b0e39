//! Whether an effect shows anything, found by playing it.

use std::fmt;

use anyhow::Result;
use quadspark::formats::Pixels;
use quadspark::{Blend, Effect, Quad};
use wide::f32x4;

use crate::blending::{blend, unit_colour};
use crate::playback::{MAX_SECONDS, Take, steps_in};

/// Whatever shows on some background shows on one of these.
pub const ANY_BACKGROUND: [[u8; 3]; 3] = [[0; 3], [128; 3], [255; 3]];
/// Narrower particles cover no pixel, in points.
const LEAST_WIDTH: f32 = 0.1;
/// Enough particles at once to judge an effect by.
const PARTICLES: u32 = 512;
/// The particles looked at from the start, and in each step once those are spent.
const FIRST_LOOKS: usize = 50_000;
const LOOKS_PER_STEP: usize = 8;

/// How an effect's particles paint: its blend factors, and the texels of its image that make the most difference.
pub struct Brush {
    texels: Vec<f32x4>,
    blend: Blend,
    /// The share of a quad that its image fills.
    pub fill: f32,
}

impl Brush {
    /// Without pixels, it is a white dot's.
    pub fn new(blend: Blend, pixels: Option<&Pixels>) -> Self {
        let dot = [[255; 4], [0; 4]];
        let all = pixels.map_or(&dot[..], |pixels| pixels.rgba.as_chunks().0);
        let mut extremes = [(i32::MIN, [0; 4]); 7];
        for &texel in all {
            let [red, green, blue, alpha] = texel.map(i32::from);
            let light = red + green + blue;
            let scores = [red * (alpha + 1), green * (alpha + 1), blue * (alpha + 1), light, alpha, -alpha, -light];
            for (best, score) in extremes.iter_mut().zip(scores) {
                *best = (score, texel).max(*best);
            }
        }
        let mut texels: Vec<_> = extremes.into_iter().map(|(_, texel)| unit_colour(texel)).collect();
        texels.dedup();
        let fill = all.iter().map(|[.., alpha]| u64::from(*alpha)).sum::<u64>() as f32 / (255.0 * all.len() as f32);
        Self { texels, blend, fill }
    }

    /// The most that a quad changes a channel of the background, from 0 to 1.
    pub fn strength(&self, quad: &Quad, [red, green, blue]: [u8; 3]) -> f32 {
        let (tint, before) = (unit_colour(quad.vertices[0].color), f32x4::from([red, green, blue, 255].map(f32::from)));
        let change =
            |texel: &f32x4| (blend(self.blend.source, self.blend.destination, *texel * tint, before) - before).abs();
        let [red, green, blue, _] = self.texels.iter().map(change).fold(f32x4::ZERO, f32x4::max).to_array();
        red.max(green).max(blue) / 255.0
    }
}

pub fn has_size(quad: &Quad) -> bool {
    let [corner, below, across, _] = quad.vertices.map(|vertex| vertex.position);
    let [height, width] = [below, across].map(|other| (other[0] - corner[0]).hypot(other[1] - corner[1]));
    width.max(height) >= LEAST_WIDTH && width.min(height) > 0.0
}

/// The first thing that an effect was seen to show.
pub struct Sighting {
    pub seed: u64,
    pub step: u32,
}

/// Why an effect shows nothing, in the order of how far its particles get.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Unseen {
    NoCapacity,
    EndsFirst,
    NoBirth,
    NoLife,
    NoSize,
    NoPaint,
}

impl fmt::Display for Unseen {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("it is never visible: ")?;
        match self {
            Self::NoCapacity => f.write_str("maxParticles is 0, so nothing is emitted"),
            Self::EndsFirst => f.write_str("it ends before its first birth"),
            Self::NoBirth => write!(f, "no particle is born in {MAX_SECONDS} s"),
            Self::NoLife => f.write_str("its particles' lifespan ends before they are first drawn"),
            Self::NoSize => f.write_str("its particles have no size"),
            Self::NoPaint => {
                f.write_str("with their alpha, colour, image and blend factors, its particles change no pixel")
            }
        }
    }
}

/// Plays an effect with each seed in turn, until something shows on one of the backgrounds.
pub fn first_sighting(
    effect: &Effect,
    brush: &Brush,
    backgrounds: &[[u8; 3]],
    seeds: impl IntoIterator<Item = u64>,
) -> Result<Result<Sighting, Unseen>> {
    if effect.config.total_particles == 0 {
        return Ok(Err(Unseen::NoCapacity));
    }
    let mut take = Take::of(effect, None);
    take.effect.config.total_particles = effect.config.total_particles.min(PARTICLES);
    let (mut unseen, mut looks_left, mut steps_played) = (Unseen::EndsFirst, FIRST_LOOKS, 0);
    // An endless effect spends all the time on its first seed, and one that finishes gets more of them.
    for seed in seeds {
        take.seed = seed;
        let (mut playback, mut was_empty) = (take.play()?, true);
        for step in 1..=steps_in(MAX_SECONDS) {
            if playback.births_due()? > 0 {
                unseen = unseen.max(Unseen::NoLife);
            }
            let count = playback.run_to(step)?;
            (looks_left, steps_played) = (looks_left + LOOKS_PER_STEP, steps_played + 1);
            if count > 0 && (count <= looks_left || was_empty) {
                looks_left = looks_left.saturating_sub(count);
                unseen = unseen.max(Unseen::NoSize);
                for quad in playback.quads_at(step)?.iter().filter(|quad| has_size(quad)) {
                    if backgrounds.iter().any(|background| brush.strength(quad, *background) > 0.0) {
                        return Ok(Ok(Sighting { seed, step }));
                    }
                    unseen = Unseen::NoPaint;
                }
            }
            was_empty = count == 0;
            if playback.is_finished() {
                break;
            }
        }
        steps_played += steps_in(effect.extras.prewarm);
        if steps_played >= steps_in(MAX_SECONDS) {
            return Ok(Err(if playback.is_finished() { unseen } else { unseen.max(Unseen::NoBirth) }));
        }
    }
    Ok(Err(unseen))
}

/// Enough to show an effect of a few particles that are visible only by chance.
pub fn many_seeds() -> impl Iterator<Item = u64> {
    1..=64
}
