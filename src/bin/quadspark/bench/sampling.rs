//! Timing runs of frames, and the medians of the runs.

use std::fmt;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::scene::Scene;

/// Ten minutes of play, in which any effect that shows something does.
const MOST_EMPTY_FRAMES: usize = 36_000;

/// A run of frames that had particles.
pub struct Sample {
    frames: usize,
    particles: usize,
    update: Duration,
    fill: Duration,
}

/// Times runs of `frames` updates, and of as many memsets, for about `length`. `between` goes untimed before each run.
pub fn sample(
    scene: &mut dyn Scene,
    frames: usize,
    length: Duration,
    mut between: impl FnMut(),
) -> Result<Vec<Sample>> {
    let (start, mut samples, mut runs) = (Instant::now(), Vec::new(), 0);
    while runs < 9 || start.elapsed() < length {
        runs += 1;
        between();
        let (before, mut particles) = (Instant::now(), 0);
        for _ in 0..frames {
            particles += scene.update()?;
        }
        let update = before.elapsed();
        if particles == 0 {
            // A wait for the next birth would use up every sample.
            if (0..MOST_EMPTY_FRAMES).all(|_| scene.update().is_ok_and(|live| live == 0)) {
                break;
            }
            continue;
        }
        between();
        let before = Instant::now();
        (0..frames).for_each(|_| scene.fill(particles / frames));
        samples.push(Sample { frames, particles, update, fill: before.elapsed() });
    }
    Ok(samples)
}

#[derive(Clone, Copy)]
pub struct Figures {
    pub live: f64,
    /// µs.
    pub frame: f64,
    /// ns a particle.
    pub update: f64,
    pub fill: f64,
}

impl Figures {
    pub fn of(samples: &[Sample]) -> Result<Self> {
        ensure!(!samples.is_empty(), "no particle outlived a frame or a prewarm, so there is nothing to time");
        let median = |of: fn(&Sample) -> f64| {
            let mut values: Vec<f64> = samples.iter().map(of).collect();
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        };
        Ok(Self {
            live: median(|sample| sample.particles as f64 / sample.frames as f64),
            frame: median(|sample| sample.update.as_secs_f64() * 1e6 / sample.frames as f64),
            update: median(|sample| sample.update.as_secs_f64() * 1e9 / sample.particles as f64),
            fill: median(|sample| sample.fill.as_secs_f64() * 1e9 / sample.particles as f64),
        })
    }
}

impl fmt::Display for Figures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { frame, update, fill, .. } = self;
        write!(f, "{frame:.2} µs a frame, {update:.2} ns a particle (memset {fill:.2})")
    }
}
