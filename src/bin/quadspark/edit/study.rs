//! What takes playing an effect through to find out: its warnings, its length and how to frame it.

use anyhow::Result;
use quadspark::Effect;

use super::shots::view_of;
use super::timeline::Timeline;
use crate::inspect::Findings;
use crate::playback::{MAX_SECONDS, steps_in};
use crate::render::framing::View;
use crate::timing::Course;

/// Once so many have been played through, the length is reckoned from the settings.
const MOST_QUADS: usize = 50_000_000;

#[derive(Default)]
pub struct Study {
    pub warnings: Vec<String>,
    /// The step at which it finishes.
    pub end: Option<u32>,
    pub view: Option<View>,
}

impl Study {
    /// `played` is what the preview shows of the effect, in a picture of `size`.
    pub fn of(effect: &Effect, played: Result<Effect>, seed: u64, size: [u32; 2]) -> Self {
        Self {
            warnings: Findings::of(effect, "the effect".as_ref())
                .map_or_else(|error| vec![format!("{error:#}")], |own| own.warnings),
            // The preview fails in the same way, and says why.
            end: played.and_then(|played| end_of(&played, seed)).ok().flatten(),
            view: view_of(effect, size).ok(),
        }
    }
}

fn end_of(effect: &Effect, seed: u64) -> Result<Option<u32>> {
    let course = Course::of(effect);
    if course.is_endless {
        return Ok(None);
    }
    let (mut timeline, mut quads) = (Timeline::new(effect, seed, [0.0; 2])?, 0);
    while !timeline.is_finished() && timeline.step() < steps_in(MAX_SECONDS) && quads < MOST_QUADS {
        timeline.seek(timeline.step() + 1, None)?;
        quads += timeline.quads().len();
    }
    Ok(Some(if timeline.is_finished() { timeline.step() } else { steps_in(course.settled.min(MAX_SECONDS)) }))
}
