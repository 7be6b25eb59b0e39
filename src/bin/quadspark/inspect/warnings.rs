//! Everything about an effect that will hurt in a game.

use std::path::Path;

use anyhow::Result;
use quadspark::formats::{Encoding, Pixels};
use quadspark::{Effect, EmitterMode};

use super::report::changed_extras;
use crate::input::warnings_of;
use crate::playback::Take;
use crate::visibility::{ANY_BACKGROUND, Brush, first_sighting, many_seeds};

/// cocos2d-x's renderer has room for 65,536 indices in a batch, and a particle takes six.
const MOST_THAT_COCOS_DRAWS: u32 = 10_922;

/// What is wrong with the file, for quadspark or for its own engine.
pub fn of_file(effect: &Effect, path: &Path) -> Vec<String> {
    [warnings_of(effect, path), effect.engine_warnings()].concat()
}

/// What goes wrong once it has loaded.
pub fn of_playing(effect: &Effect, pixels: Option<&Pixels>) -> Result<Vec<String>> {
    let played = Take::of(effect, pixels).effect;
    let sighting = first_sighting(&played, &Brush::new(played.blend, pixels), &ANY_BACKGROUND, many_seeds())?;
    let unseen = sighting.err().map(|unseen| unseen.to_string());
    Ok(unseen.into_iter().chain(advice(effect, pixels)).chain(advice_on_extras(effect, pixels)).collect())
}

/// What is legal in the file, but goes wrong in a game.
fn advice(effect: &Effect, pixels: Option<&Pixels>) -> Vec<String> {
    let config = &effect.config;
    let total = config.total_particles;
    let too_many = format!(
        "maxParticles is {total}, but stock cocos2d-x draws at most {MOST_THAT_COCOS_DRAWS} and crashes above 16384"
    );
    let is_tiff = pixels.is_some_and(|pixels| pixels.encoding == Encoding::Tiff);
    [
        (total > MOST_THAT_COCOS_DRAWS, too_many.as_str()),
        (
            config.duration == 0.0 && effect.extras.bursts().is_empty(),
            "the duration is 0, so it emits for one frame only; -1 is endless",
        ),
        (effect.blend.source == 0 && effect.blend.destination == 0, "both blend factors are 0, which paints black"),
        (
            is_tiff,
            "the texture is a TIFF, which cocos2d-x 4.0 cannot read; `quadspark convert` makes it a PNG if it can",
        ),
    ]
    .into_iter()
    .filter(|(applies, _)| *applies)
    .map(|(_, message)| message.to_owned())
    .collect()
}

fn advice_on_extras(Effect { config, extras, .. }: &Effect, pixels: Option<&Pixels>) -> Vec<String> {
    let mut advice = Vec::new();
    let idle = changed_extras(extras).filter(|setting| setting.mode.is_some_and(|only| only != config.emitter_mode));
    let mut idle: Vec<_> = idle.map(|setting| setting.name).collect();
    idle.extend((config.emitter_mode == EmitterMode::Radius && extras.attractor_count > 0).then_some("attractors"));
    if !idle.is_empty() {
        advice.push(format!("these extras do nothing in radius mode: {}", idle.join(", ")));
    }
    let (columns, rows) = (extras.atlas_columns, extras.atlas_rows);
    if pixels.is_some_and(|pixels| pixels.size[0] % columns != 0 || pixels.size[1] % rows != 0) {
        advice.push(format!("the texture does not divide evenly into an atlas of {columns} x {rows} frames"));
    }
    if let Some(burst) = extras.bursts().iter().find(|burst| burst.count > config.total_particles) {
        advice.push(format!("a burst of {} is more than maxParticles has room for", burst.count));
    }
    if let Some(burst) = extras.bursts().iter().find(|burst| (0.0..burst.time).contains(&config.duration)) {
        advice.push(format!("the burst at {} s never comes, because the duration ends before it", burst.time));
    }
    advice
}
