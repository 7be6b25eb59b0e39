//! Cuts the texture rectangle into a grid of frames, and picks one for each particle.

use super::feature::{Feature, OwnColumns};
use crate::config::{AtlasMode, Extras, FeatureSettings, ImageRotation};
use crate::sim::{Births, Hooks, Needs, Random, Rules, Tile, next_seed};
use crate::simd::{Lanes, Register, math};

/// It takes draw 2 of the features' random stream.
const FIRST_DRAW: usize = 2;

#[derive(Clone, Default)]
pub(crate) struct Atlas {
    /// None without a grid.
    mode: Option<AtlasMode>,
    columns: f32,
    rows: f32,
    frames: f32,
    rate: f32,
    rotation: Option<ImageRotation>,
    /// A random share, 0..1, that picks a frame.
    chance: OwnColumns<1>,
}

impl Atlas {
    #[inline(always)]
    fn is_random(&self) -> bool {
        matches!(self.mode, Some(AtlasMode::Random | AtlasMode::LoopFromRandom)) && self.frames > 1.0
    }
}

impl Feature for Atlas {
    fn is_active(&self) -> bool {
        self.mode.is_some() || self.chance.get().is_some()
    }

    fn configure(&mut self, extras: &Extras, settings: &FeatureSettings) {
        self.mode = (extras.atlas_columns * extras.atlas_rows > 1).then_some(extras.atlas_mode);
        (self.columns, self.rows) = (extras.atlas_columns as f32, extras.atlas_rows as f32);
        (self.frames, self.rate) = (extras.frame_count() as f32, extras.atlas_rate);
        self.rotation = Some(settings.sprite.image_rotation);
    }

    fn declare(&self, needs: &mut Needs, _: &Rules) {
        needs.frames |= self.mode.is_some();
    }

    fn claim_columns(&mut self, added: &mut u8) {
        self.chance.claim(self.is_random(), added);
    }

    fn adopt(&self, column: usize, first: usize, values: &mut [f32], _: &Rules) {
        if self.chance.position(column).is_some() {
            for (number, value) in (first as u64..).zip(values) {
                *value = (next_seed(number) >> 40) as f32 / (1 << 24) as f32;
            }
        }
    }
}

impl Hooks for Atlas {
    #[inline(always)]
    fn birth<L: Register>(&self, births: &Births) {
        let Some(column) = self.chance.get() else { return };
        births.for_each::<L>(
            #[inline(always)]
            |number, slots| {
                slots.set(column, [births.random::<L>(number, FIRST_DRAW).draw() * L::splat(0.5) + L::splat(0.5)])
            },
        );
    }

    #[inline(always)]
    fn frame<L: Lanes>(&self, tile: Tile<L>, vector: usize, frame: &mut L) {
        let (Some(mode), frames) = (self.mode, L::splat(self.frames)) else { return };
        // Steps often end exactly where a frame does. Without this, rounding would change some particles a step late.
        let nudge = L::splat(0.01);
        let [chance] = match self.chance.get() {
            Some(column) if self.is_random() => tile.span.get(column, vector),
            _ => [L::zero()],
        };
        let progress = match mode {
            AtlasMode::OverLife => tile.age(vector) * frames + nudge,
            AtlasMode::Random => chance * frames,
            AtlasMode::Loop | AtlasMode::LoopFromRandom => {
                let laps =
                    (tile.seconds_lived(vector) * L::splat(self.rate) + nudge) * L::splat(1.0 / self.frames) + chance;
                (laps - math::floor(laps)) * frames
            }
        };
        *frame = math::floor(progress.clamp(0.25, self.frames - 0.5));
    }

    #[inline(always)]
    fn crop<L: Lanes>(&self, frame: L, rect: &mut [L; 4]) {
        let ([left, top, right, bottom], [columns, rows]) = (*rect, L::splat2([self.columns, self.rows]));
        // From the middle of a frame, rounding cannot reach another row.
        let row = math::round((frame + L::splat(0.5 - 0.5 * self.columns)) * L::splat(1.0 / self.columns));
        let (column, one) = (frame - row * columns, L::splat(1.0));
        let [column, row, columns, rows] = match self.rotation {
            Some(ImageRotation::Clockwise) => [rows - one - row, column, rows, columns],
            Some(ImageRotation::Anticlockwise) => [row, columns - one - column, rows, columns],
            _ => [column, row, columns, rows],
        };
        let (width, height) = ((right - left) / columns, (bottom - top) / rows);
        let (left, top) = (left + column * width, top + row * height);
        *rect = [left, top, left + width, top + height];
    }
}
