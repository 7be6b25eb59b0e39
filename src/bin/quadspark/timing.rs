//! When an effect's layers emit.

use quadspark::{Effect, Trigger};

use crate::playback::MAX_SECONDS;

/// A layer's course, in seconds of playback.
#[derive(Clone, Copy)]
pub struct Course {
    pub first_birth: f32,
    /// When it has finished or, if it is endless, filled up.
    pub settled: f32,
    pub is_endless: bool,
}

impl Course {
    /// Of all the layers together.
    pub fn of(effect: &Effect) -> Self {
        effect.layers.iter().map(|layer| Self::of_layer(effect, layer)).fold(Self::of_layer(effect, effect), |a, b| {
            Self {
                first_birth: a.first_birth.min(b.first_birth),
                settled: a.settled.max(b.settled),
                is_endless: a.is_endless || b.is_endless,
            }
        })
    }

    /// The effect must be valid, so that its sub-emitters form no cycle.
    pub fn of_layer(effect: &Effect, layer: &Effect) -> Self {
        let life = layer.config.longest_life();
        let Some(source) = source_of(effect, layer) else {
            let first_round = burst_span(layer).map_or(0.0, |[_, last]| last.max(layer.extras.burst_period));
            let warm = (layer.extras.prewarm - layer.features.layering.delay).max(0.0);
            let end = last_birth(layer).unwrap_or(warm + first_round) + life;
            let [first_birth, settled] = [first_birth(layer), end].map(|time| seconds_until(layer, time));
            return Self { first_birth, settled, is_endless: last_birth(layer).is_none() };
        };
        let mut course = Self::of_layer(effect, source);
        if layer.features.sub_emitter.trigger == Trigger::Birth {
            course.settled -= seconds_of(source, source.config.longest_life());
        }
        course.settled = (course.settled + seconds_of(layer, life)).clamp(course.first_birth, MAX_SECONDS);
        course
    }
}

/// The layer that a sub-emitter's particles come from.
pub fn source_of<'a>(effect: &'a Effect, layer: &Effect) -> Option<&'a Effect> {
    effect.all_layers().nth(layer.as_layer().source()?)
}

/// The seconds of playback until a layer's own clock, which starts after its delay, shows `time`.
pub fn seconds_until(layer: &Effect, time: f32) -> f32 {
    seconds_of(layer, layer.features.layering.delay + time - layer.extras.prewarm)
}

/// The seconds of playback that a stretch of a layer's own time takes.
fn seconds_of(layer: &Effect, length: f32) -> f32 {
    let scale = layer.extras.time_scale;
    if scale > 0.0 { (length / scale).clamp(0.0, MAX_SECONDS) } else { 0.0 }
}

/// The times of the first and the last burst, not counting repeats.
fn burst_span(layer: &Effect) -> Option<[f32; 2]> {
    let times = || layer.extras.bursts().iter().map(|burst| burst.time);
    Some([times().reduce(f32::min)?, times().reduce(f32::max)?])
}

fn first_birth(layer: &Effect) -> f32 {
    burst_span(layer).filter(|_| layer.config.emission_rate == 0.0).map_or(0.0, |[first, _]| first)
}

/// Nothing, if births never end.
fn last_birth(layer: &Effect) -> Option<f32> {
    let duration = (layer.config.duration != -1.0).then_some(layer.config.duration.max(0.0));
    match burst_span(layer) {
        Some([_, last]) if layer.config.emission_rate == 0.0 && layer.extras.burst_period == 0.0 => {
            Some(duration.map_or(last, |duration| duration.min(last)))
        }
        _ => duration,
    }
}

/// No more of a layer's particles than this are alive at once, with steps of this length.
pub fn most_alive(layer @ Effect { config, extras, .. }: &Effect, step_seconds: f32) -> u32 {
    if layer.as_layer().source().is_some() {
        return config.total_particles;
    }
    let slack = 2.0 * (step_seconds * extras.time_scale).max(extras.fixed_step);
    let life = config.longest_life();
    let span = slack + if config.duration == -1.0 { life } else { life.min(config.duration.max(0.0)) };
    let rounds = if extras.burst_period > 0.0 { span / extras.burst_period + 1.0 } else { 1.0 };
    let in_bursts: f32 = extras.bursts().iter().map(|burst| burst.count as f32).sum();
    (config.emission_rate * span + in_bursts * rounds + 2.0).min(config.total_particles as f32) as u32
}
