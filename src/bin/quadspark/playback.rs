//! Running an effect at 60 steps a second, as a game would.

use std::f32::consts::TAU;
use std::ops::{Range, RangeInclusive};
use std::path::Path;

use anyhow::Result;
use quadspark::formats::{Alpha, Pixels};
use quadspark::{Effect, Placement, PlayId, Prefab, Quad, World, WorldSettings};

use crate::input::pixels_of;
use crate::timing::{Course, seconds_until};

pub const MAX_SECONDS: f32 = 600.0;
pub const STEPS_PER_SECOND: u32 = 60;
const STEP_SECONDS: f32 = 1.0 / STEPS_PER_SECOND as f32;
/// Enough moments to judge an effect by, and more in the life of each burst, which could fall between them.
const MOMENTS: u32 = 60;
const MOMENTS_IN_BURST: u32 = 8;

pub fn steps_in(seconds: f32) -> u32 {
    (seconds * STEPS_PER_SECOND as f32).round() as u32
}

/// An emitter's anticlockwise path round the origin. It turns as it goes, so that its x axis points outwards.
#[derive(Clone, Copy)]
pub struct Orbit {
    pub radius: f32,
    pub lap_seconds: f32,
}

impl Orbit {
    fn at(self, step: u32) -> Placement {
        let laps = step as f32 / STEPS_PER_SECOND as f32 / self.lap_seconds;
        let (sine, cosine) = (TAU * laps.fract()).sin_cos();
        let position = [cosine * self.radius, sine * self.radius];
        let world = [cosine, sine, -sine, cosine, position[0], position[1]];
        Placement { world, position, output: world, ..Placement::default() }
    }
}

fn placement(orbit: Option<Orbit>, step: u32) -> Placement {
    orbit.map_or_else(Placement::default, |orbit| orbit.at(step))
}

/// Everything that decides a playback.
#[derive(Clone)]
pub struct Take {
    pub effect: Effect,
    pub seed: u64,
    pub orbit: Option<Orbit>,
    /// Whether it starts again once it has finished.
    pub repeats: bool,
    /// Steps that are played before the first, with the emitter standing still.
    lead_in: u32,
}

impl Take {
    /// An effect with the blend state that its pixels need, and without its images' files, which a sheet need not keep.
    /// Each layer's pixels are handed to `keep` in turn, so that only one image is decoded at a time.
    pub fn of<T>(
        source: &Effect,
        path: &Path,
        mut keep: impl FnMut(&mut Effect, Option<Pixels>) -> T,
    ) -> Result<(Self, Vec<T>)> {
        source.validate()?;
        let (mut layers, mut kept) = (Vec::new(), Vec::new());
        for own in source.all_layers() {
            let (mut layer, pixels) = (Effect::new(own.config, own.blend), pixels_of(own, path, Alpha::AsCocos)?);
            if let Some(pixels) = &pixels {
                (layer.blend, layer.config.opacity_modify_rgb) = (pixels.blend, pixels.opacity_modify_rgb);
            }
            (layer.extras, layer.features, layer.spawn_points) = (own.extras, own.features, own.spawn_points.clone());
            kept.push(keep(&mut layer, pixels));
            layers.push(layer);
        }
        let mut effect = layers.remove(0);
        effect.layers = layers;
        Ok((Self { effect, seed: 1, orbit: None, repeats: false, lead_in: 0 }, kept))
    }

    /// Replaces every layer's own prewarm.
    pub fn set_prewarm(&mut self, seconds: f32) {
        // The kernel's prewarm sets off no sub-emitter, so such an effect is really played.
        let is_played = self.effect.all_layers().any(|layer| layer.as_layer().source().is_some());
        let own = if is_played { 0.0 } else { seconds };
        self.effect.layers.iter_mut().for_each(|layer| layer.extras.prewarm = own);
        (self.effect.extras.prewarm, self.lead_in) = (own, steps_in(seconds - own));
    }

    pub fn play(&self) -> Result<Playback> {
        // Each layer's number is its image's id, so a range tells its layer.
        let prefab = self.effect.prefab(&Vec::from_iter(0..=self.effect.layers.len() as u64))?;
        let mut world = World::new(&WorldSettings::for_plays(&prefab, 1))?;
        world.set_seed(self.seed);
        let id = world.play(&prefab, &placement(self.orbit, 0))?;
        // A prewarm is played where the orbit starts. Without one it joins the first step, as in a game.
        if self.orbit.is_some() && self.effect.all_layers().any(|layer| layer.extras.prewarm > 0.0) {
            world.advance(0.0)?;
        }
        (0..self.lead_in).try_for_each(|_| world.advance(STEP_SECONDS).map(drop))?;
        Ok(Playback {
            world,
            id,
            repeated: self.repeats.then_some(prefab),
            orbit: self.orbit,
            quads: Vec::new(),
            step: 0,
        })
    }

    /// The steps that show the effect well as an animation.
    pub fn natural_length(&self) -> u32 {
        let Course { first_birth, settled, is_endless } = Course::of(&self.effect);
        let seconds = if is_endless { (2.0 * (settled - first_birth)).max(2.0) } else { settled - first_birth };
        steps_in(first_birth + seconds.clamp(0.5, 6.0))
    }

    /// The steps among which the effect is at its fullest: from the `first` given, or else from its first birth.
    pub fn prime(&self, first: Option<u32>) -> RangeInclusive<u32> {
        let Course { first_birth, settled, .. } = Course::of(&self.effect);
        let first = first.unwrap_or(steps_in(first_birth) + 1);
        first..=first - 1 + steps_in((1.5 * (settled - first_birth)).clamp(0.1, 30.0))
    }

    /// Some of `steps`, in order.
    pub fn moments(&self, steps: RangeInclusive<u32>) -> Vec<u32> {
        let spread = |steps: RangeInclusive<u32>, count| {
            let stride = steps.end().saturating_sub(*steps.start()).div_ceil(count).max(1);
            steps.step_by(stride as usize)
        };
        let during = |[from, to]: [f32; 2]| spread(steps_in(from) + 1..=steps_in(to) + 1, MOMENTS_IN_BURST);
        let mut moments: Vec<_> = spread(steps.clone(), MOMENTS).collect();
        for layer in self.effect.all_layers() {
            for burst in layer.extras.bursts() {
                moments.extend(during(
                    [0.0, layer.config.longest_life()].map(|age| seconds_until(layer, burst.time + age)),
                ));
            }
            if !self.effect.layers.is_empty() {
                let course = Course::of_layer(&self.effect, layer);
                moments.extend(during([course.first_birth, course.settled]));
            }
        }
        moments.retain(|step| steps.contains(step));
        moments.sort_unstable();
        moments.dedup();
        moments
    }
}

/// The quads of one step, in drawing order.
#[derive(Clone)]
pub struct Frame<Q = Vec<Quad>> {
    quads: Q,
    /// Each layer that has any, with where they lie.
    ranges: Vec<(usize, Range<usize>)>,
}

impl<Q: AsRef<[Quad]>> Frame<Q> {
    /// Each layer's number and quads.
    pub fn layers(&self) -> impl Iterator<Item = (usize, &[Quad])> {
        self.ranges.iter().map(|(layer, range)| (*layer, &self.quads.as_ref()[range.clone()]))
    }

    pub fn quad_count(&self) -> usize {
        self.quads.as_ref().len()
    }

    pub fn into_owned(self) -> Frame {
        Frame { quads: self.quads.as_ref().to_vec(), ranges: self.ranges }
    }
}

pub struct Playback {
    world: World,
    id: PlayId,
    /// What to play when it has finished.
    repeated: Option<Prefab>,
    orbit: Option<Orbit>,
    quads: Vec<Quad>,
    step: u32,
}

impl Playback {
    /// Runs on to a step, and writes nothing.
    pub fn run_to(&mut self, step: u32) -> Result<()> {
        while self.step < step {
            self.begin_step()?;
            self.world.advance(STEP_SECONDS)?;
        }
        Ok(())
    }

    /// Runs on to a step, and gives its quads.
    pub fn frame_at(&mut self, step: u32) -> Result<Frame<&[Quad]>> {
        self.run_to(step.saturating_sub(1))?;
        let seconds = if self.step < step { self.begin_step().map(|()| STEP_SECONDS)? } else { 0.0 };
        self.quads.resize(self.world.capacity(), Quad::default());
        let count = self.world.update(seconds, &mut self.quads[..])?;
        let ranges =
            self.world.ranges().iter().map(|range| (range.image as usize, range.first..range.first + range.count));
        Ok(Frame { quads: &self.quads[..count], ranges: ranges.collect() })
    }

    fn begin_step(&mut self) -> Result<()> {
        if let Some(prefab) = self.repeated.as_ref().filter(|_| self.is_finished()) {
            self.id = self.world.play(prefab, &placement(self.orbit, self.step))?;
        }
        self.step += 1;
        if let Some(orbit) = self.orbit {
            self.world.set_placement(self.id, &orbit.at(self.step))?;
        }
        Ok(())
    }

    /// Each layer's live particles.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.world.layer_counts(self.id)
    }

    pub fn is_finished(&self) -> bool {
        !self.world.is_playing(self.id)
    }
}
