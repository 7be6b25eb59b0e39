//! What takes playing an effect through to find out: its warnings, its length and how to frame it.

use std::time::{Duration, Instant};

use anyhow::Result;
use quadspark::Effect;

use super::shots::view_of;
use super::timeline::Timeline;
use crate::inspect::Findings;
use crate::playback::steps_in;
use crate::render::framing::View;

/// An effect that plays for longer, or takes longer to play through, counts as endless.
const MOST_SECONDS: f32 = 60.0;
const MOST_WORK: Duration = Duration::from_secs(2);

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
    let (mut timeline, deadline) = (Timeline::new(effect, seed, [0.0; 2])?, Instant::now() + MOST_WORK);
    while !timeline.is_finished() && timeline.step() < steps_in(MOST_SECONDS) && Instant::now() < deadline {
        timeline.seek(timeline.step() + 1, None)?;
    }
    Ok(timeline.is_finished().then(|| timeline.step()))
}
