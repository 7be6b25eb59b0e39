//! Which frame of an atlas each particle shows.

use super::curves::{age, seconds_lived};
use crate::kernel::store::{Span, column};
use crate::lanes::{Lanes, Results, Scratch, math};
use crate::{AtlasMode, Extras};

/// The number of each particle's frame.
#[inline(always)]
pub(super) fn frames<'s, L: Lanes>(extras: &Extras, tile: Span<L>, scratch: &'s mut Scratch<1>) -> Results<'s, 1> {
    let (frames, mode, rate) = (extras.frame_count() as f32, extras.atlas_mode, L::splat(extras.atlas_rate));
    let (is_random, per_frame) = (extras.picks_frames_at_random(), L::splat(1.0 / frames));
    // Steps often end exactly where a frame does. Without this, rounding would change some particles a step late.
    let nudge = L::splat(0.01);
    scratch.fill(
        tile.vectors(),
        #[inline(always)]
        |vector| {
            let chance = if is_random { tile.column(column::CHANCE).get(vector) } else { L::zero() };
            let frame = match mode {
                AtlasMode::OverLife => age(tile, vector) * L::splat(frames) + nudge,
                AtlasMode::Random => chance * L::splat(frames),
                AtlasMode::Loop | AtlasMode::LoopFromRandom => {
                    let laps = (seconds_lived(tile, vector) * rate + nudge) * per_frame + chance;
                    (laps - math::floor(laps)) * L::splat(frames)
                }
            };
            [math::floor(frame.clamp(0.25, frames - 0.5))]
        },
    )
}

/// A texture rectangle, cut into frames.
#[derive(Clone, Copy)]
pub(super) struct Grid {
    corner: [f32; 2],
    cell: [f32; 2],
    columns: f32,
    per_column: f32,
}

impl Grid {
    #[inline(always)]
    pub fn new(extras: &Extras, [left, top, right, bottom]: [f32; 4]) -> Self {
        let (columns, rows) = (extras.atlas_columns as f32, extras.atlas_rows as f32);
        Self {
            corner: [left, top],
            cell: [(right - left) / columns, (bottom - top) / rows],
            columns,
            per_column: 1.0 / columns,
        }
    }

    #[inline(always)]
    pub fn rect<L: Lanes>(self, frame: L) -> [L; 4] {
        // From the middle of a frame, rounding cannot reach another row.
        let row = math::round((frame + L::splat(0.5 - 0.5 * self.columns)) * L::splat(self.per_column));
        let column = frame - row * L::splat(self.columns);
        let ([left, top], [width, height]) = (L::splat2(self.corner), L::splat2(self.cell));
        let (left, top) = (left + column * width, top + row * height);
        [left, top, left + width, top + height]
    }
}
