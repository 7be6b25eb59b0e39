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
/// Seconds that outlast any step.
const LONG_LIFE: f32 = 1e5;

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
        let before = f32x4::from([red, green, blue, 255].map(f32::from));
        // A ribbon's quad has a colour for each end.
        let [first, .., last] = quad.vertices.map(|vertex| vertex.color);
        let strength = |colour| self.change(unit_colour(colour), before);
        if first == last { strength(first) } else { strength(first).max(strength(last)) }
    }

    fn change(&self, tint: f32x4, before: f32x4) -> f32 {
        let change =
            |texel: &f32x4| (blend(self.blend.source, self.blend.destination, *texel * tint, before) - before).abs();
        let [red, green, blue, _] = self.texels.iter().map(change).fold(f32x4::ZERO, f32x4::max).to_array();
        red.max(green).max(blue) / 255.0
    }
}

pub fn has_size(quad: &Quad) -> bool {
    let [first, below, across, last] = quad.vertices.map(|vertex| vertex.position);
    // A ribbon's quad may come to a point at either end.
    [first, last].into_iter().any(|corner| {
        let [height, width] = [below, across].map(|other| (other[0] - corner[0]).hypot(other[1] - corner[1]));
        width.max(height) >= LEAST_WIDTH && width.min(height) > 0.0
    })
}

/// The first thing that an effect was seen to show.
#[derive(Clone, Copy)]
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
    NoTrigger,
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
            Self::NoTrigger => f.write_str("its source layer never sets it off"),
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
    take: &Take,
    brushes: &[Brush],
    backgrounds: &[[u8; 3]],
    seeds: impl Iterator<Item = u64> + Clone,
) -> Result<Result<Sighting, Unseen>> {
    let layers = watch(take, brushes, backgrounds, seeds, |layers| layers.iter().any(Result::is_ok))?;
    let furthest = layers.iter().filter_map(|layer| layer.err()).max().unwrap_or(Unseen::NoCapacity);
    Ok(layers.into_iter().find(Result::is_ok).unwrap_or(Err(furthest)))
}

/// What each layer was seen to show, by the time that `is_enough` says so or all the seeds are played.
pub fn watch(
    take: &Take,
    brushes: &[Brush],
    backgrounds: &[[u8; 3]],
    seeds: impl Iterator<Item = u64> + Clone,
    is_enough: impl Fn(&[Result<Sighting, Unseen>]) -> bool,
) -> Result<Vec<Result<Sighting, Unseen>>> {
    let mut layers = play_through(take, brushes, backgrounds, seeds.clone(), &is_enough)?;
    let has_lived = |layer: &Result<Sighting, Unseen>| layer.err().is_none_or(|unseen| unseen > Unseen::NoLife);
    let is_suspect = |(number, layer): &(usize, &Effect)| {
        !has_lived(&layers[*number]) && layer.as_layer().source().is_none_or(|source| has_lived(&layers[source]))
    };
    let suspects: Vec<_> = take.effect.all_layers().enumerate().filter(is_suspect).map(|(number, _)| number).collect();
    if suspects.is_empty() || is_enough(&layers) {
        return Ok(layers);
    }
    // A particle that dies in the step of its birth leaves no trace, so see whether a longer life would.
    let mut lasting = take.clone();
    for &number in &suspects {
        if let Some(Effect { config, .. }) = lasting.effect.layer_mut(number) {
            (config.life, config.life_var) = (LONG_LIFE, 0.0);
        }
    }
    let have_all_lived = |layers: &[_]| suspects.iter().all(|&number| has_lived(&layers[number]));
    let again = play_through(&lasting, brushes, backgrounds, seeds, have_all_lived)?;
    suspects
        .iter()
        .filter(|&&number| has_lived(&again[number]))
        .for_each(|&number| layers[number] = Err(Unseen::NoLife));
    Ok(layers)
}

fn play_through(
    take: &Take,
    brushes: &[Brush],
    backgrounds: &[[u8; 3]],
    seeds: impl Iterator<Item = u64>,
    is_enough: impl Fn(&[Result<Sighting, Unseen>]) -> bool,
) -> Result<Vec<Result<Sighting, Unseen>>> {
    let mut take = take.clone();
    take.repeats = false;
    let mut layers = Vec::new();
    while let Some(layer) = take.effect.layer_mut(layers.len()) {
        layer.config.total_particles = layer.config.total_particles.min(PARTICLES);
        layers.push(Err(match layer.as_layer().source() {
            _ if layer.config.total_particles == 0 => Unseen::NoCapacity,
            Some(_) => Unseen::NoTrigger,
            None => Unseen::EndsFirst,
        }));
    }
    let reach = |layer: &mut Result<Sighting, Unseen>, stage: Unseen| {
        *layer = layer.map_err(|unseen| if unseen == Unseen::NoCapacity { unseen } else { unseen.max(stage) });
    };
    let prewarm = take.effect.all_layers().map(|layer| layer.extras.prewarm).fold(0.0, f32::max);
    let (mut looks_left, mut steps_played) = (FIRST_LOOKS, 0);
    // An endless effect spends all the time on its first seed, and one that finishes gets more of them.
    for seed in seeds {
        take.seed = seed;
        let (mut playback, mut were_empty) = (take.play()?, vec![true; layers.len()]);
        for step in 1..=steps_in(MAX_SECONDS) {
            playback.run_to(step)?;
            (looks_left, steps_played) = (looks_left + LOOKS_PER_STEP, steps_played + 1);
            let (mut count, mut is_fresh) = (0, false);
            for ((own, was_empty), layer) in playback.counts().zip(&mut were_empty).zip(&mut layers) {
                count += own;
                is_fresh |= std::mem::replace(was_empty, own == 0) && own > 0 && layer.is_err();
                if own > 0 {
                    reach(layer, Unseen::NoSize);
                }
            }
            if count > 0 && (count <= looks_left || is_fresh) {
                looks_left = looks_left.saturating_sub(count);
                for (number, quads) in playback.frame_at(step)?.layers() {
                    let layer = &mut layers[number];
                    for quad in quads.iter().filter(|quad| has_size(quad)) {
                        if layer.is_ok() {
                            break;
                        }
                        let shows =
                            backgrounds.iter().any(|background| brushes[number].strength(quad, *background) > 0.0);
                        *layer = if shows { Ok(Sighting { seed, step }) } else { Err(Unseen::NoPaint) };
                    }
                }
                if is_enough(&layers) {
                    return Ok(layers);
                }
            }
            if playback.is_finished() {
                break;
            }
        }
        steps_played += steps_in(prewarm);
        if steps_played >= steps_in(MAX_SECONDS) {
            if !playback.is_finished() {
                layers.iter_mut().for_each(|layer| reach(layer, Unseen::NoBirth));
            }
            break;
        }
    }
    Ok(layers)
}

/// Enough to show an effect of a few particles that are visible only by chance.
pub fn many_seeds() -> impl Iterator<Item = u64> + Clone {
    1..=64
}
