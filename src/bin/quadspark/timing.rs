//! When an effect emits, in its own seconds: before any time scale.

use quadspark::{Config, Effect};

pub fn longest_life(config: &Config) -> f32 {
    config.life + config.life_var.abs()
}

/// The times of the first and the last burst, not counting repeats.
pub fn burst_span(effect: &Effect) -> Option<[f32; 2]> {
    let times = || effect.extras.bursts().iter().map(|burst| burst.time);
    Some([times().reduce(f32::min)?, times().reduce(f32::max)?])
}

pub fn first_birth(effect: &Effect) -> f32 {
    burst_span(effect).filter(|_| effect.config.emission_rate == 0.0).map_or(0.0, |[first, _]| first)
}

/// Nothing, if births never end.
pub fn last_birth(effect: &Effect) -> Option<f32> {
    let duration = (effect.config.duration != -1.0).then_some(effect.config.duration.max(0.0));
    match burst_span(effect) {
        Some([_, last]) if effect.config.emission_rate == 0.0 && effect.extras.burst_period == 0.0 => {
            Some(duration.map_or(last, |duration| duration.min(last)))
        }
        _ => duration,
    }
}
