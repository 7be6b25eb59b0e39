//! When an effect emits, in its own seconds: before any time scale.

use quadspark::Effect;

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

/// No more particles than this are alive at once, with steps of this length.
pub fn most_alive(Effect { config, extras, .. }: &Effect, step_seconds: f32) -> u32 {
    let slack = 2.0 * (step_seconds * extras.time_scale).max(extras.fixed_step);
    let life = config.longest_life();
    let span = slack + if config.duration == -1.0 { life } else { life.min(config.duration.max(0.0)) };
    let rounds = if extras.burst_period > 0.0 { span / extras.burst_period + 1.0 } else { 1.0 };
    let in_bursts: f32 = extras.bursts().iter().map(|burst| burst.count as f32).sum();
    (config.emission_rate * span + in_bursts * rounds + 2.0).min(config.total_particles as f32) as u32
}
