//! Running an effect at 60 steps a second, as a game would.

use std::f32::consts::TAU;
use std::ops::RangeInclusive;

use anyhow::Result;
use quadspark::formats::Pixels;
use quadspark::{Effect, Placement, Quad, System};

use crate::timing::{burst_span, first_birth, last_birth};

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

/// Everything that decides a playback.
pub struct Take {
    pub effect: Effect,
    pub seed: u64,
    pub orbit: Option<Orbit>,
}

impl Take {
    /// An effect with the blend state that its pixels need, and without its image's files, which a sheet need not keep.
    pub fn of(source: &Effect, pixels: Option<&Pixels>) -> Self {
        let mut effect = Effect::new(source.config, source.blend);
        if let Some(pixels) = pixels {
            (effect.blend, effect.config.opacity_modify_rgb) = (pixels.blend, pixels.opacity_modify_rgb);
        }
        (effect.extras, effect.spawn_points) = (source.extras, source.spawn_points.clone());
        Self { effect, seed: 1, orbit: None }
    }

    pub fn play(&self) -> Result<Playback> {
        let mut system = System::from_effect(&self.effect)?;
        system.set_seed(self.seed);
        let mut playback = Playback { system, orbit: self.orbit, quads: Vec::new(), step: 0 };
        if self.effect.extras.prewarm > 0.0 {
            playback.advance(0.0)?;
        }
        Ok(playback)
    }

    /// The seconds of playback until the effect's own clock shows `time`.
    fn seconds_until(&self, time: f32) -> f32 {
        let extras = &self.effect.extras;
        if extras.time_scale > 0.0 {
            ((time - extras.prewarm) / extras.time_scale).clamp(0.0, MAX_SECONDS)
        } else {
            0.0
        }
    }

    /// The seconds until the first birth, and from then until the effect has finished or, if it is endless, filled up.
    fn wait_and_settling_time(&self) -> [f32; 2] {
        let effect = &self.effect;
        let first_round = burst_span(effect).map_or(0.0, |[_, last]| last.max(effect.extras.burst_period));
        let end = last_birth(effect).unwrap_or(effect.extras.prewarm + first_round) + effect.config.longest_life();
        let wait = self.seconds_until(first_birth(effect));
        [wait, self.seconds_until(end) - wait]
    }

    /// The steps that show the effect well as an animation.
    pub fn natural_length(&self) -> u32 {
        let [wait, settling] = self.wait_and_settling_time();
        let seconds = if last_birth(&self.effect).is_none() { (2.0 * settling).max(2.0) } else { settling };
        steps_in(wait + seconds.clamp(0.5, 6.0))
    }

    /// The steps among which the effect is at its fullest: from the `first` given, or else from its first birth.
    pub fn prime(&self, first: Option<u32>) -> RangeInclusive<u32> {
        let [wait, settling] = self.wait_and_settling_time();
        let first = first.unwrap_or(steps_in(wait) + 1);
        first..=first - 1 + steps_in((1.5 * settling).clamp(0.1, 30.0))
    }

    /// Some of `steps`, in order.
    pub fn moments(&self, steps: RangeInclusive<u32>) -> Vec<u32> {
        let spread = |steps: RangeInclusive<u32>, count| {
            let stride = (steps.end() - steps.start()).div_ceil(count).max(1);
            steps.step_by(stride as usize)
        };
        let in_bursts = self.effect.extras.bursts().iter().flat_map(|burst| {
            let step_at = |age: f32| steps_in(self.seconds_until(burst.time + age)) + 1;
            spread(step_at(0.0)..=step_at(self.effect.config.longest_life()), MOMENTS_IN_BURST)
        });
        let mut moments: Vec<_> = spread(steps.clone(), MOMENTS).chain(in_bursts).collect();
        moments.retain(|step| steps.contains(step));
        moments.sort_unstable();
        moments.dedup();
        moments
    }
}

pub struct Playback {
    system: System,
    orbit: Option<Orbit>,
    quads: Vec<Quad>,
    step: u32,
}

impl Playback {
    /// Runs on to a step, and counts its particles.
    pub fn run_to(&mut self, step: u32) -> Result<usize> {
        while self.step < step {
            self.step += 1;
            self.advance(STEP_SECONDS)?;
        }
        Ok(self.system.count())
    }

    /// Runs on to a step, and gives its quads.
    pub fn quads_at(&mut self, step: u32) -> Result<&[Quad]> {
        let count = self.run_to(step)?;
        self.quads.resize(count, Quad::default());
        let count = self.system.write(&mut self.quads[..])?;
        Ok(&self.quads[..count])
    }

    /// In the next step.
    pub fn births_due(&self) -> Result<usize> {
        Ok(self.system.plan(STEP_SECONDS)?.births)
    }

    pub fn is_finished(&self) -> bool {
        self.system.is_finished()
    }

    fn advance(&mut self, seconds: f32) -> Result<()> {
        if let Some(orbit) = self.orbit {
            self.system.set_placement(&orbit.at(self.step))?;
        }
        self.system.advance(seconds)?;
        Ok(())
    }
}
