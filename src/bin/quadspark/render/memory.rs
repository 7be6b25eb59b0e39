//! Refusing a render that would need too much memory, before it starts.

use anyhow::{Context, Result, ensure};
use quadspark::Effect;

use crate::playback::STEPS_PER_SECOND;
use crate::timing::most_alive;

/// Four for each pixel of a picture of the default size.
const MAX_PARTICLES: usize = 1 << 20;
/// A particle's state, its quad and a copy of that, with some to spare.
const BYTES_PER_PARTICLE: u64 = 400;

/// Drops a huge capacity that the effect never fills, and refuses one that it does.
pub fn limit_capacity(effect: &mut Effect) -> Result<()> {
    if capacity(effect) > MAX_PARTICLES {
        let limit =
            |layer: &mut Effect| layer.config.total_particles = most_alive(layer, 1.0 / STEPS_PER_SECOND as f32);
        effect.layers.iter_mut().for_each(limit);
        limit(effect);
    }
    check_particles(capacity(effect))
}

/// The most quads that all its layers draw.
pub fn capacity(effect: &Effect) -> usize {
    effect.all_layers().map(|layer| layer.as_layer().capacity()).sum()
}

pub fn check_particles(at_once: usize) -> Result<()> {
    ensure!(at_once <= MAX_PARTICLES, "{at_once} particles at once are past render's limit of {MAX_PARTICLES}");
    check_headroom(BYTES_PER_PARTICLE * at_once as u64, "the particles")
}

/// An allocation that fails later would abort the process.
pub fn check_headroom(bytes: u64, purpose: &str) -> Result<()> {
    let mut trial = Vec::<u8>::new();
    let reserved = usize::try_from(bytes).ok().and_then(|bytes| trial.try_reserve_exact(bytes).ok());
    // The compiler would drop an allocation that nothing uses.
    std::hint::black_box(&mut trial);
    reserved.with_context(|| format!("out of memory: there are not {} MiB for {purpose}", bytes >> 20))
}
