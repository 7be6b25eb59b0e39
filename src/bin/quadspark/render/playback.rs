//! Running an effect at 60 steps a second, as a game would.

use anyhow::Result;
use quadspark::{Config, Quad, System};

pub const STEPS_PER_SECOND: u32 = 60;

pub fn steps_in(seconds: f32) -> u32 {
    (seconds * STEPS_PER_SECOND as f32).round() as u32
}

/// The seconds that an effect takes to finish or, if it is endless, to fill up.
pub fn settling_time(config: &Config) -> f32 {
    config.duration.max(0.0) + config.life + config.life_var.abs()
}

/// The steps that show an effect well as an animation.
pub fn natural_length(config: &Config) -> u32 {
    let seconds = if config.duration == -1.0 { (2.0 * settling_time(config)).max(2.0) } else { settling_time(config) };
    steps_in(seconds.clamp(0.5, 6.0))
}

pub struct Playback {
    system: System,
    quads: Vec<Quad>,
    step: u32,
}

impl Playback {
    pub fn new(config: &Config, seed: u64) -> Result<Self> {
        let mut system = System::new(config)?;
        system.set_seed(seed);
        Ok(Self { system, quads: Vec::new(), step: 0 })
    }

    /// Runs on to a step, and gives its quads.
    pub fn quads_at(&mut self, step: u32) -> Result<&[Quad]> {
        while self.step < step {
            self.system.advance(1.0 / STEPS_PER_SECOND as f32)?;
            self.step += 1;
        }
        self.quads.resize(self.system.count(), Quad::default());
        let count = self.system.write(&mut self.quads[..])?;
        Ok(&self.quads[..count])
    }
}
